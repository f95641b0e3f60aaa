//! The `snow`, `heaps` and `cover` workloads: equal white discs, all on screen.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Between, Frame, Obstacle, Rect, Result, Snow, SnowArea, Terrain};

use super::{Options, Scene, Weather};

pub struct SnowWorkload {
    weather: Weather,
}

impl SnowWorkload {
    pub fn falling(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        Self::in_area(ctx, options, SnowArea::World(screen(ctx)))
    }

    /// The same flakes over a floor, ledges, slopes and discs, with one cell for each pixel.
    pub fn heaping(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let screen = screen(ctx);
        let id = ctx.particles.add_cover(Terrain::side(screen))?;
        let cover = ctx.particles.cover(id)?;
        let at = |x, y| vec2(x, y) * screen.size;
        cover.add_obstacle(Rect::new(0.0, screen.size.y - 1.0, screen.size.x, 1.0))?;
        for left in [0.04, 0.36, 0.68] {
            cover.add_obstacle(Obstacle::Line {
                from: at(left, 0.8),
                to: at(left + 0.08, 0.8),
                width: 1.0,
            })?;
            cover.add_obstacle(Obstacle::Line {
                from: at(left + 0.12, 0.86),
                to: at(left + 0.19, 0.9),
                width: 3.0,
            })?;
            cover.add_obstacle(Obstacle::Circle {
                center: at(left + 0.25, 0.9),
                radius: 0.02 * screen.size.x,
            })?;
        }
        Self::in_area(ctx, options, SnowArea::Onto(id))
    }

    /// The same flakes, landing all over the screen as seen from above.
    pub fn covering(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let id = ctx.particles.add_cover(Terrain::top(screen(ctx)))?;
        Self::in_area(ctx, options, SnowArea::Onto(id))
    }

    fn in_area(ctx: &mut Context<'_>, options: &Options, area: SnowArea) -> Result<Self> {
        let discs = Snow {
            area,
            size: Between::exactly(4.0),
            speed: Between(60.0, 120.0),
            opacity: Between::exactly(0.8),
            softness: 0.0,
            ..Snow::default()
        };
        Ok(Self { weather: Weather::new(ctx, options, &[discs])? })
    }
}

fn screen(ctx: &Context<'_>) -> Rect {
    Rect { min: Vec2::ZERO, size: ctx.size.as_vec2() }
}

impl Game for SnowWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if self.weather.cover.is_some() {
            return Ok(());
        }
        // Falling snow follows the window's size.
        let id = self.weather.layers[0];
        ctx.particles.set_snow(id, Snow { area: SnowArea::World(screen(ctx)), ..ctx.particles.snow(id)? })
    }

    fn draw(&self, frame: &mut Frame) {
        self.weather.cover.into_iter().for_each(|cover| frame.cover(cover));
        frame.particles(self.weather.layers[0]);
    }
}

impl Scene for SnowWorkload {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
