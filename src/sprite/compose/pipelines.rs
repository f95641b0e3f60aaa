//! The pipelines of both fast paths for sprites. Each is compiled when it is first needed.

use std::sync::OnceLock;

use crate::gpu::shaders::{self, Shader};
use crate::gpu::{self, Binding, QuadPipelines};

pub(super) struct Pipelines {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 2],
    pub work_layout: wgpu::BindGroupLayout,
    pub light_layout: wgpu::BindGroupLayout,
    pub show_layout: wgpu::BindGroupLayout,
    /// For any run, and for an upright one.
    compose: [OnceLock<[wgpu::ComputePipeline; 3]>; 2],
    light: [OnceLock<[wgpu::ComputePipeline; 2]>; 2],
    pub show: QuadPipelines,
}

impl Pipelines {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: &[wgpu::BindGroupLayout; 2]) -> Self {
        let bindings = [
            Binding::ReadOnlyStorage,
            Binding::Storage,
            Binding::Storage,
            Binding::Storage,
            Binding::Storage,
        ];
        let show_layout = gpu::sampled_layout(device, "composed sprites");
        Self {
            device: device.clone(),
            layouts: layouts.clone(),
            work_layout: gpu::layout(device, "compose", wgpu::ShaderStages::COMPUTE, &bindings),
            light_layout: gpu::layout(
                device,
                "light",
                wgpu::ShaderStages::COMPUTE,
                &[Binding::ReadOnlyStorage, Binding::Storage, Binding::Sampler],
            ),
            compose: Default::default(),
            light: Default::default(),
            show: QuadPipelines::new(
                device,
                &shaders::COMPOSE_SHOW,
                &[&layouts[0], &show_layout].map(Some),
                None,
            ),
            show_layout,
        }
    }

    /// Mark, list and blend.
    pub fn compose(&self, is_upright: bool) -> &[wgpu::ComputePipeline; 3] {
        let stages = [&shaders::COMPOSE_MARK, &shaders::COMPOSE_LIST, &shaders::COMPOSE_BLEND];
        self.compose[usize::from(is_upright)]
            .get_or_init(|| stages.map(|shader| self.compile(shader, &self.work_layout, is_upright)))
    }

    /// Splat and develop.
    pub fn light(&self, is_upright: bool) -> &[wgpu::ComputePipeline; 2] {
        let stages = [&shaders::COMPOSE_SPLAT, &shaders::COMPOSE_DEVELOP];
        self.light[usize::from(is_upright)]
            .get_or_init(|| stages.map(|shader| self.compile(shader, &self.light_layout, is_upright)))
    }

    fn compile(
        &self,
        shader: &Shader<'_>,
        own: &wgpu::BindGroupLayout,
        is_upright: bool,
    ) -> wgpu::ComputePipeline {
        let layouts = [&self.layouts[0], &self.layouts[1], own].map(Some);
        gpu::compute_pipeline(&self.device, shader, &layouts, &[("UPRIGHT", is_upright.into())])
    }
}
