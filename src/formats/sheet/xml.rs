//! Atlases in XML: Starling's, Sparrow's and Kenney's `SubTexture`s, and TexturePacker's generic `sprite`s.

use std::collections::HashMap;

use glam::{BVec2, Vec2, vec2};

use super::page::{Page, Region};
use crate::Result;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;

pub(super) fn page(root: &Element) -> Result<Page> {
    if root.tag != "TextureAtlas" {
        return Err(invalid(format!("it is a <{}>, not a <TextureAtlas>", root.tag)));
    }
    let mut pivots = HashMap::new();
    let regions = root.children.iter().filter_map(|child| match &*child.tag {
        "SubTexture" => Some(sub_texture(child, &mut pivots)),
        "sprite" => Some(sprite(child)),
        _ => None,
    });
    Ok(Page {
        image: root.attribute("imagePath").map(String::from),
        scale: Some(root.number("scale", 1.0)?),
        is_premultiplied: false,
        regions: regions.collect::<Result<_>>()?,
    })
}

/// A pivot holds for the frames after it in the same animation, so `pivots` has the latest of each.
fn sub_texture(part: &Element, pivots: &mut HashMap<String, Vec2>) -> Result<Region> {
    let name: String = part.attribute("name").map_or_else(|| part.get("name"), |name| Ok(name.into()))?;
    let pivot = pivots.entry(name.trim_end_matches(char::is_numeric).to_owned()).or_default();
    if part.attribute("pivotX").or(part.attribute("pivotY")).is_some() {
        *pivot = pair(part, "pivotX", "pivotY")?;
    }
    Ok(Region {
        name: Some(name),
        turns: if part.flag("rotated", false) { 3 } else { 0 },
        flip: BVec2::new(part.flag("flipX", false), part.flag("flipY", false)),
        trim: trim(-pair(part, "frameX", "frameY")?, pair(part, "frameWidth", "frameHeight")?),
        pivot: *pivot,
        ..rectangle(part)?
    })
}

fn sprite(part: &Element) -> Result<Region> {
    Ok(Region {
        name: Some(part.get("n")?),
        turns: if part.attribute("r") == Some("y") { 3 } else { 0 },
        trim: trim(pair(part, "oX", "oY")?, pair(part, "oW", "oH")?),
        relative_pivot: pair(part, "pX", "pY")?,
        ..rectangle(part)?
    })
}

/// Sparrow's first version has the short names too.
fn rectangle(part: &Element) -> Result<Region> {
    let [width, height] = if part.attribute("w").is_some() { ["w", "h"] } else { ["width", "height"] };
    // A size that is missing must not pass for an empty frame.
    part.get::<f32>(width).and(part.get::<f32>(height))?;
    Ok(Region { corner: pair(part, "x", "y")?, size: pair(part, width, height)?, ..Region::default() })
}

fn trim(offset: Vec2, size: Vec2) -> Option<[Vec2; 2]> {
    (size.min_element() > 0.0).then_some([offset, size])
}

fn pair(part: &Element, x: &str, y: &str) -> Result<Vec2> {
    Ok(vec2(part.number(x, 0.0)?, part.number(y, 0.0)?))
}
