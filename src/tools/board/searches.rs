//! The three uses of the engine: live analysis, a move in a game, and a review.

use std::time::Duration;

use serde::Deserialize;

use super::replies::{EngineLine, ReviewReport, SearchReport, ShownVerdict};
use super::shown::Shown;
use super::stream::Reply;
use super::view;
use crate::engine::Engine;
use crate::game::{History, MAX_MOVES, Rules};
use crate::records::Record;
use crate::search::{Budget, Clock, Limits, Report, Request};
use crate::tools::review::{Review, for_first_player, repeatable_limits};

/// No search outlasts this, whatever is asked.
const MAX_TIME: Duration = Duration::from_secs(3600);
/// A review is called off only between positions.
const MAX_REVIEW_TIME: Duration = Duration::from_secs(5);
const TIME_WITHOUT_CLOCK: Duration = Duration::from_secs(1);
/// What a move may take to reach the page's clock.
const OVERHEAD: Duration = Duration::from_millis(100);

/// A time in a call.
#[derive(Clone, Copy, Deserialize)]
pub struct Milliseconds(u64);

impl Milliseconds {
    fn at_most(self, limit: Duration) -> Duration {
        Duration::from_millis(self.0).min(limit)
    }
}

/// Sends the best `lines` after each depth.
pub fn analyse<G: Shown>(
    engine: &mut Engine,
    history: &History<G>,
    lines: usize,
    time: Milliseconds,
    reply: &Reply,
) {
    if history.outcome(Rules::default()).is_some() {
        return;
    }
    let (position, time) = (*history.current(), time.at_most(MAX_TIME));
    let lines = if G::SCORES_EVERY_MOVE { MAX_MOVES } else { lines };
    let mut send = |report: &Report<G::Move>| {
        let lines = report.lines.iter().map(|line| {
            let score = view::score(&position, for_first_player(line.score, position.side_to_move()));
            EngineLine { score, steps: view::steps(position, &line.moves) }
        });
        let (lines, nps) = (lines.collect(), report.nps());
        reply.send(&SearchReport { depth: report.depth, is_exact: report.is_exact, nps, lines });
    };
    // Connect-N's solver is silent for up to half of a search's time, so short searches go first. All are timed from
    // the start of the first, and the tables carry the work over.
    for limits in [Limits::depth(5), Limits::time(time / 10), Limits::time(time)] {
        let request = Request { lines: lines.min(position.count_moves()), ..Request::new(history, limits) };
        if engine.think(request, &reply.control, &mut send).is_exact || reply.control.is_stopped() {
            break;
        }
    }
}

/// The engine's move, given its time left and its increment if the game has a clock.
pub fn choose<G: Shown>(
    engine: &mut Engine,
    history: &History<G>,
    clock: Option<[Milliseconds; 2]>,
    reply: &Reply,
) {
    let position = history.current();
    let budget = clock.map_or(Budget::fixed(TIME_WITHOUT_CLOCK, Duration::ZERO), |clock| {
        let [remaining, increment] = clock.map(|time| time.at_most(MAX_TIME));
        Budget::share(Clock { remaining, increment, moves_to_go: None }, OVERHEAD, position.moves_ahead())
    });
    let request = Request::new(history, Limits { time: Some(budget), ..Limits::default() });
    let best = engine.think(request, &reply.control, &mut |_| {}).best_move();
    reply.send(&best.map(|mv| view::step(position, mv)));
}

/// Sends the share that is done after each position, and then the review.
pub fn review<G: Shown>(engine: &mut Engine, record: Record<G>, time: Milliseconds, reply: &Reply) {
    let (total, mut done) = (record.main_line.nodes.len() + 1, 0_u32);
    let on_position = || {
        done += 1;
        reply.send(&ReviewReport::Progress(f64::from(done) / total as f64));
        !reply.control.is_stopped()
    };
    let limits = repeatable_limits(time.at_most(MAX_REVIEW_TIME));
    let Some(review) = Review::new(record, engine, limits, on_position) else { return };
    let turning_point = review.turning_point();
    let moves = review.moves.iter().enumerate().map(|(index, reviewed)| ShownVerdict {
        score: view::score(&reviewed.position.after(reviewed.mv), reviewed.score),
        glyph: reviewed.grade.map(|grade| grade.glyph()),
        loss: reviewed.loss,
        missed_mate: reviewed.missed_mate,
        allowed_mate: reviewed.allowed_mate,
        is_turning_point: turning_point == Some(index),
        better: view::steps(reviewed.position, if reviewed.grade.is_some() { &reviewed.better } else { &[] }),
    });
    let start = ShownVerdict {
        score: view::score(&review.record.start, review.initial_score),
        glyph: None,
        loss: 0.0,
        missed_mate: None,
        allowed_mate: None,
        is_turning_point: false,
        better: Vec::new(),
    };
    reply.send(&ReviewReport::Reviews(std::iter::once(start).chain(moves).collect()));
}
