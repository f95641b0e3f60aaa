//! The macroquad peer.

mod sprites;
mod tiles;

use std::time::Instant;

use anyhow::{Result, bail};
use clap::Parser;
use macroquad::miniquad::conf::Platform;
use macroquad::prelude::*;
use peers::Job;
use peers::workloads::{SCREEN, Workload};

/// As many as 16-bit indices can address.
const QUADS_PER_BATCH: usize = 1 << 14;

fn main() {
    let job = Job::parse();
    let window = Conf {
        window_width: 64,
        window_height: 64,
        platform: Platform { swap_interval: Some(0), ..Platform::default() },
        ..Conf::default()
    };
    let config = macroquad::conf::Conf {
        draw_call_vertex_capacity: 4 * QUADS_PER_BATCH,
        draw_call_index_capacity: 6 * QUADS_PER_BATCH,
        default_filter_mode: FilterMode::Nearest,
        ..window.into()
    };
    macroquad::Window::from_config(config, async move {
        if let Err(error) = run(&job).await {
            eprintln!("Error: {error:#}");
            std::process::exit(1);
        }
    });
}

async fn run(job: &Job) -> Result<()> {
    let image = job.workload.texture()?;
    let texture = Texture2D::from_rgba8(image.width().try_into()?, image.height().try_into()?, &image);
    let mut step_and_draw: Box<dyn FnMut()> = match job.workload {
        Workload::Sprites(options) => Box::new(sprites::scene(options, texture)),
        Workload::Tiles(options) => Box::new(tiles::scene(options, texture)),
        Workload::Snow(_) | Workload::Effects(_) => bail!("macroquad has no particle system of its own"),
    };

    let target = render_target(SCREEN.x, SCREEN.y);
    let middle = vec2(SCREEN.x as f32, SCREEN.y as f32) / 2.0;
    let camera = Camera2D {
        target: middle,
        zoom: middle.recip(),
        render_target: Some(target.clone()),
        ..Camera2D::default()
    };
    for tick in 0..job.ticks() {
        let start = Instant::now();
        set_camera(&camera);
        clear_background(BLACK);
        step_and_draw();
        finish_drawing();
        job.report_frame(tick, start);
        next_frame().await;
    }
    job.save_picture(target.texture.get_texture_data().bytes)
}

fn finish_drawing() {
    // Changing the camera submits what was batched.
    set_default_camera();
    // SAFETY: macroquad runs this on the thread whose OpenGL context is current, with its functions loaded.
    unsafe { macroquad::miniquad::gl::glFinish() };
}
