//! The compute pipelines over flakes.

use std::collections::HashMap;

use crate::gpu::{self, Binding, shaders};
use crate::{Cover, Viewpoint};

/// With these, splatting adds four pixels in one atomic operation instead of two.
pub(crate) const WIDE_ATOMICS: wgpu::Features =
    wgpu::Features::SHADER_INT64.union(wgpu::Features::SHADER_INT64_ATOMIC_ALL_OPS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Place new flakes.
    Scatter,
    /// Move flakes and store what any quads need.
    Store,
    /// Move flakes and splat them. `specks` are flakes that touch at most 2×2 pixels.
    Splat { specks: bool },
}

/// What flakes land on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Flight {
    Free,
    Side,
    Top,
}

impl Flight {
    pub fn onto(cover: Option<&Cover>) -> Self {
        match cover.map(|cover| cover.terrain().viewpoint) {
            None => Self::Free,
            Some(Viewpoint::Side) => Self::Side,
            Some(Viewpoint::Top { .. }) => Self::Top,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kernel {
    pub task: Task,
    pub flight: Flight,
    pub has_forces: bool,
}

pub(super) struct Kernels {
    device: wgpu::Device,
    uniforms: wgpu::BindGroupLayout,
    /// One storage buffer: flakes, their quads, or density.
    pub storage: wgpu::BindGroupLayout,
    /// Stands in for a density buffer or for quads, in a step that draws nothing.
    pub no_output: wgpu::BindGroup,
    pipelines: HashMap<Kernel, wgpu::ComputePipeline>,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        let storage = gpu::layout(device, "storage", wgpu::ShaderStages::COMPUTE, &[Binding::Storage]);
        let unused = gpu::buffer(device, "no output", 16, wgpu::BufferUsages::STORAGE);
        Self {
            device: device.clone(),
            uniforms: uniforms.clone(),
            no_output: gpu::bind_group(device, &storage, [unused.as_entire_binding()]),
            storage,
            pipelines: HashMap::new(),
        }
    }

    /// Compiles all that flakes of this `flight` can need. Without `splats`, only those that land are splatted.
    pub fn precompile(&mut self, flight: Flight, grid: Option<&wgpu::BindGroupLayout>, splats: bool) {
        let tasks = [Task::Scatter, Task::Store, Task::Splat { specks: false }, Task::Splat { specks: true }];
        for &task in &tasks[..if splats || flight != Flight::Free { 4 } else { 2 }] {
            for has_forces in [false, true] {
                self.get(Kernel { task, flight, has_forces }, grid);
            }
        }
    }

    /// `grid` is the layout of a cover's grid, for flakes that land.
    pub fn get(&mut self, kernel: Kernel, grid: Option<&wgpu::BindGroupLayout>) -> &wgpu::ComputePipeline {
        // Placing new flakes takes no wind.
        let kernel = Kernel { has_forces: kernel.has_forces && kernel.task != Task::Scatter, ..kernel };
        let Kernel { task, flight, has_forces } = kernel;
        self.pipelines.entry(kernel).or_insert_with(|| {
            let flight = match flight {
                Flight::Free => shaders::FLY_FREE,
                Flight::Side => shaders::FLY_SIDE,
                Flight::Top => shaders::FLY_TOP,
            };
            let shader = match task {
                Task::Scatter => &flight.scatter,
                Task::Store => &flight.store,
                Task::Splat { .. } if self.device.features().contains(WIDE_ATOMICS) => &flight.splat_64,
                Task::Splat { .. } => &flight.splat_32,
            };
            let mut constants = vec![("HAS_FORCES", has_forces.into())];
            if let Task::Splat { specks } = task {
                constants.push(("SPECKS", specks.into()));
            }
            gpu::compute_pipeline(
                &self.device,
                shader,
                &[
                    Some(&self.uniforms),
                    Some(&self.storage),
                    grid,
                    Some(&self.storage).filter(|_| task != Task::Scatter),
                ],
                &constants,
            )
        })
    }
}
