//! The integration tests, in one binary so that they link once. Those that need more than Rust are ignored;
//! `.ci/run` runs them.

#[cfg(unix)]
mod arbiter;
mod bad_input;
mod corpora;
mod hosts;
mod learning;
mod manual;
mod parsers;
mod proofs;
mod protocol;
#[cfg(unix)]
mod real_hosts;
mod records;
mod rules;
mod search;
mod support;
mod tools;
mod xiangqi;
