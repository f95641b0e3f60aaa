//! A scene's snow: several snowfalls that share one flake count, and the keys that change them.

use snowdrift::app::{Context, Key, egui};
use snowdrift::{
    Between, Camera, CoverId, Force, Frame, MAX_FLAKE_SIZE, MAX_SPEED, Result, Snow, SnowArea, SnowId, Wind,
};

use super::{Options, Ramp, controls};

/// The keys stop here, since one press too many should not exhaust the machine's memory.
const MOST_FLAKES_BY_KEY: u32 = 100_000_000;
/// So many are no danger to any adapter.
const FLAKES_AT_ONCE: u32 = 1_000_000;
/// How fast a held key turns the wind, in pixels a second for each second.
const WIND_CHANGE: f32 = 60.0;

pub struct Weather {
    /// In the order they were given.
    pub layers: Vec<SnowId>,
    /// What they land on, if any of them do.
    pub cover: Option<CoverId>,
    /// Each one's share of the flakes, and its own sizes.
    shares: Vec<(u32, Between)>,
    /// A factor of every size.
    enlargement: f32,
    /// The count and wind that Space returns to.
    start: (u32, f32),
    pub flakes: Ramp,
    wind: f32,
}

impl Weather {
    /// Starts one snowfall for each of `layers`, whose counts only say what share each gets.
    pub fn new(ctx: &mut Context<'_>, options: &Options, layers: &[Snow]) -> Result<Self> {
        let mut seeds = fastrand::Rng::with_seed(options.seed);
        let size_of = |layer: &Snow| options.flake_size.map_or(layer.size, Between::exactly);
        let mut add = |layer: &Snow| ctx.particles.add_snow(Snow { seed: seeds.u32(..), ..*layer });
        let mut weather = Self {
            layers: layers.iter().map(&mut add).collect::<Result<_>>()?,
            shares: layers.iter().map(|layer| (layer.count, size_of(layer))).collect(),
            enlargement: 1.0,
            cover: layers
                .iter()
                .find_map(|layer| if let SnowArea::Onto(cover) = layer.area { Some(cover) } else { None }),
            start: (options.flakes, options.wind),
            flakes: Ramp::new(options, options.flakes, FLAKES_AT_ONCE),
            wind: options.wind,
        };
        weather.apply(ctx)?;
        Ok(weather)
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.layers.iter().for_each(|&snow| frame.particles(snow));
    }

    pub fn follow_keys(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let pressed = |keys: [Key; 2]| keys.into_iter().any(|key| ctx.input.pressed(key));
        let Ramp { wanted, count, .. } = &mut self.flakes;
        if pressed([Key::Equal, Key::NumpadAdd]) && *wanted <= MOST_FLAKES_BY_KEY / 10 {
            *wanted = (*wanted * 10).max(1);
        }
        if pressed([Key::Minus, Key::NumpadSubtract]) {
            *wanted /= 10;
            // Past any presses that were held back, so that this one shows.
            while *wanted > *count {
                *wanted /= 10;
            }
        }
        let turn = ctx.input.axis(Key::BracketLeft, Key::BracketRight) * WIND_CHANGE * ctx.step_seconds;
        self.wind = (self.wind + turn).clamp(-MAX_SPEED, MAX_SPEED);
        if controls::resets(ctx.input) {
            ((self.flakes.wanted, self.wind), self.enlargement) = (self.start, 1.0);
            if let Some(cover) = self.cover {
                ctx.particles.cover(cover)?.sweep();
            }
        }
        self.apply(ctx)
    }

    pub fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        ui.add(controls::count_slider(&mut self.flakes.wanted, MOST_FLAKES_BY_KEY).text("flakes"));
        ui.add(
            egui::Slider::new(&mut self.enlargement, 0.1..=10.0)
                .logarithmic(true)
                .suffix("×")
                .text("flake size"),
        );
        ui.add(
            egui::Slider::new(&mut self.wind, -400.0..=400.0)
                .clamping(egui::SliderClamping::Edits)
                .text("wind"),
        );
        self.apply(ctx)
    }

    /// Makes the pointer a whirl of `radius` that also drags the air along with it.
    pub fn stir(&self, ctx: &mut Context<'_>, camera: Camera, radius: f32) -> Result<()> {
        let Some(pixel) = ctx.input.mouse() else { return Ok(()) };
        let velocity = ctx.input.mouse_motion() / camera.magnification(ctx.size) / ctx.step_seconds;
        ctx.particles.apply_force(Force {
            center: camera.screen_to_world(ctx.size, pixel),
            radius,
            push: velocity.clamp_length_max((12.0 * radius).min(MAX_SPEED / 2.0)),
            pull: 0.3 * radius,
            spin: 3.0 * radius,
        })
    }

    fn apply(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.flakes.follow(ctx.frame_time);
        let (mut flakes_left, mut shares_left) =
            (u64::from(self.flakes.count), self.shares.iter().map(|(share, _)| share).sum::<u32>());
        for (&id, &(share, size)) in self.layers.iter().zip(&self.shares) {
            // A share of what is left, so that rounding loses no flake.
            let count = (flakes_left * u64::from(share)).div_ceil(shares_left.into());
            (flakes_left, shares_left) = (flakes_left - count, shares_left - share);
            let [least, most] =
                [size.0, size.1].map(|size| (size * self.enlargement).clamp(0.01, MAX_FLAKE_SIZE));
            ctx.particles.set_snow(
                id,
                Snow { count: count as u32, size: Between(least, most), ..ctx.particles.snow(id)? },
            )?;
        }
        ctx.particles.set_wind(Wind::breeze(self.wind))
    }
}
