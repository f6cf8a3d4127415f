//! A game with the search's scores, and its bytes in a shard.

use crate::game::{Game, Move, Score, Side};
use crate::platform::frame;

/// Version 2 of the bytes adds [`GameResult::Unfinished`], and version 3 [`LabelledGame::choices`].
pub const NEWEST_VERSION: u16 = 3;

/// Which game of which run: the two numbers that decide its opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId {
    /// The run's seed.
    pub seed: u64,
    /// The game's number in the run.
    pub number: u32,
}

/// How a game ended. The values are those in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    SecondWins = 0,
    Draw = 1,
    FirstWins = 2,
    /// It was stopped early, so its last score stands for the result.
    Unfinished = 3,
}

impl GameResult {
    pub const ALL: [Self; 4] = [Self::SecondWins, Self::Draw, Self::FirstWins, Self::Unfinished];

    /// A win for `winner`, or without one a draw.
    pub fn of(winner: Option<Side>) -> Self {
        winner.map_or(Self::Draw, |side| [Self::FirstWins, Self::SecondWins][side])
    }

    /// 0, 1 or 2 for `side`, if the game is finished.
    pub fn half_points(self, side: Side) -> Option<u8> {
        (self != Self::Unfinished).then(|| if side == Side::First { self as u8 } else { 2 - self as u8 })
    }
}

/// A move that a master played or passed over.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<M> {
    /// The move, and the captures and evasions that the search expects straight after it.
    pub line: Vec<M>,
    /// What the search's score adds to the evaluation at the end of `line`, for the master's side.
    pub offset: i16,
}

/// The master's move and then its rivals, or nothing where there is no choice to learn from.
pub type Choice<M> = Vec<Candidate<M>>;

/// One game of self-play or of masters.
#[derive(Clone, Debug)]
pub struct LabelledGame<G: Game> {
    /// Which game it is.
    pub id: GameId,
    /// The position after the opening.
    pub start: G,
    /// Each move, with the position's score for the side that made it.
    pub plies: Vec<(G::Move, Score)>,
    /// One for each ply of a masters' game, and none for self-play.
    pub choices: Vec<Choice<G::Move>>,
    /// How it ended.
    pub result: GameResult,
}

impl<G: Game> LabelledGame<G> {
    /// The oldest version that can hold the game, and its frame's body in that version.
    pub fn encode(&self) -> (u16, Vec<u8>) {
        let mut body = Vec::new();
        frame::put_text(&mut body, &self.start.name());
        body.extend(self.id.seed.to_le_bytes());
        body.extend(self.id.number.to_le_bytes());
        body.push(self.result as u8);
        frame::put_text(&mut body, &self.start.fen());
        for (ply, &(mv, score)) in self.plies.iter().enumerate() {
            body.extend(mv.code().to_le_bytes());
            body.extend((score.get() as i16).to_le_bytes());
            let Some(choice) = self.choices.get(ply) else { continue };
            body.push(choice.len() as u8);
            for Candidate { line, offset } in choice {
                body.extend(offset.to_le_bytes());
                body.push(line.len() as u8);
                body.extend(line.iter().flat_map(|mv| mv.code().to_le_bytes()));
            }
        }
        let version = match self.result {
            _ if !self.choices.is_empty() => NEWEST_VERSION,
            GameResult::Unfinished => 2,
            _ => 1,
        };
        (version, body)
    }

    /// Reads a body from just after the game's name. The moves are not yet checked.
    pub fn decode(like: &G, version: u16, mut body: &[u8]) -> Option<Self> {
        let body = &mut body;
        let seed = u64::from_le_bytes(frame::take(body)?);
        let number = u32::from_le_bytes(frame::take(body)?);
        let [result] = frame::take(body)?;
        let result = *GameResult::ALL.get(usize::from(result))?;
        let start = like.with_fen(&frame::take_text(body)?).ok()?;
        let (mut plies, mut choices) = (Vec::new(), Vec::new());
        while !body.is_empty() {
            plies.push((take_move(body)?, Score::new(i16::from_le_bytes(frame::take(body)?).into())));
            if version == NEWEST_VERSION {
                choices.push(take_list(body, |body| {
                    let offset = i16::from_le_bytes(frame::take(body)?);
                    Some(Candidate { line: take_list(body, take_move)?, offset })
                })?);
            }
        }
        Some(Self { id: GameId { seed, number }, start, plies, choices, result })
    }
}

fn take_move<M: Move>(body: &mut &[u8]) -> Option<M> {
    M::from_code(u16::from_le_bytes(frame::take(body)?))
}

/// Removes a count in one byte, and that many items.
fn take_list<T>(body: &mut &[u8], take_item: impl Fn(&mut &[u8]) -> Option<T>) -> Option<Vec<T>> {
    let [count] = frame::take(body)?;
    (0..count).map(|_| take_item(body)).collect()
}
