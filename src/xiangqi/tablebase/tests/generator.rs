//! The tables against the engine's own move generator.

use std::collections::HashMap;

use super::*;
use crate::xiangqi::tablebase::setup::{Setup, few_attackers};
use crate::xiangqi::tablebase::table::{Counts, Doubts};

fn for_each_position(pieces: &[Piece], placed: &mut Vec<(Piece, Square)>, visit: &mut impl FnMut(Position)) {
    let Some((&piece, rest)) = pieces.split_first() else {
        return Side::BOTH.iter().flat_map(|&side| Position::from_placements(placed, side)).for_each(visit);
    };
    for square in squares(piece) {
        placed.push((piece, square));
        for_each_position(rest, placed, visit);
        placed.pop();
    }
}

/// What the table holds.
fn stored(tables: &Snapshot, position: &Position) -> (Dtm, Doubts) {
    let setup = Setup::of(position, few_attackers(&position.board, 2).unwrap()).unwrap();
    setup.entry().map_or((Dtm::Draw, Doubts::default()), |entry| tables.read(&entry).unwrap().unwrap())
}

/// Values that all agree with their best move are the true ones, by induction on the distance.
fn assert_consistent(tables: &Snapshot, position: &Position) -> Dtm {
    let moves = position.legal_moves().into_iter().map(|mv| value(tables, &position.after(mv)).before_move());
    let (dtm, doubts) = stored(tables, position);
    assert_eq!(dtm, moves.max().unwrap_or(Dtm::Loss(0)), "{}", position.fen());
    if dtm == Dtm::Draw {
        let after = position.legal_moves().into_iter().map(|mv| stored(tables, &position.after(mv)));
        let mut draws = after.filter(|after| after.0 == Dtm::Draw).map(|after| after.1);
        assert_eq!(doubts.may_lose, draws.clone().all(|after| after.may_win), "{}", position.fen());
        assert_eq!(doubts.may_win, draws.any(|after| after.may_lose), "{}", position.fen());
    }
    dtm
}

#[test]
fn every_position_of_small_endings_agrees_with_its_moves_and_is_counted() {
    for name in ["KRvKB", "KNvKB", "KNvKA", "KPvKA", "KCAvK"] {
        let built = build(name, 1);
        let tables = Snapshot::of(&built);
        for table in &built {
            let mut counts = [Counts::default(); 2];
            for_each_position(&pieces(table.material()), &mut Vec::new(), &mut |position| {
                let counts = &mut counts[position.side];
                counts.legal += 1;
                match assert_consistent(&tables, &position) {
                    Dtm::Win(plies) => {
                        counts.wins += 1;
                        counts.longest_win = counts.longest_win.max(plies.div_ceil(2) as u8);
                    }
                    Dtm::Loss(_) => counts.losses += 1,
                    Dtm::Draw => {}
                }
            });
            assert_eq!(table.counts(), Some(counts), "{}", table.material());
        }
    }
}

#[test]
fn samples_of_larger_endings_agree_with_their_moves_and_their_reflections() {
    let one_side = ["KRvKAABB", "KCABvKAB", "KRNvKB", "KRCvKA", "KCCvKB", "KNNvKB", "KNPvKAB", "KPPvKAA"];
    let both_sides = ["KRvKRA", "KRvKCB", "KRvKNB", "KNBvKP", "KCAvKC", "KCAvKN", "KPAvKPB"];
    let mut rng = fastrand::Rng::with_seed(17);
    for name in one_side.into_iter().chain(both_sides) {
        let (tables, mut decided) = (Snapshot::of(&build(name, 2)), 0);
        for _ in 0..10_000 {
            let position = random_position(material(name), &mut rng);
            let stored = assert_consistent(&tables, &position);
            decided += usize::from(stored != Dtm::Draw);
            let moved = |swap: bool, to: fn(Square) -> Square| {
                let side = |side: Side| if swap { !side } else { side };
                let placed = position.board.placements();
                let placed: Vec<_> =
                    placed.map(|(on, at)| (Piece::new(side(on.side()), on.kind()), to(at))).collect();
                value(&tables, &Position::from_placements(&placed, side(position.side)).unwrap())
            };
            assert_eq!(moved(false, Square::mirrored), stored, "{}", position.fen());
            assert_eq!(moved(true, |square| square.seen_by(Side::Second)), stored, "{}", position.fen());
        }
        assert!(decided > 0, "{name}");
    }
}

/// Solves the repetition pass's game again, a position at a time.
fn assert_doubts(name: &str) -> (Snapshot, Vec<Position>) {
    let (tables, mut draws) = (Snapshot::of(&build(name, 2)), Vec::new());
    for_each_position(&pieces(material(name)), &mut Vec::new(), &mut |position| {
        draws.extend(Some(position).filter(|position| value(&tables, position) == Dtm::Draw));
    });
    let numbers: HashMap<_, _> = draws.iter().zip(0..).map(|(draw, number)| (draw.key(), number)).collect();
    // The drawing moves: to another of `draws`, or a capture with the doubts after it.
    let moves = draws.iter().map(|draw| {
        let after = draw.legal_moves().into_iter().map(|mv| draw.after(mv));
        after
            .filter(|after| value(&tables, after) == Dtm::Draw)
            .map(|after| numbers.get(&after.key()).copied().ok_or_else(|| stored(&tables, &after).1))
            .collect()
    });
    let moves: Vec<Vec<Result<usize, Doubts>>> = moves.collect();
    let is_calm = |draw: &Position| {
        !draw.in_check() && {
            let mut passed = *draw;
            passed.make_null();
            passed.legal_moves().iter().all(|mv| passed.piece_at(mv.to()).is_none())
        }
    };
    let calm: Vec<_> = draws.iter().map(is_calm).collect();
    for suspect in Side::BOTH {
        let mut holds = vec![true; draws.len()];
        loop {
            let (mut reaches, mut has_grown) = (vec![false; draws.len()], true);
            while std::mem::take(&mut has_grown) {
                for number in 0..draws.len() {
                    let mut moves = moves[number].iter();
                    let is_new = !reaches[number]
                        && if draws[number].side == suspect {
                            moves.any(|mv| {
                                mv.map_or_else(
                                    |after| !after.may_win,
                                    |to| reaches[to] || calm[to] && holds[to],
                                )
                            })
                        } else {
                            moves.all(|mv| mv.map_or_else(|after| !after.may_lose, |to| reaches[to]))
                        };
                    reaches[number] |= is_new;
                    has_grown |= is_new;
                }
            }
            if std::mem::replace(&mut holds, reaches) == holds {
                break;
            }
        }
        for (draw, holds) in draws.iter().zip(holds) {
            let Doubts { may_lose, may_win } = stored(&tables, draw).1;
            assert_eq!(if draw.side == suspect { may_lose } else { may_win }, !holds, "{}", draw.fen());
        }
    }
    (tables, draws)
}

#[test]
fn a_draw_is_given_only_if_neither_side_needs_endless_attacks() {
    let (tables, draws) = assert_doubts("KRvKN");
    let first = |wanted| *draws.iter().find(|draw| stored(&tables, draw).1 == wanted).unwrap();
    let (sure, doubtful) = (first(Doubts::default()), first(Doubts { may_lose: true, may_win: false }));
    assert_eq!((tables.probe(&sure), tables.probe(&doubtful)), (Some(Dtm::Draw), None));
    assert_eq!(tables.probe(&sure.with_repetition_rule(RepetitionRule::Chinese)), None);
}

/// The checksum pins the order of the entries: if it changes, so must the file format's version.
#[test]
fn a_table_is_the_same_on_any_number_of_threads_and_in_every_release() {
    for threads in [1, 3] {
        let tables = build("KNPBvKA", threads);
        assert_eq!(crc32fast::hash(tables.last().unwrap().all_bytes().unwrap()), 2_105_224_328);
    }
}

#[test]
fn a_build_stops_when_told_and_names_the_table_that_it_lacks() {
    let none = Snapshot::default();
    assert_eq!(generate(material("KNvK"), &none, 1, &|ply| ply < 3).err(), Some(BuildError::Interrupted));
    let lacking = generate(material("KNvKA"), &none, 1, &|_| true).err();
    assert_eq!(lacking, Some(BuildError::Lacks(material("KNvK"))));
}

#[test]
fn names_are_read_loosely_and_written_in_one_way() {
    for (typed, name) in
        [("r-baba", "KRvKAABB"), ("KAvKPEH", "KNPBvKA"), ("KR v KRA", "KRAvKR"), ("Pv", "KPvK")]
    {
        assert_eq!(material(typed).to_string(), name);
    }
    for (typed, cause) in [("KR", "two sides"), ("KQvK", "'Q'"), ("RvAAA", "2 of A"), ("RNvC", "3 attackers")]
    {
        assert!(typed.parse::<Material>().unwrap_err().to_string().contains(cause), "{typed}");
    }
}

#[test]
fn no_draw_against_one_attacker_needs_a_guard_to_chase_for_ever() {
    for table in ["KRvKAABB", "KNvKAABB", "KPvKAABB", "KCAvKAABB"].iter().flat_map(|name| build(name, 1)) {
        let is_doubtful = |&byte: &u8| table::is_draw(byte) && byte != table::DRAW;
        assert!(!table.all_bytes().unwrap().iter().any(is_doubtful), "{}", table.material());
    }
}
