//! The `effects` workload: glowing particles from a hundred emitters, born and dying steadily.

use snowdrift::app::{Context, Game, egui};
use snowdrift::glam::{uvec2, vec2};
use snowdrift::{
    Between, Blend, Color, Curve, Effect, EffectId, Emitter, Frame, MAX_EFFECT_PARTICLES, Result, Snow,
};

use super::art::embedded;
use super::{Options, Scene, Weather, controls};

/// Emitters across and down.
const SIDE: u32 = 10;
pub const EMITTERS: u32 = SIDE * SIDE;

pub struct EffectWorkload {
    effect: Effect,
    running: Vec<EffectId>,
    count: u32,
    weather: Weather,
}

impl EffectWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let mut effect = Effect::from(Emitter {
            prewarm: 1.0,
            life: Between::exactly(1.0),
            speed: Between(20.0, 90.0),
            gravity: vec2(0.0, 30.0),
            wind: 1.0,
            picture: "glow.png".into(),
            size: Between::exactly(options.particle_size),
            color: Curve::even([0xffcc66, 0xff3319].map(Color::hex)),
            opacity: Curve::even([0.6, 0.0]),
            blend: Blend::Add,
            ..Emitter::default()
        });
        effect.pictures.insert("glow.png".into(), ctx.atlas.add(&embedded!("glow.png")?)?);
        let mut running = Vec::new();
        for index in 0..EMITTERS {
            effect.emitters[0].rate = rate_for(options.particles, index);
            let place =
                (uvec2(index % SIDE, index / SIDE).as_vec2() + 0.5) / SIDE as f32 * ctx.size.as_vec2();
            let id = ctx.particles.add_effect(&effect, place)?;
            ctx.particles.effect(id)?.seed = (options.seed as u32).wrapping_mul(EMITTERS).wrapping_add(index);
            running.push(id);
        }
        Ok(Self {
            effect,
            running,
            count: options.particles,
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }
}

/// Whole numbers, since emitters with the same fraction would all round it up and down together.
fn rate_for(count: u32, index: u32) -> f32 {
    (count / EMITTERS + u32::from(index < count % EMITTERS)) as f32
}

impl Game for EffectWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if controls::resets(ctx.input) {
            self.running
                .iter()
                .try_for_each(|&id| ctx.particles.effect(id).map(|running| running.clear()))?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.running.iter().for_each(|&id| frame.effect(id));
        self.weather.draw(frame);
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        let emitter = &mut self.effect.emitters[0];
        let count = ui.add(controls::count_slider(&mut self.count, MAX_EFFECT_PARTICLES).text("particles"));
        let size = ui.add(
            egui::Slider::new(&mut emitter.size.0, 0.1..=1024.0).logarithmic(true).text("particle size"),
        );
        emitter.size.1 = emitter.size.0;
        if count.changed() || size.changed() {
            for (index, &id) in (0..).zip(&self.running) {
                self.effect.emitters[0].rate = rate_for(self.count, index);
                ctx.particles.set_effect(id, &self.effect)?;
            }
        }
        Ok(())
    }
}

impl Scene for EffectWorkload {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn effects(&self) -> Vec<EffectId> {
        self.running.clone()
    }
}
