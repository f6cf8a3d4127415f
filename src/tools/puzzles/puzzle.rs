//! A puzzle, and its form as a game record.
//!
//! The record's main line is the solution. The move that was played instead is a variation of the first move, marked
//! `?`. How play may go on is a variation that repeats the last move.

use crate::game::Game;
use crate::records::{Record, Tags, Variation};

const GOAL_TAG: &str = "Puzzle";
/// PGN's glyph `?`.
const MISTAKE: u8 = 2;

/// What the solution achieves, and no other move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Win,
    Save,
}

impl Goal {
    fn name(self) -> &'static str {
        ["win", "save"][self as usize]
    }
}

pub struct Puzzle<G: Game> {
    /// Where it comes from.
    pub tags: Tags,
    pub start: G,
    /// `None` for a position that we did not make into a puzzle.
    pub goal: Option<Goal>,
    /// The solver's moves, with the best replies between them.
    pub solution: Vec<G::Move>,
    /// Good play after the solution, in which other moves may do as well.
    pub continuation: Vec<G::Move>,
    /// The first move of the game from here, if it was not the solution's.
    pub mistake: Option<G::Move>,
}

impl<G: Game> Puzzle<G> {
    /// Any record as a puzzle whose solution is its main line.
    pub fn from_record(record: &Record<G>) -> Self {
        let moves = |line: &Variation<G::Move>| line.nodes.iter().map(|node| node.mv).collect::<Vec<_>>();
        let (nodes, name) = (&record.main_line.nodes, record.tags.get(GOAL_TAG));
        let mistake = nodes.first().and_then(|first| {
            let mut others = first.variations.iter().filter_map(|line| line.nodes.first());
            others.find(|other| other.glyphs.contains(&MISTAKE)).map(|other| other.mv)
        });
        let continuation = nodes.last().and_then(|last| {
            last.variations.iter().find_map(|line| moves(line).strip_prefix(&[last.mv]).map(Vec::from))
        });
        Self {
            tags: record.tags.clone(),
            start: record.start,
            goal: [Goal::Win, Goal::Save].into_iter().find(|goal| Some(goal.name()) == name),
            solution: moves(&record.main_line),
            continuation: continuation.unwrap_or_default(),
            mistake,
        }
    }

    pub fn to_record(&self) -> Record<G> {
        let (mut tags, mut main_line) = (self.tags.clone(), Variation::from_iter(self.solution.clone()));
        self.goal.iter().for_each(|goal| tags.set(GOAL_TAG, goal.name()));
        if let Some((first, mistake)) = main_line.nodes.first_mut().zip(self.mistake) {
            let mut played = Variation::from_iter([mistake]);
            played.nodes[0].glyphs.push(MISTAKE);
            first.variations.push(played);
        }
        if let Some(last) = main_line.nodes.last_mut().filter(|_| !self.continuation.is_empty()) {
            last.variations.push([last.mv].iter().chain(&self.continuation).copied().collect());
        }
        Record { tags, start: self.start, main_line }
    }
}
