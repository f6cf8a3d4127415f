//! A game together with everything the engine has for it.

use std::sync::Arc;

use crate::connect::{self, eval::LineEvaluator};
use crate::eval::{AnyEvaluator, EvalConfig, Evaluation, Loaded, built_in};
use crate::game::{Evaluator, Game, History, Notation, Ranks, SearchHooks, narrowed};
use crate::nnue::{Features, NetworkEvaluator};
use crate::picture::Drawable;
use crate::prover::{Endings, ExactScores, MateSearch, RootProver};
use crate::search::{Control, Line, Probe, Report, Request};
use crate::xiangqi::book::Book;
use crate::xiangqi::{self, RepetitionRule, automata::CompoundAutomaton, eval::TermEvaluator, eval::Weights};

/// A game that the engine and its tools can play.
pub trait Playable: SearchHooks + Features + Drawable {
    /// The game's hand-written evaluation.
    type Hce: Evaluator<Self>;

    /// Why a move as a person wrote it was rejected.
    type NotationError: std::error::Error;

    /// Whether the choice of [`Notation`] makes a difference.
    const HAS_NOTATIONS: bool;

    /// The PGN tags that name the two players.
    const PLAYER_TAGS: [&'static str; 2] = ["White", "Black"];

    /// The legal move that `text` names, in any notation of the game.
    fn read_move(&self, text: &str) -> Result<Self::Move, Self::NotationError>;

    /// The moves that one word stands for, each as the protocols take it: `4453` is four moves of connect-N.
    fn single_moves(&self, word: &str) -> Vec<String> {
        vec![word.to_owned()]
    }

    /// A legal move as people write it.
    fn write_move(&self, mv: Self::Move, notation: Notation) -> String;

    /// The evaluator that `eval_config` selects for this game and board.
    fn evaluator(&self, eval_config: &EvalConfig) -> AnyEvaluator<Self::Hce> {
        #[expect(deprecated, reason = "older implementations have only the old name")]
        self.judge(eval_config)
    }

    #[doc(hidden)]
    #[deprecated(note = "renamed to `evaluator`; implement one of the two")]
    fn judge(&self, eval_config: &EvalConfig) -> AnyEvaluator<Self::Hce> {
        self.evaluator(eval_config)
    }

    /// The hand-written evaluation's view of the position, as lines of text.
    fn explain(&self, eval_config: &EvalConfig, ranks: Ranks) -> Vec<String>;

    /// Narrows `request` by what can be proved of its position, and returns the exact scores if all can be.
    fn consult(
        _prover: &mut RootProver,
        _request: &mut Request<Self>,
        _control: &Control,
    ) -> Option<ExactScores<Self::Move>> {
        None
    }

    /// The endgame tables that are ready for the search below the root.
    #[doc(hidden)]
    fn tables(_endings: &Endings) -> Option<Probe<Self>> {
        None
    }

    /// This position under `rule`, in a game that can repeat.
    #[doc(hidden)]
    fn under(self, _rule: RepetitionRule) -> Self {
        self
    }

    /// One of the `allowed` moves that `book` has for the latest position, at random.
    #[doc(hidden)]
    fn book_move(_history: &History<Self>, _book: &Book, _allowed: &[Self::Move]) -> Option<Self::Move> {
        None
    }

    /// After each iteration: the mates that the game's own prover knows by now, and the nodes that it has just spent.
    #[doc(hidden)]
    fn prove_mates(
        _mates: &mut MateSearch,
        _request: &Request<Self>,
        _control: &Control,
        _report: &Report<Self::Move>,
    ) -> (Vec<Line<Self::Move>>, u64) {
        (Vec::new(), 0)
    }

    /// For self-play: this position with unequal material, if the game has such and `seed` finds one.
    #[doc(hidden)]
    fn at_odds(&self, _seed: u64) -> Option<Self> {
        None
    }

    /// For self-play: an ending, likewise.
    #[doc(hidden)]
    fn random_ending(_seed: u64) -> Option<Self> {
        None
    }

    /// The constraint table, for games that have one.
    fn constraints(&self, _ranks: Ranks) -> Option<Vec<String>> {
        None
    }
}

fn weights(eval_config: &EvalConfig) -> Arc<Weights> {
    match (&eval_config.loaded, eval_config.evaluation) {
        (Some(Loaded::Weights(weights)), _) => Arc::clone(weights),
        (_, Evaluation::Static) => Arc::new(Weights::guessed()),
        _ => Arc::clone(&built_in::WEIGHTS),
    }
}

impl Playable for xiangqi::Position {
    type Hce = TermEvaluator;
    type NotationError = xiangqi::notation::NotationError;

    const HAS_NOTATIONS: bool = true;
    const PLAYER_TAGS: [&'static str; 2] = Self::SIDE_NAMES;

    fn read_move(&self, text: &str) -> Result<xiangqi::Move, Self::NotationError> {
        self.read_move(text)
    }

    fn write_move(&self, mv: xiangqi::Move, notation: Notation) -> String {
        self.write_move(mv, notation)
    }

    fn evaluator(&self, eval_config: &EvalConfig) -> AnyEvaluator<TermEvaluator> {
        let has_own_weights = matches!(eval_config.loaded, Some(Loaded::Weights(_)));
        match eval_config.network_for(self, &built_in::XIANGQI_NETWORK).filter(|_| !has_own_weights) {
            Some(network) => AnyEvaluator::Network(NetworkEvaluator::new(network)),
            None => AnyEvaluator::Hce(TermEvaluator(weights(eval_config))),
        }
    }

    fn explain(&self, eval_config: &EvalConfig, _: Ranks) -> Vec<String> {
        weights(eval_config).breakdown(self).to_string().lines().map(String::from).collect()
    }

    fn consult(
        prover: &mut RootProver,
        request: &mut Request<Self>,
        control: &Control,
    ) -> Option<ExactScores<xiangqi::Move>> {
        prover.begin_xiangqi(request, control)
    }

    fn tables(endings: &Endings) -> Option<Probe<Self>> {
        endings.probe()
    }

    fn under(self, rule: RepetitionRule) -> Self {
        self.with_repetition_rule(rule)
    }

    fn book_move(history: &History<Self>, book: &Book, allowed: &[xiangqi::Move]) -> Option<xiangqi::Move> {
        // Where a position has come again, only the search knows the rules on repetition.
        book.choose(history.current(), allowed, &mut fastrand::Rng::new()).filter(|_| !history.has_recurred())
    }

    fn prove_mates(
        mates: &mut MateSearch,
        request: &Request<Self>,
        control: &Control,
        report: &Report<xiangqi::Move>,
    ) -> (Vec<Line<xiangqi::Move>>, u64) {
        mates.advance(request, control, report)
    }

    fn at_odds(&self, seed: u64) -> Option<Self> {
        xiangqi::starts::at_odds(self, &mut fastrand::Rng::with_seed(seed))
    }

    fn random_ending(seed: u64) -> Option<Self> {
        xiangqi::starts::random_ending(&mut fastrand::Rng::with_seed(seed))
    }

    fn constraints(&self, ranks: Ranks) -> Option<Vec<String>> {
        Some(CompoundAutomaton::new(self).table(ranks))
    }
}

impl Playable for connect::Position {
    type Hce = LineEvaluator;
    type NotationError = connect::MoveError;

    const HAS_NOTATIONS: bool = false;

    fn read_move(&self, text: &str) -> Result<connect::Cell, connect::MoveError> {
        let text = narrowed(text);
        let text = text.trim_end_matches(['+', '#']);
        self.geometry()
            .column_spelt(text)
            .map_or_else(|| self.parse_move(text, Self::RANKS), |column| self.drop_in(column))
    }

    fn single_moves(&self, word: &str) -> Vec<String> {
        self.geometry().single_moves(&narrowed(word))
    }

    fn write_move(&self, cell: connect::Cell, _: Notation) -> String {
        self.move_text(cell, Self::RANKS)
    }

    fn evaluator(&self, eval_config: &EvalConfig) -> AnyEvaluator<LineEvaluator> {
        eval_config
            .network_for(self, &built_in::CONNECT5_NETWORK)
            .map_or(AnyEvaluator::Hce(LineEvaluator), |network| {
                AnyEvaluator::Network(NetworkEvaluator::new(network))
            })
    }

    fn consult(
        prover: &mut RootProver,
        request: &mut Request<Self>,
        control: &Control,
    ) -> Option<ExactScores<connect::Cell>> {
        prover.prove(request, control)
    }

    fn explain(&self, _: &EvalConfig, ranks: Ranks) -> Vec<String> {
        connect::eval::explain(self, ranks)
    }
}
