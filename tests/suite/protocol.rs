//! UCI and UCCI through the real binary.

use wuxiang::game::Ranks;
use wuxiang::xiangqi::Position;

use crate::support::{
    Engine, after, answers, assert_has, assert_legal, empty_board, output, played, starting, transcript,
};

pub const MATE_IN_ONE: &str = "position fen 3k5/R8/9/9/9/9/9/9/9/4K3R w";
pub const ONE_REPLY: &str = "position fen c3k2C1/4a4/6R2/9/9/9/9/9/9/3K5 w moves g7g9";

pub fn last_info(lines: &[String]) -> &str {
    starting(lines, "info depth").last().expect("an info line")
}

#[test]
fn a_pipe_gets_a_move_in_both_protocols_and_games() {
    for hello in ["uci", "ucci"] {
        let lines = transcript(format!("{hello}\nposition startpos moves h2e2\ngo movetime 50\n"));
        assert!(lines.contains(&format!("{hello}ok")));
        assert_legal(&played(Position::start(), "h2e2"), answers(&lines)[0], Ranks::FromZero);
        for keyword in ["depth", "seldepth", "score", "nodes", "nps", "hashfull", "time"] {
            assert_has(last_info(&lines), &format!(" {keyword} "));
        }
        assert_eq!(after(last_info(&lines), "pv"), answers(&lines)[0]);

        let lines = transcript(format!(
            "{hello}\nsetoption name UCI_Variant value connect5\nposition startpos moves P@e1 e2 f\ngo movetime 50"
        ));
        assert_legal(&played(empty_board(10, 10, 5), "e e f"), answers(&lines)[0], Ranks::FromOne);
    }
}

#[test]
fn the_shell_commands_describe_the_position() {
    let text =
        transcript("position startpos moves h2e2\nd\ngo perft 2\nresult\neval\nconstraints").join("\n");
    assert_has(&text, "\nFen: rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1\n");
    assert_has(&text, "\nNodes searched: 1564\nresult * in progress\n");
    ["material", "attack ", "attacked", "safety", "coordination", "Evaluation for Black"]
        .iter()
        .for_each(|term| assert_has(&text, term));
    assert_has(&text, "\n  red elephant c0 blocks the leg for b0d1\n");

    let text = transcript(
        "setoption name UCI_Variant value cfour\nposition startpos moves a b a b a b\neval\nposition startpos moves a b a b a b a\nresult",
    );
    assert_has(
        &text.join("\n"),
        "threats of First: a4 (even)\nthreats of Second: b4 (even)\nzugzwang: controlled by Second",
    );
    assert_eq!(text.last().unwrap(), "result 1-0 line completed");
}

#[test]
fn any_board_can_be_set_in_any_order() {
    let set = |name, value| format!("setoption name {name} value {value}\n");
    let lines = transcript(
        set("UCI_Variant", "connect5")
            + &set("Columns", "30")
            + &set("Rows", "3")
            + &set("Connect", "3")
            + "position startpos moves ad a ac b\ngo depth 2",
    );
    assert_has(starting(&lines, "info string error")[0], "30 x 10 does not fit");
    assert_eq!(answers(&lines), ["P@ab1"]);
}

#[test]
fn a_perpetual_chase_is_avoided() {
    let lines = transcript(
        "position fen 3a5/5k3/6nC1/p5p2/4R4/6P2/7r1/3AB4/4A4/4K1B2 w moves h7i7 h3i3 i7h7 i3h3 h7i7 h3i3 i7h7\ngo depth 12\ngo depth 3 searchmoves i3h3",
    );
    assert_ne!(answers(&lines)[0], "i3h3");
    assert_has(last_info(&lines), "score cp -20000");
}

#[test]
fn a_lost_game_is_played_on_rather_than_forfeited() {
    // Black's only way to put off mate is to check again, and either side's move may complete the repetition.
    for start in ["3cP3P/4BAN2/1r1K3c1/5A3 w moves d1d2", "3cP3P/3KBAN2/1r5c1/5A3 b moves"] {
        let position =
            format!("position fen 2b1k4/3R1R3/4b4/p5p1p/9/P5P2/{start} b1b2 d2d1 b2b1 d1d2 b1b2 d2d1");
        for option in ["Skill Level value 20", "Skill Level value 5"] {
            let lines = transcript(format!(
                "setoption name {option}\n{position}\ngo depth 8\ngo depth 2 searchmoves b2b1"
            ));
            assert!(answers(&lines)[0] != "b2b1" && answers(&lines)[1] == "b2b1", "{lines:#?}");
        }
    }
}

#[test]
fn perpetual_check_saves_nothing() {
    let lines = transcript("position fen 4k4/8R/9/9/9/9/9/9/9/rrEA1K3 w 0 1\ngo depth 20");
    let value = if last_info(&lines).contains(" cp ") {
        100 + after(last_info(&lines), "cp").parse::<i32>().unwrap()
    } else {
        after(last_info(&lines), "mate").parse().unwrap()
    };
    assert!(value < 0, "{}", last_info(&lines));
}

#[test]
fn the_opponents_unlawful_repetition_is_claimed_and_is_no_mate() {
    let lines = transcript(
        "position fen 3k5/R8/9/9/9/9/9/9/9/5K3 w moves a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8\ngo depth 6",
    );
    assert_eq!(answers(&lines), ["d8d9"]);
    assert_has(last_info(&lines), "score cp 20000");
}

#[test]
fn a_forced_move_has_one_line_a_depth() {
    let lines = transcript(format!("setoption name MultiPV value 17\n{ONE_REPLY}\ngo depth 5\ngo perft 1"));
    let depths: Vec<_> = starting(&lines, "info depth").iter().map(|line| after(line, "depth")).collect();
    assert_eq!((depths, answers(&lines)), (vec!["1", "2", "3", "4", "5"], vec!["e8f9"]));
    assert_eq!(lines.last().unwrap(), "Nodes searched: 1");
}

#[test]
fn a_proved_mate_is_answered_without_using_the_time() {
    let lines = Engine::start().ask(&format!("{MATE_IN_ONE}\ngo movetime 100000000"), "bestmove");
    assert_has(last_info(&lines), "score mate 1 ");
    assert!(lines.len() < 10);
}

#[test]
fn unbounded_searches_wait_for_their_release() {
    let mut engine = Engine::start();
    for (go, release) in [
        ("go infinite", "stop"),
        ("go", "stop"),
        ("go ponder depth 100", "ponderhit"),
        ("go ponder depth 100", "stop"),
    ] {
        let mut lines = engine.ask(&format!("{MATE_IN_ONE}\n{go}"), "info depth 100 ");
        std::thread::sleep(std::time::Duration::from_millis(30));
        lines.extend(engine.ask("isready", "readyok"));
        assert_eq!((lines.len(), answers(&lines).len()), (101, 0), "{go}");
        assert_eq!(engine.ask(release, "bestmove").len(), 1);
    }
}

#[test]
fn pondering_spends_no_clock_until_the_hit() {
    let mut engine = Engine::start();
    let lines = engine.ask("position startpos\ngo ponder wtime 1 btime 1", "info depth 9 ");
    assert!(answers(&lines).is_empty());
    assert_eq!(answers(&engine.ask("ponderhit", "bestmove")).len(), 1);
}

#[test]
fn every_go_gets_its_answer_in_order() {
    let lines =
        transcript(format!("position startpos\ngo infinite\nstop\n{ONE_REPLY}\ngo depth 1\n").repeat(1_000));
    assert_eq!(answers(&lines).len(), 2_000);
    assert!(answers(&lines).chunks(2).all(|pair| pair[0] != "e8f9" && pair[1] == "e8f9"));
}

#[test]
fn a_new_go_or_the_end_stops_only_unbounded_searches() {
    let lines = transcript("uci\ngo infinite\nisready\ngo depth 9\ngo depth 8\ngo ponder wtime 9999999");
    assert_eq!(answers(&lines).len(), 4);
    assert!(lines.iter().position(|line| line == "uciok") < lines.iter().position(|line| line == "readyok"));
    let ends: Vec<_> = lines
        .windows(2)
        .filter(|pair| pair[1].starts_with("bestmove"))
        .map(|pair| after(&pair[0], "depth"))
        .collect();
    assert_eq!(ends[1..3], ["9", "8"]);
    assert_eq!(answers(&transcript("go depth 100\nquit\ngo depth 1")).len(), 1);
}

#[test]
fn batch_lets_a_search_finish_before_quit() {
    let lines = transcript("ucci\nsetoption batch on\ngo depth 9\nquit");
    assert_eq!((after(last_info(&lines), "depth"), &**lines.last().unwrap()), ("9", "bye"));
}

#[test]
fn moves_can_be_chosen_and_banned() {
    let lines = transcript(
        "ucci\ngo depth 3 searchmoves a3a4 i3i4\nbanmoves a3a4\ngo searchmoves a3a4 i3i4 depth 3\nposition startpos\ngo depth 1 searchmoves a3a4",
    );
    assert!(["a3a4", "i3i4"].contains(&answers(&lines)[0]));
    assert_eq!(answers(&lines)[1..], ["i3i4", "a3a4"]);
    assert_eq!(
        transcript(format!("ucci\n{ONE_REPLY}\nbanmoves e8f9\ngo depth 2")).last().unwrap(),
        "nobestmove"
    );
}

#[test]
fn ucci_probes_stops_and_scores_in_its_own_way() {
    let lines = transcript(format!(
        "ucci\nstop\nprobe startpos\n{MATE_IN_ONE}\ngo depth 2\nprobe{}",
        &MATE_IN_ONE["position".len()..]
    ));
    let end = &lines[lines.iter().position(|line| line == "ucciok").unwrap() + 1..];
    assert_eq!(end[..2], ["nobestmove", "pophash"]);
    assert_eq!(
        end.last().unwrap(),
        &format!("pophash bestmove {} lowerbound 9999 depth 2 upperbound 9999 depth 2", answers(end)[0])
    );
}

#[test]
fn probe_is_answered_during_a_search() {
    let mut engine = Engine::start();
    engine.ask("ucci\ngo infinite", "info depth 3");
    let lines = engine.ask("probe startpos moves z9\nprobe startpos", "pophash bestmove");
    assert_has(&lines.join("\n"), "error: move 1 (z9)");
    assert_eq!(answers(&lines), [""; 0]);
    engine.ask("stop", "bestmove");
}

#[test]
fn multipv_lines_come_in_order_of_score_however_the_search_ends() {
    for skill in [20, 6] {
        let searches: String = (1..40).map(|step| format!("ucinewgame\ngo nodes {}\n", 397 * step)).collect();
        let options = format!("setoption name MultiPV value 5\nsetoption name Skill Level value {skill}");
        let lines = transcript(format!("{options}\nposition startpos moves h2e2 h9g7\n{searches}"));
        let score = |line: &str| after(line, "cp").parse::<i32>().unwrap();
        for pair in starting(&lines, "info depth").windows(2).filter(|pair| after(pair[1], "multipv") != "1")
        {
            assert!(score(pair[0]) >= score(pair[1]), "{pair:#?}");
        }
    }
}

#[test]
fn a_draw_is_accepted_only_when_offered_and_welcome() {
    let ends_in_draw = |side, go| {
        transcript(format!("ucci\nposition fen 3k5/9/9/9/9/9/9/9/RR7/4K4 {side}\n{go}"))
            .last()
            .unwrap()
            .ends_with(" draw")
    };
    assert!(ends_in_draw("b", "go draw depth 3") && ends_in_draw("b", "go ponder depth 3\nponderhit draw"));
    assert!(!ends_in_draw("b", "go depth 3") && !ends_in_draw("w", "go draw depth 3"));
}

#[test]
fn a_finished_game_has_no_move_but_a_drawn_one_plays_on() {
    assert_eq!(
        transcript(format!("{MATE_IN_ONE} moves i0i9\ngo depth 3")),
        ["info depth 0 score mate 0", "bestmove (none)"]
    );
    let lines = transcript(
        "setoption name Move Limit value 100\nposition fen 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 100 70\nresult\ngo depth 6",
    );
    assert_eq!(lines[0], "result 1/2-1/2 move limit");
    assert_has(last_info(&lines), "score mate");
}

#[test]
fn go_mate_stops_at_the_mate_and_gives_up_without_one() {
    assert_has(last_info(&transcript("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\ngo mate 1")), "depth 1 ");
    assert_eq!(answers(&transcript("position fen 3k5/9/9/9/9/9/9/9/9/2B1K4 w\ngo mate 3")).len(), 1);
}

#[test]
fn a_solved_ending_is_reported_exactly() {
    let board = "setoption name Columns value 6\nsetoption name Rows value 4\nsetoption name Connect value 4";
    assert_has(last_info(&transcript(format!("{board}\ngo movetime 100000"))), "score mate -12 ");
}

#[test]
fn weakness_and_randomness_vary_the_moves() {
    // The hand-written terms score a move and its mirror image alike, whereas a network may have one clear favourite.
    let distinct = |option| {
        let searches = "setoption newgame\ngo depth 1\n".repeat(30);
        let lines = transcript(format!("ucci\nsetoption evaluation static\nsetoption {option}\n{searches}"));
        answers(&lines).into_iter().collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!(distinct("randomness none"), 1);
    assert!(distinct("randomness huge") > 1);
    assert!(distinct("Skill Level 0") > 1);
}

#[test]
fn the_rank_convention_follows_the_rules_in_order() {
    // The only legal move shows the convention: e8f9 from 0, e9f10 from 1.
    let go = "position fen c3k1RC1/4a4/9/9/9/9/9/9/9/3K5 b\ngo depth 1";
    let variant = "setoption name UCI_Variant value xiangqi";
    for (prelude, expected) in [
        ("uci".to_owned(), "e8f9"),
        (format!("uci\n{variant}\nucinewgame"), "e9f10"),
        (format!("uci\nucinewgame\n{variant}"), "e8f9"),
        ("uci\nsetoption name UCI_Variant value auto".to_owned(), "e8f9"),
        ("uci\nposition startpos moves h3e3".to_owned(), "e9f10"),
        (format!("uci\n{variant}\nposition startpos moves h2e2"), "e8f9"),
        (format!("ucci\n{variant}\nposition startpos moves h3e3"), "e8f9"),
        (format!("ucicyclone\n{variant}"), "e8f9"),
        ("position startpos moves h3e3\nstartpos".to_owned(), "e8f9"),
        ("ucci\nsetoption ranks 1-10".to_owned(), "e9f10"),
    ] {
        assert_eq!(answers(&transcript(format!("{prelude}\n{go}"))), [expected], "{prelude}");
    }
    assert_has(&output(&["--ranks", "1-10"], go), "bestmove e9f10");
}

#[test]
fn every_combo_lists_its_default_first() {
    for greeting in ["uci", "ucci"] {
        let lines = transcript(greeting);
        let combos: Vec<_> = lines.iter().filter(|line| line.contains(" type combo ")).collect();
        for line in &combos {
            assert_eq!(after(line, "var"), after(line, "default"), "{line}");
        }
        assert!(combos.iter().any(|line| line.contains(" var nnue var static var dynamic")), "{combos:?}");
    }
}
