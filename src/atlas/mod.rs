//! One texture array that holds every picture, so that changing picture never breaks a batch.

pub(crate) mod built_in;
mod packer;
mod picture;

use glam::UVec2;
use image::RgbaImage;
use slotmap::SlotMap;

use self::packer::Packer;
pub use self::picture::{Grid, Picture, Sheet};
use crate::gpu::{self, Binding};
use crate::{Color, Error, Result};

slotmap::new_key_type! {
    /// Names a picture as it was added. A removed one's name is not used again.
    pub(crate) struct EntryId;
}

struct Entry {
    picture: Picture,
    room: etagere::AllocId,
    color_key: Option<Color>,
    /// Whether it was painted with added light, and so adds light when it is drawn.
    glows: bool,
}

/// The pictures that sprites are drawn from. It grows by layers as pictures are added.
pub struct Atlas {
    device: wgpu::Device,
    packer: Packer,
    entries: SlotMap<EntryId, Entry>,
    /// Counts the pictures that were removed or began to glow. While it stands still, no check goes stale.
    pub(crate) revision: u64,
    /// Premultiplied pixels that the next `prepare` uploads.
    pending: Vec<(Picture, Vec<u8>)>,
    texture: wgpu::Texture,
    /// What the next `prepare` moves to, if the pictures have outgrown that.
    larger: Option<(wgpu::Texture, wgpu::BindGroup)>,
    pub(crate) layout: wgpu::BindGroupLayout,
    pub(crate) bind_group: wgpu::BindGroup,
}

impl Atlas {
    pub(crate) fn new(device: &wgpu::Device) -> Result<Self> {
        let packer = Packer::new(&device.limits());
        let stages = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let layout = gpu::layout(device, "atlas", stages, &[Binding::TextureArray]);
        let (texture, bind_group) = create_texture(device, &layout, packer.extent())?;
        let mut atlas = Self {
            device: device.clone(),
            packer,
            entries: SlotMap::with_key(),
            revision: 0,
            larger: None,
            pending: Vec::new(),
            texture,
            layout,
            bind_group,
        };
        atlas.add(&built_in::image())?;
        Ok(atlas)
    }

    /// Adds a picture with straight alpha, as image files hold it.
    ///
    /// # Errors
    /// If the picture is empty or larger than the device's textures, or the atlas would pass 2 GiB or the
    /// GPU's memory.
    pub fn add(&mut self, image: &RgbaImage) -> Result<Picture> {
        self.add_keyed(image, None)
    }

    /// Adds the picture in the bytes of a PNG file, such as `include_bytes!` gives.
    ///
    /// # Errors
    /// As [`Self::add`], and if the bytes cannot be decoded.
    pub fn load(&mut self, png: &[u8]) -> Result<Picture> {
        self.add(&image::load_from_memory(png)?.into_rgba8())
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

    /// Gives `picture`, or any part of one, new pixels. Every handle to it stays good, and a
    /// sheet keeps its colour key.
    ///
    /// # Errors
    /// If the picture is built in or was removed, or `image` is not of its size.
    pub fn replace(&mut self, picture: Picture, image: &RgbaImage) -> Result<()> {
        let color_key = self.entries[self.editable(picture)?].color_key;
        let (has, given) = (picture.size(), UVec2::from(image.dimensions()));
        if given != has {
            return Err(Error::SizeDiffers { has, given });
        }
        let key = color_key.map(|key| [key.r, key.g, key.b]);
        let pixels = image.pixels().map(|&image::Rgba([r, g, b, a])| {
            if key == Some([r, g, b]) { [0; 4] } else { Color { r, g, b, a }.premultiplied() }
        });
        self.pending.push((picture, Vec::from_iter(pixels).into_flattened()));
        Ok(())
    }

    /// Frees the room of all that `picture` was added with. Drawing any part of it is then an error.
    ///
    /// # Errors
    /// If the picture is built in, or was already removed.
    pub fn remove(&mut self, picture: Picture) -> Result<()> {
        let id = self.editable(picture)?;
        self.packer.free(picture.layer, self.entries[id].room);
        self.entries.remove(id);
        self.revision += 1;
        Ok(())
    }

    /// How many layers hold pictures.
    pub fn layers(&self) -> usize {
        self.packer.layer_count()
    }

    pub(crate) fn add_keyed(&mut self, image: &RgbaImage, color_key: Option<Color>) -> Result<Picture> {
        let (place, room) = self.packer.place(image.dimensions().into(), |extent| {
            if extent != self.larger.as_ref().map_or(&self.texture, |(larger, _)| larger).size() {
                self.larger = Some(create_texture(&self.device, &self.layout, extent)?);
            }
            Ok(())
        })?;
        let entry = self.entries.insert(Entry { picture: place, room, color_key, glows: false });
        let picture = Picture { entry: Some(entry), ..place };
        self.replace(picture, image)?;
        Ok(picture)
    }

    /// Refuses a picture that was removed.
    pub(crate) fn check(&self, entry: Option<EntryId>) -> Result<()> {
        if entry.is_none_or(|id| self.entries.contains_key(id)) {
            Ok(())
        } else {
            Err(Error::Removed("picture"))
        }
    }

    /// Refuses a picture that was removed, is built in, or is not of this atlas.
    pub(crate) fn editable(&self, picture: Picture) -> Result<EntryId> {
        let id = picture.entry.ok_or(Error::BuiltInPicture)?;
        let entry = self.entries.get(id).filter(|entry| entry.picture.encloses(picture));
        entry.map(|_| id).ok_or(Error::Removed("picture"))
    }

    /// Notes that `id` holds more colour than opacity from now on.
    pub(crate) fn mark_glowing(&mut self, id: EntryId) {
        self.revision += u64::from(!std::mem::replace(&mut self.entries[id].glows, true));
    }

    pub(crate) fn any_glows(&self, entries: impl IntoIterator<Item = Option<EntryId>>) -> bool {
        entries.into_iter().any(|id| id.and_then(|id| self.entries.get(id)).is_some_and(|entry| entry.glows))
    }

    /// Where a copy to or from `picture` starts.
    pub(crate) fn copy_info(&self, picture: Picture) -> wgpu::TexelCopyTextureInfo<'_> {
        let corner = picture.corner();
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: picture.layer.into() };
        wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() }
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
        if let Some(larger) = self.larger.take() {
            (self.texture, self.bind_group) = larger;
            let kept = wgpu::Extent3d { depth_or_array_layers: kept_layers, ..old.size() };
            encoder.copy_texture_to_texture(old.as_image_copy(), self.texture.as_image_copy(), kept);
        }
        for (picture, pixels) in &self.pending {
            // Queue writes land before the copy above, so a layer that it copies is written at its source.
            let texture = if u32::from(picture.layer) < kept_layers { &old } else { &self.texture };
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { texture, ..self.copy_info(*picture) },
                pixels,
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(picture.size().x * 4),
                    ..Default::default()
                },
                gpu::extent(picture.size()),
            );
        }
        self.pending.clear();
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
) -> Result<(wgpu::Texture, wgpu::BindGroup)> {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
    gpu::allocate(device, wgpu::TextureFormat::Rgba8Unorm.theoretical_memory_footprint(extent), || {
        let texture = gpu::rgba_texture(device, "atlas", extent, usage);
        let view = texture.create_view(&Default::default());
        (texture, gpu::bind_group(device, layout, [wgpu::BindingResource::TextureView(&view)]))
    })
}
