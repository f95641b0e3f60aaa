//! What a feature is given to prepare its draw items.

use super::pass::{Draw, DrawItem, DrawList};
use super::view::{ResolvedCamera, Scissor};
use crate::gpu::{BoundGroup, Uniforms};
use crate::{Atlas, Rect, Stats, Target};

/// One pass while it is being prepared: its target, and the camera and clip of the moment.
pub(crate) struct DrawContext<'a> {
    pub target: Target,
    /// Whether it is the frame's own pass. Those with intermediate targets are all drawn before it.
    pub is_final: bool,
    pub camera: ResolvedCamera,
    /// The camera's view, as a uniform.
    pub view: BoundGroup,
    pub scissor: Scissor,
    pub atlas: &'a Atlas,
    pub uniforms: &'a mut Uniforms,
    pub stats: &'a mut Stats,
    pub list: &'a mut DrawList,
}

impl DrawContext<'_> {
    /// Adds an item in front of those so far.
    pub fn draw(&mut self, item: DrawItem) {
        self.stats.draw_calls += 1;
        self.stats.indexed_draws += u32::from(matches!(item.draw, Draw::Indexed { .. }));
        self.list.items.push(item);
    }

    /// This also ends any clip.
    pub fn set_camera(&mut self, camera: ResolvedCamera) {
        (self.camera, self.view, self.scissor) = (camera, self.uniforms.push(&camera.view), camera.scissor);
    }

    /// Keeps what follows inside a rectangle of the world.
    pub fn set_clip(&mut self, rect: Option<Rect>) {
        let ResolvedCamera { view, scissor, .. } = self.camera;
        let pixels = rect.map(|rect| view.pixels_around(rect));
        self.scissor = pixels.map_or(scissor, |pixels| scissor.cut_to(pixels));
    }

    /// How many pixels of the target one world pixel is wide.
    pub fn zoom(&self) -> f32 {
        self.camera.view.axis.length()
    }
}
