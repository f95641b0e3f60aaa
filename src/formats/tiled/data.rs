//! Values as Tiled encodes them: the cells of a tile layer in every encoding and compression, and colours.

use std::borrow::Cow;
use std::io::{BufReader, Read};

use base64::Engine;
use glam::{IVec2, UVec2, ivec2, uvec2};

use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Color, Error, Result};

/// A rectangle of cells: all of a layer, or one chunk of an infinite one.
pub(super) struct Block<'a> {
    pub first: IVec2,
    pub size: UVec2,
    text: &'a str,
    data: &'a Element,
}

pub(super) fn blocks(layer: &Element) -> Result<Vec<Block<'_>>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let size_of = |element: &Element| Result::<_>::Ok(uvec2(element.get("width")?, element.get("height")?));
    if data.child("chunk").is_none() && !data.text.trim().is_empty() {
        let first = ivec2(data.find("startx")?.unwrap_or(0), data.find("starty")?.unwrap_or(0));
        return Ok(vec![Block { first, size: size_of(layer)?, text: &data.text, data }]);
    }
    data.all("chunk")
        .map(|chunk| {
            let first = ivec2(chunk.get("x")?, chunk.get("y")?);
            Ok(Block { first, size: size_of(chunk)?, text: &chunk.text, data })
        })
        .collect()
}

impl Block<'_> {
    pub fn cells(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    /// Calls `take` with each row's number and its global ids with their flags. Data that inflates
    /// past the last row is never unpacked.
    pub fn for_each_row(&self, take: impl FnMut(i32, &[u32]) -> Result<()>) -> Result<()> {
        match self.data.attribute("encoding").unwrap_or_default() {
            "" | "csv" => {
                let fields = self.text.as_bytes().split(|&byte| byte == b',').map(<[u8]>::trim_ascii);
                self.in_rows(fields.filter(|field| !field.is_empty()).map(global_id), take)
            }
            "base64" => {
                let packed = base64(self.text)?;
                let mut bytes = BufReader::new(self.unpacked(&packed)?);
                let ids = std::iter::from_fn(|| {
                    let mut word = [0; 4];
                    match bytes.read_exact(&mut word) {
                        Ok(()) => Some(Ok(u32::from_le_bytes(word))),
                        Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => None,
                        Err(error) => Some(Err(damaged(error))),
                    }
                });
                self.in_rows(ids, take)
            }
            other => Err(invalid(format!("the encoding '{other}' is not supported"))),
        }
    }

    fn in_rows(
        &self,
        ids: impl Iterator<Item = Result<u32>>,
        mut take: impl FnMut(i32, &[u32]) -> Result<()>,
    ) -> Result<()> {
        let (cells, mut found, mut row, mut y) = (self.cells(), 0, Vec::new(), 0);
        for id in ids {
            row.push(id?);
            found += 1;
            if found > cells {
                return Err(invalid(format!("it has more data than its {cells} cells")));
            }
            if row.len() == self.size.x as usize {
                take(y, &row)?;
                row.clear();
                y += 1;
            }
        }
        match self.data.attribute("encoding").unwrap_or_default() {
            _ if found == cells => Ok(()),
            // Tiled lets cells that are elements stop early.
            "" => take(y, &row),
            _ => Err(invalid(format!("it has data for {found} of its {cells} cells"))),
        }
    }

    fn unpacked<'a>(&self, packed: &'a [u8]) -> Result<Box<dyn Read + 'a>> {
        Ok(match self.data.attribute("compression").unwrap_or_default() {
            "" => Box::new(packed),
            // Tiled takes either under both names.
            "zlib" | "gzip" if packed.starts_with(&[0x1f, 0x8b]) => {
                Box::new(flate2::bufread::GzDecoder::new(packed))
            }
            "zlib" | "gzip" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
            "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(damaged)?),
            other => return Err(invalid(format!("the compression '{other}' is not supported"))),
        })
    }
}

/// A global id with its flags. Other programs write some as signed numbers, or with a decimal point.
#[inline]
pub(super) fn global_id(field: &[u8]) -> Result<u32> {
    let plain = field
        .iter()
        .try_fold(0u32, |id, &digit| id.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?));
    plain.map_or_else(|| unusual_id(&String::from_utf8_lossy(field)), Ok)
}

fn unusual_id(text: &str) -> Result<u32> {
    let range = f64::from(i32::MIN)..=f64::from(u32::MAX);
    let number =
        text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0 && range.contains(number));
    number
        .map(|number| number as i64 as u32)
        .ok_or_else(|| invalid(format!("'{text:.20}' is not a tile's id")))
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let mut text = Cow::from(text.trim());
    if text.bytes().any(|byte| byte.is_ascii_whitespace()) {
        text = String::from_iter(text.split_whitespace()).into();
    }
    let bytes = base64::engine::general_purpose::STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    bytes.map_err(|error| invalid(format!("its base64 is damaged: {error}")))
}

fn damaged(error: impl std::fmt::Display) -> Error {
    invalid(format!("its compressed data is damaged: {error}"))
}

/// Tiled puts the alpha first.
pub(super) fn parse_color(text: &str) -> Option<Color> {
    let color @ Color { r, g, b, a } = Color::parse(text)?;
    Some(if text.trim_start_matches('#').len() == 8 { Color::rgba(g, b, a, r) } else { color })
}
