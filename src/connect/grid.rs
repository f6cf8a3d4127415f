//! Lines, threats and columns, computed for the whole board at once.

use super::Geometry;
use super::bits::Bits;

/// A board's geometry with its masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid<B> {
    pub geometry: Geometry,
    /// Every cell.
    pub board: B,
    /// The lowest row.
    pub bottom: B,
    /// The top row and every second one below it: the even rows, if the height is even.
    pub upper: B,
}

impl<B: Bits> Grid<B> {
    /// `geometry` must fit in `B`.
    pub fn new(geometry: Geometry) -> Self {
        let bottom: u128 = (0..geometry.columns()).map(|column| geometry.cell(column, 0).bit()).sum();
        let rows = |step| B::narrow((0..geometry.rows()).rev().step_by(step).map(|row| bottom << row).sum());
        Self { geometry, board: rows(1), bottom: B::narrow(bottom), upper: rows(2) }
    }

    /// Runs `work` with the geometry known at compile time if it is connect-five's, whose 128-bit shifts are
    /// then several times faster.
    #[inline(always)]
    pub fn specialised<R>(&self, work: impl Fn(&Self) -> R) -> R {
        match self.geometry {
            Geometry::CONNECT5 => work(&Self { geometry: Geometry::CONNECT5, ..*self }),
            _ => work(self),
        }
    }

    /// The steps in cell number along a line: up, across, and the two diagonals.
    pub fn directions(&self) -> [usize; 4] {
        let stride = self.geometry.stride();
        [1, stride, stride - 1, stride + 1]
    }

    pub fn column(&self, column: usize) -> B {
        B::narrow(1).up(self.geometry.rows()).minus(B::narrow(1)).up(column * self.geometry.stride())
    }

    /// The column of the lowest of `cells`.
    pub fn column_of(&self, cells: B) -> B {
        self.column(cells.lowest_index() / self.geometry.stride())
    }

    /// `cells`, and the unused bits above the columns, reflected left to right.
    #[inline(always)]
    pub fn mirrored(&self, cells: B) -> B {
        let (columns, stride) = (self.geometry.columns(), self.geometry.stride());
        let (column, mut mirror) = (B::narrow(1).up(stride).minus(B::narrow(1)), B::NONE);
        for index in 0..columns {
            mirror |= (cells.down(index * stride) & column).up((columns - 1 - index) * stride);
        }
        mirror
    }

    /// The cells on which a stone would land.
    pub fn playable(&self, occupied: B) -> B {
        occupied.plus(self.bottom) & self.board
    }

    /// In each column, the cells up to the lowest of `cells`, which is included; all, if it has none.
    pub fn up_to_lowest(&self, cells: B) -> B {
        let stops = cells | !self.board;
        (stops ^ stops.minus(self.bottom)) & self.board
    }

    /// The first cell of each line in direction `step` that lies wholly in `cells`.
    pub fn line_starts(&self, cells: B, step: usize) -> B {
        // Doubling the length each time takes fewer shifts than adding one.
        let (mut starts, mut length) = (cells, 1);
        while length < self.geometry.run() {
            let growth = length.min(self.geometry.run() - length);
            starts &= starts.down(growth * step);
            length += growth;
        }
        starts
    }

    #[inline(always)]
    pub fn has_line(&self, cells: B) -> bool {
        let mut starts = B::NONE;
        for step in self.directions() {
            starts |= self.line_starts(cells, step);
        }
        starts.any()
    }

    /// The cells, empty or not, on which one more stone would give `stones` a line.
    #[inline(always)]
    pub fn completions(&self, stones: B) -> B {
        let others = self.geometry.run() - 1;
        let mut found = !B::NONE;
        for below in 1..others + 1 {
            found &= stones.up(below);
        }
        for step in self.directions().into_iter().skip(1) {
            // `behind[n]`: the cells with n stones in a row behind them.
            let mut behind = [!B::NONE; Geometry::MAX_RUN];
            for n in 1..others + 1 {
                behind[n] = behind[n - 1] & stones.up(n * step);
            }
            let mut ahead = !B::NONE;
            for n in 0..others + 1 {
                found |= ahead & behind[others - n];
                ahead &= stones.down((n + 1) * step);
            }
        }
        found & self.board
    }

    /// The starts of the lines in direction `step` that lie in `stones` and `gaps`. Element n holds those
    /// with exactly n + 1 gaps.
    #[inline(always)]
    pub fn lines_by_gaps<const N: usize>(&self, stones: B, gaps: B, step: usize) -> [B; N] {
        let (mut gapless, mut exactly) = (!B::NONE, [B::NONE; N]);
        for offset in 0..self.geometry.run() {
            let (stone, gap) = (stones.down(offset * step), gaps.down(offset * step));
            for n in (0..N).rev() {
                exactly[n] = (exactly[n] & stone) | (if n == 0 { gapless } else { exactly[n - 1] } & gap);
            }
            gapless &= stone;
        }
        exactly
    }

    /// Every cell of the lines in direction `step` that begin at `starts`.
    pub fn line_cells(&self, starts: B, step: usize) -> B {
        let (mut cells, mut length) = (starts, 1);
        while length < self.geometry.run() {
            let growth = length.min(self.geometry.run() - length);
            cells |= cells.up(growth * step);
            length += growth;
        }
        cells
    }

    /// Every cell of the lines that lie wholly in `cells`.
    #[inline(always)]
    pub fn in_lines(&self, cells: B) -> B {
        let mut found = B::NONE;
        for step in self.directions() {
            found |= self.line_cells(self.line_starts(cells, step), step);
        }
        found
    }

    /// Of the `playable` cells, those after which the owner of `stones` and `threats` threatens to win at once.
    #[inline(always)]
    pub fn forcing_moves(&self, playable: B, stones: B, threats: B) -> B {
        let mut cells = self.board.down(1);
        for below in 1..self.geometry.run() - 1 {
            cells &= stones.up(below);
        }
        ((cells | threats.down(1)) & playable) | self.prospects(stones, playable)
    }

    /// The `gaps` of the lines, other than upright ones, that lack just two stones and both among `gaps`.
    #[inline(always)]
    pub fn prospects(&self, stones: B, gaps: B) -> B {
        let mut cells = B::NONE;
        for step in self.directions().into_iter().skip(1) {
            let [_, two_gaps] = self.lines_by_gaps(stones, gaps, step);
            cells |= self.line_cells(two_gaps, step);
        }
        cells & gaps
    }

    /// Of the `playable` cells, those that do not let an opponent with `threats` win at once.
    pub fn safe_moves(&self, playable: B, threats: B) -> B {
        let forced = playable & threats;
        let options = if !forced.any() {
            playable
        } else if forced.without_lowest().any() {
            B::NONE
        } else {
            forced
        };
        options & !threats.down(1)
    }
}
