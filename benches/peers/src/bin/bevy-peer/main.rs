//! The Bevy peer, with Hanabi for particles.

mod headless;
mod particles;
mod sprites;
mod tiles;

use std::time::Instant;

use anyhow::{Result, ensure};
use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::prelude::{Image, default};
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use clap::Parser;
use peers::Job;
use peers::workloads::Workload;

fn main() -> Result<()> {
    let job = Job::parse();
    let mut app = headless::start(job.workload.is_particles())?;
    let texture = texture_of(&job.workload)?;
    match job.workload {
        Workload::Snow(options) => particles::add_snow(&mut app, options, texture)?,
        Workload::Sprites(options) => sprites::add(&mut app, options, texture),
        Workload::Tiles(options) => tiles::add(&mut app, options, &texture)?,
        Workload::Effects(options) => particles::add_effects(&mut app, options, texture)?,
    }

    for tick in 0..job.ticks() {
        // Bevy silently leaves out what it has no pipeline for, which would be quick to draw.
        ensure!(tick < job.warmup || !headless::awaits_pipelines(&app), "the warm-up is too short");
        let start = Instant::now();
        headless::frame(&mut app)?;
        job.report_frame(tick, start);
    }
    job.save_picture(headless::read_frame(&mut app)?)
}

fn texture_of(workload: &Workload) -> Result<Image> {
    let pixels = workload.texture()?;
    let size = Extent3d { width: pixels.width(), height: pixels.height(), ..default() };
    // Like the target, it is not marked as sRGB, so colours are blended as they are stored.
    let (format, usage) = (TextureFormat::Rgba8Unorm, RenderAssetUsages::default());
    Ok(Image {
        sampler: if workload.is_particles() { ImageSampler::linear() } else { ImageSampler::nearest() },
        ..Image::new(size, TextureDimension::D2, pixels.into_raw(), format, usage)
    })
}
