//! The list of what to draw.

mod command;
mod layer;

use glam::{UVec2, Vec2, Vec4};

use self::command::Batched;
pub(crate) use self::command::{Command, CustomShading, Painting};
pub use self::layer::Layer;
use crate::atlas::EntryId;
use crate::cover::Caps;
use crate::render::ResolvedCamera;
use crate::sprite::{Instance, Run};
use crate::{
    BatchId, Camera, Color, CoverId, EffectId, Picture, Rect, ShaderId, SnowId, Sprite, Text, TileLayer,
};

/// What to draw in one frame, back to front. It needs no GPU.
///
/// Keep one and [`begin`](Self::begin) it again for each frame, and it stops allocating.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    size: UVec2,
    progress: f32,
    pub(crate) sprites: Vec<Instance>,
    /// For each sprite, what its picture is part of.
    pub(crate) entries: Vec<Option<EntryId>>,
    pub(crate) caps: Caps,
    pub(crate) commands: Vec<Command>,
    pub(crate) paintings: Vec<Painting>,
    /// The commands of all paintings.
    pub(crate) painted: Vec<Command>,
    camera: Option<Camera>,
    shading: Option<CustomShading>,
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
        self.entries.clear();
        self.caps.clear();
        self.paintings.clear();
        self.painted.clear();
        self.camera = None;
    }

    /// The target's size in pixels, or the picture's within [`Self::paint`].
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
        self.camera = Some(camera);
        self.commands.push(Command::Camera(camera));
    }

    /// Keeps all that follows inside a rectangle of the world, until the next clip or camera.
    /// Under a turned camera, that is the upright rectangle around it.
    pub fn clip(&mut self, rect: Option<Rect>) {
        self.commands.push(Command::Clip(rect));
    }

    /// Draws what `fill` adds to the layer, in order of depth. Sprites out of view are left out.
    pub fn sorted(&mut self, fill: impl FnOnce(&mut Layer)) {
        let mut layer = std::mem::take(&mut self.layer);
        layer.visible = self.resolved_camera().visible();
        fill(&mut layer);
        layer.drain_into(self);
        self.layer = layer;
    }

    /// Gives the sprites, text, tiles, batches and effects that `fill` draws a fragment function of your
    /// own, which sees `params`. Snow is drawn as usual.
    pub fn shaded(&mut self, shader: ShaderId, params: [Vec4; 4], fill: impl FnOnce(&mut Self)) {
        let outer = self.shading.replace((shader, params));
        self.commands.push(Command::Shader(self.shading));
        fill(self);
        self.shading = outer;
        self.commands.push(Command::Shader(outer));
    }

    /// Has `fill` draw on a picture of the atlas instead of the target, which clears it to
    /// `background` first if there is one. The picture keeps the result, and is a sprite like any other.
    ///
    /// `fill` starts with no camera, clip or shader. Paintings are made in the order that they
    /// end, and all before the frame itself is drawn.
    pub fn paint(&mut self, picture: Picture, background: Option<Color>, fill: impl FnOnce(&mut Self)) {
        let outer = (self.size, self.camera.take(), self.shading.take());
        self.size = picture.size();
        let first = self.commands.len();
        // Keeps the painting's first sprite from joining the run before it.
        self.commands.push(Command::Clip(None));
        fill(self);
        let start = self.painted.len();
        self.painted.extend(self.commands.drain(first.min(self.commands.len())..));
        self.paintings.push(Painting { picture, background, commands: start..self.painted.len() });
        (self.size, self.camera, self.shading) = outer;
    }

    /// Draws a sprite. Sprites in a row are one draw call, whatever their pictures.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.push(Batched::of(&sprite));
    }

    /// Draws each of `sprites`, such as those of a nine-slice or a label.
    #[inline]
    pub fn sprites(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        sprites.into_iter().for_each(|sprite| self.sprite(sprite));
    }

    /// Draws text in the pixel font. Its glyphs are sprites like any others.
    pub fn text(&mut self, text: Text<'_>) {
        self.sprites(text.sprites());
    }

    /// Draws those of a layer's tiles that the camera can see. They are sprites like any others.
    pub fn tiles(&mut self, tiles: &TileLayer) {
        let (resolved, center) = (self.resolved_camera(), self.camera_center());
        self.sprites(tiles.seen(resolved.visible(), center, resolved.view.axis.length()));
    }

    /// Draws a retained batch, as it stands when the frame is prepared.
    pub fn batch(&mut self, batch: BatchId) {
        self.commands.push(Command::Batch(batch));
    }

    /// Draws a snowfall.
    pub fn particles(&mut self, snow: SnowId) {
        self.commands.push(Command::Snow(snow));
    }

    /// Draws an effect. Emitters in a row are one draw call if they blend and filter alike.
    pub fn effect(&mut self, effect: EffectId) {
        self.commands.push(Command::Effect(effect));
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
        self.push_cap(cover, Batched::unstyled(&cap));
    }

    /// What parallax is measured by.
    pub(crate) fn camera_center(&self) -> Vec2 {
        self.camera.map_or(Vec2::ZERO, |camera| camera.center)
    }

    fn resolved_camera(&self) -> ResolvedCamera {
        self.camera.unwrap_or(Camera::screen(self.size, 1.0)).resolve(self.size)
    }

    #[inline]
    fn push(&mut self, Batched { instance, style, entry }: Batched) {
        let index = self.sprites.len() as u32;
        self.sprites.push(instance);
        self.entries.push(entry);
        match self.commands.last_mut() {
            Some(Command::Sprites(run)) if run.range.end == index && run.style == style => {
                run.extend(&instance)
            }
            _ => {
                let mut run = Run::at(index, style);
                run.extend(&instance);
                self.commands.push(Command::Sprites(run));
            }
        }
    }

    fn push_cap(&mut self, cover: CoverId, cap: Batched) {
        self.push(cap);
        self.caps.mark_last(&mut self.sprites, cover);
    }
}
