//! The `sprites` workload: the CPU moves every sprite and submits it anew in every frame.

use snowdrift::app::{Context, Game, egui};
use snowdrift::glam::{UVec2, Vec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{Color, Frame, Rect, Result, Snow, Sprite};

use super::{Options, Ramp, Scene, Weather, controls};
use crate::parse::{self, MAX_SPRITES};

/// In pixels and radians a tick.
const TOP_SPEED: f32 = 2.0;
const TOP_SPIN: f32 = 0.05;
/// So many are no danger to any adapter.
const SPRITES_AT_ONCE: u32 = 100_000;

#[derive(clap::Args, Clone, Copy, serde::Serialize)]
pub struct SpriteArgs {
    /// For the sprites workload: how many
    #[arg(long, value_name = "N", default_value = "100k", value_parser = parse::sprites, allow_hyphen_values = true)]
    pub sprites: u32,
    /// For the sprites workload: their size
    #[arg(long, value_name = "WxH", default_value = "24x32", value_parser = parse::size, allow_hyphen_values = true)]
    pub sprite_size: UVec2,
    /// For the sprites workload: make them spin
    #[arg(long)]
    pub rotate: bool,
    /// For the sprites workload: their opacity, from 0 to 1
    #[arg(long, value_name = "A", default_value = "1", value_parser = parse::fraction, allow_hyphen_values = true)]
    pub alpha: f32,
    /// For the sprites workload: sort them in every frame
    #[arg(long, value_name = "BY")]
    pub sort: Option<SortBy>,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum SortBy {
    Y,
}

struct Mover {
    position: Vec2,
    velocity: Vec2,
    angle: f32,
    spin: f32,
}

pub struct SpriteWorkload {
    sprite: Sprite,
    enlargement: f32,
    args: SpriteArgs,
    ramp: Ramp,
    seed: u64,
    movers: Vec<Mover>,
    weather: Weather,
}

impl SpriteWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let (args, seed) = (options.sprites, options.seed);
        let sprite = Sprite::new(ctx.atlas.add(&ellipse(args.sprite_size.as_vec2()))?);
        Ok(Self {
            sprite: sprite.centered().tint(Color::WHITE.with_alpha(args.alpha)),
            movers: scatter(&args, seed, ctx.size),
            weather: Weather::new(ctx, options, &[Snow::default()])?,
            enlargement: 1.0,
            ramp: Ramp::new(options, args.sprites, SPRITES_AT_ONCE),
            args,
            seed,
        })
    }

    fn follow_ramp(&mut self, ctx: &Context<'_>) {
        if self.ramp.follow(ctx.frame_time) {
            self.args.sprites = self.ramp.count;
            self.movers = scatter(&self.args, self.seed, ctx.size);
        }
    }
}

/// Where the middle of a sprite can be while all of it is on screen.
fn field(args: &SpriteArgs, screen: UVec2) -> Rect {
    Rect::centered(screen.as_vec2() / 2.0, screen.saturating_sub(args.sprite_size).as_vec2())
}

fn scatter(args: &SpriteArgs, seed: u64, screen: UVec2) -> Vec<Mover> {
    let field = field(args, screen);
    let mut random = fastrand::Rng::with_seed(seed);
    let mut signed = || 2.0 * vec2(random.f32(), random.f32()) - 1.0;
    let mover = |_| {
        let (position, velocity) = (field.center() + signed() * field.size / 2.0, signed() * TOP_SPEED);
        let [angle, spin] = (signed() * vec2(std::f32::consts::PI, TOP_SPIN) * f32::from(args.rotate)).into();
        Mover { position, velocity, angle, spin }
    };
    (0..args.sprites).map(mover).collect()
}

/// Opaque on transparency, with colours that change across it so that overlaps show.
pub fn ellipse(size: Vec2) -> RgbaImage {
    RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let across = (vec2(x as f32, y as f32) + 0.5) / size;
        let inside = across.distance(Vec2::splat(0.5)) <= 0.5;
        Rgba([(255.0 * across.x) as u8, (255.0 * across.y) as u8, 200, if inside { 255 } else { 0 }])
    })
}

impl Game for SpriteWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.follow_ramp(ctx);
        if controls::resets(ctx.input) {
            self.movers = scatter(&self.args, self.seed, ctx.size);
        }
        let field = field(&self.args, ctx.size);
        for mover in &mut self.movers {
            let next = mover.position + mover.velocity;
            mover.position = next.clamp(field.min, field.max());
            mover.velocity = Vec2::select(next.cmpeq(mover.position), mover.velocity, -mover.velocity);
            mover.angle += mover.spin;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let lag = 1.0 - frame.progress();
        let sprites = self.movers.iter().map(|mover| {
            self.sprite.at(mover.position - mover.velocity * lag).rotation(mover.angle - mover.spin * lag)
        });
        if self.args.sort.is_some() {
            frame.sorted(|layer| sprites.for_each(|sprite| layer.sprite(sprite)));
        } else {
            frame.sprites(sprites);
        }
        self.weather.draw(frame);
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        ui.add(controls::count_slider(&mut self.ramp.wanted, MAX_SPRITES).text("sprites"));
        self.follow_ramp(ctx);
        ui.add(
            egui::Slider::new(&mut self.enlargement, 0.1..=10.0)
                .logarithmic(true)
                .suffix("×")
                .text("sprite size"),
        );
        self.sprite = self.sprite.scale(Vec2::splat(self.enlargement));
        Ok(())
    }
}

impl Scene for SpriteWorkload {
    fn count(&self) -> u32 {
        self.ramp.count
    }

    fn is_held_back(&self) -> bool {
        self.ramp.is_held_back()
    }

    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
