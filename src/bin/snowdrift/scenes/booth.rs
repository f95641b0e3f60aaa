//! A small stage for one effect, with a floor and a shelf for its particles to hit.

use snowdrift::app::Context;
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{
    Camera, Color, CoverId, Effect, EffectId, Filter, Frame, Picture, Rect, Result, Settling, Sprite, Terrain,
};

/// The least of the world that shows. The middle of the floor is (0, 0).
pub const SIZE: UVec2 = uvec2(320, 350);
const CENTER: Vec2 = vec2(0.0, -135.0);
const WORLD: Rect = Rect::new(-640.0, -340.0, 1280.0, 350.0);
const FLOOR: Rect = Rect::new(-5000.0, 0.0, 10_000.0, 5000.0);
const SHELF: Rect = Rect::new(62.0, -84.0, 72.0, 6.0);

pub struct Booth {
    pub effect: EffectId,
    cover: CoverId,
    sky: Picture,
}

impl Booth {
    /// `sky` is its colour at the top and at the floor.
    pub fn new(ctx: &mut Context<'_>, effect: &Effect, seed: u64, sky: [u32; 2]) -> Result<Self> {
        let cover = ctx.particles.add_cover(Terrain { flake_volume: 5.0, ..Terrain::side(WORLD) })?;
        let ground = ctx.particles.cover(cover)?;
        ground.set_settling(Settling { melt: 0.2, ..Settling::default() })?;
        [FLOOR, SHELF].into_iter().try_for_each(|solid| ground.add_obstacle(solid))?;
        let effect = ctx.particles.add_effect(effect, Vec2::ZERO)?;
        let running = ctx.particles.effect(effect)?;
        (running.cover, running.seed) = (Some(cover), seed as u32);

        let colors = sky.map(Color::hex).map(|Color { r, g, b, a }| Rgba([r, g, b, a]));
        Ok(Self { effect, cover, sky: ctx.atlas.add(&RgbaImage::from_fn(1, 2, |_, y| colors[y as usize]))? })
    }

    pub fn restart(&self, ctx: &mut Context<'_>) -> Result<()> {
        ctx.particles.cover(self.cover)?.sweep();
        let running = ctx.particles.effect(self.effect)?;
        running.clear();
        running.start();
        running.jump_to(Vec2::ZERO)
    }

    /// Shows it as large as fits in these pixels of the target.
    pub fn camera(viewport: Rect) -> Camera {
        let zoom = (viewport.size / SIZE.as_vec2()).min_element().max(0.01);
        Camera { zoom, viewport: Some(viewport), ..Camera::at(CENTER) }
    }

    pub fn draw(&self, frame: &mut Frame, viewport: Rect) {
        let camera = Self::camera(viewport);
        frame.camera(camera);
        // The colours lie in the middles of the picture's two pixels, so half of it reaches out of view.
        let Rect { min, size } = camera.visible(frame.size());
        frame.sprite(
            Sprite::new(self.sky)
                .filter(Filter::Linear)
                .at(min * vec2(1.0, 1.5))
                .size(vec2(size.x, -2.0 * min.y)),
        );
        for solid in [FLOOR, SHELF] {
            frame.sprite(Sprite::rect(solid).tint(Color::hex(0x14162a)));
            frame.sprite(
                Sprite::rect(Rect { size: vec2(solid.size.x, 1.0), ..solid }).tint(Color::hex(0x4a5078)),
            );
        }
        frame.cover(self.cover);
        frame.effect(self.effect);
    }
}
