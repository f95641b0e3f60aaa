//! The `tiles` workload: a large map in three layers that scrolls, animates and is edited.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{BVec2, UVec2, Vec2, ivec2, vec2};
use snowdrift::{Camera, Clip, Frame, Result, Snow, Tile, TileLayer};

use super::art::{self, TILE};
use super::{Options, Scene, Weather, controls};

const PIXELS_PER_TICK: Vec2 = vec2(3.0, 2.0);
const EDITS_PER_TICK: usize = 100;
/// For each layer, how many cells in a hundred have a tile, and its row of `ground.png`: grass, path, ice.
const LAYERS: [(u32, u32); 3] = [(100, 0), (30, 1), (10, 9)];
const COLUMNS: u32 = 16;

pub struct TileWorkload {
    layers: Vec<TileLayer>,
    center: Vec2,
    random: fastrand::Rng,
    weather: Weather,
}

impl TileWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let sheet = art::ground_sheet(ctx)?;
        let mut random = fastrand::Rng::with_seed(options.seed);
        let mut layers = Vec::new();
        for (share, row) in LAYERS {
            let mut layer = TileLayer::new(options.map_size, UVec2::splat(TILE), sheet.row(row)?)?;
            layer.wrap = BVec2::TRUE;
            layer.fill(|_| pick(&mut random, share))?;
            layers.push(layer);
        }
        for id in 0..COLUMNS {
            let variants = (9..13).map(|row| sheet.frame(id, row)).collect::<Result<Vec<_>>>()?;
            layers[2].animate(id, &Clip::new(variants, 0.2)?)?;
        }
        Ok(Self {
            layers,
            center: Vec2::ZERO,
            random,
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }
}

fn pick(random: &mut fastrand::Rng, share: u32) -> Option<Tile> {
    let bits = random.u32(..);
    ((bits >> 8) % 100 < share).then(|| Tile::new(1 + bits % (COLUMNS - 1)))
}

impl Game for TileWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let size = self.layers[0].size().as_ivec2();
        let scrolled = (self.center + PIXELS_PER_TICK) % (size * TILE as i32).as_vec2();
        self.center = if controls::resets(ctx.input) { Vec2::ZERO } else { scrolled };
        for _ in 0..EDITS_PER_TICK {
            let layer = self.random.usize(..LAYERS.len());
            let cell = ivec2(self.random.i32(0..size.x), self.random.i32(0..size.y));
            self.layers[layer].set(cell, pick(&mut self.random, LAYERS[layer].0))?;
        }
        self.layers.iter_mut().for_each(|layer| layer.advance(ctx.step_seconds));
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::at(frame.between(self.center - PIXELS_PER_TICK, self.center)));
        self.layers.iter().for_each(|layer| frame.tiles(layer));
        frame.camera(Camera::at(Vec2::ZERO));
        self.weather.draw(frame);
    }
}

impl Scene for TileWorkload {
    fn count(&self) -> u32 {
        self.layers[0].size().element_product()
    }

    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
