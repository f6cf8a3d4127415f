//! `wuxiang spsa`.

use crate::support::{BINARY, Finished, Scratch, after, assert_has, run};

fn tune(file: &str, flags: &str) -> Finished {
    let command = format!("cmd={BINARY}");
    let words = ["spsa", "--rate", "0.05", file, "-variant", "connect5", "-engine", &command, "depth=3"];
    run(&words.into_iter().chain(flags.split_whitespace()).collect::<Vec<_>>(), "")
}

#[test]
fn the_skill_level_rises_and_a_killed_run_goes_on() {
    let scratch = Scratch::new();
    let file = scratch.write("options", "\u{feff}Skill Level 10 0 20 10\r\n");
    let first = tune(&file, "-rounds 10 -concurrency 2");
    assert_eq!(first.code, Some(0), "{}", first.err);
    assert!(after(&first.out, "Level").parse::<f64>().unwrap() > 10.0, "{}", first.out);
    assert_eq!(tune(&file, "-rounds 10").out, first.out);

    let log = scratch.read("options.log");
    scratch.write("options.log", format!("{log}10 -"));
    assert_eq!(tune(&file, "-rounds 11").code, Some(0));
    let added = scratch.read("options.log").strip_prefix(&log).unwrap().to_owned();
    assert!(added.starts_with("10 ") && added.lines().count() == 1, "{added}");

    assert_has(&tune(&file, "-rounds 12 -srand 5").err, "the log of other options");
    assert_eq!(scratch.read("options.log"), log + &added);
}

#[test]
fn what_would_tune_nothing_is_refused() {
    let scratch = Scratch::new();
    let file = scratch.write("options", "Skil Level 10 0 20 10");
    assert_has(&tune(&file, "").err, "has no option Skil Level");
    assert_has(
        &tune(&scratch.write("wide", "Skill Level 10 0 30 10"), "").err,
        "takes Skill Level from 0 to 20",
    );
    assert_has(&tune(&scratch.write("combo", "Style 1 0 2 1"), "").err, "Style is not a number");
    assert_has(&tune(&file, "-sprt elo0=0 elo1=5").err, "-sprt is a flag of match");
    assert_has(&tune(&scratch.write("short", "\nHash 1 2"), "").err, "short: line 2");
}
