//! How a run of sprites lies on the target, judged from a sample of them.

use glam::{UVec2, Vec2, vec2};

use super::{Unit, Work};
use crate::atlas::{EntryId, Opacity};
use crate::raster::params::BIN;
use crate::raster::tiled::{Binning, fine_steps};
use crate::render::{CROWD_SIDE, Coverage, DrawContext};
use crate::sprite::{Instance, direction};
use crate::{Atlas, Rect};

/// A short run is looked at whole. Of a longer one, this many and one in every `SAMPLE_SPACING`.
const LEAST_SAMPLES: usize = 128;
const SAMPLE_SPACING: usize = 64;
const MOST_SAMPLES: usize = 1024;
/// The target is cut into this many cells each way, to see how deep the sprites lie in each part.
const CELLS: u32 = 6;
/// Crowding is counted in a grid of this many squares each way, which repeats across the target.
const CROWD_GRID: usize = 32;
/// The pixels of a block, and of the blocks whose threads run in step, less one each way.
const BLOCK_MARGIN: Vec2 = vec2(3.0, 3.0);
const LOCKSTEP_MARGIN: Vec2 = vec2(15.0, 7.0);

/// A sampled sprite that is in view.
struct Seen {
    bounds: Rect,
    /// The share of that which it fills.
    fill: f32,
    tint_alpha: u8,
    entry: Option<EntryId>,
}

/// Kept from run to run for its memory.
#[derive(Default)]
pub(crate) struct Sample {
    pub coverage: Coverage,
    pub binning: Binning,
    seen: Vec<Seen>,
    /// How many sprites each sampled one stands for.
    weight: f32,
    screen: Rect,
}

/// Sums over the parts of sprites that lie in one cell. Areas are in pixels.
#[derive(Clone, Copy, Default)]
struct Cell {
    around: Option<Rect>,
    parts: f32,
    area: f32,
    /// The area that they would make opaque, if they were spread evenly.
    hidden: f32,
    clear: f32,
    /// In whole blocks, and in whole sets of blocks that run in step.
    blocks: f32,
    lockstep: f32,
    touches: f32,
}

impl Sample {
    pub fn take(&mut self, ctx: &DrawContext<'_>, sprites: &[Instance], entries: &[Option<EntryId>]) {
        let samples = (LEAST_SAMPLES + sprites.len() / SAMPLE_SPACING).min(MOST_SAMPLES).min(sprites.len());
        let (view, screen) = (ctx.camera.view, ctx.scissor.rect());
        (self.weight, self.screen) = (sprites.len() as f32 / samples as f32, screen);
        self.coverage = Coverage { count: sprites.len() as f32, ..Coverage::default() };
        self.binning = Binning::default();
        self.seen.clear();
        for sample in 0..samples {
            // One from each stretch. Steps of the golden ratio keep to no pattern that a grid of sprites might have.
            let within = (sample as f64 * 0.618_033_988_75).fract();
            let index = ((sample as f64 + within) * sprites.len() as f64 / samples as f64) as usize;
            let sprite = &sprites[index];
            let axis = if sprite.turn == 0 { view.axis } else { view.axis.rotate(direction(sprite.turn)) };
            let (across, down) = (sprite.size.x * axis, sprite.size.y * axis.perp());
            let size = across.abs() + down.abs();
            let min = view.to_pixels(sprite.corner) + across.min(Vec2::ZERO) + down.min(Vec2::ZERO);
            let Some(bounds) = overlap(Rect { min, size }, screen).filter(|_| (min + size).is_finite())
            else {
                continue;
            };
            let fill = (across.perp_dot(down).abs() / size.element_product()).min(1.0);
            self.coverage.seen += self.weight;
            self.coverage.sides += self.weight * bounds.size.element_sum();
            self.coverage.area += self.weight * bounds.size.element_product() * fill;
            self.binning.touches += self.weight * bins_of(bounds, screen).element_product();
            self.binning.tallest = self.binning.tallest.max(bins_of(bounds, screen).y);
            self.seen.push(Seen { bounds, fill, tint_alpha: sprite.tint[3], entry: entries[index] });
        }
    }

    /// Fills in the coverage's crowding, which is otherwise 0.
    pub fn measure_crowding(&mut self) {
        let mut squares = [[0.0; CROWD_GRID]; CROWD_GRID];
        let (mut all, mut busiest) = (1.0, 0.0f32);
        for Seen { bounds, .. } in &self.seen {
            let square = (bounds.center() / CROWD_SIDE).as_usizevec2() % CROWD_GRID;
            let within = bounds.size.min(Vec2::splat(CROWD_SIDE)).element_product();
            // What was there before it, so that a sprite alone is no crowd.
            busiest = busiest.max(squares[square.y][square.x]);
            squares[square.y][square.x] += within;
            all += bounds.size.element_product();
        }
        self.coverage.crowding = busiest / all;
    }

    /// The work of the tiled rasteriser's fine pass, which skips what is hidden.
    pub fn blending(&self, atlas: &Atlas, is_upright: bool, is_software: bool) -> Work {
        let mut work = Work::NONE;
        for cell in self.cells(atlas) {
            let Some(around) = cell.around else { continue };
            // So few points span less than the area that they were drawn from.
            let spread =
                if self.weight > 1.0 { (cell.parts + 1.0) / (cell.parts - 1.0).max(0.01) } else { 1.0 };
            let own = cell.area / self.weight / cell.parts;
            let room = own + (around.size.element_product() - own).max(0.0) * spread * spread;
            let room = if cell.parts < 3.0 { f32::INFINITY } else { room };
            let room = room.min((self.screen.size / CELLS as f32).element_product());
            // Where sprites stand on one spot, their clear pixels stay clear however many there are.
            let never_hidden = 1.5 * cell.clear / cell.area * (own / room).powi(2);
            let reached = (1.0 + (cell.hidden / room).powi(3)).powf(-1.0 / 3.0).max(never_hidden).min(1.0);
            // In a crowd, each thread has sprites of its own to blend while its neighbours do theirs.
            let idle = (cell.lockstep - cell.blocks) / (1.0 + reached * cell.lockstep / room).sqrt();
            work = (work.with(Unit::ScannedSprite, reached * cell.touches))
                .with(Unit::BlendedBlock, reached * cell.blocks / 16.0)
                .with(Unit::IdleBlock, reached * idle / 16.0);
        }
        let (blocks, Coverage { seen, crowding, .. }) = (work[Unit::BlendedBlock], self.coverage);
        // Only the front of a crowd is left to single threads. The deep pass spreads the rest over the device.
        let front = (fine_steps(blocks, is_software) / (seen * crowding).max(1.0)).min(1.0);
        let turned = f32::from(!is_upright);
        (work.with(Unit::TurnedBlock, turned * (blocks + work[Unit::IdleBlock])))
            .with(Unit::TurnedTiles, turned * self.screen.size.element_product())
            .with(Unit::CrowdedTile, blocks * crowding * front)
    }

    fn cells(&self, atlas: &Atlas) -> [Cell; (CELLS * CELLS) as usize] {
        let mut cells = [Cell::default(); (CELLS * CELLS) as usize];
        let size = self.screen.size / CELLS as f32;
        for seen in &self.seen {
            let Opacity { coverage, alpha } = atlas.opacity(seen.entry);
            let coverage = coverage * seen.fill;
            let hides = coverage / layers_to_hide(alpha * f32::from(seen.tint_alpha) / 255.0);
            let cell_of =
                |point: Vec2| ((point - self.screen.min) / size).as_uvec2().min(UVec2::splat(CELLS - 1));
            let (first, last, whole) =
                (cell_of(seen.bounds.min), cell_of(seen.bounds.max()), seen.bounds.size);
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let min = self.screen.min + UVec2::new(x, y).as_vec2() * size;
                let Some(part) = overlap(seen.bounds, Rect { min, size }) else { continue };
                let cell = &mut cells[(y * CELLS + x) as usize];
                let (area, share) = (
                    self.weight * part.size.element_product(),
                    self.weight * (part.size / whole).element_product(),
                );
                let around = cell.around.unwrap_or(part);
                cell.around = Some(Rect::around([around.min, around.max(), part.min, part.max()]));
                cell.parts += 1.0;
                cell.area += area;
                cell.hidden += area * hides;
                cell.clear += area * (1.0 - coverage);
                cell.blocks += share * (whole + BLOCK_MARGIN).element_product();
                cell.lockstep += share * (whole + LOCKSTEP_MARGIN).element_product();
                cell.touches += share * bins_of(seen.bounds, self.screen).element_product();
            }
        }
        cells
    }
}

/// How many layers of `alpha`, falling at random, it takes until all pixels of a block are opaque.
fn layers_to_hide(alpha: f32) -> f32 {
    // The kernel stops at 1/512, which is nine halvings. The last pixel of a block lags behind the mean.
    let for_a_pixel = (-9.0 / (1.0 - alpha.clamp(1e-4, 1.0)).log2()).max(1.0);
    for_a_pixel + 2.0 * for_a_pixel.sqrt()
}

/// How many bins it touches each way. A mean for its size would be far off for a pile on the corner of four.
fn bins_of(bounds: Rect, screen: Rect) -> Vec2 {
    let bin_of = |point: Vec2| ((point - screen.min) / BIN as f32).as_uvec2();
    (bin_of(bounds.max() - 0.5).saturating_sub(bin_of(bounds.min + 0.5)) + 1).as_vec2()
}

fn overlap(one: Rect, other: Rect) -> Option<Rect> {
    Some(one.intersection(other)).filter(|shared| shared.size.cmpgt(Vec2::splat(1e-3)).all())
}
