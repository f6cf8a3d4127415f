//! A game in progress.

use super::{Game, Outcome, Ranks, Rules};

/// A start position and the moves played from it.
///
/// ```
/// use wuxiang::game::{Game, History, Ranks, Rules};
/// use wuxiang::xiangqi::Position;
///
/// let mut game = History::new(Position::from_fen("3k5/R8/9/9/9/9/9/9/9/4K3R w")?);
/// game.play(game.current().parse_move("i0i9", Ranks::FromZero)?);
/// assert_eq!(game.outcome(Rules::default()).unwrap().to_string(), "1-0 checkmate");
/// game.undo();
/// assert!(game.outcome(Rules::default()).is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    /// One longer than `moves`.
    positions: Vec<G>,
    moves: Vec<G::Move>,
}

impl<G: Game> History<G> {
    /// A game that has yet to leave `start`.
    pub fn new(start: G) -> Self {
        Self { positions: vec![start], moves: Vec::new() }
    }

    /// The game that legal `moves` make from `start`.
    pub fn replay(start: G, moves: impl IntoIterator<Item = G::Move>) -> Self {
        let mut history = Self::new(start);
        moves.into_iter().for_each(|mv| history.play(mv));
        history
    }

    /// The first position.
    pub fn start(&self) -> &G {
        &self.positions[0]
    }

    /// The latest position.
    pub fn current(&self) -> &G {
        &self.positions[self.moves.len()]
    }

    /// Every position from the first to the latest.
    pub fn positions(&self) -> &[G] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[G::Move] {
        &self.moves
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move) {
        self.positions.push(self.current().after(mv));
        self.moves.push(mv);
    }

    /// Takes back the latest move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// Whether the latest position has occurred before.
    pub(crate) fn has_recurred(&self) -> bool {
        self.positions[..self.moves.len()].iter().any(|earlier| earlier.key() == self.current().key())
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self, rules: Rules) -> Option<Outcome> {
        G::outcome(&self.positions, rules)
    }

    /// The protocol line that sets up this game: `position fen ... moves ...`.
    pub fn position_command(&self, ranks: Ranks) -> String {
        position_command(self.start(), self.moves.iter().copied(), ranks)
    }
}

/// [`History::position_command`], without the cost of playing the moves.
pub fn position_command<G: Game>(start: &G, moves: impl Iterator<Item = G::Move>, ranks: Ranks) -> String {
    let mut command = format!("position fen {}", start.fen());
    for (index, mv) in moves.enumerate() {
        command += if index == 0 { " moves " } else { " " };
        command += &start.move_text(mv, ranks);
    }
    command
}
