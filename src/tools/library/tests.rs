use std::collections::HashSet;

use tempfile::TempDir;

use super::*;
use crate::game::{History, Side};
use crate::records::{self, AnyRecord, Record, Tags, with_record};
use crate::variants::Playable;
use crate::{connect, xiangqi};

fn new_library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Library::open(&folder.path().join("new/library")).unwrap(), folder)
}

fn read(text: &str) -> Vec<AnyRecord> {
    let mut games = Vec::new();
    let keep = |game: Result<_, _>| {
        games.push(game.unwrap());
        true
    };
    records::read(text.as_bytes(), keep).unwrap();
    games
}

fn xiangqi_game(text: &str) -> Record<xiangqi::Position> {
    let AnyRecord::Xiangqi(record) = read(text).remove(0) else { panic!("{text}") };
    record
}

fn import(library: &mut Library, text: &str) -> Result<ImportCounts, LibraryError> {
    let mut import = Import::new(library);
    read(text).iter().try_for_each(|game| import.add(game))?;
    import.commit()
}

fn explored<G: Playable>(
    library: &Library,
    position: &G,
    player: Option<(Side, &str)>,
) -> Vec<(String, [u32; 4])> {
    let moves = library.explore(position, player).unwrap().moves;
    moves.into_iter().map(|(mv, results)| (position.move_text(mv, G::RANKS), results.0)).collect()
}

fn ids(library: &Library, shelf: Shelf) -> Vec<GameId> {
    library.list(&Filter { shelf, ..Filter::default() }, 100).unwrap().iter().map(|game| game.id).collect()
}

#[test]
fn a_game_is_loaded_exactly_as_it_was_saved() {
    let (mut library, _folder) = new_library();
    let mut record = xiangqi_game(
        "[RepetitionRule \"AllowChase\"]\n{before} 1. h2e2 $1 $14 ({why} 1. c3c4 g6g5 (1... b9c7) 2. b0c2) (1. g3g4) h9g7 1-0",
    );
    record.main_line.nodes[0].comment = "  {braces} # ( $1\n\n\t\"and\" \0 blank lines\n".to_owned();
    let id = library.save(&record, Some("{}"), &[], Stamp::random()).unwrap();
    let saved = library.load(id).unwrap();
    let AnyRecord::Xiangqi(loaded) = saved.record else { panic!("another game") };
    assert_eq!((format!("{loaded:?}"), saved.play.as_deref()), (format!("{record:?}"), Some("{}")));
}

#[test]
fn a_save_never_overwrites_what_another_writer_saved() {
    let (mut library, _folder) = new_library();
    let mut save = |text, bases: &[i64], stamp| {
        let bases: Vec<_> = bases.iter().copied().map(Stamp).collect();
        library.save(&xiangqi_game(text), None, &bases, Stamp(stamp)).unwrap()
    };
    let id = save("1. h2e2 1-0", &[], 1);
    assert_eq!(save("1. c3c4 1-0", &[1], 2), id);
    // The answer to the save before was lost.
    assert_eq!(save("1. h0g2 0-1", &[1, 2], 3), id);
    assert_ne!(save("1. g0e2 1-0", &[1], 4), id);
    let mut moves = explored(&library, &xiangqi::Position::start(), None);
    moves.sort();
    assert_eq!(moves, [("g0e2".to_owned(), [1, 0, 0, 0]), ("h0g2".to_owned(), [0, 0, 1, 0])]);
}

#[test]
fn a_deleted_game_is_left_out_until_it_is_restored_or_imported_again() {
    let (mut library, _folder) = new_library();
    import(&mut library, "1. h2e2 1-0").unwrap();
    let id = ids(&library, Shelf::All)[0];
    let seen = |library: &Library| {
        let moves = explored(library, &xiangqi::Position::start(), None);
        [ids(library, Shelf::All).len(), moves.len(), ids(library, Shelf::Deleted).len()]
    };
    for is_deleted in [true, false, true] {
        library.set_deleted(id, is_deleted).unwrap();
        assert_eq!(seen(&library), if is_deleted { [0, 0, 1] } else { [1, 1, 0] });
    }
    assert_eq!(import(&mut library, "1. h2e2 1-0").unwrap(), ImportCounts { added: 1, known: 0 });
    assert_eq!(seen(&library), [1, 1, 0]);

    let stamp = library.load(id).unwrap().stamp;
    library.save(&xiangqi_game("1. h2e2 {mine} 1-0"), None, &[stamp], Stamp::random()).unwrap();
    let counts = import(&mut library, "1. h2e2 1-0\n\n1. C2=5 {mine} 1-0").unwrap();
    assert_eq!(counts, ImportCounts { added: 0, known: 2 });
}

#[test]
fn the_explorer_counts_transpositions_mirror_images_and_players_but_no_studies() {
    let (mut library, _folder) = new_library();
    let games = "[Red \"上海胡榮華\"]\n1. h2e2 h9g7 2. g3g4 i9h9 1-0\n\n[Black \"胡榮華\"]\n1. c3c4 b9c7 2. b2e2 a9b9 0-1\n\n\
        [Red \"甲\"]\n1. h2e2 h9g7 2. g3g4 g6g5 *\n\n[Event \"a study\"]\n1. h2e2 h9g7 2. g3g4 a6a5 *";
    import(&mut library, games).unwrap();
    let after = |moves, player| explored(&library, xiangqi_game(moves).history().current(), player);
    let row = |mv: &str, results| (mv.to_owned(), results);
    assert_eq!(after("1. g3g4 h9g7 2. h2e2", None), [row("i9h9", [1, 0, 1, 0]), row("g6g5", [0, 0, 0, 1])]);
    assert_eq!(after("1. b2e2 b9c7 2. c3c4", Some((Side::First, "胡荣华"))), [row("a9b9", [1, 0, 0, 0])]);
    assert_eq!(after("1. b2e2 b9c7 2. c3c4", Some((Side::Second, "荣华"))), [row("a9b9", [0, 0, 1, 0])]);
    import(&mut library, "1. b2e2 1/2-1/2").unwrap();
    assert_eq!(explored(&library, &xiangqi::Position::start(), None)[0], row("h2e2", [1, 1, 0, 1]));
}

/// The FEN's board or its mirror image, whichever sorts first, and the side to move.
fn plain_key(position: &impl Playable) -> String {
    let rows = position.picture().rows;
    let mirrored: Vec<Vec<_>> = rows.iter().map(|row| row.iter().rev().copied().collect()).collect();
    format!("{rows:?}").min(format!("{mirrored:?}")) + &format!("{:?}", position.side_to_move())
}

fn check_against_plain_counting<G: Playable>(start: G, wrap: fn(Record<G>) -> AnyRecord) {
    let ((mut library, _folder), mut rng) = (new_library(), fastrand::Rng::with_seed(7));
    // The ids pass the end of a segment.
    import(&mut library, "[Variant \"connect2-2x2\"]\n1. a *").unwrap();
    library.0.execute("UPDATE games SET id = ?", [rows::SEGMENT_GAMES - 30]).unwrap();
    let (mut import, mut games) = (Import::new(&mut library), Vec::new());
    for number in 0..60 {
        let mut history = History::new(start);
        while let Some(mv) =
            rng.choice(history.current().legal_moves()).filter(|_| history.moves().len() < 30)
        {
            history.play(mv);
        }
        let tags = Tags(vec![("Red".to_owned(), number.to_string())]);
        import
            .add(&wrap(Record { tags, start, main_line: history.moves().iter().copied().collect() }))
            .unwrap();
        games.push((history.positions().iter().map(plain_key).collect::<HashSet<_>>(), history));
    }
    import.commit().unwrap();
    for (_, history) in &games {
        let position = rng.choice(history.positions()).unwrap();
        let expected = games.iter().filter(|(keys, _)| keys.contains(&plain_key(position))).count();
        let filter = Filter { position: Some(PositionKey::of(position)), ..Filter::default() };
        assert_eq!(library.list(&filter, 100).unwrap().len(), expected, "{}", position.fen());
        let ended = games.iter().filter(|(_, game)| plain_key(game.current()) == plain_key(position)).count();
        let moved: u32 = explored(&library, position, None).iter().map(|(_, results)| results[3]).sum();
        assert_eq!(moved as usize + ended, expected, "{}", position.fen());
    }
}

#[test]
fn the_index_agrees_with_comparing_boards() {
    check_against_plain_counting(xiangqi::Position::start(), AnyRecord::Xiangqi);
    for (columns, rows, run) in [(4, 3, 3), (10, 10, 5), (64, 1, 3)] {
        let geometry = connect::Geometry::new(columns, rows, run).unwrap();
        check_against_plain_counting(connect::Position::empty(geometry), AnyRecord::Connect);
    }
}

#[test]
fn a_full_disk_fails_the_change_and_spoils_nothing() {
    let (mut library, _folder) = new_library();
    let mut record = xiangqi_game("1. h2e2 {small} 1-0");
    let id = library.save(&record, None, &[], Stamp(1)).unwrap();
    library.0.pragma_update(None, "max_page_count", 1).unwrap();
    record.main_line.comment = "large ".repeat(20_000);
    assert!(matches!(library.save(&record, None, &[Stamp(1)], Stamp(2)), Err(LibraryError::DiskFull)));
    let large = format!("1. c3c4 1-0\n\n1. g3g4 {{{}}} 0-1", record.main_line.comment);
    assert!(matches!(import(&mut library, &large), Err(LibraryError::DiskFull)));
    assert_eq!(with_record!(library.load(id).unwrap().record, game => game.main_line.comment), "");
    assert_eq!(explored(&library, &record.start, None).len(), 1);
    library.0.pragma_update(None, "max_page_count", 1 << 20).unwrap();
    assert_eq!(library.save(&record, None, &[Stamp(1), Stamp(2)], Stamp(3)).unwrap(), id);
}
