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
mod layer;
pub(crate) mod light;
mod pipelines;
pub(crate) mod workspace;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, uvec2};

use self::layer::Layer;
use self::light::{Light, SAVED_PER_SPRITE};
use self::pipelines::Pipelines;
use self::workspace::Workspace;
use super::{Instance, Run};
use crate::camera::{Scissor, View};
use crate::gpu::{self, Fragment, Slot, Target, Uniforms};
use crate::{Color, Filter};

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
    pub background: [u8; 4],
    pub is_bgra: u32,
}

impl ComposeJob {
    fn of(run: &Run, &Place { view, scissor, target, background }: &Place) -> Self {
        let (bins, count) = ((scissor.size + BIN - 1) / BIN, run.range.len() as u32);
        Self {
            view,
            corner: scissor.min,
            size: scissor.size,
            bins,
            first: run.range.start,
            count,
            background: background.map_or([0; 4], Color::premultiplied),
            is_bgra: (background.is_some() && target.format == wgpu::TextureFormat::Bgra8Unorm).into(),
            ..Self::zeroed()
        }
    }

    fn mark_bytes(&self) -> u64 {
        u64::from(self.count.div_ceil(CHUNK)) * u64::from(self.bins.element_product() * CHUNK / 8)
    }

    fn group_bytes(&self) -> u64 {
        u64::from(self.groups) * GROUP_BYTES
    }
}

/// Where a run is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub view: View,
    pub scissor: Scissor,
    pub target: Target,
    /// Set if it covers a target that has nothing else on it yet, and can be copied onto.
    pub background: Option<Color>,
}

/// A run of sprites, both as the CPU has them and as the GPU will.
pub(crate) struct Source<'a> {
    pub instances: &'a [Instance],
    pub buffer: &'a wgpu::Buffer,
    pub run: &'a Run,
}

/// One composed run in a frame.
pub(crate) struct ComposeDraw {
    job: Slot,
    pipeline: wgpu::RenderPipeline,
    layer: wgpu::BindGroup,
    /// Set for a layer that takes the place of the target's clearing: its pixels, and the bytes in a row.
    pub underlay: Option<(wgpu::Buffer, u32)>,
    /// The arguments of its draws. Light needs none, since it never gives up.
    tally: Option<wgpu::Buffer>,
}

impl ComposeDraw {
    fn new(
        uniforms: &mut Uniforms,
        job: &ComposeJob,
        place: &Place,
        pipeline: wgpu::RenderPipeline,
        layer: &Layer,
    ) -> Self {
        let underlay = place.background.map(|_| (layer.buffer.clone(), 4 * BIN * job.bins.x));
        Self { job: uniforms.push(job), pipeline, layer: layer.show.clone(), underlay, tally: None }
    }

    /// Draws the layer, unless it is on the target already or the GPU gave up on it.
    pub fn render_layer(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms) {
        if self.underlay.is_some() {
            return;
        }
        pass.set_pipeline(&self.pipeline);
        uniforms.bind(pass, 0, self.job);
        pass.set_bind_group(1, &self.layer, &[]);
        match &self.tally {
            Some(tally) => pass.draw_indirect(tally, 0),
            None => pass.draw(0..4, 0..1),
        }
    }

    /// Draws the quads if it did. All is set for them, with the run at the start of the vertex buffer.
    pub fn render_quads(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(tally) = &self.tally {
            pass.draw_indirect(tally, size_of::<wgpu::util::DrawIndirectArgs>() as u64);
        }
    }
}

struct Planned {
    job: ComposeJob,
    is_upright: bool,
    is_underlay: bool,
}

impl Planned {
    fn new(job: ComposeJob, run: &Run, place: &Place) -> Self {
        Self {
            job,
            is_upright: !run.turns && place.view.axis.y == 0.0,
            is_underlay: place.background.is_some(),
        }
    }
}

pub(crate) struct Composer {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 2],
    /// Compiled when first needed.
    pipelines: Option<Pipelines>,
    /// This frame's, each for the workspace of the same index.
    jobs: Vec<Planned>,
    workspaces: Vec<Workspace>,
    /// The same for light.
    light_jobs: Vec<Planned>,
    lights: Vec<Light>,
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
            light_jobs: Vec::new(),
            lights: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.jobs.clear();
        self.light_jobs.clear();
    }

    /// Takes on a run, if that is faster and gives the same picture.
    pub fn plan(
        &mut self,
        uniforms: &mut Uniforms,
        &Source { instances, buffer, run }: &Source<'_>,
        place: &Place,
    ) -> Option<ComposeDraw> {
        let target = place.target;
        if !run.can_be_composed() || !target.blends_like_the_atlas() || self.jobs.len() == MAX_RUNS {
            return None;
        }
        let sprites = &instances[run.range.start as usize..run.range.end as usize];
        let touches = estimate::touches_if_it_pays(sprites, place)?;
        let mut job = ComposeJob::of(run, place);
        let bins = job.bins;
        job.segments = job.count.div_ceil(SEGMENT);
        // Twice the estimate, and room for some large sprites that the sample missed.
        job.groups =
            (bins.element_product() * (job.segments + 2)).saturating_add((2.0 * touches / 32.0) as u32);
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
        self.jobs.push(Planned::new(job, run, place));
        let draw = ComposeDraw::new(
            uniforms,
            &job,
            place,
            pipelines.show.get(target, Fragment::over("shade")),
            &workspace.layer,
        );
        Some(ComposeDraw { tally: Some(workspace.tally.clone()), ..draw })
    }

    /// Takes on a run of sprites that all add light and are at most [`light::MAX_LIGHT_SIDE`] pixels, if that is faster.
    pub fn plan_light(
        &mut self,
        uniforms: &mut Uniforms,
        buffer: &wgpu::Buffer,
        run: &Run,
        place: &Place,
    ) -> Option<ComposeDraw> {
        let Place { scissor, target, .. } = *place;
        let job = ComposeJob::of(run, place);
        let pays =
            (1.0..job.count as f32 * SAVED_PER_SPRITE).contains(&scissor.size.as_vec2().element_product());
        let is_possible = run.style.filter != Filter::Sharp
            && target.blends_like_the_atlas()
            && self.light_jobs.len() < MAX_RUNS;
        if !(pays && is_possible && self.has_room_for(&job)) {
            return None;
        }
        let pipelines = self.pipelines.get_or_insert_with(|| Pipelines::new(&self.device, &self.layouts));
        let index = self.light_jobs.len();
        if self
            .lights
            .get(index)
            .is_none_or(|light| (light.bins, light.filter) != (job.bins, run.style.filter))
        {
            self.lights.truncate(index);
            self.lights.push(Light::new(&self.device, job.bins, run.style.filter, &pipelines.show_layout));
        }
        let light = &mut self.lights[index];
        light.work.bind(
            &self.device,
            &pipelines.light_layout,
            [buffer, &light.layer.buffer],
            Some(&light.sampler),
        );
        self.light_jobs.push(Planned::new(job, run, place));
        let pipeline = pipelines.show.get(target, Fragment::over("shade_light"));
        Some(ComposeDraw::new(uniforms, &job, place, pipeline, &light.layer))
    }

    fn has_room_for(&self, job: &ComposeJob) -> bool {
        let limits = self.device.limits();
        let instance_bytes = u64::from(job.first + job.count) * size_of::<Instance>() as u64;
        let marks = if job.segments > 0 { job.mark_bytes() } else { 0 };
        instance_bytes.max(marks).max(job.group_bytes()).max(Layer::bytes_in(job.bins))
            <= gpu::max_storage_bytes(&self.device)
            && (job.bins * BIN).max_element() <= limits.max_texture_dimension_2d
            && job.count.div_ceil(256) <= limits.max_compute_workgroups_per_dimension
            && limits.max_storage_buffers_per_shader_stage >= 5
    }

    /// Records the frame's jobs, and returns whether there were any.
    pub fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        atlas: &wgpu::BindGroup,
    ) -> bool {
        let Some(pipelines) = self.pipelines.as_ref().filter(|_| self.jobs.len() + self.light_jobs.len() > 0)
        else {
            return false;
        };
        for (Planned { job, .. }, workspace) in self.jobs.iter().zip(&self.workspaces) {
            encoder.clear_buffer(workspace.marks.buffer(), 0, Some(job.mark_bytes()));
            encoder.clear_buffer(&workspace.tally, 0, None);
        }
        let lights = || self.light_jobs.iter().zip(&self.lights);
        lights().for_each(|(_, light)| encoder.clear_buffer(&light.layer.buffer, 0, None));

        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("compose"),
            timestamp_writes: None,
        });
        pass.set_bind_group(1, atlas, &[]);
        for (Planned { job, is_upright, .. }, workspace) in self.jobs.iter().zip(&self.workspaces) {
            uniforms.set(&mut pass, job);
            pass.set_bind_group(2, workspace.work.group(), &[]);
            let workgroups = [
                uvec2(job.count.div_ceil(256), 1),
                uvec2(job.segments, job.bins.element_product().div_ceil(64)),
                uvec2(job.size.x.div_ceil(16), job.bins.y),
            ];
            for (pipeline, workgroups) in pipelines.compose(*is_upright).iter().zip(workgroups) {
                pass.set_pipeline(pipeline);
                pass.dispatch_workgroups(workgroups.x, workgroups.y, 1);
            }
        }
        for (Planned { job, is_upright, is_underlay }, light) in lights() {
            uniforms.set(&mut pass, job);
            pass.set_bind_group(2, light.work.group(), &[]);
            let [splat, develop] = pipelines.light(*is_upright);
            pass.set_pipeline(splat);
            pass.dispatch_workgroups(job.count.div_ceil(256), 1, 1);
            if *is_underlay {
                pass.set_pipeline(develop);
                pass.dispatch_workgroups(job.bins.x * BIN * BIN / 4 / 256, job.bins.y, 1);
            }
        }
        drop(pass);
        let composed =
            self.jobs.iter().zip(&self.workspaces).map(|(planned, workspace)| (planned, &workspace.layer));
        let layers = composed.chain(lights().map(|(planned, light)| (planned, &light.layer)));
        layers.filter(|(planned, _)| !planned.is_underlay).for_each(|(_, layer)| layer.finish(encoder));
        true
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.workspaces
            .iter()
            .map(Workspace::gpu_bytes)
            .chain(self.lights.iter().map(|light| light.layer.gpu_bytes()))
            .sum()
    }
}
