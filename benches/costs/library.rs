//! What each part of the renderer costs, through its public API.

use anyhow::Result;
use snowdrift::app::{Context, FrameTiming, Game, Offscreen, Settings};
use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{
    Between, Color, DrawPath, Frame, Pass, Rect, Settling, Snow, SnowArea, Sprite, Terrain, Text, Wind,
};

use crate::table::{self, Row, milliseconds};

const SCREEN: Rect = Rect::new(0.0, 0.0, 1920.0, 1080.0);

type Update = Box<dyn FnMut(&mut Context<'_>) -> snowdrift::Result<()>>;

/// A game made of two closures.
struct Sketch(Update, Box<dyn Fn(&mut Frame)>);

impl Game for Sketch {
    fn update(&mut self, ctx: &mut Context<'_>) -> snowdrift::Result<()> {
        self.0(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.1(frame);
    }
}

impl Sketch {
    fn drawing(draw: impl Fn(&mut Frame) + 'static) -> Self {
        Self(Box::new(|_| Ok(())), Box::new(draw))
    }

    fn run(set_up: impl FnOnce(&mut Context<'_>) -> snowdrift::Result<Self>) -> Result<Offscreen<Self>> {
        Ok(Offscreen::new(&Settings { size: uvec2(1920, 1080), ..Settings::default() }, set_up)?)
    }
}

fn row(
    name: impl ToString,
    mut runner: Offscreen<Sketch>,
    figures: impl Fn(FrameTiming) -> Vec<f64> + 'static,
) -> Row<'static> {
    (name.to_string(), Box::new(move || Ok(figures(runner.frame()?))))
}

fn pass(timing: FrameTiming, pass: Pass) -> f64 {
    timing.pass(pass).map_or(0.0, milliseconds)
}

const UPLOAD_COLUMNS: [(&str, usize); 3] = [("uploaded kB", 1), ("CPU ms", 2), ("frame ms", 1)];

fn upload_figures(timing: FrameTiming) -> Vec<f64> {
    vec![timing.stats.uploaded_bytes as f64 / 1000.0, milliseconds(timing.cpu), milliseconds(timing.frame)]
}

fn scattered(ctx: &mut Context<'_>, count: usize, side: u32) -> snowdrift::Result<Vec<Sprite>> {
    let sprite = Sprite::new(ctx.atlas.add(&RgbaImage::from_pixel(side, side, Rgba([90, 140, 220, 255])))?);
    let mut random = fastrand::Rng::with_seed(1);
    Ok((0..count).map(|_| sprite.at(vec2(random.f32(), random.f32()) * SCREEN.size)).collect())
}

fn flakes(count: u32, width: f32) -> Snow {
    Snow { count, size: Between::exactly(width), softness: 0.0, ..Snow::default() }
}

/// The frame that `docs/guide/frame.md` follows.
pub fn frame() -> Result<()> {
    let mut rows = Vec::new();
    for (name, path) in [("`DrawPath::Auto`", DrawPath::Auto), ("`DrawPath::Quads`", DrawPath::Quads)] {
        let runner = Sketch::run(|ctx| {
            *ctx.path = path;
            let (crowd, snow) = (scattered(ctx, 20_000, 24)?, ctx.particles.add_snow(flakes(100_000, 3.0))?);
            Ok(Sketch::drawing(move |frame| {
                frame.sprites(crowd.iter().copied());
                frame.particles(snow);
                frame.text(Text::new("Score: 120").color(Color::WHITE));
            }))
        })?;
        rows.push(row(name, runner, |timing| {
            let passes = [Pass::Particles, Pass::Compose, Pass::Draw].map(|which| pass(timing, which));
            [timing.stats.draw_calls.into(), milliseconds(timing.cpu)]
                .into_iter()
                .chain(passes)
                .chain([milliseconds(timing.frame)])
                .collect()
        }));
    }
    table::print(
        "",
        &[
            ("draw calls", 0),
            ("CPU ms", 2),
            ("particles ms", 1),
            ("compose ms", 1),
            ("draw ms", 1),
            ("frame ms", 1),
        ],
        rows,
    )
}

pub fn retained() -> Result<()> {
    let listed = Sketch::run(|ctx| {
        let sprites = scattered(ctx, 100_000, 8)?;
        Ok(Sketch::drawing(move |frame| frame.sprites(sprites.iter().copied())))
    })?;
    let mut rows = vec![row("listed in every frame", listed, upload_figures)];
    for (name, moving) in [("in a batch, 1,000 of them moving", 1000), ("in a batch, all still", 0)] {
        let runner = Sketch::run(|ctx| {
            let sprites = scattered(ctx, 100_000, 8)?;
            let batch = ctx.batches.add(sprites.iter().copied())?;
            let update = move |ctx: &mut Context<'_>| {
                let (shift, batch) = (Vec2::X * (ctx.tick % 2) as f32, ctx.batches.get(batch)?);
                (0..moving).try_for_each(|index| batch.set(100 * index, sprites[100 * index].moved(shift)))
            };
            Ok(Sketch(Box::new(update), Box::new(move |frame| frame.batch(batch))))
        })?;
        rows.push(row(name, runner, upload_figures));
    }
    table::print("100,000 sprites of 8×8", &UPLOAD_COLUMNS, rows)
}

pub fn uploads() -> Result<()> {
    let mut rows = Vec::new();
    for (name, count, side) in [("none", 0, 1), ("1,000 of 32×32", 1000, 32), ("one of 1024×1024", 1, 1024)]
    {
        let (image, mut added) = (RgbaImage::from_pixel(side, side, Rgba([9, 9, 9, 200])), Vec::new());
        let update = move |ctx: &mut Context<'_>| {
            added.drain(..).try_for_each(|picture| ctx.atlas.remove(picture))?;
            (0..count).try_for_each(|_| ctx.atlas.add(&image).map(|picture| added.push(picture)))
        };
        rows.push(row(
            name,
            Sketch::run(|_| Ok(Sketch(Box::new(update), Box::new(|_| {}))))?,
            upload_figures,
        ));
    }
    table::print("pictures added in a frame", &UPLOAD_COLUMNS, rows)
}

pub fn simulation() -> Result<()> {
    let mut rows = Vec::new();
    for (name, count) in
        [("10,000", 10_000), ("100,000", 100_000), ("1,000,000", 1_000_000), ("10,000,000", 10_000_000)]
    {
        let runner = Sketch::run(|ctx| {
            ctx.particles.set_wind(Wind::breeze(40.0))?;
            ctx.particles.add_snow(Snow { area: SnowArea::World(SCREEN), ..flakes(count, 4.0) })?;
            Ok(Sketch::drawing(|_| {}))
        })?;
        rows.push(row(name, runner, |timing| {
            vec![
                timing.stats.uploaded_bytes as f64,
                milliseconds(timing.cpu),
                pass(timing, Pass::Particles),
                timing.stats.gpu_bytes as f64 / 1e6,
            ]
        }));
    }
    table::print(
        "flakes, moved and not drawn",
        &[("uploaded bytes", 0), ("CPU ms", 2), ("GPU ms", 1), ("GPU MB", 0)],
        rows,
    )
}

pub fn splatting() -> Result<()> {
    let mut rows = Vec::new();
    for (number, count) in [("5,000", 5000), ("50,000", 50_000), ("500,000", 500_000)] {
        for (way, path) in [("quads", DrawPath::Quads), ("splatted", DrawPath::Compute)] {
            let runner = Sketch::run(|ctx| {
                *ctx.path = path;
                let snow = ctx.particles.add_snow(flakes(count, 4.0))?;
                // A quad first, so that the snow is blended as it is in a game, and not copied.
                Ok(Sketch::drawing(move |frame| {
                    frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0)).blend(snowdrift::Blend::Add));
                    frame.particles(snow);
                }))
            })?;
            rows.push(row(format!("{number}, {way}"), runner, |timing| {
                vec![pass(timing, Pass::Particles), pass(timing, Pass::Draw), milliseconds(timing.frame)]
            }));
        }
    }
    table::print("flakes of 4 px", &[("compute ms", 1), ("draw ms", 1), ("frame ms", 1)], rows)
}

pub fn settling() -> Result<()> {
    let mut rows = Vec::<Row<'_>>::new();
    for (name, count, wakes_all) in [
        ("at rest", 0, false),
        ("under 20,000 flakes", 20_000, false),
        ("at rest, every tile woken", 0, true),
    ] {
        let mut handles = None;
        let mut runner = Sketch::run(|ctx| {
            let cover = ctx.particles.add_cover(Terrain { flake_volume: 4.0, ..Terrain::side(SCREEN) })?;
            ctx.particles.cover(cover)?.add_obstacle(Rect::new(0.0, 1070.0, 1920.0, 10.0))?;
            let snow =
                Snow { area: SnowArea::Onto(cover), speed: Between(300.0, 600.0), ..flakes(20_000, 2.0) };
            handles = Some((cover, ctx.particles.add_snow(snow)?, snow));
            Ok(Sketch::drawing(|_| {}))
        })?;
        let (cover, id, snow) = handles.expect("it was set up");
        runner.advance(300)?;
        runner.context().particles.set_snow(id, Snow { count, ..snow })?;
        runner.advance(600)?;
        let frame = move || {
            if wakes_all {
                // Any lowering of the steepness has every tile looked at again.
                for steepness in [1.01, 1.0] {
                    runner
                        .context()
                        .particles
                        .cover(cover)?
                        .set_settling(Settling { steepness, ..Settling::default() })?;
                }
            }
            let time = pass(runner.frame()?, Pass::Particles);
            Ok(vec![runner.context().particles.cover(cover)?.report().awake_pixels.into(), time])
        };
        rows.push((name.into(), Box::new(frame)));
    }
    table::print("heaps in a cover of 1920×1080", &[("pixels simulated", 0), ("GPU ms a step", 1)], rows)
}
