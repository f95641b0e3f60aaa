//! Custom properties and colours, as Tiled writes them.

use super::{Properties, Property};
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Color, Result};

pub(super) fn properties_of(owner: &Element) -> Result<Properties> {
    let all = owner.all("properties").flat_map(|list| list.all("property"));
    all.map(|property| Ok((property.get("name")?, value_of(property)?))).collect()
}

fn value_of(property: &Element) -> Result<Property> {
    Ok(match property.attribute("type").unwrap_or_default() {
        "int" | "object" => Property::Int(property.find("value")?.unwrap_or(0)),
        "float" => Property::Float(property.find("value")?.unwrap_or(0.0)),
        "bool" => Property::Bool(property.flag("value", false)),
        "color" => Property::Color(color_of(property, "value")?.unwrap_or(Color::TRANSPARENT)),
        "class" => Property::Class(properties_of(property)?),
        _ => Property::Text(property.attribute("value").unwrap_or(&property.text).into()),
    })
}

/// It was called `class` in Tiled 1.9 alone, for tiles and objects.
pub(super) fn class_of(owner: &Element) -> String {
    ["class", "type"]
        .into_iter()
        .filter_map(|name| owner.attribute(name))
        .find(|class| !class.is_empty())
        .unwrap_or_default()
        .into()
}

/// Tiled puts the alpha first.
pub(super) fn color_of(owner: &Element, name: &str) -> Result<Option<Color>> {
    let Some(text) = owner.attribute(name).filter(|text| !text.is_empty()) else { return Ok(None) };
    let Color { r, g, b, a } = Color::parse(text)
        .ok_or_else(|| invalid(format!("`{name}` of <{}> cannot be '{text}'", owner.tag)))?;
    Ok(Some(if text.trim_start_matches('#').len() == 8 {
        Color::rgba(g, b, a, r)
    } else {
        Color::rgba(r, g, b, a)
    }))
}
