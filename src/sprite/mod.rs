//! Sprites: what a game says about one, and the batch that draws them all.

mod batch;
mod custom;
#[cfg(test)]
mod layout_tests;
mod material;
mod retained;
mod run;
mod shapes;
mod style;

use std::f32::consts::TAU;

use glam::{BVec2, Vec2};

pub(crate) use self::batch::{Instance, upload};
pub use self::custom::{ShaderId, Shaders};
pub(crate) use self::material::Material;
pub use self::retained::{Batch, BatchId, Batches};
pub(crate) use self::run::{Instances, Run, Source, check_room, instance_buffer};
pub use self::shapes::NineSlice;
pub(crate) use self::style::Style;
pub use self::style::{Blend, Filter};
use crate::atlas::EntryId;
use crate::{Color, Picture};

/// Rotation is stored in 16 bits, which is off by at most 0.05 pixels at 1000 from the origin.
const STEPS_PER_TURN: f32 = 65_536.0;

/// A picture, and where and how to draw it.
///
/// ```
/// # use snowdrift::{Color, Picture, Sprite, glam::vec2};
/// # let picture = Picture::WHITE;
/// let hero = Sprite::new(picture).at(vec2(40.0, 90.0)).origin(vec2(12.0, 32.0)).flip_x(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    picture: Picture,
    position: Vec2,
    origin: Vec2,
    scale: Vec2,
    rotation: f32,
    flip: BVec2,
    tint: Color,
    blend: Blend,
    filter: Filter,
    depth: Option<f32>,
}

impl Sprite {
    /// `picture` at its own size, with its top-left corner at (0, 0).
    #[inline]
    pub fn new(picture: Picture) -> Self {
        Self {
            picture,
            position: Vec2::ZERO,
            origin: Vec2::ZERO,
            scale: Vec2::ONE,
            rotation: 0.0,
            flip: BVec2::FALSE,
            tint: Color::WHITE,
            blend: Blend::Alpha,
            filter: Filter::Nearest,
            depth: None,
        }
    }

    /// Puts the origin at `position` in the world.
    #[inline]
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Moves it by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        self.at(self.position + offset)
    }

    /// Sets the point that the sprite is placed by, and turns and scales about, in the picture's
    /// pixels from its top-left corner.
    #[inline]
    pub fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    /// Puts the origin in the middle of the picture.
    #[inline]
    pub fn centered(self) -> Self {
        self.origin(self.picture.size().as_vec2() / 2.0)
    }

    /// Stretches the picture. A negative factor mirrors it about the origin.
    #[inline]
    pub fn scale(self, scale: Vec2) -> Self {
        Self { scale, ..self }
    }

    /// Stretches the picture to `size` world pixels.
    #[inline]
    pub fn size(self, size: Vec2) -> Self {
        self.scale(size / self.picture.size().as_vec2())
    }

    /// Turns the sprite clockwise by `radians`.
    #[inline]
    pub fn rotation(self, radians: f32) -> Self {
        Self { rotation: radians, ..self }
    }

    /// Swaps the picture's left and right, in the same place.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        Self { flip: BVec2::new(flip, self.flip.y), ..self }
    }

    /// Swaps the picture's top and bottom, in the same place.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        Self { flip: BVec2::new(self.flip.x, flip), ..self }
    }

    /// Multiplies the picture's colour and opacity by `tint`.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets how its colour meets what is beneath it.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Sets how its picture is enlarged.
    #[inline]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets its place in a sorted [`Layer`](crate::Layer), instead of its y. Greater is in front.
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    #[inline]
    pub(crate) fn sort_depth(&self) -> f32 {
        self.depth.unwrap_or(self.position.y)
    }

    #[inline]
    pub(crate) fn entry(&self) -> Option<EntryId> {
        self.picture.entry
    }

    #[inline]
    pub(crate) fn style(&self) -> Style {
        Style { multiplies: self.blend == Blend::Multiply, filter: self.filter }
    }

    /// Folds origin, scale and flip into a corner and a signed size, which is all the GPU needs.
    /// Its texels are within its entry until it is [`located`](Instance::located).
    #[inline]
    pub(crate) fn instance(&self) -> Instance {
        let size = self.picture.stored_size().as_vec2() * self.scale;
        let (whole, offset) = (self.picture.size().as_vec2(), self.picture.trim_offset().as_vec2());
        let mut corner =
            Vec2::select(self.flip, whole - offset, offset) * self.scale - self.origin * self.scale;
        let mut turn = 0;
        if self.rotation != 0.0 {
            turn = (self.rotation * (STEPS_PER_TURN / TAU)).round() as i64 as u16;
            corner = direction(turn).rotate(corner);
        }
        let [r, g, b, a] = self.tint.premultiplied();
        Instance {
            corner: self.position + corner,
            size: Vec2::select(self.flip, -size, size),
            texels: self.picture.texels,
            layer: 0,
            turn,
            tint: [r, g, b, if self.blend == Blend::Add { 0 } else { a }],
        }
    }
}

/// Where the x axis points after a stored `turn`. It is exact for quarter turns, as in the shader.
pub(crate) fn direction(turn: u16) -> Vec2 {
    let axis = Vec2::from_angle(f32::from(turn) * (TAU / STEPS_PER_TURN));
    if turn.is_multiple_of(0x4000) { axis.round() } else { axis }
}
