//! Searches every position of a game, and grades the moves by the winning chances that they lose.

use std::time::Duration;

use crate::game::{Game, Score, Side};
use crate::records::{GLYPH_MARKS, Record, pgn};
use crate::search::{Limits, Line};
use crate::tools::analyst::Analyst;
use crate::tools::arena::EngineError;
use crate::variants::Playable;

/// The plies shown of a better line.
const LINE_PLIES: usize = 8;
/// How many times the usual effort goes into each of the two searches that confirm a mark, and how many more plies.
const CONFIRMATION_FACTOR: u32 = 4;
const CONFIRMATION_PLIES: u32 = 2;
/// In a lopsided game the chances hardly change, so a fall in score counts too: as a share of the lead, or of this
/// many evaluation units (about a chariot) if the lead is smaller.
const LOPSIDED_LEAD: i32 = 700;

/// About `time` on a usual computer, but counted in nodes, so that a review comes out the same each time.
pub fn repeatable_limits(time: Duration) -> Limits {
    Limits { nodes: Some((time.as_micros() as u64).max(1)), ..Limits::default() }
}

fn confirmation_limits(Limits { depth, nodes, time, .. }: Limits) -> Limits {
    Limits {
        depth: depth.map(|depth| depth + CONFIRMATION_PLIES),
        nodes: nodes.map(|nodes| nodes.saturating_mul(CONFIRMATION_FACTOR.into())),
        ..time.map_or(Limits::default(), |time| Limits::time(time.hard.saturating_mul(CONFIRMATION_FACTOR)))
    }
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// It gives up at least 6% of a game.
    Inaccuracy,
    /// At least 12%.
    Mistake,
    /// At least 20%.
    Blunder,
}

impl Grade {
    /// Every grade, the mildest first.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(super) fn of(loss: f64) -> Option<Self> {
        Self::ALL.into_iter().rfind(|&grade| loss >= [0.06, 0.12, 0.20][grade as usize])
    }

    /// The grade of a fall from the estimate `best` to the estimate `played`, whatever it does to the chances.
    fn of_fall(best: Score, played: Score) -> Option<Self> {
        let share = f64::from(best - played) / f64::from(best.get().abs().max(LOPSIDED_LEAD));
        let is_estimate = !best.is_decisive() && !played.is_decisive();
        Self::ALL.into_iter().rfind(|&grade| is_estimate && share >= [0.2, 0.33, 0.66][grade as usize])
    }

    /// PGN's numeric annotation glyph.
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        GLYPH_MARKS[usize::from(self.glyph())]
    }
}

/// What the review says of one move.
#[derive(Clone, Debug)]
pub struct MoveReview<G: Game> {
    /// The position that it was played in.
    pub position: G,
    /// The move.
    pub mv: G::Move,
    /// The score after it, for the first player.
    pub score: Score,
    /// The expected points that it gave up.
    pub loss: f64,
    /// The score that it gave up, if both scores are estimates.
    pub centipawn_loss: i32,
    /// Its grade, if it is an error. To miss or allow a mate is one, however little it changes the chances.
    pub grade: Option<Grade>,
    /// The length in moves of a mate that the player had, and let go.
    pub missed_mate: Option<i32>,
    /// The length in moves of a mate that it gives the opponent, and the engine's move does not.
    pub allowed_mate: Option<i32>,
    /// The engine's own line, if that starts with another move.
    pub better: Vec<G::Move>,
}

impl<G: Playable> MoveReview<G> {
    /// Compares `mv`, which scores `played`, with the engine's `best` line. Both scores are the mover's.
    fn new(position: G, mv: G::Move, played: Score, best: &Line<G::Move>) -> Self {
        let (mover, is_other) =
            (position.side_to_move(), best.moves.first().is_some_and(|&first| first != mv));
        let better: Vec<_> = best.moves.iter().copied().take(if is_other { LINE_PLIES } else { 0 }).collect();
        let (best, model) =
            (if is_other { best.score.max(played) } else { played }, position.win_model(mover));
        let loss = model.chances(best).expectation() - model.chances(played).expectation();
        // A mate for the side that scores `with`, unless it is certain to win by `without` too.
        let mate = |with: Score, without: Score| {
            with.mate_moves().filter(|&moves| moves > 0 && !(-without).is_loss())
        };
        let (missed_mate, allowed_mate) = (mate(best, played), mate(-played, -best));
        let by_mate = missed_mate.or(allowed_mate).map(|_| Grade::Inaccuracy);
        let grade = Grade::of(loss).or(by_mate).or(Grade::of_fall(best, played));
        let (score, centipawn_loss) =
            (for_first_player(played, mover), model.centipawns(best) - model.centipawns(played));
        Self { position, mv, score, loss, centipawn_loss, grade, missed_mate, allowed_mate, better }
    }
}

/// A game with a review of each move.
#[derive(Clone, Debug)]
pub struct Review<G: Game> {
    /// The game as it was read.
    pub record: Record<G>,
    /// The score before the first move, for the first player.
    pub initial_score: Score,
    /// One for each move of the main line.
    pub moves: Vec<MoveReview<G>>,
    /// If there are no moves, the best lines, with the first player's scores.
    pub lines: Vec<Line<G::Move>>,
}

/// `score`, which is for the side to move, as the first player sees it.
pub fn for_first_player(score: Score, side_to_move: Side) -> Score {
    if side_to_move == Side::First { score } else { -score }
}

impl<G: Playable> Review<G> {
    /// Searches each position of `record` within `limits`, from the last move backwards, and gives `on_move` the
    /// review of each. `None` if that returns false to call the review off.
    ///
    /// A move is marked only if longer searches of it and of the best agree.
    pub fn new(
        record: Record<G>,
        analyst: &mut Analyst,
        limits: Limits,
        mut on_move: impl FnMut(&MoveReview<G>) -> bool,
    ) -> Result<Option<Self>, EngineError> {
        let mut history = record.history();
        analyst.clear();
        let mut reply = analyst.score(&history, limits)?;
        // Going backwards, each search finds the later positions in the transposition table.
        let mut moves = Vec::new();
        while let Some(mv) = history.undo() {
            let (position, mut best) = (*history.current(), analyst.best(&history, limits)?);
            // A win proved after the move holds before it, even if the proof is out of reach from here.
            if let Some(plies) = reply.mate_plies().filter(|_| reply < Score::DRAW && best.score < -reply) {
                best = Line { moves: vec![mv], score: Score::mate_in(plies + 1) };
            }
            let mut reviewed = MoveReview::new(position, mv, -reply, &best);
            if reviewed.grade.is_some() {
                let longer = confirmation_limits(limits);
                best = analyst.best(&history, longer)?;
                // A proof of the position after the move stands.
                let played = match reply.is_decisive() || best.moves.first() == Some(&mv) {
                    true => -reply,
                    false => analyst.score_of(&history, mv, longer)?.mate_closer_by(1),
                };
                reviewed = MoveReview::new(position, mv, played, &best);
            }
            if !on_move(&reviewed) {
                return Ok(None);
            }
            moves.push(reviewed);
            reply = best.score;
        }
        moves.reverse();
        let initial_score = for_first_player(reply, record.start.side_to_move());
        Ok(Some(Self { initial_score, record, moves, lines: Vec::new() }))
    }

    /// The index of the error that cost the most; in a won game, the loser's, if it made any.
    pub fn turning_point(&self) -> Option<usize> {
        let winner = self.record.tags.winner().flatten();
        let errors = self.moves.iter().enumerate().filter(|(_, reviewed)| Grade::of(reviewed.loss).is_some());
        let weight = |reviewed: &MoveReview<G>| {
            reviewed.loss + f64::from(Some(!reviewed.position.side_to_move()) == winner)
        };
        errors.max_by(|a, b| weight(a.1).total_cmp(&weight(b.1))).map(|(index, _)| index)
    }

    /// `side`'s errors of each of [`Grade::ALL`].
    pub fn errors(&self, side: Side) -> [usize; 3] {
        let own = || self.moves.iter().filter(|reviewed| reviewed.position.side_to_move() == side);
        Grade::ALL.map(|grade| own().filter(|reviewed| reviewed.grade == Some(grade)).count())
    }

    /// The number of the move at `index`, as in `12.` or `12...`.
    pub fn number(&self, index: usize) -> String {
        pgn::move_number(index + crate::records::half_moves_before(&self.record.start))
    }

    /// The name of `side`'s player, or else of the side.
    pub fn player(&self, side: Side) -> &str {
        self.record.tags.player(side).filter(|name| !name.trim().is_empty()).unwrap_or(G::SIDE_NAMES[side])
    }
}
