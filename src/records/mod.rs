//! Game records. `protocol-docs/records.md` lists the formats and the limits.

mod binary;
mod error;
pub(crate) mod export;
mod limits;
pub(crate) mod openings;
pub mod pgn;
mod record;
mod setup;
mod source;
mod text;

pub(crate) use binary::xqf::write as to_xqf;
pub(crate) use error::OnIllegalMove;
pub use error::{Fault, RecordError};
pub(crate) use limits::{MAX_GAME_BYTES, MAX_GAME_MOVES, MAX_NESTING};
pub use record::{AnyRecord, Node, Record, Tags, Variation};
pub(crate) use record::{GLYPH_MARKS, half_moves_before, with_record};
pub use source::read;
pub(crate) use source::{ReadOptions, read_with};
pub(crate) use text::dhtmlxq::write as to_dhtmlxq;
