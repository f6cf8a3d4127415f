//! `wuxiang puzzles` and `wuxiang diagram`.

use crate::support::{Scratch, assert_has, finish, output, run, wuxiang};

/// Red mates in two by a2f2, and is two horses down otherwise.
const MATE_IN_TWO: &str = "1nn2k3/9/9/9/7r1/9/9/R8/9/4K4 w - - 0 30";

fn game(moves: &str) -> String {
    format!("[Red \"<b>Ann\"]\n[Black \"Bo\"]\n[ECCO \"A00\"]\n[FEN \"{MATE_IN_TWO}\"]\n{moves} *\n\n")
}

fn puzzles(flags: &[&str], games: &str) -> String {
    output(&[&["puzzles", "-"], flags].concat(), games)
}

#[test]
fn a_puzzle_has_its_solution_its_source_and_the_move_that_was_played() {
    let (found, missed) = (game("30. a2f2 h5f5 31. f2f5"), game("30. a2a1"));
    assert_has(&puzzles(&["--player", "ann"], &found), "\n30. A2-F2 H5-F5 31. F2-F5 *");
    let once = puzzles(&["--player", "ann", "--pick", "2-"], &missed.repeat(3));
    assert_has(&once, "\n30. A2-F2 (30. A2-A1 $2) 30... H5-F5 31. F2-F5 *");
    assert_has(&once, "[Black \"Bo\"]\n[Source \"game 2, move 30\"]\n[Puzzle \"win\"]");
    assert_eq!(once.matches(MATE_IN_TWO).count(), 1);
    assert_eq!(puzzles(&["--missed"], &found), "");
    assert!(!puzzles(&["--player", "bo"], &missed).contains(MATE_IN_TWO));
}

#[test]
fn a_position_with_two_ways_to_win_is_no_puzzle() {
    // Yellow cannot be stopped, so Red must win at once: in column a, or in column j too.
    let puzzle = |rows: &str| puzzles(&[], &format!("10/10/10/10/10/10/{rows} w"));
    assert_has(&puzzle("P9/P9/P9/P2pppp3"), "P@a5 *");
    assert_eq!(puzzle("P8P/P8P/P2pppp2P/P2pppp2P"), "");
}

#[test]
fn a_diagram_has_each_piece_in_its_place_and_its_arrows() {
    let svg = output(&["diagram", "--fen", MATE_IN_TWO, "--arrow", "车九平四", "--arrow", "f2-f9"], "");
    assert_eq!(svg.matches("class=\"piece ").count(), 6);
    assert_has(&svg, "class=\"piece side0\" transform=\"translate(0 700)\"");
    for arrow in ["translate(0 700) rotate(0.0)", "translate(500 700) rotate(-90.0)"] {
        assert_has(&svg, arrow);
    }
    let turned = output(&["diagram", "--fen", MATE_IN_TWO, "--flip", "--letters"], "");
    assert_has(&turned, "class=\"piece side0\" transform=\"translate(800 200)\"");
    assert!(turned.is_ascii() && turned.contains(">R<"));
    let connect = output(&["diagram", "--fen", "7/7/7/7/7/3P3 b", "--arrow", "4"], "");
    assert_eq!(["\"hole\"", "\"disc\""].map(|class| connect.matches(class).count()), [42, 1]);
    assert_has(&connect, "translate(300 350) rotate(90.0)");
}

#[test]
fn a_sheet_has_the_answers_after_the_diagrams() {
    let file = puzzles(&["--player", "ann"], &game("30. a2a1")) + "3k5/R8/9/9/9/9/9/9/9/4K3R w\n";
    let sheet = output(&["diagram", "-", "--title", "<i>Club", "--notation", "wxf"], &file);
    let (diagrams, answers) = sheet.split_once("<section id=\"answers\">").unwrap();
    assert_eq!((diagrams.matches("Red to move and win").count(), answers.matches("<li>").count()), (2, 2));
    assert_has(answers, "<span>1. R9=4</span> <span>R8=6</span> <span>2. R4+3</span>");
    assert!(answers.contains("&lt;b&gt;Ann – Bo") && !sheet.contains("<i>") && !diagrams.contains("R9=4"));
    assert_has(&output(&["diagram", "-", "--notation", "chinese", "--pick", "1"], &file), "红先胜");
}

#[test]
fn a_diagram_that_cannot_be_made_leaves_the_old_file() {
    let scratch = Scratch::new();
    let (old, two) = (scratch.write("old.svg", "mine"), scratch.write("two", game("").repeat(2)));
    for (flags, cause) in [
        (&[&two, "-o", &old][..], "choose it with --pick"),
        (&[&two, "--pick", "3", "-o", &old], "no game fits"),
        (&["--game", "xiangqi", "--arrow", "z9z8", "-o", &old], "--arrow z9z8: "),
        (&["--game", "xiangqi", "-o", "board.jpg"], "must end in .svg, .png or .html"),
    ] {
        assert_has(&run(&[&["diagram"], flags].concat(), "").err, cause);
    }
    assert_eq!(scratch.read("old.svg"), "mine");
}

#[test]
#[ignore = "needs a font, and Linux's fontconfig"]
fn a_png_is_written_if_there_is_a_font_for_it() {
    let scratch = Scratch::new();
    let path = scratch.path("board.png");
    let flags = ["diagram", "--game=xiangqi", "--letters", "-o", &path];
    let no_fonts =
        scratch.write("fonts.conf", format!("<fontconfig><dir>{}</dir></fontconfig>", scratch.path("")));
    assert_has(&finish(wuxiang(&flags).env("FONTCONFIG_FILE", no_fonts), "").err, "has no font");
    output(&flags, "");
    // The header's width and height.
    let header = [*b"IHDR", 972_u32.to_be_bytes(), 1072_u32.to_be_bytes()].concat();
    assert_eq!(std::fs::read(&path).unwrap()[12..24], header);
}
