//! One run of one peer: its command line, and what it hands back.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use image::{DynamicImage, RgbaImage};

use crate::workloads::{SCREEN, Workload};

/// Draws a workload, prints each measured frame's milliseconds on a line, and saves the last frame.
#[derive(Parser)]
pub struct Job {
    /// Frames to draw first, unmeasured
    #[arg(long)]
    pub warmup: u32,
    /// Frames to measure
    #[arg(long)]
    pub frames: u32,
    /// Where to save the last frame, as a PNG
    #[arg(long)]
    pub picture: PathBuf,
    #[command(subcommand)]
    pub workload: Workload,
}

impl Job {
    /// How many steps the workload has made when its picture is taken.
    pub fn ticks(&self) -> u32 {
        self.warmup + self.frames
    }

    /// Prints the time since `start`, unless `tick`, counted from 0, is part of the warm-up.
    pub fn report_frame(&self, tick: u32, start: Instant) {
        if tick >= self.warmup {
            println!("{}", start.elapsed().as_secs_f64() * 1000.0);
        }
    }

    /// Saves RGBA rows from the top down. Alpha is dropped, since each peer blends it its own way.
    pub fn save_picture(&self, pixels: Vec<u8>) -> Result<()> {
        let picture = RgbaImage::from_raw(SCREEN.x, SCREEN.y, pixels).context("the frame is too small")?;
        Ok(DynamicImage::from(picture).into_rgb8().save(&self.picture)?)
    }
}
