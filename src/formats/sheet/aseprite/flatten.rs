//! Flattens the layers of a frame. `aseprite-loader`'s compositor lacks tile maps, cel opacity and z-order.

use std::io::Read;
use std::ops::Range;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use glam::{I64Vec2, IVec2, UVec2, Vec4, ivec2, uvec2};
use image::{GenericImageView, Rgba, RgbaImage, imageops};

use super::blend;
use super::file::{File, Palette};
use crate::Result;
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::sheet::MAX_PIXELS;

// Flags of a layer, and of the header.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_FLATTENED: u32 = 2;
const MAX_DEPTH: u64 = 32;

pub(super) struct Flattener<'a> {
    file: &'a File<'a>,
    palette: &'a Palette,
    /// Unpacked so far, in all cels.
    pixels: u64,
}

impl<'a> Flattener<'a> {
    pub fn new(file: &'a File<'a>) -> Self {
        Self { file, palette: &file.palettes[0], pixels: 0 }
    }

    /// The cel that has the pixels of `cel`: itself, unless it is a link.
    pub fn source_of(&self, cel: &'a CelChunk<'a>) -> Option<&'a CelChunk<'a>> {
        match cel.content {
            CelContent::LinkedCel { frame_position } => {
                self.file.cel(frame_position.into(), cel.layer_index.into())
            }
            _ => Some(cel),
        }
    }

    /// The corners of the part of a `canvas` that a frame's visible cels lie in. It is never empty.
    pub fn bounds(&self, frame: usize, canvas: UVec2) -> [UVec2; 2] {
        let corners = |cel: &CelChunk<'_>| {
            let layer = self.file.layers.get(usize::from(cel.layer_index)).filter(|layer| is_shown(layer))?;
            let size = match cel.content {
                CelContent::Image(ref image) => uvec2(image.width.into(), image.height.into()),
                CelContent::CompressedTilemap { width, height, .. } => {
                    let tile = self.tileset_of(layer).map_or(UVec2::ONE, tile_size);
                    uvec2(width.into(), height.into()) * tile
                }
                _ => UVec2::ZERO,
            };
            let corner = I64Vec2::new(cel.x.into(), cel.y.into());
            let corners = [corner, corner + size.as_i64vec2()];
            let [from, to] = corners.map(|point| point.clamp(I64Vec2::ZERO, canvas.as_i64vec2()).as_uvec2());
            from.cmplt(to).all().then_some([from, to])
        };
        let cels = self.file.frames[frame].cels.iter().filter_map(|cel| corners(self.source_of(cel)?));
        cels.reduce(|one, other| [one[0].min(other[0]), one[1].max(other[1])])
            .unwrap_or([UVec2::ZERO, UVec2::ONE])
    }

    /// The part of a frame that starts at `corner` of the canvas.
    pub fn flatten_frame(&mut self, frame: usize, corner: UVec2, size: UVec2) -> Result<RgbaImage> {
        self.palette = &self.file.palettes[self.file.frames[frame].palette];
        self.flatten(frame, 0..self.file.layers.len(), corner.as_ivec2(), size)
    }

    /// That, for a run of layers: all of them, or those of a group.
    fn flatten(
        &mut self,
        frame: usize,
        layers: Range<usize>,
        corner: IVec2,
        size: UVec2,
    ) -> Result<RgbaImage> {
        let flags = self.file.header.flags;
        // Each thing to draw: its place in the order, its layer, and the end of its group or its cel.
        let (mut items, mut index) = (Vec::new(), layers.start);
        while index < layers.end {
            let layer = &self.file.layers[index];
            check_count("the depth of a layer's groups", layer.child_level.into(), 0, MAX_DEPTH)?;
            let end = (index + 1..layers.end)
                .find(|&next| self.file.layers[next].child_level <= layer.child_level)
                .unwrap_or(layers.end);
            let (is_shown, is_group) = (is_shown(layer), layer.layer_type == LayerType::Group);
            let is_opened = is_shown && is_group && flags & GROUPS_ARE_FLATTENED == 0;
            let cel = self.file.cel(frame, index);
            if is_shown && !is_opened && (is_group || cel.is_some()) {
                let z = cel.map_or(0, |cel| i32::from(cel.z_index));
                items.push(((index as i32 + z, z), index, end, cel));
            }
            index = if is_opened { index + 1 } else { end };
        }
        items.sort_by_key(|item| item.0);

        let mut canvas = RgbaImage::new(size.x, size.y);
        for (_, index, end, cel) in items {
            let layer = &self.file.layers[index];
            let (image, IVec2 { x, y }, opacity) = match cel.map(|cel| self.source_of(cel)) {
                Some(Some(cel)) => {
                    (self.picture_of(cel, layer)?, ivec2(cel.x.into(), cel.y.into()) - corner, cel.opacity)
                }
                Some(None) => continue,
                None => {
                    self.charge_pixels(size)?;
                    (self.flatten(frame, index + 1..end, corner, size)?, IVec2::ZERO, 255)
                }
            };
            if let BlendMode::Unknown(mode) = layer.blend_mode {
                return Err(invalid(format!(
                    "the layer '{}' has blend mode {mode}, which is not supported",
                    layer.name
                )));
            }
            let layer_opacity = if flags & LAYERS_HAVE_OPACITY == 0 { 255 } else { layer.opacity };
            let opacity = Vec4::ONE.with_w(f32::from(opacity) * f32::from(layer_opacity) / (255.0 * 255.0));
            let unit = |pixel: &Rgba<u8>| Vec4::from(pixel.0.map(f32::from)) / 255.0;
            for (across, down, pixel) in image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
                if let Some(below) =
                    canvas.get_pixel_mut_checked(across.wrapping_add_signed(x), down.wrapping_add_signed(y))
                {
                    below.0 = (blend::over(unit(below), unit(pixel) * opacity, layer.blend_mode) * 255.0
                        + 0.5)
                        .as_u8vec4()
                        .to_array();
                }
            }
        }
        Ok(canvas)
    }

    fn tileset_of(&self, layer: &LayerChunk<'_>) -> Option<&'a TilesetChunk<'a>> {
        self.file.tilesets.iter().find(|set| Some(set.id) == layer.tileset_index)
    }

    fn picture_of(&mut self, cel: &CelChunk<'_>, layer: &LayerChunk<'_>) -> Result<RgbaImage> {
        match cel.content {
            CelContent::Image(ref image) => self.pixels(
                image.data,
                image.compressed,
                uvec2(image.width.into(), image.height.into()),
                layer,
            ),
            // The parser has the names of the two flips the wrong way round.
            CelContent::CompressedTilemap {
                width,
                height,
                bits_per_tile: 32,
                bitmask_tile_id,
                bitmask_y_flip,
                bitmask_x_flip,
                bitmask_diagonal_flip,
                data,
            } => {
                let masks = [bitmask_tile_id, bitmask_y_flip, bitmask_x_flip, bitmask_diagonal_flip];
                self.tile_map(data, uvec2(width.into(), height.into()), masks, layer)
            }
            _ => Err(invalid(format!("the layer '{}' has a kind of cel that is not supported", layer.name))),
        }
    }

    fn tile_map(
        &mut self,
        data: &[u8],
        cells: UVec2,
        [id, flip_x, flip_y, transpose]: [u32; 4],
        layer: &LayerChunk<'_>,
    ) -> Result<RgbaImage> {
        let (set, packed) = self
            .tileset_of(layer)
            .and_then(|set| Some((set, set.tiles.as_ref()?)))
            .ok_or_else(|| invalid("tilesets in other files are not supported"))?;
        let tile = tile_size(set);
        let strip =
            self.pixels(packed.data, true, uvec2(tile.x, tile.y.saturating_mul(set.number_of_tiles)), layer)?;
        self.charge_pixels(cells * tile.max(UVec2::ONE))?;
        let mut image = RgbaImage::new(cells.x * tile.x, cells.y * tile.y);
        for (index, word) in (0..).zip(inflate(data, 4 * cells.as_u64vec2().element_product())?.as_chunks().0)
        {
            let word = u32::from_le_bytes(*word);
            // In old files, an empty cell has an id that no tile has.
            let Ok(view) = strip.try_view(0, (word & id).saturating_mul(tile.y), tile.x, tile.y) else {
                continue;
            };
            let mut art = if word & transpose == 0 {
                view.to_image()
            } else {
                imageops::flip_horizontal(&imageops::rotate90(&*view))
            };
            if word & flip_x != 0 {
                imageops::flip_horizontal_in_place(&mut art);
            }
            if word & flip_y != 0 {
                imageops::flip_vertical_in_place(&mut art);
            }
            imageops::replace(
                &mut image,
                &art,
                (index % cells.x * tile.x).into(),
                (index / cells.x * tile.y).into(),
            );
        }
        Ok(image)
    }

    fn pixels(
        &mut self,
        data: &[u8],
        is_compressed: bool,
        size: UVec2,
        layer: &LayerChunk<'_>,
    ) -> Result<RgbaImage> {
        self.charge_pixels(size)?;
        let header = &self.file.header;
        let bytes_per_pixel = match header.color_depth {
            ColorDepth::Rgba => 4,
            ColorDepth::Grayscale => 2,
            ColorDepth::Indexed => 1,
            ColorDepth::Unknown(bits) => {
                return Err(invalid(format!("{bits} bits a pixel are not supported")));
            }
        };
        let bytes = if is_compressed {
            inflate(data, bytes_per_pixel * size.as_u64vec2().element_product())?
        } else {
            data.to_vec()
        };
        let pixels = bytes.chunks_exact(bytes_per_pixel as usize).flat_map(|pixel| match *pixel {
            [index] if index == header.transparent_index && layer.flags.bits() & BACKGROUND == 0 => [0; 4],
            [index] => self.palette[usize::from(index)],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[1], pixel[2], pixel[3]],
        });
        RgbaImage::from_raw(size.x, size.y, pixels.collect())
            .ok_or_else(|| invalid("a cel has too few pixels"))
    }

    fn charge_pixels(&mut self, size: UVec2) -> Result<()> {
        self.pixels = self.pixels.saturating_add(size.as_u64vec2().element_product());
        check_count("the number of pixels in all cels", self.pixels, 0, 2 * MAX_PIXELS)
    }
}

fn is_shown(layer: &LayerChunk<'_>) -> bool {
    layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE
}

fn tile_size(set: &TilesetChunk<'_>) -> UVec2 {
    uvec2(set.width.into(), set.height.into())
}

fn inflate(data: &[u8], length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    flate2::read::ZlibDecoder::new(data)
        .take(length)
        .read_to_end(&mut bytes)
        .map_err(|error| invalid(format!("a cel is damaged: {error}")))?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(invalid("a cel has too few pixels")) }
}
