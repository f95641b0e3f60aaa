//! Pipelines. Everything that is drawn is instanced quads, with premultiplied alpha.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::shaders::Shader;
use crate::{Error, Result};

/// The attachments of the render pass that the renderer will draw into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    /// The colour attachment's format.
    ///
    /// Translucent art looks as it did in its editor on a plain 8-bit format such as `Rgba8Unorm`.
    /// sRGB and float formats blend in linear light; opaque colours come out the same on all.
    pub format: wgpu::TextureFormat,
    /// The depth or stencil attachment's format, if there is one. It is neither tested nor written.
    pub depth_format: Option<wgpu::TextureFormat>,
    /// Samples a pixel.
    pub samples: u32,
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, depth_format: None, samples: 1 }
    }
}

impl Target {
    pub(crate) fn check(self, device: &wgpu::Device) -> Result<()> {
        let features = self.format.guaranteed_format_features(device.features());
        let drawable = features.allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        let blends = features.flags.contains(wgpu::TextureFormatFeatureFlags::BLENDABLE);
        let has_depth = self.depth_format.is_none_or(|format| format.is_depth_stencil_format());
        // Which other counts exist, only the adapter knows.
        let any_count = device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let sampled = features.flags.sample_count_supported(self.samples)
            || any_count && matches!(self.samples, 2 | 8 | 16);
        if drawable && blends && has_depth && sampled { Ok(()) } else { Err(Error::UnsupportedTarget(self)) }
    }

    /// Whether a picture blended apart and then laid on it looks as if it had been drawn there.
    pub(crate) fn blends_like_the_atlas(self) -> bool {
        self.samples == 1 && !self.holds_linear_light()
    }

    fn holds_linear_light(self) -> bool {
        use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        self.format.is_srgb() || matches!(self.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat)
    }
}

/// A fragment function, and how its colour is blended.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fragment {
    pub name: &'static str,
    pub blend: wgpu::BlendState,
}

impl Fragment {
    /// Laid over what is beneath it.
    pub const fn over(name: &'static str) -> Self {
        Self { name, blend: wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING }
    }
}

/// Pipelines that draw four-vertex strips with a shader's only vertex function: one for each target
/// and fragment function, compiled when it is first needed. Clones share them.
#[derive(Clone)]
pub(crate) struct QuadPipelines {
    device: wgpu::Device,
    label: &'static str,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    instances: Option<wgpu::VertexBufferLayout<'static>>,
    compiled: Arc<Mutex<HashMap<(Target, Fragment), wgpu::RenderPipeline>>>,
}

impl QuadPipelines {
    pub fn new(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        layouts: &[Option<&wgpu::BindGroupLayout>],
        instances: Option<wgpu::VertexBufferLayout<'static>>,
    ) -> Self {
        Self {
            device: device.clone(),
            label: shader.name,
            module: shader.compile(device),
            layout: pipeline_layout(device, layouts),
            instances,
            compiled: Arc::default(),
        }
    }

    pub fn get(&self, target: Target, fragment: Fragment) -> wgpu::RenderPipeline {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.entry((target, fragment)).or_insert_with(|| self.compile(target, fragment)).clone()
    }

    fn compile(&self, target: Target, fragment: Fragment) -> wgpu::RenderPipeline {
        let constants = &[("LINEAR_TARGET", f64::from(target.holds_linear_light()))];
        let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: compilation_options.clone(),
                buffers: &Vec::from_iter(self.instances.clone().map(Some)),
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: target.depth_format.map(|format| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(wgpu::CompareFunction::Always),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: target.samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(fragment.name),
                compilation_options,
                targets: &[Some(wgpu::ColorTargetState {
                    format: target.format,
                    blend: Some(fragment.blend),
                    write_mask: wgpu::ColorWrites::ALL,
                })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

/// A pipeline for `shader`'s only compute function.
pub(crate) fn compute_pipeline(
    device: &wgpu::Device,
    shader: &Shader<'_>,
    layouts: &[Option<&wgpu::BindGroupLayout>],
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(shader.name),
        layout: Some(&pipeline_layout(device, layouts)),
        module: &shader.compile(device),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
        cache: None,
    })
}

pub(crate) fn compute_pass<'a>(encoder: &'a mut wgpu::CommandEncoder, label: &str) -> wgpu::ComputePass<'a> {
    encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes: None })
}

fn pipeline_layout(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
}
