//! The list of what to draw.

use std::ops::Range;

use glam::{UVec2, Vec2};

use crate::sprite::Instance;
use crate::{Camera, SnowId, Sprite, Text};

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Camera(Camera),
    /// A run of [`Frame::sprites`].
    Sprites(Range<u32>),
    Particles(SnowId),
}

/// What to draw in one frame, back to front. It needs no GPU.
///
/// Keep one and [`begin`](Self::begin) it again for each frame, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    size: UVec2,
    progress: f32,
    pub(crate) sprites: Vec<Instance>,
    pub(crate) commands: Vec<Command>,
}

impl Frame {
    /// An empty frame for a target of `size` pixels, which shows the latest step as it ended.
    pub fn new(size: UVec2) -> Self {
        Self { size, progress: 1.0, ..Self::default() }
    }

    /// Empties the frame for a target of `size` pixels. It will show the moment `progress` of the
    /// way from the step before the latest (0) to the latest (1).
    pub fn begin(&mut self, size: UVec2, progress: f32) {
        self.size = size;
        self.progress = progress;
        self.sprites.clear();
        self.commands.clear();
    }

    /// The target's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// How far this frame lies from the step before the latest (0) to the latest (1).
    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// Where to draw something that moved from `before` to `now` in the latest step.
    pub fn between(&self, before: Vec2, now: Vec2) -> Vec2 {
        now + (before - now) * (1.0 - self.progress)
    }

    /// Looks through `camera` at all that follows. Until then, world pixels are the target's.
    pub fn camera(&mut self, camera: Camera) {
        self.commands.push(Command::Camera(camera));
    }

    /// Draws a sprite. Sprites in a row are one draw call, whatever their pictures.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        let index = self.sprites.len() as u32;
        self.sprites.push(sprite.instance());
        match self.commands.last_mut() {
            Some(Command::Sprites(run)) => run.end = index + 1,
            _ => self.commands.push(Command::Sprites(index..index + 1)),
        }
    }

    /// Draws text. Its glyphs are sprites like any others.
    pub fn text(&mut self, text: Text<'_>) {
        text.sprites().for_each(|glyph| self.sprite(glyph));
    }

    /// Draws a snowfall.
    pub fn particles(&mut self, snow: SnowId) {
        self.commands.push(Command::Particles(snow));
    }
}
