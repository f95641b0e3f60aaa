//! Atlases: frames that are packed on pages, trimmed and turned.

use std::collections::HashMap;
use std::path::Path;

use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use image::{GenericImageView, RgbaImage, imageops};
use serde_json::Value;

use super::{SheetFrame, SpriteSheet, Tag};
use crate::formats::loader::{beside, decode, invalid};
use crate::formats::tree::Element;
use crate::{Clip, Loader, Result};

const MAX_PAGES: usize = 1000;

/// Where a frame lies on its page.
struct Cut {
    name: String,
    corner: Vec2,
    /// As it is stored, which may be a quarter turn clockwise.
    size: Vec2,
    is_turned: bool,
    /// Where that goes in the whole frame, and that frame's size if it was trimmed.
    offset: IVec2,
    whole: Option<UVec2>,
    milliseconds: Option<f32>,
}

impl SpriteSheet {
    fn restore(&mut self, loader: &mut Loader<'_>, page: &RgbaImage, cut: Cut) -> Result<&mut SheetFrame> {
        let [corner, stored] = [cut.corner, cut.size].map(|pair| pair.as_uvec2());
        let part = page.try_view(corner.x, corner.y, stored.x, stored.y).ok();
        let part = part.filter(|_| cut.corner.min(cut.size).min_element() >= 0.0).ok_or_else(|| {
            invalid(format!(
                "the frame '{}' reaches outside its {}x{} picture",
                cut.name,
                page.width(),
                page.height()
            ))
        })?;
        let size = cut
            .whole
            .unwrap_or(if cut.is_turned { uvec2(stored.y, stored.x) } else { stored })
            .max(UVec2::ONE);
        self.reserve(size.max(stored))?;
        let part = if cut.is_turned { imageops::rotate270(&*part) } else { part.to_image() };
        let mut whole = RgbaImage::new(size.x, size.y);
        imageops::replace(&mut whole, &part, cut.offset.x.into(), cut.offset.y.into());
        self.push(loader, cut.name, &whole, cut.milliseconds)
    }
}

/// The picture that an atlas names. If that is not there, the one with the atlas's own stem is meant.
fn page(loader: &mut Loader<'_>, atlas: &Path, name: Option<&str>) -> Result<RgbaImage> {
    let own = atlas.with_extension("png");
    let named = name.map_or(own.clone(), |name| beside(atlas, name));
    loader.attempt(&named, |loader| {
        decode(&loader.bytes(&named).or_else(|error| loader.bytes(&own).map_err(|_| error))?)
    })
}

pub(super) fn load_xml(
    loader: &mut Loader<'_>,
    path: &Path,
    root: &Element,
    sheet: &mut SpriteSheet,
) -> Result<()> {
    if root.tag != "TextureAtlas" {
        return Err(invalid(format!("it is a <{}>, not a <TextureAtlas>", root.tag)));
    }
    let page = page(loader, path, root.attribute("imagePath"))?;
    let mut pivots = HashMap::new();
    for part in root.all("SubTexture") {
        let pair = |x, y| Result::<_>::Ok(vec2(part.number(x, 0.0)?, part.number(y, 0.0)?));
        let cut = Cut {
            name: part.get("name")?,
            corner: pair("x", "y")?,
            size: pair("width", "height")?,
            is_turned: part.flag("rotated", false),
            offset: (-pair("frameX", "frameY")?).as_ivec2(),
            whole: Some(pair("frameWidth", "frameHeight")?.as_uvec2()).filter(|size| size.min_element() > 0),
            milliseconds: None,
        };
        // A pivot holds for the frames after it in the same animation.
        let pivot: &mut Vec2 =
            pivots.entry(cut.name.trim_end_matches(char::is_numeric).to_owned()).or_default();
        if part.attribute("pivotX").or(part.attribute("pivotY")).is_some() {
            *pivot = pair("pivotX", "pivotY")?;
        }
        let frame = sheet.restore(loader, &page, cut)?;
        (frame.pivot, frame.scale) =
            (*pivot, Some(root.number("scale", 1.0)?).filter(|&scale| scale > 0.0).unwrap_or(1.0));
    }
    Ok(())
}

pub(super) fn load_json(
    loader: &mut Loader<'_>,
    path: &Path,
    json: Value,
    sheet: &mut SpriteSheet,
) -> Result<()> {
    let parse = |text: &str| serde_json::from_str::<Value>(text).map_err(invalid);
    let mut files = vec![(path.to_owned(), json)];
    for name in
        list(&files[0].1["meta"]["related_multi_packs"].clone()).filter_map(Value::as_str).take(MAX_PAGES)
    {
        let other = beside(path, name);
        if files
            .iter()
            .all(|(file, _)| beside(file, &file.file_name().unwrap_or_default().to_string_lossy()) != other)
        {
            files.push((other.clone(), loader.attempt(&other, |loader| parse(&loader.text(&other)?))?));
        }
    }
    for (file, json) in &files {
        // Phaser keeps all pages in one file.
        let pages = list(&json["textures"]).map(|page| (page, page));
        for (about, holder) in pages.chain(json.get("frames").map(|_| (&json["meta"], json))) {
            add_page(loader, file, about, &holder["frames"], sheet)?;
        }
    }
    for (_, json) in &files {
        add_clips(json, sheet)?;
    }
    Ok(())
}

fn add_page(
    loader: &mut Loader<'_>,
    file: &Path,
    about: &Value,
    frames: &Value,
    sheet: &mut SpriteSheet,
) -> Result<()> {
    let page = page(loader, file, about["image"].as_str())?;
    let keyed = frames.as_object().into_iter().flatten().map(|(name, frame)| (Some(&**name), frame));
    for (name, frame) in keyed.chain(list(frames).map(|frame| (frame["filename"].as_str(), frame))) {
        let name = name.map_or_else(|| sheet.frames.len().to_string(), String::from);
        let pair = |value: &Value, x: &str, y: &str| Some(vec2(number(&value[x])?, number(&value[y])?));
        let place = pair(&frame["frame"], "x", "y").zip(pair(&frame["frame"], "w", "h"));
        let (corner, size) =
            place.ok_or_else(|| invalid(format!("the frame '{name}' has no place on its page")))?;
        let is_turned = frame["rotated"] == true;
        let cut = Cut {
            name,
            corner,
            size: if is_turned { vec2(size.y, size.x) } else { size },
            is_turned,
            offset: pair(&frame["spriteSourceSize"], "x", "y").map_or(ivec2(0, 0), Vec2::as_ivec2),
            whole: pair(&frame["sourceSize"], "w", "h").map(|size| size.as_uvec2()),
            milliseconds: number(&frame["duration"]),
        };
        let restored = sheet.restore(loader, &page, cut)?;
        let pivot = ["pivot", "anchor"].into_iter().find_map(|key| pair(&frame[key], "x", "y"));
        restored.pivot = pivot.unwrap_or_default() * restored.picture.size().as_vec2();
        restored.scale = number(&about["scale"]).filter(|&scale| scale > 0.0).unwrap_or(1.0);
    }
    Ok(())
}

fn add_clips(json: &Value, sheet: &mut SpriteSheet) -> Result<()> {
    for tag in list(&json["meta"]["frameTags"]) {
        let (direction, whole) = (tag["direction"].as_str().unwrap_or_default(), |key: &str| {
            number(&tag[key]).unwrap_or(0.0) as usize
        });
        let (reversed, ping_pong) = (direction.ends_with("reverse"), direction.starts_with("pingpong"));
        sheet.add_tag(Tag {
            name: tag["name"].as_str().unwrap_or_default(),
            frames: ["from", "to"].map(whole),
            reversed,
            ping_pong,
            repeats: whole("repeat"),
        })?;
    }
    let by_name: HashMap<_, _> =
        sheet.frames.iter().map(|frame| (&*frame.name, (frame.picture, frame.seconds))).collect();
    for (name, frames) in json["animations"].as_object().into_iter().flatten() {
        let find =
            |frame: &Value| {
                frame.as_str().and_then(|frame| by_name.get(frame)).copied().ok_or_else(|| {
                    invalid(format!("the animation '{name}' has {frame}, which is not a frame"))
                })
            };
        sheet.clips.push((name.clone(), Clip::timed(list(frames).map(find).collect::<Result<Vec<_>>>()?)?));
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
