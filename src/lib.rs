//! An engine for Xiangqi and connect-five.
//!
//! # The map
//!
//! Each module imports only from those above it. The linked ones are the public API; the others serve the
//! command line.
//!
//! | Module | Job |
//! |---|---|
//! | `cpu`, `pages`, `lines`, `sealed` | instruction sets, table memory, line ends and checksummed files |
//! | [`game`] | the seam: what a game must offer, scores and outcomes |
//! | [`nnue`] | the network's inference and file; knows no game |
//! | [`xiangqi`], [`connect`] | the two games, which do not see each other |
//! | [`search`] | one alpha-beta search for any game |
//! | `protocol` | UCI and UCCI as pure functions on text |
//! | [`catalog`] | the games and evaluations on offer, and the [`Thinker`](catalog::Thinker) that plays them |
//! | [`engine`] | the reader and search threads under a host |
//! | [`records`] | PGN, XQF, DhtmlXQ and opening books |
//! | `arena`, `learn`, `review`, `tree` | the arbiter, training, game review and the textbook tree |
//! | [`cli`] | arguments and printing |
//!
//! # Embedding the engine
//!
//! ```
//! use wuxiang::catalog::Thinker;
//! use wuxiang::game::{Game, History, Ranks};
//! use wuxiang::search::{Control, Limits, Request};
//! use wuxiang::xiangqi::Position;
//!
//! let game = History::new(Position::from_fen("3k5/R8/9/9/9/9/9/9/9/4K3R w")?);
//! let request = Request::new(&game, Limits::depth(6));
//! let report = Thinker::new()?.think(request, &Control::default(), &mut |_iteration| {});
//! assert_eq!(report.score().mate_moves(), Some(1));
//! println!("{}", game.current().move_text(report.lines[0].moves[0], Ranks::FromZero));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
pub mod catalog;
pub mod cli;
pub mod connect;
mod cpu;
pub mod engine;
pub mod game;
mod learn;
mod lines;
pub mod nnue;
mod pages;
mod protocol;
pub mod records;
mod review;
mod sealed;
pub mod search;
mod tree;
pub mod xiangqi;

pub use pages::OutOfMemory;
pub use sealed::SealError;
