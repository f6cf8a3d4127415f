//! Xiangqi's proofs in a search: the endgame tables first, and the mate prover where they have no answer.

use std::error::Error;

use super::mate_search::MateSearch;
use super::tablebase_prober::TablebaseProber;
use super::{Move, Position, tablebase};
use crate::playable::{ExactScores, Purpose, RootProver};
use crate::search::{Control, Line, Probe, Report, Request, Selectivity};

/// The endgame tables and the mate prover.
#[derive(Default)]
pub struct Prover {
    pub(super) tables: TablebaseProber,
    mates: MateSearch,
}

impl Prover {
    /// Uses the table files in `paths`, which `;` separates. Returns what was left out.
    pub fn load_tables(&mut self, paths: &str) -> Vec<tablebase::TableError> {
        self.tables.tablebases.load(paths)
    }
}

impl RootProver<Position> for Prover {
    fn warm_up(&mut self) {
        tablebase::warm_up();
    }

    fn probe_root(
        &mut self,
        request: &mut Request<Position>,
        control: &Control,
        purpose: Purpose,
    ) -> Option<ExactScores<Move>> {
        if purpose != Purpose::FullStrength || request.selectivity != Selectivity::Full {
            return None;
        }
        let exact = self.tables.probe_root(request, control);
        if exact.is_none() {
            self.mates.begin(request);
        }
        exact
    }

    fn tables(&self) -> impl Fn() -> Option<Probe<Position>> + Sync + use<> {
        self.tables.probes()
    }

    fn prove_mates(
        &mut self,
        request: &Request<Position>,
        control: &Control,
        report: &Report<Move>,
    ) -> (Vec<Line<Move>>, u64) {
        self.mates.advance(request, control, report)
    }

    fn end_search(&mut self) {
        self.mates.end();
        self.tables.end();
    }

    fn take_errors(&mut self) -> Vec<Box<dyn Error>> {
        self.tables.tablebases.drop_damaged().into_iter().map(Box::from).collect()
    }

    fn clear(&mut self) {
        self.mates = MateSearch::default();
        self.tables.tablebases.clear();
    }
}
