//! The board in the browser: one page, and the server that lends it the rules, the records and the engine.
//!
//! The page owns the game and sends it with each call, so the server keeps nothing for a tab. That is why tabs
//! cannot disturb each other, and why a page goes on after the server is restarted. What must last, the page has
//! saved in the library. `protocol-docs/board.md` lists the modules of the page.

mod api;
mod assets;
mod chinese;
mod engines;
mod error;
mod exports;
mod files;
mod games;
mod lessons;
mod reading;
mod replies;
mod searches;
mod server;
mod shown;
mod stream;
mod tree;
mod view;

pub use api::{Api, Launch};
pub use server::{MAX_BODY_BYTES, serve};
