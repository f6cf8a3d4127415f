//! `wuxiang analyze` as JSON, with a book, with tables, and with another program's engine.

use serde_json::{Value, json};

use crate::support::{BINARY, Scratch, assert_has, in_repository, output, run};

/// Red misses a mate in one, and then gives it.
const GAME: &str = "[Red \"甲\"]\n[FEN \"3k5/R8/9/9/9/9/p8/9/9/4K3R w\"]\n1. e0e1 a3b3 2. i0i9 1-0\n\n";

fn reviews(flags: &[&str], games: &str) -> Vec<Value> {
    let text = output(&[&["analyze", "-", "--json", "--depth", "5"], flags].concat(), games);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_picked_game_is_one_line_of_json() {
    let games = format!("1. h2e2 *\n\n{GAME}3k5/R8/9/9/9/9/9/9/9/4K3R w\n");
    let [game, position] = &reviews(&["--pick", "2-"], &games)[..] else { panic!() };
    assert_eq!((&game["tags"]["Red"], &game["score"]), (&json!("甲"), &json!({ "mate": 1, "points": 1.0 })));
    assert_eq!((&game["moves"][2]["move"], &game["moves"][2]["text"]), (&json!("i0i9"), &json!("I0-I9")));
    assert_eq!((&game["moves"][2]["score"]["mate"], &game["moves"][2]["grade"]), (&json!(0), &Value::Null));
    assert_eq!(position["lines"][0]["score"]["mate"], 1);
    assert_has(&run(&["analyze", "-", "--player", "乙"], GAME).err, "no game fits");
}

#[test]
fn a_book_and_tables_are_used() {
    let scratch = Scratch::new();
    let (games, book) =
        (scratch.write("games", "1. c3c4 g6g5 2. b0c2 1-0\n\n".repeat(9)), scratch.path("book"));
    output(&["book", "build", &games, "--output", &book], "");
    let game = "1. c3c4 g6g5 2. h2e2 *";
    let exit = json!({ "plies": 2, "moves": [{ "move": "b0c2", "games": 9 }] });
    assert_eq!(reviews(&["--book", &book], game)[0]["book"], exit);
    assert_has(&output(&["analyze", "-", "--depth=1", "--book", &book], game), "At 2. it has B0-C2 (9)");

    // A search so short builds no table, and sees no mate.
    let (ending, tables) = ("3k5/4a4/9/9/9/9/9/9/9/N3K4 w", in_repository("tests/released/6f152b6/egtb"));
    let is_mate = |flags: &[&str]| reviews(flags, ending)[0]["score"]["mate"].is_i64();
    assert_eq!([is_mate(&[]), is_mate(&["--tables", tables.to_str().unwrap()])], [false, true]);
    assert_has(
        &run(&["analyze", "--game=xiangqi", "--tables", "no-such-folder"], "").err,
        "--tables: no-such-folder",
    );
}

#[test]
fn another_engine_reviews_in_either_protocol_and_either_game() {
    // Yellow's fourth move allows a line of five, and Red's fifth misses it.
    let connect = "[Variant \"connect5\"]\n1. e f 2. e f 3. e f 4. e a 5. a e *\n\n";
    let [game, connect] = &reviews(&["--engine", BINARY], &[GAME, connect].concat())[..] else { panic!() };
    assert_eq!((&game["score"]["mate"], &connect["moves"][8]["better"]), (&json!(1), &json!(["P@e5"])));
    let ucci = &reviews(&["--engine", BINARY, "--engine-setting", "proto=ucci"], GAME)[0];
    assert_eq!(ucci["score"]["points"], 1.0);
}

/// An engine that knows only the greeting `protocol`, and does `on_go` for each search.
#[cfg(unix)]
pub fn scripted(scratch: &Scratch, protocol: &str, on_go: &str) -> String {
    let script = format!(
        "while read line; do case $line in {protocol}) echo id name Mock; echo {protocol}ok;; ucci|uci) exit;;
        isready) echo readyok;; go*) {on_go};; quit) exit;; esac; done"
    );
    format!("sh {}", scratch.write("engine.sh", script))
}

#[test]
#[cfg(unix)]
fn a_fault_of_another_engine_is_named_and_the_finished_games_are_kept() {
    let scratch = Scratch::new();
    let (pgn, good) = (scratch.path("review.pgn"), "echo info depth 1 score 0 pv h2e2; echo bestmove h2e2");
    let once = format!("[ $done ] && exit; done=1; {good}");
    for (protocol, on_go, cause, games) in [
        ("ucci", &*once, "the engine Mock has crashed", 1),
        ("uci", "echo bestmove h2e2", "gives no score", 0),
        ("uci", "echo bestmove e2e4", "answers \"e2e4\", which is no legal move", 0),
        ("hello", good, "answers neither uci nor ucci", 0),
    ] {
        scratch.write("review.pgn", "");
        let flags = ["analyze", "-", "--pgn", &pgn, "--engine", &scripted(&scratch, protocol, on_go)];
        let run = run(&flags, "position startpos\nposition startpos\n");
        assert_has(&run.err, cause);
        assert_eq!((run.code, scratch.read("review.pgn").matches("H2-E2").count()), (Some(1), games));
    }
    let silent = scripted(&scratch, "uci", ":");
    let flags = ["analyze", "--game=xiangqi", "--depth=1", "--engine-setting=timeout=5", "--engine", &silent];
    assert_has(&run(&flags, "").err, "Mock does not answer");
    assert_has(
        &run(&["analyze", "--game=xiangqi", "--engine", "./no-such-engine"], "").err,
        "cannot be started",
    );
}
