//! One texture array that holds every picture, so that changing picture never breaks a batch.

pub(crate) mod built_in;
mod packer;
mod picture;

use glam::UVec2;
use image::RgbaImage;

use self::packer::Packer;
pub use self::picture::{Grid, Picture, Sheet};
use crate::gpu::{self, Binding};
use crate::{Color, Result};

/// The pictures that sprites are drawn from. It grows by layers as pictures are added.
pub struct Atlas {
    device: wgpu::Device,
    packer: Packer,
    /// Premultiplied pixels that the next `prepare` uploads.
    pending: Vec<(Picture, Vec<u8>)>,
    texture: wgpu::Texture,
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) bind_group: wgpu::BindGroup,
}

impl Atlas {
    pub(crate) fn new(device: &wgpu::Device) -> Result<Self> {
        let packer = Packer::new(&device.limits());
        let stages = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let layout = gpu::layout(device, "atlas", stages, &[Binding::TextureArray]);
        let (texture, bind_group) = create_texture(device, &layout, packer.extent());
        let mut atlas =
            Self { device: device.clone(), packer, pending: Vec::new(), texture, layout, bind_group };
        atlas.add(&built_in::image())?;
        Ok(atlas)
    }

    /// Adds a picture with straight alpha, as image files hold it.
    ///
    /// # Errors
    /// If the picture is empty or larger than the device's textures, or the atlas would pass 2 GiB.
    pub fn add(&mut self, image: &RgbaImage) -> Result<Picture> {
        self.add_keyed(image, None)
    }

    /// Adds a picture made of equal frames. Part frames at its right and bottom are ignored.
    ///
    /// # Errors
    /// As [`Self::add`], and if not even one frame fits in the picture.
    pub fn add_sheet(&mut self, image: &RgbaImage, grid: Grid) -> Result<Sheet> {
        let size = UVec2::from(image.dimensions());
        self.packer.check(size)?;
        let count = grid.count_in(size)?;
        Ok(Sheet { picture: self.add_keyed(image, grid.color_key)?, grid, count })
    }

    /// How many layers hold pictures.
    pub fn layers(&self) -> usize {
        self.packer.layer_count()
    }

    fn add_keyed(&mut self, image: &RgbaImage, key: Option<Color>) -> Result<Picture> {
        let picture = self.packer.place(image.dimensions().into())?;
        let key = key.map(|key| [key.r, key.g, key.b]);
        let pixels = image.pixels().flat_map(|&image::Rgba([r, g, b, a])| {
            if key == Some([r, g, b]) { [0; 4] } else { Color { r, g, b, a }.premultiplied() }
        });
        self.pending.push((picture, pixels.collect()));
        Ok(picture)
    }

    /// Uploads new pictures, first moving to a larger texture if they need one.
    /// Returns how many bytes that was.
    pub(crate) fn prepare(&mut self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder) -> usize {
        let bytes = self.pending.iter().map(|(_, pixels)| pixels.len()).sum();
        if bytes == 0 {
            return 0;
        }
        let old = self.texture.clone();
        let kept_layers = self.packer.layers_within(old.size());
        if self.packer.extent() != old.size() {
            (self.texture, self.bind_group) =
                create_texture(&self.device, &self.layout, self.packer.extent());
            let kept = wgpu::Extent3d { depth_or_array_layers: kept_layers, ..old.size() };
            encoder.copy_texture_to_texture(old.as_image_copy(), self.texture.as_image_copy(), kept);
        }
        for (picture, pixels) in self.pending.drain(..) {
            // Queue writes land before the copy above, so a layer that it copies is written at its source.
            let layer = u32::from(picture.layer);
            let texture = if layer < kept_layers { &old } else { &self.texture };
            let (corner, size) = (picture.corner(), picture.size());
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: layer };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() },
                &pixels,
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(size.x * 4), ..Default::default() },
                gpu::extent(size),
            );
        }
        bytes
    }

    pub(crate) fn gpu_bytes(&self) -> u64 {
        gpu::texture_bytes(&self.texture)
    }
}

fn create_texture(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    extent: wgpu::Extent3d,
) -> (wgpu::Texture, wgpu::BindGroup) {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
    let texture = gpu::rgba_texture(device, "atlas", extent, usage);
    let view = texture.create_view(&Default::default());
    let bind_group = gpu::bind_group(device, layout, [wgpu::BindingResource::TextureView(&view)]);
    (texture, bind_group)
}
