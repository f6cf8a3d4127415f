//! How a game presents its positions to the network.

use crate::game::Game;

/// The number of one input of the network.
pub type Input = u16;

/// Whether a move turned an input on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The input is now active.
    Added,
    /// The input is no longer active.
    Removed,
}

/// What a game remembers of a position's contacts, to find how they change.
pub type ContactPlanes = [u128; 8];

/// A position as a sparse set of inputs. They are given from the first player's view.
pub trait Features: Game {
    /// Every input, from either view, is below this.
    const INPUTS: usize;
    /// Every [`Features::bucket`] is below this.
    const BUCKETS: usize;
    /// Whether positions with a proved result are worth learning from: they are where the proof rests on
    /// lasting features, and not where it is a short combination.
    const LEARNS_FROM_PROOFS: bool;

    /// The score that training takes for odds of e to 1 in points. If it is larger than the games bear out, each
    /// generation's scores grow, and the search's margins no longer fit them.
    const LOGISTIC_SPAN: f32;

    /// Further inputs, numbered from [`Features::INPUTS`], that say how the pieces bear on each other. A
    /// network may do without them.
    const CONTACTS: usize = 0;
    /// Every [`Features::group`] is below this.
    const GROUPS: usize = 0;

    /// Offers each active input.
    fn inputs(&self, offer: impl FnMut(Input));

    /// Whether so many inputs differ from `parent` that they must be summed afresh.
    fn needs_refresh(&self, _parent: &Self) -> bool {
        false
    }

    /// Offers each input that differs from `parent`, the position one move or pass before, unless it needs a refresh.
    fn changes(&self, parent: &Self, offer: impl FnMut(Change, Input));

    /// Fills `planes`, and offers each contact that differs from those of an `earlier` position with its
    /// planes, or without one each that is active.
    fn contacts(
        &self,
        _earlier: Option<(&Self, &ContactPlanes)>,
        _planes: &mut ContactPlanes,
        _offer: impl FnMut(Change, Input),
    ) {
    }

    /// The inputs of a group say like things, so in training they share a part of their weights.
    fn group(_input: Input) -> Option<usize> {
        None
    }

    /// The same fact from the second player's view.
    fn flipped(input: Input) -> Input;

    /// The same fact on the board reflected left to right.
    fn mirrored(input: Input) -> Input;

    /// Which output judges this position.
    fn bucket(&self) -> usize;
}
