//! libGDX's and Spine's `.atlas` files, in the layouts from before and after libGDX 1.9.13.
//!
//! A line that is not a key names a page if a blank line came before it, and a region otherwise. The
//! lines of `key: values` after it describe it.

use std::collections::HashMap;
use std::path::Path;

use glam::{Vec2, vec2};

use super::page::{Page, Region};
use super::{SECONDS_PER_FRAME, SpriteSheet};
use crate::formats::loader::invalid;
use crate::{Clip, Loader, Result};

/// A page or a region: its name, the number of that line, and its keys.
struct Block<'a> {
    name: &'a str,
    line: usize,
    is_page: bool,
    keys: Vec<(&'a str, &'a str)>,
}

pub(super) fn load(loader: &mut Loader<'_>, path: &Path, text: &str, sheet: &mut SpriteSheet) -> Result<()> {
    let blocks = blocks(text);
    if !blocks.iter().any(|block| !block.is_page && block.value("bounds").or(block.value("xy")).is_some()) {
        return Err(invalid(
            "it is not a Tiled map, an Aseprite file, or an atlas in JSON, XML or libGDX's format",
        ));
    }
    let (mut pages, mut indices) = (Vec::<Page>::new(), Vec::new());
    for block in &blocks {
        match pages.last_mut() {
            Some(page) if !block.is_page => {
                let index = block.numbers("index")?.map(|[index]| index as i64).filter(|&index| index >= 0);
                page.regions.push(block.region(index)?);
                indices.push(index.map(|index| (block.name, index)));
            }
            _ => pages.push(Page {
                image: Some(block.name.into()),
                scale: block.numbers("scale")?.map(|[scale]| scale),
                is_premultiplied: block.value("pma") == Some("true"),
                regions: Vec::new(),
            }),
        }
    }
    sheet.add_pages(loader, path, &pages)?;

    // Regions that share a name are an animation, in the order of their indices.
    let (mut names, mut animations) = (Vec::new(), HashMap::<_, Vec<_>>::new());
    for (frame, (name, index)) in
        indices.into_iter().enumerate().filter_map(|(frame, key)| Some((frame, key?)))
    {
        let frames = animations.entry(name).or_default();
        names.extend(frames.is_empty().then_some(name));
        frames.push((index, frame));
    }
    for name in names {
        let mut frames = animations.remove(name).unwrap_or_default();
        frames.sort_unstable();
        sheet.aliases.push((name.into(), frames[0].1));
        let pictures = frames.iter().map(|&(_, frame)| sheet.frames[frame].picture);
        sheet.clips.push((name.into(), Clip::new(pictures, SECONDS_PER_FRAME)?));
    }
    Ok(())
}

fn blocks(text: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut is_page) = (Vec::<Block<'_>>::new(), true);
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        match (key_and_value(text), blocks.last_mut()) {
            _ if text.is_empty() => is_page = true,
            // Keys ahead of the first page are the file's own, and none is of use here.
            (Some(_), None) => {}
            (Some((key, value)), Some(block)) if !is_page => block.keys.push((key.trim(), value.trim())),
            _ => blocks.push(Block {
                name: text,
                line,
                is_page: std::mem::take(&mut is_page),
                keys: Vec::new(),
            }),
        }
    }
    blocks
}

/// None for a name, which may have a colon too, as `ui:button` does.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    const WITH_WORDS: [&str; 5] = ["format", "filter", "repeat", "pma", "rotate"];
    const WITH_NUMBERS: [&str; 8] = ["size", "scale", "xy", "bounds", "orig", "offset", "offsets", "index"];
    line.split_once(':').filter(|(key, value)| {
        let is_known = WITH_WORDS.iter().chain(&WITH_NUMBERS).any(|known| *known == key.trim());
        is_known || !value.starts_with(|first: char| first.is_alphabetic() || "/\\_".contains(first))
    })
}

impl Block<'_> {
    fn region(&self, index: Option<i64>) -> Result<Region> {
        let halves = |[a, b, c, d]: [f32; 4]| (vec2(a, b), vec2(c, d));
        let pair = |key| self.numbers(key).map(|pair| pair.map(Vec2::from));
        let bounds = self.numbers("bounds")?.map(halves).or(pair("xy")?.zip(pair("size")?));
        let (corner, size) =
            bounds.ok_or_else(|| self.fault("it has neither `bounds`, nor `xy` and `size`"))?;
        let old_offsets = (pair("offset")?.unwrap_or_default(), pair("orig")?.unwrap_or_default());
        let (offset, whole) = self.numbers("offsets")?.map_or(old_offsets, halves);
        // It is stored turned this far anticlockwise.
        let turns = match self.value("rotate").unwrap_or("false") {
            "false" | "0" => 0,
            "true" | "90" => 1,
            "180" => 2,
            "270" => 3,
            other => return Err(self.fault(&format!("`rotate` cannot be '{other}'"))),
        };
        Ok(Region {
            name: Some(index.map_or(self.name.into(), |index| format!("{}_{index}", self.name))),
            corner,
            size: if turns % 2 == 1 { vec2(size.y, size.x) } else { size },
            turns,
            // The offset is from the bottom.
            trim: (whole != Vec2::ZERO).then_some([vec2(offset.x, whole.y - offset.y - size.y), whole]),
            ..Region::default()
        })
    }

    fn value(&self, key: &str) -> Option<&str> {
        self.keys.iter().rfind(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(text) = self.value(key) else { return Ok(None) };
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        let numbers = text.split(',').map(number).collect::<Option<Vec<_>>>();
        let numbers = numbers.and_then(|numbers| numbers.try_into().ok());
        numbers.map(Some).ok_or_else(|| self.fault(&format!("`{key}` cannot be '{text}'")))
    }

    fn fault(&self, problem: &str) -> crate::Error {
        invalid(format!("line {}: '{}': {problem}", self.line, self.name))
    }
}
