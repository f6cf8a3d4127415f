//! Self-play games on disk. `protocol-docs/formats.md` describes the format.
//!
//! A shard is a row of frames with no header, so shards can be concatenated, and a kill can spoil only
//! the last frame.

use std::io::{self, BufRead};

use crate::game::{Game, Move, Score, Side};
use crate::platform::frame::{self, Format, FrameError};
use crate::platform::{Appender, Lock, Output, WriteError};

const GAME: Format = Format { magic: *b"WXSP", version: 1, name: "self-play shard" };
/// Version 2 adds [`GameResult::Unfinished`], and is written only for that.
const UNFINISHED_GAME: Format = Format { version: 2, ..GAME };
/// Describes the games that follow it.
const SETTINGS: Format = Format { magic: *b"WXSS", ..GAME };
/// Room for 250,000 plies.
const MAX_BODY_BYTES: u32 = 1 << 20;

/// Why a shard cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("game {game}: {cause}")]
    Frame { game: usize, cause: FrameError },
    #[error("game {0} is not a legal game")]
    Malformed(usize),
    #[error("the shard holds games of {found}, not {wanted}")]
    OtherGame { found: String, wanted: String },
    #[error(transparent)]
    Write(#[from] WriteError),
}

impl ShardError {
    /// Whether the file is a shard of the right game that has come to harm, rather than the wrong file.
    pub fn is_damage(&self) -> bool {
        matches!(
            self,
            Self::Malformed(_)
                | Self::Frame { game: 2.., .. }
                | Self::Frame { cause: FrameError::Damaged(_), .. }
        )
    }
}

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

/// One self-play game.
#[derive(Clone, Debug)]
pub struct LabelledGame<G: Game> {
    /// Which game it is.
    pub id: GameId,
    /// The position after the opening.
    pub start: G,
    /// Each move with its score for the side that made it.
    pub plies: Vec<(G::Move, Score)>,
    /// How it ended.
    pub result: GameResult,
}

impl<G: Game> LabelledGame<G> {
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut body = Vec::new();
        frame::put_text(&mut body, &self.start.name());
        body.extend(self.id.seed.to_le_bytes());
        body.extend(self.id.number.to_le_bytes());
        body.push(self.result as u8);
        frame::put_text(&mut body, &self.start.fen());
        for &(mv, score) in &self.plies {
            body.extend(mv.code().to_le_bytes());
            body.extend((score.get() as i16).to_le_bytes());
        }
        if self.result == GameResult::Unfinished { UNFINISHED_GAME } else { GAME }.encode(&body)
    }

    /// Reads a body from just after the game's name. The moves are not yet checked.
    fn decode(like: &G, mut body: &[u8]) -> Option<Self> {
        let seed = u64::from_le_bytes(frame::take(&mut body)?);
        let number = u32::from_le_bytes(frame::take(&mut body)?);
        let [result] = frame::take(&mut body)?;
        let start = like.with_fen(&frame::take_text(&mut body)?).ok()?;
        let (plies, []) = body.as_chunks() else { return None };
        let ply = |&[a, b, c, d]: &[u8; 4]| {
            Some((
                G::Move::from_code(u16::from_le_bytes([a, b]))?,
                Score::new(i16::from_le_bytes([c, d]).into()),
            ))
        };
        let plies = plies.iter().map(ply).collect::<Option<_>>()?;
        let result = *GameResult::ALL.get(usize::from(result))?;
        Some(Self { id: GameId { seed, number }, start, plies, result })
    }
}

/// A place between two frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// Bytes before it.
    pub offset: u64,
    /// Games before it.
    pub games: usize,
}

/// Reads a shard a game at a time.
pub struct ShardReader<R> {
    source: R,
    frame: Vec<u8>,
    /// The end of the last sound frame.
    pub cursor: Cursor,
    /// How the last game was played, if the shard says.
    pub settings: Option<String>,
    /// Whether the shard ended in part of a frame or in zeros, as a kill or a power cut leaves it.
    pub is_torn: bool,
}

impl<R: BufRead> ShardReader<R> {
    /// A reader of `source`, which stands at `cursor` in its shard.
    pub fn new(source: R, cursor: Cursor) -> Self {
        Self { source, frame: Vec::new(), cursor, settings: None, is_torn: false }
    }

    /// The name of the next game's variant, and the rest of its frame's body.
    pub fn next_body(&mut self) -> Result<Option<(String, Vec<u8>)>, ShardError> {
        loop {
            frame::read(&mut self.source, &mut self.frame, MAX_BODY_BYTES)?;
            let is_game = !self.frame.starts_with(&SETTINGS.magic);
            let format = match self.frame.get(GAME.magic.len()) {
                _ if !is_game => &SETTINGS,
                Some(1) => &GAME,
                _ => &UNFINISHED_GAME,
            };
            let mut body = match format.open(&self.frame) {
                // Zeros after the version spell a sound frame with nothing in it.
                Ok([]) => return self.end(format, FrameError::Truncated(format.name)).map(|()| None),
                Ok(body) => body,
                Err(cause) => return self.end(format, cause).map(|()| None),
            };
            let text = frame::take_text(&mut body).ok_or(ShardError::Malformed(self.cursor.games + 1))?;
            self.cursor.offset += self.frame.len() as u64;
            if is_game {
                self.cursor.games += 1;
                return Ok(Some((text, body.to_vec())));
            }
            self.settings = Some(text);
        }
    }

    /// The next game, which must be one like `like`. Its moves are not yet checked.
    pub fn next_game<G: Game>(&mut self, like: &G) -> Result<Option<LabelledGame<G>>, ShardError> {
        let Some((found, body)) = self.next_body()? else { return Ok(None) };
        if found != like.name() {
            return Err(ShardError::OtherGame { found, wanted: like.name() });
        }
        LabelledGame::decode(like, &body).map(Some).ok_or(ShardError::Malformed(self.cursor.games))
    }

    /// Tells the end of the shard, whole or torn, from damage, once a frame has failed to open.
    fn end(&mut self, format: &Format, cause: FrameError) -> Result<(), ShardError> {
        let written =
            &self.frame[..self.frame.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        // A frame that claims to run past the end although more follow has a damaged length.
        let hides_frames = written.windows(4).skip(1).any(|word| word == GAME.magic);
        let is_cut = matches!(format.open(written), Err(FrameError::Truncated(_))) && !hides_frames;
        let mut rest = io::Read::bytes(&mut self.source).filter(|byte| !matches!(byte, Ok(0)));
        if is_cut && rest.next().transpose()?.is_none() {
            self.is_torn |= !self.frame.is_empty();
            return Ok(());
        }
        let cause = match cause {
            FrameError::Truncated(name) => FrameError::Damaged(name),
            other => other,
        };
        Err(ShardError::Frame { game: self.cursor.games + 1, cause })
    }
}

/// A shard open for appending.
pub struct ShardWriter {
    file: Appender,
    /// The games that it held when it was opened.
    pub held: Vec<GameId>,
    /// How its last game was played, if it says.
    pub settings: Option<String>,
    /// Whether a torn end was dropped.
    pub was_torn: bool,
}

impl ShardWriter {
    /// Opens or creates a shard, and drops a torn end.
    pub fn open<G: Game>(output: &Output, like: &G) -> Result<Self, ShardError> {
        let (mut file, mut held) = (output.append(Lock::Exclusive)?, Vec::new());
        let (whole, settings, was_torn) = {
            let mut reader = ShardReader::new(file.read_from(0)?, Cursor::default());
            while let Some(game) = reader.next_game(like)? {
                held.push(game.id);
            }
            (reader.cursor.offset, reader.settings, reader.is_torn)
        };
        file.truncate(whole)?;
        Ok(Self { file, held, settings, was_torn })
    }

    /// Appends one game, which was played with `settings`.
    pub fn append<G: Game>(&mut self, game: &LabelledGame<G>, settings: &str) -> Result<(), WriteError> {
        if self.settings.as_deref() != Some(settings) {
            let mut body = Vec::new();
            frame::put_text(&mut body, settings);
            self.file.append(SETTINGS.encode(&body))?;
            self.settings = Some(settings.to_owned());
        }
        self.file.append(game.encode())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::xiangqi::Position;

    /// Three games, and the length of each.
    fn shard() -> (Vec<u8>, usize) {
        let start = Position::start();
        let plies = vec![(start.legal_moves()[0], Score::new(-7))];
        let frame =
            LabelledGame { id: GameId { seed: 1, number: 0 }, start, plies, result: GameResult::Draw }
                .encode();
        (frame.repeat(3), frame.len())
    }

    /// The sound games, and whether the end is torn.
    fn read(bytes: &[u8]) -> Result<(usize, bool), ShardError> {
        let mut reader = ShardReader::new(bytes, Cursor::default());
        while reader.next_game(&Position::start())?.is_some() {}
        Ok((reader.cursor.games, reader.is_torn))
    }

    #[test]
    fn a_cut_or_a_tail_of_zeros_costs_only_the_games_that_it_touches() {
        let (bytes, length) = shard();
        for kept in 0..=bytes.len() {
            assert_eq!(read(&bytes[..kept]).unwrap(), (kept / length, kept % length != 0));
            assert_eq!(read(&[&bytes[..kept], &[0; 500]].concat()).unwrap(), (kept / length, true));
        }
    }

    #[test]
    fn damage_before_the_end_is_never_taken_for_a_torn_end() {
        let (bytes, length) = shard();
        for at in length..2 * length {
            let (mut flipped, mut zeroed) = (bytes.clone(), bytes.clone());
            flipped[at] ^= 4;
            zeroed[at..2 * length].fill(0);
            assert!([flipped, zeroed].iter().all(|bytes| read(bytes).is_err_and(|error| error.is_damage())));
        }
    }
}
