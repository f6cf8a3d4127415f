//! Whoever judges positions for a review: our engine, or another program's.

use super::arena::{EngineError, ExternalEngine};
use crate::engine::Engine;
use crate::game::{History, Rules, Score};
use crate::search::{Control, Limits, Line, Report, Request};
use crate::variants::Playable;

pub enum Analyst<'a> {
    Own(&'a mut Engine),
    /// It gives one line, however many are asked for.
    External(&'a mut ExternalEngine),
}

impl Analyst<'_> {
    pub fn clear(&mut self) {
        match self {
            Self::Own(engine) => engine.clear(),
            Self::External(engine) => engine.new_game(),
        }
    }

    /// The best `lines` of a position that has moves.
    pub fn think<G: Playable>(
        &mut self,
        history: &History<G>,
        limits: Limits,
        lines: usize,
    ) -> Result<Report<G::Move>, EngineError> {
        let control = Control::default();
        match self {
            Self::Own(engine) => {
                Ok(engine.think(Request { lines, ..Request::new(history, limits) }, &control, &mut |_| {}))
            }
            Self::External(engine) => engine.think(history, limits, &control, &mut |_| {}),
        }
    }

    /// The best line, which is empty if there is no move.
    pub fn best<G: Playable>(
        &mut self,
        history: &History<G>,
        limits: Limits,
    ) -> Result<Line<G::Move>, EngineError> {
        let no_move = Line { moves: Vec::new(), score: Score::mated_in(0) };
        match (&*self, &history.current().legal_moves()[..]) {
            (_, []) => Ok(no_move),
            // Many engines play a forced move at once, without a score.
            (Self::External(_), &[only]) => {
                Ok(Line { moves: vec![only], score: self.score_of(history, only, limits)? })
            }
            _ => Ok(self.think(history, limits, 1)?.lines.into_iter().next().unwrap_or(no_move)),
        }
    }

    /// The score of `mv`, for the side that plays it.
    pub fn score_of<G: Playable>(
        &mut self,
        history: &History<G>,
        mv: G::Move,
        limits: Limits,
    ) -> Result<Score, EngineError> {
        if let Self::Own(engine) = self {
            let request = Request { moves: [mv].into_iter().collect(), ..Request::new(history, limits) };
            return Ok(engine.think(request, &Control::default(), &mut |_| {}).score());
        }
        // Not every engine knows `searchmoves`.
        let mut after = history.clone();
        after.play(mv);
        Ok((-self.score(&after, limits)?).mate_closer_by(-1))
    }

    /// The score for the side to move, even if the game is over.
    pub fn score<G: Playable>(&mut self, history: &History<G>, limits: Limits) -> Result<Score, EngineError> {
        let position = history.current();
        Ok(match history.outcome(Rules::default()).map(|outcome| outcome.winner) {
            Some(None) => Score::DRAW,
            Some(Some(winner)) if winner == position.side_to_move() => Score::rule_win_in(0),
            Some(Some(_)) if position.count_moves() > 0 => -Score::rule_win_in(0),
            _ => self.best(history, limits)?.score,
        })
    }
}
