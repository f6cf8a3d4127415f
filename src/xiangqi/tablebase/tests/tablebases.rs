//! Building on demand, and loading files.

use super::*;

/// The tables after `prepare` has had its way.
fn prepared(tablebases: &Tablebases, fen: &str) -> Snapshot {
    tablebases.prepare(&position(fen));
    tablebases.wait(|| true);
    tablebases.snapshot()
}

#[test]
fn the_roots_ending_is_built_for_either_colour() {
    let tablebases = Tablebases::default();
    assert!(prepared(&tablebases, crate::xiangqi::START_FEN).is_empty());
    let stalemate = "3aka3/4n4/9/9/9/9/9/9/9/4K4 b";
    let tables = prepared(&tablebases, stalemate);
    assert_eq!(tables.probe(&position(stalemate)), Some(Dtm::Loss(0)));
    assert_eq!(tables.probe(&position("3k5/9/9/9/9/9/9/9/9/2B1K4 w")), Some(Dtm::Draw));
    assert_eq!(tables.probe(&position("3k5/9/9/9/9/9/9/9/9/2R1K4 w")), None);
    assert_eq!(tables.probe(&Position::start()), None);
    assert!(!tablebases.covers_soon(&position(stalemate)));
}

#[test]
fn a_soldier_that_no_game_can_place_has_no_value() {
    let (tablebases, fen) = (Tablebases::default(), "3k5/9/9/9/9/9/9/P8/9/4K4 w");
    assert_eq!(prepared(&tablebases, fen).probe(&position(fen)), None);
}

#[test]
fn an_ending_one_capture_away_is_built_only_if_the_piece_is_attacked_and_the_table_small() {
    let tablebases = Tablebases::default();
    assert!(prepared(&tablebases, "3k5/9/9/9/2p6/9/9/9/R8/4K3N w").is_empty());
    assert!(prepared(&tablebases, "2bk1ab2/9/9/9/p8/9/9/9/R8/2B1K3N w").is_empty());
    let tables = prepared(&tablebases, "3k5/9/9/9/p8/9/9/9/R8/4K3N w");
    assert!(tables.table(material("KRNvK")).is_some() && tables.table(material("KRvKP")).is_none());
}

#[test]
fn the_longest_unused_tables_make_room_and_a_large_ending_is_left_alone() {
    let tablebases = Tablebases::with_cap(table_bytes(material("KRvK")) + peak_bytes(material("KRvK")));
    let mut kept = String::new();
    for attacker in ["R", "N", "R", "C"] {
        let tables = prepared(&tablebases, &format!("3k5/9/9/9/9/9/9/9/9/{attacker}3K4 w"));
        kept = "RNC".chars().filter(|kind| tables.table(material(&format!("{kind}v"))).is_some()).collect();
    }
    assert_eq!(kept, "RC");
    assert!(prepared(&tablebases, "3k1a3/9/9/9/9/9/9/9/9/R3K4 w").table(material("KRvKA")).is_none());
}

#[test]
fn a_new_root_cancels_the_last_ones_tables() {
    let (tablebases, large) = (Tablebases::default(), position("2bk1ab2/9/9/9/9/9/9/9/9/N3K3N w"));
    tablebases.prepare(&large);
    assert!(tablebases.is_building() && tablebases.covers_soon(&large));
    tablebases.wait(|| false);
    assert_eq!(prepared(&tablebases, crate::xiangqi::START_FEN).probe(&large), None);
    tablebases.prepare(&large);
}

#[test]
fn damage_that_loading_does_not_look_for_gives_no_value_and_is_named_later() {
    let (folder, built) = (tempfile::tempdir().unwrap(), build("KRvKAB", 1));
    let (sound, path) = (Snapshot::of(&built), file::path_in(folder.path(), material("KRvKAB")));
    let (header, values) = file::contents(built.last().unwrap()).unwrap();
    let mut bytes = [&header, values].concat();
    bytes[header.len() + values.len() / 2..].iter_mut().for_each(|byte| *byte ^= 1);
    std::fs::write(&path, bytes).unwrap();

    let paths = folder.path().to_str().unwrap();
    let mut tablebases = Tablebases::default();
    let errors = tablebases.load(paths);
    assert!(tablebases.snapshot().is_empty() && errors.len() == 1 && errors[0].path == path);

    assert!(tablebases.load_checking(paths, 0).is_empty());
    let (tables, mut rng) = (tablebases.snapshot(), fastrand::Rng::with_seed(1));
    let red_to_move = position("3k1ab2/9/9/9/9/9/9/9/9/R3K4 w");
    assert!(tables.probe(&red_to_move).is_some() && tablebases.drop_damaged().is_empty());
    for position in (0..200).map(|_| random_position(material("KRvKAB"), &mut rng)) {
        assert!(tables.probe(&position).is_none_or(|dtm| Some(dtm) == sound.probe(&position)));
    }
    assert_eq!(tablebases.drop_damaged()[0].path, path);
    assert_eq!(prepared(&tablebases, &red_to_move.fen()).probe(&red_to_move), sound.probe(&red_to_move));
}

#[test]
fn files_give_the_values_that_were_built_until_they_are_unloaded() {
    let (folder, built) = (tempfile::tempdir().unwrap(), build("KNvKA", 1));
    for table in &built {
        let (header, values) = file::contents(table).unwrap();
        std::fs::write(file::path_in(folder.path(), table.material()), [&header, values].concat()).unwrap();
    }
    let mut tablebases = Tablebases::default();
    let errors = tablebases.load(&format!("{0}/absent; \"{0}\" ;", folder.path().display()));
    assert!(errors.len() == 1 && errors[0].to_string().contains("absent: "));
    let (tables, sound, mut rng) = (tablebases.snapshot(), Snapshot::of(&built), fastrand::Rng::with_seed(2));
    for position in (0..200).map(|_| random_position(material("KNvKA"), &mut rng)) {
        tablebases.prepare(&position);
        assert!(!tablebases.is_building());
        assert_eq!(value(&tables, &position), value(&sound, &position));
    }
    assert!(tablebases.load("").is_empty() && tablebases.snapshot().is_empty());
}

#[test]
fn a_paused_builder_finishes_nothing_until_the_next_search() {
    let (tablebases, fen) = (Tablebases::default(), "2bakab2/9/9/9/9/9/9/9/9/R2K5 w");
    tablebases.prepare(&position(fen));
    tablebases.pause();
    // A builder that went on would be done long before, and a slow machine can only make the test pass.
    let paused = std::time::Instant::now();
    tablebases.wait(|| paused.elapsed().as_secs() < 2);
    assert!(tablebases.is_building() && tablebases.snapshot().probe(&position(fen)).is_none());
    assert!(prepared(&tablebases, fen).probe(&position(fen)).is_some());
}
