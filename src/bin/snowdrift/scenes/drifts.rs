//! `drifts`: snow heaps up on a house, a tree, ledges and lettering, and a walker ploughs through it.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::{Between, Color, Frame, Rect, Result, Snow, SnowArea, Sprite, Text};

use super::art::{Villagers, embedded};
use super::npc::Npc;
use super::snowfield::Snowfield;
use super::{Actor, Options, Scene, Weather};

pub const SIZE: UVec2 = uvec2(320, 200);
/// Thick enough to show above the caption.
const GROUND_DEPTH: f32 = 32.0;
/// The walker's beat, from the middle of the scene, and the ticks that he takes for a pixel.
const BEAT: [i32; 2] = [-46, 38];
const TICKS_PER_PIXEL: u32 = 3;
const REST_TICKS: u32 = 420;

pub struct Drifts {
    field: Snowfield,
    backdrop: Vec<Sprite>,
    villagers: Villagers,
    walker: Npc,
    /// The point on the ground in the middle of the scene.
    middle: Vec2,
    /// Since the last reset.
    ticks: u32,
}

impl Drifts {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        // A target of another shape shows more of the world, at the same whole-number scale.
        let world = (ctx.size / (ctx.size / SIZE).min_element().max(1)).max(SIZE);
        let middle = vec2((world.x / 2) as f32, world.y as f32 - GROUND_DEPTH);
        let solids = solids(ctx, world, middle)?;
        let distant = Snow {
            area: SnowArea::View { parallax: 0.5 },
            size: Between(0.4, 0.9),
            speed: Between(14.0, 32.0),
            sway: 2.0,
            opacity: Between(0.2, 0.6),
            color: Color::hex(0xb9c4f0),
            ..Snow::default()
        };
        Ok(Self {
            backdrop: if options.is_bare { Vec::new() } else { backdrop(ctx, world, middle)? },
            field: Snowfield::new(ctx, options, world, solids, 1.0, Some(distant))?,
            villagers: Villagers::load(ctx)?,
            walker: walker_at(middle, 0),
            middle,
            ticks: 0,
        })
    }
}

/// Copies of `sprite`, every `step` pixels across the world, with their top at `y`.
fn row(sprite: Sprite, step: usize, world: UVec2, y: f32) -> impl Iterator<Item = Sprite> {
    (0..world.x).step_by(step).map(move |x| sprite.at(vec2(x as f32, y)))
}

fn backdrop(ctx: &mut Context<'_>, world: UVec2, middle: Vec2) -> Result<Vec<Sprite>> {
    let sky = Sprite::new(ctx.atlas.add(&embedded!("drifts/sky.png")?)?).size(vec2(world.x as f32, middle.y));
    let moon = Sprite::new(ctx.atlas.add(&embedded!("drifts/moon.png")?)?).at(vec2(middle.x - 152.0, 6.0));
    let hills = ctx.atlas.add(&embedded!("drifts/hills.png")?)?;
    let hills = row(Sprite::new(hills), hills.size().x as usize, world, middle.y - hills.size().y as f32);
    Ok([sky, moon].into_iter().chain(hills).collect())
}

fn solids(ctx: &mut Context<'_>, world: UVec2, middle: Vec2) -> Result<Vec<Sprite>> {
    let turf = ctx.atlas.add(&embedded!("drifts/ground.png")?)?;
    let soil = Sprite::new(turf.part(uvec2(0, 8), uvec2(32, 8))?).flip_x(true);
    let layers = [(Sprite::new(turf), 0.0), (soil.flip_y(true), 16.0), (soil, 24.0)];
    let mut solids: Vec<_> =
        layers.into_iter().flat_map(|(tile, depth)| row(tile, 32, world, middle.y + depth)).collect();

    // Each stands with its bottom-left corner this far from the middle.
    let standing = [
        (embedded!("drifts/house.png")?, vec2(-150.0, 0.0)),
        (embedded!("drifts/tree.png")?, vec2(100.0, 0.0)),
        (embedded!("drifts/lamp.png")?, vec2(72.0, 0.0)),
        (embedded!("drifts/ledge.png")?, vec2(-52.0, -66.0)),
        (embedded!("drifts/ledge.png")?, vec2(54.0, -84.0)),
    ];
    for (image, offset) in standing {
        solids.push(
            Sprite::new(ctx.atlas.add(&image)?).origin(vec2(0.0, image.height() as f32)).at(middle + offset),
        );
    }
    let title = Text::new("SNOWDRIFT").scale(3.0).color(Color::hex(0xf2a65a));
    solids.extend(title.at(middle + vec2((-title.size().x / 2.0).round(), -132.0)).sprites());
    Ok(solids)
}

/// The walker `ticks` after the start: to the right, a rest, back to the left, and another rest.
fn walker_at(middle: Vec2, ticks: u32) -> Npc {
    let crossing = (BEAT[1] - BEAT[0]) as u32 * TICKS_PER_PIXEL;
    let (leg, age) = (ticks / (crossing + REST_TICKS), ticks % (crossing + REST_TICKS));
    let rightwards = leg % 2 == 0;
    let x_at = |age: u32| {
        let walked = (age.min(crossing) / TICKS_PER_PIXEL) as i32;
        middle.x + if rightwards { BEAT[0] + walked } else { BEAT[1] - walked } as f32
    };
    let corner = |x| vec2(x, middle.y) - Villagers::SIZE * vec2(0.5, 1.0);
    let mut walker = Npc::new(Rect { min: corner(x_at(age)), size: Villagers::SIZE }, 1, crossing);
    walker.previous = corner(x_at(age.saturating_sub(1)));
    // His legs go at half the pace of the villagers', since he is wading.
    (walker.facing, walker.walking, walker.age) = (if rightwards { 1 } else { 3 }, age < crossing, age / 2);
    walker
}

impl Game for Drifts {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.field.update(ctx)?;
        self.ticks = if super::controls::resets(ctx.input) { 0 } else { self.ticks.wrapping_add(1) };
        self.walker = walker_at(self.middle, self.ticks);
        let body = self.villagers.sprite(&self.walker, 1.0);
        ctx.particles.cover(self.field.cover)?.add_mover(body)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(self.field.camera);
        frame.sprites(self.backdrop.iter().copied());
        self.field.draw_obstacles(frame);
        frame.sprite(self.villagers.sprite(&self.walker, frame.progress()));
        self.field.draw_snow(frame);
    }
}

impl Scene for Drifts {
    fn weather(&mut self) -> &mut Weather {
        self.field.weather()
    }

    fn actors(&self) -> Vec<Actor> {
        vec![self.walker.actor()]
    }
}
