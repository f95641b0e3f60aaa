//! A fox that runs with the arrow keys and jumps with Space. Its state picks its clip.

use snowdrift::app::{self, Context, Game, Key, Settings};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Animation, Camera, Clip, Frame, Grid, Picture, Result, Sprite};

const SPEED: f32 = 240.0;
const GROUND: f32 = 404.0;

struct Fox {
    backdrop: Picture,
    // Clips keep no time, so any number of foxes could share them.
    idle: Clip,
    run: Clip,
    jump: Clip,
    animation: Animation,
    /// Where its feet were after the step before the latest, and after the latest.
    before: Vec2,
    feet: Vec2,
    faces_left: bool,
    /// How long ago it jumped, while it is in the air.
    airborne: Option<f32>,
}

impl Fox {
    fn new(ctx: &mut Context) -> Result<Self> {
        let sheet =
            ctx.atlas.load(include_bytes!("../assets/platformer/hero.png"))?.sheet(Grid::new(64, 64))?;
        let clip = |row, frames| Clip::new(sheet.row(row)?.take(frames), 0.06);
        let (idle, feet) = (clip(0, 1)?, vec2(400.0, GROUND));
        Ok(Self {
            backdrop: ctx.atlas.load(include_bytes!("../assets/platformer/backdrop.png"))?,
            animation: Animation::new(&idle),
            idle,
            run: clip(1, 10)?,
            jump: clip(2, 11)?.once(),
            before: feet,
            feet,
            faces_left: false,
            airborne: None,
        })
    }
}

impl Game for Fox {
    fn update(&mut self, ctx: &mut Context) -> Result<()> {
        let steering = ctx.input.axis(Key::ArrowLeft, Key::ArrowRight);
        if ctx.input.pressed(Key::Space) {
            self.airborne.get_or_insert(0.0);
        }
        // `play` starts a clip only if it is not the one playing, so it can be called in every step.
        self.animation.play(match self.airborne {
            Some(_) => &self.jump,
            None if steering != 0.0 => &self.run,
            None => &self.idle,
        });
        let has_ended = self.animation.advance(ctx.step_seconds);
        self.airborne = self.airborne.filter(|_| !has_ended).map(|seconds| seconds + ctx.step_seconds);

        let flight = self.airborne.map_or(0.0, |seconds| seconds / self.jump.duration());
        let x = (self.feet.x + steering * SPEED * ctx.step_seconds).clamp(220.0, 580.0);
        (self.before, self.feet) = (self.feet, vec2(x, GROUND - 320.0 * flight * (1.0 - flight)));
        if steering != 0.0 {
            self.faces_left = steering < 0.0;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera { zoom: 3.0, ..Camera::at(vec2(400.0, 296.0)) });
        frame.sprite(Sprite::new(self.backdrop));
        // Frames fall between steps. This keeps the run smooth at any refresh rate.
        let feet = frame.between(self.before, self.feet);
        frame.sprite(
            Sprite::new(self.animation.frame()).origin(vec2(32.0, 64.0)).at(feet).flip_x(self.faces_left),
        );
    }
}

fn main() -> Result<()> {
    app::run(&Settings::default(), Fox::new)
}
