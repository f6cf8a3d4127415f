//! Builds the `WHERE` clauses of searches. What the user typed only ever becomes a parameter.

use rusqlite::types::Value;
use rusqlite::{Params, params_from_iter};

use super::names::folded;
use super::positions::PositionKey;
use super::rows::SEGMENT_GAMES;
use crate::game::Side;

/// The parameters of one statement.
#[derive(Default)]
pub(super) struct Parameters(Vec<Value>);

impl Parameters {
    /// Adds `value`, and returns the placeholder that stands for it.
    pub fn add(&mut self, value: impl Into<Value>) -> String {
        self.0.push(value.into());
        format!("?{}", self.0.len())
    }

    pub fn values(&self) -> impl Params {
        params_from_iter(&self.0)
    }

    /// A condition on `games`: the name of `side`'s player contains `part`.
    pub fn player_is(&mut self, side: Side, part: &str) -> String {
        let column = ["red", "black"][side];
        format!("{column} IN (SELECT name FROM names WHERE instr(name, {}))", self.add(folded(part)))
    }

    /// A condition on `positions`: the row is of `key`. It names every segment, so that each is one look-up.
    pub fn position_is(&mut self, key: PositionKey) -> String {
        format!(
            "segment IN (
                WITH RECURSIVE segments (number) AS (
                    SELECT max(id) / {SEGMENT_GAMES} FROM games
                    UNION ALL SELECT number - 1 FROM segments WHERE number > 0
                ) SELECT number FROM segments
            ) AND key = {}",
            self.add(key.0)
        )
    }
}
