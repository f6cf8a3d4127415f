//! `wuxiang convert` to XQF, DhtmlXQ and FENs, and the picking of games.

use std::fs;

use crate::support::{Scratch, assert_has, finish, in_repository, output, run, shared, wuxiang};

const GAME: &str = "[Title \"例局\"]\n[Red \"甲\"]\n[Result \"0-1\"]
{开始} 1. h2e2 {中炮\n[/DhtmlXQ] <b>&amp; '+' 𠀀} (1. b2e2 b9c7 {二} (1... h9g7) 2. b0c2) (1. c3c4 {三\n   四}) h9g7 (1... h7e7) 0-1";
const THREE: &str =
    "[Red \"Ann\"]\n1. c3c4 *\n[Red \"Bo\"]\n1. a0a5 *\n[Red \"Cy\"]\n[Black \"Anna\"]\n1. h2e2 h9g7 *";

/// Writes the games of `file` to a folder of their own, and returns their files and the warnings.
fn split(scratch: &Scratch, file: &str, to: &str) -> (Vec<String>, String) {
    let folder = tempfile::tempdir_in(scratch.path("")).unwrap().keep();
    let run = run(&["convert", file, "--to", to, "--split", folder.to_str().unwrap()], "");
    assert_eq!(run.code, Some(0), "{file}: {}", run.err);
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path().to_str().unwrap().to_owned())
        .collect();
    files.sort();
    (files, run.err)
}

fn pgn(files: &[String]) -> String {
    output(&["convert"].into_iter().chain(files.iter().map(String::as_str)).collect::<Vec<_>>(), "")
}

#[test]
fn games_and_positions_come_back_whole() {
    let scratch = Scratch::new();
    let black_first =
        "[Result \"*\"]\n[Variant \"xiangqi\"]\n[FEN \"5k3/9/9/9/9/9/9/9/1R7/3K5 b - - 0 12\"]\n";
    let file = scratch.write("games", format!("{GAME}\n{black_first}*\n{black_first}1... f9e9 *"));
    for to in ["xqf", "dhtmlxq"] {
        let (files, warnings) = split(&scratch, &file, to);
        assert_eq!((pgn(&files), &*warnings), (pgn(std::slice::from_ref(&file)), ""), "{to}");
    }
}

#[test]
fn dhtmlxq_has_the_fields_that_forums_read() {
    let text = output(&["convert", "-", "--to", "dhtmlxq"], GAME);
    for field in [
        "[DhtmlXQ_binit]8979695949392919097717866646260600102030405060708012720323436383[/",
        "[DhtmlXQ_movelist]77477062[/",
        "[DhtmlXQ_move_0_1_1]174710221927[/",
        "[DhtmlXQ_move_1_2_2]7062[/",
        "[DhtmlXQ_comment1_2]二[/",
        "[DhtmlXQ_comment1]中炮||&#91;/DhtmlXQ&#93; &lt;b&gt;",
    ] {
        assert_has(&text, field);
    }
}

#[test]
fn what_a_format_cannot_hold_is_reported() {
    let scratch = Scratch::new();
    let game = "[ECCO \"A00\"]\n[White \"一二三四五六七八\"]\n[FEN \"5k3/9/9/9/9/9/9/9/1R7/3K5 w - - 3 9\"]
        9. b1b8! {a|b} ({or} 9. b1b2 (9. b1b3)) *";
    let file = scratch.write("game", game);
    for (to, lost, kept) in [
        ("xqf", &["tag Red is cut", "counter of the FEN"][..], "[Red \"一二三四五六七\"]"),
        ("dhtmlxq", &["| in a comment"], "9. B1-B8 {!\n a｜b} (9. B1-B2 {or} (9. B1-B3))"),
    ] {
        let (files, warnings) = split(&scratch, &file, to);
        let all = [lost, &["tag ECCO is left out", "marks such as !", "before a variation"]].concat();
        all.iter().for_each(|loss| assert_has(&warnings, loss));
        assert_eq!(warnings.lines().count(), all.len(), "{warnings}");
        assert_has(&pgn(&files), kept);
        assert_has(&pgn(&files), "B1-B3");
        assert_has(&run(&["convert", "-", "--to", to], "[Variant \"cfour\"]\nd *").err, "only for Xiangqi");
    }
}

#[test]
fn xqf_goes_to_stdout_only_as_one_game_and_no_file_is_overwritten() {
    let scratch = Scratch::new();
    let file = scratch.write("games", THREE);
    let one = wuxiang(&["convert", &file, "--to", "xqf", "--pick", "3"]).output().unwrap().stdout;
    assert_has(&output(&["convert", "-"], one), "1. H2-E2 H9-G7 *");
    let many = run(&["convert", &file, "--to", "xqf"], "");
    assert_eq!((many.code, &*many.out), (Some(1), ""));
    assert_has(&many.err, "holds one game");
    scratch.write("00001.pgn", "mine");
    assert_has(&run(&["convert", &file, "--split", &scratch.path("")], "").err, "exists already");
    assert_eq!(scratch.read("00001.pgn"), "mine");
}

#[test]
fn games_and_plies_are_picked() {
    let sides = |flags: &str| {
        let arguments: Vec<_> = ["convert", "-", "--to", "fen"].into_iter().chain(flags.split(' ')).collect();
        let run = run(&arguments, THREE);
        let sides = run.out.lines().map(|fen| fen.split_once(' ').unwrap().1.replace(" - -", ""));
        (sides.collect::<Vec<_>>().join(","), run.code.unwrap())
    };
    for (flags, fens, code) in [
        ("--pick 3-", "w 0 1,b 1 1,w 2 2", 0),
        ("--pick 1,3 --ply last", "b 1 1,w 2 2", 0),
        ("--pick 1-2 --ply 0", "w 0 1", 1),
        ("--pick 1,3 --player ann --ply 1", "b 1 1,b 1 1", 0),
        ("--pick 1,3 --player ann --player cy --ply 2", "w 2 2", 0),
        ("--pick 4", "", 1),
        ("--pick 0", "", 2),
    ] {
        assert_eq!(sides(flags), (fens.to_owned(), code), "{flags}");
    }
}

/// The main line of each XQF file, as PyPI's cchess reads it.
fn read_by_cchess(files: &[String]) -> Vec<String> {
    let mut command = std::process::Command::new("python3");
    let run = finish(command.arg(in_repository("tests/hosts/cchess_xqf.py")).args(files), "");
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.out.lines().map(String::from).collect()
}

mod corpora {
    use super::*;

    /// The start and the moves with their comments and variations.
    fn without_tags(pgn: &str) -> Vec<&str> {
        pgn.lines().filter(|line| !line.starts_with('[') || line.starts_with("[FEN ")).collect()
    }

    #[test]
    #[ignore = "needs ../shared and PyPI's cchess"]
    fn real_records_come_back_from_xqf_and_dhtmlxq() {
        let (scratch, table) =
            (Scratch::new(), fs::read_to_string(shared("xiangqi/records/expected.tsv")).unwrap());
        let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        let originals: Vec<_> =
            rows.iter().map(|row| shared(&format!("xiangqi/records/{}", row[0]))).collect();
        let all = pgn(&originals);
        let file = scratch.write("all.pgn", &all);
        for to in ["dhtmlxq", "xqf"] {
            let (files, _) = split(&scratch, &file, to);
            assert_eq!(files.len(), 260);
            let back = pgn(&files);
            assert_eq!(without_tags(&back).len(), without_tags(&all).len(), "{to}");
            for (back, original) in without_tags(&back).into_iter().zip(without_tags(&all)) {
                assert_eq!(back, original, "{to}");
            }
            if to == "xqf" {
                assert_eq!(read_by_cchess(&files), rows.iter().map(|row| row[2]).collect::<Vec<_>>());
            }
        }
    }
}
