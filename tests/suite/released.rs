//! The files that earlier releases wrote, in `tests/released`, and a client of the released API.

use std::fs;
use std::process::Command;

use crate::support::{
    BINARY, Scratch, after, assert_has, finish, in_repository, output, shared, starting, transcript,
};

fn released(name: &str) -> String {
    in_repository("tests/released").join(name).to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs ../shared"]
fn the_client_builds_and_passes() {
    let (scratch, project) = (Scratch::new(), env!("CARGO_MANIFEST_DIR"));
    let manifest = fs::read_to_string(shared("released/6f152b6/client/Cargo.toml")).unwrap();
    let manifest = scratch.write("Cargo.toml", manifest.replace("\"PROJECT\"", &format!("'{project}'")));
    fs::create_dir(scratch.path("src")).unwrap();
    for file in ["src/main.rs", "src/xiangqi.nnue"] {
        scratch.write(file, fs::read(shared(&format!("released/6f152b6/client/{file}"))).unwrap());
    }
    // With our lock file, profile and target folder, what the tests have compiled is used again.
    fs::copy(in_repository("Cargo.lock"), scratch.path("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--offline", "--manifest-path", &manifest, "--target-dir"]);
    cargo.arg(std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    cargo.args(["--config", "profile.dev.opt-level=1", "--config", "profile.dev.debug=false"]);
    let run = finish(&mut cargo, "");
    assert_eq!((run.code, &*run.out), (Some(0), "the released API holds\n"), "{}", run.err);
}

#[test]
fn the_networks_and_weights_load() {
    for (file, variant, moves) in [
        ("6f152b6/run/0.nnue", "xiangqi", "h2e2 h9g7 e2e6"),
        ("3a68dfc/xiangqi.nnue", "xiangqi", "h2e2 h9g7 e2e6"),
        ("3a68dfc/dynamic.weights", "xiangqi", "h2e2 h9g7 e2e6"),
        ("3a68dfc/connect5.nnue", "connect5", "e a e a f"),
    ] {
        let lines = transcript(format!(
            "setoption name UCI_Variant value {variant}\nposition startpos moves {moves}\neval\n\
             setoption name EvalFile value {}\neval",
            released(file)
        ));
        let [built_in, loaded] = starting(&lines, "Evaluation")[..] else { panic!("{lines:#?}") };
        assert!(built_in != loaded && starting(&lines, "info string error").is_empty(), "{file}: {lines:#?}");
    }
}

#[test]
fn the_shards_train() {
    let network = Scratch::new();
    for shard in ["xiangqi.shard", "connect5.shard"] {
        let flags = ["--width", "32", "--epochs", "1", "--threads", "1", "--out", &network.path(shard)];
        assert_has(
            &output(&[&["train", &released(&format!("3a68dfc/{shard}"))], &flags[..]].concat(), ""),
            "epoch 1: ",
        );
    }
}

/// Resumes the finished run in `folder`, which had so many training `positions`.
fn check_checkpoint(folder: &str, positions: &str) {
    let (scratch, file) = (Scratch::new(), |name| format!("{folder}/xiangqi.{name}"));
    scratch.write("net.checkpoint", fs::read(file("nnue.checkpoint")).unwrap());
    let (shard, network) = (file("shard"), scratch.path("net"));
    let report =
        output(&["train", &shard, "--out", &network, "--width", "32", "--epochs", "2", "--resume"], "");
    assert!(report.starts_with(&format!("{positions} training")) && !report.contains("epoch"), "{report}");
    // The file's format may move on, so the networks are compared by what they say.
    let scores = |file: &str| {
        transcript(format!("setoption name EvalFile value {file}\neval\nposition startpos moves h2h9\neval"))
    };
    assert_eq!(scores(&network), scores(&file("nnue")));
}

#[test]
fn the_checkpoint_resumes_to_the_same_network() {
    check_checkpoint(&released("3a68dfc"), "25194");
}

#[test]
#[ignore = "needs ../shared"]
fn the_checkpoint_with_contacts_resumes_to_the_same_network() {
    check_checkpoint(&shared("released/6f152b6"), "12122");
}

#[test]
fn the_book_and_the_tables_open() {
    let lines = transcript(format!(
        "setoption name BookFiles value {}\nsetoption name EgtbPath value {}\ngo depth 1\n\
         position fen 3k5/4a4/9/9/9/9/9/9/9/N3K4 w\ngo depth 1",
        released("6f152b6/openings.book"),
        released("6f152b6/egtb")
    ));
    assert_eq!(starting(&lines, "info string"), ["info string book move"]);
    assert!(after(crate::protocol::last_info(&lines), "mate").parse::<u32>().unwrap() > 6);
}

#[test]
fn the_improve_folder_goes_on() {
    let scratch = Scratch::new();
    for file in ["0.nnue", "1.nnue", "1.shard", "generations.tsv"] {
        scratch.write(file, fs::read(released(&format!("6f152b6/run/{file}"))).unwrap());
    }
    let (before, folder) = (scratch.read("generations.tsv"), scratch.path(""));
    let flags = "--generations 2 --games 150 --nodes 1 --width 32 --test-pairs 1 --test-nodes 1".split(' ');
    assert_has(
        &output(&["improve", &folder].into_iter().chain(flags).collect::<Vec<_>>(), ""),
        "generation 2: ",
    );
    assert!(scratch.read("generations.tsv").starts_with(&before));
}

#[test]
fn the_spsa_log_goes_on() {
    let scratch = Scratch::new();
    let [file, _] = ["skill.txt", "skill.txt.log"]
        .map(|name| scratch.write(name, fs::read(released(&format!("6f152b6/{name}"))).unwrap()));
    let engine = format!("cmd={BINARY}");
    let tuned = output(&["spsa", &file, "-engine", &engine, "name=wuxiang", "nodes=100", "-rounds", "4"], "");
    // Its one decisive pair moves the value by two hundredths of the step.
    assert!(["9.96", "10.04"].contains(&after(&tuned, "Level")), "{tuned}");
}

#[test]
fn the_games_read() {
    let convert = |file, to| output(&["convert", &released(file), "--to", to], "");
    assert_eq!(convert("3a68dfc/match.pgn", "uci").lines().count(), 4);
    assert_has(&output(&["standings", &released("3a68dfc/match.pgn")], ""), "Score of A vs B: 1 - 1 - 2");
    let review = convert("3a68dfc/review.pgn", "wxf");
    ["[Red \"甲\"]", "1. C8=5", "[%eval 0.03]", "$6", "(2... P3+1"]
        .iter()
        .for_each(|part| assert_has(&review, part));
}
