//! `village`: the showcase. Villagers wander at dusk under several depths of snow.

mod map;
mod viewer;

use snowdrift::app::{Context, Game, Key};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Between, Color, Frame, Rect, Result, Snow, SnowArea};

use self::map::{Fixture, Map, WORLD};
use self::viewer::Viewer;
use super::art::Villagers;
use super::npc::{Crowd, Npc};
use super::{Actor, Options, Scene, Weather};

const POPULATION: usize = 48;
/// Only the feet collide, so that people can pass behind things and each other.
const FEET: Vec2 = vec2(14.0, 8.0);
/// The woods begin this far from the world's edge.
const WOODS: f32 = 150.0;

pub struct Village {
    map: Map,
    villagers: Villagers,
    crowd: Crowd,
    /// Indices into the crowd, back to front.
    order: Vec<usize>,
    viewer: Viewer,
    weather: Weather,
    seed: u64,
}

impl Village {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let map = Map::load(ctx)?;
        let mut village = Self {
            crowd: populate(&map, options.seed),
            map,
            villagers: Villagers::load(ctx)?,
            order: (0..POPULATION).collect(),
            viewer: Viewer::new(),
            weather: Weather::new(ctx, options, &snow_layers())?,
            seed: options.seed,
        };
        village.sort_crowd();
        Ok(village)
    }

    fn sort_crowd(&mut self) {
        self.order.sort_unstable_by_key(|&index| (self.crowd.npcs[index].body.max().y as i32, index));
    }

    /// Props and people in one run, each drawn after those that stand farther back.
    fn draw_upright(&self, frame: &mut Frame, visible: Rect) {
        let mut npcs = self.order.iter().map(|&index| &self.crowd.npcs[index]).peekable();
        for prop in self.map.props.iter().filter(|prop| prop.body.bounds.overlaps(visible)) {
            while let Some(npc) = npcs.next_if(|npc| npc.body.max().y < prop.solid.max().y) {
                self.villagers.draw(frame, npc);
            }
            frame.sprite(prop.body.sprite);
        }
        npcs.for_each(|npc| self.villagers.draw(frame, npc));
    }
}

/// Far to near. Most flakes are finer than a pixel, which keeps the village easy to see.
fn snow_layers() -> [Snow; 4] {
    let layer = |count, parallax, size, speed, opacity, softness| Snow {
        count,
        area: SnowArea::View { parallax },
        size,
        speed,
        opacity,
        softness,
        sway: 3.0 * parallax,
        color: Color::hex(0xf2f5ff),
        ..Snow::default()
    };
    [
        layer(85_000, 0.8, Between(0.2, 0.5), Between(9.0, 18.0), Between(0.15, 0.5), 0.0),
        layer(13_000, 1.0, Between(0.5, 1.0), Between(18.0, 32.0), Between(0.3, 0.8), 0.0),
        layer(1_850, 1.4, Between(1.1, 2.2), Between(34.0, 58.0), Between(0.55, 0.95), 0.5),
        layer(150, 2.4, Between(3.0, 6.5), Between(70.0, 120.0), Between(0.4, 0.8), 1.0),
    ]
}

fn is_open(map: &Map, body: Rect) -> bool {
    WORLD.grown(-WOODS).encloses(body) && !map.props.iter().any(|prop| prop.solid.overlaps(body))
}

/// Puts people on the paths and the square, most of them near the middle.
fn populate(map: &Map, seed: u64) -> Crowd {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut npcs: Vec<Npc> = Vec::new();
    while npcs.len() < POPULATION {
        let spot = (vec2(random.f32(), random.f32()) * WORLD.size).round();
        let body = Rect::centered(spot, FEET);
        let has_room = npcs.iter().all(|npc| !npc.body.grown(24.0).overlaps(body));
        if b"pc".contains(&map::terrain_at(spot)) && has_room && is_open(map, body) {
            npcs.push(Npc::new(body, npcs.len(), random.u32(70..=130)));
        }
    }
    Crowd::new(npcs, seed)
}

impl Game for Village {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if ctx.input.pressed(Key::Space) {
            (self.crowd, self.viewer) = (populate(&self.map, self.seed), Viewer::new());
        } else {
            self.crowd.update(|body| is_open(&self.map, body));
            self.viewer.update(ctx);
        }
        self.sort_crowd();
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let camera = self.viewer.camera_for(frame);
        let visible = camera.visible(frame.size());
        frame.camera(camera);
        Fixture::draw_all(&self.map.ground, frame, visible);
        Fixture::draw_all(&self.map.lights, frame, visible);
        self.draw_upright(frame, visible);
        self.weather.layers.iter().for_each(|&snow| frame.particles(snow));
    }
}

impl Scene for Village {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn actors(&self) -> Vec<Actor> {
        self.crowd.npcs.iter().map(Npc::actor).collect()
    }
}
