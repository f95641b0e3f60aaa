//! The list of what to draw.

use std::ops::Range;

use glam::{UVec2, Vec2};

use crate::sprite::Instance;
use crate::{Camera, CoverId, SnowId, Sprite, Text};

/// `CAP` of `shaders/cover/cap.wgsl`.
pub(crate) const CAP: u16 = 0x8000;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Camera(Camera),
    /// A run of [`Frame::sprites`], and the cover of any snow caps among them.
    Sprites {
        run: Range<u32>,
        caps: Option<CoverId>,
    },
    Particles(SnowId),
    Cover(CoverId),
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
        self.push(sprite.instance(), None);
    }

    /// Draws text. Its glyphs are sprites like any others.
    pub fn text(&mut self, text: Text<'_>) {
        text.sprites().for_each(|glyph| self.sprite(glyph));
    }

    /// Draws a snowfall.
    pub fn particles(&mut self, snow: SnowId) {
        self.commands.push(Command::Particles(snow));
    }

    /// Draws the snow that lies in a cover.
    pub fn cover(&mut self, cover: CoverId) {
        self.commands.push(Command::Cover(cover));
    }

    /// Draws a picture of the snow on a roof or a tree, as far as `cover` is deep beneath it.
    ///
    /// The picture's alpha says how soon each pixel whitens: 255 first, 0 never. The alpha of the
    /// sprite's tint scales the depth. Caps share a draw call with the sprites around them.
    pub fn snow_cap(&mut self, cover: CoverId, cap: Sprite) {
        let instance = cap.instance();
        self.push(Instance { layer: instance.layer | CAP, ..instance }, Some(cover));
    }

    #[inline]
    fn push(&mut self, instance: Instance, cover: Option<CoverId>) {
        let index = self.sprites.len() as u32;
        self.sprites.push(instance);
        match self.commands.last_mut() {
            Some(Command::Sprites { run, caps })
                if cover.zip(*caps).is_none_or(|(one, other)| one == other) =>
            {
                (run.end, *caps) = (index + 1, caps.or(cover));
            }
            _ => self.commands.push(Command::Sprites { run: index..index + 1, caps: cover }),
        }
    }
}
