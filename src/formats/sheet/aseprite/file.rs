//! Walks through an Aseprite file, and has `aseprite-loader` parse only the chunks that make the picture.
//!
//! Its own walk refuses the whole file for any chunk that it cannot read, and it misreads palettes that
//! change in part or have more than 256 colours.

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::CelChunk;
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::header::{Header, parse_header};

// Kinds of chunk.
const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const TILESET: u16 = 0x2023;

const FRAME_MAGIC: u16 = 0xf1fa;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;

/// A pixel's index is a byte, so no later colour can be used.
pub(super) type Palette = [[u8; 4]; 256];

pub(super) struct File<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    pub tilesets: Vec<TilesetChunk<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub palettes: Vec<Palette>,
    pub frames: Vec<Frame<'a>>,
}

pub(super) struct Frame<'a> {
    pub milliseconds: u16,
    /// Which of the file's palettes it has.
    pub palette: usize,
    /// In the order of their layers.
    pub cels: Vec<CelChunk<'a>>,
}

impl<'a> File<'a> {
    /// None if it is damaged or cut short.
    pub fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (mut rest, header) = parse_header(bytes).ok()?;
        let (layers, tilesets, tags, frames) = Default::default();
        let mut file = Self { header, layers, tilesets, tags, frames, palettes: vec![[[0; 4]; 256]] };
        for _ in 0..file.header.frames {
            file.add_frame(rest.split_off(..dword(rest, 0)?)?)?;
        }
        Some(file)
    }

    fn add_frame(&mut self, bytes: &'a [u8]) -> Option<()> {
        word(bytes, 4).filter(|&magic| magic == FRAME_MAGIC)?;
        let count = Some(dword(bytes, 12)?).filter(|&count| count > 0).unwrap_or(word(bytes, 6)?.into());
        let (mut rest, mut cels) = (bytes.get(FRAME_HEADER_BYTES..)?, Vec::new());
        // The old kinds of palette are kept beside the new for old programs, and lack its alpha.
        let (mut old, mut new) = (*self.palettes.last()?, None);
        for _ in 0..count {
            let chunk = rest.split_off(..dword(rest, 0)?)?;
            match word(chunk, 4)? {
                PALETTE => {
                    read_palette(&chunk[CHUNK_HEADER_BYTES..], new.get_or_insert(*self.palettes.last()?))?
                }
                OLD_PALETTE | SIX_BIT_PALETTE | LAYER | CEL | TAGS | TILESET => {
                    match parse_chunk(chunk).ok()?.1 {
                        Chunk::Layer(layer) => self.layers.push(layer),
                        Chunk::Cel(cel) => cels.push(cel),
                        Chunk::Tags(tags) => self.tags.extend(tags.tags),
                        Chunk::Tileset(tileset) => self.tilesets.push(tileset),
                        palette => read_old_palette(&palette, &mut old),
                    }
                }
                _ => {}
            }
        }
        let palette = new.unwrap_or(old);
        if self.palettes.last() != Some(&palette) {
            self.palettes.push(palette);
        }
        cels.sort_by_key(|cel| cel.layer_index);
        self.frames.push(Frame { milliseconds: word(bytes, 8)?, palette: self.palettes.len() - 1, cels });
        Some(())
    }

    pub fn cel(&self, frame: usize, layer: usize) -> Option<&CelChunk<'a>> {
        let cels = &self.frames.get(frame)?.cels;
        let index = cels.partition_point(|cel| usize::from(cel.layer_index) < layer);
        cels.get(index).filter(|cel| usize::from(cel.layer_index) == layer)
    }
}

/// It has the palette's size, the first and last index that change, eight spare bytes, and those colours.
fn read_palette(data: &[u8], palette: &mut Palette) -> Option<()> {
    let (first, last, mut rest) = (dword(data, 4)?, dword(data, 8)?, data.get(20..)?);
    for slot in palette.iter_mut().take(last.saturating_add(1)).skip(first) {
        let entry;
        (rest, entry) = parse_palette_entry(rest).ok()?;
        *slot = [entry.color.red, entry.color.green, entry.color.blue, entry.color.alpha];
    }
    Some(())
}

fn read_old_palette(chunk: &Chunk<'_>, palette: &mut Palette) {
    let (Chunk::Palette0004(old) | Chunk::Palette0011(old)) = chunk else { return };
    let has_six_bits = matches!(chunk, Chunk::Palette0011(_));
    let widen = |level: u8| if has_six_bits { level << 2 | level >> 4 } else { level };
    let mut slots = palette.iter_mut();
    for packet in &old.packets {
        for (color, slot) in packet.colors.iter().zip(slots.by_ref().skip(packet.entries_to_skip.into())) {
            *slot = [widen(color.red), widen(color.green), widen(color.blue), 255];
        }
    }
}

fn word(bytes: &[u8], at: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn dword(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}
