//! The search thread's loop: handles each command in the order it came.

use crossbeam_channel::Receiver;

use super::options::{self, Id, OptionError};
use super::output::Output;
use super::quirks::Quirks;
use super::reader::Message;
use super::settings::Settings;
use super::setup;
use crate::game::{Game, History, Ranks};
use crate::protocol::{Command, Dialect, Event, Go, Setup};
use crate::variants::{Playable, Variant, with_game};

/// Handles `messages` until there are no more, with a new [`Session`] whenever the game changes.
pub fn run(mut settings: Settings, messages: &Receiver<Message>, output: &Output) {
    while with_game!(settings.variant, start => Session::new(start, &mut settings, output).serve(messages)) {
        settings.engine.clear();
    }
}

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
    fn new(start: G, settings: &'a mut Settings, output: &'a Output) -> Self {
        let start = start.under(settings.repetition_rule);
        Self { start, setup: None, history: Some(History::new(start)), banned: Vec::new(), settings, output }
    }

    /// Returns true to go on with another game, and false when the engine is done.
    fn serve(&mut self, messages: &Receiver<Message>) -> bool {
        let variant = self.settings.variant;
        for message in messages {
            match message {
                Message::Search(job) => {
                    self.settings.quirks.note_search();
                    self.let_drops_fall(&job.go);
                    self.go(&job);
                }
                Message::Command(command) => {
                    self.settings.quirks.note(&command);
                    self.handle(command);
                }
                Message::Rejected { error, voids_position } => {
                    self.output.error(error);
                    if voids_position {
                        (self.setup, self.history) = (None, None);
                    }
                }
            }
            if self.output.is_closed() || self.settings.variant != variant {
                return !self.output.is_closed();
            }
        }
        false
    }

    pub fn ranks(&self) -> Ranks {
        self.settings.ranks.presumed(G::RANKS, self.settings.quirks)
    }

    fn handle(&mut self, command: Command) {
        match command {
            Command::Handshake(dialect) => self.handshake(dialect, dialect == Dialect::Ucci),
            Command::CycloneHandshake => self.handshake(Dialect::Uci, true),
            Command::IsReady => {
                self.settings.engine.searcher.warm_up();
                self.output.send(&Event::Ready);
            }
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => self.new_game(),
            Command::Position(setup) => {
                self.history = self.read(&setup);
                self.setup = Some(setup);
                self.banned.clear();
            }
            Command::BanMoves(moves) => {
                if let Some(history) = &self.history {
                    self.banned.extend(self.read_moves("banmoves", history.current(), &moves));
                }
            }
            Command::Probe(setup) => self.prober()(&setup).iter().for_each(|event| self.output.send(event)),
            Command::Diagram | Command::Eval | Command::Result | Command::Constraints => {
                match &self.history {
                    Some(history) => self.output.send(&self.describe(&command, history)),
                    None => self.output.error("the last position was rejected"),
                }
            }
            Command::Stop => self.output.send(&Event::AlreadyStopped),
            Command::Quit => self.output.send(&Event::Bye),
            // The reader deals with these.
            Command::Go(_) | Command::PonderHit { .. } | Command::Nothing => {}
        }
    }

    fn handshake(&mut self, dialect: Dialect, counts_from_zero: bool) {
        if counts_from_zero {
            self.settings.ranks.note_dialect_from_zero();
        }
        self.output.set_dialect(dialect);
        self.output.send(&Event::Handshake(options::specs()));
    }

    fn new_game(&mut self) {
        self.settings.quirks.began_game = true;
        self.settings.engine.clear();
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let before = self.settings.variant;
        let (id, value) = match options::resolve(name, value) {
            Ok(setting) => setting,
            // In UCCI an unknown name is no error.
            Err(OptionError::Unknown(_)) if self.output.dialect() == Dialect::Ucci => return,
            Err(OptionError::Unknown(_)) if Quirks::unlisted_uci_option_is_ignored(name) => return,
            Err(error) => return self.output.error(error),
        };
        if id == Id::NewGame {
            self.new_game();
        }
        self.settings.apply(id, value).into_iter().for_each(|error| self.output.error(error));
        if id == Id::RepetitionRule {
            let rule = self.settings.repetition_rule;
            self.start = self.start.under(rule);
            let judged_anew =
                |old: History<G>| History::replay(old.start().under(rule), old.moves().iter().copied());
            self.history = self.history.take().map(judged_anew);
        }
        // XBoard learns the board from this line.
        if let variant @ Variant::Connect(board) = self.settings.variant
            && (id == Id::Variant || variant != before)
        {
            let (files, ranks, fen) =
                (board.columns(), board.rows(), with_game!(variant, start => start.fen()));
            let line = format!(
                "info string variant {variant} files {files} ranks {ranks} pocket 1 template fairy startpos {fen}"
            );
            self.output.send(&Event::Text(line));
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
    fn let_drops_fall(&mut self, go: &Go) {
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
            let advice = format!("{sent} falls to {landed}; retract the move to mend the board");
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
