//! A fountain of sparks that follows the pointer. Each spark leaves a trail, and a click makes a burst.

use snowdrift::app::{self, Context, Game, MouseButton, Settings};
use snowdrift::glam::vec2;
use snowdrift::{Between, Blend, Color, Curve, Effect, EffectId, Emitter, Frame, Result, Trigger};

/// An effect file has the same keys as these fields, and `snowdrift FILE` edits one while it runs.
fn fountain() -> Effect {
    let sparks = Emitter {
        name: "sparks".into(),
        rate: 140.0,
        prewarm: 2.0,
        life: Between(1.2, 2.0),
        speed: Between(450.0, 800.0),
        // In degrees, clockwise from the right.
        direction: Between(245.0, 295.0),
        gravity: vec2(0.0, 600.0),
        picture: "glow".into(),
        size: Between(18.0, 34.0),
        color: Curve::even([0xfff6d8, 0xffc04a, 0xff5a28].map(Color::hex)),
        opacity: Curve::even([1.0, 1.0, 0.0]),
        blend: Blend::Add,
        ..Emitter::default()
    };
    // The GPU gives birth to these wherever each spark then is. The CPU never sees a particle.
    let trails = Emitter {
        parent: "sparks".into(),
        on: Trigger::Trail,
        count: 80,
        life: Between(0.3, 0.7),
        speed: Between(0.0, 14.0),
        size: Between(2.5, 5.0),
        color: Curve::even([0xffb050, 0xe0407a, 0x5030c0].map(Color::hex)),
        blend: Blend::Add,
        ..Emitter::default()
    };
    Effect { emitters: vec![trails, sparks], ..Effect::default() }
}

struct Sparkler(EffectId);

impl Game for Sparkler {
    fn update(&mut self, ctx: &mut Context) -> Result<()> {
        let running = ctx.particles.effect(self.0)?;
        if ctx.input.pressed(MouseButton::Left) {
            running.burst(300);
        }
        ctx.input.mouse().map_or(Ok(()), |pointer| running.move_to(pointer))
    }

    fn draw(&self, frame: &mut Frame) {
        frame.effect(self.0);
    }
}

fn main() -> Result<()> {
    app::run(&Settings { background: Color::hex(0x0b0d1e), ..Settings::default() }, |ctx| {
        let foot = ctx.size.as_vec2() * vec2(0.5, 0.9);
        Ok(Sparkler(ctx.particles.add_effect(&fountain(), foot)?))
    })
}
