//! Which tables to build for a root.

use super::generate::peak_bytes;
use super::material::Material;
use super::setup::few_attackers;
use super::table::table_bytes;
use crate::xiangqi::{Position, Square};

/// The memory for tables built on demand, with the generator's own. With the draw tables it makes 256 MB.
pub const MEMORY_CAP: u64 = 244 << 20;

/// An ending that the game may never reach gets this fraction of the cap, which is built in about a second.
const NEAR_DIVISOR: u64 = 8;

/// The root's own ending, and those to which the capture of an attacked piece leads.
pub struct Goals {
    own: Option<Material>,
    near: Vec<Material>,
}

/// Tables that fit in memory together.
#[derive(Default)]
pub struct Plan {
    /// Each after its sub-endings.
    pub endings: Vec<Material>,
    /// The most memory that they take at any time.
    pub bytes: u64,
}

/// The ending of `root`, with the piece on `victim` captured.
pub fn ending(root: &Position, victim: Option<Square>) -> Option<Material> {
    Material::of(root.board.placements().filter(|placed| Some(placed.1) != victim).map(|placed| placed.0))
}

impl Goals {
    /// `None`, at once, if more than three attackers are left.
    #[inline]
    pub fn of(root: &Position) -> Option<Self> {
        let (board, attackers) = (&root.board, few_attackers(&root.board, 3)?);
        let is_attacked = |&square: &Square| {
            board.at(square).is_some_and(|on| !board.attackers(!on.side(), square).is_empty())
        };
        let near = attackers.into_iter().filter(is_attacked).filter_map(|victim| ending(root, Some(victim)));
        Some(Self { own: ending(root, None), near: near.collect() })
    }

    /// The goals that fit in `cap` bytes, the root's own first, with their sub-endings. Those on disk are left out.
    pub fn plan(&self, cap: u64, is_on_disk: impl Fn(Material) -> bool) -> Plan {
        let (mut accepted, mut plan) = (Vec::new(), Plan::default());
        let near = self.near.iter().map(|&goal| (goal, cap / NEAR_DIVISOR));
        for (goal, limit) in self.own.map(|goal| (goal, cap)).into_iter().chain(near) {
            let mut endings = Material::with_sub_endings(accepted.iter().copied().chain([goal]));
            endings.retain(|&ending| !is_on_disk(ending));
            let scratch = endings.iter().map(|&ending| peak_bytes(ending) - table_bytes(ending)).max();
            let bytes = endings.iter().copied().map(table_bytes).chain(scratch).sum();
            if bytes <= limit {
                accepted.push(goal);
                plan = Plan { endings, bytes };
            }
        }
        plan
    }
}
