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

mod draw;
mod estimate;
mod job;
mod layer;
#[cfg(test)]
mod layout_tests;
mod light;
mod pipelines;
mod workspace;

pub(crate) use self::draw::ComposeDraw;
use self::job::{ComposeJob, Planned, SEGMENT};
pub(crate) use self::light::MAX_LIGHT_SIDE;
use self::light::{Light, SAVED_PER_SPRITE};
use self::pipelines::Pipelines;
use self::workspace::Workspace;
use super::{Instance, Run};
use crate::Filter;
use crate::gpu::{self, Fragment, Uniforms};
use crate::view::Place;

/// Each takes a layer as large as the target.
const MAX_RUNS: usize = 8;

/// A run of sprites, both as the CPU has them and as the GPU will.
pub(crate) struct Source<'a> {
    pub instances: &'a [Instance],
    pub buffer: &'a wgpu::Buffer,
    pub run: &'a Run,
    /// The page that its pictures are on.
    pub atlas: &'a wgpu::BindGroup,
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

    /// Takes on a run, if that is faster, gives the same picture, and the GPU has room.
    pub fn plan(
        &mut self,
        uniforms: &mut Uniforms,
        &Source { instances, buffer, run, atlas }: &Source<'_>,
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
        if !job.fits(&self.device) {
            return None;
        }

        let pipelines = self.pipelines.get_or_insert_with(|| Pipelines::new(&self.device, &self.layouts));
        let index = self.jobs.len();
        if self.workspaces.get(index).is_none_or(|workspace| workspace.bins != bins) {
            self.workspaces.truncate(index);
            self.workspaces.push(Workspace::new(&self.device, bins, &pipelines.show_layout).ok()?);
        }
        let workspace = &mut self.workspaces[index];
        workspace.fit(&self.device, &pipelines.work_layout, &job, buffer).ok()?;
        self.jobs.push(Planned::new(job, run, atlas, place));
        let pipeline = pipelines.show.get(target, Fragment::over("shade"));
        Some(ComposeDraw::new(
            uniforms,
            &job,
            place,
            pipeline,
            &workspace.layer,
            Some(workspace.tally.clone()),
        ))
    }

    /// Takes on a run of sprites that all add light and are at most [`MAX_LIGHT_SIDE`] pixels, if that is faster.
    pub fn plan_light(
        &mut self,
        uniforms: &mut Uniforms,
        buffer: &wgpu::Buffer,
        run: &Run,
        atlas: &wgpu::BindGroup,
        place: &Place,
    ) -> Option<ComposeDraw> {
        let Place { scissor, target, .. } = *place;
        let job = ComposeJob::of(run, place);
        let pays =
            (1.0..job.count as f32 * SAVED_PER_SPRITE).contains(&scissor.size.as_vec2().element_product());
        let is_possible = run.style.filter != Filter::Sharp
            && target.blends_like_the_atlas()
            && self.light_jobs.len() < MAX_RUNS;
        if !(pays && is_possible && job.fits(&self.device)) {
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
            self.lights
                .push(Light::new(&self.device, job.bins, run.style.filter, &pipelines.show_layout).ok()?);
        }
        let light = &mut self.lights[index];
        light.work.bind(
            &self.device,
            &pipelines.light_layout,
            [buffer, &light.layer.buffer],
            Some(&light.sampler),
        );
        self.light_jobs.push(Planned::new(job, run, atlas, place));
        let pipeline = pipelines.show.get(target, Fragment::over("shade_light"));
        Some(ComposeDraw::new(uniforms, &job, place, pipeline, &light.layer, None))
    }

    /// Records the frame's jobs, and returns whether there were any.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, uniforms: &mut Uniforms) -> bool {
        let Some(pipelines) = self.pipelines.as_ref().filter(|_| self.jobs.len() + self.light_jobs.len() > 0)
        else {
            return false;
        };
        let (runs, lights) =
            (self.jobs.iter().zip(&self.workspaces), self.light_jobs.iter().zip(&self.lights));
        runs.clone().for_each(|(planned, workspace)| workspace.clear(encoder, &planned.job));
        lights.clone().for_each(|(_, light)| encoder.clear_buffer(&light.layer.buffer, 0, None));

        let mut pass = gpu::compute_pass(encoder, "compose");
        for (planned, workspace) in runs.clone() {
            uniforms.set(&mut pass, &planned.job);
            pass.set_bind_group(1, &planned.atlas, &[]);
            workspace.dispatch(&mut pass, pipelines, planned);
        }
        for (planned, light) in lights.clone() {
            uniforms.set(&mut pass, &planned.job);
            pass.set_bind_group(1, &planned.atlas, &[]);
            light.dispatch(&mut pass, pipelines, planned);
        }
        drop(pass);
        let composed = runs.map(|(planned, workspace)| (planned, &workspace.layer));
        let layers = composed.chain(lights.map(|(planned, light)| (planned, &light.layer)));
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
