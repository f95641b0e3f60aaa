//! What one cell holds.

use std::f32::consts::FRAC_PI_2;
use std::num::NonZeroU32;

use glam::{Vec2, vec2};

use crate::{Picture, Sprite};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const TRANSPOSE: u32 = 1 << 29;
/// These bits hold one more than the id, so that an empty cell takes no more room than a full one.
const ID: u32 = TRANSPOSE - 1;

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

    fn with(self, flag: u32, set: bool) -> Self {
        Self(Self::new(self.id()).0 | self.0.get() & !flag | if set { flag } else { 0 })
    }

    /// Its `picture`, `scale` times enlarged, with its bottom-left corner at `foot`.
    #[inline]
    pub(super) fn sprite(self, picture: Picture, foot: Vec2, scale: f32) -> Sprite {
        let [flip_x, flip_y, transposed] = [FLIP_X, FLIP_Y, TRANSPOSE].map(|flag| self.0.get() & flag != 0);
        let (sprite, size) = (Sprite::new(picture).scale(Vec2::splat(scale)), picture.size().as_vec2());
        if transposed {
            sprite.origin(size).rotation(FRAC_PI_2).flip_x(flip_y).flip_y(!flip_x).at(foot)
        } else {
            sprite.origin(vec2(0.0, size.y)).flip_x(flip_x).flip_y(flip_y).at(foot)
        }
    }
}
