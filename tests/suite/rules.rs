//! Connect Four against the published counts of its positions.

use std::collections::HashSet;

use wuxiang::connect::{self, Geometry};
use wuxiang::game::Game;

/// The published numbers of distinct Connect Four positions at each ply.
fn check_position_counts(plies: usize) {
    const COUNTS: [usize; 13] =
        [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275, 558186, 1662623, 4568683, 12236101];
    fn visit(position: &connect::Position, seen: &mut [HashSet<u64>]) {
        if let [here, deeper @ ..] = seen
            && here.insert(position.key().0)
        {
            position.legal_moves().iter().for_each(|&cell| visit(&position.after(cell), deeper));
        }
    }
    let mut seen = vec![HashSet::new(); plies + 1];
    visit(&connect::Position::empty(Geometry::CFOUR), &mut seen);
    assert_eq!(seen.iter().map(HashSet::len).collect::<Vec<_>>(), COUNTS[..=plies]);
}

#[test]
fn connect_four_has_the_known_position_counts() {
    check_position_counts(9);
}

#[test]
#[ignore = "takes several seconds and half a gigabyte"]
fn connect_four_has_the_known_position_counts_to_twelve_plies() {
    check_position_counts(12);
}
