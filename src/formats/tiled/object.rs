//! Objects, and the templates that they are made from.

use std::rc::Rc;

use glam::{Vec2, vec2};

use super::map::{ObjectArt, split};
use super::properties::{class_of, point_of, properties_of};
use super::reader::Lack;
use super::tileset::Tileset;
use super::{Object, Outline, Reader, Tilesets, data};
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Layout, Result, Tile, WarningKind};

/// An object or a template, before it has what its tile gives it.
pub(super) struct Draft {
    object: Object,
    opacity: f32,
    tile: Option<Tile>,
    /// The tile's set and its id there, if a tileset has it.
    source: Option<(Rc<Tileset>, u32)>,
}

/// An object of a map, whose position is as the file has it. `is_shown` says whether its layer is.
pub(super) fn load(
    reader: &mut Reader<'_, '_>,
    element: &Element,
    tilesets: &Tilesets,
    layout: Layout,
    is_shown: bool,
) -> Result<Object> {
    let name = element.attribute("template").filter(|name| !name.is_empty());
    let (template, lack) = match name.map(|name| template(reader, name)).transpose() {
        Ok(template) => (template, None),
        Err(lack) => (None, Some(lack)),
    };
    let mut draft = Draft::of(reader, element, tilesets, template.as_deref())?;
    if let (Some((set, id)), Some(tile), None) = (&draft.source, draft.tile, own_tile(element)?) {
        // A template numbers the tiles in its own way.
        draft.object.outline = Outline::Tile(tilesets.global_id(set, *id).unwrap_or(tile.id()));
    }
    // A template might have given a tile to an object that has no tile or shape of its own.
    let lack = lack.as_ref().filter(|_| draft.object.outline == Outline::Rectangle);
    match lack.or_else(|| draft.source.as_ref().and_then(|(set, id)| set.lack(*id))) {
        Some(lack) if is_shown && draft.object.visible && draft.opacity > 0.0 => Err(invalid(lack)),
        _ => Ok(draft.finished(layout)),
    }
}

fn template(reader: &mut Reader<'_, '_>, name: &str) -> Result<Rc<Draft>, Lack> {
    let path = reader.path_of(name);
    if let Some(template) = reader.templates.get(&path) {
        return template.clone();
    }
    let template = reader.within(&path, "template", |reader, root| {
        let object = root.child("object").ok_or_else(|| invalid("it has no object"))?;
        if object.attribute("template").is_some() {
            return Err(invalid("a template cannot be made from another"));
        }
        let tilesets = Tilesets::load(reader, root)?;
        Draft::of(reader, object, &tilesets, None).map(Rc::new)
    });
    reader.templates.entry(path).or_insert(template).clone()
}

/// A global id of 0 is none, and leaves an instance its template's tile.
fn own_tile(element: &Element) -> Result<Option<Tile>> {
    Ok(Tile::from_tiled(data::global_id(element.attribute("gid").unwrap_or_default().as_bytes())?))
}

impl Draft {
    fn of(
        reader: &mut Reader<'_, '_>,
        element: &Element,
        tilesets: &Tilesets,
        template: Option<&Self>,
    ) -> Result<Self> {
        let mut object = plain(reader, element, template.map(|template| &template.object))?;
        let (tile, source) = match own_tile(element)? {
            Some(tile) => {
                let source = tilesets.find(tile.id()).map(|(set, id)| (set.clone(), id));
                if source.is_none() {
                    let (object, tile) = (object.id, tile.id());
                    let message = format_args!("no tileset has tile {tile}, so object {object} is not drawn");
                    reader.warn(WarningKind::MissingTile, message);
                }
                (Some(tile), source)
            }
            None => template.map_or((None, None), |template| (template.tile, template.source.clone())),
        };
        object.outline = tile.map_or(object.outline, |tile| Outline::Tile(tile.id()));
        let opacity = element.number("opacity", template.map_or(1.0, |template| template.opacity))?;
        Ok(Self { object, opacity, tile, source })
    }

    fn finished(self, layout: Layout) -> Object {
        let Self { mut object, opacity, tile, source } = self;
        let Some((tile, (set, id))) = tile.zip(source) else { return object };
        if let Some(data) = set.data.get(&id) {
            object.properties = data.properties.clone().into_iter().chain(object.properties).collect();
            object.class = if object.class.is_empty() { data.class.clone() } else { object.class };
        }
        let Some(&picture) = set.pictures.get(&id) else { return object };
        let size = Vec2::select(object.size.cmpeq(Vec2::ZERO), picture.size().as_vec2(), object.size);
        let anchor = set.anchor.unwrap_or(vec2(if layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0));
        let (turn, flips, shift) = tile.turned(layout, size);
        let (clip, center) = (set.clips.get(&id).cloned(), (0.5 - anchor) * size + shift);
        let art = ObjectArt { picture, clip, center, fit: set.fit(size), turn, flips, opacity };
        Object { size, art: Some(art), ..object }
    }
}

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
