//! The compute pipelines over flakes. Each is compiled when it is first needed.

use std::collections::HashMap;

use crate::gpu::shaders::{self, Files, Shader};
use crate::gpu::{self, Binding};

/// With these, splatting adds four pixels in one atomic operation instead of two.
pub(crate) const WIDE_ATOMICS: wgpu::Features =
    wgpu::Features::SHADER_INT64.union(wgpu::Features::SHADER_INT64_ATOMIC_ALL_OPS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    /// Place new flakes.
    Scatter,
    /// Move flakes and store what their quads need.
    Store,
    /// Move flakes and splat them.
    Splat,
}

pub(super) struct Kernels {
    device: wgpu::Device,
    uniforms: wgpu::BindGroupLayout,
    /// One storage buffer: flakes, or density.
    pub storage: wgpu::BindGroupLayout,
    pipelines: HashMap<(Task, bool), wgpu::ComputePipeline>,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        Self {
            device: device.clone(),
            uniforms: uniforms.clone(),
            storage: gpu::layout(device, "storage", wgpu::ShaderStages::COMPUTE, &[Binding::Storage]),
            pipelines: HashMap::new(),
        }
    }

    pub fn get(&mut self, task: Task, has_forces: bool) -> &wgpu::ComputePipeline {
        self.pipelines.entry((task, has_forces)).or_insert_with(|| {
            let files: Files = match task {
                Task::Scatter => shaders::SCATTER,
                Task::Store => shaders::ADVANCE_AND_STORE,
                Task::Splat if self.device.features().contains(WIDE_ATOMICS) => shaders::ADVANCE_AND_SPLAT_64,
                Task::Splat => shaders::ADVANCE_AND_SPLAT_32,
            };
            let shader = Shader { name: "flakes", groups: &[shaders::FLAKE, shaders::FLY_FREE, files] };
            let density = (task == Task::Splat).then_some(&self.storage);
            gpu::compute_pipeline(
                &self.device,
                &shader,
                &[Some(&self.uniforms), Some(&self.storage), None, density],
                &[("HAS_FORCES", has_forces.into())],
            )
        })
    }
}
