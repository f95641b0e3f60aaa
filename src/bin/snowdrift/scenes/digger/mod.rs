//! `digger`: dig for fruit among enemies that each have a character.

mod field;
mod rules;

use std::fmt::Write;

use snowdrift::app::{Context, Game};
use snowdrift::glam::{IVec2, UVec2, Vec2, Vec4, uvec2, vec2};
use snowdrift::{
    Align, Between, Camera, Clip, Frame, Grid, Picture, Rect, Result, ShaderId, Snow, Sprite, Text, Tile,
    TileLayer,
};

use self::field::{CELL, COLUMNS, DIRECTIONS, Field, Ground, NEST, ROWS, Walker};
use self::rules::{Phase, Rules};
use super::art::embedded;
use super::{Actor, Options, Scene, Tally, Weather, controls, style};

/// The grid, with a row of sky above it and one for the caption below.
pub const SIZE: UVec2 = uvec2((COLUMNS * CELL) as u32, ((ROWS + 2) * CELL) as u32);
const SKY: Rect = Rect::new(0.0, -CELL as f32, SIZE.x as f32, CELL as f32);

// Ids in `tiles.png`. Before them come the tunnels: an id has a bit for each side that is open.
const EARTH: u32 = 16;
const FRUIT: u32 = 32;
const APPLE: u32 = 36;
const NEST_TILE: u32 = 37;
// Rows of `actors.png`, besides the enemies'.
const DIGGING: usize = 0;
const DAZED: usize = 4;

/// Darkens the earth away from the miner's lamp, whose place is the first parameter.
const LAMPLIGHT: &str = "
    fn shade(pixel: Pixel) -> vec4f {
        let light = 1.0 - smoothstep(20.0, 130.0, distance(floor(pixel.world), params[0].xy));
        return pixel.color * mix(vec4f(0.74, 0.74, 0.86, 1.0), vec4f(1.3, 1.2, 1.0, 1.0), light);
    }";

pub struct Digger {
    rules: Rules,
    seed: u64,
    earth: TileLayer,
    tunnels: TileLayer,
    things: TileLayer,
    lamplight: ShaderId,
    sky: Picture,
    heart: Picture,
    /// One for each row of `actors.png`.
    clips: Vec<Clip>,
    seconds: f32,
    score: String,
    weather: Weather,
}

impl Digger {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let grid = Grid::new(CELL as u32, CELL as u32);
        let tiles = ctx.atlas.add_sheet(&embedded!("digger/tiles.png")?, grid)?;
        let actors = ctx.atlas.add_sheet(&embedded!("digger/actors.png")?, grid)?;
        let empty = TileLayer::new(uvec2(COLUMNS as u32, ROWS as u32 + 1), grid.cell, tiles.frames())?;
        let (mut earth, mut things) = (empty.clone(), empty.clone());
        let mut random = fastrand::Rng::with_seed(options.seed);
        earth.fill(|cell| {
            // The last variant of each stratum has something buried in it.
            let variant = if random.f32() < 0.06 { 3 } else { random.u32(0..3) };
            Some(Tile::new(EARTH + 4 * (4 * cell.y / (ROWS + 1)) as u32 + variant))
        })?;
        things.animate(FRUIT, &Clip::timed(tiles.row(2)?.zip([1.2, 0.1, 0.1, 0.1]))?)?;

        let snow = Snow { size: Between(0.7, 1.6), speed: Between(8.0, 20.0), ..Snow::default() };
        let mut digger = Self {
            rules: Rules::new(options.seed),
            seed: options.seed,
            earth,
            tunnels: empty,
            things,
            lamplight: ctx.shaders.add(LAMPLIGHT)?,
            sky: ctx.atlas.add(&embedded!("digger/surface.png")?)?,
            heart: tiles.frame(6, 2)?,
            clips: (0..actors.count().y)
                .map(|row| Clip::new(actors.row(row)?, 0.12))
                .collect::<Result<_>>()?,
            seconds: 0.0,
            score: String::new(),
            weather: Weather::new(ctx, options, &[snow])?,
        };
        digger.follow_rules()?;
        Ok(digger)
    }

    /// Edits are cheap enough to make all of them in every tick.
    fn follow_rules(&mut self) -> Result<()> {
        let field = &self.rules.field;
        for cell in Field::cells() {
            let open = (0..4).filter(|&side| field.is_tunnel(cell + DIRECTIONS[side])).map(|side| 1 << side);
            self.tunnels.set(cell, field.is_tunnel(cell).then(|| Tile::new(open.sum())))?;
            let thing = match field.at(cell) {
                Some(Ground::Fruit) => Some(FRUIT),
                Some(Ground::Apple) => Some(APPLE),
                _ => (cell == NEST).then_some(NEST_TILE),
            };
            self.things.set(cell, thing.map(Tile::new))?;
        }
        self.score.clear();
        let _ = write!(self.score, "Score {}", self.rules.score);
        Ok(())
    }

    fn draw_walker(&self, frame: &mut Frame, walker: &Walker, row: usize) {
        let is_still = walker.previous == walker.center() && row != DAZED;
        let picture = self.clips[row].frame_at(if is_still { 0.0 } else { self.seconds });
        let center = frame.between(walker.previous, walker.center());
        frame.sprite(Sprite::new(picture).centered().at(center).flip_x(walker.heading == IVec2::NEG_X));
    }

    fn draw_scoreboard(&self, frame: &mut Frame) {
        frame.text(Text::new(&self.score).at(SKY.min + vec2(6.0, 4.0)).color(style::BRIGHT));
        let heart_at = |life| vec2(SKY.size.x - 24.0 - 14.0 * life as f32, SKY.min.y - 2.0);
        frame.sprites((0..self.rules.lives).map(|life| Sprite::new(self.heart).at(heart_at(life))));
        let news = match self.rules.phase {
            Phase::Won => "Every berry eaten!\nSpace plays again",
            Phase::Lost => "Game over\nSpace plays again",
            Phase::Playing | Phase::Caught { .. } => return,
        };
        let banner = Text::new(news).scale(2.0).align(Align::Center).at(vec2(SKY.center().x, 120.0));
        style::draw_notice(frame, banner, 12.0);
    }
}

impl Game for Digger {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if controls::resets(ctx.input) {
            self.rules = Rules::new(self.seed);
        } else {
            self.rules.update(controls::steering(ctx.input).as_ivec2());
        }
        self.seconds = (self.seconds + ctx.step_seconds) % self.clips[DIGGING].duration();
        self.things.advance(ctx.step_seconds);
        self.follow_rules()
    }

    fn draw(&self, frame: &mut Frame) {
        let Rules { player, enemies, phase, .. } = &self.rules;
        frame.camera(Camera { center: SKY.min + SIZE.as_vec2() / 2.0, ..Camera::letterbox(SIZE) });
        let lamp = frame.between(player.previous, player.center());
        frame.shaded(self.lamplight, [Vec4::from((lamp, Vec2::ZERO)); 4], |frame| {
            frame.tiles(&self.earth);
            frame.tiles(&self.tunnels);
        });
        frame.tiles(&self.things);
        enemies.iter().for_each(|(kind, enemy)| self.draw_walker(frame, enemy, kind.row));
        self.draw_walker(
            frame,
            player,
            if matches!(phase, Phase::Playing | Phase::Won) { DIGGING } else { DAZED },
        );

        frame.sprite(Sprite::new(self.sky).at(SKY.min));
        frame.clip(Some(SKY));
        self.weather.draw(frame);
        frame.clip(None);
        self.draw_scoreboard(frame);
    }
}

impl Scene for Digger {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn actors(&self) -> Vec<Actor> {
        let gait = |walker: &Walker| if walker.previous == walker.center() { "resting" } else { "walking" };
        let state = match self.rules.phase {
            Phase::Playing => gait(&self.rules.player),
            Phase::Caught { .. } => "caught",
            Phase::Won => "won",
            Phase::Lost => "lost",
        };
        let enemies = self
            .rules
            .enemies
            .iter()
            .map(|(kind, enemy)| Actor::new(kind.name, kind.name, enemy.body(), gait(enemy)));
        [Actor::new("player", "Mole", self.rules.player.body(), state)].into_iter().chain(enemies).collect()
    }

    fn tally(&self) -> Option<Tally> {
        Some(Tally { score: self.rules.score, lives: self.rules.lives })
    }
}
