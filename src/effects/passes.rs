//! The effects' compute pipelines, and the buffers that they read and write.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::compaction::WORD_BYTES;
use super::params::EmitterParams;
use super::work::{CHILDREN, EmitterWork};
use crate::Result;
use crate::gpu::{self, Binding, GrowingBuffer, shaders};
use crate::sim::step::Recorder;
use crate::sim::wind::WindField;
use crate::sprite::{Instance, instance_buffer};

/// `EffectParams` of `shaders/effects/work.wesl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct EffectParams {
    pub wind: WindField,
    pub area_size: Vec2,
    pub area_corner: Vec2,
    pub first_item: u32,
    pub last_item: u32,
    pub threads: u32,
    pub tick: u32,
    pub flake_units: u32,
    pub padding: [u32; 3],
}

impl EffectParams {
    pub(super) fn of(work: &[EmitterWork], range: Range<u32>) -> Self {
        let last_item = range.end.saturating_sub(1);
        let threads = if range.is_empty() { 0 } else { work[last_item as usize].end };
        Self { first_item: range.start, last_item, threads, ..Self::default() }
    }
}

/// `Counters` of `shaders/effects/counters.wesl`. Reading them clears them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Counters {
    pub alive: u32,
    pub born: u32,
    pub dropped: u32,
    /// One more than the roots that its latest compaction kept. A buffer that grows loses it, and has 0.
    pub kept: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Step {
        role: usize,
        has_forces: bool,
        collides: bool,
    },
    BuildInstances {
        is_simple: bool,
    },
    Count {
        births: bool,
    },
    /// One of the passes of `shaders::EFFECT_COMPACT`.
    Compact(usize),
}

/// The pass of a compaction that has a workgroup for each work item.
const SCAN: Task = Task::Compact(1);

/// The most that any one of a frame's compactions works on.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CompactionNeeds {
    pub slots: u32,
    pub words: u32,
}

pub(super) struct Passes {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 2],
    kernels: HashMap<Task, Kernel>,
    groups: gpu::BindGroupCache,
    /// The pool, as it was when the frame was uploaded.
    pool: Option<wgpu::Buffer>,
    work: GrowingBuffer,
    emitter_params: GrowingBuffer,
    /// Compaction borrows it as scratch space, since it is only written after all steps.
    instances: GrowingBuffer,
    counters: GrowingBuffer,
    occupancy: GrowingBuffer,
}

/// A pipeline, and the layouts of its groups 2 and 3: the instances, counters and occupancy; and the pool, work items and emitters' parameters.
struct Kernel {
    pipeline: wgpu::ComputePipeline,
    layouts: [wgpu::BindGroupLayout; 2],
}

impl Kernel {
    /// `shared` are the layouts of a uniform and of the atlas.
    fn new(
        device: &wgpu::Device,
        shared: &[wgpu::BindGroupLayout; 2],
        task: Task,
        grid: Option<&wgpu::BindGroupLayout>,
    ) -> Self {
        let (shader, constants) = match task {
            Task::Step { role, has_forces, collides } => (
                if collides { &shaders::EFFECT_STEP_AND_COLLIDE } else { &shaders::EFFECT_STEP },
                &[("ROLE", role as f64), ("HAS_FORCES", has_forces.into())][..],
            ),
            Task::BuildInstances { is_simple } => {
                (&shaders::EFFECT_BUILD_INSTANCES, &[("SIMPLE", is_simple.into())][..])
            }
            Task::Count { births } => (&shaders::EFFECT_COUNT, &[("COUNTS_BIRTHS", births.into())][..]),
            Task::Compact(pass) => (&shaders::EFFECT_COMPACT[pass], &[][..]),
        };
        let layout =
            |bindings: [_; 3]| gpu::layout(device, "effects", wgpu::ShaderStages::COMPUTE, &bindings);
        let own = task.bindings().map(layout);
        let third = if matches!(task, Task::Step { .. }) { grid } else { Some(&own[0]) };
        let layouts = [Some(&shared[0]), Some(&shared[1]), third, Some(&own[1])];
        Self { pipeline: gpu::compute_pipeline(device, shader, &layouts, constants), layouts: own }
    }
}

impl Task {
    /// The bindings of a [`Kernel`]'s groups. None has more than four, which is all that some devices allow.
    fn bindings(self) -> [[Binding; 3]; 2] {
        use Binding::{HiddenStorage as Unused, ReadOnlyStorage as Read, Storage as Write};
        match self {
            Self::Step { .. } => [[Unused; 3], [Write, Read, Read]],
            Self::BuildInstances { .. } => [[Write, Unused, Unused], [Write, Read, Read]],
            Self::Count { .. } => [[Unused, Write, Unused], [Write, Read, Unused]],
            SCAN => [[Unused, Write, Write], [Write, Read, Unused]],
            Self::Compact(_) => [[Write, Unused, Write], [Write, Read, Unused]],
        }
    }
}

impl Passes {
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            device: device.clone(),
            layouts: layouts.map(Clone::clone),
            kernels: HashMap::new(),
            groups: gpu::BindGroupCache::new(device),
            pool: None,
            work: GrowingBuffer::new(device, "emitter work", wgpu::BufferUsages::STORAGE),
            emitter_params: GrowingBuffer::new(device, "emitter parameters", wgpu::BufferUsages::STORAGE),
            instances: instance_buffer(device, "effects' sprites"),
            counters: GrowingBuffer::new(
                device,
                "particle counters",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
            occupancy: GrowingBuffer::new(device, "occupancy", wgpu::BufferUsages::STORAGE),
        }
    }

    /// Makes room for so many of each. A new buffer of emitters' parameters
    /// starts empty, so then all of them are added to `changed`.
    pub fn reserve(
        &mut self,
        [work, emitter_params, instances]: [usize; 3],
        compaction: CompactionNeeds,
        changed: &mut Vec<u32>,
    ) -> Result<()> {
        self.work.reserve(work * size_of::<EmitterWork>())?;
        if self.emitter_params.reserve(emitter_params * size_of::<EmitterParams>())? {
            changed.extend(0..emitter_params as u32);
        }
        self.counters.reserve(emitter_params * size_of::<Counters>())?;
        self.occupancy.reserve(compaction.words as usize * WORD_BYTES)?;
        self.instances.reserve(instances.max(compaction.slots as usize) * size_of::<Instance>())?;
        Ok(())
    }

    /// Returns how many bytes that was.
    pub fn upload(
        &mut self,
        queue: &wgpu::Queue,
        pool: &wgpu::Buffer,
        work: &[EmitterWork],
        params_of: impl Fn(u32) -> EmitterParams,
        changed: &mut Vec<u32>,
    ) -> usize {
        self.pool = Some(pool.clone());
        self.groups.begin_frame();
        if work.is_empty() {
            return 0;
        }
        queue.write_buffer(self.work.buffer(), 0, bytemuck::cast_slice(work));
        changed.sort_unstable();
        changed.dedup();
        for run in changed.chunk_by(|one, next| one + 1 == *next) {
            let first = run[0] as usize;
            queue.write_buffer(
                self.emitter_params.buffer(),
                (first * size_of::<EmitterParams>()) as u64,
                bytemuck::cast_slice(&Vec::from_iter(run.iter().copied().map(&params_of))),
            );
        }
        size_of_val(work) + changed.drain(..).len() * size_of::<EmitterParams>()
    }

    /// Steps that collide are compiled only if there is a `grid`.
    pub fn precompile(&mut self, grid: Option<&wgpu::BindGroupLayout>) {
        let mut compile = |task, grid| {
            self.kernels.entry(task).or_insert_with(|| Kernel::new(&self.device, &self.layouts, task, grid));
        };
        for flag in [false, true] {
            for (role, grid) in (0..=CHILDREN).flat_map(|role| [(role, None), (role, grid)]) {
                compile(Task::Step { role, has_forces: flag, collides: grid.is_some() }, grid);
            }
            compile(Task::BuildInstances { is_simple: flag }, None);
            compile(Task::Count { births: flag }, None);
        }
        (0..shaders::EFFECT_COMPACT.len()).for_each(|pass| compile(Task::Compact(pass), None));
    }

    pub fn instances(&self) -> &wgpu::Buffer {
        self.instances.buffer()
    }

    pub fn counters(&self) -> &wgpu::Buffer {
        self.counters.buffer()
    }

    /// `grid` is the layout of the cover's grid that is bound, for a step that collides. A step's page of the
    /// atlas is bound too.
    pub fn dispatch(
        &mut self,
        recorder: &mut Recorder<'_>,
        task: Task,
        grid: Option<&wgpu::BindGroupLayout>,
        params: &EffectParams,
    ) {
        let Some(pool) = self.pool.as_ref().filter(|_| params.threads > 0) else { return };
        let kernel =
            self.kernels.entry(task).or_insert_with(|| Kernel::new(&self.device, &self.layouts, task, grid));
        let [outputs, inputs] = &kernel.layouts;
        let Recorder { pass, uniforms, atlas, .. } = recorder;
        pass.set_pipeline(&kernel.pipeline);
        uniforms.set(pass, params);
        if !matches!(task, Task::Step { .. }) {
            let buffers = [&self.instances, &self.counters, &self.occupancy].map(GrowingBuffer::buffer);
            pass.set_bind_group(1, atlas.bind_group(atlas.page_of(None)), &[]);
            pass.set_bind_group(2, self.groups.get(outputs, &buffers, None), &[]);
        }
        let buffers = [pool, self.work.buffer(), self.emitter_params.buffer()];
        pass.set_bind_group(3, self.groups.get(inputs, &buffers, None), &[]);
        let workgroups = if task == SCAN {
            params.last_item + 1 - params.first_item
        } else {
            params.threads.div_ceil(256)
        };
        pass.dispatch_workgroups(workgroups, 1, 1);
    }

    pub fn gpu_bytes(&self) -> u64 {
        [&self.work, &self.emitter_params, &self.instances, &self.counters, &self.occupancy]
            .map(|buffer| buffer.buffer().size())
            .iter()
            .sum()
    }
}
