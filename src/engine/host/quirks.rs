//! Where the engine departs from the protocols to suit a particular host.
//!
//! Each quirk has a test of the same name in `tests/suite/quirks.rs`, and a row in `protocol-docs/hosts.md`.

use std::time::Duration;

use crate::game::Side;
use crate::platform::runtime;
use crate::protocol::{Command, Go, Setup, SideClock};

/// What the host has given away about itself. Quirks that take no `self` apply to any host.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quirks {
    pub sent_bare_position: bool,
    pub began_game: bool,
    /// A named `UCI_Variant` came while `began_game` was false.
    pub named_variant_first: bool,
    /// How many of the [`FAIRYGROUND_STEPS`] have come in a row.
    fairyground_steps: u8,
}

/// `UCI_Variant`, `ucinewgame`, `position startpos` and another `position`.
const FAIRYGROUND_STEPS: u8 = 4;
/// Lines that arrive closer together than this were sent together.
const ONE_WRITE: Duration = Duration::from_millis(20);

impl Quirks {
    /// Follows the order of the host's commands.
    pub fn note(&mut self, command: &Command) {
        self.fairyground_steps = match (self.fairyground_steps, command) {
            (FAIRYGROUND_STEPS, _) => FAIRYGROUND_STEPS,
            (_, Command::SetOption { name, .. }) if name == "UCI_Variant" => 1,
            (1, Command::NewGame) => 2,
            (2, Command::Position(setup)) if *setup == Setup::default() => 3,
            (3, Command::Position(_)) => FAIRYGROUND_STEPS,
            (3, Command::NewGame | Command::IsReady | Command::Stop) => 3,
            _ => 0,
        };
    }

    /// A search breaks the sequence that [`Quirks::note`] follows.
    pub fn note_search(&mut self) {
        if self.fairyground_steps < FAIRYGROUND_STEPS {
            self.fairyground_steps = 0;
        }
    }

    /// Cyclone's dialect, which has ranks 0-9, greets with plain `uci`; only its position lines tell it apart.
    pub fn bare_position_counts_from_zero(setup: &Setup) -> bool {
        setup.is_bare
    }

    /// Hosts made for Fairy-Stockfish have ranks 1-10, and name the variant before the first new game.
    pub fn early_variant_counts_from_one(self) -> bool {
        self.named_variant_first
    }

    /// fairyground has ranks 1-10 too, but may start a game before it names the variant. It then sets up the start
    /// position without searching it.
    pub fn unsearched_start_counts_from_one(self) -> bool {
        self.fairyground_steps == FAIRYGROUND_STEPS
    }

    /// XBoard lets a stone be put on any empty cell, and uci2wb has no way to refuse a move: it would call the game
    /// drawn. The adapter names the variant after the first new game, and sends `btime` first.
    pub fn misplaced_drop_falls(self, go: &Go) -> bool {
        self.began_game && !self.named_variant_first && go.has_black_clock_first
    }

    /// A script that sends `probe` together with a search of fixed size wants that search's result.
    pub fn probe_sent_with_go_waits(go: &Go, since_go: Duration) -> bool {
        !go.ponder && !go.is_infinite() && !go.is_timed() && since_go < ONE_WRITE
    }

    /// Sylvan means a fixed time by `go time T` alone. In UCCI that is the whole clock, and spending it would
    /// forfeit, so this waits for Sylvan's other habit, a bare position.
    pub fn lone_time_is_fixed(self, go: &Go) -> bool {
        let is_alone = go.own.increment.or(go.moves_to_go).is_none() && !go.has_opponent_clock;
        self.sent_bare_position && go.own.time.is_some() && is_alone
    }

    /// uci2wb sends a fixed time together with clocks at zero.
    pub fn movetime_beats_zero_clock(go: &Go, clock: SideClock) -> bool {
        go.move_time.is_some() && clock.time == Some(0)
    }

    /// A host that gives only the other side's clock has mixed the colours up, and still wants a move in time.
    pub fn other_clock_stands_in(go: &Go, side: Side) -> bool {
        go.by_side[side].time.is_none()
    }

    /// uci2wb can lose the opponent's move, and hang the game, if the `stop` after a ponder miss is answered
    /// at once. The pause also lets its next `go` arrive, for the quirk below.
    pub fn ponder_miss_pause() {
        runtime::sleep(Duration::from_millis(4));
    }

    /// Against a quick opponent uci2wb may send the next `go` without waiting for the answer to a missed
    /// ponder, and then play that answer. Other hosts count on both answers, and send `wtime` first.
    pub fn overtaken_ponder_is_unanswered(missed: &Go) -> bool {
        missed.has_black_clock_first
    }

    /// variantfishtest ends a game as drawn on `cp 0` with a one-move PV, so a game that goes on shows `cp 1`.
    pub fn zero_score_claims_draw(centipawns: i32, pv_length: usize) -> bool {
        centipawns == 0 && pv_length == 1
    }

    /// LiGround and others set standard options, such as `UCI_Chess960`, that we never listed.
    pub fn unlisted_uci_option_is_ignored(name: &str) -> bool {
        name.starts_with("UCI_")
    }
}
