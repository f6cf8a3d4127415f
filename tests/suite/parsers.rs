//! Seeded property tests: no text makes a parser panic, and what one accepts is sound.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wuxiang::connect::{self, Geometry};
use wuxiang::game::{Game, Notation};
use wuxiang::records::{self, AnyRecord, pgn};
use wuxiang::xiangqi;

use crate::support::{answers, random_game, transcript};

/// Up to `most` of these `|`-separated pieces, strung together.
fn soup(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces.split('|').collect::<Vec<_>>()), 0..most)
        .prop_map(|pieces| pieces.concat())
}

/// The FEN of a random position of `start`'s game, and the same with one character replaced.
fn damaged_fen<G: Game>(start: G) -> impl Strategy<Value = [String; 2]> {
    (any::<u64>(), any::<prop::sample::Index>(), "[1-9pPkKrRbBc/ w]{0,2}").prop_map(
        move |(seed, place, text)| {
            let sound =
                random_game(start, seed as usize % 80, &mut fastrand::Rng::with_seed(seed)).current().fen();
            let (mut damaged, at) = (sound.clone(), place.index(sound.len()));
            damaged.replace_range(at..=at, &text);
            [sound, damaged]
        },
    )
}

/// The `sound` FEN reads back. If the `damaged` one is accepted, the positions after it can be written and read again.
fn check_fen<G: Game>(like: G, [sound, damaged]: &[String; 2]) {
    assert_eq!(&like.with_fen(sound).unwrap().fen(), sound);
    let Ok(root) = like.with_fen(damaged) else { return };
    for position in root.legal_moves().into_iter().map(|mv| root.after(mv)) {
        assert_eq!(like.with_fen(&position.fen()).unwrap().key(), position.key());
    }
}

const COMMAND_PIECES: &str = "position |startpos |fen |moves |h2e2 |h3e3 |a |P@e1 |setoption |name |value |UCI_Variant |cfour |Columns |\
    MultiPV |banmoves |probe |stop |ponderhit |isready |ucci |eval |d |result |0 |3 |-1 |\u{feff}|\0|é|\t|\n|\n|\n|\ngo depth 2 \n";
const RECORD_PIECES: &str = "[Event \"|[FEN \"|[Variant \"cfour|\"]|\\|\n|\n|\r| | |1.|1...|{|}|(|)|;|$1|!|1-0|*|h2e2 |h9g7 |C2=5|炮二平五|前|\
    进|马８进７|P@d1 |position startpos moves |====|红方：|[DhtmlXQ_movelist]|7747|[/DhtmlXQ_movelist]|[DhtmlXQ_move_0_1_1]|｛|\u{3000}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 1_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_accepted_xiangqi_fen_is_playable(fen in damaged_fen(xiangqi::Position::start())) {
        check_fen(xiangqi::Position::start(), &fen);
    }

    #[test]
    fn an_accepted_connect_fen_is_playable(fen in damaged_fen(connect::Position::empty(Geometry::CONNECT5))) {
        check_fen(connect::Position::empty(Geometry::CONNECT5), &fen);
    }

    #[test]
    fn whatever_record_is_accepted_can_be_written_and_read_again(text in soup(RECORD_PIECES, 16)) {
        let _ = records::read(text.as_bytes(), |game| {
            if let Ok(AnyRecord::Xiangqi(record)) = game {
                let (written, mut copies) = (pgn::write(&record, Notation::Wxf), Vec::new());
                records::read(written.as_bytes(), |copy| (copies.push(copy), true).1).unwrap();
                let [Ok(AnyRecord::Xiangqi(copy))] = &copies[..] else { panic!("{written}: {copies:?}") };
                assert_eq!(pgn::write(copy, Notation::Wxf), written);
            }
            true
        });
    }
}

#[test]
fn the_engine_answers_every_go_in_a_stream_of_nonsense() {
    use proptest::strategy::ValueTree;
    let mut runner = proptest::test_runner::TestRunner::deterministic();
    let script: String =
        (0..200).map(|_| soup(COMMAND_PIECES, 60).new_tree(&mut runner).unwrap().current()).collect();
    let script = script.replace("ucci", "uci");
    assert_eq!(answers(&transcript(&script)).len(), script.matches("\ngo ").count());
}
