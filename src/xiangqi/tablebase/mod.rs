//! Endgame tables with the distance to mate, for endings with one or two attackers (chariots, horses, cannons
//! and soldiers) and any guards (advisors and elephants).
//!
//! A table is made of rows. A row fixes every piece but the *lead*, the strongest attacker, and has a byte for
//! each of the lead's 90 squares. Colours are swapped so that the lead is Red's; a second attacker, of either
//! side, is the *partner*. The generator handles a whole row at once, as a bitboard of the lead's squares.
//!
//! | Modules | Job |
//! |---|---|
//! | `dtm`, `material`, `formation`, `layout`, `setup` | values, endings, and the index |
//! | `checked_map`, `table`, `snapshot`, `file` | finished tables, in memory and on disk |
//! | `setwise`, `row_board`, `captures`, `pass`, `repetition`, `generate` | retrograde analysis |
//! | `plan`, `tablebases` | building on demand |
//! | `draw_table` | draws with one attacker, whatever guards its own side has |

mod captures;
mod checked_map;
mod draw_table;
mod dtm;
pub mod file;
mod formation;
mod generate;
mod layout;
mod material;
mod pass;
mod plan;
mod repetition;
mod row_board;
mod setup;
mod setwise;
mod snapshot;
mod table;
mod tablebases;
#[cfg(test)]
mod tests;

pub use draw_table::DrawTable;
pub use dtm::Dtm;
pub use file::TableError;
pub use formation::warm_up;
pub use generate::{BuildError, generate, peak_bytes};
pub use material::Material;
pub use setup::few_attackers;
pub use snapshot::Snapshot;
pub use table::{Table, table_bytes};
pub use tablebases::Tablebases;
