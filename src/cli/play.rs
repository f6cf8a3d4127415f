//! `wuxiang play`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};

use super::book::BookFlag;
use super::games::{Decoding, GameFiles};
use super::start_flags::StartFlags;
use super::terminal_board;
use crate::engine::Engine;
use crate::game::{History, Notation, Outcome, Rules, Side, narrowed};
use crate::platform::{self, Output};
use crate::playable::GameOptions;
use crate::records::{AnyRecord, Node, Record, pgn};
use crate::search::{Control, Handicap, Limits, Request};
use crate::variants::Playable;
use crate::xiangqi::options::Options;

const COMMANDS: &str = "  undo       take back your last move
  hint       ask the engine for a move
  resign     give the game up
  save FILE  write the game as PGN
  help       show this
  quit       leave";

/// Play against the engine in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  wuxiang play --game cfour --level 5 --second")]
pub struct Arguments {
    /// A saved game to go on with, in any format that `convert` reads
    #[arg(conflicts_with_all = ["game", "fen"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    start: StartFlags,
    /// The engine's skill, from 0 (a beginner) to 20
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(..=i64::from(Handicap::FULL_SKILL)))]
    level: u32,
    /// Let the engine move first; otherwise you have the side to move
    #[arg(long)]
    second: bool,
    /// The most that the engine thinks about a move or a hint
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u64,
    /// How Xiangqi moves are shown and saved
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    notation: Notation,
    #[command(flatten)]
    book: BookFlag,
    /// Search from the first move, without an opening book
    #[arg(long, conflicts_with = "book")]
    no_book: bool,
}

struct Session<'a, G: Playable> {
    arguments: &'a Arguments,
    human: Side,
    /// The game as it was loaded, whose tags and annotations are saved again.
    loaded: Record<G>,
    history: History<G>,
    has_resigned: bool,
    engine: Engine,
    options: G::Options,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let any = match &arguments.file {
        Some(path) => only_game(path, arguments.decoding)?,
        None => arguments.start.record()?,
    };
    match any {
        AnyRecord::Xiangqi(loaded) if arguments.no_book => play(arguments, loaded, Default::default()),
        AnyRecord::Xiangqi(loaded) => play(arguments, loaded, Options::with_book(arguments.book.load()?)),
        AnyRecord::Connect(loaded) => {
            ensure!(arguments.book.book.is_none(), "--book is for Xiangqi only");
            play(arguments, loaded, Default::default())
        }
    }
}

fn play<G: Playable>(arguments: &Arguments, loaded: Record<G>, options: G::Options) -> anyhow::Result<()> {
    let history = loaded.history();
    let side = history.current().side_to_move();
    let human = if arguments.second { !side } else { side };
    Ok(Session { arguments, human, loaded, history, has_resigned: false, engine: Engine::new()?, options }
        .run()?)
}

/// A file of several games is refused, since `save` may replace it with one.
fn only_game(path: &Path, decoding: Decoding) -> anyhow::Result<AnyRecord> {
    ensure!(path != Path::new("-"), "stdin is for your moves: name a file");
    let mut game = None;
    let keep = |any| {
        ensure!(game.replace(any).is_none(), "{} holds several games: play goes on with one", path.display());
        Ok(())
    };
    GameFiles { files: vec![path.to_owned()], decoding }.for_each(keep)?.into_result()?;
    game.with_context(|| format!("{} holds no game", path.display()))
}

impl<G: Playable> Session<'_, G> {
    fn run(&mut self) -> io::Result<()> {
        let (mut out, mut lines) = (anstream::stdout(), platform::lines(io::stdin().lock(), 1 << 16));
        let mut reply =
            format!("You play {}. {}\n{}", G::SIDE_NAMES[self.human], self.help(), self.continue_game());
        loop {
            write!(out, "{reply}\n> ")?;
            out.flush()?;
            let Some(platform::Line { text: line, .. }) = lines.next().transpose()? else {
                return writeln!(out);
            };
            let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
            reply = match word.to_ascii_lowercase().as_str() {
                "quit" | "exit" => return Ok(()),
                "help" | "?" | "" => self.help(),
                "undo" => self.undo(),
                "save" => self.save(rest.trim()),
                _ if self.result().is_some() => "The game is over: undo, save FILE or quit.".to_owned(),
                "resign" => {
                    self.has_resigned = true;
                    self.continue_game()
                }
                "hint" => self
                    .think(Handicap::FULL_SKILL)
                    .map(|mv| format!("Hint: {}", self.name(mv)))
                    .unwrap_or_default(),
                _ => self.try_move(line.trim()),
            };
        }
    }

    fn help(&self) -> String {
        let moves = if G::HAS_NOTATIONS {
            "a move, such as h2e2, C2=5 or 炮二平五"
        } else {
            "a column's letter or number"
        };
        format!("Type {moves}, or:\n{COMMANDS}")
    }

    /// The winner and the reason, once the game is over.
    fn result(&self) -> Option<(Option<Side>, String)> {
        let by_rule = self
            .history
            .outcome(Rules::default())
            .map(|outcome| (outcome.winner, outcome.reason.to_string()));
        by_rule.or(self.has_resigned.then(|| (Some(!self.human), "resignation".to_owned())))
    }

    fn name(&self, mv: G::Move) -> String {
        self.history.current().write_move(mv, self.arguments.notation)
    }

    fn think(&mut self, skill: u32) -> Option<G::Move> {
        let limits = Limits::time(Duration::from_millis(self.arguments.movetime));
        self.engine.handicap.skill = skill;
        let request = Request::new(&self.history, limits);
        self.engine.think(request, &Control::default(), &mut |_| {}).best_move()
    }

    /// The engine's move.
    fn choose(&mut self) -> Option<G::Move> {
        let moves = self.history.current().legal_moves();
        self.options.book_move(&self.history, &moves).or_else(|| self.think(self.arguments.level))
    }

    fn try_move(&mut self, text: &str) -> String {
        let position = self.history.current();
        let column = narrowed(text)
            .parse::<usize>()
            .ok()
            .and_then(|number| position.picture().columns.get(number.checked_sub(1)?).cloned());
        match position.read_move(column.as_deref().unwrap_or(text)) {
            Ok(mv) => {
                self.history.play(mv);
                self.continue_game()
            }
            Err(cause) => format!("Illegal move {}: {cause}.", text.escape_debug()),
        }
    }

    /// Lets the engine move if it is its turn, and shows the board and any result.
    fn continue_game(&mut self) -> String {
        let mut lines = Vec::new();
        let is_engines_turn = self.result().is_none() && self.history.current().side_to_move() != self.human;
        if let Some(mv) = is_engines_turn.then(|| self.choose()).flatten() {
            lines.push(format!("Wuxiang plays {}", self.name(mv)));
            self.history.play(mv);
        }
        let position = self.history.current();
        let route = self.history.moves().last().map(|&mv| position.route(mv));
        lines.push(format!("\n{}\n", terminal_board::draw(&position.picture(), self.human, route)));
        lines.push(match self.result() {
            Some((winner, reason)) => {
                let news = winner
                    .map_or("Draw", |winner| if winner == self.human { "You win" } else { "Wuxiang wins" });
                format!("{news}: {} {reason}.", Outcome::result_text(winner))
            }
            None if G::HAS_NOTATIONS && position.in_check() => "Check! Your move.".to_owned(),
            None => "Your move.".to_owned(),
        });
        lines.join("\n")
    }

    fn undo(&mut self) -> String {
        if std::mem::take(&mut self.has_resigned) {
            return self.continue_game();
        }
        let turns = &self.history.positions()[..self.history.moves().len()];
        let Some(last_turn) = turns.iter().rposition(|position| position.side_to_move() == self.human) else {
            return "There is no move of yours to take back.".to_owned();
        };
        while self.history.moves().len() > last_turn {
            self.history.undo();
        }
        self.continue_game()
    }

    fn save(&self, path: &str) -> String {
        if path.is_empty() {
            return "Say where: save FILE".to_owned();
        }
        let (mut tags, engine) =
            (self.loaded.tags.clone(), format!("Wuxiang level {}", self.arguments.level));
        let players =
            Side::BOTH.map(|side| (G::PLAYER_TAGS[side], if side == self.human { "You" } else { &engine }));
        for (name, value) in [("Event", "wuxiang play")].into_iter().chain(players) {
            if tags.get(name).is_none() {
                tags.set(name, value);
            }
        }
        tags.0.retain(|(name, _)| !["result", "reason", "termination"].contains(&&*name.to_lowercase()));
        if let Some((winner, reason)) = self.result() {
            tags.set("Result", Outcome::result_text(winner));
            tags.set("Reason", reason);
        }
        let (mut main_line, moves) = (self.loaded.main_line.clone(), self.history.moves());
        let kept = main_line.nodes.iter().zip(moves).take_while(|(node, mv)| node.mv == **mv).count();
        main_line.nodes.splice(kept.., moves[kept..].iter().copied().map(Node::new));
        let text = pgn::write(&Record { tags, start: self.loaded.start, main_line }, self.arguments.notation);
        match Output::new(Path::new(path), None::<&Path>).and_then(|output| output.replace(text)) {
            Ok(()) => format!("Saved to {path}."),
            Err(error) => error.to_string(),
        }
    }
}
