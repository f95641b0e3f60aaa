//! The `snow` workload: equal white discs, all on screen.

use snowdrift::app::{Context, Game};
use snowdrift::glam::Vec2;
use snowdrift::{Between, Frame, Rect, Result, Snow, SnowArea};

use super::{Options, Scene, Weather};

pub struct SnowWorkload {
    weather: Weather,
}

impl SnowWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let discs = Snow {
            area: whole_screen(ctx),
            size: Between::exactly(4.0),
            speed: Between(60.0, 120.0),
            opacity: Between::exactly(0.8),
            softness: 0.0,
            ..Snow::default()
        };
        Ok(Self { weather: Weather::new(ctx, options, &[discs])? })
    }
}

fn whole_screen(ctx: &Context<'_>) -> SnowArea {
    SnowArea::World(Rect { min: Vec2::ZERO, size: ctx.size.as_vec2() })
}

impl Game for SnowWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let id = self.weather.layers[0];
        ctx.particles.set_snow(id, Snow { area: whole_screen(ctx), ..ctx.particles.snow(id)? })
    }

    fn draw(&self, frame: &mut Frame) {
        frame.particles(self.weather.layers[0]);
    }
}

impl Scene for SnowWorkload {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
