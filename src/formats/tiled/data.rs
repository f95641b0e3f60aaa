//! The cells of a tile layer, in every encoding and compression.

use std::io::Read;

use base64::Engine;
use glam::{IVec2, UVec2, ivec2, uvec2};

use crate::Result;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;

/// A rectangle of cells: all of a layer, or one chunk of an infinite one.
pub(super) struct Block<'a> {
    pub first: IVec2,
    pub size: UVec2,
    content: &'a Element,
    data: &'a Element,
}

pub(super) fn blocks(layer: &Element) -> Result<Vec<Block<'_>>> {
    let Some(data) = layer.child("data") else { return Ok(Vec::new()) };
    let size_of = |element: &Element| Result::<_>::Ok(uvec2(element.get("width")?, element.get("height")?));
    let is_blank = data.children.is_empty() && data.text.trim().is_empty();
    if data.child("chunk").is_none() && !is_blank {
        return Ok(vec![Block { first: IVec2::ZERO, size: size_of(layer)?, content: data, data }]);
    }
    let block = |chunk| {
        Ok(Block {
            size: size_of(chunk)?,
            first: ivec2(chunk.get("x")?, chunk.get("y")?),
            content: chunk,
            data,
        })
    };
    data.all("chunk").map(block).collect()
}

impl Block<'_> {
    pub fn cells(&self) -> u64 {
        self.size.as_u64vec2().element_product()
    }

    /// Its global ids with their flags, row by row. Data that inflates past them is never unpacked.
    pub fn ids(&self) -> Result<Vec<u32>> {
        let ids = match self.data.attribute("encoding") {
            None => self
                .content
                .all("tile")
                .map(|tile| Ok(tile.find("gid")?.unwrap_or(0)))
                .collect::<Result<_>>()?,
            Some("csv") => {
                let fields = self.content.text.split(',').map(str::trim).filter(|field| !field.is_empty());
                fields
                    .map(|field| {
                        field.parse().map_err(|_| invalid(format!("'{field:.20}' is not a tile's id")))
                    })
                    .collect::<Result<_>>()?
            }
            Some("base64") => {
                Vec::from_iter(self.bytes()?.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))
            }
            Some(other) => return Err(invalid(format!("the encoding '{other}' is not supported"))),
        };
        match (ids.len() as u64, self.cells()) {
            (found, cells) if found < cells => {
                Err(invalid(format!("it has data for {found} of its {cells} cells")))
            }
            (found, cells) if found > cells => {
                Err(invalid(format!("it has more data than its {cells} cells")))
            }
            _ => Ok(ids),
        }
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        let text = String::from_iter(self.content.text.split_whitespace());
        let packed = base64::engine::general_purpose::STANDARD
            .decode(text)
            .map_err(|error| invalid(format!("its base64 is damaged: {error}")))?;
        let damaged =
            |error: &dyn std::fmt::Display| invalid(format!("its compressed data is damaged: {error}"));
        let reader: Box<dyn Read> = match self.data.attribute("compression").unwrap_or_default() {
            "" => return Ok(packed),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            "zstd" => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| damaged(&error))?,
            ),
            other => return Err(invalid(format!("the compression '{other}' is not supported"))),
        };
        let mut bytes = Vec::new();
        reader.take(4 * (self.cells() + 1)).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        Ok(bytes)
    }
}
