//! Searches every position of a game, and grades the moves by the winning chances that they lose.

use crate::engine::Engine;
use crate::game::{Game, History, Rules, Score, Side};
use crate::records::{Record, pgn};
use crate::search::{Control, Limits, Request};
use crate::variants::Playable;

/// The plies shown of a better line.
const LINE_PLIES: usize = 8;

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

    /// PGN's numeric annotation glyph.
    pub fn glyph(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["?!", "?", "??"][self as usize]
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
    /// Its grade, if it is an error. To miss or allow a mate is one, however little it changes the chances.
    pub grade: Option<Grade>,
    /// The length in moves of a mate that the player had, and let go.
    pub missed_mate: Option<i32>,
    /// The length in moves of a mate that it gives the opponent, and the engine's move does not.
    pub allowed_mate: Option<i32>,
    /// The engine's own line, if that starts with another move.
    pub better: Vec<G::Move>,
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
}

/// `score`, which is for the side to move, as the first player sees it.
pub fn for_first_player(score: Score, side_to_move: Side) -> Score {
    if side_to_move == Side::First { score } else { -score }
}

impl<G: Playable> Review<G> {
    /// Searches each position of `record` within `limits`, calling `on_position` after each. `None` if that
    /// returns false to call the review off.
    pub fn new(
        record: Record<G>,
        engine: &mut Engine,
        limits: Limits,
        mut on_position: impl FnMut() -> bool,
    ) -> Option<Self> {
        let mut history = record.history();
        let mut search = |history: &History<G>| {
            let report = engine.think(Request::new(history, limits), &Control::default(), &mut |_| {});
            let moves = report.lines.first().map(|line| line.moves.clone()).unwrap_or_default();
            on_position().then_some((report.score(), moves))
        };
        let mut reply = match history.outcome(Rules::default()).map(|outcome| outcome.winner) {
            Some(None) => Score::DRAW,
            Some(Some(winner)) if history.current().count_moves() > 0 => {
                if winner == history.current().side_to_move() {
                    Score::rule_win_in(0)
                } else {
                    -Score::rule_win_in(0)
                }
            }
            _ => search(&history)?.0,
        };
        // Going backwards, each search finds the later positions in the transposition table.
        let mut moves = Vec::new();
        while let Some(mv) = history.undo() {
            let ((mut best, mut better), position) = (search(&history)?, *history.current());
            // A win proved after the move holds before it, even if the proof is out of reach from here.
            if let Some(plies) = reply.mate_plies().filter(|_| reply < Score::DRAW && best < -reply) {
                (best, better) = (Score::mate_in(plies + 1), Vec::new());
            }
            better.truncate(if better.first() == Some(&mv) { 0 } else { LINE_PLIES });
            let points = |score| G::WIN_MODEL.chances(score).expectation();
            let loss = if better.is_empty() { 0.0 } else { (points(best) - points(-reply)).max(0.0) };
            let score = for_first_player(-reply, position.side_to_move());
            // A mate for the side that scores `with`, unless it is certain to win by `without` too.
            let mate = |with: Score, without: Score| {
                with.mate_moves().filter(|&moves| moves > 0 && !(-without).is_loss() && !better.is_empty())
            };
            let (missed_mate, allowed_mate) = (mate(best, -reply), mate(reply, -best));
            let grade = Grade::of(loss).or(missed_mate.or(allowed_mate).map(|_| Grade::Inaccuracy));
            moves.push(MoveReview { position, mv, score, loss, grade, missed_mate, allowed_mate, better });
            reply = best;
        }
        moves.reverse();
        Some(Self { initial_score: for_first_player(reply, record.start.side_to_move()), record, moves })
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
