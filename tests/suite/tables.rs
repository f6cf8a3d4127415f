//! `wuxiang tables`.

use std::fs;

use crate::support::{Scratch, assert_has, output, run, shared};

/// The words after `ending` on its line of a report.
#[track_caller]
fn row<'a>(report: &'a str, ending: &str) -> Vec<&'a str> {
    let mut rows = report.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|row| row[0] == ending).unwrap_or_else(|| panic!("no {ending} in {report}")).split_off(1)
}

#[track_caller]
fn failure(arguments: &[&str]) -> String {
    let run = run(arguments, "");
    assert!(run.code.is_some_and(|code| code == 1 || code == 2), "{}{}", run.out, run.err);
    run.err
}

#[test]
fn a_second_run_builds_only_what_is_missing_or_damaged() {
    let scratch = Scratch::new();
    let (folder, file) =
        (scratch.path("象棋 tables"), |name| scratch.path(&format!("象棋 tables/{name}.wxtb")));
    let first = output(&["tables", &folder, "ab-n"], "");
    // A horse beats a lone advisor in at most 19 moves.
    assert_eq!(row(&first, "KNvKA")[4..], ["19", "built"]);

    let sound = ["KNvKA", "KNvKB", "KNvKAB"].map(|name| fs::read(file(name)).unwrap());
    let mut flipped = sound[0].clone();
    *flipped.last_mut().unwrap() ^= 1;
    fs::write(file("KNvKA"), flipped).unwrap();
    fs::write(file("KNvKB"), &sound[1][..1000]).unwrap();
    fs::remove_file(file("KNvKAB")).unwrap();
    let complaints = failure(&["tables", &folder]);
    assert_has(&complaints, "KNvKA.wxtb: the endgame table is damaged");
    assert_has(&complaints, "KNvKB.wxtb: the endgame table is cut short");

    let second = output(&["tables", &folder, "KNvKAB", "--threads", "2"], "");
    assert_eq!((row(&second, "KNvK")[5], second.matches("built").count()), ("kept", 3));
    assert!(["KNvKA", "KNvKB", "KNvKAB"].map(|name| fs::read(file(name)).unwrap()) == sound);
    assert_eq!(output(&["tables", &folder], "").matches("sound").count(), 4);
}

#[test]
fn the_memory_limit_holds_for_a_damaged_table_too() {
    let scratch = Scratch::new();
    let folder = scratch.path("");
    output(&["tables", &folder, "KNvK"], "");
    scratch.write("KNvK.wxtb", "WXTB");
    assert_has(&failure(&["tables", &folder, "KNvK", "--memory", "0"]), "--memory allows 0");
}

#[test]
fn what_cannot_be_built_is_refused_and_no_other_file_is_replaced() {
    let scratch = Scratch::new();
    let folder = scratch.path("");
    assert_has(&failure(&["tables", &folder]), "no endgame tables");
    assert_has(&failure(&["tables", "KRvKA", "KNvKA", "--dry-run"]), "the folder comes first");
    assert_has(&failure(&["tables", &folder, "KRNvKC"]), "3 attackers");
    assert_has(&failure(&["tables", &folder, "KNCAABBvKAABB"]), "--memory allows 8192");
    assert_eq!(row(&output(&["tables", &folder, "KRvKAABB", "--dry-run"], ""), "KRvKAABB"), ["2", "2"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    for (contents, cause) in [("my notes", "not a wuxiang"), ("WXTB\x09\0\0\0\0\0\0\0\0\0", "version 9")] {
        scratch.write("KRvK.wxtb", contents);
        assert_has(&failure(&["tables", &folder, "KRvK"]), cause);
        assert_eq!(scratch.read("KRvK.wxtb"), contents);
    }
}

mod corpora {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn every_count_and_longest_mate_matches() {
        let text = fs::read_to_string(shared("xiangqi/endings-counts.tsv")).unwrap();
        let expected: Vec<Vec<_>> = text.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        let name = |row: &Vec<&str>| format!("K{}vK{}", row[0], row[1].replace('-', "").to_uppercase());
        let (scratch, names) = (Scratch::new(), expected.iter().map(name).collect::<Vec<_>>());
        let folder = scratch.path("");
        let arguments: Vec<_> =
            ["tables", &folder].into_iter().chain(names.iter().map(|name| &**name)).collect();
        let report = output(&arguments, "");
        assert_eq!(expected.len(), 72);
        for (name, expected) in names.iter().zip(expected) {
            assert_eq!(row(&report, name)[..5], expected[2..], "{name}");
        }
    }
}
