//! Snow that has landed, and what it lands on.
//!
//! Lying snow is an amount in each cell of a grid, not particles. A flake that lands adds to one
//! cell and starts again, so heaps can grow without limit while the number of flakes stays fixed.
//! Keeping each landed flake as a particle would cost more with every step.

mod caps;
mod drawing;
mod grid;
mod obstacle;
mod pipelines;
mod report;
mod settings;
mod simulate;
#[cfg(all(test, feature = "app"))]
mod tests;

use std::collections::VecDeque;

use glam::Vec2;

pub(crate) use self::caps::Caps;
pub use self::grid::MAX_PROBES;
use self::grid::{CELL_BYTES, Grid};
pub use self::obstacle::Obstacle;
use self::obstacle::{MOVER, PendingStamp, SOLID, StampOp};
pub(crate) use self::pipelines::{Pipelines, SharedLayouts};
pub use self::report::Report;
use self::report::Reports;
pub use self::settings::{MAX_TERRAIN_PIXELS, Settling, Terrain, Viewpoint};
use crate::error::{check_count, check_vector};
use crate::rect::MAX_COORDINATE;
use crate::sim::step::History;
use crate::{Atlas, Rect, Result, gpu};

slotmap::new_key_type! {
    /// Names a [`Cover`] in the [`Particles`](crate::Particles) that made it.
    pub struct CoverId;
}

/// What the game asked of one step.
#[derive(Clone, Copy, Debug, Default)]
struct StepInput {
    settling: Settling,
    /// How many of the waiting stamps come before it.
    stamps: usize,
    wakes_all: bool,
    sweeps: bool,
}

/// Lying snow and its obstacles, in one [`Terrain`]. Changes take effect in the next step.
///
/// Snow lands on it if its area is [`SnowArea::Onto`](crate::SnowArea::Onto), and
/// [`Frame::cover`](crate::Frame::cover) draws it.
pub struct Cover {
    terrain: Terrain,
    pipelines: Pipelines,
    grid: Grid,
    input: History<StepInput>,
    stamps: VecDeque<PendingStamp>,
    /// The moving obstacles of the next step, and those that are in the grid.
    movers: [Vec<PendingStamp>; 2],
    /// In cells.
    probes: Vec<Vec2>,
    reports: Reports,
    /// The tick of the last count of its snow.
    counted: u64,
    /// Whether the game has asked for a report since then.
    asked: bool,
}

impl Cover {
    pub(crate) fn new(
        device: &wgpu::Device,
        pipelines: impl FnOnce() -> Pipelines,
        terrain: Terrain,
        tick: u64,
    ) -> Result<Self> {
        terrain.check(device)?;
        let terrain = Terrain { area: Rect { size: terrain.area.size.ceil(), ..terrain.area }, ..terrain };
        let pipelines = pipelines();
        let size = terrain.area.size.as_uvec2();
        Ok(Self {
            grid: gpu::allocate(device, CELL_BYTES * u64::from(size.element_product()), || {
                Grid::new(device, &pipelines, size)
            })?,
            reports: Reports::new(device, terrain.flake_units()),
            terrain,
            pipelines,
            input: History::new(StepInput::default()),
            stamps: VecDeque::new(),
            movers: Default::default(),
            probes: Vec::new(),
            counted: tick,
            asked: true,
        })
    }

    /// Where it lies.
    pub fn terrain(&self) -> Terrain {
        self.terrain
    }

    /// How its snow behaves and looks.
    pub fn settling(&self) -> Settling {
        self.input.current.settling
    }

    /// Changes how its snow behaves and looks. Heaps that are now too steep slide.
    ///
    /// # Errors
    /// If a setting is outside its range.
    pub fn set_settling(&mut self, settling: Settling) -> Result<()> {
        settling.check()?;
        let input = &mut self.input.current;
        input.wakes_all |= settling.steepness < input.settling.steepness;
        input.settling = settling;
        Ok(())
    }

    /// Adds an obstacle that stays until it is erased. For a tile layer, add each of its
    /// [`sprites`](crate::TileLayer::sprites).
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle>) -> Result<()> {
        self.queue(StampOp::Add(SOLID), obstacle.into())
    }

    /// Cuts `shape` out of the fixed obstacles. Snow that loses its support falls.
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn erase_obstacle(&mut self, shape: impl Into<Obstacle>) -> Result<()> {
        self.queue(StampOp::Erase(SOLID), shape.into())
    }

    /// Adds an obstacle to the next step alone. Call it in every step, wherever the thing then is.
    ///
    /// From the side it ploughs through snow, and from above it leaves a print.
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn add_mover(&mut self, obstacle: impl Into<Obstacle>) -> Result<()> {
        self.movers[0].extend(PendingStamp::of(StampOp::Add(MOVER), obstacle.into(), self.terrain.area)?);
        Ok(())
    }

    /// Removes all lying snow.
    pub fn sweep(&mut self) {
        (self.input.current.sweeps, self.input.current.wakes_all) = (true, true);
    }

    /// Sets the points whose depth each [`Report`] gives, in the same order.
    ///
    /// From the side, that is the snow on the first fixed obstacle at or below the point.
    /// Beside or below the terrain it is 0.
    ///
    /// # Errors
    /// If there are more than [`MAX_PROBES`], or one is not finite.
    pub fn set_probes(&mut self, points: &[Vec2]) -> Result<()> {
        check_count("the number of probes", points.len() as u64, 0, MAX_PROBES as u64)?;
        points.iter().try_for_each(|&point| check_vector("a probe", point, MAX_COORDINATE))?;
        self.probes.clear();
        self.probes.extend(points.iter().map(|point| point - self.terrain.area.min));
        Ok(())
    }

    /// The newest figures that the GPU has sent back. It never waits for them.
    ///
    /// Asked in every frame, they are a frame or two old. Counting takes time, so while nobody asks
    /// it is done only about once in 64 steps.
    pub fn report(&mut self) -> &Report {
        self.asked = true;
        self.reports.latest()
    }

    fn queue(&mut self, op: StampOp, obstacle: Obstacle) -> Result<()> {
        if let Some(pending) = PendingStamp::of(op, obstacle, self.terrain.area)? {
            self.stamps.push_back(pending);
            self.input.current.stamps += 1;
        }
        Ok(())
    }

    /// Fails if a waiting obstacle's picture has been removed. That obstacle then covers nothing.
    pub(crate) fn drop_stale_obstacles(&mut self, atlas: &Atlas) -> Result<()> {
        let mut outcome = Ok(());
        for pending in &mut self.stamps {
            if let Err(error) = atlas.check(pending.entry) {
                (pending.stamp, pending.entry, outcome) = (Default::default(), None, Err(error));
            }
        }
        outcome
    }

    /// Queues the input gathered so far as one step.
    pub(crate) fn step(&mut self) {
        let [next, present] = &mut self.movers;
        // Movers that stand still must not keep the snow around them awake.
        if next != present {
            self.stamps.extend(present.iter().map(PendingStamp::lifted));
            self.stamps.extend(next.iter());
            self.input.current.stamps += present.len() + next.len();
            std::mem::swap(next, present);
        }
        next.clear();
        self.input.record();
        self.input.current = StepInput { settling: self.settling(), ..StepInput::default() };
    }

    /// Takes the place of a step while time stands still.
    pub(crate) fn skip_step(&mut self) {
        self.movers[0].clear();
    }

    pub(crate) fn gpu_bytes(&self) -> u64 {
        self.grid.gpu_bytes
    }
}
