//! Chimney smoke. Each puff is a function of the time, so there is nothing to update.

use snowdrift::app::Context;
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Clip, Color, Frame, Grid, Result, Sprite};

use crate::scenes::art::embedded;

const PUFFS: u32 = 9;
const LIFE_SECONDS: f64 = 4.5;
const RISE: f32 = 46.0;

pub struct Smoke {
    /// One second long, for a puff's whole life.
    puff: Clip,
}

impl Smoke {
    pub fn load(ctx: &mut Context<'_>) -> Result<Self> {
        let frames = ctx.atlas.add_sheet(&embedded!("smoke.png")?, Grid::new(16, 16))?.frames();
        let seconds_per_frame = 1.0 / frames.len() as f32;
        Ok(Self { puff: Clip::new(frames, seconds_per_frame)? })
    }

    pub fn draw(&self, frame: &mut Frame, chimney: Vec2, seconds: f64, wind: f32) {
        let lean = (1.5 * wind).clamp(-90.0, 90.0);
        for puff in 0..PUFFS {
            // The chimney's place keeps it out of step with the others.
            let phase = puff as f32 / PUFFS as f32 + chimney.x * 0.618;
            let age = (seconds / LIFE_SECONDS + f64::from(phase)).rem_euclid(1.0) as f32;
            let curl = (7.0 * age + 2.4 * puff as f32).sin() * 3.0 * age;
            let position = chimney + vec2(lean * age * age + curl, -RISE * age);
            let tint = Color::hex(0xd8d2e0).with_alpha((8.0 * age).min(2.0 - 2.0 * age).min(1.0));
            frame.sprite(Sprite::new(self.puff.frame_at(age)).centered().at(position).tint(tint));
        }
    }
}
