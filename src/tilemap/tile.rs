//! What one cell holds.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3};
use std::num::NonZeroU32;

use glam::Vec2;

use super::Layout;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// On hexagons, `TRANSPOSE` is a turn of 60° and this one of 120°.
const THIRD_TURN: u32 = 1 << 28;
/// These bits hold one more than the id, so that an empty cell takes no more room than a full one.
const ID: u32 = THIRD_TURN - 1;

/// Which of a layer's pictures a cell shows, and which way round.
///
/// The transposition comes before the flips, as in Tiled. With `flip_x`, it is a quarter turn clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Tile(NonZeroU32);

impl Tile {
    /// The picture numbered `id`, from 0.
    pub const fn new(id: u32) -> Self {
        // An id too large to store becomes one that no layer has.
        Self(NonZeroU32::MIN.saturating_add(if id < ID { id } else { ID - 1 }))
    }

    /// The number of its picture.
    pub const fn id(self) -> u32 {
        (self.0.get() & ID) - 1
    }

    /// Swaps left and right.
    pub fn flip_x(self, flip: bool) -> Self {
        self.with(FLIP_X, flip)
    }

    /// Swaps top and bottom.
    pub fn flip_y(self, flip: bool) -> Self {
        self.with(FLIP_Y, flip)
    }

    /// Swaps x and y: a flip about the diagonal from the top-left corner.
    pub fn transpose(self, transpose: bool) -> Self {
        self.with(TRANSPOSE, transpose)
    }

    /// Turns it clockwise by so many sixths of a turn, from 0 to 3, in a hexagonal layer. This takes the
    /// place of transposing there, and with both flips it makes the other turns.
    pub fn hex_turns(self, sixths: u32) -> Self {
        self.with(TRANSPOSE, sixths & 1 != 0).with(THIRD_TURN, sixths & 2 != 0)
    }

    /// A global id of Tiled's, whose four flags are the same as these.
    #[cfg(feature = "formats")]
    pub(crate) fn from_tiled(bits: u32) -> Option<Self> {
        (bits & ID != 0).then(|| Self(Self::new(bits & ID).0 | bits & !ID))
    }

    fn with(self, flag: u32, set: bool) -> Self {
        Self(Self::new(self.id()).0 | self.0.get() & !flag | if set { flag } else { 0 })
    }

    /// How to draw a picture of `size` this way round: the turn about its middle, its flips before
    /// that, and how far its middle moves for its bottom-left corner to stay.
    #[inline]
    pub(crate) fn turned(self, layout: Layout, size: Vec2) -> (f32, [bool; 2], Vec2) {
        let [flip_x, flip_y, transposed, third] =
            [FLIP_X, FLIP_Y, TRANSPOSE, THIRD_TURN].map(|flag| self.0.get() & flag != 0);
        if layout.is_hexagonal() {
            (FRAC_PI_3 * f32::from(u8::from(transposed) + 2 * u8::from(third)), [flip_x, flip_y], Vec2::ZERO)
        } else if transposed {
            (FRAC_PI_2, [flip_y, !flip_x], Vec2::splat((size.y - size.x) / 2.0))
        } else {
            (0.0, [flip_x, flip_y], Vec2::ZERO)
        }
    }
}
