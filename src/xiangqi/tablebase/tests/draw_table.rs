//! The proofs of draws against the full tables.

use super::*;

fn finished(kind: Kind) -> DrawTable {
    let mut table = DrawTable::new(kind);
    while !table.is_finished() {
        table.advance();
    }
    table
}

#[test]
fn a_proved_draw_is_a_draw_in_the_full_table_and_most_draws_are_proved() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (kind, name) in [(Kind::Chariot, "KRBvKAABB"), (Kind::Horse, "KNABvKAB"), (Kind::Soldier, "KPABvKA")]
    {
        let (table, full) = (finished(kind), Snapshot::of(&build(name, 1)));
        let (mut proved, mut drawn) = (0, 0);
        for position in (0..20_000).map(|_| random_position(material(name), &mut rng)) {
            let (is_proved, is_draw) = (table.proves_draw(&position), value(&full, &position) == Dtm::Draw);
            assert!(is_draw || !is_proved, "{}", position.fen());
            (proved, drawn) = (proved + u32::from(is_proved), drawn + u32::from(is_draw));
        }
        assert!(10 * proved > 8 * drawn, "{name}: {proved} of {drawn}");
    }
}
