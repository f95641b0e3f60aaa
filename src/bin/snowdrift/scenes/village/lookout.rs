//! A camera that the user pans and zooms over the village.

use snowdrift::app::{Context, MouseButton};
use snowdrift::glam::{UVec2, Vec2, uvec2};
use snowdrift::{Camera, Frame, Scaling};

use super::map::WORLD;
use crate::scenes::controls;

/// How much of the world shows before any zoom.
const OPENING_VIEW: UVec2 = uvec2(640, 360);
const PAN_PER_TICK: f32 = 4.0;
const MAX_ZOOM: f32 = 4.0;

pub struct Lookout {
    center: Vec2,
    previous: Vec2,
    /// Turns of the wheel. Each makes a world pixel one screen pixel wider, so the art stays even.
    notches: f32,
}

impl Lookout {
    pub fn new() -> Self {
        Self { center: WORLD.center(), previous: WORLD.center(), notches: 0.0 }
    }

    pub fn update(&mut self, ctx: &Context<'_>) {
        let input = ctx.input;
        let (least, most) = notch_range(ctx.size);
        self.notches = (self.notches + input.wheel()).clamp(least, most);
        self.previous = self.center;

        let camera = self.camera(ctx.size);
        self.center += controls::steering(input) * PAN_PER_TICK / camera.zoom;
        if input.held(MouseButton::Left) {
            self.center -= input.mouse_motion() / camera.magnification(ctx.size);
        }
        self.center = self.camera(ctx.size).center;
    }

    pub fn camera(&self, target: UVec2) -> Camera {
        self.camera_on(self.center, target)
    }

    pub fn camera_for(&self, frame: &Frame) -> Camera {
        self.camera_on(frame.between(self.previous, self.center), frame.size())
    }

    /// As near to `center` as it can be without showing what lies outside the world.
    fn camera_on(&self, center: Vec2, target: UVec2) -> Camera {
        let (least, most) = notch_range(target);
        let zoom = 1.0 + self.notches.trunc().clamp(least, most) / opening().magnification(target);
        let camera = Camera { zoom, ..opening() };
        let slack = ((WORLD.size - camera.visible(target).size) / 2.0).max(Vec2::ZERO);
        Camera { center: center.clamp(WORLD.center() - slack, WORLD.center() + slack), ..camera }
    }
}

fn opening() -> Camera {
    Camera { scaling: Scaling::Fill(OPENING_VIEW), ..Camera::at(WORLD.center()) }
}

/// From where the world just fills the target, to the closest zoom.
fn notch_range(target: UVec2) -> (f32, f32) {
    let scale = opening().magnification(target);
    let least = ((target.as_vec2() / WORLD.size).max_element() - scale).ceil();
    (least, (scale * (MAX_ZOOM - 1.0)).ceil().max(least))
}
