//! Bind groups whose bindings are numbered from 0 in order.

/// The kinds of resource that the shaders use.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    /// A uniform at an offset given when it is bound.
    Uniform,
    Storage,
    ReadOnlyStorage,
    /// A storage buffer that no shader sees, and that so counts against no limit.
    HiddenStorage,
    Texture,
    TextureArray,
    Sampler,
    /// An `Rgba8Unorm` texture that a compute shader writes.
    StorageTexture,
}

impl Binding {
    fn ty(self) -> wgpu::BindingType {
        let buffer = |ty, has_dynamic_offset| wgpu::BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = |view_dimension| wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Uniform => buffer(wgpu::BufferBindingType::Uniform, true),
            Self::Storage | Self::HiddenStorage => {
                buffer(wgpu::BufferBindingType::Storage { read_only: false }, false)
            }
            Self::ReadOnlyStorage => buffer(wgpu::BufferBindingType::Storage { read_only: true }, false),
            Self::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::StorageTexture => wgpu::BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format: wgpu::TextureFormat::Rgba8Unorm,
                view_dimension: wgpu::TextureViewDimension::D2,
            },
            Self::Texture => texture(wgpu::TextureViewDimension::D2),
            Self::TextureArray => texture(wgpu::TextureViewDimension::D2Array),
        }
    }
}

pub(crate) fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: wgpu::ShaderStages,
    bindings: &[Binding],
) -> wgpu::BindGroupLayout {
    let entries: Vec<_> = (0..)
        .zip(bindings)
        .map(|(binding, kind)| {
            let visibility =
                if matches!(kind, Binding::HiddenStorage) { wgpu::ShaderStages::NONE } else { visibility };
            wgpu::BindGroupLayoutEntry { binding, visibility, ty: kind.ty(), count: None }
        })
        .collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub(crate) fn bind_group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// As much of `buffer` as the device lets a shader see.
pub(crate) fn storage_binding<'a>(
    device: &wgpu::Device,
    buffer: &'a wgpu::Buffer,
) -> wgpu::BindingResource<'a> {
    let size = wgpu::BufferSize::new(buffer.size().min(super::max_storage_bytes(device) & !15));
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
}

/// The layout of a texture and its sampler, for drawing.
pub(crate) fn sampled_layout(device: &wgpu::Device, label: &str) -> wgpu::BindGroupLayout {
    layout(device, label, wgpu::ShaderStages::FRAGMENT, &[Binding::Texture, Binding::Sampler])
}

/// Binds `texture` with a nearest-texel sampler, as [`sampled_layout`] describes.
pub(crate) fn bind_sampled(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    texture: &wgpu::Texture,
) -> wgpu::BindGroup {
    let (view, sampler) =
        (texture.create_view(&Default::default()), device.create_sampler(&Default::default()));
    bind_group(
        device,
        layout,
        [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)],
    )
}

/// A bind group, with its dynamic offset if it has one.
#[derive(Clone)]
pub(crate) struct BoundGroup {
    pub group: wgpu::BindGroup,
    pub offset: Option<u32>,
}

impl From<&wgpu::BindGroup> for BoundGroup {
    fn from(group: &wgpu::BindGroup) -> Self {
        Self { group: group.clone(), offset: None }
    }
}

/// Bind groups of storage buffers, kept for as long as every frame uses them.
pub(crate) struct BindGroupCache {
    device: wgpu::Device,
    /// A few dozen at most, so a search is quicker than making a key to hash.
    groups: Vec<CachedGroup>,
}

struct CachedGroup {
    layout: wgpu::BindGroupLayout,
    buffers: Vec<wgpu::Buffer>,
    sampler: Option<wgpu::Sampler>,
    group: wgpu::BindGroup,
    is_used: bool,
}

impl BindGroupCache {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), groups: Vec::new() }
    }

    /// Drops those that the last frame did not use, which would keep replaced buffers alive.
    pub fn begin_frame(&mut self) {
        self.groups.retain_mut(|cached| std::mem::take(&mut cached.is_used));
    }

    /// Binds as much of each buffer as the device allows, and after them any `sampler`.
    pub fn get(
        &mut self,
        layout: &wgpu::BindGroupLayout,
        buffers: &[&wgpu::Buffer],
        sampler: Option<&wgpu::Sampler>,
    ) -> &wgpu::BindGroup {
        let found = self.groups.iter().position(|cached| {
            (&cached.layout, cached.sampler.as_ref()) == (layout, sampler)
                && cached.buffers.iter().eq(buffers.iter().copied())
        });
        let index = found.unwrap_or_else(|| {
            let resources = buffers.iter().map(|buffer| storage_binding(&self.device, buffer));
            let group = bind_group(
                &self.device,
                layout,
                resources.chain(sampler.map(wgpu::BindingResource::Sampler)),
            );
            let (layout, buffers) = (layout.clone(), buffers.iter().copied().cloned().collect());
            self.groups.push(CachedGroup {
                layout,
                buffers,
                sampler: sampler.cloned(),
                group,
                is_used: true,
            });
            self.groups.len() - 1
        });
        self.groups[index].is_used = true;
        &self.groups[index].group
    }
}
