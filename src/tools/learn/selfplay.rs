//! Plays training games. Each depends only on its [`GameId`] and the settings, not on the thread or machine.

use std::collections::HashSet;
use std::sync::Mutex;
use std::{io, thread};

use super::shard::{GameId, LabelledGame, ShardWriter};
use crate::engine::Engine;
use crate::eval::EvalConfig;
use crate::game::{Evaluator, History, Key, Rules, Score, Side};
use crate::platform::OutOfMemory;
use crate::platform::WriteError;
use crate::search::SearchHooks;
use crate::search::{Control, Limits, Report, Request, Searcher};
use crate::variants::Playable;

/// A start further from equal than this teaches little.
const MAX_START_SCORE: i32 = 700;
/// A game is given up once the score has stayed beyond this for [`WON_PLIES`].
const WON_SCORE: i32 = 1_500;
const WON_PLIES: usize = 6;
/// It is drawn once the score has stayed within this for [`DRAW_PLIES`], after [`DRAW_HALFMOVE_CLOCK`]
/// without a capture.
const DRAW_SCORE: i32 = 30;
const DRAW_PLIES: usize = 16;
const DRAW_HALFMOVE_CLOCK: u16 = 20;
/// Shorter than in real play: long shuffles yield many positions and little news.
const RULES: Rules = Rules { move_limit: 70 };

/// Why self-play cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum SelfplayError {
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] io::Error),
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Where games start.
pub struct Starts<G> {
    /// A game starts from one of these, which must not be empty.
    pub openings: Vec<G>,
    /// Random moves after the opening: this many, or one more.
    pub random_plies: u32,
    /// The share of games in which pieces are then taken off.
    pub odds: f32,
    /// The share that start from a random ending instead.
    pub endings: f32,
}

impl<G: Playable> Starts<G> {
    /// An opening followed by random moves.
    pub fn opening(&self, rng: &mut fastrand::Rng) -> G {
        let mut position = self.openings[rng.usize(..self.openings.len())];
        for _ in 0..self.random_plies.saturating_add(rng.u32(0..2)) {
            let Some(mv) = rng.choice(position.legal_moves()) else { break };
            position.play(mv);
        }
        position
    }

    /// A start of the kind that `roll`, from 0 to 1, falls on.
    fn any(&self, roll: f32, rng: &mut fastrand::Rng) -> Option<G> {
        if roll < self.endings {
            G::random_ending(rng.u64(..))
        } else if roll < self.endings + self.odds {
            self.opening(rng).at_odds(rng.u64(..))
        } else {
            Some(self.opening(rng))
        }
    }
}

/// How the games of a run are played.
pub struct Settings<'a, G> {
    pub starts: &'a Starts<G>,
    /// No iteration starts after this many nodes of a move.
    pub nodes: u64,
    /// The evaluation that plays and labels.
    pub eval_config: &'a EvalConfig,
}

impl<G: Playable> Settings<'_, G> {
    /// The settings in words, as a shard keeps them. Openings and evaluations go by a checksum.
    pub fn describe(&self) -> String {
        let (&Starts { ref openings, random_plies, odds, endings }, nodes) = (self.starts, self.nodes);
        let keys: Vec<_> = openings.iter().flat_map(|opening| opening.key().0.to_le_bytes()).collect();
        // An evaluation is known by what it says of some positions, whatever file it came from.
        let (mut evaluator, mut rng) = (openings[0].evaluator(self.eval_config), fastrand::Rng::with_seed(1));
        let probes = Starts { openings: vec![openings[0]], random_plies: 12, odds, endings };
        let score = |_| evaluator.evaluate(&[probes.opening(&mut rng)]).get();
        let scores: Vec<_> = (0..32).map(score).flat_map(i32::to_le_bytes).collect();
        let [openings, evaluation] = [keys, scores].map(|bytes| crc32fast::hash(&bytes));
        format!(
            "nodes {nodes}, evaluation {evaluation:08x}, openings {openings:08x}, random plies {random_plies}, \
             odds {odds}, endings {endings}"
        )
    }

    /// Plays the games `wanted` into `shard`, calling `on_game` with the positions of each.
    pub fn play_into(
        &self,
        shard: &mut ShardWriter,
        wanted: impl Iterator<Item = GameId> + Send,
        threads: usize,
        mut on_game: impl FnMut(usize),
    ) -> Result<(), SelfplayError> {
        let (wanted, description) = (Mutex::new(wanted), self.describe());
        let next = || wanted.lock().ok()?.next();
        thread::scope(|scope| {
            let (sender, finished) = crossbeam_channel::unbounded();
            for _ in 0..threads {
                let (mut player, sender) = (Player::new(self.nodes, self.eval_config)?, sender.clone());
                let mut play = move |id| player.play(id, self.starts);
                let work = move || std::iter::from_fn(next).try_for_each(|id| sender.send(play(id)).ok());
                thread::Builder::new().stack_size(Searcher::STACK_BYTES).spawn_scoped(scope, work)?;
            }
            drop(sender);
            for game in finished {
                shard.append(&game, &description)?;
                on_game(game.plies.len());
            }
            Ok(())
        })
    }
}

/// The first `games` of the run `seed` that `shard` lacks, and how many they are.
pub fn missing(shard: &ShardWriter, seed: u64, games: u32) -> (impl Iterator<Item = GameId> + use<>, u64) {
    let held: HashSet<_> =
        shard.held.iter().copied().filter(|id| id.seed == seed && id.number < games).collect();
    let count = u64::from(games) - held.len() as u64;
    ((0..games).map(move |number| GameId { seed, number }).filter(move |id| !held.contains(id)), count)
}

/// An engine that moves at a fixed number of nodes.
pub struct Player {
    nodes: u64,
    engine: Engine,
}

impl Player {
    /// A player with a small table of its own.
    pub fn new(nodes: u64, eval_config: &EvalConfig) -> Result<Self, OutOfMemory> {
        let mut engine = Engine::new()?;
        engine.searcher.resize(1 + (nodes / 10_000).min(63) as usize)?;
        (engine.eval_config, engine.is_training) = (eval_config.clone(), true);
        Ok(Self { nodes, engine })
    }

    pub fn new_game(&mut self) {
        self.engine.clear();
    }

    fn play<G: Playable>(&mut self, id: GameId, starts: &Starts<G>) -> LabelledGame<G> {
        self.new_game();
        let mut rng = fastrand::Rng::with_seed(Key::of_game(id.seed, id.number.into()).0);
        let roll = rng.f32();
        // A lead of a chariot is often a draw in an ending, which is what there is to learn.
        let max_score = if roll < starts.endings { WON_SCORE } else { MAX_START_SCORE };
        let start = self.undecided(max_score, || starts.any(roll, &mut rng)).unwrap_or(starts.openings[0]);
        play_out(id, start, |history| self.think(history))
    }

    pub fn think<G: Playable>(&mut self, history: &History<G>) -> Report<G::Move> {
        let nodes = self.nodes;
        let limits =
            Limits { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(8)), ..Limits::default() };
        let request = Request { rules: RULES, ..Request::new(history, limits) };
        self.engine.think(request, &Control::default(), &mut |_| {})
    }

    /// The first of `candidates` that scores within `max_score`, or after many failures the last.
    pub fn undecided<G: Playable>(
        &mut self,
        max_score: i32,
        mut candidates: impl FnMut() -> Option<G>,
    ) -> Option<G> {
        const ATTEMPTS: usize = 50;
        let mut last = None;
        for position in (0..ATTEMPTS).filter_map(|_| candidates()) {
            // The FEN is what the shard keeps, so play starts from exactly what a reader will see.
            let history = History::new(*last.insert(position.with_fen(&position.fen()).unwrap_or(position)));
            if history.outcome(RULES).is_none() && self.think(&history).score().get().abs() <= max_score {
                break;
            }
        }
        last
    }
}

/// Plays from `start` until the game ends or is adjudicated.
pub fn play_out<G: SearchHooks>(
    id: GameId,
    start: G,
    mut think: impl FnMut(&History<G>) -> Report<G::Move>,
) -> LabelledGame<G> {
    let (mut history, mut plies) = (History::new(start), Vec::new());
    let winner = loop {
        if let Some(outcome) = history.outcome(RULES) {
            break outcome.winner;
        }
        let report = think(&history);
        let (mv, score) = (report.lines[0].moves[0], report.score());
        let mover = history.current().side_to_move();
        plies.push((mv, score));
        if report.is_exact {
            break (score != Score::DRAW).then_some(if score > Score::DRAW { mover } else { !mover });
        }
        history.play(mv);
        if let Some(winner) = adjudication(&plies, mover, history.current().halfmove_clock()) {
            break winner;
        }
    };
    LabelledGame { id, start, plies, winner }
}

/// The winner, or `Some(None)` for a draw, if the scores so far leave no doubt.
fn adjudication<M>(plies: &[(M, Score)], last_mover: Side, halfmove_clock: u16) -> Option<Option<Side>> {
    // The latest scores, all from the last mover's view.
    let latest = |count| {
        plies.iter().rev().take(count).zip([1, -1].into_iter().cycle()).map(|(ply, sign)| ply.1.get() * sign)
    };
    let holds = |count, test: fn(i32) -> bool| plies.len() >= count && latest(count).all(test);
    if holds(WON_PLIES, |score| score >= WON_SCORE) {
        Some(Some(last_mover))
    } else if holds(WON_PLIES, |score| score <= -WON_SCORE) {
        Some(Some(!last_mover))
    } else {
        (halfmove_clock >= DRAW_HALFMOVE_CLOCK && holds(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE))
            .then_some(None)
    }
}
