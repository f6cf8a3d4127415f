//! The search thread's loop: handles each command in the order it came.

use super::describe::describe;
use super::go::go;
use super::message::Message;
use super::options::{self, Id};
use super::output::Output;
use super::probe::hash_probe;
use super::quirks::Quirks;
use super::session::Session;
use super::settings::Settings;
use crate::game::Game;
use crate::playable::{GameOptions, Playable};
use crate::protocol::{Command, Dialect, Event, OptionKind, parse_spin};
use crate::variants::{Variant, with_game};

/// Handles `messages` until there are no more, with a new [`Session`] whenever the game changes.
pub fn run(mut settings: Settings, mut messages: impl Iterator<Item = Message>, output: &Output) {
    while with_game!(settings.variant, start => Session::new(start, &mut settings, output).serve(&mut messages))
    {
        settings.engine.clear();
    }
}

impl<G: Playable> Session<'_, G> {
    /// Returns true to go on with another game, and false when the engine is done.
    fn serve(&mut self, messages: impl Iterator<Item = Message>) -> bool {
        let variant = self.settings.variant;
        for message in messages {
            match message {
                Message::Search(job) => {
                    self.settings.quirks.note_search();
                    self.let_drops_fall(&job.go);
                    go(self, &job);
                }
                Message::Command(command) => {
                    self.settings.quirks.note(&command);
                    self.handle(command);
                }
                Message::Rejected { error, voids_position } => {
                    self.output.error(error);
                    if voids_position {
                        self.reject_position();
                    }
                }
            }
            if self.output.is_closed() || self.settings.variant != variant {
                return !self.output.is_closed();
            }
        }
        false
    }

    fn handle(&mut self, command: Command) {
        match command {
            Command::Handshake(dialect) => self.handshake(dialect, dialect == Dialect::Ucci),
            Command::CycloneHandshake => self.handshake(Dialect::Uci, true),
            Command::IsReady => {
                self.settings.engine.warm_up(&self.start);
                self.settings.game_options::<G>().warm_up();
                self.output.send(&Event::Ready);
            }
            Command::SetOption { name, value } => self.set_option(&name, &value),
            Command::NewGame => self.new_game(),
            Command::Position(setup) => self.set_position(setup),
            Command::BanMoves(moves) => {
                if let Some(history) = &self.history {
                    self.banned.extend(self.read_moves("banmoves", history.current(), &moves));
                }
            }
            Command::Probe(setup) => {
                hash_probe(self.start, self.settings)(&setup).iter().for_each(|event| self.output.send(event))
            }
            Command::Diagram | Command::Eval | Command::Result | Command::Constraints => {
                match &self.history {
                    Some(history) => {
                        self.output.send(&describe(&command, history, self.settings, self.ranks()))
                    }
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
        self.output.send(&Event::Handshake(options::all().into_iter().map(|(_, spec)| spec).collect()));
    }

    fn new_game(&mut self) {
        self.settings.quirks.began_game = true;
        self.settings.engine.clear();
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let before = self.settings.variant;
        let Some((id, spec, text)) = options::find(name, value) else {
            // In UCCI an unknown name is no error.
            if self.output.dialect() == Dialect::Uci && !Quirks::unlisted_uci_option_is_ignored(name) {
                self.output.error(format_args!("there is no option {name:?}"));
            }
            return;
        };
        let name = spec.uci_name.unwrap_or(spec.ucci_name);
        if let OptionKind::Spin { min, max, .. } = spec.kind
            && let Ok((nearest, true)) = parse_spin(min, max, text)
        {
            self.output.send(&Event::Message(format!(
                "option {name}: {text} is not from {min} to {max}; using {nearest}"
            )));
        }
        let errors = self.settings.set(id, spec.kind, text);
        for error in &errors {
            self.output.error(format_args!("option {name}: {error}"));
        }
        match id {
            Id::NewGame => self.new_game(),
            Id::OfGame(..) => self.apply_rules(),
            _ => {}
        }
        // XBoard learns the board from this line.
        if let variant @ Variant::Connect(board) = self.settings.variant
            && ((id == Id::Variant && errors.is_empty()) || variant != before)
        {
            let (files, ranks, fen) =
                (board.columns(), board.rows(), with_game!(variant, start => start.fen()));
            let line = format!(
                "info string variant {variant} files {files} ranks {ranks} pocket 1 template fairy startpos {fen}"
            );
            self.output.send(&Event::Text(line));
        }
    }
}
