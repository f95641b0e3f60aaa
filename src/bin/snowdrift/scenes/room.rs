//! `room`: three NPCs wander a clearing in light snow.

use std::fmt::Write;

use snowdrift::app::{Context, Game, Key};
use snowdrift::glam::{IVec2, UVec2, Vec2, uvec2, vec2};
use snowdrift::{Align, Between, Camera, Frame, Rect, Result, Snow, Text, Tile, TileLayer};

use super::art::{self, PLAN, TILE, Villagers};
use super::npc::{Crowd, Npc};
use super::{Actor, Options, Scene, Weather, controls, style};

pub const SIZE: UVec2 = uvec2(416, 320);
const TREE: u32 = 32;
/// What the ring of trees leaves open.
const FLOOR: Rect =
    Rect::new(TREE as f32, TREE as f32, (SIZE.x - 2 * TREE) as f32, (SIZE.y - 2 * TREE) as f32);
/// Each NPC's centre and the length of its cycle.
const STARTS: [(Vec2, u32); 3] =
    [(vec2(50.0, 50.0), 100), (vec2(200.0, 150.0), 80), (vec2(280.0, 250.0), 70)];
const NOTICE_TICKS: u32 = 120;
/// A pixel and a half a tick.
const FALL_SPEED: f32 = 90.0;

/// The room without its pictures.
#[derive(Debug, PartialEq)]
struct Rules {
    crowd: Crowd,
    /// Who met last, shown while `notice_ticks` lasts.
    notice: String,
    notice_ticks: u32,
}

impl Rules {
    fn new(seed: u64) -> Self {
        let place = |(look, &(center, cycle))| Npc::new(Rect::centered(center, Villagers::SIZE), look, cycle);
        let crowd = Crowd::new(STARTS.iter().enumerate().map(place).collect(), FLOOR, seed);
        Self { crowd, notice: String::with_capacity(64), notice_ticks: 0 }
    }

    fn update(&mut self) {
        self.notice_ticks = self.notice_ticks.saturating_sub(1);
        if let Some(pair) = self.crowd.update(|_| true) {
            let [one, other] = pair.map(|index| self.crowd.npcs[index].name());
            self.notice.clear();
            let _ = write!(self.notice, "{one} bumped into {other}!");
            self.notice_ticks = NOTICE_TICKS;
        }
    }
}

pub struct Room {
    rules: Rules,
    seed: u64,
    scenery: [TileLayer; 2],
    villagers: Villagers,
    weather: Weather,
}

impl Room {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let ground = art::ground_sheet(ctx)?;
        let tree = PLAN.props["room_tree"].cut_from(art::prop_sheet(ctx)?)?;
        let mut random = fastrand::Rng::with_seed(options.seed);
        let mut grass = TileLayer::new(SIZE / TILE, UVec2::splat(TILE), ground.frames())?;
        grass.fill(|_| Some(art::grass(&ground, &mut random)))?;
        let mut trees = TileLayer::new(SIZE / TREE, UVec2::splat(TREE), [tree])?;
        let is_open =
            |cell: IVec2| FLOOR.overlaps(Rect { min: cell.as_vec2() * TREE as f32, size: Vec2::ONE });
        trees.fill(|cell| (!is_open(cell)).then_some(Tile::new(0)))?;

        let layers = [0.0, 0.1, 0.2].map(|slant| Snow {
            size: Between::exactly(4.0),
            speed: Between::exactly(FALL_SPEED),
            drift: Between::exactly(slant * FALL_SPEED),
            sway: 0.0,
            opacity: Between(180.0 / 255.0, 254.0 / 255.0),
            ..Snow::default()
        });
        Ok(Self {
            rules: Rules::new(options.seed),
            seed: options.seed,
            scenery: [grass, trees],
            villagers: Villagers::load(ctx)?,
            weather: Weather::new(ctx, options, &layers)?,
        })
    }
}

impl Game for Room {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if ctx.input.held(Key::Space) || controls::resets(ctx.input) {
            self.rules = Rules::new(self.seed);
        } else {
            self.rules.update();
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::letterbox(SIZE));
        self.scenery.iter().for_each(|layer| frame.tiles(layer));
        let progress = frame.progress();
        frame.sprites(self.rules.crowd.npcs.iter().map(|npc| self.villagers.sprite(npc, progress)));
        self.weather.draw(frame);

        if self.rules.notice_ticks > 0 {
            let notice = Text::new(&self.rules.notice).at(vec2(FLOOR.center().x, 9.0)).align(Align::Center);
            style::draw_notice(frame, notice, 3.0);
        }
    }
}

impl Scene for Room {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn actors(&self) -> Vec<Actor> {
        self.rules.crowd.npcs.iter().map(Npc::actor).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn npcs_never_enter_the_trees_or_each_other() {
        for seed in 0..20 {
            let mut rules = Rules::new(seed);
            for _ in 0..5000 {
                rules.update();
                let [a, b, c] = [0, 1, 2].map(|index| rules.crowd.npcs[index].body);
                assert!([a, b, c].into_iter().all(|body| FLOOR.encloses(body)), "seed {seed}");
                assert!(!a.overlaps(b) && !a.overlaps(c) && !b.overlaps(c), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_meeting_is_named_for_two_seconds() {
        let mut rules = Rules::new(1);
        while rules.notice_ticks == 0 {
            rules.update();
        }
        assert_eq!(rules.crowd.npcs.iter().filter(|npc| rules.notice.contains(npc.name())).count(), 2);

        rules.crowd.npcs.clear();
        let shown = std::iter::from_fn(|| (rules.notice_ticks > 0).then(|| rules.update())).count();
        assert_eq!(shown, 120);
    }
}
