//! An engine for Xiangqi and connect-five.
//!
//! # The map
//!
//! Each module imports only from those above it. The linked ones, and `cli::main`, are the public API.
//!
//! | Module | Job |
//! |---|---|
//! | `platform`, `storage` | instruction sets and table memory; lines and checksummed frames |
//! | [`game`] | the seam: what a game must offer, scores and outcomes |
//! | [`nnue`] | the network's inference and file; knows no game |
//! | [`xiangqi`], [`connect`] | the two games, which do not see each other |
//! | [`search`] | one alpha-beta search for any game |
//! | `protocol` | UCI and UCCI as pure functions on text |
//! | [`eval`], [`prover`], [`picture`] | the choice of evaluator; proofs and endgame tables at the root; boards to draw |
//! | [`variants`] | the list of games, each with all of the above |
//! | [`engine`] | the [`Engine`](engine::Engine) to embed, and the reader and search threads under a host |
//! | [`records`] | PGN, XQF, DhtmlXQ and opening books |
//! | `arena`, `learn`, `review`, `tree` | the arbiter, training, game review and the textbook tree |
//! | `board` | the page in the browser, and its server |
//! | `cli` | arguments and printing |
//!
//! The last three rows are the Cargo features `tools` and `board`, which are on by default. With
//! `default-features = false` you compile neither them nor their dependencies.
//!
//! # Embedding the engine
//!
//! ```
//! use wuxiang::engine::Engine;
//! use wuxiang::game::{Game, History, Ranks};
//! use wuxiang::search::{Control, Limits, Request};
//! use wuxiang::xiangqi::Position;
//!
//! let game = History::new(Position::from_fen("3k5/R8/9/9/9/9/9/9/9/4K3R w")?);
//! let request = Request::new(&game, Limits::depth(6));
//! let report = Engine::new()?.think(request, &Control::default(), &mut |_iteration| {});
//! assert_eq!(report.score().mate_moves(), Some(1));
//! println!("{}", game.current().move_text(report.lines[0].moves[0], Ranks::FromZero));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![cfg_attr(not(feature = "tools"), allow(unused, reason = "some helpers serve only the tools"))]

#[cfg(feature = "tools")]
pub mod cli;
pub mod connect;
pub mod engine;
pub mod eval;
pub mod game;
pub mod nnue;
mod platform;
mod playable;
mod protocol;
pub mod records;
pub mod search;
#[cfg(feature = "tools")]
mod tools;
pub mod variants;
pub mod xiangqi;

pub use platform::OutOfMemory;
pub use platform::frame::FrameError;
