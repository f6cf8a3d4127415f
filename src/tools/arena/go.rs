//! Writes the `go` command.

use std::time::Duration;

use super::EngineSpec;
use crate::game::Side;
use crate::protocol::Dialect;
use crate::search::Clock;

/// The words after `go` or `go ponder`, each with a space before it. `clocks` holds each side's, if it has one.
pub fn limits(spec: &EngineSpec, side: Side, clocks: [Option<Clock>; 2], counts_seconds: bool) -> String {
    let mut words = String::new();
    let amount = |time: Duration| if counts_seconds { time.as_secs().into() } else { time.as_millis() };
    if let Some(own) = clocks[side] {
        let other = clocks[!side].unwrap_or(own);
        let ucci_clock = |prefix: &str, clock: Clock| match clock.moves_to_go {
            Some(moves) => format!(" {prefix}time {} {prefix}movestogo {moves}", amount(clock.remaining)),
            None => format!(
                " {prefix}time {} {prefix}increment {}",
                amount(clock.remaining),
                amount(clock.increment)
            ),
        };
        if spec.dialect == Dialect::Ucci {
            words += &(ucci_clock("", own) + &ucci_clock("opp", other));
        } else {
            let [w, b] = if side == Side::First { [own, other] } else { [other, own] };
            let [wtime, btime] = [w, b].map(|clock| amount(clock.remaining).max(1));
            words += &format!(
                " wtime {wtime} btime {btime} winc {} binc {}",
                amount(w.increment),
                amount(b.increment)
            );
            words.extend(own.moves_to_go.map(|moves| format!(" movestogo {moves}")));
        }
    }
    words.extend(spec.move_time.map(|time| match spec.dialect {
        Dialect::Uci => format!(" movetime {}", time.as_millis()),
        Dialect::Ucci => format!(" time {} movestogo 1", amount(time)),
    }));
    words.extend(spec.depth.map(|depth| format!(" depth {depth}")));
    words.extend(spec.nodes.map(|nodes| format!(" nodes {nodes}")));
    words
}
