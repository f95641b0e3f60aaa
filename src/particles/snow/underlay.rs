//! Splatted snow as a frame's first layer: finished in a compute pass, and copied onto the target.

use super::density::Density;
use super::drawing::Canvas;
use crate::gpu::{self, BoundBuffers, GrowingBuffer, Target, Uniforms, shaders};
use crate::{Color, Result};

pub(super) struct Underlay {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::ComputePipeline,
    pub pixels: GrowingBuffer,
    bound: BoundBuffers<1>,
}

impl Underlay {
    /// `storage` is the layout of one storage buffer.
    pub fn new(
        device: &wgpu::Device,
        uniforms: &wgpu::BindGroupLayout,
        storage: &wgpu::BindGroupLayout,
    ) -> Self {
        Self {
            device: device.clone(),
            layout: storage.clone(),
            pipeline: gpu::compute_pipeline(
                device,
                &shaders::SNOW_DEVELOP,
                &[uniforms, storage, storage].map(Some),
                &[],
            ),
            pixels: GrowingBuffer::new(
                device,
                "snow's pixels",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
            bound: BoundBuffers::default(),
        }
    }

    /// A pixel takes twice the bytes that its density does.
    pub fn bytes_for(canvas: &Canvas) -> u64 {
        2 * Density::bytes_in(canvas.blocks)
    }

    pub fn reserve(&mut self, canvas: &Canvas) -> Result<()> {
        self.pixels.reserve(Self::bytes_for(canvas) as usize).map(drop)
    }

    /// Follows [`Self::reserve`].
    pub fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        density: &Density,
        canvas: Canvas,
        target: Target,
        background: Color,
    ) {
        let mut canvas = Canvas { background: background.premultiplied(), ..canvas };
        if target.format == wgpu::TextureFormat::Bgra8Unorm {
            canvas.color.swap(0, 2);
            canvas.background.swap(0, 2);
        }
        self.bound.bind(&self.device, &self.layout, [self.pixels.buffer()], None);
        let mut pass = gpu::compute_pass(encoder, "underlay");
        pass.set_pipeline(&self.pipeline);
        uniforms.set(&mut pass, &canvas);
        pass.set_bind_group(1, &density.splat, &[]);
        pass.set_bind_group(2, self.bound.group(), &[]);
        pass.dispatch_workgroups(canvas.blocks.x / 32, canvas.blocks.y.div_ceil(16), 1);
    }
}
