//! The compute pipelines over flakes. Each is compiled when it is first needed.

use std::collections::HashMap;

use crate::gpu::{self, Binding, shaders};

/// With these, splatting adds four pixels in one atomic operation instead of two.
pub(crate) const WIDE_ATOMICS: wgpu::Features =
    wgpu::Features::SHADER_INT64.union(wgpu::Features::SHADER_INT64_ATOMIC_ALL_OPS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Place new flakes.
    Scatter,
    /// Move flakes and store what their quads need.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Kernel {
    pub task: Task,
    pub flight: Flight,
    pub forces: usize,
}

pub(super) struct Kernels {
    device: wgpu::Device,
    uniforms: wgpu::BindGroupLayout,
    /// One storage buffer: flakes, or density.
    pub storage: wgpu::BindGroupLayout,
    /// Stands in for a density buffer when splatting draws nothing.
    pub no_density: wgpu::BindGroup,
    pipelines: HashMap<Kernel, wgpu::ComputePipeline>,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        let storage = gpu::layout(device, "storage", wgpu::ShaderStages::COMPUTE, &[Binding::Storage]);
        let one_block = gpu::buffer(device, "no density", 8, wgpu::BufferUsages::STORAGE);
        Self {
            device: device.clone(),
            uniforms: uniforms.clone(),
            no_density: gpu::bind_group(device, &storage, [one_block.as_entire_binding()]),
            storage,
            pipelines: HashMap::new(),
        }
    }

    /// `grid` is the layout of a cover's grid, for flakes that land.
    pub fn get(&mut self, kernel: Kernel, grid: Option<&wgpu::BindGroupLayout>) -> &wgpu::ComputePipeline {
        let Kernel { task, flight, forces } = kernel;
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
            let mut constants = vec![("FORCES", forces as f64)];
            let mut density = None;
            if let Task::Splat { specks } = task {
                constants.push(("SPECKS", specks.into()));
                density = Some(&self.storage);
            }
            gpu::compute_pipeline(
                &self.device,
                shader,
                &[Some(&self.uniforms), Some(&self.storage), grid, density],
                &constants,
            )
        })
    }
}
