//! `platformer`: a hero whose state picks its animation.

mod hero;
mod parade;

use snowdrift::app::{Context, Game, Key, PadButton};
use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::{
    Animation, BatchId, Between, Camera, Clip, Frame, Grid, Rect, Result, Snow, Sprite, Tile, TileLayer,
};

pub use self::hero::SIZE;
use self::hero::{Controls, FLOOR, Hero, Move};
use self::parade::Parade;
use super::art::embedded;
use super::{Actor, Options, Scene, Weather, controls};

/// The name of each [`Move`]'s clip, how many frames it has, and whether it loops.
const CLIPS: [(&str, usize, bool); 5] =
    [("idle", 1, true), ("run", 10, true), ("jump", 11, false), ("celebrate", 11, true), ("die", 12, false)];
const SECONDS_PER_FRAME: f32 = 0.06;
const HERO_SIZE: Vec2 = vec2(64.0, 64.0);
const FEET: Vec2 = vec2(32.0, 64.0);

pub struct Platformer {
    hero: Hero,
    clips: Vec<Clip>,
    animation: Animation,
    parade: Parade,
    scenery: BatchId,
    floor: TileLayer,
    weather: Weather,
}

impl Platformer {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let sheet = ctx.atlas.add_sheet(&embedded!("platformer/hero.png")?, Grid::new(64, 64))?;
        let mut clips = Vec::new();
        for (row, (_, frames, loops)) in (0..).zip(CLIPS) {
            let clip = Clip::new(sheet.row(row)?.take(frames), SECONDS_PER_FRAME)?;
            clips.push(if loops { clip } else { clip.once() });
        }

        let backdrop = Sprite::new(ctx.atlas.add(&embedded!("platformer/backdrop.png")?)?);
        let spikes = ctx.atlas.add(&embedded!("platformer/spikes.png")?)?;
        let spikes = Sprite::new(spikes).origin(vec2(0.0, spikes.size().y as f32));
        let left = spikes.at(vec2(0.0, FLOOR));
        let right = spikes.at(vec2(SIZE.x as f32, FLOOR)).scale(vec2(-1.0, 1.0));

        let blocks = ctx.atlas.add_sheet(&embedded!("platformer/blocks.png")?, Grid::new(40, 32))?;
        let mut floor = TileLayer::new(uvec2(20, 2), uvec2(40, 32), blocks.frames())?;
        floor.origin.y = FLOOR;
        floor.fill(|cell| Some(Tile::new((cell.x + 3 * cell.y) as u32 % 7)))?;

        let snow = Snow { size: Between(1.0, 3.5), speed: Between(25.0, 70.0), ..Snow::default() };
        Ok(Self {
            hero: Hero::new(),
            animation: Animation::new(&clips[Move::Idle as usize]),
            parade: Parade::new(ctx, &clips)?,
            clips,
            scenery: ctx.batches.add([backdrop, left, right])?,
            floor,
            weather: Weather::new(ctx, options, &[snow])?,
        })
    }
}

impl Game for Platformer {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let input = ctx.input;
        if controls::resets(input) {
            self.hero = Hero::new();
        } else {
            self.hero.update(Controls {
                run: controls::steering(input).x,
                jump: input.held(Key::ArrowUp) || input.held(PadButton::South),
                celebrate: input.held(Key::KeyC) || input.held(PadButton::East),
            });
        }
        self.animation.advance(ctx.step_seconds);
        self.animation.play(&self.clips[self.hero.doing as usize]);
        // One jump can follow another with no other clip between them.
        if self.hero.doing == Move::Jump && self.hero.jump_age == Some(0) {
            self.animation.reset();
        }
        self.parade.update(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::letterbox(SIZE));
        frame.batch(self.scenery);
        frame.tiles(&self.floor);
        let feet = frame.between(self.hero.previous, self.hero.feet);
        frame.sprite(Sprite::new(self.animation.frame()).origin(FEET).at(feet).flip_x(self.hero.faces_left));
        self.weather.draw(frame);
        self.parade.draw(frame);
    }
}

impl Scene for Platformer {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn actors(&self) -> Vec<Actor> {
        let body = Rect { min: self.hero.feet - FEET, size: HERO_SIZE };
        vec![Actor::new("player", "Fox", body, CLIPS[self.hero.doing as usize].0)]
    }
}
