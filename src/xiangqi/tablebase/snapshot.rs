//! Probing a set of tables.

use std::sync::Arc;

use super::dtm::Dtm;
use super::material::Material;
use super::setup::{Entry, Setup, few_attackers};
use super::table::{Doubts, Table};
use crate::xiangqi::{Bitboard, Position, RepetitionRule};

/// A set of tables that never changes, and so is read without a lock. A clone shares it.
#[derive(Clone, Default)]
pub struct Snapshot {
    /// By [`Material::slot`]; `None` if there is no table at all.
    slots: Option<Arc<[Option<Arc<Table>>]>>,
}

impl Snapshot {
    /// Of two tables of one ending, the later counts.
    pub fn of<'a>(tables: impl IntoIterator<Item = &'a Arc<Table>>) -> Self {
        let mut slots = vec![None; Material::SLOTS];
        tables.into_iter().for_each(|table| slots[table.material().slot()] = Some(Arc::clone(table)));
        Self { slots: slots.iter().any(Option::is_some).then(|| slots.into()) }
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_none()
    }

    /// The value of `position`, if a table has it. A draw is withheld if the position's rules on repetition may
    /// overturn it. A position without attackers is a draw, and needs no table.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Dtm> {
        self.probe_ending(position, few_attackers(&position.board, 2)?)
    }

    #[inline(never)]
    fn probe_ending(&self, position: &Position, attackers: Bitboard) -> Option<Dtm> {
        let Some(entry) = Setup::of(position, attackers)?.entry() else { return Some(Dtm::Draw) };
        let (dtm, doubts) = self.read(&entry).ok()??;
        let is_sure = match position.repetition_rule() {
            RepetitionRule::NoJudgement => true,
            // The repetition pass knows checks and chases, but not mate threats.
            RepetitionRule::Chinese => !entry.material.both_sides_attack() && doubts == Doubts::default(),
            RepetitionRule::Asian | RepetitionRule::Computer | RepetitionRule::AllowChase => {
                doubts == Doubts::default()
            }
        };
        (dtm != Dtm::Draw || is_sure).then_some(dtm)
    }

    pub(super) fn table(&self, material: Material) -> Option<&Table> {
        self.slots.as_ref()?[material.slot()].as_deref()
    }

    /// The value that the table holds, or `None` if the position is illegal. The error is the ending, if its
    /// table is missing or damaged.
    #[inline(always)]
    pub(super) fn read(&self, entry: &Entry) -> Result<Option<(Dtm, Doubts)>, Material> {
        let table = self.table(entry.material).ok_or(entry.material)?;
        let byte = table.byte(entry).ok_or(entry.material)?;
        Ok(table.decode(entry.side, byte).map(|dtm| (dtm, Doubts::of(byte))))
    }
}
