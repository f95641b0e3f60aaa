//! Objects, and the templates that they are made from.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::map::ObjectArt;
use super::reader::LoadFailure;
use super::shape::plain;
use super::tileset::{Tileset, TilesetFiles};
use super::{Object, Outline, Reader, Tilesets, data};
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Layout, Result, Tile, WarningKind};

/// The templates that have been read, and the tilesets that they may share with the map.
pub(super) struct Templates {
    drafts: HashMap<PathBuf, Result<Rc<Draft>, LoadFailure>>,
    tilesets: TilesetFiles,
}

impl Templates {
    pub fn new(tilesets: TilesetFiles) -> Self {
        Self { drafts: HashMap::new(), tilesets }
    }
}

/// An object or a template, before it has what its tile gives it.
struct Draft {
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
    (tilesets, templates): (&Tilesets, &mut Templates),
    layout: Layout,
    is_shown: bool,
) -> Result<Object> {
    let name = element.attribute("template").filter(|name| !name.is_empty());
    let (template, failure) = match name.map(|name| template(reader, templates, name)).transpose() {
        Ok(template) => (template, None),
        Err(failure) => (None, Some(failure)),
    };
    let mut draft = Draft::of(reader, element, tilesets, template.as_deref())?;
    if let (Some((set, id)), Some(tile), None) = (&draft.source, draft.tile, own_tile(element)?) {
        // A template numbers the tiles in its own way.
        draft.object.outline = Outline::Tile(tilesets.global_id(set, *id).unwrap_or(tile.id()));
    }
    // A template might have given a tile to an object that has no tile or shape of its own.
    let failure = failure.as_ref().filter(|_| draft.object.outline == Outline::Rectangle);
    match failure.or_else(|| draft.source.as_ref().and_then(|(set, id)| set.failure(*id))) {
        Some(failure) if is_shown && draft.object.visible && draft.opacity > 0.0 => Err(invalid(failure)),
        _ => Ok(draft.finished(layout)),
    }
}

fn template(
    reader: &mut Reader<'_, '_>,
    known: &mut Templates,
    name: &str,
) -> Result<Rc<Draft>, LoadFailure> {
    let path = reader.path_of(name);
    if let Some(template) = known.drafts.get(&path) {
        return template.clone();
    }
    let template = reader.within(&path, "template", |reader, root| {
        let object = root.child("object").ok_or_else(|| invalid("it has no object"))?;
        if object.attribute("template").is_some() {
            return Err(invalid("a template cannot be made from another"));
        }
        let tilesets = Tilesets::load(reader, &mut known.tilesets, root)?;
        Draft::of(reader, object, &tilesets, None).map(Rc::new)
    });
    known.drafts.entry(path).or_insert(template).clone()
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
