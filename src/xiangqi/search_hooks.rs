//! Xiangqi's hooks for the search.

use std::ops::Range;

use super::{Move, Position, placement, repetition, see, win_model};
use crate::game::{Key, Rules, Score, Side, WinModel};
use crate::search::{SearchHooks, SearchParams};

impl SearchHooks for Position {
    const PARAMS: SearchParams = SearchParams::DEFAULT;

    fn win_model(&self, side: Side) -> WinModel {
        win_model::of(&self.board, side)
    }

    #[inline(always)]
    fn terminal_score(path: &[Self], ply: usize, rules: Rules) -> Option<Score> {
        let position = path.last()?;
        if let Some(outcome) = repetition::ruling(path, ply) {
            return Some(match outcome.winner {
                Some(winner) if winner == position.side => Score::rule_win_in(ply),
                Some(_) => -Score::rule_win_in(ply),
                None => Score::DRAW,
            });
        }
        if position.halfmove_clock >= rules.move_limit || !position.board.has_attackers() {
            // Mate on the last ply still wins.
            return Some(if position.count_legal() == 0 { Score::mated_in(ply) } else { Score::DRAW });
        }
        None
    }

    fn score_without_moves(&self, ply: usize) -> Score {
        // Stalemate loses in Xiangqi, so this needs no test for check.
        Score::mated_in(ply)
    }

    fn in_check(&self) -> bool {
        self.in_check()
    }

    #[inline(always)]
    fn noisy_moves(&self, offer: impl FnMut(Move, i32)) {
        self.ranked_captures(offer);
    }

    #[inline(always)]
    fn quiet_moves(&self, only_checks: bool, offer: impl FnMut(Move, usize, i32, bool)) {
        self.ranked_quiets(only_checks, offer);
    }

    fn is_pseudo_legal(&self, mv: Move) -> bool {
        self.is_pseudo_legal(mv)
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.keeps_general_safe(mv)
    }

    fn is_noisy(&self, mv: Move) -> bool {
        self.board.at(mv.to()).is_some()
    }

    fn victim(&self, mv: Move) -> usize {
        self.board.at(mv.to()).map_or(0, |victim| victim.kind() as usize)
    }

    fn is_recapture(&self, mv: Move) -> bool {
        self.last.is_some_and(|(last, _)| last.to() == mv.to())
    }

    #[inline(always)]
    fn gives_check(&self, mv: Move) -> bool {
        self.board.gives_check(self.side, mv)
    }

    #[inline(always)]
    fn see_ge(&self, mv: Move, threshold: i32) -> bool {
        see::see_ge(&self.board, mv, threshold)
    }

    fn null_move(&self) -> Option<Self> {
        self.board.majors().intersects(self.board.side(self.side)).then(|| {
            let mut next = *self;
            next.make_null();
            next
        })
    }

    #[inline(always)]
    fn key_after(&self, mv: Move) -> Key {
        self.key_after_move(mv)
    }

    fn history_slot(&self, mv: Move) -> usize {
        self.board.at(mv.from()).map_or(0, |piece| usize::from(placement::number(piece, mv.to())))
    }

    fn history_span(&self) -> Range<usize> {
        let start = self.side as usize * (placement::COUNT / 2);
        start..start + placement::COUNT / 2
    }

    fn structure_keys(&self) -> [u16; 4] {
        let [red, black, others] = self.structure;
        [red, black, others, self.material_key]
    }

    fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    fn moves_ahead(&self) -> u32 {
        // In self-play a game is decided about twice as soon with three chariots, horses and cannons as with all
        // twelve. Each move takes a share of what is left, so the clock lasts well past this horizon.
        16 + self.board.majors().len() as u32
    }
}
