//! Connect-N's hooks for the search. Candidates are the moves that do not lose at once.

use super::bits::Bits;
use super::follow_up::Prospect;
use super::position::stone_key;
use super::{Cell, Position};
use crate::game::{Key, Rules, Score, SearchHooks, SearchParams, WinModel};

impl Position {
    /// Nearer the centre is higher, in the units of the history tables.
    fn centrality(&self, cell: Cell) -> i32 {
        let span = self.geometry().columns() * self.geometry().stride();
        -40 * cell.index().abs_diff(span / 2 - 1) as i32
    }
}

impl SearchHooks for Position {
    const PARAMS: SearchParams = SearchParams::CONNECT;
    const WIN_MODEL: WinModel = WinModel { even: 40, spread: 180 };

    fn terminal_score(path: &[Self], ply: usize, _: Rules) -> Option<Score> {
        let position = path.last()?;
        if position.is_won {
            Some(Score::mated_in(ply))
        } else if position.winning_moves() != 0 {
            Some(Score::mate_in(ply + 1))
        } else {
            (position.playable == 0).then_some(Score::DRAW)
        }
    }

    fn score_without_moves(&self, ply: usize) -> Score {
        Score::mated_in(ply + 2)
    }

    #[inline(always)]
    fn upper_bound(&self) -> Score {
        let (own, other) = (self.mover(), !self.mover());
        let prospect = self.grid.specialised(
            #[inline(always)]
            |grid| grid.follow_up(self.stones[own], self.stones[other], self.threats[other]),
        );
        match prospect {
            Prospect::Open => Score::INFINITE,
            Prospect::DrawAtBest => Score::DRAW,
            Prospect::Lost { .. } => -Score::PROVED_WIN,
        }
    }

    fn in_check(&self) -> bool {
        self.playable & self.threats[!self.mover()] != 0
    }

    fn noisy_moves(&self, mut offer: impl FnMut(Cell, i32)) {
        for cell in (self.safe_moves() & self.forcing).cells() {
            offer(cell, self.centrality(cell));
        }
    }

    fn quiet_moves(&self, mut offer: impl FnMut(Cell, usize, i32)) {
        for cell in (self.safe_moves() & !self.forcing).cells() {
            offer(cell, self.history_slot(cell), self.centrality(cell));
        }
    }

    fn is_pseudo_legal(&self, cell: Cell) -> bool {
        self.safe_moves() & cell.bit() != 0
    }

    fn is_legal(&self, _: Cell) -> bool {
        true
    }

    fn is_noisy(&self, cell: Cell) -> bool {
        self.forcing & cell.bit() != 0
    }

    fn key_after(&self, cell: Cell) -> Key {
        Key(self.key.0 ^ stone_key(self.mover(), cell))
    }

    fn history_slot(&self, cell: Cell) -> usize {
        2 * cell.index() + self.mover() as usize
    }

    fn structure_keys(&self) -> [u16; 3] {
        let hash = |cells: u128| Key::mix(cells as u64 ^ ((cells >> 64) as u64).rotate_left(5)).0 as u16;
        [hash(self.threats[0]), hash(self.threats[1]), hash(self.playable)]
    }

    fn moves_ahead(&self) -> u32 {
        // The last third of the board is mostly forced, or within the solver's reach.
        (self.empty_cells() as u32 / 2).saturating_sub(16).clamp(4, 20)
    }
}
