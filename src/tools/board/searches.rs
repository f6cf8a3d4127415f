//! The three uses of an engine: live analysis, a move in a game, and a review.

use std::time::Duration;

use serde::Deserialize;

use super::replies::{Chosen, EngineLine, ReviewReport, SearchReport};
use super::shown::Shown;
use super::stream::Reply;
use super::view;
use crate::engine::Engine;
use crate::game::{History, MAX_MOVES, Rules};
use crate::records::Record;
use crate::search::{Budget, Clock, Limits, Report, Request};
use crate::tools::analyst::Analyst;
use crate::tools::arena::{EngineError, ExternalEngine};
use crate::tools::review::{Eval, MoveReview, Review, Verdict, for_first_player, repeatable_limits};
use crate::xiangqi::book::Book;

/// No search outlasts this, whatever is asked.
const MAX_TIME: Duration = Duration::from_secs(3600);
/// A review is called off only between positions.
const MAX_REVIEW_TIME: Duration = Duration::from_secs(5);
/// The plies shown of an engine's line.
const LINE_PLIES: usize = 12;
const TIME_WITHOUT_CLOCK: Duration = Duration::from_secs(1);
/// The search for a move that is wanted at once. The table still has what the search before it found.
const HURRIED_TIME: Duration = Duration::from_millis(50);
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

/// Sends the best `lines` after each depth, or null if the game is over.
pub fn analyse<G: Shown>(
    engine: &mut Engine,
    history: &History<G>,
    lines: usize,
    time: Milliseconds,
    reply: &Reply,
) {
    if history.outcome(Rules::default()).is_some() {
        return reply.send(&());
    }
    let (position, time) = (*history.current(), time.at_most(MAX_TIME));
    let lines = if G::SCORES_EVERY_MOVE { MAX_MOVES } else { lines };
    let mut send = |report: &_| reply.send(&shown(position, report));
    // Connect-N's solver is silent for up to half of a search's time, so short searches go first. All are timed from
    // the start of the first, and the tables carry the work over.
    for limits in [Limits::depth(5), Limits::time(time / 10), Limits::time(time)] {
        let request = Request { lines: lines.min(position.count_moves()), ..Request::new(history, limits) };
        if engine.think(request, &reply.control, &mut send).is_exact || reply.control.is_stopped() {
            break;
        }
    }
}

/// Likewise for another program's engine, which gives one line.
pub fn analyse_external<G: Shown>(
    engine: &mut ExternalEngine,
    history: &History<G>,
    time: Milliseconds,
    reply: &Reply,
) -> Result<(), EngineError> {
    if history.outcome(Rules::default()).is_some() {
        reply.send(&());
        return Ok(());
    }
    let mut send = |report: &_| reply.send(&shown(*history.current(), report));
    let last = engine.think(history, Limits::time(time.at_most(MAX_TIME)), &reply.control, &mut send)?;
    send(&last);
    Ok(())
}

fn shown<G: Shown>(position: G, report: &Report<G::Move>) -> SearchReport {
    let lines = report.lines.iter().map(|line| {
        let eval = Eval::of(&position, for_first_player(line.score, position.side_to_move()));
        let steps = view::steps(position, &line.moves[..line.moves.len().min(LINE_PLIES)]);
        EngineLine { score: view::score(&position, eval), steps }
    });
    SearchReport { depth: report.depth, is_exact: report.is_exact, nps: report.nps(), lines: lines.collect() }
}

/// How long an engine may think about its move in a game.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    /// Its time left and its increment, if the game has a clock.
    clock: Option<[Milliseconds; 2]>,
    #[serde(default)]
    is_hurried: bool,
}

impl Pace {
    fn clock(self) -> Option<Clock> {
        let [remaining, increment] = self.clock?.map(|time| time.at_most(MAX_TIME));
        Some(Clock { remaining, increment, moves_to_go: None })
    }
}

/// The engine's move, from `book` if that has one.
pub fn choose<G: Shown>(
    engine: &mut Engine,
    history: &History<G>,
    book: Option<&Book>,
    pace: Pace,
    reply: &Reply,
) {
    let position = history.current();
    if let Some(mv) = book.and_then(|book| G::book_move(history, book)) {
        return reply.send(&Chosen { step: Some(view::step(position, mv)), spent: 0 });
    }
    let budget = pace.clock().map_or(Budget::fixed(TIME_WITHOUT_CLOCK, Duration::ZERO), |clock| {
        Budget::share(clock, OVERHEAD, position.moves_ahead())
    });
    let time =
        if pace.is_hurried { Budget::fixed(budget.hard.min(HURRIED_TIME), Duration::ZERO) } else { budget };
    let request = Request::new(history, Limits { time: Some(time), ..Limits::default() });
    let best = engine.think(request, &reply.control, &mut |_| {}).best_move();
    // Time beyond the budget was not spent on thinking: the process was suspended, or the computer asleep.
    let spent = reply.control.elapsed().min(budget.hard).as_millis();
    reply.send(&Chosen { step: best.map(|mv| view::step(position, mv)), spent });
}

/// Likewise for another program's engine. It is told that both sides have its own time.
pub fn choose_external<G: Shown>(
    engine: &mut ExternalEngine,
    history: &History<G>,
    pace: Pace,
    reply: &Reply,
) -> Result<(), EngineError> {
    let (limits, clock) = match pace.clock() {
        _ if pace.is_hurried => (Limits::time(HURRIED_TIME), None),
        None => (Limits::time(TIME_WITHOUT_CLOCK), None),
        clock => (Limits::default(), clock),
    };
    let (best, spent) = engine.choose(history, limits, [clock; 2], &reply.control)?;
    reply.send(&Chosen { step: best.map(|mv| view::step(history.current(), mv)), spent: spent.as_millis() });
    Ok(())
}

/// Sends each verdict as it is reached, and then the whole review. With one thread it is the same every time.
pub fn review<G: Shown>(
    mut analyst: Analyst,
    record: Record<G>,
    time: Milliseconds,
    reply: &Reply,
) -> Result<(), EngineError> {
    let (start, mut ply) = (record.start, record.main_line.nodes.len());
    let on_move = |reviewed: &MoveReview<G>| {
        reply.send(&ReviewReport::Move(
            ply,
            view::verdict(reviewed.position, Some(reviewed.mv), &reviewed.verdict()),
        ));
        ply -= 1;
        !reply.control.is_stopped()
    };
    let limits = repeatable_limits(time.at_most(MAX_REVIEW_TIME));
    let Some(review) = Review::new(record, &mut analyst, limits, on_move)? else { return Ok(()) };
    let layer = review.layer();
    let first = layer.start.map(|eval| view::verdict(start, None, &Verdict::new(eval)));
    let moves = review.moves.iter().zip(layer.moves.iter().flatten());
    let moves = moves.map(|(reviewed, verdict)| view::verdict(reviewed.position, Some(reviewed.mv), verdict));
    reply.send(&ReviewReport::Whole(first.into_iter().chain(moves).collect()));
    Ok(())
}
