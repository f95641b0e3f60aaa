//! The few things that every part of the renderer asks of wgpu.

mod binding;
mod buffer;
mod memory;
mod pipeline;
mod readback;
#[cfg(test)]
pub(crate) mod reflect;
pub(crate) mod shaders;
mod texture;
mod uniforms;

pub(crate) use self::binding::{
    BindGroupCache, Binding, BoundGroup, bind_group, bind_sampled, layout, sampled_layout,
};
pub(crate) use self::buffer::{GrowingBuffer, buffer, max_storage_bytes};
pub(crate) use self::memory::allocate;
pub use self::pipeline::Target;
pub(crate) use self::pipeline::{
    PipelineCache, QuadPipelines, compute_pass, compute_pipeline, pipeline_layout,
};
pub(crate) use self::readback::Readback;
pub(crate) use self::texture::{color_pass, copy_to_texture, extent, rgba_texture, texture, texture_bytes};
pub(crate) use self::uniforms::Uniforms;
