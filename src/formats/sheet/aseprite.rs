//! Aseprite's own files. `aseprite-loader` parses them; its compositor lacks tile maps, cel
//! opacity and z-order, so the layers are flattened here.

use std::io::Read;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::raw_file::{RawFile, parse_raw_file};
use glam::{UVec2, Vec4, uvec2};
use image::{GenericImageView, Rgba, RgbaImage, imageops};

use super::{MAX_PIXELS, SpriteSheet, Tag, blend};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::{Loader, Result};

// Flags of a layer, and of the header.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_FLATTENED: u32 = 2;
const MAX_DEPTH: u64 = 32;

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

struct Flattener<'a> {
    file: &'a RawFile<'a>,
    layers: Vec<&'a LayerChunk<'a>>,
    palette: [[u8; 4]; 256],
    /// Unpacked so far, in all cels.
    pixels: u64,
}

pub(super) fn load(loader: &mut Loader<'_>, bytes: &[u8], sheet: &mut SpriteSheet) -> Result<()> {
    let file = parse_raw_file(bytes).ok().filter(|file| file.frames.len() == usize::from(file.header.frames));
    let file = file
        .ok_or_else(|| invalid("it is damaged or cut short, or has more than 256 colours in its palette"))?;
    let chunks = || file.frames.iter().flat_map(|frame| &frame.chunks);
    let layers =
        chunks().filter_map(|chunk| if let Chunk::Layer(layer) = chunk { Some(layer) } else { None });
    let mut flattener =
        Flattener { file: &file, layers: layers.collect(), palette: [[0; 4]; 256], pixels: 0 };
    let size = uvec2(file.header.width.into(), file.header.height.into());
    file.frames.iter().try_for_each(|_| sheet.reserve(size))?;
    for (number, frame) in file.frames.iter().enumerate() {
        flattener.update_palette(&frame.chunks);
        let image = flattener.flatten(number, 0..flattener.layers.len(), size)?;
        sheet.push(loader, number.to_string(), &image, Some(frame.duration.into()))?;
    }
    for tag in chunks()
        .filter_map(|chunk| if let Chunk::Tags(tags) = chunk { Some(&tags.tags) } else { None })
        .flatten()
    {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        sheet.add_tag(Tag {
            name: tag.name,
            frames: [*tag.frames.start(), *tag.frames.end()].map(usize::from),
            reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
            ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
            repeats: tag.animation_repeat.into(),
        })?;
    }
    Ok(())
}

impl<'a> Flattener<'a> {
    fn update_palette(&mut self, chunks: &[Chunk<'_>]) {
        let has_new = chunks.iter().any(|chunk| matches!(chunk, Chunk::Palette(_)));
        for chunk in chunks {
            match chunk {
                Chunk::Palette(palette) => {
                    for (index, entry) in palette.indices.clone().zip(&palette.entries) {
                        self.palette[usize::from(index)] =
                            [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
                    }
                }
                Chunk::Palette0004(old) | Chunk::Palette0011(old) if !has_new => {
                    // The older of the two has six bits a channel.
                    let widen = |level: u8| {
                        if matches!(chunk, Chunk::Palette0011(_)) { level << 2 | level >> 4 } else { level }
                    };
                    let mut slots = self.palette.iter_mut();
                    for packet in &old.packets {
                        for (color, slot) in
                            packet.colors.iter().zip(slots.by_ref().skip(packet.entries_to_skip.into()))
                        {
                            *slot = [widen(color.red), widen(color.green), widen(color.blue), 255];
                        }
                    }
                }
                _ => {}
            }
        }
    }

    /// One frame of a run of layers: all of them, or those of a group.
    fn flatten(&mut self, frame: usize, layers: std::ops::Range<usize>, size: UVec2) -> Result<RgbaImage> {
        let flags = self.file.header.flags;
        // Each thing to draw: its place in the order, its layer, and the end of its group or its cel.
        let (mut items, mut index) = (Vec::new(), layers.start);
        while index < layers.end {
            let layer = self.layers[index];
            check_count("the depth of a layer's groups", layer.child_level.into(), 0, MAX_DEPTH)?;
            let end = (index + 1..layers.end)
                .find(|&next| self.layers[next].child_level <= layer.child_level)
                .unwrap_or(layers.end);
            let (is_shown, is_group) =
                (layer.flags.bits() & (VISIBLE | REFERENCE) == VISIBLE, layer.layer_type == LayerType::Group);
            let is_opened = is_shown && is_group && flags & GROUPS_ARE_FLATTENED == 0;
            let cel = self.cel(frame, index);
            if is_shown && !is_opened && (is_group || cel.is_some()) {
                let z = cel.map_or(0, |cel| i32::from(cel.z_index));
                items.push(((index as i32 + z, z), index, end, cel));
            }
            index = if is_opened { index + 1 } else { end };
        }
        items.sort_by_key(|item| item.0);

        let mut canvas = RgbaImage::new(size.x, size.y);
        for (_, index, end, cel) in items {
            let layer = self.layers[index];
            let (image, x, y, opacity) = match cel {
                Some(cel) => {
                    let linked = if let CelContent::LinkedCel { frame_position } = cel.content {
                        self.cel(frame_position.into(), index)
                    } else {
                        Some(cel)
                    };
                    let cel = linked.ok_or_else(|| invalid("a cel is linked to one that is not there"))?;
                    (self.picture_of(cel, layer)?, cel.x, cel.y, cel.opacity)
                }
                None => (
                    self.charge_pixels(size).and_then(|()| self.flatten(frame, index + 1..end, size))?,
                    0,
                    0,
                    255,
                ),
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
                if let Some(below) = canvas.get_pixel_mut_checked(
                    across.wrapping_add_signed(x.into()),
                    down.wrapping_add_signed(y.into()),
                ) {
                    below.0 = (blend::over(unit(below), unit(pixel) * opacity, layer.blend_mode) * 255.0
                        + 0.5)
                        .as_u8vec4()
                        .to_array();
                }
            }
        }
        Ok(canvas)
    }

    fn cel(&self, frame: usize, layer: usize) -> Option<&'a CelChunk<'a>> {
        self.file.frames.get(frame)?.cels().find(|cel| usize::from(cel.layer_index) == layer)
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
        let mut chunks = self.file.frames.iter().flat_map(|frame| &frame.chunks);
        let set = chunks.find_map(|chunk| {
            if let Chunk::Tileset(set) = chunk {
                (Some(set.id) == layer.tileset_index).then_some(set)
            } else {
                None
            }
        });
        let (set, packed) = set
            .and_then(|set| Some((set, set.tiles.as_ref()?)))
            .ok_or_else(|| invalid("tilesets in other files are not supported"))?;
        let tile = uvec2(set.width.into(), set.height.into());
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

fn inflate(data: &[u8], length: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    flate2::read::ZlibDecoder::new(data)
        .take(length)
        .read_to_end(&mut bytes)
        .map_err(|error| invalid(format!("a cel is damaged: {error}")))?;
    if bytes.len() as u64 == length { Ok(bytes) } else { Err(invalid("a cel has too few pixels")) }
}
