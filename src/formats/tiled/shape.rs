//! What objects in a map, templates and the shapes of tiles have in common.

use glam::vec2;

use super::map::split;
use super::properties::{class_of, point_of, properties_of};
use super::{Object, Outline, Reader};
use crate::Result;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;

/// An object, but for any tile. What it does not say comes from its `template`.
pub(super) fn plain(
    reader: &mut Reader<'_, '_>,
    element: &Element,
    template: Option<&Object>,
) -> Result<Object> {
    let text = |own: Option<&str>, inherited: Option<&String>| {
        own.filter(|own| !own.is_empty()).or(inherited.map(|text| &**text)).unwrap_or_default().into()
    };
    let (position, rest) = split(point_of(element, ["x", "y"])?);
    let size = point_of(element, ["width", "height"])?.as_vec2();
    let mut properties = template.map(|template| template.properties.clone()).unwrap_or_default();
    properties.extend(properties_of(reader, element));
    Ok(Object {
        id: element.get("id").unwrap_or(0),
        name: text(element.attribute("name"), template.map(|template| &template.name)),
        class: text(class_of(element), template.map(|template| &template.class)),
        position,
        size: template.filter(|_| size.min_element() <= 0.0).map_or(size, |template| template.size),
        rotation: match template.filter(|_| element.attribute("rotation").is_none()) {
            Some(template) => template.rotation,
            None => element.number("rotation", 0.0)?.to_radians(),
        },
        visible: element.flag("visible", template.is_none_or(|template| template.visible)),
        outline: outline_of(element)?
            .or_else(|| template.map(|template| template.outline.clone()))
            .unwrap_or(Outline::Rectangle),
        properties,
        art: None,
        rest,
    })
}

fn outline_of(element: &Element) -> Result<Option<Outline>> {
    let points = |shape: &Element| {
        let point =
            |pair: &str| pair.split_once(',').and_then(|(x, y)| Some(vec2(x.parse().ok()?, y.parse().ok()?)));
        let points: Option<_> =
            shape.attribute("points").unwrap_or_default().split_whitespace().map(point).collect();
        points.ok_or_else(|| invalid(format!("the points of a <{}> are damaged", shape.tag)))
    };
    let outline = element.children.iter().find_map(|shape| match &*shape.tag {
        "ellipse" => Some(Ok(Outline::Ellipse)),
        "capsule" => Some(Ok(Outline::Capsule)),
        "point" => Some(Ok(Outline::Point)),
        "polygon" => Some(points(shape).map(Outline::Polygon)),
        "polyline" => Some(points(shape).map(Outline::Polyline)),
        "text" => Some(Ok(Outline::Text(shape.text.clone()))),
        _ => None,
    });
    outline.transpose()
}
