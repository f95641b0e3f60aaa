//! From world pixels to the target's pixels.

use glam::{UVec2, Vec2};

use crate::Rect;
use crate::error::{Result, check_range, check_vector};
use crate::rect::MAX_COORDINATE;
use crate::render::{ResolvedCamera, Scissor, View};

/// How the world is enlarged to suit the target, before any zoom.
///
/// The scale is a whole number, so that pixel art stays even. Only a target smaller than the
/// size asked for gets a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scaling {
    /// One world pixel is one pixel of the target.
    #[default]
    None,
    /// Exactly this much of the world shows, with bars around it.
    Letterbox(UVec2),
    /// At least this much of the world shows, and more of it fills the rest of the target.
    Fill(UVec2),
}

/// Which part of the world is shown, and how large.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the world in the middle of the picture.
    pub center: Vec2,
    /// Magnification, on top of `scaling`.
    pub zoom: f32,
    /// How far the camera is turned clockwise, in radians.
    pub rotation: f32,
    /// How the world suits the size of the target.
    pub scaling: Scaling,
    /// The pixels of the target to show it in, if not all of them: one half of a split screen, say.
    pub viewport: Option<Rect>,
    /// Whether to pan by whole pixels of the target, so that still sprites never shift against each other.
    pub snaps: bool,
}

impl Camera {
    /// A camera on `center`, with no zoom, rotation or scaling.
    pub const fn at(center: Vec2) -> Self {
        Self { center, zoom: 1.0, rotation: 0.0, scaling: Scaling::None, viewport: None, snaps: false }
    }

    /// Shows the world from (0, 0) to `size`, as large as fits, with bars around it.
    pub fn letterbox(size: UVec2) -> Self {
        Self { scaling: Scaling::Letterbox(size), ..Self::at(size.as_vec2() / 2.0) }
    }

    /// Puts (0, 0) at the top-left corner of a `target`, with each world pixel `zoom` wide.
    pub fn screen(target: UVec2, zoom: f32) -> Self {
        Self { zoom, ..Self::at((target / 2).as_vec2() / zoom) }
    }

    /// The point of the world that shows at `pixel` of a `target`.
    pub fn screen_to_world(&self, target: UVec2, pixel: Vec2) -> Vec2 {
        self.resolve(target).view.to_world(pixel)
    }

    /// The pixel of a `target` at which `point` of the world shows.
    pub fn world_to_screen(&self, target: UVec2, point: Vec2) -> Vec2 {
        self.resolve(target).view.to_pixels(point)
    }

    /// The smallest rectangle of the world that holds all that shows on a `target`.
    pub fn visible(&self, target: UVec2) -> Rect {
        self.resolve(target).visible()
    }

    /// How many pixels of a `target` one world pixel is wide: scaling and zoom together.
    pub fn magnification(&self, target: UVec2) -> f32 {
        self.resolve(target).scale * self.zoom
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_vector("the camera's center", self.center, MAX_COORDINATE)?;
        self.viewport.map_or(Ok(()), |viewport| viewport.check("the camera's viewport", 0.0))?;
        check_range("the camera's zoom", self.zoom, 0.0001, 10_000.0)?;
        check_range("the camera's rotation", self.rotation, -1e9, 1e9)
    }

    pub(crate) fn resolve(&self, target: UVec2) -> ResolvedCamera {
        let whole = Scissor::whole(target);
        let port = self.viewport.map_or(whole, |viewport| whole.cut_to(viewport));
        let room = port.size.max(UVec2::ONE);
        let scale_for = |size: UVec2| {
            let exact = (room.as_vec2() / size.max(UVec2::ONE).as_vec2()).min_element();
            if exact < 1.0 { exact } else { exact.floor() }
        };
        let (scale, size) = match self.scaling {
            Scaling::None => (1.0, port.size),
            Scaling::Fill(size) => (scale_for(size), port.size),
            Scaling::Letterbox(size) => {
                let scale = scale_for(size);
                (scale, (size.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE).min(port.size))
            }
        };
        let scissor = Scissor { min: port.min + (port.size - size) / 2, size };
        let middle = match self.scaling {
            Scaling::Letterbox(_) => size.as_vec2() / 2.0,
            // A pixel's corner, or every odd-sized window would put the art between pixels.
            Scaling::None | Scaling::Fill(_) => (size / 2).as_vec2(),
        };
        let mut view = View {
            center: self.center,
            axis: Vec2::from_angle(-self.rotation) * scale * self.zoom,
            origin: scissor.min.as_vec2() + middle,
            target_size: target.as_vec2(),
        };
        if self.snaps {
            // In f64, since the world's origin may be millions of pixels off screen.
            let world_origin = view.origin.as_dvec2() - view.axis.as_dvec2().rotate(view.center.as_dvec2());
            view.origin += ((world_origin + 0.5).floor() - world_origin).as_vec2();
        }
        ResolvedCamera { view, scissor, scale }
    }
}
