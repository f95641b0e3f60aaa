//! How a layer's cells are arranged.
//!
//! Every arrangement is a lattice of rows and columns at an even pitch. Diamonds and hexagons take
//! every other point of it, as one colour does on a chessboard.

use glam::{BVec2, DVec2, IVec2, UVec2, dvec2, ivec2};

/// How a [`TileLayer`](crate::TileLayer)'s cells are arranged, and so in which order they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Rectangles, drawn row by row.
    Orthogonal {
        /// Whether they are drawn from the right, and from the bottom.
        reversed: BVec2,
    },
    /// Diamonds, with x running down to the right and y down to the left. The top corner of
    /// cell (0, 0) is at the layer's origin.
    Isometric,
    /// Diamonds or hexagons, with every other row or column shifted by half a cell.
    Staggered {
        /// Whether columns are shifted down, instead of rows to the right.
        columns: bool,
        /// Whether the even ones are shifted, instead of the odd ones.
        even: bool,
        /// For hexagons, the length of the two edges that lie along the axis that is staggered.
        hex_side: Option<u32>,
    },
}

impl Default for Layout {
    fn default() -> Self {
        Self::Orthogonal { reversed: BVec2::FALSE }
    }
}

impl Layout {
    pub(super) fn is_hexagonal(self) -> bool {
        matches!(self, Self::Staggered { hex_side: Some(_), .. })
    }

    /// The size of a cell. A staggered one loses a pixel if its two slopes could not otherwise be equal.
    pub(crate) fn cell(self, size: UVec2) -> DVec2 {
        let Self::Staggered { .. } = self else { return size.as_dvec2() };
        let side = self.flat_side();
        (((size.as_dvec2() - side) / 2.0).trunc() * 2.0 + side).max(DVec2::splat(2.0))
    }

    pub(super) fn pitch(self, size: UVec2) -> DVec2 {
        let cell = self.cell(size);
        if let Self::Orthogonal { .. } = self { cell } else { (cell + self.flat_side()) / 2.0 }
    }

    /// A hexagon's edge along the axis that is staggered.
    fn flat_side(self) -> DVec2 {
        let Self::Staggered { columns, hex_side: Some(side), .. } = self else { return DVec2::ZERO };
        f64::from(side) * if columns { DVec2::X } else { DVec2::Y }
    }

    /// The point of the lattice at the top-left corner of the rectangle around `cell`.
    pub(super) fn point_of(self, cell: IVec2) -> DVec2 {
        let (x, y) = (f64::from(cell.x), f64::from(cell.y));
        match self {
            Self::Orthogonal { .. } => dvec2(x, y),
            Self::Isometric => dvec2(x - y - 1.0, x + y),
            Self::Staggered { columns: true, even, .. } => {
                dvec2(x, 2.0 * y + f64::from(cell.x & 1 ^ i32::from(even)))
            }
            Self::Staggered { even, .. } => dvec2(2.0 * x + f64::from(cell.y & 1 ^ i32::from(even)), y),
        }
    }

    /// The cell at a point of the lattice, if it has one.
    #[inline]
    pub(super) fn cell_at(self, IVec2 { x, y }: IVec2) -> Option<IVec2> {
        match self {
            Self::Orthogonal { .. } => Some(ivec2(x, y)),
            Self::Isometric => ((x ^ y) & 1 == 1).then(|| ivec2(y + x + 1, y - x - 1) / 2),
            Self::Staggered { columns, even, .. } => ((x ^ y) & 1 == i32::from(even)).then_some(if columns {
                ivec2(x, y >> 1)
            } else {
                ivec2(x >> 1, y)
            }),
        }
    }

    /// The least and the greatest point of the cells from `first` to `last`.
    pub(super) fn span(self, first: IVec2, last: IVec2) -> [DVec2; 2] {
        let second = (first + 1).min(last);
        let points = [
            first,
            last,
            second,
            ivec2(first.x, last.y),
            ivec2(last.x, first.y),
            ivec2(second.x, last.y),
            ivec2(last.x, second.y),
            ivec2(second.x, first.y),
            ivec2(first.x, second.y),
        ];
        let points = points.map(|cell| self.point_of(cell));
        [points.into_iter().fold(DVec2::MAX, DVec2::min), points.into_iter().fold(DVec2::MIN, DVec2::max)]
    }
}
