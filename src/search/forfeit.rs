//! Keeps the root from losing by the repetition rules while there is any other move.
//!
//! The search rates such a loss above being mated. But a mate has yet to be found by the opponent, whereas a
//! forfeit is certain, and looks to the user like a fault.

use super::Request;
use super::SearchHooks;
use crate::game::{Key, MoveList};

/// Longer than the two cycles of any real repetition.
const RECENT_PLIES: usize = 64;

impl<G: SearchHooks> Request<'_, G> {
    /// Drops the moves that forfeit the game, at once or on the opponent's reply, unless that is all of them.
    pub(crate) fn avoid_forfeits(&mut self) {
        let positions = self.history.positions();
        let recent = &positions[positions.len().saturating_sub(RECENT_PLIES)..];
        let mut keys: Vec<_> = recent.iter().map(|position| position.key().0).collect();
        keys.sort_unstable();
        if keys.windows(2).all(|pair| pair[0] != pair[1]) {
            return;
        }
        let (mut path, mover) = (recent.to_vec(), self.history.current().side_to_move());
        let is_known = |key: Key| keys.binary_search(&key.0).is_ok();
        let mut forfeits_after = |line: &[G]| {
            path.truncate(recent.len());
            path.extend(line);
            G::outcome(&path, self.rules)
                .is_some_and(|outcome| outcome.winner == Some(!mover) && outcome.reason.is_forfeit())
        };
        let is_lawful = |&mv: &G::Move| {
            let next = self.history.current().after(mv);
            let mut repeating =
                next.legal_moves().into_iter().filter(|&reply| is_known(next.key_after(reply)));
            !(is_known(next.key()) && forfeits_after(&[next])
                || repeating.any(|reply| forfeits_after(&[next, next.after(reply)])))
        };
        let lawful: MoveList<_> = self.moves.iter().copied().filter(is_lawful).collect();
        if !lawful.is_empty() {
            self.moves = lawful;
        }
    }
}
