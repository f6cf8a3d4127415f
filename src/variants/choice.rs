//! Works out the variant from a name and a board size that arrive one option at a time.

use super::{UnknownVariant, Variant};
use crate::connect::Geometry;

/// One of the sizes of a connect board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardSize {
    Columns,
    Rows,
    /// The stones in a row that win.
    Run,
}

impl BoardSize {
    pub const fn max(self) -> u32 {
        [64, 127, Geometry::MAX_RUN as u32][self as usize]
    }
}

/// What the options say of the variant. Sizes that do not fit are kept, since the next may make them fit.
#[derive(Default)]
pub struct VariantChoice {
    /// `UCI_Variant`, unless it is `auto`.
    named: Option<Variant>,
    /// By [`BoardSize`]; 0 leaves the variant's own.
    sizes: [usize; 3],
}

impl VariantChoice {
    pub fn set_name(&mut self, named: Option<Variant>) {
        self.named = named;
        if self.variant().is_err() {
            self.sizes = [0; 3];
        }
    }

    pub fn set_size(&mut self, size: BoardSize, value: usize) {
        self.sizes[size as usize] = value;
    }

    pub fn variant(&self) -> Result<Variant, UnknownVariant> {
        let base = match self.named {
            Some(Variant::Connect(geometry)) => geometry,
            None if self.sizes != [0; 3] => Geometry::CONNECT5,
            _ => return Ok(Variant::Xiangqi),
        };
        let size = |index: usize, own: usize| if self.sizes[index] == 0 { own } else { self.sizes[index] };
        let geometry = Geometry::new(size(0, base.columns()), size(1, base.rows()), size(2, base.run()))?;
        Ok(Variant::Connect(geometry))
    }
}
