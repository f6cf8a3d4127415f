//! The integration tests, in one binary so that they link once. Those that need more than Rust are ignored;
//! `.ci/run` runs them.

#[cfg(feature = "tools")]
mod analysts;
#[cfg(feature = "tools")]
mod arbiter;
#[cfg(feature = "tools")]
mod arbiter_flags;
mod bad_input;
#[cfg(feature = "board")]
mod board;
#[cfg(feature = "tools")]
mod book;
mod cases;
#[cfg(feature = "tools")]
mod coaching;
#[cfg(all(unix, feature = "tools"))]
mod contest;
#[cfg(feature = "tools")]
mod corpora;
mod embedding;
#[cfg(feature = "tools")]
mod exports;
#[cfg(all(unix, feature = "tools"))]
mod files;
mod hosts;
mod knowledge;
#[cfg(feature = "tools")]
mod learning;
#[cfg(feature = "tools")]
mod library;
mod manual;
#[cfg(feature = "tools")]
mod masters;
mod mutations;
mod parsers;
mod proofs;
mod protocol;
mod quirks;
mod reading;
#[cfg(all(unix, feature = "tools"))]
mod real_hosts;
#[cfg(feature = "tools")]
mod records;
#[cfg(feature = "tools")]
mod released;
mod rules;
mod search;
#[cfg(feature = "tools")]
mod spsa;
#[cfg_attr(not(feature = "tools"), allow(dead_code))]
mod support;
#[cfg(feature = "tools")]
mod tables;
#[cfg(feature = "tools")]
mod tools;
mod xiangqi;
