//! The hand-written evaluation, for any board: open lines, and threats by their parity.

use super::Position;
use super::bits::Bits;
use super::cover::{Cover, Rules};
use super::grid::Grid;
use crate::eval::{Evaluation, Hce};
use crate::game::{Evaluator, Game, Ranks, Score, Side};
use crate::platform::cpu::accelerated;

/// For a line free of enemy stones, by its gaps from one to four. A single gap counts as a threat instead.
const OPEN_LINE: [i32; 4] = [0, 22, 8, 2];
const THREAT: i32 = 35;
/// More for a threat on a row that its owner gets when the columns simply fill up.
const WELL_PLACED_THREAT: i32 = 70;
const WINNING_THE_ZUGZWANG: i32 = 160;
const TEMPO: i32 = 20;
/// Steps of the search for a cover to show: a fraction of a second.
const COVER_EFFORT: usize = 5_000;

/// Evaluates by open lines and threats.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineEvaluator;

/// Each side's threats that can matter, and those of them that parity favours.
struct Threats {
    live: [u128; 2],
    well_placed: [u128; 2],
}

impl Threats {
    fn of(position: &Position, grid: &Grid<u128>) -> Self {
        // A threat directly above an enemy's is worthless: the game ends before it is reached.
        let live = Side::BOTH.map(|side| position.threats[side] & !(position.threats[!side] << 1));
        // The side that makes the last move of the game gets the upper cells.
        let last_mover = Side::BOTH[(grid.geometry.cell_count() + 1) % 2];
        let well_placed =
            Side::BOTH.map(|side| live[side] & if side == last_mover { grid.upper } else { !grid.upper });
        Self { live, well_placed }
    }

    /// Who can wait the longer: the last mover, unless the other has a well-placed threat that is not undercut.
    fn controller(&self, grid: &Grid<u128>) -> Side {
        let last_mover = Side::BOTH[(grid.geometry.cell_count() + 1) % 2];
        let reachable = self.well_placed[!last_mover] & grid.up_to_lowest(self.well_placed[last_mover]);
        if reachable != 0 { !last_mover } else { last_mover }
    }
}

/// The open lines and the threats of each side.
#[inline(always)]
fn terms(position: &Position, grid: &Grid<u128>) -> [[i32; 2]; 2] {
    let (empty, threats) = (grid.board & !position.occupied(), Threats::of(position, grid));
    let mut terms = [[0; 2]; 2];
    for side in Side::BOTH {
        for step in grid.directions().into_iter().skip(1) {
            let lines: [u128; 4] = grid.lines_by_gaps(position.stones[side], empty, step);
            terms[side][0] += (0..4).map(|gaps| OPEN_LINE[gaps] * lines[gaps].count() as i32).sum::<i32>();
        }
        let well_placed = threats.well_placed[side].count() as i32;
        terms[side][1] = THREAT * threats.live[side].count() as i32
            + WELL_PLACED_THREAT * well_placed
            + WINNING_THE_ZUGZWANG * i32::from(well_placed > 0 && threats.controller(grid) == side);
    }
    terms
}

impl Evaluator<Position> for LineEvaluator {
    fn evaluate(&mut self, line: &[Position]) -> Score {
        let position = &line[line.len() - 1];
        let terms = accelerated!({
            position.grid.specialised(
                #[inline(always)]
                |grid| terms(position, grid),
            )
        });
        let total = |side: Side| terms[side][0] + terms[side][1];
        Score::estimate(total(position.mover()) - total(!position.mover()) + TEMPO)
    }
}

impl Hce<Position> for LineEvaluator {
    fn built_in(_: Evaluation) -> Self {
        Self
    }

    fn explain(&self, position: &Position, ranks: Ranks) -> Vec<String> {
        explain(position, ranks)
    }
}

/// The terms for each side, each side's threats with their parity, who controls the zugzwang, and a cover.
fn explain(position: &Position, ranks: Ranks) -> Vec<String> {
    let (geometry, [first, second]) = (position.geometry(), terms(position, &position.grid));
    let mut lines = vec![format!("{:<14}{:>7}{:>7}", "term", "First", "Second")];
    for (index, name) in ["open lines", "threats"].into_iter().enumerate() {
        lines.push(format!("{name:<14}{:>7}{:>7}", first[index], second[index]));
    }
    let names = Position::SIDE_NAMES;
    for side in Side::BOTH {
        let parity = |cell| ["odd", "even"][geometry.coordinates(cell).1 % 2];
        let named = position.threats[side]
            .cells()
            .map(|cell| format!("{} ({})", geometry.cell_name(cell, ranks), parity(cell)));
        let list = named.collect::<Vec<_>>().join(", ");
        lines.push(format!("threats of {}: {}", names[side], if list.is_empty() { "none" } else { &list }));
    }
    let controller = Threats::of(position, &position.grid).controller(&position.grid);
    lines.push(format!("zugzwang: controlled by {}", names[controller]));
    match Cover::find(position, Rules::All, COVER_EFFORT) {
        Some(cover) => {
            let claim = if cover.wins() { "loses" } else { "cannot win" };
            lines.push(format!("cover: {} {claim}", names[position.mover()]));
            lines.extend(cover.describe(ranks).iter().map(|rule| format!("  {rule}")));
        }
        None => lines.push("cover: none found".to_owned()),
    }
    lines
}
