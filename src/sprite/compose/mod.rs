//! The fast path for dense runs of sprites: compute passes blend them into one layer, which is drawn once.
//!
//! Quads pay for two triangles a sprite and for every hidden pixel. Here the screen is cut into bins.
//! `mark` gives each bin a bit for each sprite, `list` packs those into groups of 32 that know which
//! blocks each touches, and `blend` works through a block's sprites from the front until it is opaque.
//!
//! Dropping hidden sprites and drawing the rest as quads would keep a single pipeline, but gains
//! nothing where sprites are small, translucent or only a few deep.
//!
//! The CPU only samples the run. If the groups that it made room for run out, the GPU draws the
//! quads after all.

mod estimate;
pub(crate) mod workspace;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, uvec2};

use self::workspace::Workspace;
use super::{Instance, Run};
use crate::camera::{Scissor, View};
use crate::gpu::{self, Binding, Fragment, QuadPipelines, Slot, Target, Uniforms, shaders};

// As in `shaders/compose/job.wgsl`.
pub(crate) const BIN: u32 = 64;
pub(crate) const SEGMENT: u32 = 65_536;
pub(crate) const CHUNK: u32 = 128;
pub(crate) const GROUP_BYTES: u64 = 272;
/// Each takes a layer as large as the target.
const MAX_RUNS: usize = 8;

/// `ComposeJob` of `shaders/compose/job.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct ComposeJob {
    pub view: View,
    pub corner: UVec2,
    pub size: UVec2,
    pub bins: UVec2,
    pub first: u32,
    pub count: u32,
    pub segments: u32,
    pub groups: u32,
    pub padding: UVec2,
}

impl ComposeJob {
    fn mark_bytes(&self) -> u64 {
        u64::from(self.count.div_ceil(CHUNK)) * u64::from(self.bins.element_product() * CHUNK / 8)
    }

    fn group_bytes(&self) -> u64 {
        u64::from(self.groups) * GROUP_BYTES
    }
}

/// A run of sprites, both as the CPU has them and as the GPU will.
pub(crate) struct Source<'a> {
    pub instances: &'a [Instance],
    pub buffer: &'a wgpu::Buffer,
    pub run: &'a Run,
}

struct Pipelines {
    work_layout: wgpu::BindGroupLayout,
    show_layout: wgpu::BindGroupLayout,
    mark: wgpu::ComputePipeline,
    list: wgpu::ComputePipeline,
    blend: wgpu::ComputePipeline,
    show: QuadPipelines,
}

impl Pipelines {
    fn new(device: &wgpu::Device, [uniforms, atlas]: &[wgpu::BindGroupLayout; 2]) -> Self {
        let bindings = [
            Binding::ReadOnlyStorage,
            Binding::Storage,
            Binding::Storage,
            Binding::Storage,
            Binding::StorageTexture,
        ];
        let work_layout = gpu::layout(device, "compose", wgpu::ShaderStages::COMPUTE, &bindings);
        let show_layout = gpu::sampled_layout(device, "composed sprites");
        let compute =
            |shader| gpu::compute_pipeline(device, shader, &[uniforms, atlas, &work_layout].map(Some), &[]);
        Self {
            mark: compute(&shaders::COMPOSE_MARK),
            list: compute(&shaders::COMPOSE_LIST),
            blend: compute(&shaders::COMPOSE_BLEND),
            show: QuadPipelines::new(
                device,
                &shaders::COMPOSE_SHOW,
                &[uniforms, &show_layout].map(Some),
                None,
            ),
            work_layout,
            show_layout,
        }
    }
}

/// One composed run in a frame.
pub(crate) struct ComposeDraw {
    job: Slot,
    pipeline: wgpu::RenderPipeline,
    layer: wgpu::BindGroup,
    tally: wgpu::Buffer,
}

impl ComposeDraw {
    /// Draws the layer, unless the GPU gave up on it.
    pub fn render_layer(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        pass.set_pipeline(&self.pipeline);
        uniforms.bind(pass, 0, self.job);
        pass.set_bind_group(1, &self.layer, &[]);
        pass.draw_indirect(&self.tally, 0);
    }

    /// Draws the quads if it did. All is set for them, with the run at the start of the vertex buffer.
    pub fn render_quads(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.draw_indirect(&self.tally, size_of::<wgpu::util::DrawIndirectArgs>() as u64);
    }
}

pub(crate) struct Composer {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 2],
    /// Compiled when first needed.
    pipelines: Option<Pipelines>,
    /// This frame's, each with the workspace of the same index.
    jobs: Vec<ComposeJob>,
    workspaces: Vec<Workspace>,
}

impl Composer {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            device: device.clone(),
            layouts: layouts.map(Clone::clone),
            pipelines: None,
            jobs: Vec::new(),
            workspaces: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.jobs.clear();
    }

    /// Takes on a run, if that is faster and gives the same picture.
    pub fn plan(
        &mut self,
        uniforms: &mut Uniforms,
        &Source { instances, buffer, run }: &Source<'_>,
        view: View,
        scissor: Scissor,
        target: Target,
    ) -> Option<ComposeDraw> {
        if !run.can_be_composed() || !target.blends_like_the_atlas() || self.jobs.len() == MAX_RUNS {
            return None;
        }
        let sprites = &instances[run.range.start as usize..run.range.end as usize];
        let touches = estimate::touches_if_it_pays(sprites, view, scissor)?;
        let (bins, count) = ((scissor.size + BIN - 1) / BIN, sprites.len() as u32);
        let segments = count.div_ceil(SEGMENT);
        let job = ComposeJob {
            view,
            corner: scissor.min,
            size: scissor.size,
            bins,
            first: run.range.start,
            count,
            segments,
            // Twice the estimate, and room for some large sprites that the sample missed.
            groups: (bins.element_product() * (segments + 2)).saturating_add((2.0 * touches / 32.0) as u32),
            padding: UVec2::ZERO,
        };
        if !self.has_room_for(&job) {
            return None;
        }

        let pipelines = self.pipelines.get_or_insert_with(|| Pipelines::new(&self.device, &self.layouts));
        let index = self.jobs.len();
        if self.workspaces.get(index).is_none_or(|workspace| workspace.bins != bins) {
            self.workspaces.truncate(index);
            self.workspaces.push(Workspace::new(&self.device, bins, &pipelines.show_layout));
        }
        let workspace = &mut self.workspaces[index];
        workspace.fit(&self.device, &pipelines.work_layout, &job, buffer);
        self.jobs.push(job);
        Some(ComposeDraw {
            job: uniforms.push(&job),
            pipeline: pipelines.show.get(target, Fragment::over("shade")),
            layer: workspace.show.clone(),
            tally: workspace.tally.clone(),
        })
    }

    fn has_room_for(&self, job: &ComposeJob) -> bool {
        let limits = self.device.limits();
        let instance_bytes = u64::from(job.first + job.count) * size_of::<Instance>() as u64;
        instance_bytes.max(job.mark_bytes()).max(job.group_bytes()) <= gpu::max_storage_bytes(&self.device)
            && (job.bins * BIN).max_element() <= limits.max_texture_dimension_2d
            && job.count.div_ceil(256) <= limits.max_compute_workgroups_per_dimension
            && limits.max_storage_buffers_per_shader_stage >= 4
            && limits.max_storage_textures_per_shader_stage >= 1
    }

    /// Records the frame's jobs, and returns whether there were any.
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        atlas: &wgpu::BindGroup,
    ) -> bool {
        let Some(pipelines) = self.pipelines.as_ref().filter(|_| !self.jobs.is_empty()) else { return false };
        for (job, workspace) in self.jobs.iter().zip(&self.workspaces) {
            encoder.clear_buffer(workspace.marks.buffer(), 0, Some(job.mark_bytes()));
            encoder.clear_buffer(&workspace.tally, 0, None);
        }
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("compose"),
            timestamp_writes: None,
        });
        pass.set_bind_group(1, atlas, &[]);
        for (job, workspace) in self.jobs.iter().zip(&self.workspaces) {
            uniforms.set(&mut pass, job);
            pass.set_bind_group(2, workspace.work.as_ref().map(|(_, group)| group), &[]);
            for (pipeline, workgroups) in [
                (&pipelines.mark, uvec2(job.count.div_ceil(256), 1)),
                (&pipelines.list, uvec2(job.segments, job.bins.element_product().div_ceil(64))),
                (&pipelines.blend, uvec2(job.size.x.div_ceil(16), job.bins.y)),
            ] {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
            }
        }
        true
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.workspaces.iter().map(Workspace::gpu_bytes).sum()
    }
}
