//! Commands that once got a wrong answer, and the engine's memory. The commands lie beside the corpora.

use std::fs::read_to_string;

use crate::protocol::last_info;
use crate::support::{after, answers, assert_has, shared, starting, transcript};

fn case(name: &str) -> String {
    // A depth waits for the tables, however slow the machine is.
    read_to_string(shared(&format!("cases/engine/{name}.uci")))
        .unwrap()
        .replace("wtime 60000 btime 60000", "depth 10")
}

mod corpora {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn the_tables_respect_repetitions_and_the_move_limit() {
        for (name, best) in
            [("limit-loses-draw", "f7e8"), ("limit-loses-win", "g5g9"), ("misses-draw", "f8f9")]
        {
            assert_eq!(answers(&transcript(case(name))), [best], "{name}");
        }
        let lines = transcript(case("win-repeats"));
        assert_ne!(answers(&lines), ["i1f1"]);
        assert!(after(last_info(&lines), "mate").parse::<i32>().unwrap() >= 18);
    }

    #[test]
    #[ignore = "needs ../shared"]
    fn a_cycle_is_ruled_alike_for_either_colour() {
        let lines = transcript(case("chinese-colours"));
        let [first, second] = starting(&lines, "result")[..] else { panic!("{lines:#?}") };
        assert_has(second, &first.replace("1-0", "w").replace("0-1", "1-0").replace(" w ", " 0-1 "));
    }

    #[test]
    #[ignore = "needs ../shared"]
    #[cfg(target_os = "linux")]
    fn tables_built_on_demand_stay_within_their_cap() {
        let mut engine = crate::support::Engine::start();
        engine.ask("go depth 10", "bestmove");
        let before = engine.megabytes("VmHWM");
        for search in case("table-memory").trim_end().split_inclusive("go depth 10") {
            engine.ask(search, "bestmove");
            assert!(engine.megabytes("VmHWM") <= before + 256, "{search}");
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_is_ready_by_readyok_and_goes_back_when_it_is_freed() {
    let mut engine = crate::support::Engine::start();
    engine.ask("isready", "readyok");
    let before = engine.megabytes("VmRSS");
    engine.ask(
        "setoption name Hash value 400\nsetoption name Threads value 64\ngo depth 1\nucinewgame",
        "bestmove",
    );
    engine.ask("isready", "readyok");
    assert!(engine.megabytes("VmRSS") > before + 450);
    engine.ask("setoption name Hash value 16\nsetoption name Threads value 1\nisready", "readyok");
    assert!(engine.megabytes("VmRSS") < before + 30);
    engine.ask("setoption name UCI_Variant value cfour\nisready", "readyok");
    let ready = engine.megabytes("VmRSS");
    engine.ask("position startpos moves d d d d d c c c c c\ngo nodes 400000", "bestmove");
    assert!(engine.megabytes("VmRSS") < ready + 4, "the solver's table was not ready");
}
