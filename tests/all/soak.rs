//! A game that resizes, changes its counts, and adds and removes every kind of resource, for a long time.

use std::collections::VecDeque;

use snowdrift::app::{Context, Game, Offscreen, Settings};
use snowdrift::glam::{Vec4, uvec2, vec2};
use snowdrift::*;

use crate::rig::pattern;

/// Frames between two readings of the memory.
const LAP: u32 = 500;

/// One of everything.
struct Kit {
    picture: Picture,
    batch: BatchId,
    cover: CoverId,
    snow: SnowId,
    effect: EffectId,
}

struct Churn {
    random: fastrand::Rng,
    kits: VecDeque<Kit>,
    shader: ShaderId,
    font: Font,
    label: Label,
    sprites: u32,
}

const SHADER: &str = "fn shade(pixel: Pixel) -> vec4f { return pixel.color.bgra; }";

impl Churn {
    fn new_kit(&mut self, ctx: &mut Context<'_>) -> Result<Kit> {
        let random = &mut self.random;
        let picture = ctx.atlas.add(&pattern(random.u32(1..200), random.u32(1..200), 50))?;
        let dot = Sprite::new(picture).size(vec2(2.0, 2.0));
        let area = Rect::new(0.0, 0.0, random.u32(20..70) as f32, random.u32(20..50) as f32);
        let cover =
            ctx.particles.add_cover(random.choice([Terrain::side(area), Terrain::top(area)]).unwrap())?;
        ctx.particles.cover(cover)?.add_obstacle(dot.at(area.center()))?;
        let (rate, blend) = (random.u32(..400) as f32, random.choice([Blend::Add, Blend::Alpha]).unwrap());
        let emitter = Emitter {
            rate,
            burst: random.u32(..200),
            blend,
            collision: Collision::Bounce,
            ..Emitter::default()
        };
        let effect = ctx.particles.add_effect(&emitter.into(), area.center())?;
        ctx.particles.effect(effect)?.cover = Some(cover);
        Ok(Kit {
            picture,
            batch: ctx.batches.add(vec![dot; random.usize(..300)])?,
            cover,
            snow: ctx.particles.add_snow(Snow {
                count: 0,
                area: SnowArea::Onto(cover),
                ..Snow::default()
            })?,
            effect,
        })
    }
}

impl Game for Churn {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if ctx.tick.is_multiple_of(10) {
            let kit = self.new_kit(ctx)?;
            self.kits.push_back(kit);
        }
        if self.kits.len() > 2 {
            let old = self.kits.pop_front().unwrap();
            ctx.atlas.remove(old.picture)?;
            ctx.batches.remove(old.batch);
            ctx.particles.remove_snow(old.snow);
            ctx.particles.remove_cover(old.cover);
            ctx.particles.remove_effect(old.effect);
        }
        if ctx.tick.is_multiple_of(100) {
            ctx.shaders.remove(self.shader);
            self.shader = ctx.shaders.add(SHADER)?;
            self.font.remove_glyphs(ctx.atlas)?;
            self.font.size = self.random.u32(6..40) as f32;
            self.label = self.font.shape(ctx.atlas, Text::new(&ctx.tick.to_string()))?;
            *ctx.path = self.random.choice([DrawPath::Auto, DrawPath::Compute, DrawPath::Quads]).unwrap();
        }
        let kit = &self.kits[self.random.usize(..self.kits.len())];
        let count = self.random.u32(..20_000) >> self.random.u32(..12);
        ctx.particles.set_snow(kit.snow, Snow { count, ..ctx.particles.snow(kit.snow)? })?;
        ctx.particles.cover(kit.cover)?.add_mover(Rect::new((ctx.tick % 40) as f32, 9.0, 4.0, 4.0))?;
        ctx.particles.cover(kit.cover)?.report();
        ctx.particles.effect(kit.effect)?.counts();
        self.sprites = self.random.u32(..500);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprites(
            (0..self.sprites)
                .map(|index| Sprite::rect(Rect::new((index % 30) as f32, (index % 23) as f32, 2.0, 2.0))),
        );
        for kit in &self.kits {
            frame.batch(kit.batch);
            frame.cover(kit.cover);
            frame.particles(kit.snow);
            frame.effect(kit.effect);
        }
        frame.paint(self.kits[0].picture, Some(Color::BLACK), |frame| frame.text(Text::new("paint")));
        frame.shaded(self.shader, [Vec4::ZERO; 4], |frame| frame.sprites(self.label.sprites()));
    }
}

/// The process's own memory, which on a software adapter holds the GPU's as well. Mapped files are left
/// out, since the system takes their pages back as it likes.
fn resident_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse::<f64>().unwrap() / 1000.0
}

/// The most megabytes that the renderer counted, and that the process held, in each lap.
fn churn(frames: u32) -> Vec<[f64; 2]> {
    let mut runner = Offscreen::new(&Settings { size: uvec2(64, 48), ..Settings::default() }, |ctx| {
        let (random, shader) = (fastrand::Rng::with_seed(8), ctx.shaders.add(SHADER)?);
        Ok(Churn {
            random,
            kits: VecDeque::new(),
            shader,
            font: Font::built_in(9.0),
            label: Label::default(),
            sprites: 0,
        })
    })
    .unwrap();
    let mut sizes = fastrand::Rng::with_seed(9);
    let mut lap = |_| {
        let mut frame = |index: u32| {
            if index.is_multiple_of(25) {
                runner.resize(uvec2(sizes.u32(1..200), sizes.u32(1..140))).unwrap();
            }
            runner.frame().unwrap().stats.gpu_bytes
        };
        [(0..LAP).map(&mut frame).max().unwrap() as f64 / 1e6, resident_megabytes()]
    };
    (0..frames / LAP).map(&mut lap).collect()
}

fn most(laps: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|column| laps.iter().map(|lap| lap[column]).fold(0.0, f64::max))
}

#[test]
fn the_renderers_memory_stays_flat() {
    let laps = churn(3 * LAP);
    assert!(laps[2][0] < laps[0][0] + 1.0, "{laps:?}");
}

#[test]
#[ignore = "it takes minutes; scripts/soak runs it"]
fn soak_100_000_frames_leave_memory_flat() {
    let laps = churn(100_000);
    let tenths = Vec::from_iter(laps.chunks(laps.len() / 10).map(most));
    println!("\nframes   renderer MB   process MB");
    for (index, [renderer, process]) in tenths.iter().enumerate() {
        println!("{:>6} {renderer:>13.2} {process:>12.1}", 10_000 * (index + 1));
    }
    // The first tenth compiles the shaders, and fills the allocators' pools. The heap then wanders by a few MB.
    let (early, late) = (tenths[1], most(&tenths[2..]));
    assert!(late[0] < early[0] + 0.5 && late[1] < early[1] + 10.0, "from {early:?} to {late:?}");
}
