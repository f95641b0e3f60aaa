//! Lets snow land on the GPU, and reads the cells back to see where it lies.

mod above;
mod conservation;
mod heaps;
mod layout;
mod obstacles;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2};

use super::grid::TILE;
use super::settings::FULL;
use super::simulate::TURN;
use super::*;
use crate::app::{Gpu, GpuOptions};
use crate::{Between, Camera, CoverId, Frame, Renderer, Snow, SnowArea, SnowId};

const STEP: f32 = 1.0 / 60.0;

/// One cover, and one snowfall onto it that starts with no flakes.
struct Yard {
    gpu: Gpu,
    renderer: Renderer,
    cover: CoverId,
    snow: SnowId,
    camera: Camera,
    target: UVec2,
}

impl Yard {
    fn of(terrain: Terrain) -> Self {
        let gpu = Gpu::open(&GpuOptions { baseline: true, ..Default::default() }).unwrap();
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        let cover = renderer.particles.add_cover(terrain).unwrap();
        let straight =
            Snow { speed: Between(90.0, 150.0), drift: Between::exactly(0.0), sway: 0.0, ..Snow::default() };
        let snow =
            renderer.particles.add_snow(Snow { count: 0, area: SnowArea::Onto(cover), ..straight }).unwrap();
        Self { gpu, renderer, cover, snow, camera: Camera::at(Vec2::ZERO), target: uvec2(16, 16) }
    }

    /// A side view whose bottom row is a floor.
    fn new(width: u32, height: u32) -> Self {
        let mut yard = Self::of(Terrain::side(Rect::new(0.0, 0.0, width as f32, height as f32)));
        yard.cover().add_obstacle(Rect::new(0.0, height as f32 - 1.0, width as f32, 1.0)).unwrap();
        yard
    }

    fn cover(&mut self) -> &mut Cover {
        self.renderer.particles.cover(self.cover).unwrap()
    }

    fn set_snow(&mut self, change: impl FnOnce(Snow) -> Snow) {
        let snow = change(self.renderer.particles.snow(self.snow).unwrap());
        self.renderer.particles.set_snow(self.snow, snow).unwrap();
    }

    /// Lets `count` flakes fly for `steps`, and then stops the snowfall.
    fn snow_for(&mut self, count: u32, steps: u32) {
        self.set_snow(|snow| Snow { count, ..snow });
        self.run(steps);
        self.set_snow(|snow| Snow { count: 0, ..snow });
    }

    /// Records the steps made since the last frame, and returns the report of this one.
    fn frame(&mut self) -> Report {
        let mut frame = Frame::new(self.target);
        frame.camera(self.camera);
        frame.particles(self.snow);
        let mut encoder = self.gpu.encoder();
        self.renderer.prepare(&mut encoder, &frame).unwrap();
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.wait().unwrap();
        *self.cover().report()
    }

    fn run(&mut self, steps: u32) -> Report {
        self.run_with(steps, |_, _| {})
    }

    /// Calls `update` before each step, and checks at the end that no snow was lost or made.
    fn run_with(&mut self, steps: u32, mut update: impl FnMut(&mut Self, u32)) -> Report {
        for step in 0..steps {
            update(self, step);
            self.renderer.particles.step(STEP).unwrap();
        }
        let report = self.frame();
        let units = self.cells().units.iter().sum::<u64>();
        assert_eq!(report.settled, units.div_ceil(self.cover().terrain.flake_units().into()));
        assert_eq!(report.landed, report.settled + report.removed);
        report
    }

    /// Runs until every tile has let its turn go by.
    fn rest(&mut self) -> Report {
        for _ in 0..100 {
            let report = self.run(40);
            if (0..=TURN).all(|_| self.run(1).awake_pixels == 0) {
                return report;
            }
        }
        panic!("it never came to rest");
    }

    fn cells(&mut self) -> Cells {
        let gpu = self.gpu.clone();
        let cover = self.cover();
        let [held, inbox] = cover
            .grid
            .snow
            .each_ref()
            .map(|buffer| bytemuck::pod_collect_to_vec::<u8, u32>(&gpu.read_buffer(buffer).unwrap()));
        let size = cover.terrain.area.size.as_uvec2();
        let units = (0..size.element_product()).map(|index| {
            let cell = uvec2(index % size.x, index / size.x);
            let (tile, within) = (cell / TILE, cell % TILE);
            let index =
                (((tile.y * cover.grid.tiles.x + tile.x) * TILE + within.y) * TILE + within.x) as usize;
            u64::from(held[index]) + u64::from(inbox[index])
        });
        Cells { size: size.as_ivec2(), units: units.collect() }
    }
}

/// The snow in each cell, row by row.
#[derive(PartialEq)]
struct Cells {
    size: IVec2,
    units: Vec<u64>,
}

impl Cells {
    /// The pixels of snow in a rectangle of cells.
    fn within(&self, columns: std::ops::Range<i32>, rows: std::ops::Range<i32>) -> f32 {
        let cells = rows.flat_map(|y| columns.clone().map(move |x| ivec2(x, y)));
        cells.map(|cell| self.units[(cell.y * self.size.x + cell.x) as usize]).sum::<u64>() as f32 / FULL
    }

    fn heights(&self) -> Vec<f32> {
        (0..self.size.x).map(|x| self.within(x..x + 1, 0..self.size.y)).collect()
    }
}
