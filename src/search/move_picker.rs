//! Staged move generation: a node's moves, the likeliest first, each kind generated only when it is needed.

use arrayvec::ArrayVec;

use super::histories::{Continuations, Histories};
use super::scored_moves::{Scored, ScoredMoves};
use super::{SearchHooks, SearchParams};
use crate::game::{MAX_MOVES, Move};
use crate::platform::cpu::accelerated;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Killer,
    GenerateQuiet,
    Quiet,
    BadNoisy,
}

/// Which quiet moves are still wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quiets {
    All,
    Checks,
    None,
}

pub struct MovePicker<M> {
    stage: Stage,
    tt_move: Option<M>,
    killer: Option<M>,
    quiets: Quiets,
    /// The quiet moves that give check.
    checks: ArrayVec<Scored, MAX_MOVES>,
    moves: ScoredMoves,
    /// Noisy moves that lose their exchange, in the order met.
    bad_noisy: ArrayVec<M, MAX_MOVES>,
    bad_noisy_given: usize,
}

impl<M: Move> MovePicker<M> {
    /// `tt_move` must be a candidate; `killer` need not be.
    pub fn new(tt_move: Option<M>, killer: Option<M>) -> Self {
        Self {
            stage: Stage::TtMove,
            tt_move,
            killer: killer.filter(|_| killer != tt_move),
            quiets: Quiets::All,
            checks: ArrayVec::new(),
            moves: ScoredMoves::new(),
            bad_noisy: ArrayVec::new(),
            bad_noisy_given: 0,
        }
    }

    /// Drops the quiet moves not yet handed out.
    pub fn skip_quiets(&mut self) {
        self.quiets = Quiets::None;
    }

    /// Drops the quiet moves not yet handed out, except for the killer and those that give check.
    pub fn skip_quiet_non_checks(&mut self) {
        if self.quiets == Quiets::All {
            self.quiets = Quiets::Checks;
            if self.stage == Stage::Quiet {
                self.moves.keep_only(&self.checks);
            }
        }
    }

    /// Whether only moves that lose their exchange are left, the latest one included.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    /// Whether the latest move is a noisy one that is known not to lose its exchange.
    pub fn is_at_good_noisy(&self) -> bool {
        self.stage == Stage::GoodNoisy
    }

    /// The next candidate; each is handed out once.
    #[inline(always)]
    pub fn next<G: SearchHooks<Move = M>>(
        &mut self,
        position: &G,
        histories: &Histories,
        continuations: Continuations,
        params: &SearchParams,
    ) -> Option<M> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if self.tt_move.is_some() {
                return self.tt_move;
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            accelerated!(self.generate_noisy(position, histories, params));
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(mv) = self.moves.take() {
                if Some(mv) == self.tt_move {
                    continue;
                }
                let history = histories.noisy_history(position.history_slot(mv), position.victim(mv));
                if position.see_ge(mv, -params.see_ordering_margin - history / params.see_history_divisor) {
                    return Some(mv);
                }
                self.bad_noisy.push(mv);
            }
            self.stage = Stage::Killer;
        }
        if self.quiets == Quiets::None {
            self.stage = Stage::BadNoisy;
        }
        if self.stage == Stage::Killer {
            self.stage = Stage::GenerateQuiet;
            match self.killer {
                Some(mv) if !position.is_noisy(mv) && position.is_pseudo_legal(mv) => return self.killer,
                _ => self.killer = None,
            }
        }
        if self.stage == Stage::GenerateQuiet {
            self.stage = Stage::Quiet;
            accelerated!(self.generate_quiet(position, histories, continuations));
        }
        if self.stage == Stage::Quiet {
            while let Some(mv) = self.moves.take() {
                if Some(mv) != self.tt_move && Some(mv) != self.killer {
                    return Some(mv);
                }
            }
            self.stage = Stage::BadNoisy;
        }
        self.bad_noisy_given += 1;
        self.bad_noisy.get(self.bad_noisy_given - 1).copied()
    }

    #[inline(always)]
    fn generate_noisy<G: SearchHooks<Move = M>>(
        &mut self,
        position: &G,
        histories: &Histories,
        params: &SearchParams,
    ) {
        self.moves.clear();
        position.noisy_moves(|mv, rank| {
            let history = histories.noisy_history(position.history_slot(mv), position.victim(mv));
            self.moves.push(mv, rank + history * params.noisy_history_weight / 100);
        });
        self.moves.close();
    }

    #[inline(always)]
    fn generate_quiet<G: SearchHooks<Move = M>>(
        &mut self,
        position: &G,
        histories: &Histories,
        continuations: Continuations,
    ) {
        let history = histories.quiet_history(position.side_to_move(), continuations);
        let only_checks = self.quiets == Quiets::Checks;
        if !only_checks {
            history.prefetch(position.history_span());
        }
        self.moves.clear();
        position.quiet_moves(
            only_checks,
            #[inline(always)]
            |mv, slot, rank, gives_check| {
                let scored = self.moves.push(mv, rank + history.of(mv.code(), slot));
                if gives_check {
                    self.checks.push(scored);
                }
            },
        );
        self.moves.close();
    }
}
