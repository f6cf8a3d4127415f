//! Plays training games. Each depends only on its [`GameId`] and the settings, not on the thread or machine.

use super::error::LearnError;
use super::filling::{Filled, Filling};
use super::labelled::{GameId, GameResult, LabelledGame};
use super::starts::{StartKind, Starts};
use crate::engine::Engine;
use crate::eval::EvalConfig;
use crate::game::{Evaluator, History, Key, Rules, Score, Side};
use crate::platform::OutOfMemory;
use crate::playable::Playable;
use crate::search::{Control, Limits, Report, Request};

/// A start further from equal than this teaches little: from an opening, and at odds.
const MAX_OPENING_SCORE: i32 = 300;
const MAX_ODDS_SCORE: i32 = 700;
/// Once a side leads by this many logistic spans, which is 97% of the points, a deep search seldom changes the result.
/// So the next move gets only this fraction of the nodes.
const DECIDED_SPANS: f32 = 3.5;
const DECIDED_NODES_DIVISOR: u64 = 8;
/// A game is given up once the score has stayed beyond this for [`WON_PLIES`].
const WON_SCORE: i32 = 1_500;
const WON_PLIES: usize = 6;
/// It is drawn once the score has stayed within this for [`DRAW_PLIES`], after [`DRAW_HALFMOVE_CLOCK`]
/// without a capture.
const DRAW_SCORE: i32 = 30;
const DRAW_PLIES: usize = 16;
const DRAW_HALFMOVE_CLOCK: u16 = 20;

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
    fn describe(&self) -> String {
        let (&Starts { ref openings, random_plies, odds, endings, .. }, nodes) = (self.starts, self.nodes);
        let keys: Vec<_> = openings.iter().flat_map(|opening| opening.key().0.to_le_bytes()).collect();
        // An evaluation is known by what it says of some positions, whatever file it came from.
        let (mut evaluator, mut rng) = (openings[0].evaluator(self.eval_config), fastrand::Rng::with_seed(1));
        let probes = Starts::new(openings[0], &[], 12);
        let score = |_| Some(evaluator.evaluate(&[probes.choose(StartKind::Opening, &mut rng)?]).get());
        let scores: Vec<_> = (0..32).filter_map(score).flat_map(i32::to_le_bytes).collect();
        let [openings, evaluation] = [keys, scores].map(|bytes| crc32fast::hash(&bytes));
        let cut = self.starts.ending_plies.map(|plies| format!(", ending plies {plies}")).unwrap_or_default();
        format!(
            "nodes {nodes}, evaluation {evaluation:08x}, openings {openings:08x}, random plies {random_plies}, \
             odds {odds}, endings {endings}{cut}"
        )
    }

    /// Plays what the shard lacks of the first `games` of `seed`.
    pub fn fill(&self, filling: Filling, seed: u64, games: u32) -> Result<Filled, LearnError> {
        filling.fill(&self.describe(), seed, games, || {
            let mut player = Player::new(self.nodes, self.eval_config)?;
            Ok(move |id| player.play(id, self.starts))
        })
    }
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
        let kind = starts.choose_kind(&mut rng);
        let max_score = match kind {
            StartKind::Opening => MAX_OPENING_SCORE,
            StartKind::Odds => MAX_ODDS_SCORE,
            // A lead of a chariot is often a draw in an ending, which is what there is to learn.
            StartKind::Ending => WON_SCORE,
        };
        let start = self.undecided(max_score, || starts.choose(kind, &mut rng)).unwrap_or(starts.openings[0]);
        let mut nodes = self.nodes;
        play_out(id, start, starts.ending_plies.filter(|_| kind != StartKind::Ending), |history| {
            let report = self.think_with(history, nodes);
            let spans = report.score().get().abs() as f32 / G::LOGISTIC_SPAN;
            let is_decided = kind != StartKind::Ending && spans >= DECIDED_SPANS;
            nodes = if is_decided { self.nodes.div_ceil(DECIDED_NODES_DIVISOR) } else { self.nodes };
            report
        })
    }

    pub fn think<G: Playable>(&mut self, history: &History<G>) -> Report<G::Move> {
        self.think_with(history, self.nodes)
    }

    fn think_with<G: Playable>(&mut self, history: &History<G>, nodes: u64) -> Report<G::Move> {
        let limits =
            Limits { soft_nodes: Some(nodes), nodes: Some(nodes.saturating_mul(8)), ..Limits::default() };
        self.engine.think(Request::new(history, limits), &Control::default(), &mut |_| {})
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
            if history.outcome(Rules::default()).is_none()
                && self.think(&history).score().get().abs() <= max_score
            {
                break;
            }
        }
        last
    }
}

/// Plays from `start` until the game ends, is adjudicated, or has had `ending_plies` in an ending.
pub fn play_out<G: Playable>(
    id: GameId,
    start: G,
    ending_plies: Option<usize>,
    mut think: impl FnMut(&History<G>) -> Report<G::Move>,
) -> LabelledGame<G> {
    let (mut history, mut plies) = (History::new(start), Vec::new());
    let result = loop {
        if let Some(outcome) = history.outcome(Rules::default()) {
            break GameResult::of(outcome.winner);
        }
        let report = think(&history);
        let (mv, score) = (report.lines[0].moves[0], report.score());
        let mover = history.current().side_to_move();
        plies.push((mv, score));
        if report.is_exact {
            let winner = if score > Score::DRAW { mover } else { !mover };
            break GameResult::of((score != Score::DRAW).then_some(winner));
        }
        history.play(mv);
        if let Some(result) = adjudication(&plies, mover, history.current().halfmove_clock()) {
            break result;
        }
        let earlier = ending_plies.and_then(|plies| history.positions().iter().nth_back(plies));
        if earlier.is_some_and(G::is_ending) {
            break GameResult::Unfinished;
        }
    };
    LabelledGame { id, start, plies, choices: Vec::new(), result }
}

/// The result, if the scores so far leave no doubt.
fn adjudication<M>(plies: &[(M, Score)], last_mover: Side, halfmove_clock: u16) -> Option<GameResult> {
    // The latest scores, all from the last mover's view.
    let latest = |count| {
        plies.iter().rev().take(count).zip([1, -1].into_iter().cycle()).map(|(ply, sign)| ply.1.get() * sign)
    };
    let holds = |count, test: fn(i32) -> bool| plies.len() >= count && latest(count).all(test);
    if holds(WON_PLIES, |score| score >= WON_SCORE) {
        Some(GameResult::of(Some(last_mover)))
    } else if holds(WON_PLIES, |score| score <= -WON_SCORE) {
        Some(GameResult::of(Some(!last_mover)))
    } else {
        (halfmove_clock >= DRAW_HALFMOVE_CLOCK && holds(DRAW_PLIES, |score| score.abs() <= DRAW_SCORE))
            .then_some(GameResult::Draw)
    }
}
