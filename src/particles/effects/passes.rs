//! The effects' compute pipelines, and the buffers that they read and write.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use super::design::Design;
use super::orders::Order;
use crate::Result;
use crate::gpu::{self, Binding, GrowingBuffer, shaders};
use crate::particles::step::Recorder;
use crate::particles::wind::WindField;
use crate::sprite::Instance;

/// `EffectJob` of `shaders/effects/design.wgsl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct EffectJob {
    pub wind: WindField,
    pub area_size: Vec2,
    pub area_corner: Vec2,
    pub first_order: u32,
    pub last_order: u32,
    pub threads: u32,
    pub tick: u32,
    pub flake_units: u32,
    pub clock: f32,
    pub lag_seconds: f32,
    pub padding: u32,
}

impl EffectJob {
    pub(super) fn of(orders: &[Order], range: Range<u32>) -> Self {
        let last_order = range.end.saturating_sub(1);
        let threads = if range.is_empty() { 0 } else { orders[last_order as usize].end };
        Self { first_order: range.start, last_order, threads, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Task {
    Step { role: usize, forces: usize, collides: bool },
    Show,
    Count,
}

pub(super) struct Passes {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 2],
    /// Of the pool, the orders and the designs; and of the instances or the counts.
    input_layout: wgpu::BindGroupLayout,
    output_layout: wgpu::BindGroupLayout,
    /// Each is compiled when it is first needed.
    pipelines: HashMap<Task, wgpu::ComputePipeline>,
    orders: GrowingBuffer,
    designs: GrowingBuffer,
    instances: GrowingBuffer,
    inputs: gpu::BoundBuffers<3>,
    shown: gpu::BoundBuffers<1>,
    counted: gpu::BoundBuffers<1>,
}

impl Passes {
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        let layout = |label, bindings| gpu::layout(device, label, wgpu::ShaderStages::COMPUTE, bindings);
        Self {
            device: device.clone(),
            layouts: layouts.map(Clone::clone),
            input_layout: layout(
                "effects",
                &[Binding::Storage, Binding::ReadOnlyStorage, Binding::ReadOnlyStorage],
            ),
            output_layout: layout("effects' output", &[Binding::Storage]),
            pipelines: HashMap::new(),
            orders: GrowingBuffer::new(device, "orders", wgpu::BufferUsages::STORAGE),
            designs: GrowingBuffer::new(device, "designs", wgpu::BufferUsages::STORAGE),
            instances: GrowingBuffer::new(device, "effects' sprites", Instance::USAGE),
            inputs: Default::default(),
            shown: Default::default(),
            counted: Default::default(),
        }
    }

    /// Makes room for so many of each, and returns the buffer of instances. A new buffer of designs
    /// starts empty, so then all of them are added to `changed`.
    pub fn reserve(
        &mut self,
        [orders, designs, instances]: [usize; 3],
        changed: &mut Vec<u32>,
    ) -> Result<&wgpu::Buffer> {
        self.orders.reserve(orders * size_of::<Order>())?;
        if self.designs.reserve(designs * size_of::<Design>())? {
            changed.extend(0..designs as u32);
        }
        self.instances.reserve(instances * size_of::<Instance>())?;
        Ok(self.instances.buffer())
    }

    /// Returns how many bytes that was.
    pub fn upload(
        &mut self,
        queue: &wgpu::Queue,
        pool: &wgpu::Buffer,
        orders: &[Order],
        designs: &[Design],
        changed: &mut Vec<u32>,
    ) -> usize {
        if orders.is_empty() {
            return 0;
        }
        queue.write_buffer(self.orders.buffer(), 0, bytemuck::cast_slice(orders));
        changed.sort_unstable();
        changed.dedup();
        for run in changed.chunk_by(|one, next| one + 1 == *next) {
            let first = run[0] as usize;
            queue.write_buffer(
                self.designs.buffer(),
                (first * size_of::<Design>()) as u64,
                bytemuck::cast_slice(&designs[first..][..run.len()]),
            );
        }
        self.inputs.bind(
            &self.device,
            &self.input_layout,
            [pool, self.orders.buffer(), self.designs.buffer()],
            None,
        );
        self.shown.bind(&self.device, &self.output_layout, [self.instances.buffer()], None);
        size_of_val(orders) + changed.drain(..).len() * size_of::<Design>()
    }

    pub fn count_into(&mut self, counts: &wgpu::Buffer) {
        self.counted.bind(&self.device, &self.output_layout, [counts], None);
    }

    /// `grid` is the layout of the cover's grid that is bound, for a step that collides.
    pub fn dispatch(
        &mut self,
        recorder: &mut Recorder<'_>,
        task: Task,
        grid: Option<&wgpu::BindGroupLayout>,
        job: &EffectJob,
    ) {
        if job.threads == 0 {
            return;
        }
        let pipeline = self.pipelines.entry(task).or_insert_with(|| {
            let (shader, third, constants) = match task {
                Task::Step { role, forces, collides } => (
                    if collides { &shaders::EFFECT_STEP_AND_COLLIDE } else { &shaders::EFFECT_STEP },
                    grid,
                    &[("ROLE", role as f64), ("FORCES", forces as f64)][..],
                ),
                Task::Show => (&shaders::EFFECT_SHOW, Some(&self.output_layout), &[][..]),
                Task::Count => (&shaders::EFFECT_COUNT, Some(&self.output_layout), &[][..]),
            };
            let layouts = [Some(&self.layouts[0]), Some(&self.layouts[1]), third, Some(&self.input_layout)];
            gpu::compute_pipeline(&self.device, shader, &layouts, constants)
        });
        let Recorder { pass, uniforms, atlas, .. } = recorder;
        pass.set_pipeline(pipeline);
        uniforms.set(pass, job);
        pass.set_bind_group(1, *atlas, &[]);
        match task {
            Task::Step { .. } => {}
            Task::Show => pass.set_bind_group(2, self.shown.group(), &[]),
            Task::Count => pass.set_bind_group(2, self.counted.group(), &[]),
        }
        pass.set_bind_group(3, self.inputs.group(), &[]);
        pass.dispatch_workgroups(job.threads.div_ceil(256), 1, 1);
    }

    pub fn gpu_bytes(&self) -> u64 {
        [&self.orders, &self.designs, &self.instances].map(|buffer| buffer.buffer().size()).iter().sum()
    }
}
