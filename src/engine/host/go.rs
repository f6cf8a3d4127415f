//! Runs one `go`.

use std::time::Duration;

use super::info::{InfoWriter, info_score};
use super::probe::hash_probe;
use super::quirks::Quirks;
use super::search_job::SearchJob;
use super::session::Session;
use crate::game::{Game, History, MoveList, Score, perft};
use crate::platform::runtime::Instant;
use crate::playable::{GameOptions, Playable, RootProver};
use crate::protocol::Event;
use crate::search::SearchHooks;
use crate::search::{Report, Request};

/// A book move is searched this deep, for the score and the reply that hosts expect with any move.
const BOOK_DEPTH: u32 = 4;
/// Far deeper than any perft that could finish.
const MAX_PERFT_DEPTH: u64 = 64;
/// A perft ignores `stop` and `quit` for this long, so that a script that ends in `quit` gets its answer.
const PERFT_GRACE: Duration = Duration::from_secs(3);

/// Runs the search and sends its one answer.
pub fn go<G: Playable>(session: &mut Session<G>, job: &SearchJob) {
    job.control.start_at(job.received.max(session.settings.free_since));
    job.start(hash_probe(session.start, session.settings), session.output);
    let mut answer = match (session.history.take(), job.go.perft) {
        (None, _) => {
            session
                .output
                .send(&Event::Message("nothing to search: the last position was rejected".to_owned()));
            Event::NoMove
        }
        (Some(history), depth) => {
            let answer = match depth {
                Some(depth) => divide(session, history.current(), depth, job),
                None => search(session, &history, job),
            };
            session.history = Some(history);
            answer
        }
    };
    if !session.output.is_closed() {
        job.control.wait_for_release(job.go.is_infinite());
    }
    if job.control.is_pondering() {
        Quirks::ponder_miss_pause();
    }
    // `ponderhit draw` may arrive after the search has ended.
    if let Event::BestMove { accepts_draw, .. } = &mut answer {
        *accepts_draw &= job.is_draw_offered();
    }
    session.settings.free_since = Instant::now();
    job.finish(&answer, session.output);
}

fn search<G: Playable>(session: &mut Session<G>, history: &History<G>, job: &SearchJob) -> Event {
    let (position, output, moves) =
        (history.current(), session.output, allowed_moves(session, history.current(), job));
    let (ranks, settings) = (session.ranks(), &mut *session.settings);
    if position.count_moves() == 0 {
        let is_lost = history.outcome(settings.rules).is_some_and(|outcome| outcome.winner.is_some());
        let score = if is_lost { Score::mated_in(0) } else { Score::DRAW };
        output.send(&Event::FinalScore(info_score(position, score)));
        return Event::NoMove;
    }
    let (rules, lines, side) = (settings.rules, settings.multipv, position.side_to_move());
    let limits = settings.timing.limits(&job.go, settings.quirks, side, position.moves_ahead());
    let mut request = Request { rules, moves, lines, ..Request::new(history, limits) };
    let is_analysis = job.go.is_infinite() || job.go.mate.is_some() || lines > 1;
    if !is_analysis && let Some(mv) = settings.game_options::<G>().book_move(history, &request.moves) {
        request.moves.retain(|allowed| *allowed == mv);
        request.limits.depth = Some(limits.depth.map_or(BOOK_DEPTH, |depth| depth.min(BOOK_DEPTH)));
        output.send(&Event::Message("book move".to_owned()));
    }
    let writer = InfoWriter { history, rules, ranks, shows_wdl: settings.shows_wdl, control: &job.control };
    let send_info = |report: &Report<G::Move>| {
        writer.write(report, lines, output);
        if output.is_closed() {
            job.control.stop();
        }
    };

    let mut last_sent = None;
    let report = settings.engine.think(request, &job.control, &mut |report| {
        send_info(report);
        last_sent = report.lines.first().cloned();
    });
    for damaged in settings.engine.prover(position).take_errors() {
        output.error(damaged);
    }
    let Some(line) = report.lines.first() else { return Event::NoMove };
    if last_sent.as_ref() != Some(line) {
        send_info(&report);
    }
    Event::BestMove {
        best: writer.move_text(line.moves[0]),
        ponder: line.moves.get(1).map(|&reply| writer.move_text(reply)),
        accepts_draw: would_accept_draw(position, line.score),
    }
}

/// The moves of `searchmoves`, or all if it names none that is legal, less those that are banned.
fn allowed_moves<G: Playable>(session: &Session<G>, position: &G, job: &SearchJob) -> MoveList<G::Move> {
    let wanted = session.read_moves("searchmoves", position, &job.go.search_moves);
    let is_allowed =
        |mv: &G::Move| (wanted.is_empty() || wanted.contains(mv)) && !session.banned.contains(mv);
    position.legal_moves().into_iter().filter(is_allowed).collect()
}

fn divide<G: Playable>(session: &Session<G>, position: &G, depth: u64, job: &SearchJob) -> Event {
    if depth > MAX_PERFT_DEPTH {
        return Event::Error(format!("go perft {depth}: the limit is {MAX_PERFT_DEPTH}"));
    }
    let is_stopped = || job.control.is_stopped() && job.control.elapsed() > PERFT_GRACE;
    let mut total = u64::from(depth == 0);
    for mv in position.legal_moves().into_iter().filter(|_| depth > 0) {
        let Some(nodes) = stoppable_perft(&position.after(mv), depth as u32 - 1, &is_stopped) else {
            return Event::Message("perft stopped".to_owned());
        };
        session.output.send(&Event::Text(format!("{}: {nodes}", position.move_text(mv, session.ranks()))));
        total += nodes;
    }
    Event::Text(format!("\nNodes searched: {total}"))
}

fn stoppable_perft<G: Game>(position: &G, depth: u32, is_stopped: &impl Fn() -> bool) -> Option<u64> {
    if depth <= 3 {
        return (!is_stopped()).then(|| perft(position, depth));
    }
    position.legal_moves().iter().map(|&mv| stoppable_perft(&position.after(mv), depth - 1, is_stopped)).sum()
}

/// We accept a draw when clearly worse, or equal and making no progress.
fn would_accept_draw<G: SearchHooks>(position: &G, score: Score) -> bool {
    let centipawns = position.win_model(position.side_to_move()).centipawns(score);
    centipawns <= -30 || score == Score::DRAW || (centipawns <= 10 && position.halfmove_clock() >= 30)
}
