//! The scenes that paths are raced on. None is among those that a calibration times.

use std::cell::Cell;
use std::fmt;

use serde::Serialize;
use snowdrift::app::{Context, Game, Offscreen};
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::{
    BatchId, Between, Blend, Color, EffectId, Emitter, FastPath, Frame, Picture, Rect, Result, Shape, Snow,
    SnowArea, SnowId, Sprite,
};

use crate::grouped::Grouped;
use crate::scenes::ellipse;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Flakes,
    Sprites,
    /// Of an effect, adding light.
    Particles,
}

#[derive(Clone, Copy, Serialize)]
pub struct Case {
    pub kind: Kind,
    pub count: u32,
    /// In pixels. Sprites are a third taller.
    pub width: f32,
    pub opacity: f32,
    /// The share of the target's width and height that they lie in.
    pub spread: f32,
    pub turns: bool,
    pub size: UVec2,
}

/// Each is raced at one count after another, to find where the faster path changes.
pub const LADDERS: [Case; 7] = [
    Case::new(Kind::Flakes, 2000, 4.0),
    Case::new(Kind::Flakes, 2000, 1.0),
    Case::new(Kind::Sprites, 500, 24.0),
    Case::new(Kind::Sprites, 2000, 6.0),
    Case { opacity: 0.3, ..Case::new(Kind::Sprites, 25, 150.0) },
    Case { spread: 0.0, ..Case::new(Kind::Sprites, 500, 24.0) },
    Case::new(Kind::Particles, 2000, 4.0),
];

impl Case {
    const fn new(kind: Kind, count: u32, width: f32) -> Self {
        Self { kind, count, width, opacity: 1.0, spread: 1.0, turns: false, size: uvec2(1920, 1080) }
    }

    /// One whose count is within ten times of where a software rasteriser changes paths, times `scale`.
    pub fn random(random: &mut fastrand::Rng, scale: f32) -> Self {
        let mut between = |least: f32, most: f32| least * (most / least).powf(random.f32());
        let [kind, width, across, shape, opacity, spread, turns, crowd] = [
            (1.0, 16.0),
            (1.0, 20.0),
            (480.0, 3000.0),
            (1.2, 2.0),
            (0.1, 3.0),
            (0.02, 20.0),
            (1.0, 16.0),
            (0.1, 10.0),
        ]
        .map(|(least, most)| between(least, most));
        let (kind, width) = match kind {
            ..2.0 => (Kind::Flakes, width),
            ..4.0 => (Kind::Particles, width),
            _ => (Kind::Sprites, 2.0 * width.powf(1.5)),
        };
        let size = vec2(across, across / shape).as_uvec2();
        let count = scale * crowd * size.element_product() as f32 / (150.0 + width * width);
        let case = Self {
            kind,
            count: 1,
            width: (10.0 * width).round() / 10.0,
            opacity: (100.0 * opacity.min(1.0)).round() / 100.0,
            spread: (100.0 * spread.min(1.0)).round() / 100.0,
            turns: kind != Kind::Flakes && turns < 2.0,
            size,
        };
        Self { count: (count as u32).clamp(1, case.most()), ..case }
    }

    /// As many as a device with the default limits can hold.
    pub fn most(&self) -> u32 {
        if self.kind == Kind::Flakes { 32_000_000 } else { 2_000_000 }
    }

    /// The path that `--path compute` draws it by.
    pub fn kernel(&self) -> FastPath {
        match self.kind {
            Kind::Flakes => FastPath::SplattedFlakes,
            Kind::Sprites => FastPath::TiledSprites,
            Kind::Particles => FastPath::SplattedLight,
        }
    }

    /// All but the count.
    pub fn what(&self) -> String {
        let kind = ["flakes", "sprites", "particles"][self.kind as usize];
        let remarks = [
            self.turns.then(|| ", turned".into()),
            (self.opacity < 1.0).then(|| format!(", opacity {}", self.opacity)),
            (self.spread == 0.0).then(|| ", on one spot".into()),
            (self.spread > 0.0 && self.spread < 1.0).then(|| format!(", spread {}", self.spread)),
        ];
        let remarks = String::from_iter(remarks.into_iter().flatten());
        format!("{kind} of {} px{remarks}, at {}x{}", self.width, self.size.x, self.size.y)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", Grouped(self.count.into()), self.what())
    }
}

#[derive(Clone, Copy)]
enum Shown {
    Sprites(BatchId),
    Flakes(SnowId),
    Particles(EffectId),
}

/// Shows one case at a time. Sprites are retained, so that the CPU's time does not hide a difference.
pub struct Showcase {
    picture: Picture,
    shown: Cell<Option<Shown>>,
}

impl Showcase {
    pub fn new(ctx: &mut Context<'_>) -> Result<Self> {
        Ok(Self { picture: ctx.atlas.add(&ellipse(vec2(48.0, 64.0)))?, shown: Cell::new(None) })
    }

    /// Replaces what `runner` shows.
    pub fn show(runner: &mut Offscreen<Self>, case: &Case) -> Result<()> {
        let (picture, before) = (runner.game().picture, runner.game().shown.take());
        runner.resize(case.size)?;
        let ctx = runner.context();
        match before {
            Some(Shown::Sprites(id)) => ctx.batches.remove(id),
            Some(Shown::Flakes(id)) => ctx.particles.remove_snow(id),
            Some(Shown::Particles(id)) => ctx.particles.remove_effect(id),
            None => {}
        }
        let Case { count, width, opacity, turns, .. } = *case;
        let area =
            Rect::centered(case.size.as_vec2() / 2.0, (case.size.as_vec2() * case.spread).max(Vec2::ONE));
        let shown = match case.kind {
            Kind::Sprites => {
                let sprite = Sprite::new(picture).centered().size(vec2(width, width * 4.0 / 3.0));
                let (sprite, mut random) =
                    (sprite.tint(Color::WHITE.with_alpha(opacity)), fastrand::Rng::with_seed(0));
                Shown::Sprites(ctx.batches.add((0..count).map(|_| {
                    let place = area.min + area.size * vec2(random.f32(), random.f32());
                    // On quarter pixels, where every rasteriser puts an edge in the same place.
                    sprite.at((4.0 * place).round() / 4.0).rotation(f32::from(turns) * 7.0 * random.f32())
                }))?)
            }
            Kind::Flakes => Shown::Flakes(ctx.particles.add_snow(Snow {
                count,
                area: SnowArea::World(area),
                size: Between(0.7 * width, width),
                opacity: Between(0.5 * opacity, opacity),
                ..Snow::default()
            })?),
            Kind::Particles => {
                let emitter = Emitter {
                    shape: Shape::Rectangle,
                    extent: area.size,
                    rate: count as f32,
                    capacity: count,
                    prewarm: 1.0,
                    speed: Between(0.0, 20.0),
                    size: Between(0.7 * width, width),
                    rotation: Between(0.0, f32::from(turns) * 360.0),
                    tints: vec![Color::hex(0xff9040).with_alpha(opacity)],
                    blend: Blend::Add,
                    ..Emitter::default()
                };
                Shown::Particles(ctx.particles.add_effect(&emitter.into(), area.center())?)
            }
        };
        runner.game().shown.set(Some(shown));
        Ok(())
    }
}

impl Game for Showcase {
    fn draw(&self, frame: &mut Frame) {
        match self.shown.get() {
            Some(Shown::Sprites(id)) => frame.batch(id),
            Some(Shown::Flakes(id)) => frame.particles(id),
            Some(Shown::Particles(id)) => frame.effect(id),
            None => {}
        }
    }
}
