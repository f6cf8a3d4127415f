//! Xiangqi's own rules: movement against the automata, endings, and repetition.

use wuxiang::engine::Engine;
use wuxiang::game::{Game, History, Outcome, Ranks, Rules, perft};
use wuxiang::records::{self, AnyRecord};
use wuxiang::search::{Control, Limits, Request};
use wuxiang::xiangqi::{Position, RepetitionRule};

use crate::support::{assert_has, played};

fn game(fen: &str, moves: &str) -> History<Position> {
    played(Position::from_fen(fen).unwrap(), moves)
}

fn outcome(fen: &str, moves: &str, move_limit: u16) -> String {
    game(fen, moves).outcome(Rules { move_limit }).map_or("*".to_owned(), |outcome| outcome.to_string())
}

#[test]
fn the_start_position_has_the_known_move_counts() {
    assert_eq!([1, 2, 3, 4].map(|depth| perft(&Position::start(), depth)), [44, 1_920, 79_666, 3_290_240]);
}

#[test]
fn each_rule_explains_its_refusal() {
    let start = wuxiang::xiangqi::START_FEN;
    for (fen, text, explanation) in [
        (start, "e4e5", "there is no piece on e4"),
        (start, "a9a8", "the black chariot on a9 belongs to the side not to move"),
        (start, "a3b3", "sideways once across the river"),
        (start, "b0d1", "the leg of the horse on b0 is blocked by the elephant on c0"),
        (start, "a0a5", "the path of the chariot on a0 is blocked by the soldier on a3"),
        (start, "a0b0", "cannot capture the horse on b0"),
        (start, "b2b7", "has no screen to capture the cannon on b7"),
        (
            "3k5/9/9/9/9/9/9/9/3N5/2B1K4 w",
            "c0e2",
            "the eye of the elephant on c0 is blocked by the horse on d1",
        ),
        ("r2k5/9/9/p8/9/9/P8/9/9/C3K4 w", "a0a9", "the soldier on a6 is a second"),
        ("3k5/9/4c4/9/9/9/9/R8/9/4K4 w", "a2e2", "in check from the cannon on e7"),
        ("3k5/9/9/9/9/9/9/3n5/3R5/4K4 w", "d1a1", "in check from the horse on d2"),
        ("3k5/9/9/9/9/9/9/9/9/R3K4 w", "e0d0", "would face the general on d9"),
    ] {
        assert_has(
            &game(fen, "").current().parse_move(text, Ranks::FromZero).unwrap_err().to_string(),
            explanation,
        );
    }
}

#[test]
fn games_end_by_each_rule() {
    let two_chariots = "3k5/R8/9/9/9/9/9/9/9/4K3R w - - 118 90";
    assert_eq!(outcome(two_chariots, "i0i9", 119), "1-0 checkmate", "mate on the last ply wins");
    assert_eq!(outcome(two_chariots, "i0i1", 120), "1-0 stalemate");
    assert_eq!(outcome(two_chariots, "a8a7 d9d8", 120), "1/2-1/2 move limit");
    assert_eq!(outcome(two_chariots, "a8a7 d9d8", 121), "*");
    assert_eq!(outcome("3k5/9/9/9/9/9/9/9/4p4/3AK4 w", "d0e1", 120), "1/2-1/2 no attacking pieces");
    assert_eq!(
        outcome("3k5/9/9/9/9/9/P8/9/9/4K4 w - - 119 90", "a3a4", 120),
        "1/2-1/2 move limit",
        "soldiers reset nothing"
    );
}

#[test]
fn checks_after_the_tenth_and_their_replies_are_not_counted() {
    let many = game("3k5/R8/9/9/9/9/9/9/9/5K3 w", &"a8a9 d9d8 a9a8 d8d9 ".repeat(7));
    assert_has(&many.current().fen(), " w - - 20 15");
}

#[test]
fn repetitions_are_ruled_by_conduct() {
    for (what, fen, cycle, ruling) in [
        ("idle moves", wuxiang::xiangqi::START_FEN, "b0c2 b9c7 c2b0 c7b9", "1/2-1/2 repetition"),
        ("checks", "3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", "0-1 perpetual check"),
        (
            "a check and an idle move",
            "3k5/9/9/9/9/9/9/9/R8/5K3 w",
            "a1d1 d9e9 d1a1 e9d9",
            "1/2-1/2 repetition",
        ),
        ("a loose cannon", "3k5/9/1c7/9/9/9/9/9/R8/5K3 w", "a1b1 b7a7 b1a1 a7b7", "0-1 perpetual chase"),
        ("a protected cannon", "3k5/9/1c5r1/9/9/9/9/9/R8/5K3 w", "a1b1 b7a7 b1a1 a7b7", "1/2-1/2 repetition"),
        (
            "a protected chariot",
            "3k5/9/1r5r1/9/9/9/9/NN7/C8/5K3 w",
            "a1b1 b7a7 b1a1 a7b7",
            "0-1 perpetual chase",
        ),
        ("an offered exchange", "3k5/9/1r7/9/9/9/9/9/R8/5K3 w", "a1b1 b7a7 b1a1 a7b7", "1/2-1/2 repetition"),
        ("a chase by a soldier", "3k5/9/1c7/P8/9/9/9/9/9/5K3 w", "a6b6 b7a7 b6a6 a7b7", "1/2-1/2 repetition"),
        (
            "a soldier over the river",
            "3k5/9/9/R8/9/9/1p7/9/9/5K3 w",
            "a6b6 b3a3 b6a6 a3b3",
            "0-1 perpetual chase",
        ),
        ("two victims in turn", "3k5/9/cc7/9/9/9/9/9/R8/5K3 w", "a1b1 d9d8 b1a1 d8d9", "1/2-1/2 repetition"),
        ("Black's chase", "3k5/r8/9/9/9/9/9/1C7/9/5K3 b", "a8b8 b2a2 b8a8 a2b2", "1-0 perpetual chase"),
    ] {
        assert_eq!(outcome(fen, cycle, 120), "*", "{what}: a second occurrence decides nothing");
        assert_eq!(outcome(fen, &format!("{cycle} {cycle}"), 120), ruling, "{what}");
    }
}

/// The result of `history` under `rule`.
fn ruling(history: &History<Position>, rule: RepetitionRule) -> String {
    let history = History::replay(history.start().with_repetition_rule(rule), history.moves().to_vec());
    history.outcome(Rules::default()).map_or("*", |outcome| Outcome::result_text(outcome.winner)).to_owned()
}

#[test]
fn each_rule_set_forbids_its_own_cycles() {
    // Red loses (L) or draws (=) under the Asian, computer and mainland rules, AllowChase and NoJudgement.
    for (what, fen, cycle, rulings) in [
        ("idle moves", wuxiang::xiangqi::START_FEN, "b0c2 b9c7 c2b0 c7b9", "====="),
        ("checks", "3k5/R8/9/9/9/9/9/9/9/5K3 w", "a8a9 d9d8 a9a8 d8d9", "LLLL="),
        ("a check and an idle move", "3k5/9/9/9/9/9/9/9/R8/5K3 w", "a1d1 d9e9 d1a1 e9d9", "====="),
        ("a chase", "3k5/9/1c7/9/9/9/9/9/R8/5K3 w", "a1b1 b7a7 b1a1 a7b7", "LLL=="),
        ("two victims in turn", "3k5/9/cc7/9/9/9/9/9/R8/5K3 w", "a1b1 d9d8 b1a1 d8d9", "==L=="),
        ("a check and a chase", "3k5/9/c8/9/9/9/9/9/R8/5K3 w", "a1d1 d9e9 d1a1 e9d9", "==L=="),
        ("a second chaser", "3k5/9/1c6R/9/9/9/9/9/R8/5K3 w", "a1b1 b7a7 b1a1 a7b7", "L=L=="),
        ("a chase against one check", "5k3/9/4c4/9/9/3R5/9/9/4A4/4K4 w", "d4e4 e7d7 e4d4 d7e7", "L=L=="),
        ("threats of mate in one", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "a1b1 d9d8 b1a1 d8d9", "==L=="),
        ("threats of mate in two", "4k4/9/9/9/9/9/9/R8/1R7/3K5 w", "a2c2 e9e8 c2a2 e8e9", "==L=="),
    ] {
        for (&rule, expected) in RepetitionRule::ALL.iter().zip(rulings.chars()) {
            let expected = if expected == 'L' { "0-1" } else { "1/2-1/2" };
            assert_eq!(ruling(&game(fen, cycle), rule), "*", "{what}, {rule}");
            assert_eq!(ruling(&game(fen, &format!("{cycle} {cycle}")), rule), expected, "{what}, {rule}");
        }
    }
}

#[test]
fn rule_sets_have_names_and_stay_with_the_position() {
    for (&rule, name) in RepetitionRule::ALL.iter().zip(RepetitionRule::NAMES) {
        assert_eq!((rule.to_string().as_str(), name.to_uppercase().parse()), (*name, Ok(rule)));
        let start = Position::start().with_repetition_rule(rule);
        let later = played(start, "h2e2").current().with_fen("3k5/9/9/9/9/9/9/9/R8/5K3 w").unwrap();
        assert_eq!(later.repetition_rule(), rule);
    }
    for (name, cause) in [("skyrule", "no specification"), ("YitianRule", "no text"), ("Asia", "AsianRule")] {
        assert_has(&name.parse::<RepetitionRule>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn the_search_follows_the_rule_set() {
    // Red is far behind, and draws only if it may go on checking.
    let start = Position::from_fen("3k5/R8/9/9/9/9/9/7r1/6r2/5K3 w").unwrap();
    let score = |rule| {
        let history = History::new(start.with_repetition_rule(rule));
        let request = Request::new(&history, Limits::depth(10));
        Engine::new().unwrap().think(request, &Control::default(), &mut |_| {}).score().get()
    };
    assert!(score(RepetitionRule::NoJudgement).abs() < 20);
    assert!(score(RepetitionRule::Asian) < -200);
}

#[test]
fn a_record_is_judged_by_the_rule_set_in_its_tag() {
    let read = |name: &str| {
        let text = format!(
            "[FEN \"3k5/9/cc7/9/9/9/9/9/R8/5K3 w\"]\n[RepetitionRule \"{name}\"]\n\n{}",
            "a1b1 d9d8 b1a1 d8d9 ".repeat(2)
        );
        let mut verdict = String::new();
        let judge = |game| {
            verdict = match game {
                Ok(AnyRecord::Xiangqi(record)) => {
                    record.history().outcome(Rules::default()).unwrap().to_string()
                }
                Ok(other) => panic!("{other:?}"),
                Err(fault) => format!("{fault}"),
            };
            true
        };
        records::read(text.as_bytes(), judge).unwrap();
        verdict
    };
    assert_eq!(read("chineserule"), "0-1 perpetual chase");
    assert_eq!(read("?"), "1/2-1/2 repetition");
    assert_has(&read("SkyRule"), "SkyRule is not implemented");
}

mod corpora {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn the_mainland_rule_gives_most_rulings_of_the_old_national_rules() {
        let table = std::fs::read_to_string(crate::support::shared("xiangqi/rulings-mainland.tsv")).unwrap();
        let rows = table.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let rows: Vec<_> = rows.filter(|row| row[5] == "national-old").collect();
        let expected = |ruling: &str| match ruling {
            "red loses" => "0-1",
            "black loses" => "1-0",
            _ => "1/2-1/2",
        };
        let is_missed =
            |row: &&Vec<&str>| ruling(&game(row[0], row[1]), RepetitionRule::Chinese) != expected(row[2]);
        let missed: Vec<_> = rows.iter().filter(is_missed).map(|row| row[4]).collect();
        println!("missed: {missed:?}");
        assert!(rows.len() == 20 && missed.len() <= 3, "{missed:?}");
    }
}

#[test]
fn impossible_positions_are_refused() {
    for (fen, cause) in [
        ("3k5/9/9/9/9/9/9/9/4K4", "9 ranks"),
        ("3k6/9/9/9/9/9/9/9/9/4K4", "rank 9 has 10 files"),
        ("3k5/9/9/9/9/9/9/9/9/4Q4", "'Q' is not a piece"),
        ("3k5/9/9/9/9/9/9/9/9/9", "the red general is missing"),
        ("3k5/9/9/9/9/9/9/9/9/RRR1K4", "there are 3 red chariots"),
        ("3k5/9/2B6/9/9/9/9/9/9/4K4", "no red elephant can reach c7"),
        ("3k5/9/9/9/9/9/1P7/9/9/4K4", "no red soldier can reach b3"),
        ("3k5/9/9/9/9/9/9/4P4/9/4K4", "no red soldier can reach e2"),
        ("3k5/9/9/9/9/9/9/9/9/K8", "no red general can reach a0"),
        ("4k4/9/9/9/9/9/9/9/9/4K4", "the generals face each other"),
        ("R2k5/9/9/9/9/9/9/9/9/4K4 w", "Black is in check but not to move"),
        ("3k5/9/9/9/9/9/9/9/9/4K4 x", "the side to move is \"x\""),
    ] {
        assert_has(&Position::from_fen(fen).unwrap_err().to_string(), cause);
    }
}
