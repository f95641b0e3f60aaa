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
use self::grid::{CELL_BYTES, Grid};
pub use self::obstacle::Obstacle;
use self::obstacle::{Imprint, Ink, MOVER, SOLID};
pub(super) use self::pipelines::{Host, Pipelines};
use self::report::Reports;
pub use self::report::{MAX_PROBES, Report};
pub use self::settings::{MAX_TERRAIN_PIXELS, Settling, Terrain, Viewpoint};
use super::step::History;
use crate::error::{check_count, check_vector};
use crate::rect::MAX_COORDINATE;
use crate::{Atlas, Rect, Result, gpu};

slotmap::new_key_type! {
    /// Names a [`Cover`] in the [`Particles`](crate::Particles) that made it.
    pub struct CoverId;
}

/// What the game asked of one step.
#[derive(Clone, Copy, Debug, Default)]
struct Orders {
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
    orders: History<Orders>,
    stamps: VecDeque<Imprint>,
    /// The moving obstacles of the next step, and those that are in the grid.
    movers: [Vec<Imprint>; 2],
    /// In cells.
    probes: Vec<Vec2>,
    reports: Reports,
    /// The tick of the last census.
    counted: u64,
    /// Whether the game has asked for a report since then.
    asked: bool,
}

impl Cover {
    pub(super) fn new(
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
            orders: History::new(Orders::default()),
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
        self.orders.current.settling
    }

    /// Changes how its snow behaves and looks. Heaps that are now too steep slide.
    ///
    /// # Errors
    /// If a setting is outside its range.
    pub fn set_settling(&mut self, settling: Settling) -> Result<()> {
        settling.check()?;
        let orders = &mut self.orders.current;
        orders.wakes_all |= settling.steepness < orders.settling.steepness;
        orders.settling = settling;
        Ok(())
    }

    /// Adds an obstacle that stays until it is erased. For a tile layer, add each of its
    /// [`sprites`](crate::TileLayer::sprites).
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn add_obstacle(&mut self, obstacle: impl Into<Obstacle>) -> Result<()> {
        self.queue(Ink::Add(SOLID), obstacle.into())
    }

    /// Cuts `shape` out of the fixed obstacles. Snow that loses its support falls.
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn erase_obstacle(&mut self, shape: impl Into<Obstacle>) -> Result<()> {
        self.queue(Ink::Erase(SOLID), shape.into())
    }

    /// Adds an obstacle to the next step alone. Call it in every step, wherever the thing then is.
    ///
    /// From the side it ploughs through snow, and from above it leaves a print.
    ///
    /// # Errors
    /// If its position or size is not finite.
    pub fn add_mover(&mut self, obstacle: impl Into<Obstacle>) -> Result<()> {
        self.movers[0].extend(Imprint::of(Ink::Add(MOVER), obstacle.into(), self.terrain.area)?);
        Ok(())
    }

    /// Removes all lying snow.
    pub fn sweep(&mut self) {
        (self.orders.current.sweeps, self.orders.current.wakes_all) = (true, true);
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

    fn queue(&mut self, ink: Ink, obstacle: Obstacle) -> Result<()> {
        if let Some(imprint) = Imprint::of(ink, obstacle, self.terrain.area)? {
            self.stamps.push_back(imprint);
            self.orders.current.stamps += 1;
        }
        Ok(())
    }

    /// Fails if a waiting obstacle's picture has been removed. That obstacle then covers nothing.
    pub(super) fn drop_stale_obstacles(&mut self, atlas: &Atlas) -> Result<()> {
        let mut outcome = Ok(());
        for imprint in &mut self.stamps {
            if let Err(error) = atlas.check(imprint.entry) {
                (imprint.stamp, imprint.entry, outcome) = (Default::default(), None, Err(error));
            }
        }
        outcome
    }

    /// Closes the orders for one step.
    pub(super) fn step(&mut self) {
        let [next, present] = &mut self.movers;
        // Movers that stand still must not keep the snow around them awake.
        if next != present {
            self.stamps.extend(present.iter().map(Imprint::lifted));
            self.stamps.extend(next.iter());
            self.orders.current.stamps += present.len() + next.len();
            std::mem::swap(next, present);
        }
        next.clear();
        self.orders.record();
        self.orders.current = Orders { settling: self.settling(), ..Orders::default() };
    }

    /// Takes the place of a step while time stands still.
    pub(super) fn skip_step(&mut self) {
        self.movers[0].clear();
    }

    pub(super) fn gpu_bytes(&self) -> u64 {
        self.grid.gpu_bytes
    }
}
