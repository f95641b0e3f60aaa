//! Draws scenes by each fast path and as instanced quads, and compares the two.

use std::collections::VecDeque;

use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};

use super::scene::{Built, Kind, Scene, Studio};
use crate::gpu::{self, Readback, Timer};
use crate::{Error, FastPath, Rect, Result};

/// Its rows need no padding in a buffer, and its height is no whole number of bins or blocks.
const SIZE: UVec2 = uvec2(192, 101);
const BYTES: u64 = 4 * SIZE.x as u64 * SIZE.y as u64;
/// Quads round after each thing that they draw, so deep pixels drift by some levels.
const STRAY_LEVELS: u8 = 16;
const MOST_STRAYS: f32 = 0.005;
const MOST_MEAN: f32 = 2.0;

/// How a fast path's picture of one scene differs from that of instanced quads.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The path that was tried.
    pub path: FastPath,
    /// What it drew.
    pub scene: String,
    /// The mean difference of a channel, in levels of 255.
    pub mean: f32,
    /// The share of pixels that differ by more than rounding, or an edge that lies a pixel away, explains.
    pub strays: f32,
    /// Why the driver could not draw it at all.
    pub error: Option<String>,
}

impl Comparison {
    /// Compares two pictures of one size.
    pub fn new(path: FastPath, scene: String, quads: &RgbaImage, fast: &RgbaImage) -> Self {
        let gaps = quads.iter().zip(fast.iter()).map(|(one, other)| u64::from(one.abs_diff(*other)));
        let mean = gaps.sum::<u64>() as f32 / quads.len() as f32;
        let strays = fast.enumerate_pixels().filter(|&(x, y, pixel)| is_stray(*pixel, quads, (x, y))).count();
        Self { path, scene, mean, strays: 4.0 * strays as f32 / quads.len() as f32, error: None }
    }

    /// Whether the two are the same picture, but for rounding.
    pub fn is_right(&self) -> bool {
        self.error.is_none() && self.mean <= MOST_MEAN && self.strays <= MOST_STRAYS
    }
}

/// Whether `pixel` is unlike all that `quads` has at and around its place. Rasterisers snap corners to grids of
/// their own, so an edge may lie a pixel away.
fn is_stray(pixel: Rgba<u8>, quads: &RgbaImage, (x, y): (u32, u32)) -> bool {
    let around = [0, 1, -1].into_iter().flat_map(|down| [0, 1, -1].map(|across| (across, down)));
    let around = around.filter_map(|(across, down)| {
        quads.get_pixel_checked(x.wrapping_add_signed(across), y.wrapping_add_signed(down))
    });
    (0..4).any(|channel| {
        let mut levels = around.clone().map(|near| near[channel]);
        levels.clone().all(|level| level.saturating_add(STRAY_LEVELS) < pixel[channel])
            || levels.all(|level| level.saturating_sub(STRAY_LEVELS) > pixel[channel])
    })
}

/// Between them, they run every pass of every fast path, in its upright and its turned form.
fn trials() -> VecDeque<(FastPath, &'static str, Scene)> {
    use FastPath::{IndexedQuads, SplattedFlakes, SplattedLight, TiledSprites};
    let scene = |kind, count, width, alpha| Scene { alpha, ..Scene::new(kind, count, width, SIZE) };
    let sprites = scene(Kind::Sprites, 333, 16.0, 0.7);
    let (flakes, light) = (scene(Kind::Flakes, 999, 5.0, 0.7), scene(Kind::Light, 999, 6.0, 0.5));
    let turned = |scene| Scene { turns: true, copies: true, ..scene };
    VecDeque::from([
        (IndexedQuads, "sprites", turned(sprites)),
        (IndexedQuads, "flakes", flakes),
        (SplattedFlakes, "flakes", flakes),
        (SplattedFlakes, "specks", Scene { count: 9999, width: 1.0, copies: true, ..flakes }),
        (SplattedFlakes, "a pile", Scene { count: 4999, ..flakes.piled() }),
        (SplattedLight, "upright particles", light),
        (SplattedLight, "turned particles", turned(light)),
        (SplattedLight, "a pile", Scene { count: 4999, alpha: 1.0, ..light.piled() }),
        (TiledSprites, "upright sprites", sprites),
        (TiledSprites, "turned sprites", turned(sprites)),
        (
            TiledSprites,
            "a pile",
            Scene { count: 7999, taper: 3.0, area: Rect::new(90.0, 50.0, 0.0, 0.0), ..sprites },
        ),
    ])
}

pub(super) struct Pictures {
    waiting: VecDeque<(FastPath, &'static str, Scene)>,
    /// The scene whose picture as quads is in the first half of `pair`.
    begun: Option<Built>,
    pair: wgpu::Buffer,
    readback: Readback<Option<(FastPath, &'static str)>>,
    pub comparisons: Vec<Comparison>,
}

impl Pictures {
    pub fn new(device: &wgpu::Device) -> Self {
        let pair = gpu::buffer(
            device,
            "pictures",
            2 * BYTES,
            wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
        );
        Self {
            waiting: trials(),
            begun: None,
            pair,
            readback: Readback::new(device),
            comparisons: Vec::new(),
        }
    }

    /// Records the next picture. Returns whether all have been compared.
    pub fn record(&mut self, studio: &mut Studio, encoder: &mut wgpu::CommandEncoder) -> Result<bool> {
        self.readback.receive(|bytes, trial| {
            let half = |index| {
                RgbaImage::from_raw(SIZE.x, SIZE.y, bytes.chunks(BYTES as usize).nth(index)?.to_vec())
            };
            if let (Some((path, scene)), Some(quads), Some(fast)) = (*trial, half(0), half(1)) {
                self.comparisons.push(Comparison::new(path, scene.into(), &quads, &fast));
            }
        });
        let Some(&(path, name, scene)) = self.waiting.front().filter(|_| !self.readback.is_busy()) else {
            return Ok(self.readback.is_idle());
        };
        let Some(built) = self.begun.take() else {
            let built = studio.build(&scene)?;
            self.copy(encoder, studio, (&scene, built), None)?;
            self.begun = Some(built);
            return Ok(false);
        };
        self.waiting.pop_front();
        // A pipeline that failed would spoil the caller's encoder.
        match studio.compile(path) {
            Err(Error::Gpu(error)) => {
                self.comparisons.push(Comparison {
                    path,
                    scene: name.into(),
                    mean: 0.0,
                    strays: 0.0,
                    error: Some(error),
                });
                self.waiting.retain(|trial| trial.0 != path);
            }
            compiled => {
                compiled?;
                if studio.renderer.raster.has(path) {
                    self.copy(encoder, studio, (&scene, built), Some(path))?;
                    self.readback.request(encoder, &self.pair, 2 * BYTES, |note| *note = Some((path, name)));
                }
            }
        }
        studio.remove(built);
        Ok(false)
    }

    /// Draws a scene into its half of the pair.
    fn copy(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        studio: &mut Studio,
        scene: (&Scene, Built),
        path: Option<FastPath>,
    ) -> Result<()> {
        let (stats, texture) = studio.draw(encoder, scene, path, &mut Timer::default())?;
        let is_fast = stats.indexed_draws + stats.composed_sprites + stats.splatted_particles > 0
            || stats.splatted_flakes > 0;
        // With no room for its layer, a kernel leaves the scene to quads, which would then pass for it.
        if is_fast != path.is_some() {
            return Err(Error::OutOfMemory { bytes: stats.gpu_bytes });
        }
        let offset = if path.is_some() { BYTES } else { 0 };
        let layout =
            wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(4 * SIZE.x), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &self.pair, layout },
            texture.size(),
        );
        Ok(())
    }
}
