//! What the engine can say.

use std::time::Duration;

use super::OptionSpec;
use crate::game::Chances;

/// A score in the terms of both protocols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InfoScore {
    /// Anything but a mate.
    Estimate {
        /// For UCI: 100 is an even chance of winning.
        centipawns: i32,
        /// For UCCI: a horse is about 100.
        points: i32,
    },
    /// A mate in this many plies, negative or zero for the side that is mated.
    Mate(i32),
}

/// One line of a search's progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Info {
    pub depth: u32,
    pub seldepth: u32,
    /// The line's rank, from 1.
    pub multipv: usize,
    pub score: InfoScore,
    /// Whether the true score may be higher.
    pub is_lower_bound: bool,
    pub wdl: Option<Chances>,
    pub nodes: u64,
    pub nps: u64,
    pub hashfull: u32,
    pub tbhits: u64,
    pub time: Duration,
    pub pv: Vec<String>,
}

/// What the transposition table holds on a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Probed {
    pub best: Option<String>,
    /// A lower bound and its depth.
    pub lower: Option<(InfoScore, i32)>,
    /// An upper bound and its depth.
    pub upper: Option<(InfoScore, i32)>,
}

/// Something to tell the host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// The answer to `uci` or `ucci`, with these options.
    Handshake(Vec<OptionSpec>),
    /// The answer to `isready`.
    Ready,
    /// A search's progress.
    Info(Info),
    /// The score of a position without a legal move.
    FinalScore(InfoScore),
    /// The answer to `go`.
    BestMove {
        best: String,
        /// The expected reply.
        ponder: Option<String>,
        /// Whether the opponent's offer of a draw is accepted.
        accepts_draw: bool,
    },
    /// The answer to `go` when there is no move to give.
    NoMove,
    /// The answer to `stop` when nothing is being searched.
    AlreadyStopped,
    /// The answer to `probe`.
    Probed(Probed),
    /// `info string`.
    Message(String),
    /// An error, which may quote the host.
    Error(String),
    /// Lines for a person at a shell, printed as they are.
    Text(String),
    /// The answer to `quit`.
    Bye,
}
