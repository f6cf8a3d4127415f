//! Xiangqi's tables, rule sets, book and strength limit, through the protocols.

use wuxiang::game::Game;
use wuxiang::xiangqi::Position;

use crate::protocol::last_info;
use crate::support::{Engine, after, answers, assert_has, played, starting, transcript};

/// A horse against an advisor, which no search of ten plies sees to the end.
const HORSE_WINS: &str = "3k5/4a4/9/9/9/9/9/9/9/N3K4 w";
const HORSE_DRAWS: &str = "4k4/9/4b4/9/9/9/9/9/9/N2K5 w";

fn analysis(options: &str, fen: &str) -> String {
    last_info(&transcript(format!("{options}\nposition fen {fen}\ngo depth 10"))).to_owned()
}

fn line(info: &str) -> &str {
    info.split(" pv ").nth(1).unwrap()
}

#[test]
fn a_small_ending_is_played_to_the_mate_without_any_setting() {
    let info = analysis("", HORSE_WINS);
    let moves: usize = after(&info, "mate").parse().unwrap();
    let game = played(Position::from_fen(HORSE_WINS).unwrap(), line(&info));
    assert!(moves > 6 && game.moves().len() == 2 * moves - 1 && game.current().count_moves() == 0, "{info}");
    assert_has(&info, " tbhits ");
    assert_has(&analysis("", &game.positions()[1].fen()), &format!(" mate -{} ", moves - 1));
    assert_has(&analysis("", HORSE_DRAWS), " score cp 0 ");
    assert!(!analysis("setoption name UseEgtb value false", HORSE_WINS).contains("tbhits"));
}

#[test]
fn a_mate_is_claimed_only_if_it_or_a_capture_comes_before_the_move_limit() {
    let exact = analysis("", HORSE_WINS);
    let plies = line(&exact).split(' ').count();
    let with_plies_left = |left: usize| analysis("", &format!("{HORSE_WINS} - - {} 90", 120 - left));
    assert_eq!(after(&with_plies_left(plies), "mate"), after(&exact, "mate"));
    assert_eq!(
        after(&with_plies_left(plies - 2), "mate"),
        after(&exact, "mate"),
        "the advisor falls in time"
    );
    assert_has(&with_plies_left(3), " score cp 0 ");
}

#[test]
fn a_repetition_counts_for_more_than_the_tables() {
    let best = |moves: &str| analysis("", &format!("{HORSE_WINS} moves {moves}"));
    let exact = analysis("", HORSE_WINS);
    let [out, reply] = [0, 1].map(|ply| line(&exact).split(' ').nth(ply).unwrap().to_owned());
    let back = |mv: &str| format!("{}{}", &mv[2..], &mv[..2]);
    let cycle = format!("{out} {reply} {} {}", back(&out), back(&reply));
    // The defender can repeat the first position for the third time.
    let defence = best(&format!("{cycle} {out} {reply} {}", back(&out)));
    assert!(after(&defence, "pv") == back(&reply) && defence.contains(" score cp 0 "), "{defence}");
}

#[test]
fn a_chariot_does_not_beat_full_guards_whatever_guards_it_has_itself() {
    let options = "setoption name UCI_ShowWDL value true";
    for fen in ["3akab2/9/4b4/9/9/9/R8/4B4/4A4/3AK1B2 w", "2bak4/4a4/4b4/r8/9/9/9/4B4/4A4/2B1KA3 b"] {
        assert_has(&analysis(options, fen), " wdl 0 1000 0 ");
    }
}

#[test]
fn a_side_without_attackers_has_no_chance_to_win() {
    let options = "setoption name UCI_ShowWDL value true\nsetoption name UseEgtb value false";
    assert_has(&analysis(options, "3k5/9/9/9/9/9/9/9/9/4K4 w"), " wdl 0 1000 0 ");
    assert_eq!(after(&analysis(options, "4k4/9/4b4/9/9/9/9/9/9/N2K5 b"), "wdl"), "0");
}

#[test]
fn the_last_line_is_never_a_bare_move() {
    for nodes in (3_000..40_000).step_by(500) {
        let lines = transcript(format!("position startpos moves h2e2 h9g7 h0g2\ngo nodes {nodes}"));
        let info = last_info(&lines);
        assert!(line(info).contains(' '), "{nodes} nodes: {info}");
    }
}

#[test]
fn a_number_out_of_range_takes_the_nearest_value() {
    let lines = transcript("setoption name Skill Level value -20\ngo depth 6");
    assert_eq!(lines[0], "info string option Skill Level: -20 is not from 0 to 20; using 0");
    assert_eq!(after(last_info(&lines), "depth"), "1");
}

#[test]
fn the_search_probes_below_the_root() {
    // Once the horse has taken the cannon, the rest is in a table.
    let info = analysis("", "3k5/4a4/9/9/9/9/9/1c7/9/N3K4 w");
    assert!(after(&info, "mate").parse::<i32>().unwrap() > 6 && after(&info, "pv") == "a0b2", "{info}");
}

#[test]
fn built_tables_last_until_the_next_game() {
    let has_table = |between: &str| {
        let lines = transcript(format!("position fen {HORSE_WINS}\ngo depth 10\n{between}\ngo depth 1"));
        last_info(&lines).contains("tbhits")
    };
    assert!(has_table("") && !has_table("ucinewgame"));
}

#[test]
fn building_a_table_does_not_hold_up_stop() {
    let mut engine = Engine::start();
    let lines = engine.ask("position fen 2bakab2/9/9/9/9/9/9/9/9/RN1K5 w\ngo infinite\nstop", "bestmove");
    assert!(!last_info(&lines).contains("tbhits"));
}

#[test]
#[cfg(feature = "tools")]
fn tables_are_loaded_from_files_and_a_damaged_one_is_named() {
    let scratch = crate::support::Scratch::new();
    crate::support::output(&["tables", &scratch.path(""), "KNvKA", "KNvKB"], "");
    scratch.write("KNvKB.wxtb", "WXTB");
    let setting = format!("ucci\nsetoption egtbpaths {}", scratch.path(""));
    let lines = transcript(format!("{setting}\nposition fen {HORSE_WINS}\ngo depth 1"));
    assert_has(starting(&lines, "info message error").concat().as_str(), "KNvKB.wxtb");
    assert!(after(last_info(&lines), "score").parse::<i32>().unwrap() > 9_900);
}

#[test]
fn the_repetition_rule_is_set_by_name() {
    let chase =
        format!("position fen 3k5/9/1c7/9/9/9/9/9/R8/5K3 w moves {}", "a1b1 b7a7 b1a1 a7b7 ".repeat(2));
    let rule = "setoption name Repetition Rule value";
    let lines = transcript(format!(
        "{chase}\nresult\n{rule} allowchase\nresult\n{rule} SkyRule\nucinewgame\n{chase}\nresult"
    ));
    let draw = "result 1/2-1/2 repetition";
    assert_eq!(starting(&lines, "result"), ["result 0-1 perpetual chase", draw, draw]);
    assert_has(&starting(&lines, "info string error").concat(), "SkyRule is not implemented");
}

#[test]
fn the_book_is_used_only_when_asked_for_and_obeys_bans() {
    let book_moves = |commands: &str| starting(&transcript(commands), "info string book move").len();
    let on = "setoption name OwnBook value true";
    assert_eq!([book_moves("go depth 2"), book_moves(&format!("{on}\ngo depth 2"))], [0, 1]);
    assert_eq!(book_moves(&format!("{on}\ngo infinite\nsetoption name MultiPV value 2\ngo depth 2")), 0);

    let games = "position startpos\nbanmoves h2e2 b2e2\ngo movetime 9999\n".repeat(40);
    let lines = transcript(format!("ucci\nsetoption usebook on\n{games}"));
    let moves: std::collections::HashSet<_> = answers(&lines).into_iter().collect();
    assert!(moves.len() > 2 && !moves.contains("h2e2") && !moves.contains("b2e2"), "{moves:?}");
}

#[test]
#[cfg(feature = "tools")]
fn book_files_take_the_place_of_the_built_in_book() {
    let scratch = crate::support::Scratch::new();
    let (games, book) = (scratch.write("games.pgn", "1. e0e1 e9e8 1-0"), scratch.path("odd.book"));
    crate::support::output(&["book", "build", &games, "--output", &book], "");
    let lines = transcript(format!(
        "ucci\nsetoption bookfiles {book}\nsetoption bookfiles {games}\ngo depth 3\nsetoption usebook off\ngo depth 3"
    ));
    assert_has(&starting(&lines, "info message error").concat(), "games.pgn");
    assert!(answers(&lines)[0] == "e0e1" && answers(&lines)[1] != "e0e1");
}

#[test]
fn a_limited_strength_searches_as_the_level_of_its_elo() {
    let depth = |options: &str| {
        let lines = transcript(format!("setoption name UCI_Elo value 500\n{options}\ngo depth 6"));
        after(last_info(&lines), "depth").to_owned()
    };
    assert_eq!([depth(""), depth("setoption name UCI_LimitStrength value true")], ["6", "1"]);
}
