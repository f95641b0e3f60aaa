//! Whether a peer's picture shows the same work as Snowdrift's.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use glam::{UVec2, uvec2};
use image::RgbImage;
use peers::workloads::effects::EMITTERS;
use peers::workloads::{SCREEN, Workload};

/// Renderers round each blend their own way, so channels this near count as equal.
const ROUNDING_LEVELS: u8 = 8;
/// They also round differently where a texel's edge meets a pixel's centre.
const MOST_UNEQUAL_PIXELS: f64 = 0.01;
/// Above what different random numbers and Snowdrift's swirling wind account for.
const MOST_MISPLACED_LIGHT: f64 = 0.06;
/// The side of the squares in which the shape of an emitter's cloud is compared.
const PATCH: u32 = 12;

#[derive(Clone, Copy)]
pub struct Difference {
    /// Of the pixels, or for particles, of the light.
    pub share: f64,
    pub is_tolerable: bool,
}

pub fn difference(workload: &Workload, ours: &Path, theirs: &Path) -> Result<Difference> {
    let (ours, theirs) = (open(ours)?, open(theirs)?);
    let (share, limit) = if workload.is_particles() {
        (misplaced_light(&ours, &theirs), MOST_MISPLACED_LIGHT)
    } else {
        (unequal_pixels(&ours, &theirs), MOST_UNEQUAL_PIXELS)
    };
    Ok(Difference { share, is_tolerable: share <= limit })
}

fn open(path: &Path) -> Result<RgbImage> {
    let picture = image::open(path).with_context(|| format!("cannot read {}", path.display()))?.into_rgb8();
    ensure!(picture.dimensions() == SCREEN.into(), "{} is not the size of the screen", path.display());
    Ok(picture)
}

fn unequal_pixels(ours: &RgbImage, theirs: &RgbImage) -> f64 {
    let unequal = ours.pixels().zip(theirs.pixels()).filter(|(ours, theirs)| {
        ours.0.into_iter().zip(theirs.0).any(|(ours, theirs)| ours.abs_diff(theirs) > ROUNDING_LEVELS)
    });
    unequal.count() as f64 / f64::from(SCREEN.element_product())
}

/// The worse of two views. Whole cells of the emitters' grid show how light is spread over the screen.
/// Laying all cells on each other shows its shape within one, with a tenth of one cell's noise.
fn misplaced_light(ours: &RgbImage, theirs: &RgbImage) -> f64 {
    let cell = SCREEN / EMITTERS;
    let across_cells = misplaced_among(ours, theirs, EMITTERS, |pixel| pixel / cell);
    let within_cells = misplaced_among(ours, theirs, cell / PATCH, |pixel| pixel % cell / PATCH);
    across_cells.max(within_cells)
}

/// How much the regions' colours differ in all, as a share of our picture's light.
fn misplaced_among(
    ours: &RgbImage,
    theirs: &RgbImage,
    regions: UVec2,
    region_of: impl Fn(UVec2) -> UVec2,
) -> f64 {
    let [ours, theirs] = [ours, theirs].map(|picture| {
        let mut sums = vec![[0_u64; 3]; regions.element_product() as usize];
        for (x, y, color) in picture.enumerate_pixels() {
            let region = region_of(uvec2(x, y));
            let sum = &mut sums[(region.y * regions.x + region.x) as usize];
            sum.iter_mut().zip(color.0).for_each(|(sum, level)| *sum += u64::from(level));
        }
        sums.into_flattened()
    });
    let misplaced: u64 = ours.iter().zip(theirs).map(|(ours, theirs)| ours.abs_diff(theirs)).sum();
    misplaced as f64 / ours.iter().sum::<u64>() as f64
}
