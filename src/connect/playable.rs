//! Hands connect-N's parts to the engine.

use std::sync::{Arc, LazyLock};

use super::eval::LineEvaluator;
use super::prover::{Prover, Style};
use super::{Cell, Geometry, MoveError, Position};
use crate::game::{Game, Notation, narrowed};
use crate::nnue::Network;
use crate::playable::{GameOption, GameOptions, Playable, errors};
use crate::protocol::{OptionKind, OptionSpec, parse_combo};

/// `protocol-docs/training.md` has the recipe.
static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
    let network = Network::from_bytes(include_bytes!("connect5.nnue"), &Position::empty(Geometry::CONNECT5));
    Arc::new(network.expect("the built-in network is valid"))
});

/// UCCI's three styles. We have no risky one, so it plays as the normal one.
const STYLES: &[&str] = &["normal", "solid", "risky"];

/// Connect-N's one option belongs to its prover.
#[derive(Default)]
pub struct Options;

impl GameOptions<Position> for Options {
    type Prover = Prover;

    const ALL: &[GameOption<Self, Prover>] = &[GameOption {
        spec: OptionSpec::new("Style", "style", OptionKind::Combo(STYLES)),
        clears_hash: false,
        set: |_, prover, text| {
            let style = |index: usize| [Style::Normal, Style::Solid, Style::Normal][index];
            errors(parse_combo(STYLES, text).map(|index| prover.style = style(index)))
        },
    }];
}

impl Playable for Position {
    type Hce = LineEvaluator;
    type Prover = Prover;
    type Options = Options;
    type NotationError = MoveError;

    const HAS_NOTATIONS: bool = false;

    fn built_in_network(&self) -> Option<&'static Arc<Network>> {
        (self.geometry() == Geometry::CONNECT5).then(|| &*NETWORK)
    }

    fn read_move(&self, text: &str) -> Result<Cell, MoveError> {
        let text = narrowed(text);
        let text = text.trim_end_matches(['+', '#']);
        let column = self.geometry().column_spelt(text);
        column.map_or_else(|| self.parse_move(text, Self::RANKS), |column| self.drop_in(column))
    }

    fn write_move(&self, cell: Cell, _: Notation) -> String {
        self.move_text(cell, Self::RANKS)
    }

    fn single_moves(&self, word: &str) -> Vec<String> {
        self.geometry().single_moves(&narrowed(word))
    }
}
