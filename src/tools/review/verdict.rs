//! What a review says of one move, and the sentences in which it says so.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::analysis::Grade;
use crate::game::{Score, Side};
use crate::variants::Playable;

#[derive(Clone, Copy, Debug, Deserialize)]
pub enum Language {
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh")]
    Chinese,
}

/// A sentence in each [`Language`]. `{}` stands for a number.
type Sentence = [&'static str; 2];

/// By [`Grade`].
const GRADES: [Sentence; 3] = [["Inaccuracy.", "软着。"], ["Mistake.", "错着。"], ["Blunder.", "败着。"]];
const LOSSES: [Sentence; 3] = [
    ["Inaccuracy, losing {}% of the winning chances.", "软着，胜率下降 {}%。"],
    ["Mistake, losing {}% of the winning chances.", "错着，胜率下降 {}%。"],
    ["Blunder, losing {}% of the winning chances.", "败着，胜率下降 {}%。"],
];
const SCORE_LOSSES: [Sentence; 3] = [
    ["Inaccuracy, losing {} in score.", "软着，分数下降 {}。"],
    ["Mistake, losing {} in score.", "错着，分数下降 {}。"],
    ["Blunder, losing {} in score.", "败着，分数下降 {}。"],
];
const MISSED_MATE: Sentence = ["It misses a mate in {}.", "错过了 {} 步杀。"];
const ALLOWED_MATE: Sentence = ["It allows a mate in {}.", "给了对方 {} 步杀。"];
const TURNING_POINT: Sentence = ["The turning point.", "全局的转折点。"];

/// The first player's score as PGN's `[%eval]` has it: `0.25`, or `#-3` if the second player mates in three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    Centipawns(i32),
    Mate { winner: Side, moves: u8 },
}

#[derive(Debug, thiserror::Error)]
#[error("this is not a score")]
pub struct BadEval;

impl Eval {
    /// The first player's `score` in `position`.
    pub fn of(position: &impl Playable, score: Score) -> Self {
        let winner = if score > Score::DRAW { Side::First } else { Side::Second };
        match score.mate_moves() {
            Some(moves) => Self::Mate { winner, moves: moves.unsigned_abs().try_into().unwrap_or(u8::MAX) },
            None => Self::Centipawns(position.win_model(Side::First).centipawns(score)),
        }
    }

    /// The score that this stands for, as nearly as it tells.
    #[cfg(feature = "board")]
    pub fn score(self, position: &impl Playable) -> Score {
        let model = position.win_model(Side::First);
        let certain = model.centipawns(Score::PROVED_WIN);
        match self {
            Self::Mate { winner: Side::First, moves } => Score::mate_in(2 * usize::from(moves)),
            Self::Mate { winner: Side::Second, moves } => Score::mated_in(2 * usize::from(moves)),
            Self::Centipawns(centipawns) if centipawns >= certain => Score::PROVED_WIN,
            Self::Centipawns(centipawns) if centipawns <= -certain => -Score::PROVED_WIN,
            Self::Centipawns(centipawns) => Score::estimate(centipawns * model.even / 100),
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Mate { winner, moves } => write!(f, "#{}{moves}", ["", "-"][winner]),
            Self::Centipawns(centipawns) if f.sign_plus() => {
                write!(f, "{:+.2}", f64::from(centipawns) / 100.0)
            }
            Self::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
        }
    }
}

impl FromStr for Eval {
    type Err = BadEval;

    fn from_str(text: &str) -> Result<Self, BadEval> {
        let Some(mate) = text.strip_prefix('#') else {
            let (pawns, hundredths) =
                text.split_once('.').filter(|parts| parts.1.len() == 2).ok_or(BadEval)?;
            return [pawns, hundredths].concat().parse().map(Self::Centipawns).map_err(|_| BadEval);
        };
        let (winner, moves) =
            mate.strip_prefix('-').map_or((Side::First, mate), |moves| (Side::Second, moves));
        Ok(Self::Mate { winner, moves: moves.parse().map_err(|_| BadEval)? })
    }
}

/// What a review says of one move. All but `eval` is for errors only.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict<M> {
    /// The score after the move.
    pub eval: Eval,
    pub grade: Option<Grade>,
    pub details: ErrorDetails,
    pub better: Vec<M>,
}

/// What is said of an error besides its grade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ErrorDetails {
    /// The winning chances that it gave up, in percent, if they are why it is an error.
    pub loss: Option<u32>,
    /// Likewise the centipawns, in a lopsided game.
    pub score_loss: Option<u32>,
    /// In moves.
    pub missed_mate: Option<u32>,
    pub allowed_mate: Option<u32>,
    pub is_turning_point: bool,
}

impl<M> Verdict<M> {
    /// The verdict on a move that is no error.
    pub fn new(eval: Eval) -> Self {
        Self { eval, grade: None, details: ErrorDetails::default(), better: Vec::new() }
    }

    /// What is wrong with the move, if anything is.
    pub fn criticism(&self, language: Language) -> Option<String> {
        let (grade, details) = (self.grade? as usize, self.details);
        let with = |sentence: Sentence, number: &dyn ToString| {
            sentence[language as usize].replace("{}", &number.to_string())
        };
        let sentences = [
            Some(match (details.loss, details.score_loss) {
                (Some(percent), _) => with(LOSSES[grade], &percent),
                (_, Some(loss)) => with(SCORE_LOSSES[grade], &format!("{}.{:02}", loss / 100, loss % 100)),
                _ => with(GRADES[grade], &""),
            }),
            details.missed_mate.map(|moves| with(MISSED_MATE, &moves)),
            details.allowed_mate.map(|moves| with(ALLOWED_MATE, &moves)),
            details.is_turning_point.then(|| with(TURNING_POINT, &"")),
        ];
        Some(sentences.into_iter().flatten().collect::<Vec<_>>().join([" ", ""][language as usize]))
    }

    /// Takes a [criticism](Self::criticism) in either language from the start of `text`, if one is there.
    pub(super) fn take_criticism(&mut self, text: &mut &str) {
        let details = &mut self.details;
        for grade in Grade::ALL {
            details.loss = take_sentence(text, LOSSES[grade as usize]);
            details.score_loss =
                details.loss.is_none().then(|| take_sentence(text, SCORE_LOSSES[grade as usize])).flatten();
            if details.loss.or(details.score_loss).is_some()
                || take_sentence(text, GRADES[grade as usize]).is_some()
            {
                self.grade = Some(grade);
                details.missed_mate = take_sentence(text, MISSED_MATE);
                details.allowed_mate = take_sentence(text, ALLOWED_MATE);
                details.is_turning_point = take_sentence(text, TURNING_POINT).is_some();
                return;
            }
        }
    }
}

/// Takes `sentence` from the start of `text`, and returns the digits of its number, or 0 if it has none.
fn take_sentence(text: &mut &str, sentence: Sentence) -> Option<u32> {
    let start = text.strip_prefix(' ').unwrap_or(text);
    let (number, rest) = sentence.into_iter().find_map(|sentence| {
        let Some((before, after)) = sentence.split_once("{}") else {
            return Some((0, start.strip_prefix(sentence)?));
        };
        let (number, rest) = start.strip_prefix(before)?.split_once(after)?;
        Some((number.replace('.', "").parse().ok()?, rest))
    })?;
    *text = rest;
    Some(number)
}
