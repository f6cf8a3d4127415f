//! The arbiter: plays any UCI or UCCI engines against each other under our rules.

mod adjudication;
mod answer;
mod checks;
mod client;
mod event;
mod external;
mod game;
mod game_settings;
mod go;
mod journal;
mod log;
mod openings;
pub mod page;
mod pgn_style;
mod process;
mod referee;
mod schedule;
mod spec;
mod spsa;
mod standings;
pub mod statistics;
mod table;

pub use adjudication::{Adjudication, DrawRule, ResignRule};
pub use answer::FIGURES;
pub use event::{Event, EventSettings, Run};
#[cfg(feature = "board")]
pub use external::EngineFault;
pub use external::{EngineError, ExternalEngine};
pub use game_settings::{GameSettings, with_repetition_rule};
pub use journal::Journal;
pub use log::{Filter, Level, Log};
pub use openings::Openings;
pub use pgn_style::PgnStyle;
pub use schedule::{Format, Schedule};
pub use spec::{EngineSpec, TimeControl};
pub use spsa::Tuning;
pub use standings::{Finished, Standings};
