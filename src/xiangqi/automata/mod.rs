//! The rules of movement as a compound automaton, after Zhang Enhai, Li Yanping and Zhu Junwei,
//! "Multi-Automata Compound Model of Chinese Chess and Evaluation Methods" (2011).
//!
//! Each of the 32 pieces is a finite automaton whose state is its square and whose events are its moves.
//! A 32 x 32 table joins them: the diagonal holds each piece's own rule, and cell (a, b) what b does to
//! a's moves. A move is legal when its own rule allows it and no cell forbids it.
//!
//! The model shares no code with the bitboard generator, and is its oracle in the tests.

mod automaton;
mod compound;
mod violation;

pub use compound::CompoundAutomaton;
pub use violation::{Constraint, Placed, Violation};
