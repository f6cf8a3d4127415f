//! The search thread's state while it plays one game.

use super::output::Output;
use super::quirks::Quirks;
use super::settings::Settings;
use super::setup;
use crate::game::{History, Ranks};
use crate::playable::{GameOptions, Playable};
use crate::protocol::{Event, Go, Setup};
use crate::variants::Variant;

/// The engine while it plays the game `G`.
pub struct Session<'a, G: Playable> {
    pub start: G,
    /// The latest `position`, until a search has used it.
    setup: Option<Setup>,
    /// `None` after a rejected position, so that no stale one is ever searched.
    pub history: Option<History<G>>,
    pub banned: Vec<G::Move>,
    pub settings: &'a mut Settings,
    pub output: &'a Output,
}

impl<'a, G: Playable> Session<'a, G> {
    pub fn new(start: G, settings: &'a mut Settings, output: &'a Output) -> Self {
        let start = settings.game_options::<G>().apply_rules(start);
        Self { start, setup: None, history: Some(History::new(start)), banned: Vec::new(), settings, output }
    }

    pub fn ranks(&self) -> Ranks {
        self.settings.ranks.presumed(G::RANKS, self.settings.quirks)
    }

    pub fn set_position(&mut self, setup: Setup) {
        self.history = self.read(&setup);
        self.setup = Some(setup);
        self.banned.clear();
    }

    pub fn reject_position(&mut self) {
        (self.setup, self.history) = (None, None);
    }

    /// Puts the game so far under the rules that the options now choose.
    pub fn apply_rules(&mut self) {
        let options = self.settings.game_options::<G>();
        self.start = options.apply_rules(self.start);
        if let Some(history) = &mut self.history {
            *history =
                History::replay(options.apply_rules(*history.start()), history.moves().iter().copied());
        }
    }

    /// The game that `setup` describes, or `None` after reporting an error.
    fn read(&mut self, setup: &Setup) -> Option<History<G>> {
        self.settings.quirks.sent_bare_position |= setup.is_bare;
        if Quirks::bare_position_counts_from_zero(setup) {
            self.settings.ranks.note_dialect_from_zero();
        }
        let read = setup::read(&self.start, setup, &mut self.settings.ranks, self.settings.quirks);
        read.map_err(|error| self.output.error(error)).ok()
    }

    /// Reads the position again by columns alone, for a host that cannot take a move back.
    pub fn let_drops_fall(&mut self, go: &Go) {
        let is_connect = matches!(self.settings.variant, Variant::Connect(_));
        let applies = is_connect && self.settings.quirks.misplaced_drop_falls(go);
        let Some(setup) = self.setup.take().filter(|_| applies) else { return };
        self.settings.ranks.shown = Some(Ranks::FromZero);
        let column =
            |text: &String| Some(text.split_once('@')?.1.trim_end_matches(char::is_numeric).to_owned());
        let Some(moves) = setup.moves.iter().map(column).collect() else { return };
        let Some(history) = self.read(&Setup { moves, ..setup.clone() }) else { return };
        let landed = history.moves().iter().map(|&mv| history.start().move_text(mv, self.ranks()));
        if let Some((sent, landed)) = setup.moves.iter().zip(landed).find(|(sent, landed)| *sent != landed) {
            let advice = format!("{sent} falls to {landed}; retract the move to correct the board");
            self.output.send(&Event::Message(advice));
        }
        self.history = Some(history);
    }

    /// The legal moves among `texts`, with an error for the first that is not.
    pub fn read_moves(&self, command: &str, position: &G, texts: &[String]) -> Vec<G::Move> {
        let parse = |text| position.parse_move(text, self.ranks());
        if let Some((text, error)) = texts.iter().find_map(|text| Some((text, parse(text).err()?))) {
            self.output.error(format_args!("{command} {text}: {error}"));
        }
        texts.iter().filter_map(|text| parse(text).ok()).collect()
    }
}
