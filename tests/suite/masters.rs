//! Learning from masters' games.

use std::fs;

use wuxiang::game::{Game, History, Ranks};
use wuxiang::xiangqi::Position;

use crate::support::{Scratch, answers, assert_has, in_repository, output, run, transcript};

/// The masters' habit at their seventh move.
const HABIT: &str = "a3a4";

/// Games in which both sides first move their advisors and elephants at random.
fn games() -> Vec<History<Position>> {
    let mut rng = fastrand::Rng::with_seed(4);
    let game = |_| {
        let mut history = History::new(Position::start());
        for _ in 0..12 {
            let (position, mut moves) = (*history.current(), history.current().legal_moves());
            moves.retain(|&mut mv| {
                let text = position.move_text(mv, Ranks::FromZero).into_bytes();
                text[0].abs_diff(text[2]) == text[1].abs_diff(text[3])
            });
            history.play(rng.choice(moves).unwrap());
        }
        history.play(history.current().parse_move(HABIT, Ranks::FromZero).unwrap());
        history
    };
    (0..300).map(game).collect()
}

fn write(scratch: &Scratch, games: &[History<Position>]) -> String {
    let record = |game: &History<Position>| {
        let moves: Vec<_> =
            game.moves().iter().map(|&mv| game.start().move_text(mv, Ranks::FromZero)).collect();
        format!("[Result \"1/2-1/2\"]\n\n{} 1/2-1/2\n\n", moves.join(" "))
    };
    scratch.write("masters.pgn", games.iter().map(record).collect::<String>())
}

#[test]
fn a_network_comes_to_play_the_masters_moves() {
    let (scratch, games) = (Scratch::new(), games());
    let (shard, network) = (scratch.path("shard"), scratch.path("network"));
    let labelled =
        output(&["label", &write(&scratch, &games), "--out", &shard, "--depth", "1", "--threads", "1"], "");
    assert_has(&labelled, "300 games with ");
    let built_in = in_repository("src/xiangqi/xiangqi.nnue");
    let files = ["train", &shard, "--out", &network, "--from", built_in.to_str().unwrap()];
    let flags = ["--width", "256", "--epochs", "40", "--rate", "0.0003", "--result-share", "0"];
    assert_has(&output(&[&files[..], &flags].concat(), ""), "games +0 =300 -0");

    let habits = |network: &str| {
        let search =
            |game: &History<Position>| format!("position fen {}\ngo depth 1\n", game.positions()[12].fen());
        let searches: String = games.iter().map(search).collect();
        let lines = transcript(format!("setoption name EvalFile value {network}\n{searches}"));
        answers(&lines).into_iter().filter(|&answer| answer == HABIT).count()
    };
    let (before, after) = (habits("<empty>"), habits(&network));
    assert!(before < 30 && after > 100, "{before} and then {after}");
}

#[test]
fn labelling_goes_on_after_a_kill_and_spares_its_input() {
    let scratch = Scratch::new();
    let masters = write(&scratch, &games()[..6]);
    let label = |file: &str, out: &str| run(&["label", file, "--out", out, "--threads", "1"], "");
    label(&masters, &scratch.path("whole"));
    let bytes = fs::read(scratch.path("whole")).unwrap();
    let cut = scratch.write("cut", &bytes[..bytes.len() / 2]);
    assert_has(&label(&masters, &cut).err, "cut short");
    assert_eq!(fs::read(&cut).unwrap(), bytes);
    assert_has(&label(&masters, &masters).err, "is also an input");
    assert_has(
        &label(&scratch.write("start.epd", Position::start().fen()), &cut).err,
        "start.epd has no moves",
    );
}

#[test]
fn every_generation_of_the_loop_learns_from_the_masters() {
    let scratch = Scratch::new();
    let (masters, folder) = (write(&scratch, &games()), scratch.path("run"));
    // One game of self-play is too few to train on.
    let flags = "--games 1 --nodes 1 --window 1 --test-pairs 1 --test-nodes 1 --generations 2".split(' ');
    let words: Vec<_> = ["improve", &folder, "--masters", &masters].into_iter().chain(flags).collect();
    assert_has(&output(&words, ""), "generation 2: ");
}
