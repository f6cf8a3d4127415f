//! Turns the search's reports into `info` lines.

use super::output::Output;
use super::quirks::Quirks;
use crate::game::{Chances, Game, History, Ranks, Rules, Score};
use crate::protocol::{Event, Info, InfoScore};
use crate::search::SearchHooks;
use crate::search::{Control, Line, Report};

/// Evaluation units in one UCCI point: a horse is about 400 of ours and 100 of theirs.
const UNITS_PER_POINT: i32 = 4;

pub fn info_score<G: SearchHooks>(position: &G, score: Score) -> InfoScore {
    match score.mate_plies() {
        Some(plies) => InfoScore::Mate(plies as i32 * score.get().signum()),
        None => InfoScore::Estimate {
            centipawns: position.win_model(position.side_to_move()).centipawns(score),
            points: score.get() / UNITS_PER_POINT,
        },
    }
}

/// Writes the principal variations of one search.
pub struct InfoWriter<'a, G: Game> {
    pub history: &'a History<G>,
    pub rules: Rules,
    pub ranks: Ranks,
    pub shows_wdl: bool,
    pub control: &'a Control,
}

impl<G: SearchHooks> InfoWriter<'_, G> {
    pub fn move_text(&self, mv: G::Move) -> String {
        self.history.current().move_text(mv, self.ranks)
    }

    /// Sends the first `multipv` lines of `report` in order of score, which a handicap may have upset.
    pub fn write(&self, report: &Report<G::Move>, multipv: usize, output: &Output) {
        let mut lines: Vec<_> = report.lines.iter().take(multipv).collect();
        lines.sort_by_key(|line| -line.score);
        for (line, rank) in lines.into_iter().zip(1..) {
            output.send(&Event::Info(self.info(report, line, rank)));
        }
    }

    fn info(&self, report: &Report<G::Move>, line: &Line<G::Move>, multipv: usize) -> Info {
        let position = self.history.current();
        let mut score = info_score(position, line.score);
        let chances = || match line.score {
            Score::DRAW if report.is_exact || self.ends_the_game(line) => Chances::DRAW,
            score => position.win_model(position.side_to_move()).chances(score),
        };
        if let InfoScore::Estimate { centipawns, .. } = &mut score
            && Quirks::zero_score_claims_draw(*centipawns, line.moves.len())
            && !self.ends_the_game(line)
        {
            *centipawns = 1;
        }
        Info {
            depth: report.depth.max(1),
            seldepth: report.seldepth.max(1),
            multipv,
            score,
            is_lower_bound: report.is_lower_bound && multipv == 1,
            wdl: self.shows_wdl.then(chances),
            nodes: report.nodes,
            nps: report.nps(),
            hashfull: report.hashfull,
            tbhits: self.control.tbhits(),
            time: report.elapsed,
            pv: line.moves.iter().map(|&mv| self.move_text(mv)).collect(),
        }
    }

    fn ends_the_game(&self, line: &Line<G::Move>) -> bool {
        let mut history = self.history.clone();
        history.play(line.moves[0]);
        history.outcome(self.rules).is_some()
    }
}
