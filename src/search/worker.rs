//! The state of one search thread, and the steps that every kind of node shares.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::eval_cache::EvalCache;
use super::histories::{Continuations, Histories, MoveKey, NO_MOVE};
use super::node::NodeType;
use super::tt::{Entry, TranspositionTable};
use super::{Control, Limits, Probe, Request, Selectivity};
use super::{SearchHooks, SearchParams};
use crate::game::{Evaluator, Key, MAX_PLY, Move, Rules, Score};

/// Nodes between looks at the clock and the stop flags.
const POLL_INTERVAL: u64 = 512;
/// Nodes that the first iteration may take whatever the limits, so that there is a searched move to play.
const GRACE_NODES: u64 = 10_000;

/// The search was cut off. A node that sees this writes neither table nor history.
pub struct Aborted;

/// What all threads of one search share. It is aligned so that no cache line of it also holds the busy
/// stack of the thread that made it.
#[repr(align(128))]
pub struct Shared<'a> {
    pub tt: &'a TranspositionTable,
    pub control: &'a Control,
    pub limits: Limits,
    #[cfg(feature = "tuning")]
    pub params: SearchParams,
    /// Nodes of all threads, up to each one's last poll.
    pub nodes: AtomicU64,
    /// Set by the main thread to call the helpers off.
    pub finished: AtomicBool,
}

/// What one thread keeps from search to search.
#[derive(bytemuck::Zeroable)]
pub struct ThreadData {
    histories: Histories,
    eval_cache: EvalCache,
}

/// The search stack's entry for one ply.
#[derive(Clone, Copy)]
pub struct StackEntry<M> {
    /// The corrected static evaluation, or `None` in check.
    pub static_eval: Option<Score>,
    /// The move that led here, unless it was a null move, and the plies by which it is reduced.
    pub last_move: Option<MoveKey>,
    pub reduction: i32,
    /// The history slots of the moves that led here.
    pub continuations: Continuations,
    /// The quiet move that last cut off at this ply.
    pub killer: Option<M>,
    /// Cut-offs at this ply since the grandparent began.
    pub cutoff_count: i32,
    /// The move that a singular search leaves out.
    pub excluded: Option<M>,
}

pub struct Worker<'a, G: SearchHooks, E> {
    pub shared: &'a Shared<'a>,
    pub histories: &'a mut Histories,
    eval_cache: &'a mut EvalCache,
    evaluator: &'a mut E,
    pub rules: Rules,
    pub tables: Option<Probe<G>>,
    /// Since the last poll.
    tbhits: u64,
    pub selectivity: Selectivity,
    /// The game's latest positions, then those of the line being searched.
    path: Vec<G>,
    root: usize,
    pub stack: [StackEntry<G::Move>; MAX_PLY + 3],
    /// The principal variation from each ply, last move first.
    pub pv: Vec<Vec<G::Move>>,
    pub nodes: u64,
    nodes_shared: u64,
    next_poll: u64,
    pub seldepth: usize,
    /// The iteration under way.
    pub root_depth: i32,
}

impl<'a, G: SearchHooks, E: Evaluator<G>> Worker<'a, G, E> {
    pub fn new(
        request: &Request<G>,
        shared: &'a Shared,
        ThreadData { histories, eval_cache }: &'a mut ThreadData,
        evaluator: &'a mut E,
    ) -> Self {
        // No real repetition is this long, and the cap keeps a node's cost independent of the game's length.
        const REMEMBERED_PLIES: usize = 256;
        let positions = request.history.positions();
        let mut path = Vec::with_capacity(REMEMBERED_PLIES + MAX_PLY + 1);
        path.extend_from_slice(&positions[positions.len().saturating_sub(REMEMBERED_PLIES)..]);
        Self {
            shared,
            histories,
            eval_cache,
            evaluator,
            rules: request.rules_in_force(),
            tables: None,
            tbhits: 0,
            selectivity: request.selectivity,
            root: path.len() - 1,
            path,
            stack: [StackEntry {
                static_eval: None,
                last_move: None,
                reduction: 0,
                continuations: [NO_MOVE; 4],
                killer: None,
                cutoff_count: 0,
                excluded: None,
            }; MAX_PLY + 3],
            pv: vec![Vec::new(); MAX_PLY + 2],
            nodes: 0,
            nodes_shared: 0,
            next_poll: 0,
            seldepth: 0,
            root_depth: 0,
        }
    }

    pub fn position(&self) -> &G {
        &self.path[self.path.len() - 1]
    }

    pub fn params(&self) -> &'a SearchParams {
        #[cfg(feature = "tuning")]
        return &self.shared.params;
        #[cfg(not(feature = "tuning"))]
        const {
            &G::PARAMS
        }
    }

    pub fn is_selective(&self) -> bool {
        matches!(self.selectivity, Selectivity::Full)
    }

    /// Starts loading the table entry of the position after `mv`, which takes as long as playing and evaluating it.
    #[inline(always)]
    pub fn prefetch_child(&self, mv: G::Move) {
        let position = self.position();
        let key = position.key_after(mv);
        let clock = if position.is_noisy(mv) { 0 } else { position.halfmove_clock().saturating_add(1) };
        self.shared.tt.prefetch(self.with_clock(key, clock));
        self.eval_cache.prefetch(key);
    }

    /// Steps from the node at `ply` to its child.
    #[inline(always)]
    pub fn make_move(&mut self, mv: G::Move, ply: usize) {
        let parent = self.path.len() - 1;
        self.note_move(Some(MoveKey::of(&self.path[parent], mv)), ply);
        // `push` would copy the position twice.
        self.path.extend_from_within(parent..parent + 1);
        self.path[parent + 1].play(mv);
        self.nodes += 1;
    }

    /// Steps from the node at `ply` to `next`, the same position with the other side to move.
    pub fn make_null_move(&mut self, next: G, ply: usize) {
        self.shared.tt.prefetch(self.tt_key(&next));
        self.note_move(None, ply);
        self.path.push(next);
        self.nodes += 1;
    }

    fn note_move(&mut self, key: Option<MoveKey>, ply: usize) {
        let ([a, b, c, _], child) = (self.stack[ply].continuations, &mut self.stack[ply + 1]);
        (child.last_move, child.reduction) = (key, 0);
        child.continuations = [key.map_or(NO_MOVE, |key| key.slot), a, b, c];
    }

    pub fn unmake_move(&mut self) {
        self.path.truncate(self.path.len() - 1);
    }

    /// Returns to the root after an abort.
    pub fn unwind(&mut self) {
        self.path.truncate(self.root + 1);
    }

    /// The first step of every node: its score if the game or the stack ends here, or a table has it.
    #[inline(always)]
    pub fn enter<NT: NodeType>(&mut self, ply: usize) -> Result<Option<Score>, Aborted> {
        if NT::PV {
            self.pv[ply].clear();
        }
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.seldepth = self.seldepth.max(ply);
        let mut terminal_score = G::terminal_score(&self.path, ply, self.rules);
        if let (Some(probe), None) = (&self.tables, terminal_score) {
            terminal_score = probe(self.position()).map(|score| score.mate_closer_by(-(ply as i32)));
            self.tbhits += u64::from(terminal_score.is_some());
        }
        Ok(if terminal_score.is_none() && ply >= MAX_PLY { Some(Score::DRAW) } else { terminal_score })
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        let Shared { control, limits, finished, .. } = self.shared;
        let total = self.total_nodes();
        let nodes_left = limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(total));
        self.next_poll = self.nodes + nodes_left.min(POLL_INTERVAL);
        let is_over = control.is_stopped()
            || finished.load(Relaxed)
            || nodes_left == 0
            || limits.time.is_some_and(|budget| control.has_used(budget.hard));
        if is_over && (self.root_depth > 1 || self.nodes > GRACE_NODES) { Err(Aborted) } else { Ok(()) }
    }

    /// Adds this thread's nodes and table hits to the shared counts, and returns that of the nodes.
    pub fn total_nodes(&mut self) -> u64 {
        if self.tbhits > 0 {
            self.shared.control.count_tbhits(std::mem::take(&mut self.tbhits));
        }
        let fresh = self.nodes - std::mem::replace(&mut self.nodes_shared, self.nodes);
        self.shared.nodes.fetch_add(fresh, Relaxed) + fresh
    }

    /// The key of `position` in the TT. Scores fade as the move limit comes closer, so a position has an entry
    /// for each span of its halfmove clock.
    #[inline(always)]
    pub fn tt_key(&self, position: &G) -> Key {
        self.with_clock(position.key(), position.halfmove_clock())
    }

    #[inline(always)]
    fn with_clock(&self, key: Key, halfmove_clock: u16) -> Key {
        Key(key.0 ^ Key::mix(u64::from(halfmove_clock) / self.params().tt_clock_divisor as u64).0)
    }

    /// The TT entry for this node, and its move if that is a candidate here.
    #[inline(always)]
    pub fn probe(&self, ply: usize) -> (Option<Entry>, Option<G::Move>) {
        let position = self.position();
        let entry = if self.is_selective() { self.shared.tt.probe(self.tt_key(position), ply) } else { None };
        let Some(mv) = entry.and_then(|entry| G::Move::from_code(entry.move_code)) else {
            return (entry, None);
        };
        (entry, if position.is_pseudo_legal(mv) { Some(mv) } else { None })
    }

    pub fn store(&self, ply: usize, entry: Entry) {
        if self.is_selective() {
            self.shared.tt.store(self.tt_key(self.position()), ply, entry);
        }
    }

    /// Whether the move limit is so near that scores from other paths to this position do not hold.
    pub fn nears_move_limit(&self) -> bool {
        self.position().halfmove_clock().saturating_add(self.params().tt_move_limit_margin as u16)
            >= self.rules.move_limit
    }

    #[inline(always)]
    pub fn evaluate(&mut self, ply: usize) -> Score {
        self.histories.prefetch_correction(self.position(), self.stack[ply].continuations);
        let (key, is_selective) = (self.position().key(), self.is_selective());
        let mut evaluate = || self.evaluator.evaluate(&self.path[self.root..]);
        if is_selective { self.eval_cache.get_or_insert_with(key, evaluate) } else { evaluate() }
    }

    /// What the correction history adds to the static evaluation.
    #[inline(always)]
    pub fn correction(&self, ply: usize) -> i32 {
        self.histories.correction(self.position(), self.stack[ply].continuations)
            * self.params().correction_weight
            / 64
    }

    /// `raw`, scaled down as the move limit comes closer, with `correction` added.
    #[inline(always)]
    pub fn corrected(&self, raw: Score, correction: i32) -> Score {
        Score::estimate(self.rules.faded(raw, self.position().halfmove_clock()).get() + correction)
    }

    /// `score`, except that a lead over `beta` is trusted only as far as `depth` warrants.
    pub fn blend_fail_high(&self, score: Score, beta: Score, depth: i32) -> Score {
        let is_estimate = self.is_selective() && !score.is_decisive() && !beta.is_decisive();
        if is_estimate && score > beta { beta + (score - beta) * depth / (depth + 1) } else { score }
    }

    pub fn update_correction(&mut self, ply: usize, bonus: i32) {
        self.histories.update_correction(
            &self.path[self.path.len() - 1],
            self.stack[ply].continuations,
            bonus,
        );
    }

    /// Makes `mv`, followed by the child's best line, the best line from `ply`.
    pub fn update_pv(&mut self, ply: usize, mv: G::Move) {
        self.pv.swap(ply, ply + 1);
        self.pv[ply].push(mv);
    }
}
