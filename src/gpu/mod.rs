//! The few things that every part of the renderer asks of wgpu.

mod binding;
mod buffer;
mod dispatch;
mod memory;
mod pipeline;
mod readback;
#[cfg(test)]
pub(crate) mod reflect;
pub(crate) mod shaders;
mod texture;
mod timer;
mod uniforms;

pub(crate) use self::binding::{
    BindGroupCache, Binding, BoundGroup, bind_group, bind_sampled, layout, sampled_layout, storage_binding,
};
pub(crate) use self::buffer::{GrowingBuffer, buffer, max_storage_bytes};
pub(crate) use self::dispatch::dispatch_parts;
pub(crate) use self::memory::allocate;
pub use self::pipeline::Target;
pub(crate) use self::pipeline::{PipelineCache, QuadPipelines, compute_pipeline, pipeline_layout};
pub(crate) use self::readback::Readback;
pub(crate) use self::texture::{copy_to_texture, extent, render_target, rgba_texture, texture_bytes};
pub(crate) use self::timer::Timer;
pub(crate) use self::uniforms::Uniforms;
