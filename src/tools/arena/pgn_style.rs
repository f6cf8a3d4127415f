//! How an event's games are written: the notation, and what is said of each move.

use std::time::Duration;

use super::answer::{Answer, FIGURES};
use crate::game::Notation;
use crate::records::Record;
use crate::records::pgn::{self, Style};
use crate::variants::Playable;

/// The keys of `-pgnout`. Comments are spelt as fastchess spells them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PgnStyle {
    pub notation: Notation,
    /// Whether moves are instead written as the protocols write them.
    pub is_uci: bool,
    /// Whether the moves have no comments.
    pub is_minimal: bool,
    /// Whether each of [`FIGURES`] is shown.
    pub figures: [bool; FIGURES.len()],
    pub time_left: bool,
    /// The time of a move by our clock less that by the engine's own.
    pub latency: bool,
    pub pv: bool,
}

impl PgnStyle {
    /// The comment on the move of `answer`, after which the mover has `time_left`.
    pub(super) fn comment(&self, answer: &Answer, time_left: Option<Duration>) -> String {
        if self.is_minimal {
            return String::new();
        }
        let mut parts = vec![answer.summary()];
        parts.extend(
            time_left.filter(|_| self.time_left).map(|time| format!("tl={:.3}s", time.as_secs_f64())),
        );
        let latency = answer.own_time.map(|own| answer.time.as_secs_f64() - own.as_secs_f64());
        parts.extend(latency.filter(|_| self.latency).map(|seconds| format!("latency={seconds:.3}s")));
        for (((_, label), value), is_shown) in FIGURES.iter().zip(answer.figures).zip(self.figures) {
            parts.extend(value.filter(|_| is_shown).map(|value| format!("{label}={value}")));
        }
        parts.extend((self.pv && !answer.pv.is_empty()).then(|| format!("pv=\"{}\"", answer.pv)));
        parts.join(", ")
    }

    pub(super) fn write<G: Playable>(&self, record: &Record<G>) -> String {
        let style = if self.is_uci { Style::Protocol } else { Style::Plain };
        pgn::write_as(record, style(self.notation))
    }
}
