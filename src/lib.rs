//! An engine for Xiangqi and connect-five.
//!
//! # The map
//!
//! Each module imports only from those above it. The linked ones, and `cli::main`, are the public API.
//!
//! | Module | Job |
//! |---|---|
//! | `platform` | plumbing: instruction sets, memory, lines of text, frames and output files |
//! | [`game`] | what any user of a game needs: rules, history, scores and outcomes |
//! | [`nnue`] | the network's inference and file |
//! | [`search`] | one alpha-beta search, its parameters, and the hooks that it asks of a game |
//! | [`eval`] | the choice of evaluator |
//! | `protocol` | UCI and UCCI as pure functions on text |
//! | `playable` | what a game hands to the engine: evaluators, provers, options, notation and a drawing |
//! | [`xiangqi`], [`connect`] | the two games, each with all of those parts; they do not see each other |
//! | [`variants`] | the list of games |
//! | [`engine`] | the [`Engine`](engine::Engine) to embed, and the reader and search threads under a host |
//! | [`records`] | game files: PGN, XQF, DhtmlXQ and others |
//! | `tools` | the arbiter, training, game review, puzzles, diagrams, the library of games, the textbook tree, and the board in the browser |
//! | `cli` | arguments and printing |
//!
//! The last two rows are the Cargo features `tools` and `board`, which are on by default. With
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

#[cfg(doctest)]
#[doc = include_str!("../protocol-docs/embedding.md")]
struct EmbeddingManual;
