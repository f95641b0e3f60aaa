//! Custom properties and points, as Tiled writes them.

use glam::{DVec2, dvec2};

use super::data::parse_color;
use super::{Properties, Property, Reader};
use crate::formats::tree::Element;
use crate::{Color, Result, WarningKind};

pub(super) fn properties_of(reader: &mut Reader<'_, '_>, owner: &Element) -> Properties {
    let all = owner.all("properties").flat_map(|list| list.all("property"));
    all.map(|property| {
        let name = property.attribute("name").unwrap_or_default();
        (name.into(), value_of(reader, name, property))
    })
    .collect()
}

/// Of the property called `name`, or of an item in it.
fn value_of(reader: &mut Reader<'_, '_>, name: &str, property: &Element) -> Property {
    let kind = property.attribute("type").unwrap_or_default();
    let text = match property.attribute("value") {
        Some(value) if !value.is_empty() || property.text.trim().is_empty() => value,
        _ => &property.text,
    };
    let word = text.trim();
    let number = if word.is_empty() { Some(0.0) } else { word.parse::<f64>().ok() };
    let value = match kind {
        "int" | "object" => {
            let whole = number.map(|number| number as i64).filter(|&whole| Some(whole as f64) == number);
            word.parse().ok().or(whole).map(Property::Int)
        }
        "float" => number.map(Property::Float),
        "bool" => match &*word.to_ascii_lowercase() {
            "true" | "1" => Some(Property::Bool(true)),
            "false" | "0" | "" => Some(Property::Bool(false)),
            _ => None,
        },
        "color" if word.is_empty() => Some(Property::Color(Color::TRANSPARENT)),
        "color" => parse_color(word).map(Property::Color),
        "class" => word.is_empty().then(|| Property::Class(properties_of(reader, property))),
        "list" => word.is_empty().then(|| {
            Property::List(property.children.iter().map(|item| value_of(reader, name, item)).collect())
        }),
        _ => Some(Property::Text(text.into())),
    };
    value.unwrap_or_else(|| {
        let (value, kept) = match number {
            Some(number) if kind != "color" => (Property::Float(number), "a float"),
            _ => (Property::Text(text.into()), "text"),
        };
        let message =
            format_args!("the {kind} property '{name}' cannot be '{word:.40}'; it is kept as {kept}");
        reader.warn(WarningKind::BadValue, message);
        value
    })
}

/// It was called `class` in Tiled 1.9 alone, for tiles and objects.
pub(super) fn class_of(owner: &Element) -> Option<&str> {
    ["class", "type"].into_iter().filter_map(|name| owner.attribute(name)).find(|class| !class.is_empty())
}

/// The attributes of these `names`, or zero, exact however far from the origin.
pub(super) fn point_of(owner: &Element, names: [&str; 2]) -> Result<DVec2> {
    let [x, y] = names.map(|name| match owner.find::<f64>(name) {
        Ok(Some(exact)) if (exact as f32).is_finite() => Ok(exact),
        _ => owner.number(name, 0.0).map(f64::from),
    });
    Ok(dvec2(x?, y?))
}
