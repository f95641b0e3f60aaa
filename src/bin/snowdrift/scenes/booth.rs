//! A small stage for one effect, with a floor and a shelf for its particles to hit.

use snowdrift::app::Context;
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{
    Camera, Color, CoverId, Effect, EffectId, Filter, Frame, MAX_EFFECT_PARTICLES, Picture, Rect, Result,
    Settling, Sprite, Terrain,
};

use super::Options;

/// The least of the world that shows. The middle of the floor is (0, 0).
pub const SIZE: UVec2 = uvec2(320, 350);
const CENTER: Vec2 = vec2(0.0, -135.0);
const WORLD: Rect = Rect::new(-640.0, -340.0, 1280.0, 350.0);
const FLOOR: Rect = Rect::new(-5000.0, 0.0, 10_000.0, 5000.0);
const SHELF: Rect = Rect::new(62.0, -84.0, 72.0, 6.0);

pub struct Booth {
    pub effect: EffectId,
    cover: CoverId,
    /// None if it is bare: the effect alone, on a floor that does not show.
    sky: Option<Picture>,
    density: f64,
}

impl Booth {
    /// `sky` is its colour at the top and at the floor.
    pub fn new(ctx: &mut Context<'_>, effect: &Effect, options: &Options, sky: [u32; 2]) -> Result<Self> {
        let cover = ctx.particles.add_cover(Terrain { flake_volume: 5.0, ..Terrain::side(WORLD) })?;
        let ground = ctx.particles.cover(cover)?;
        ground.set_settling(Settling { melt: 0.2, ..Settling::default() })?;
        ground.add_obstacle(FLOOR)?;
        if !options.is_bare {
            ground.add_obstacle(SHELF)?;
        }
        let effect = ctx.particles.add_effect(&with_density(effect, options.density), Vec2::ZERO)?;
        let running = ctx.particles.effect(effect)?;
        (running.cover, running.seed) = (Some(cover), options.seed as u32);

        let colors = sky.map(Color::hex).map(|Color { r, g, b, a }| Rgba([r, g, b, a]));
        let sky = ctx.atlas.add(&RgbaImage::from_fn(1, 2, |_, y| colors[y as usize]))?;
        Ok(Self { effect, cover, sky: (!options.is_bare).then_some(sky), density: options.density })
    }

    pub fn set_effect(&self, ctx: &mut Context<'_>, effect: &Effect) -> Result<()> {
        ctx.particles.set_effect(self.effect, &with_density(effect, self.density))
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
        if let Some(sky) = self.sky {
            draw_scenery(frame, sky, camera.visible(frame.size()));
        }
        frame.cover(self.cover);
        frame.effect(self.effect);
    }
}

fn draw_scenery(frame: &mut Frame, sky: Picture, Rect { min, size }: Rect) {
    // The colours lie in the middles of the picture's two pixels, so half of it reaches out of view.
    frame.sprite(
        Sprite::new(sky).filter(Filter::Linear).at(min * vec2(1.0, 1.5)).size(vec2(size.x, -2.0 * min.y)),
    );
    for solid in [FLOOR, SHELF] {
        frame.sprite(Sprite::rect(solid).tint(Color::hex(0x14162a)));
        frame
            .sprite(Sprite::rect(Rect { size: vec2(solid.size.x, 1.0), ..solid }).tint(Color::hex(0x4a5078)));
    }
}

/// The same effect with `density` times the births. Children follow, since each parent has as many as before.
fn with_density(effect: &Effect, density: f64) -> Effect {
    let mut effect = effect.clone();
    for emitter in effect.emitters.iter_mut().filter(|_| density != 1.0) {
        let most = f64::from(MAX_EFFECT_PARTICLES);
        let scaled = |count: u32| (f64::from(count) * density).ceil().min(most) as u32;
        emitter.rate = (f64::from(emitter.rate) * density).min(10.0 * most) as f32;
        (emitter.burst, emitter.capacity) = (scaled(emitter.burst), scaled(emitter.capacity).max(1));
        if emitter.burst == 0 {
            emitter.burst_every = 0.0;
        }
    }
    effect
}
