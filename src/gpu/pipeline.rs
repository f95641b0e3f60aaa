//! Pipelines. Everything that is drawn is quads, with premultiplied alpha.

use std::collections::HashMap;
use std::hash::Hash;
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
        let has_depth = self.depth_format.is_none_or(|format| {
            format.is_depth_stencil_format() && device.features().contains(format.required_features())
        });
        // Which other counts exist, only the adapter knows.
        let any_count = device.features().contains(wgpu::Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
        let sampled = features.flags.sample_count_supported(self.samples)
            || any_count && matches!(self.samples, 2 | 8 | 16);
        if drawable && blends && has_depth && sampled { Ok(()) } else { Err(Error::UnsupportedTarget(self)) }
    }

    /// Whether a picture blended apart and then laid on it looks as if it had been drawn there.
    pub(crate) fn blends_like_the_atlas(self) -> bool {
        use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
        self.samples == 1 && matches!(self.format, Rgba8Unorm | Bgra8Unorm)
    }

    fn holds_linear_light(self) -> bool {
        use wgpu::TextureFormat::{
            R16Float, R32Float, Rg11b10Ufloat, Rg16Float, Rg32Float, Rgba16Float, Rgba32Float,
        };
        self.format.is_srgb()
            || matches!(
                self.format,
                R16Float | Rg16Float | Rgba16Float | R32Float | Rg32Float | Rgba32Float | Rg11b10Ufloat
            )
    }

    /// Sets the overrides of `shaders/common/color.wesl`.
    pub(crate) fn compilation_options(self) -> wgpu::PipelineCompilationOptions<'static> {
        const LINEAR: (&str, f64) = ("LINEAR_TARGET", 1.0);
        const MULTISAMPLED: (&str, f64) = ("1000", 1.0);
        let constants: &[_] = match (self.holds_linear_light(), self.samples > 1) {
            (true, true) => &[LINEAR, MULTISAMPLED],
            (true, false) => &[LINEAR],
            (false, true) => &[MULTISAMPLED],
            (false, false) => &[],
        };
        wgpu::PipelineCompilationOptions { constants, ..Default::default() }
    }

    pub(crate) fn color_state(self, blend: wgpu::BlendState) -> wgpu::ColorTargetState {
        wgpu::ColorTargetState { format: self.format, blend: Some(blend), write_mask: wgpu::ColorWrites::ALL }
    }

    /// A pipeline must name the pass's depth attachment, even to neither test nor write it.
    pub(crate) fn ignored_depth(self) -> Option<wgpu::DepthStencilState> {
        self.depth_format.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(false),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        })
    }

    pub(crate) fn multisample(self) -> wgpu::MultisampleState {
        wgpu::MultisampleState { count: self.samples, ..Default::default() }
    }
}

/// Render pipelines, each compiled when it is first needed. Clones share them.
#[derive(Clone)]
pub(crate) struct PipelineCache<K>(Arc<Mutex<HashMap<K, wgpu::RenderPipeline>>>);

impl<K> Default for PipelineCache<K> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<K: Eq + Hash> PipelineCache<K> {
    pub fn get(&self, key: K, create: impl FnOnce() -> wgpu::RenderPipeline) -> wgpu::RenderPipeline {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(create).clone()
    }
}

/// Pipelines that lay quads over the target: one for each target, fragment entry point and blend.
#[derive(Clone)]
pub(crate) struct QuadPipelines {
    device: wgpu::Device,
    /// The vertex stage's, and the fragment stage's.
    modules: [wgpu::ShaderModule; 2],
    layout: wgpu::PipelineLayout,
    instances: Option<wgpu::VertexBufferLayout<'static>>,
    is_indexed: bool,
    compiled: PipelineCache<(Target, &'static str, wgpu::BlendState)>,
}

impl QuadPipelines {
    /// Each instance is a strip of four vertices, from `vs_main`.
    pub fn new(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        layouts: &[Option<&wgpu::BindGroupLayout>],
        instances: Option<wgpu::VertexBufferLayout<'static>>,
    ) -> Self {
        let module = shader.compile(device);
        Self { instances, is_indexed: false, ..Self::indexed(device, [&module; 2], layouts) }
    }

    /// Each instance is a list of triangles, from `vs_indexed`.
    pub fn indexed(
        device: &wgpu::Device,
        modules: [&wgpu::ShaderModule; 2],
        layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> Self {
        Self {
            device: device.clone(),
            modules: modules.map(Clone::clone),
            layout: pipeline_layout(device, layouts),
            instances: None,
            is_indexed: true,
            compiled: PipelineCache::default(),
        }
    }

    pub fn get(&self, target: Target, fragment: &'static str) -> wgpu::RenderPipeline {
        self.get_blended(target, fragment, wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING)
    }

    pub fn get_blended(
        &self,
        target: Target,
        fragment: &'static str,
        blend: wgpu::BlendState,
    ) -> wgpu::RenderPipeline {
        use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
        let (vertex, topology) =
            if self.is_indexed { ("vs_indexed", TriangleList) } else { ("vs_main", TriangleStrip) };
        self.compiled.get((target, fragment, blend), || {
            self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some("quads"),
                layout: Some(&self.layout),
                vertex: wgpu::VertexState {
                    module: &self.modules[0],
                    entry_point: Some(vertex),
                    compilation_options: target.compilation_options(),
                    buffers: &Vec::from_iter(self.instances.clone().map(Some)),
                },
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                fragment: Some(wgpu::FragmentState {
                    module: &self.modules[1],
                    entry_point: Some(fragment),
                    compilation_options: target.compilation_options(),
                    targets: &[Some(target.color_state(blend))],
                }),
                depth_stencil: target.ignored_depth(),
                multisample: target.multisample(),
                multiview_mask: None,
                cache: None,
            })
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
        // Every shader writes its workgroup memory before it reads it.
        compilation_options: wgpu::PipelineCompilationOptions {
            constants,
            zero_initialize_workgroup_memory: false,
        },
        cache: None,
    })
}

pub(crate) fn pipeline_layout(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
) -> wgpu::PipelineLayout {
    device
        .create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() })
}
