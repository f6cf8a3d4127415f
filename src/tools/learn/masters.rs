//! Labels masters' games: a score for each position, and the moves that the master's own had to beat.

use super::error::LearnError;
use super::filling::{Filled, Filling};
use super::labelled::{Candidate, Choice, GameId, GameResult, LabelledGame};
use crate::eval::EvalConfig;
use crate::game::{Evaluator, History, Key, MoveList, Score};
use crate::playable::Playable;
use crate::records::openings::Played;
use crate::search::{Limits, Line, Request, Searcher};

/// The usual depth of the searches.
pub const DEPTH: u32 = 4;
/// Thousands of games share their first moves, which would outweigh all others.
const OPENING_PLIES: usize = 12;
/// With their choices, this many fit in a frame of a shard.
const MAX_PLIES: usize = 2000;
/// The moves that compete with the master's are this many of the best at depth 1.
const RIVALS: usize = 8;
/// In logistic spans: beyond this score, any move does; further behind the master's, a rival has no chance anyway;
/// and further ahead, it shows a blunder or a combination that the search cannot see.
const DECIDED: f32 = 4.7;
const HOPELESS: f32 = 1.0;
const UNEXPLAINED: f32 = 0.8;

/// Labels what the shard lacks of `games`, by searches of `depth` plies.
pub fn fill<G: Playable>(
    filling: Filling,
    games: &[Played<G>],
    depth: u32,
    eval_config: &EvalConfig,
) -> Result<Filled, LearnError> {
    // Other games get another seed, so one shard can take several collections.
    let keys = games.iter().map(|game| game.history.current().key().0);
    let seed = keys.fold(0, |seed, key| Key::mix(seed ^ key).0);
    filling.fill(&format!("masters at depth {depth}"), seed, games.len() as u32, || {
        let mut searcher = Searcher::new(1)?;
        Ok(move |id: GameId| {
            let game = &games[id.number as usize];
            let evaluator = game.history.start().evaluator(eval_config);
            searcher.clear();
            Labeller { searcher: &mut searcher, evaluator, depth }.game(id, game)
        })
    })
}

struct Labeller<'a, E> {
    searcher: &'a mut Searcher,
    evaluator: E,
    depth: u32,
}

impl<E> Labeller<'_, E> {
    fn game<G: Playable>(&mut self, id: GameId, Played { history, winner }: &Played<G>) -> LabelledGame<G>
    where
        E: Evaluator<G>,
    {
        let first = OPENING_PLIES.min(history.moves().len());
        let start = history.positions()[first];
        let mut so_far = History::new(start);
        let label = |&mv: &G::Move| {
            let (score, choice) = self.ply(&so_far, mv);
            so_far.play(mv);
            ((mv, score), choice)
        };
        let (plies, choices) = history.moves()[first..].iter().take(MAX_PLIES).map(label).unzip();
        LabelledGame {
            id,
            start,
            plies,
            choices,
            result: winner.map_or(GameResult::Unfinished, GameResult::of),
        }
    }

    /// The score of the current position, and the choice of `played` in it.
    fn ply<G: Playable>(&mut self, history: &History<G>, played: G::Move) -> (Score, Choice<G::Move>)
    where
        E: Evaluator<G>,
    {
        let spans = |units: i32| units as f32 / G::LOGISTIC_SPAN;
        let mut search = |moves: MoveList<_>, lines: usize, depth| {
            let request = Request { moves, lines, ..Request::new(history, Limits::depth(depth)) };
            self.searcher.run(&request, &mut self.evaluator).lines
        };
        let rivals = search(history.current().legal_moves(), RIVALS, 1);
        let is_rival =
            |line: &&Line<_>| line.moves[0] != played && spans(rivals[0].score - line.score) < 2.0 * HOPELESS;
        let moves = [played].into_iter().chain(rivals.iter().filter(is_rival).map(|line| line.moves[0]));
        let mut lines = search(moves.collect(), RIVALS + 1, self.depth);
        let best = lines[0].score;
        lines.sort_by_key(|line| line.moves[0] != played);
        let own = lines[0].score;
        if spans(own.get().abs()) > DECIDED || spans(best - own) > UNEXPLAINED {
            return (best, Choice::new());
        }
        let contenders = lines.iter().filter(|line| spans(own - line.score) < HOPELESS);
        let choice: Choice<_> =
            contenders.filter_map(|line| self.candidate(history.current(), line)).collect();
        (best, if choice.len() > 1 && choice[0].line[0] == played { choice } else { Choice::new() })
    }

    /// `line` up to its first quiet position, unless it ends in check before one.
    fn candidate<G: Playable>(&mut self, root: &G, line: &Line<G::Move>) -> Option<Candidate<G::Move>>
    where
        E: Evaluator<G>,
    {
        let (mut leaf, mut moves) = (*root, Vec::new());
        for &mv in &line.moves {
            if !moves.is_empty() && !leaf.in_check() && !leaf.is_noisy(mv) {
                break;
            }
            leaf.play(mv);
            moves.push(mv);
        }
        let evaluation = (!leaf.in_check()).then(|| self.evaluator.evaluate(&[leaf]))?;
        let evaluation = if leaf.side_to_move() == root.side_to_move() { evaluation } else { -evaluation };
        Some(Candidate { line: moves, offset: (line.score - evaluation) as i16 })
    }
}
