//! A camera resolved for one target: its view uniform and scissor rectangle.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use crate::Rect;

/// A camera worked out for one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ResolvedCamera {
    pub view: View,
    pub scissor: Scissor,
    /// The part of the magnification that comes from [`Scaling`](crate::Scaling).
    pub scale: f32,
}

impl ResolvedCamera {
    pub fn visible(&self) -> Rect {
        Rect::around(self.scissor.rect().corners().map(|pixel| self.view.to_world(pixel)))
    }
}

/// The pixels of the target that a camera may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scissor {
    pub min: UVec2,
    pub size: UVec2,
}

impl Scissor {
    pub fn whole(size: UVec2) -> Self {
        Self { min: UVec2::ZERO, size }
    }

    /// The part of it that lies in `pixels`, which may be none.
    pub fn cut_to(self, pixels: Rect) -> Self {
        let [min, max] = [pixels.min, pixels.max()]
            .map(|corner| corner.round().as_uvec2().clamp(self.min, self.min + self.size));
        Self { min, size: max.saturating_sub(min) }
    }

    pub fn set(self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_scissor_rect(self.min.x, self.min.y, self.size.x, self.size.y);
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.min.as_vec2(), size: self.size.as_vec2() }
    }
}

/// `View` of `shaders/common/view.wesl`.
///
/// A matrix would mix the large `center` with small terms, and lose far-off sprites' precision.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub(crate) struct View {
    pub center: Vec2,
    pub axis: Vec2,
    pub origin: Vec2,
    pub target_size: Vec2,
}

impl View {
    pub fn to_pixels(self, point: Vec2) -> Vec2 {
        self.origin + self.axis.rotate(point - self.center)
    }

    /// The upright rectangle of pixels around a rectangle of the world.
    pub fn pixels_around(self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.to_pixels(corner)))
    }

    pub fn to_world(self, pixel: Vec2) -> Vec2 {
        self.center + inverse(self.axis).rotate(pixel - self.origin)
    }
}

/// The axis that undoes the turn and scale of `axis`.
pub(crate) fn inverse(axis: Vec2) -> Vec2 {
    Vec2::new(axis.x, -axis.y) / axis.length_squared()
}
