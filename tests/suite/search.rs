//! The search's promises about limits and lines.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use wuxiang::engine::Engine;
use wuxiang::game::{Evaluator, Game, History, Score, Side};
use wuxiang::search::{Control, Limits, Request, Searcher};
use wuxiang::xiangqi;

use crate::support::{output, random_game};

#[test]
fn lines_are_legal_distinct_and_in_order() {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(6), Engine::new().unwrap());
    engine.searcher.set_threads(2);
    for _ in 0..20 {
        let history = random_game(xiangqi::Position::start(), rng.usize(..100), &mut rng);
        let request = Request { lines: 4, ..Request::new(&history, Limits::depth(6)) };
        let lines = engine.think(request, &Control::default(), &mut |_| {}).lines;
        assert_eq!(lines.len(), history.current().count_moves().min(4));
        for (index, line) in lines.iter().enumerate() {
            assert!(
                lines[..index]
                    .iter()
                    .all(|better| better.score >= line.score && better.moves[0] != line.moves[0])
            );
            line.moves.iter().fold(*history.current(), |position, &mv| {
                assert!(position.allows(mv), "{line:?} in {}", history.current().fen());
                position.after(mv)
            });
        }
    }
}

#[test]
fn reports_count_the_nodes_of_every_thread() {
    static EVALUATIONS: AtomicU64 = AtomicU64::new(0);
    #[derive(Clone)]
    struct Counting;
    impl Evaluator<xiangqi::Position> for Counting {
        fn evaluate(&mut self, line: &[xiangqi::Position]) -> Score {
            EVALUATIONS.fetch_add(1, Relaxed);
            Score::new((line[line.len() - 1].key().0 % 400) as i32 - 200)
        }
    }
    let (history, mut searcher) = (History::new(xiangqi::Position::start()), Searcher::new(1).unwrap());
    searcher.set_threads(2);
    let (request, control, mut nodes) = (Request::new(&history, Limits::default()), Control::default(), 0);
    // The leader waits after its first iteration while the helper works, and then reports once more.
    searcher.search(&request, &mut Counting, &control, &mut |report| {
        while EVALUATIONS.load(Relaxed) < 100_000 {
            std::thread::yield_now();
        }
        if report.depth == 2 {
            nodes = report.nodes;
            control.stop();
        }
    });
    assert!(nodes > 50_000, "{nodes}");
}

#[test]
fn a_draw_by_the_move_limit_is_not_remembered_for_a_fresh_count() {
    /// Red is always ahead.
    #[derive(Clone)]
    struct Partial;
    impl Evaluator<xiangqi::Position> for Partial {
        fn evaluate(&mut self, line: &[xiangqi::Position]) -> Score {
            Score::new(if line[line.len() - 1].side_to_move() == Side::First { 500 } else { -500 })
        }
    }
    let mut searcher = Searcher::new(1).unwrap();
    let mut score = |clock: u16, depth| {
        let fen = format!("3aka3/9/9/9/9/9/8P/9/9/5K3 w - - {clock} 90");
        let history = History::new(xiangqi::Position::from_fen(&fen).unwrap());
        searcher.run(&Request::new(&history, Limits::depth(depth)), &mut Partial).score().get()
    };
    assert_eq!(score(106, 30), 0);
    let fresh = score(0, 8);
    // Less than 500, since the correction history has learned from those draws.
    assert!(fresh > 100, "{fresh}");
}

#[test]
fn a_node_limit_is_kept() {
    let (history, limits) =
        (History::new(xiangqi::Position::start()), Limits { nodes: Some(12_345), ..Limits::default() });
    let report =
        Engine::new().unwrap().think(Request::new(&history, limits), &Control::default(), &mut |_| {});
    assert!((12_345..12_350).contains(&report.nodes) && report.score().get().abs() < 200, "{report:?}");
}

#[test]
#[cfg_attr(not(feature = "tools"), ignore = "needs the tools")]
fn the_bench_counts_the_same_nodes_every_time() {
    for game in ["xiangqi", "connect5"] {
        let nodes = || {
            let text = output(&["bench", "--game", game, "--depth", "7"], "");
            let [nodes, "nodes", _, "nps"] = text.lines().last().unwrap().split(' ').collect::<Vec<_>>()[..]
            else {
                panic!("{text}")
            };
            nodes.parse::<u64>().unwrap()
        };
        assert_eq!(nodes(), nodes());
    }
}
