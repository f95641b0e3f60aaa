//! The list of what to draw.

mod layer;

use std::ops::Range;

use glam::{UVec2, Vec2};

pub use self::layer::Layer;
use crate::sprite::{Instance, Style};
use crate::{Camera, CoverId, Rect, SnowId, Sprite, Text};

/// `CAP` of `shaders/cover/cap.wgsl`.
pub(crate) const CAP: u16 = 0x8000;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Camera(Camera),
    Clip(Option<Rect>),
    /// A run of [`Frame::sprites`], and the cover of any snow caps among them.
    Sprites {
        run: Range<u32>,
        style: Style,
        caps: Option<CoverId>,
    },
    Particles(SnowId),
    Cover(CoverId),
}

/// A sprite, ready to join a run.
#[derive(Clone, Copy, Debug)]
struct Batched {
    instance: Instance,
    style: Style,
    /// Set for a snow cap.
    cover: Option<CoverId>,
}

impl Batched {
    #[inline]
    fn of(sprite: &Sprite) -> Self {
        Self { instance: sprite.instance(), style: sprite.style(), cover: None }
    }

    fn cap(cover: CoverId, cap: &Sprite) -> Self {
        let instance = cap.blend(Default::default()).instance();
        Self {
            instance: Instance { layer: instance.layer | CAP, ..instance },
            style: Style::default(),
            cover: Some(cover),
        }
    }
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
    /// Empty between uses, and kept for its memory.
    layer: Layer,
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

    /// Keeps all that follows inside a rectangle of the world, until the next clip or camera.
    /// Under a turned camera, that is the upright rectangle around it.
    pub fn clip(&mut self, rect: Option<Rect>) {
        self.commands.push(Command::Clip(rect));
    }

    /// Draws what `fill` adds to the layer, in order of depth.
    pub fn sorted(&mut self, fill: impl FnOnce(&mut Layer)) {
        let mut layer = std::mem::take(&mut self.layer);
        fill(&mut layer);
        layer.drain_into(self);
        self.layer = layer;
    }

    /// Draws a sprite. Sprites in a row are one draw call, whatever their pictures.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.push(Batched::of(&sprite));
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
    /// sprite's tint scales the depth. Caps share a draw call with the sprites around them, and
    /// always have the default blend and filter.
    pub fn snow_cap(&mut self, cover: CoverId, cap: Sprite) {
        self.push(Batched::cap(cover, &cap));
    }

    #[inline]
    fn push(&mut self, Batched { instance, style, cover }: Batched) {
        let index = self.sprites.len() as u32;
        self.sprites.push(instance);
        match self.commands.last_mut() {
            Some(Command::Sprites { run, style: shared, caps })
                if style == *shared && cover.zip(*caps).is_none_or(|(one, other)| one == other) =>
            {
                (run.end, *caps) = (index + 1, caps.or(cover));
            }
            _ => self.commands.push(Command::Sprites { run: index..index + 1, style, caps: cover }),
        }
    }
}
