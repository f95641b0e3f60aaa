//! `village`: the showcase. Villagers wander at dusk, while snow at several depths whitens
//! roofs and ground.

mod lookout;
mod map;

use snowdrift::app::{Context, Game, MouseButton};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Between, Color, CoverId, EffectId, Frame, Rect, Result, Settling, Snow, SnowArea, Terrain};

use self::lookout::Lookout;
use self::map::{Map, WORLD};
use super::art::{self, Villagers, embedded};
use super::npc::{Crowd, Npc};
use super::{Actor, Options, Scene, Weather, controls};

const POPULATION: usize = 48;
/// Only the feet collide, so that people can pass behind things and each other.
const FEET: Vec2 = vec2(14.0, 8.0);
/// The woods begin this far from the world's edge.
const WOODS: f32 = 150.0;
const TICKS_PER_FOOTPRINT: u32 = 4;

pub struct Village {
    map: Map,
    villagers: Villagers,
    crowd: Crowd,
    lookout: Lookout,
    weather: Weather,
    cover: CoverId,
    chimneys: Vec<EffectId>,
    seed: u64,
}

impl Village {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let map = Map::load(ctx)?;
        let cover = lay_cover(ctx, &map)?;
        let smoke = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/effects/chimney.toml"));
        let smoke = art::effect(ctx, smoke, &embedded!("smoke.png")?)?;
        let chimneys =
            map.chimneys.iter().map(|&top| ctx.particles.add_effect(&smoke, top)).collect::<Result<_>>()?;
        Ok(Self {
            crowd: populate(&map, options.seed),
            map,
            villagers: Villagers::load(ctx)?,
            lookout: Lookout::new(),
            weather: Weather::new(ctx, options, &snow_layers(cover))?,
            cover,
            chimneys,
            seed: options.seed,
        })
    }

    /// Left and right in turn, for as long as each walks.
    fn leave_footprints(&self, ctx: &mut Context<'_>) -> Result<()> {
        let cover = ctx.particles.cover(self.cover)?;
        for npc in self.crowd.npcs.iter().filter(|npc| npc.walking && npc.age % TICKS_PER_FOOTPRINT == 0) {
            let side = if npc.age % (2 * TICKS_PER_FOOTPRINT) == 0 { 2.0 } else { -2.0 };
            let sole = vec2(3.0, 3.0) + npc.heading().abs() * vec2(2.0, 1.0);
            cover.add_mover(Rect::centered(npc.body.center() + npc.heading().perp() * side, sole))?;
        }
        Ok(())
    }

    /// Props and people in one run, each drawn after those that stand farther back.
    fn draw_upright(&self, frame: &mut Frame) {
        let progress = frame.progress();
        frame.sorted(|layer| {
            for prop in &self.map.props {
                layer.sprite(prop.body.depth(prop.solid.max().y));
                layer.snow_cap(self.cover, prop.cap.depth(prop.solid.max().y));
            }
            for npc in &self.crowd.npcs {
                layer.sprite(self.villagers.sprite(npc, progress));
            }
        });
    }
}

fn lay_cover(ctx: &mut Context<'_>, map: &Map) -> Result<CoverId> {
    let id = ctx.particles.add_cover(Terrain { flake_volume: 6.0, ..Terrain::top(WORLD) })?;
    let cover = ctx.particles.cover(id)?;
    // Dusk colours, and not quite opaque, so that paths and ice can still be told from grass.
    let (light, shade) = (Color::hex(0xd0dafa).with_alpha(0.84), Color::hex(0x6670b8).with_alpha(0.84));
    cover.set_settling(Settling { light, shade, ..Settling::default() })?;
    map.props.iter().try_for_each(|prop| cover.add_obstacle(prop.body))?;
    Ok(id)
}

/// Far to near. Most flakes are finer than a pixel, which keeps the village easy to see.
fn snow_layers(cover: CoverId) -> [Snow; 5] {
    let layer = |count, parallax, size, speed, opacity, softness| Snow {
        count,
        area: SnowArea::View { parallax },
        size,
        speed,
        opacity,
        softness,
        sway: 3.0 * parallax,
        color: Color::hex(0xf6f8ff),
        ..Snow::default()
    };
    let landing = layer(30_000, 1.0, Between(0.6, 1.3), Between(18.0, 30.0), Between(0.4, 0.9), 0.0);
    [
        layer(60_000, 0.8, Between(0.2, 0.55), Between(9.0, 18.0), Between(0.15, 0.55), 0.0),
        Snow { area: SnowArea::Onto(cover), ..landing },
        layer(8_000, 1.15, Between(0.5, 1.0), Between(24.0, 38.0), Between(0.3, 0.8), 0.0),
        layer(1_850, 1.5, Between(1.1, 2.2), Between(38.0, 62.0), Between(0.55, 0.95), 0.5),
        layer(150, 2.4, Between(3.0, 6.5), Between(70.0, 120.0), Between(0.4, 0.8), 1.0),
    ]
}

fn is_open(map: &Map, body: Rect) -> bool {
    !map.props.iter().any(|prop| prop.solid.overlaps(body))
}

/// Puts people on the paths and the square, most of them near the middle.
fn populate(map: &Map, seed: u64) -> Crowd {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut npcs: Vec<Npc> = Vec::new();
    while npcs.len() < POPULATION {
        let spot = (vec2(random.f32(), random.f32()) * WORLD.size).round();
        let body = Rect::centered(spot, FEET);
        let has_room = npcs.iter().all(|npc| !npc.body.grown(24.0).overlaps(body));
        if b"pc".contains(&map::terrain_at(spot))
            && has_room
            && WORLD.grown(-WOODS).encloses(body)
            && is_open(map, body)
        {
            npcs.push(Npc::new(body, npcs.len(), random.u32(70..=130)));
        }
    }
    Crowd::new(npcs, WORLD.grown(-WOODS), seed)
}

impl Game for Village {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if controls::resets(ctx.input) {
            (self.crowd, self.lookout) = (populate(&self.map, self.seed), Lookout::new());
        } else {
            self.crowd.update(|body| is_open(&self.map, body));
            self.lookout.update(ctx);
        }
        if !ctx.input.held(MouseButton::Left) {
            self.weather.stir(ctx, self.lookout.camera(ctx.size), 56.0)?;
        }
        self.leave_footprints(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        let camera = self.lookout.camera_for(frame);
        frame.camera(camera);
        self.map.ground.iter().for_each(|layer| frame.tiles(layer));
        frame.cover(self.cover);
        frame.sprites(self.map.lights.iter().copied());
        let (farthest, nearer) = self.weather.layers.split_at(1);
        frame.particles(farthest[0]);
        self.draw_upright(frame);
        self.chimneys.iter().for_each(|&smoke| frame.effect(smoke));
        nearer.iter().for_each(|&snow| frame.particles(snow));
    }
}

impl Scene for Village {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn effects(&self) -> Vec<EffectId> {
        self.chimneys.clone()
    }

    fn actors(&self) -> Vec<Actor> {
        self.crowd.npcs.iter().map(Npc::actor).collect()
    }
}
