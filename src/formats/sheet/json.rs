//! Atlases in JSON: TexturePacker's hash and array, Phaser's, PixiJS's and Aseprite's.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use glam::{Vec2, vec2};
use serde::Deserialize;
use serde::de::{Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::SpriteSheet;
use super::page::{MAX_PAGES, Page, Region};
use super::tags::Tag;
use crate::formats::loader::{beside, invalid};
use crate::{Clip, Loader, Result, WarningKind};

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an atlas, with its `frames`")]
struct File {
    frames: Regions,
    meta: Value,
    animations: Value,
    /// Phaser keeps all pages in one file.
    textures: Option<Vec<Texture>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Texture {
    frames: Regions,
    image: Value,
    scale: Value,
}

/// A list of frames, or an object of them. Aseprite can give several the same key, and a map would keep only one.
#[derive(Default)]
struct Regions(Vec<Region>);

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Regions {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list or an object of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some(frame) = frames.next_element::<Value>()? {
            self.0.push(
                region(frame["filename"].as_str().map(String::from), &frame).map_err(A::Error::custom)?,
            );
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut frames: A) -> Result<Self, A::Error> {
        while let Some((name, frame)) = frames.next_entry()? {
            self.0.push(region(Some(name), &frame).map_err(A::Error::custom)?);
        }
        Ok(self)
    }
}

fn region(name: Option<String>, frame: &Value) -> Result<Region, String> {
    let pair = |key: &str, x: &str, y: &str| Some(vec2(number(&frame[key][x])?, number(&frame[key][y])?));
    let Some((corner, size)) = pair("frame", "x", "y").zip(pair("frame", "w", "h")) else {
        return Err(format!("the frame '{}' has no place on its page", name.unwrap_or_default()));
    };
    let is_turned = frame["rotated"] == true;
    let offset = pair("spriteSourceSize", "x", "y").unwrap_or_default();
    // Engines ignore the offset of a frame that says that it is not trimmed.
    let trim =
        (frame["trimmed"] != false).then(|| [offset, pair("sourceSize", "w", "h").unwrap_or(offset + size)]);
    Ok(Region {
        name,
        corner,
        size: if is_turned { vec2(size.y, size.x) } else { size },
        turns: if is_turned { 3 } else { 0 },
        trim,
        relative_pivot: pair("pivot", "x", "y").or(pair("anchor", "x", "y")).unwrap_or(Vec2::ZERO),
        milliseconds: number(&frame["duration"]),
        ..Region::default()
    })
}

pub(super) fn load(loader: &mut Loader<'_>, path: &Path, text: &str, sheet: &mut SpriteSheet) -> Result<()> {
    let parse = |text: &str| serde_json::from_str::<File>(text).map_err(invalid);
    let tidy = beside(path, &path.file_name().unwrap_or_default().to_string_lossy());
    let mut files = vec![(tidy, parse(text)?)];
    let related = files[0].1.meta["related_multi_packs"].clone();
    for name in list(&related).filter_map(Value::as_str).take(MAX_PAGES as usize) {
        let other = beside(path, name);
        if files.iter().all(|(known, _)| *known != other) {
            files.push((other.clone(), loader.attempt(&other, |loader| parse(&loader.text(&other)?))?));
        }
    }
    for (path, file) in &mut files {
        let page = |image: &Value, scale: &Value, frames: &mut Regions| Page {
            // Atlases for the web may have a query after the name, to get past a cache.
            image: image.as_str().and_then(|name| name.split('?').next()).map(String::from),
            scale: number(scale),
            is_premultiplied: false,
            regions: std::mem::take(&mut frames.0),
        };
        let mut pages = Vec::from_iter(
            file.textures.iter_mut().flatten().map(|one| page(&one.image, &one.scale, &mut one.frames)),
        );
        if !file.frames.0.is_empty() {
            pages.push(page(&file.meta["image"], &file.meta["scale"], &mut file.frames));
        }
        sheet.add_pages(loader, path, &pages)?;
    }
    for (path, file) in &files {
        sheet.add_tags(loader, path, &Vec::from_iter(list(&file.meta["frameTags"]).map(tag)))?;
        add_animations(loader, path, &file.animations, sheet)?;
    }
    Ok(())
}

fn tag(tag: &Value) -> Tag<'_> {
    let direction = tag["direction"].as_str().unwrap_or_default();
    let whole = |key: &str| number(&tag[key]).unwrap_or(0.0) as usize;
    Tag {
        name: tag["name"].as_str().unwrap_or_default(),
        frames: whole("from")..=whole("to"),
        reversed: direction.ends_with("reverse"),
        ping_pong: direction.starts_with("pingpong"),
        repeats: whole("repeat"),
    }
}

fn add_animations(
    loader: &mut Loader<'_>,
    path: &Path,
    animations: &Value,
    sheet: &mut SpriteSheet,
) -> Result<()> {
    let Some(animations) = animations.as_object() else { return Ok(()) };
    // From the last, so that the first of a name counts.
    let by_name: HashMap<_, _> =
        sheet.frames.iter().rev().map(|frame| (&*frame.name, (frame.picture, frame.seconds))).collect();
    for (name, frames) in animations {
        let find = |frame: &Value| by_name.get(frame.as_str()?).copied();
        if let Some(missing) = list(frames).find(|frame| find(frame).is_none()) {
            let message =
                format!("the animation '{name}' has {missing}, which is not a frame, and plays without it");
            loader.warn(path, WarningKind::MissingFrame, message);
        }
        let found = Vec::from_iter(list(frames).filter_map(find));
        if !found.is_empty() {
            sheet.clips.push((name.clone(), Clip::timed(found)?));
        }
    }
    Ok(())
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// `scale` and `repeat` are written as strings.
fn number(value: &Value) -> Option<f32> {
    value
        .as_f64()
        .map(|number| number as f32)
        .or_else(|| value.as_str()?.parse().ok())
        .filter(|number| number.is_finite())
}
