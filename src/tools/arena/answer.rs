//! What an engine says in reply to `go`.

use std::time::Duration;

use crate::game::{MAX_PLY, Ranks, Score};
use crate::variants::Playable;

/// A mate in n moves counts as this, less n, in centipawns.
const MATE: i32 = 100_000;

/// The counts of `info` that a game's comments can show: each keyword, and its label there.
pub const FIGURES: [(&str, &str); 5] =
    [("nodes", "n"), ("seldepth", "sd"), ("nps", "nps"), ("hashfull", "hashfull"), ("tbhits", "tbhits")];

/// The rest of a longer PV is dropped, so that no engine can make a game too long to read back.
const MAX_PV_MOVES: usize = 128;

/// An answer to `go`.
#[derive(Debug, Default)]
pub struct Answer {
    /// `None` if the engine resigns or says that it has no move.
    pub mv: Option<String>,
    /// The reply that it expects.
    pub ponder: Option<String>,
    /// The latest score in centipawns, and its depth.
    pub score: Option<i32>,
    pub depth: u32,
    /// The latest of each of [`FIGURES`].
    pub figures: [Option<u64>; FIGURES.len()],
    pub pv: String,
    /// How long it took by our clock.
    pub time: Duration,
    /// How long it says that it searched.
    pub own_time: Option<Duration>,
}

impl Answer {
    /// Takes in one line, and says whether it was the answer itself.
    pub fn read_line(&mut self, line: &str) -> bool {
        let words: Vec<_> = line
            .split_whitespace()
            .take_while(|word| !matches!(*word, "pv" | "string" | "message"))
            .collect();
        let after = |keyword: &str| {
            words.iter().position(|word| *word == keyword).map_or(&[][..], |at| &words[at + 1..])
        };
        let number = |text: &str| text.parse::<i32>().ok().map(|number| number.clamp(-MATE / 2, MATE / 2));
        match words[..] {
            ["bestmove", mv, ..] if !words.contains(&"resign") && !matches!(mv, "(none)" | "0000") => {
                self.mv = Some(mv.to_owned());
                self.ponder = after("ponder").first().map(|&reply| reply.to_owned());
            }
            ["bestmove" | "nobestmove", ..] => {}
            ["info", ..] if after("multipv").first().is_none_or(|rank| *rank == "1") => {
                let score = match after("score") {
                    ["mate", moves, ..] => {
                        number(moves).map(|moves| if moves > 0 { MATE } else { -MATE } - moves)
                    }
                    ["cp", value, ..] | [value, ..] => number(value),
                    [] => None,
                };
                self.score = score.or(self.score);
                self.depth =
                    after("depth").first().and_then(|depth| depth.parse().ok()).unwrap_or(self.depth);
                let count = |keyword| after(keyword).first().and_then(|count| count.parse().ok());
                for ((keyword, _), figure) in FIGURES.iter().zip(&mut self.figures) {
                    *figure = count(keyword).or(*figure);
                }
                self.own_time = count("time").map(Duration::from_millis).or(self.own_time);
                let mut rest = line.split_whitespace().skip(words.len());
                if rest.next() == Some("pv") {
                    // A move has a digit, which a keyword after the line has not.
                    let is_move =
                        |word: &&str| word.len() <= 8 && word.contains(|c: char| c.is_ascii_digit());
                    self.pv = rest.take_while(is_move).take(MAX_PV_MOVES).collect::<Vec<_>>().join(" ");
                }
                return false;
            }
            _ => return false,
        }
        true
    }

    /// The move that an engine means by `text`. A column's number is a move too.
    pub fn read_move<G: Playable>(position: &G, text: &str, ranks: Ranks) -> Result<G::Move, G::MoveError> {
        let spelling = <[String; 1]>::try_from(position.single_moves(text));
        position.parse_move(&spelling.map_or(text.to_owned(), |[only]| only), ranks)
    }

    /// The PV, as far as it is legal from `position`.
    pub fn line<G: Playable>(&self, position: &G, ranks: Ranks) -> Vec<G::Move> {
        let next = |position: &mut G, text| {
            Self::read_move(position, text, ranks).inspect(|&mv| position.play(mv)).ok()
        };
        self.pv.split_whitespace().scan(*position, next).collect()
    }

    /// The score in our units, such that it is shown as the engine gave it.
    pub fn score_in(&self, position: &impl Playable) -> Option<Score> {
        let (score, even) = (self.score?, position.win_model(position.side_to_move()).even);
        let moves = (MATE - score.abs()).unsigned_abs() as usize;
        Some(match 2 * moves {
            plies if plies > 2 * MAX_PLY && moves < MATE as usize / 2 => {
                Score::new(Score::PROVED_WIN.get() * score.signum())
            }
            plies if plies > 2 * MAX_PLY => Score::estimate(score * even / 100),
            plies if score > 0 => Score::mate_in(plies - 1),
            plies => Score::mated_in(plies),
        })
    }

    /// Score, depth and time, as cutechess writes them: `+0.25/12 0.103s`.
    pub fn summary(&self) -> String {
        let score = self.score.map(|score| match MATE - score.abs() {
            moves if moves < MATE / 2 => {
                format!("{}M{moves}/{} ", if score > 0 { '+' } else { '-' }, self.depth)
            }
            _ => format!("{:+.2}/{} ", f64::from(score) / 100.0, self.depth),
        });
        format!("{}{:.3}s", score.unwrap_or_default(), self.time.as_secs_f64())
    }
}
