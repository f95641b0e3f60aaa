//! One texture array that holds every picture, so that changing picture does not break a batch.
//!
//! A [`Picture`] names an entry and a rectangle of it, but not where the entry lies. That is looked up as
//! sprites are uploaded, so the atlas is free to repack: to grow, to shrink, or to pad its entries. Handles
//! that held their own place would save the lookup, but the room of removed pictures could never be given back.

pub(crate) mod built_in;
mod layout;
mod opacity;
mod packer;
mod page;
mod picture;
mod repack;

use glam::{UVec2, UVec3};
use image::{GenericImageView, RgbaImage};
use slotmap::SlotMap;

use self::layout::{Limits, MAX_TEXELS, area};
pub(crate) use self::opacity::Opacity;
use self::page::Page;
pub(crate) use self::page::PageId;
pub use self::picture::{Grid, Picture, Sheet};
use crate::error::check_size;
use crate::gpu::{self, Binding};
use crate::{Color, Error, Result};

slotmap::new_key_type! {
    /// Names a picture as it was added. A removed one's name is not used again.
    pub(crate) struct EntryId;
}

/// Where an entry lies, until the atlas is repacked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Location {
    pub page: PageId,
    /// Its left, top and layer there.
    pub origin: UVec3,
}

struct Entry {
    size: UVec2,
    location: Location,
    color_key: Option<Color>,
    /// Whether it was painted with added light, and so adds light when it is drawn.
    glows: bool,
    /// As it was added.
    opacity: Opacity,
    /// Parts of it, with premultiplied pixels that the next frame uploads.
    writes: Vec<(Picture, Vec<u8>)>,
    is_uploaded: bool,
    /// Where its pixels still are, if it has moved since the last frame.
    moved_from: Option<(wgpu::Texture, UVec3)>,
}

/// The pictures that sprites are drawn from.
///
/// Once a frame has been prepared, it takes at most 2.5 times the memory of their pixels, plus 16 MB.
pub struct Atlas {
    device: wgpu::Device,
    limits: Limits,
    entries: SlotMap<EntryId, Entry>,
    built_in: EntryId,
    /// In all entries.
    pixels: u64,
    /// In those that were removed since it was repacked.
    removed_pixels: u64,
    glowing: usize,
    /// Most atlases have one. The others are for pictures that would not share it, or that came since the last frame.
    pages: SlotMap<PageId, Page>,
    /// Those that take new pictures, oldest first.
    open_pages: Vec<PageId>,
    /// Entries that have writes or a move to make.
    outdated: Vec<EntryId>,
    /// Since the last frame: whether a picture came or went, and whether one needed a new page.
    has_changed: bool,
    has_spilled: bool,
    /// While this stands still, no [`Location`] goes stale.
    pub(crate) repacks: u64,
    /// Counts those, and the pictures that were removed or began to glow.
    pub(crate) revision: u64,
    pub(crate) layout: wgpu::BindGroupLayout,
}

impl Atlas {
    pub(crate) fn new(device: &wgpu::Device) -> Result<Self> {
        let stages = wgpu::ShaderStages::FRAGMENT | wgpu::ShaderStages::COMPUTE;
        let mut atlas = Self {
            device: device.clone(),
            limits: Limits::of(device),
            entries: SlotMap::with_key(),
            built_in: EntryId::default(),
            pixels: 0,
            removed_pixels: 0,
            glowing: 0,
            pages: SlotMap::with_key(),
            open_pages: Vec::new(),
            outdated: Vec::new(),
            has_changed: false,
            has_spilled: false,
            repacks: 0,
            revision: 0,
            layout: gpu::layout(device, "atlas", stages, &[Binding::TextureArray]),
        };
        atlas.built_in = atlas.add(&built_in::image())?.entry.unwrap_or_default();
        atlas.has_spilled = false;
        Ok(atlas)
    }

    /// Adds a picture with straight alpha, as image files hold it.
    ///
    /// # Errors
    /// If the picture is empty or larger than the device's textures, or the atlas's pictures would pass 2 GiB
    /// or the GPU's memory.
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
        check_size("the picture", size, self.limits.max_side)?;
        let count = grid.count_in(size)?;
        Ok(Sheet { picture: self.add_keyed(image, grid.color_key)?, grid, count })
    }

    /// Gives `picture`, or any part of one, new pixels. Every handle to it stays good, and a
    /// sheet keeps its colour key.
    ///
    /// # Errors
    /// If the picture is built in or was removed, or `image` is not of its size. Also if the picture is a
    /// trimmed frame, and `image` is not clear where that was trimmed.
    pub fn replace(&mut self, picture: Picture, image: &RgbaImage) -> Result<()> {
        let id = self.editable(picture)?;
        let (has, given) = (picture.size(), UVec2::from(image.dimensions()));
        if given != has {
            return Err(Error::SizeDiffers { has, given });
        }
        let entry = &mut self.entries[id];
        let (offset, size) = (picture.trim_offset(), picture.stored_size());
        let pixels = if picture.is_trimmed() {
            let stored = image.view(offset.x, offset.y, size.x, size.y).to_image();
            let showing = |image: &RgbaImage| image.pixels().filter(|pixel| pixel[3] > 0).count();
            if showing(&stored) < showing(image) {
                return Err(Error::Trimmed);
            }
            premultiplied(&stored, entry.color_key)
        } else {
            premultiplied(image, entry.color_key)
        };
        if entry.writes.is_empty() {
            self.outdated.push(id);
        }
        if size == entry.size {
            entry.writes.clear();
        }
        entry.writes.extend((!pixels.is_empty()).then_some((picture, pixels)));
        Ok(())
    }

    /// Frees the room of all that `picture` was added with. Drawing any part of it is then an error.
    ///
    /// # Errors
    /// If the picture is built in, or was already removed.
    pub fn remove(&mut self, picture: Picture) -> Result<()> {
        let entry = self.entries.remove(self.editable(picture)?).ok_or(Error::Removed("picture"))?;
        let Location { page: id, origin } = entry.location;
        let page = &mut self.pages[id];
        page.packer.free(origin, entry.size);
        page.entries -= 1;
        if page.entries == 0 {
            self.pages.remove(id);
            self.open_pages.retain(|&open| open != id);
        }
        self.pixels -= area(entry.size);
        self.removed_pixels += area(entry.size);
        self.glowing -= usize::from(entry.glows);
        self.has_changed = true;
        self.revision += 1;
        Ok(())
    }

    /// Of the whole entry, which for the built-in pictures says nothing of any one: those count as solid.
    pub(crate) fn opacity(&self, entry: Option<EntryId>) -> Opacity {
        let found = entry.and_then(|id| self.entries.get(id));
        found.map_or(Opacity { coverage: 1.0, alpha: 1.0 }, |entry| entry.opacity)
    }

    /// How many layers its textures have in all.
    pub fn layers(&self) -> usize {
        self.pages.values().map(|page| page.texture.depth_or_array_layers() as usize).sum()
    }

    /// The size of its textures in bytes. Room is given back when a frame is prepared.
    pub fn gpu_bytes(&self) -> u64 {
        self.pages.values().map(|page| gpu::texture_bytes(&page.texture)).sum()
    }

    pub(crate) fn add_keyed(&mut self, image: &RgbaImage, color_key: Option<Color>) -> Result<Picture> {
        let size = UVec2::from(image.dimensions());
        check_size("the picture", size, self.limits.max_side)?;
        if self.pixels + area(size) > MAX_TEXELS {
            return Err(Error::AtlasFull { bytes: 4 * self.pixels });
        }
        let location = self.allocate(size)?;
        let entry = self.entries.insert(Entry {
            size,
            location,
            color_key,
            glows: false,
            opacity: Opacity::of(image),
            writes: Vec::new(),
            is_uploaded: false,
            moved_from: None,
        });
        self.pixels += area(size);
        self.has_changed = true;
        let picture = Picture { entry: Some(entry), ..Picture::new(UVec2::ZERO, size) };
        self.replace(picture, image).map(|()| picture)
    }

    /// Finds room without moving anything. Taking the memory now makes a shortage the caller's error, and
    /// leaves it to the next frame to repack once, however many pictures have come.
    fn allocate(&mut self, size: UVec2) -> Result<Location> {
        let mut open = self.open_pages.iter().rev();
        let found = open.find_map(|&page| Some((page, self.pages[page].packer.allocate(size)?)));
        let (page, origin) = match found {
            Some(found) => found,
            None => {
                let mut page = Page::new(&self.device, &self.layout, Page::size_for(size, self.limits))?;
                let origin = page.packer.allocate(size).expect("the page was made for it");
                let has_room = page.layer_size() != size;
                let page = self.pages.insert(page);
                self.open_pages.extend(has_room.then_some(page));
                self.has_spilled = true;
                (page, origin)
            }
        };
        self.pages[page].entries += 1;
        Ok(Location { page, origin })
    }

    /// Where an entry lies. The built-in pictures have none of their own.
    #[inline]
    pub(crate) fn locate(&self, entry: Option<EntryId>) -> Result<Location> {
        match self.entries.get(entry.unwrap_or(self.built_in)) {
            Some(entry) => Ok(entry.location),
            None => Err(Error::Removed("picture")),
        }
    }

    /// Refuses a picture that was removed.
    pub(crate) fn check(&self, entry: Option<EntryId>) -> Result<()> {
        self.locate(entry).map(drop)
    }

    /// The page of an entry. A removed one is given that of the built-in pictures.
    pub(crate) fn page_of(&self, entry: Option<EntryId>) -> PageId {
        self.locate(entry).unwrap_or(self.entries[self.built_in].location).page
    }

    /// Whether all pictures can share a draw call.
    pub(crate) fn has_one_page(&self) -> bool {
        self.pages.len() == 1
    }

    pub(crate) fn bind_group(&self, page: PageId) -> &wgpu::BindGroup {
        &self.pages[page].bind_group
    }

    /// Refuses a picture that was removed, is built in, or is not of this atlas.
    pub(crate) fn editable(&self, picture: Picture) -> Result<EntryId> {
        let id = picture.entry.ok_or(Error::BuiltInPicture)?;
        let end = picture.corner() + picture.stored_size();
        let entry = self.entries.get(id).filter(|entry| end.cmple(entry.size).all());
        entry.map(|_| id).ok_or(Error::Removed("picture"))
    }

    /// Notes that `id` holds more colour than opacity from now on.
    pub(crate) fn mark_glowing(&mut self, id: EntryId) {
        if !std::mem::replace(&mut self.entries[id].glows, true) {
            self.glowing += 1;
            self.revision += 1;
        }
    }

    pub(crate) fn any_glows(&self, entries: &[Option<EntryId>]) -> bool {
        let glows = |&id| self.entries.get(id).is_some_and(|entry| entry.glows);
        self.glowing > 0 && entries.iter().flatten().any(glows)
    }

    /// Where a copy to or from an [`editable`](Self::editable) picture starts.
    pub(crate) fn copy_info(&self, picture: Picture) -> wgpu::TexelCopyTextureInfo<'_> {
        let Location { page, origin } = self.entries[picture.entry.unwrap_or(self.built_in)].location;
        page::copy_info(&self.pages[page].texture, origin + picture.corner().extend(0))
    }
}

fn premultiplied(image: &RgbaImage, color_key: Option<Color>) -> Vec<u8> {
    let key = color_key.map(|key| [key.r, key.g, key.b]);
    let pixels = image.pixels().map(|&image::Rgba([r, g, b, a])| {
        if key == Some([r, g, b]) { [0; 4] } else { Color { r, g, b, a }.premultiplied() }
    });
    Vec::from_iter(pixels).into_flattened()
}
