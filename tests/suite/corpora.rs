//! The public test data that lies beside the repository, in `../shared` or `$WUXIANG_SHARED`.

use std::fs;

use wuxiang::game::{Game, Ranks, perft};
use wuxiang::xiangqi::Position;

use crate::protocol::last_info;
use crate::reading::games;
use crate::support::{after, answers, assert_has, output, played, run, shared, starting, transcript};

fn rows(file: &str) -> Vec<Vec<String>> {
    let rows: Vec<_> = fs::read_to_string(shared(file))
        .unwrap()
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
#[ignore = "needs ../shared"]
fn every_perft_count_matches() {
    for row in rows("xiangqi/perft.tsv") {
        assert_eq!(
            perft(&Position::from_fen(&row[0]).unwrap(), row[1].parse().unwrap()).to_string(),
            row[2],
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_firm_ruling_matches() {
    let firm: Vec<_> = rows("xiangqi/rulings.tsv").into_iter().filter(|row| row[3] == "firm").collect();
    let results = transcript(
        firm.iter()
            .map(|row| format!("position fen {} moves {}\nresult\n", row[0], row[1]))
            .collect::<String>(),
    );
    assert_eq!(results.len(), firm.len());
    for (row, result) in firm.iter().zip(results) {
        let expected = match &*row[2] {
            "red loses" => "result 0-1 ",
            "black loses" => "result 1-0 ",
            _ => "result 1/2-1/2 ",
        };
        assert!(result.starts_with(expected), "{row:?}: {result}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn mates_are_found() {
    let mates = rows("xiangqi/mates.tsv");
    let solved = |limit: &str| {
        let lines = transcript(
            mates
                .iter()
                .map(|row| format!("ucinewgame\nposition fen {}\ngo mate {} {limit}\n", row[0], row[1]))
                .collect::<String>(),
        );
        assert_eq!(answers(&lines).len(), mates.len());
        let ends = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
        let moves = ends.map(|pair| {
            pair[0].split(" mate ").nth(1).and_then(|rest| rest.split(' ').next()?.parse::<u32>().ok())
        });
        moves
            .zip(&mates)
            .filter(|(moves, row)| moves.is_some_and(|moves| moves <= row[1].parse().unwrap()))
            .count()
    };
    let (within_limit, at_all) = (solved("nodes 200000"), solved(""));
    println!("{within_limit} of {} within 200,000 nodes, {at_all} without a limit", mates.len());
    assert!(100 * within_limit >= 99 * mates.len() && at_all == mates.len());
}

/// Four of the compositions take a move more than their books say, and five have no mate by checks at all. One of those
/// is won all the same, as the only defence is a perpetual check.
#[test]
#[ignore = "needs ../shared"]
fn long_mates_are_proved() {
    let (mut as_in_the_book, mut at_all, mut by_rule) = (0, 0, 0);
    for row in rows("xiangqi/long-mates.tsv") {
        let search =
            |nodes| transcript(format!("position fen {}\ngo mate {} nodes {nodes}\n", row[0], row[1]));
        let lines = search(1_000_000);
        let info = last_info(&lines);
        let Some(moves) =
            info.contains(" mate ").then(|| after(info, "mate").parse::<usize>().ok()).flatten()
        else {
            // Only the selective search finds a win by rule, after 0.1 to 4 million nodes as the network has it.
            by_rule += usize::from(last_info(&search(5_000_000)).contains(" cp 20000 "));
            continue;
        };
        let game = played(Position::from_fen(&row[0]).unwrap(), info.split(" pv ").nth(1).unwrap());
        let is_whole = game.moves().len() == 2 * moves - 1;
        assert!(!is_whole || game.current().count_moves() == 0, "{}: {info}", row[0]);
        as_in_the_book += usize::from(moves <= row[1].parse().unwrap());
        at_all += 1;
    }
    println!("{as_in_the_book} within the book's length, {at_all} at any, {by_rule} won by rule");
    assert!(as_in_the_book >= 90 && at_all >= 94 && at_all + by_rule >= 95);
}

#[test]
#[ignore = "needs ../shared"]
fn felicitys_endings_get_their_exact_values() {
    let mut endings = rows("xiangqi/endings.tsv");
    endings.retain(|row| row[3].starts_with("Felicity"));
    let searches: String =
        endings.iter().map(|row| format!("position fen {}\ngo depth 10\n", row[0])).collect();
    let lines = transcript(searches);
    let ends: Vec<_> = lines.windows(2).filter(|pair| pair[1].starts_with("bestmove")).collect();
    assert_eq!(ends.len(), endings.len());
    for (end, row) in ends.into_iter().zip(&endings) {
        let expected = match (&*row[1], &*row[2]) {
            ("draw", _) => "cp 0".to_owned(),
            ("loss", moves) if moves != "0" => format!("mate -{moves}"),
            (_, moves) => format!("mate {moves}"),
        };
        assert!(format!("{} ", end[0]).contains(&format!(" score {expected} ")), "{}: {}", row[0], end[0]);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_records_give_their_main_lines() {
    for row in rows("xiangqi/records/expected.tsv") {
        let line = output(&["convert", &shared(&format!("xiangqi/records/{}", row[0])), "--to", "uci"], "");
        let (fen, moves) = line.trim().split_once(" moves ").unwrap_or((line.trim(), ""));
        assert_eq!(
            (fen.split(' ').skip(2).take(2).collect::<Vec<_>>(), moves),
            (row[1].split(' ').take(2).collect(), &*row[2]),
            "{}",
            row[0]
        );
    }
}

#[test]
#[ignore = "needs ../shared"]
fn awkward_records_give_their_games() {
    ["cases/records", "cases/more-records"].into_iter().for_each(check_records);
}

fn check_records(folder: &str) {
    let rows = rows(&format!("{folder}/expected.tsv"));
    for file in rows.chunk_by(|a, b| a[0] == b[0]) {
        let games = games(fs::read(shared(&format!("{folder}/{}", file[0][0]))).unwrap());
        assert_eq!(games.len(), file.len(), "{}: {games:?}", file[0][0]);
        for (game, row) in games.into_iter().zip(file) {
            let game = game.unwrap_or_else(|fault| panic!("{}: {fault}", row[0]));
            assert_eq!([&game.fen, &game.moves], [&row[2], &row[3]], "{}", row[0]);
            for (found, expected) in game.players.iter().chain([&game.result]).zip(&row[4..]) {
                assert!(expected.is_empty() || found == expected, "{}: {found}", row[0]);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_ccbridge_samples_are_read() {
    for (file, count) in [("one-game.cbr", 1), ("35-games.cbl", 35)] {
        let games = games(fs::read(shared(&format!("xiangqi/records/ccbridge/{file}"))).unwrap());
        let games: Vec<_> = games.into_iter().map(Result::unwrap).collect();
        assert_eq!(games.len(), count);
        assert!(games.iter().all(|game| game.moves.len() > 40));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn each_kind_of_record_converts_or_is_refused() {
    let files = |folder| {
        fs::read_dir(shared(folder)).unwrap().map(|entry| entry.unwrap().path().to_str().unwrap().to_owned())
    };
    for file in files("xiangqi/records/kinds") {
        if file.contains("illegal") {
            assert_has(&run(&["convert", &file], "").err, "game 1: move 9 for Black");
            continue;
        }
        let chinese = output(&["convert", &file, "--to", "chinese"], "");
        assert_eq!(
            output(&["convert", "-", "--to", "wxf"], chinese),
            output(&["convert", &file, "--to", "wxf"], ""),
            "{file}"
        );
    }
    files("xiangqi/records/other-formats").for_each(|file| {
        assert_has(&run(&["convert", &file], "").err, "a format that wuxiang does not read")
    });
}

#[test]
#[ignore = "needs ../shared"]
fn a_blunder_planted_in_a_master_game_is_found() {
    let games = output(&["convert", &shared("xiangqi/masters.pgn.gz"), "--to", "uci"], "");
    assert_eq!(games.lines().count(), 24_146);
    let opening: Vec<_> =
        games.lines().nth(100).unwrap().split(" moves ").nth(1).unwrap().split(' ').take(16).collect();
    let position = *played(Position::start(), &opening.join(" ")).current();
    // A quiet chariot move onto a square where a lesser piece takes it.
    let kind = |position: &Position, square| position.piece_at(square).map(|piece| piece.kind().name());
    let hangs = |mv: &wuxiang::xiangqi::Move| {
        let next = position.after(*mv);
        let is_taken = next
            .legal_moves()
            .iter()
            .any(|reply| reply.to() == mv.to() && kind(&next, reply.from()) != Some("chariot"));
        kind(&position, mv.from()) == Some("chariot") && kind(&position, mv.to()).is_none() && is_taken
    };
    let blunder = position.legal_moves().into_iter().find(hangs).unwrap().coordinates(Ranks::FromZero);
    let report: Vec<_> =
        output(&["analyze", "-", "--depth", "10"], format!("{} {blunder}", opening.join(" ")))
            .lines()
            .map(String::from)
            .collect();
    assert_has(starting(&report, "9. ")[0], "Blunder");
    assert_eq!(starting(&report, "Turning point: 9. ").len(), 1);
}

#[test]
#[ignore = "needs ../shared"]
fn connect_four_positions_get_their_scores() {
    let sets = [
        ("end-easy", 1000),
        ("middle-easy", 1000),
        ("begin-easy", 1000),
        ("middle-medium", 1000),
        ("begin-medium", 100),
        ("begin-hard", 3),
    ];
    for (set, sample) in sets {
        let text = fs::read_to_string(shared(&format!("connect/7x6-{set}.txt"))).unwrap();
        let lines: String = text.lines().take(sample).map(|line| format!("{line}\n")).collect();
        assert_eq!(output(&["solve", "--threads", "2"], &lines), lines, "{set}");
    }
}
