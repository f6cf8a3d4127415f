//! The PGN file of an event, which is also all that is needed to resume it.

use std::io::{self, Read};

use super::Finished;
use crate::platform::{Appender, Lock, Output, WriteError};
use crate::records::{self, ReadOptions, RecordError, with_record};

/// Every game that an event writes starts so.
const GAME_START: &[u8] = b"[Event \"";
/// No game that an event writes is longer.
const MAX_TAIL_BYTES: u64 = 8 << 20;

/// Why a file cannot take an event's games.
#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot read the games so far: {0}")]
    Read(#[from] io::Error),
    #[error("games cannot be added to the -pgnout file, which is not plain UTF-8 text")]
    NotText,
}

/// A PGN file that games are appended to.
pub struct Journal {
    file: Appender,
    /// Where a last game that a kill cut short starts, if it is to be removed.
    cut_game: Option<u64>,
    /// What must precede the next game, for it to start a paragraph.
    separator: &'static str,
    /// The games that it held when it was opened.
    pub(super) earlier: Vec<Finished>,
    /// The file that also takes each game's last position.
    pub positions: Option<Appender>,
}

impl Journal {
    /// Opens or creates the file, and changes nothing in it yet. A run that is `resuming` has it to itself.
    pub fn open(output: &Output, resuming: bool) -> Result<Self, JournalError> {
        let file = output.append(if resuming { Lock::Exclusive } else { Lock::Shared })?;
        let (length, mut head, mut tail) = (file.length()?, Vec::new(), Vec::new());
        file.read_from(0)?.take(2).read_to_end(&mut head)?;
        // UTF-16 in both orders, gzip and XQF.
        if matches!(head[..], [0xff, 0xfe] | [0xfe, 0xff] | [0x1f, 0x8b] | [b'X', b'Q']) {
            return Err(JournalError::NotText);
        }
        let tail_start = length.saturating_sub(MAX_TAIL_BYTES);
        file.read_from(tail_start)?.read_to_end(&mut tail)?;
        let cut = start_of_cut_game(&tail).filter(|_| resuming);
        tail.truncate(cut.unwrap_or(tail.len()));
        let is_apart = tail.is_empty() || tail.ends_with(b"\n\n") || tail.ends_with(b"\n\r\n");

        let mut earlier = Vec::new();
        let games = file.read_from(0)?.take(tail_start + tail.len() as u64);
        let options = ReadOptions { encoding: Some(encoding_rs::UTF_8), ..ReadOptions::default() };
        // Whatever else the file holds is left as it is, and is no concern of this event.
        let read = records::read_with(games, options, |game, _| {
            earlier.extend(game.ok().and_then(|any| with_record!(any, record => Finished::of(&record))));
            true
        });
        if let Err(RecordError::Io(error)) = read {
            return Err(error.into());
        }
        let (cut_game, separator) =
            (cut.map(|at| tail_start + at as u64), if is_apart { "" } else { "\n\n" });
        Ok(Self { file, cut_game, separator, earlier, positions: None })
    }

    /// Removes a last game that was cut short, and returns whether there was one.
    pub fn drop_cut_game(&mut self) -> Result<bool, WriteError> {
        self.cut_game.take().map_or(Ok(false), |length| self.file.truncate(length).map(|()| true))
    }

    /// Appends one game in one write, so that shards can share a file.
    pub(super) fn append(&mut self, pgn: &str, last_fen: &str) -> Result<(), WriteError> {
        self.file.append([std::mem::take(&mut self.separator), pgn].concat())?;
        self.positions.as_mut().map_or(Ok(()), |file| file.append(format!("{last_fen}\n")))
    }
}

/// Where the unfinished end of `bytes` starts: the first part of a game as an event writes it, or the zeros that a
/// power cut leaves. Anything that a person may have written is not that.
fn start_of_cut_game(bytes: &[u8]) -> Option<usize> {
    let text = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let starts_game = |&at: &usize| {
        (at == 0 || matches!(text[at - 1], b'\n' | b'\r'))
            && text[at..].iter().zip(GAME_START).all(|(a, b)| a == b)
    };
    // A last line of `[` or `[Event` may begin a game, or be a later tag of the game before.
    let starts = (0..text.len()).rev().filter(starts_game);
    let whole = starts.clone().find(|&at| text[at..].starts_with(GAME_START));
    let mut candidates = whole.into_iter().chain(starts.take(1));
    let game = candidates.find(|&at| is_cut_game(&String::from_utf8_lossy(&text[at..])));
    game.or((text.len() < bytes.len()).then_some(text.len()))
}

fn is_cut_game(text: &str) -> bool {
    const OUR_TAGS: &str = "Event Site RepetitionRule Round Red White Black Result TimeControl RedTimeControl \
                            WhiteTimeControl BlackTimeControl Termination Reason";
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let (header, movetext) = text.split_once("\n\n").unwrap_or((&text, ""));
    if !header.lines().all(|line| line.starts_with('[')) {
        return false;
    } else if !header.contains("\n[EventId") {
        let is_ours = |line: &str| {
            let name = line[1..].split(' ').next().unwrap_or_default();
            OUR_TAGS.split(' ').chain(["EventId"]).any(|ours| ours.starts_with(name))
        };
        return !text.contains("\n\n") && header.lines().all(is_ours);
    }
    let outside_comments = movetext.split('{').enumerate().map(|(index, part)| match part.split_once('}') {
        Some((_, after)) => after,
        None if index == 0 => part,
        None => "",
    });
    // What a move of four characters is made of. A cut may fall inside a character.
    let signs = match header.rsplit_once("\n[Format ").map(|(_, format)| format) {
        Some("\"WXF\"]") => "KAEHRCP123456789+-=.abcde",
        Some("\"Chinese\"]") => {
            "帅将仕士相象马车炮兵卒前中后进退平一二三四五六七八九１２３４５６７８９123456789\u{fffd}"
        }
        _ => "",
    };
    let is_move_or_number = |word: &str| {
        (word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-@/".contains(&byte))
            && (word.len() == 1 || word.contains(|c: char| c.is_ascii_digit() || c == '@')))
            || (word.chars().count() <= 4 && word.chars().all(|c| signs.contains(c)))
    };
    let is_unfinished = |word: &str| is_move_or_number(word) && !matches!(word, "1-0" | "0-1" | "1/2-1/2");
    !movetext.trim_end().contains("\n\n")
        && outside_comments.flat_map(str::split_whitespace).all(is_unfinished)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Notation};
    use crate::records::{Node, Record, Tags, Variation};
    use crate::xiangqi::Position;

    const GAME: &str =
        "[Event \"x\"]\n[Result \"1-0\"]\n[EventId \"a-1\"]\n\n1. H2-E2 {0.1s 1-0} P@a1 1/2-1/2";

    #[test]
    fn a_game_cut_anywhere_is_dropped_whole() {
        for line_end in ["\n", "\r\n", "\r"] {
            let first = format!("{GAME}\n\n").replace('\n', line_end);
            let file = first.clone() + first.trim_end();
            for (cut, zeros) in (first.len() + 1..file.len()).zip([0, 9].into_iter().cycle()) {
                let bytes = [&file.as_bytes()[..cut], &vec![0; zeros]].concat();
                assert_eq!(start_of_cut_game(&bytes), Some(first.len()), "cut at {cut}");
            }
            assert_eq!(start_of_cut_game(file.as_bytes()), None);
            assert_eq!(start_of_cut_game(format!("{file}\0\0").as_bytes()), Some(file.len()));
        }
    }

    #[test]
    fn a_cut_is_found_in_every_notation() {
        // Five soldiers share two files, and the chariots one.
        let start = Position::from_fen("5k3/r8/r1P1P4/2P1P4/2P6/9/9/9/9/3K5 w").unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for (index, notation) in
            (0..40).zip([Notation::Iccs, Notation::Wxf, Notation::Chinese].into_iter().cycle())
        {
            let start = if index % 2 == 0 { start } else { Position::start() };
            let (mut position, mut nodes) = (start, Vec::new());
            while let Some(mv) = rng.choice(position.legal_moves()).filter(|_| nodes.len() < 12) {
                nodes.push(Node::new(mv));
                position.play(mv);
            }
            let tags = Tags(["Event", "EventId"].map(|name| (name.to_owned(), "x".to_owned())).into());
            let record = Record { tags, start, main_line: Variation { comment: String::new(), nodes } };
            let text = records::pgn::write(&record, notation);
            for cut in 1..text.rfind('*').unwrap() {
                assert_eq!(start_of_cut_game(&text.as_bytes()[..cut]), Some(0), "cut at {cut} in {text}");
            }
        }
    }

    #[test]
    fn what_a_person_added_is_kept() {
        let cut = &GAME[..GAME.len() - 8];
        for end in [
            "a note",
            "{a note}",
            "[Event \"mine\"]\n\n1. h2e2",
            &format!("{cut}\nlook here"),
            &format!("{cut}\n\n12"),
        ] {
            assert_eq!(start_of_cut_game(format!("{GAME}\n\n{end}").as_bytes()), None, "{end}");
        }
    }
}
