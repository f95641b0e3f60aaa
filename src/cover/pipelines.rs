//! The pipelines that all covers share. They are compiled when the first cover is added.

use crate::gpu::shaders::{self, Shader};
use crate::gpu::{self, Binding, QuadPipelines};
use crate::sprite::Material;

/// What they are built from.
pub(crate) struct SharedLayouts {
    pub uniforms: wgpu::BindGroupLayout,
    pub atlas: wgpu::BindGroupLayout,
}

#[derive(Clone)]
pub(crate) struct Pipelines {
    /// Group 2 of the cover's own passes, and of flakes that land.
    pub grid_layout: wgpu::BindGroupLayout,
    /// Its first three buffers, which are all that colliding effects need.
    pub collision_layout: wgpu::BindGroupLayout,
    /// Group 1: the list of awake tiles, the picture, and the blocks to draw.
    pub work_layout: wgpu::BindGroupLayout,
    pub workgroups_layout: wgpu::BindGroupLayout,
    pub picture_layout: wgpu::BindGroupLayout,
    pub stamp: wgpu::ComputePipeline,
    pub skyline: wgpu::ComputePipeline,
    pub wake: wgpu::ComputePipeline,
    pub size_dispatch: wgpu::ComputePipeline,
    pub gather: wgpu::ComputePipeline,
    pub flow_side: wgpu::ComputePipeline,
    pub flow_top: wgpu::ComputePipeline,
    pub count: wgpu::ComputePipeline,
    pub draw: QuadPipelines,
    pub caps: Material,
}

/// One word for each block: whether to draw it.
const BLOCKS: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: 4,
    step_mode: wgpu::VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Uint32],
};

impl Pipelines {
    pub fn new(device: &wgpu::Device, shared: &SharedLayouts) -> Self {
        let layout = |label, bindings| gpu::layout(device, label, wgpu::ShaderStages::COMPUTE, bindings);
        let grid_layout = layout("cover grid", &[Binding::Storage; 5]);
        let work_layout =
            layout("cover work", &[Binding::Storage, Binding::StorageTexture, Binding::Storage]);
        let workgroups_layout = layout("cover workgroups", &[Binding::Storage]);
        let picture_layout = gpu::sampled_layout(device, "cover picture");

        let [uniforms, atlas, grid, work, workgroups, picture] = [
            &shared.uniforms,
            &shared.atlas,
            &grid_layout,
            &work_layout,
            &workgroups_layout,
            &picture_layout,
        ]
        .map(Some);
        let compute =
            |shader: &Shader<'_>, layouts: &[_]| gpu::compute_pipeline(device, shader, layouts, &[]);
        let step = |shader| compute(shader, &[uniforms, work, grid]);
        Self {
            stamp: compute(&shaders::COVER_STAMP, &[uniforms, atlas, grid]),
            skyline: step(&shaders::COVER_SKYLINE),
            wake: step(&shaders::COVER_WAKE),
            size_dispatch: compute(&shaders::COVER_SIZE_DISPATCH, &[uniforms, work, grid, workgroups]),
            gather: step(&shaders::COVER_GATHER),
            flow_side: step(&shaders::COVER_FLOW_SIDE),
            flow_top: step(&shaders::COVER_FLOW_TOP),
            count: step(&shaders::COVER_COUNT),
            draw: QuadPipelines::new(device, &shaders::COVER_DRAW, &[uniforms, picture], Some(BLOCKS)),
            caps: Material::new(
                device,
                &shaders::COVER_CAPS,
                ["fs_caps"; 3],
                &[&shared.uniforms, &shared.atlas, &picture_layout, &shared.uniforms],
            ),
            collision_layout: layout("cover collisions", &[Binding::Storage; 3]),
            grid_layout,
            work_layout,
            workgroups_layout,
            picture_layout,
        }
    }
}
