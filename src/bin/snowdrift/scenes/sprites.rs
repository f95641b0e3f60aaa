//! The `sprites` workload: the CPU moves every sprite and submits it anew in every frame.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{Color, Frame, Result, Snow, Sprite};

use super::{Options, Scene, Weather};
use crate::args::SpriteArgs;

/// In pixels and radians a tick.
const TOP_SPEED: f32 = 2.0;
const TOP_SPIN: f32 = 0.05;

struct Mover {
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
}

pub struct SpriteWorkload {
    sprite: Sprite,
    /// How far a sprite's middle stays from the edges.
    margin: Vec2,
    movers: Vec<Mover>,
    sorts: bool,
    weather: Weather,
}

impl SpriteWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let SpriteArgs { sprites, sprite_size, rotate, alpha, sort } = options.sprites;
        let sprite = Sprite::new(ctx.atlas.add(&ellipse(sprite_size.as_vec2()))?);
        let margin = sprite_size.min(ctx.size).as_vec2() / 2.0;
        let mut random = fastrand::Rng::with_seed(options.seed);
        let mut signed = || 2.0 * random.f32() - 1.0;
        let middle = ctx.size.as_vec2() / 2.0;
        let movers = (0..sprites).map(|_| {
            let (position, velocity) =
                (middle + vec2(signed(), signed()) * (middle - margin), vec2(signed(), signed()));
            let turns = vec2(signed(), signed()) * f32::from(rotate);
            Mover {
                position,
                velocity: velocity * TOP_SPEED,
                angle: turns.x * std::f32::consts::PI,
                spin: turns.y * TOP_SPIN,
            }
        });
        Ok(Self {
            sprite: sprite.centered().tint(Color::WHITE.with_alpha(alpha)),
            margin,
            movers: movers.collect(),
            sorts: sort.is_some(),
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }
}

/// Opaque on transparency, with colours that change across it so that overlaps show.
fn ellipse(size: Vec2) -> RgbaImage {
    RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let across = (vec2(x as f32, y as f32) + 0.5) / size;
        let inside = across.distance(Vec2::splat(0.5)) <= 0.5;
        Rgba([(255.0 * across.x) as u8, (255.0 * across.y) as u8, 200, if inside { 255 } else { 0 }])
    })
}

impl Game for SpriteWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let (least, most) = (self.margin, (ctx.size.as_vec2() - self.margin).max(self.margin));
        for mover in &mut self.movers {
            let next = mover.position + mover.velocity;
            mover.position = next.clamp(least, most);
            mover.velocity = Vec2::select(next.cmpeq(mover.position), mover.velocity, -mover.velocity);
            mover.angle += mover.spin;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let lag = 1.0 - frame.progress();
        let sprites = self.movers.iter().map(|mover| {
            self.sprite.at(mover.position - mover.velocity * lag).rotation(mover.angle - mover.spin * lag)
        });
        if self.sorts {
            frame.sorted(|layer| sprites.for_each(|sprite| layer.sprite(sprite)));
        } else {
            sprites.for_each(|sprite| frame.sprite(sprite));
        }
        frame.particles(self.weather.layers[0]);
    }
}

impl Scene for SpriteWorkload {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
