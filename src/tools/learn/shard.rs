//! Labelled games on disk. `protocol-docs/formats.md` describes the format.
//!
//! A shard is a row of frames with no header, so shards can be concatenated, and a kill can spoil only
//! the last frame.

use std::io::{self, BufRead};

use super::labelled::{GameId, LabelledGame, NEWEST_VERSION};
use crate::game::Game;
use crate::platform::frame::{self, Format, FrameError};
use crate::platform::{Appender, Lock, Output, WriteError};

const GAME: Format = Format { magic: *b"WXSP", version: 1, name: "self-play shard" };
/// Describes the games that follow it.
const SETTINGS: Format = Format { magic: *b"WXSS", ..GAME };
/// Room for 250,000 plies of self-play, or 5,000 with their choices.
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
            let format = &if is_game { Format { version: self.version(), ..GAME } } else { SETTINGS };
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
        let game = LabelledGame::decode(like, self.version(), &body);
        game.map(Some).ok_or(ShardError::Malformed(self.cursor.games))
    }

    /// The version that the last frame claims, or if it is unknown the newest.
    fn version(&self) -> u16 {
        let claimed = self.frame.get(GAME.magic.len()).copied().map(u16::from);
        claimed.filter(|claimed| (1..NEWEST_VERSION).contains(claimed)).unwrap_or(NEWEST_VERSION)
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
        self.file.append(frame_of(game))
    }
}

pub fn frame_of<G: Game>(game: &LabelledGame<G>) -> Vec<u8> {
    let (version, body) = game.encode();
    Format { version, ..GAME }.encode(&body)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Score;
    use crate::tools::learn::labelled::{Candidate, GameResult};
    use crate::xiangqi::Position;

    fn game() -> LabelledGame<Position> {
        let (id, start) = (GameId { seed: 1, number: 0 }, Position::start());
        let plies = vec![(start.legal_moves()[0], Score::new(-7))];
        LabelledGame { id, start, plies, choices: Vec::new(), result: GameResult::Draw }
    }

    /// Three games, and the length of each.
    fn shard() -> (Vec<u8>, usize) {
        let frame = frame_of(&game());
        (frame.repeat(3), frame.len())
    }

    #[test]
    fn choices_read_back_beside_games_that_have_none() {
        let (plain, moves) = (game(), Position::start().legal_moves());
        let candidate = |length, offset| Candidate { line: moves[..length].to_vec(), offset };
        let choices = vec![vec![candidate(1, -300), candidate(3, 20)], Vec::new()];
        let games = [LabelledGame { plies: plain.plies.repeat(2), choices, ..game() }, plain];
        let bytes = games.each_ref().map(frame_of).concat();
        let mut reader = ShardReader::new(&bytes[..], Cursor::default());
        for game in games {
            let read = reader.next_game(&game.start).unwrap().unwrap();
            assert_eq!((read.plies, read.choices), (game.plies, game.choices));
        }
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
