//! "Learn from your mistakes": the puzzles that a player got wrong, sent as they are found.

use super::replies::{LessonReport, ShownPuzzle};
use super::shown::Shown;
use super::stream::Reply;
use super::{tree, view};
use crate::engine::Engine;
use crate::game::Side;
use crate::records::{Record, Tags};
use crate::tools::library::folded;
use crate::tools::puzzles::{DEFAULT_NODES, Finder, Goal, Puzzle};

/// The name under which the page saves the user's games.
const USER: &str = "You";

/// The sides whose names have one of `words`, or else the user's, or else both.
fn learners(tags: &Tags, words: &[String]) -> Vec<Side> {
    let sides = |fits: &dyn Fn(&str) -> bool| -> Vec<_> {
        Side::BOTH.into_iter().filter(|&side| tags.player(side).is_some_and(fits)).collect()
    };
    let named = sides(&|name| words.iter().any(|word| folded(name).contains(&folded(word))));
    [named, sides(&|name| name == USER)]
        .into_iter()
        .find(|sides| !sides.is_empty())
        .unwrap_or(Side::BOTH.into())
}

/// Sends the puzzles of one game. A record that `wuxiang puzzles` wrote is its own puzzle.
pub fn send<G: Shown>(engine: &mut Engine, record: &Record<G>, words: &[String], reply: &Reply) {
    let (sides, own) = (learners(&record.tags, words), Puzzle::from_record(record));
    let puzzles = if own.goal.is_some() && !own.solution.is_empty() {
        Vec::from_iter(sides.contains(&own.start.side_to_move()).then_some(own))
    } else {
        Finder { engine, control: &reply.control, nodes: DEFAULT_NODES, only_missed: true }
            .find(record, &sides)
    };
    let shown = puzzles.into_iter().map(|puzzle| ShownPuzzle {
        game: tree::to_list(puzzle.to_record()),
        is_to_save: puzzle.goal == Some(Goal::Save),
        solution: view::steps(puzzle.start, &puzzle.solution),
        mistake: puzzle.mistake.map(|mv| view::step(&puzzle.start, mv)),
    });
    reply.send(&LessonReport { puzzles: shown.collect() });
}
