//! UCI and UCCI as text: a line in becomes a [`Command`], and an [`Event`] becomes a line out.
//!
//! Both directions are pure functions that know no game. Every spelling of either protocol is read in
//! both, so only rendering needs the [`Dialect`].

mod command;
mod dialect;
mod event;
mod option;
mod parse;
mod render;

pub use command::{Command, Go, Setup, SideClock};
pub use dialect::Dialect;
pub use event::{Event, Info, InfoScore, Probed};
pub use option::{OptionKind, OptionSpec, ValueError, parse_check, parse_combo, parse_spin, parse_text};
pub use parse::{ParseError, parse};
pub use render::render;
