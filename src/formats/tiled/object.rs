//! Objects, and the templates that they are made from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::map::ObjectArt;
use super::properties::{class_of, properties_of};
use super::tileset::Tileset;
use super::{Object, Outline, Tilesets, read};
use crate::formats::loader::{beside, invalid};
use crate::formats::tree::Element;
use crate::{Clip, Layout, Loader, Result, Tile};

/// Each template's object and tilesets, by its path.
#[derive(Default)]
pub(super) struct Templates(HashMap<PathBuf, Rc<(Element, Tilesets)>>);

impl Templates {
    /// An object of the map in `file`. Its position is as the file has it.
    pub fn object(
        &mut self,
        loader: &mut Loader<'_>,
        file: &Path,
        own: &Element,
        tilesets: &Tilesets,
        layout: Layout,
    ) -> Result<Object> {
        let Some(name) = own.attribute("template") else { return with_tile(own, tilesets, layout) };
        let template = self.load(loader, beside(file, name))?;
        let (mut merged, theirs) = (own.clone(), &template.0);
        // The first of an attribute or a shape counts, and the last of a property.
        merged.attributes.retain(|(key, value)| !value.is_empty() || theirs.attribute(key).is_none());
        merged.attributes.extend(theirs.attributes.iter().cloned());
        merged.children.splice(..0, theirs.all("properties").cloned());
        merged.children.extend(theirs.children.iter().filter(|child| child.tag != "properties").cloned());
        with_tile(&merged, if own.attribute("gid").is_some() { tilesets } else { &template.1 }, layout)
    }

    fn load(&mut self, loader: &mut Loader<'_>, path: PathBuf) -> Result<Rc<(Element, Tilesets)>> {
        if let Some(template) = self.0.get(&path) {
            return Ok(template.clone());
        }
        let template = loader.attempt(&path, |loader| {
            let root = read(loader, &path, "template")?;
            let object = root.child("object").ok_or_else(|| invalid("it has no object"))?;
            if object.attribute("template").is_some() {
                return Err(invalid("a template cannot be made from another"));
            }
            Ok((object.clone(), Tilesets::load(loader, &path, &root)?))
        })?;
        Ok(self.0.entry(path).or_insert(Rc::new(template)).clone())
    }
}

/// An object, but for any tile.
pub(super) fn plain(element: &Element) -> Result<Object> {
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
    Ok(Object {
        id: element.find("id")?.unwrap_or(0),
        name: element.attribute("name").unwrap_or_default().into(),
        class: class_of(element),
        position: vec2(element.number("x", 0.0)?, element.number("y", 0.0)?),
        size: vec2(element.number("width", 0.0)?, element.number("height", 0.0)?),
        rotation: element.number("rotation", 0.0)?.to_radians(),
        visible: element.flag("visible", true),
        outline: outline.transpose()?.unwrap_or(Outline::Rectangle),
        properties: properties_of(element)?,
        art: None,
    })
}

fn with_tile(element: &Element, tilesets: &Tilesets, layout: Layout) -> Result<Object> {
    let mut object = plain(element)?;
    let Some(tile) = element.find("gid")?.and_then(Tile::from_tiled) else { return Ok(object) };
    let (set, id, picture): (&Tileset, _, _) = tilesets.find(tile.id())?;
    if let Some(data) = set.data.get(&id) {
        object.properties = data.properties.clone().into_iter().chain(object.properties).collect();
        object.class = if object.class.is_empty() { data.class.clone() } else { object.class };
    }
    let own_size = picture.size().as_vec2();
    let room = Vec2::select(object.size.cmpeq(Vec2::ZERO), own_size, object.size);
    let scale = set.scale(own_size, room);
    let anchor = set.anchor.unwrap_or(vec2(if layout == Layout::Isometric { 0.5 } else { 0.0 }, 1.0));
    let (turn, flips, shift) = tile.turned(layout, room);
    let clip = set.clips.get(&id).cloned().map_or_else(|| Clip::new([picture], 1.0), Ok)?;
    let center = (0.5 - anchor) * room + set.offset * scale + shift;
    let art = Some(ObjectArt { clip, center, turn, flips, opacity: element.number("opacity", 1.0)? });
    Ok(Object { size: own_size * scale, outline: Outline::Tile(tile.id()), art, ..object })
}
