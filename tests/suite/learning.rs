//! Self-play, training and tuning, from the command line to a file that the engine loads.

use std::fs;

use wuxiang::eval::EvalConfig;
use wuxiang::game::Evaluator;
use wuxiang::variants::Playable;
use wuxiang::xiangqi;

use crate::support::{
    Scratch, after, assert_has, empty_board, in_repository, output, random_game, run, starting, transcript,
};

fn check_incremental<G: Playable>(start: G) {
    let (mut rng, mut evaluator) = (fastrand::Rng::with_seed(11), start.evaluator(&EvalConfig::default()));
    for _ in 0..20 {
        let game = random_game(start, 200, &mut rng);
        // Gaps of every size, backwards too, as a search makes them.
        for length in (1..=game.positions().len()).map(|length| length.saturating_sub(rng.usize(..12)).max(1))
        {
            let line = &game.positions()[..length];
            assert_eq!(
                evaluator.evaluate(line),
                start.evaluator(&EvalConfig::default()).evaluate(&line[length - 1..])
            );
        }
    }
}

#[test]
fn incremental_updates_equal_a_full_refresh() {
    check_incremental(xiangqi::Position::start());
    check_incremental(empty_board(10, 10, 5));
}

fn selfplay(game: &str, shard: &str, games: &str) -> String {
    output(
        &["selfplay", "--game", game, "--out", shard, "--games", games, "--nodes", "1", "--threads", "1"],
        "",
    )
}

#[test]
fn a_shard_cut_by_a_kill_is_finished_to_the_same_bytes() {
    let scratch = Scratch::new();
    let (whole, cut) = (scratch.path("whole"), scratch.path("cut"));
    assert_has(&selfplay("xiangqi", &whole, "6"), "6 games");
    let bytes = fs::read(&whole).unwrap();
    scratch.write("cut", &bytes[..bytes.len() / 2]);
    selfplay("xiangqi", &cut, "6");
    assert_eq!(fs::read(&cut).unwrap(), bytes);

    for (contents, cause) in
        [(&b"my notes"[..], "not a wuxiang self-play shard"), (&bytes, "games of xiangqi, not cfour")]
    {
        assert_has(
            &run(&["selfplay", "--game", "cfour", "--out", &scratch.write("other", contents)], "").err,
            cause,
        );
        assert_eq!(fs::read(scratch.path("other")).unwrap(), contents);
    }
}

#[test]
fn games_that_are_stopped_in_their_ending_train_as_unfinished() {
    let scratch = Scratch::new();
    let (shard, network) = (scratch.path("shard"), scratch.path("network"));
    let ending = scratch.write("ending.epd", "2bakab2/9/2n6/p3p3p/9/9/P3P3P/2N6/9/2BAKAB2 w");
    let flags = ["--games", "200", "--nodes", "1", "--random-plies", "0", "--ending-plies", "3"];
    let played = output(&[&["selfplay", "--out", &shard, "--openings", &ending], &flags[..]].concat(), "");
    assert_has(&played, "200 games with 600 positions");
    let trained = output(&["train", &shard, "--out", &network, "--width", "32", "--epochs", "1"], "");
    assert_has(&trained, "games +0 =0 -0, and 200 unfinished");
}

#[test]
fn games_of_other_settings_are_appended_with_a_warning() {
    let scratch = Scratch::new();
    let shard = scratch.path("shard");
    let play = |games, flags: &[&str]| {
        run(&[&["selfplay", "--out", &shard, "--games", games], flags].concat(), "").err
    };
    assert_eq!([play("1", &["--nodes", "1"]), play("2", &["--nodes", "1"])], ["", ""]);
    assert_has(&play("3", &["--nodes", "2"]), "other settings (nodes 1, ");
    assert_has(&play("4", &["--nodes", "2", "--evaluation", "static"]), "other settings (nodes 2, ");
}

#[test]
fn a_share_of_the_games_starts_from_endings_or_at_odds() {
    let scratch = Scratch::new();
    let pieces = |flag: &str| -> Vec<usize> {
        output(
            &[
                "selfplay",
                "--out",
                &scratch.path(&flag[2..]),
                "--games",
                "9",
                "--nodes",
                "1",
                "--random-plies",
                "0",
                flag,
                "1",
            ],
            "",
        );
        let bytes = fs::read(scratch.path(&flag[2..])).unwrap();
        let boards = bytes.split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'/');
        let boards = boards.filter(|text| text.iter().filter(|&&byte| byte == b'/').count() == 9);
        boards.map(|board| board.iter().filter(|byte| byte.is_ascii_alphabetic()).count()).collect()
    };
    let (odds, endings) = (pieces("--odds"), pieces("--endings"));
    assert!(odds.len() == 9 && odds.iter().all(|count| (29..32).contains(count)), "{odds:?}");
    assert!(endings.len() == 9 && endings.iter().all(|count| (3..=18).contains(count)), "{endings:?}");
    let connect = ["selfplay", "--game", "connect5", "--odds", "0.5", "--out", &scratch.path("connect")];
    assert_has(&run(&connect, "").err, "connect5 has no --odds");
}

#[test]
fn training_spares_its_input_and_uses_what_is_sound() {
    let scratch = Scratch::new();
    let (shard, network) = (scratch.path("shard"), scratch.path("net"));
    selfplay("xiangqi", &shard, "150");
    let mut bytes = fs::read(&shard).unwrap();
    let train = |shards: &[&str], out: &str, threads: &str| {
        run(
            &[&["train", "--width", "64", "--epochs", "1", "--threads", threads, "--out", out], shards]
                .concat(),
            "",
        )
    };
    assert_has(&train(&[&shard], &shard, "1").err, "is also an input");
    assert_eq!(fs::read(&shard).unwrap(), bytes);

    assert_eq!(train(&[&shard], &network, "1").code, Some(0));
    let expected = fs::read(&network).unwrap();
    let blank_end = scratch.write("blank", [&bytes[..], &[0; 4096]].concat());
    bytes[9000] ^= 1;
    let damaged = scratch.write("damaged", &bytes);
    // Nor does the number of threads change the result.
    let second = train(&[&damaged, &blank_end], &scratch.path("second"), "3");
    assert_has(&second.err, "damaged is left out: game ");
    assert_has(&second.err, "blank: its end is cut short or blank");
    assert!(fs::read(scratch.path("second")).unwrap() == expected);
    // A copy of the shard adds nothing.
    let copied = train(&[&shard, &blank_end], &scratch.path("copied"), "1");
    assert_has(&copied.err, "blank: 150 games are copies");
    assert!(fs::read(scratch.path("copied")).unwrap() == expected);
    assert_has(&train(&[&network], &scratch.path("third"), "1").err, "not a wuxiang self-play shard");

    fs::remove_file(&network).unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let flags = ["train", &shard, "--width", "64", "--epochs", "1", "--out", &network];
    assert!(
        std::process::Command::new(crate::support::BINARY)
            .args(flags)
            .stdout(writer)
            .status()
            .unwrap()
            .success()
    );
    assert!(fs::read(&network).unwrap() == expected);
}

#[test]
fn a_killed_loop_ends_as_one_that_ran_through() {
    let scratch = Scratch::new();
    let (shard, first) = (scratch.path("other.shard"), scratch.path("first"));
    selfplay("xiangqi", &shard, "150");
    output(&["train", &shard, "--width", "32", "--epochs", "2", "--out", &first], "");
    let improve = |folder: &str, generations: &str| {
        let flags = "--games 40 --nodes 1 --width 32 --test-pairs 4 --test-nodes 1 --threads 1".split(' ');
        let folder = scratch.path(folder);
        let words = ["improve", &folder, "--from", &first, "--generations", generations];
        let run = run(&words.into_iter().chain(flags).collect::<Vec<_>>(), "");
        assert_eq!(run.code, Some(0), "{}", run.err);
        run
    };
    for folder in ["whole", "killed"] {
        improve(folder, "0");
        fs::copy(&shard, scratch.path(&format!("{folder}/incoming/other.shard"))).unwrap();
        scratch.write(&format!("{folder}/incoming/bad.shard"), "my notes");
    }
    let whole = improve("whole", "3");
    assert_has(&whole.err, "1.bad.shard is left out");
    let positions =
        |generation: &str| after(starting_line(&whole.out, generation), generation).parse::<u32>().unwrap();
    assert!(positions("1:") > 2 * positions("2:"), "{}", whole.out);

    // Killed while playing the second generation, and then while testing it.
    improve("killed", "1");
    let (games, ledger) =
        (fs::read(scratch.path("whole/2.shard")).unwrap(), scratch.read("killed/generations.tsv"));
    scratch.write("killed/2.shard", &games[..games.len() / 2]);
    improve("killed", "2");
    scratch.write("killed/generations.tsv", ledger);
    // The third generation's games come to harm.
    let mut games = fs::read(scratch.path("whole/3.shard")).unwrap();
    games[2000] ^= 1;
    improve("killed", "2");
    scratch.write("killed/3.shard", games);
    assert_has(&improve("killed", "3").err, "3.shard is left out: game ");
    for file in ["generations.tsv", "best.nnue", "3.nnue", "elo.svg"] {
        let [whole, killed] =
            ["whole", "killed"].map(|folder| fs::read(scratch.path(&format!("{folder}/{file}"))).unwrap());
        assert!(whole == killed, "{file}");
    }
    assert_has(&scratch.read("whole/elo.svg"), "million positions");
}

fn starting_line<'a>(report: &'a str, generation: &str) -> &'a str {
    report.lines().find(|line| line.starts_with(&format!("generation {generation}"))).unwrap()
}

#[test]
fn a_trained_network_learns_resumes_and_plays() {
    let scratch = Scratch::new();
    let (shard, network) = (scratch.path("shard"), scratch.path("net"));
    selfplay("xiangqi", &shard, "150");
    let train = ["train", &shard, "--out", &network, "--width", "32", "--epochs", "8", "--threads", "2"];
    let losses: Vec<f64> = output(&train, "")
        .lines()
        .skip(1)
        .map(|line| after(line, "loss").trim_end_matches(',').parse().unwrap())
        .collect();
    assert!(losses[7] < 0.8 * losses[0], "{losses:?}");
    assert_has(&scratch.read("net.svg"), "held out");

    let trained = fs::read(&network).unwrap();
    fs::remove_file(&network).unwrap();
    assert!(
        !output(&[&train[..], &["--resume"]].concat(), "").contains("epoch")
            && fs::read(&network).unwrap() == trained
    );
    assert_has(&run(&[&train[..], &["--resume", "--seed", "2"]].concat(), "").err, "from another run");
    assert_changes_the_evaluation(&network);
}

#[test]
fn training_from_a_network_starts_with_its_evaluation() {
    let scratch = Scratch::new();
    let (shard, wider) = (scratch.path("shard"), scratch.path("wider"));
    selfplay("xiangqi", &shard, "150");
    let built_in = in_repository("src/xiangqi/xiangqi.nnue");
    let train = ["train", &shard, "--out", &wider, "--from", built_in.to_str().unwrap(), "--epochs", "1"];
    output(&[&train[..], &["--width", "256", "--rate", "1e-9"]].concat(), "");
    let lines = transcript(format!(
        "position startpos moves h2e2\neval\nsetoption name EvalFile value {wider}\neval"
    ));
    let [before, after] = starting(&lines, "Evaluation")[..] else { panic!("{lines:#?}") };
    assert!(before == after && starting(&lines, "info string").is_empty(), "{lines:#?}");
    assert_has(&run(&[&train[..], &["--width", "32"]].concat(), "").err, "is wider than --width 32");
}

#[track_caller]
fn assert_changes_the_evaluation(file: &str) {
    let load = |path| format!("setoption name EvalFile value {path}\neval\n");
    let lines = transcript(format!(
        "position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w\neval\n{}{}",
        load(file),
        load("<empty>")
    ));
    let scores: Vec<_> = starting(&lines, "Evaluation").iter().map(|line| after(line, "Red:")).collect();
    assert!(scores[0] != scores[1] && scores[0] == scores[2], "{lines:#?}");
}

/// Forty-eight games that the engine's better level wins.
fn lessons(scratch: &Scratch) -> String {
    let (engine, pgn) = (format!("cmd={}", crate::support::BINARY), scratch.path("games.pgn"));
    output(
        &[
            "match", "-engine", &engine, "depth=4", "-engine", &engine, "depth=1", "-rounds", "24",
            "-pgnout", &pgn,
        ],
        "",
    );
    pgn
}

#[test]
fn both_tuners_write_weights_that_the_engine_loads() {
    let scratch = Scratch::new();
    let (games, weights) = (lessons(&scratch), scratch.path("weights"));
    let report = output(
        &["tune", &games, "--out", &weights, "--epochs", "3", "--rank", "3k5/9/9/9/9/9/9/r8/R8/4K4 w a1a2"],
        "",
    );
    assert_has(&report, "learned, after captures: a1a2 ranks 1 of");
    assert_has(&report, "static, at once: the master's move is first in");
    assert_changes_the_evaluation(&weights);

    let report = output(&["tune", &games, "--out", &weights, "--method", "inequalities"], "");
    assert_eq!(report.matches("turning moves").count(), 2, "{report}");
    for line in report.lines().filter(|line| line.contains(" to ")) {
        let numbers: Vec<f64> = line.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        assert!(numbers[1] <= numbers[0] && numbers[0] <= numbers[2], "{line}");
    }
    assert_changes_the_evaluation(&weights);
}

#[test]
fn a_fit_to_given_moves_says_whether_it_ranks_them_first() {
    let scratch = Scratch::new();
    let games = scratch.write("games.pgn", "1. h2e2 h9g7 *");
    let fit = |mv: &str| {
        let given = format!("3k5/9/9/9/9/9/9/r8/R8/4K4 w {mv}");
        output(
            &["tune", &games, "--out", &scratch.path("weights"), "--method", "inequalities", "--fit", &given],
            "",
        )
    };
    ["There are coefficients", "as a fit to 1 positions", "learned, at once: a1a2 ranks 1 of"]
        .iter()
        .for_each(|part| assert_has(&fit("a1a2"), part));
    // No share of a piece's worth makes up for a whole chariot.
    assert_has(&fit("e0f0"), "more to lead a1a2");
}
