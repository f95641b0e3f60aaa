//! Maps from Tiled, as XML or JSON.
//!
//! The `tiled` crate reads no JSON, drops one of the four flag bits and has no limits, so the format
//! is read here, from quick-xml's and serde_json's trees.

mod data;
mod json;
mod layers;
mod map;
mod object;
mod properties;
mod tileset;
mod tilesets;

use std::path::Path;

use glam::{BVec2, UVec2, Vec2, uvec2, vec2};

use self::layers::{Inherited, Layers};
pub use self::map::{Map, MapLayer, Object, Outline, Properties, Property, TileData};
use self::properties::{color_of, properties_of};
use self::tilesets::Tilesets;
use super::loader::invalid;
use super::tree::{Element, Tree};
use crate::{Layout, Loader, Picture, Result, TileLayer};

impl Loader<'_> {
    /// Loads a Tiled map, with its tilesets, templates and pictures.
    ///
    /// # Errors
    /// [`Error::File`](crate::Error::File), with the file and the cause.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let tree = Tree::parse(&loader.text(path)?)?;
            load(loader, path, tree)
        })
    }
}

/// The file's top element, which must be a `tag`.
fn read(loader: &mut Loader<'_>, path: &Path, tag: &str) -> Result<Element> {
    root_of(Tree::parse(&loader.text(path)?)?, tag)
}

pub(super) fn is_from_tiled(tree: &Tree) -> bool {
    match tree {
        Tree::Xml(root) => ["map", "tileset", "template"].contains(&&*root.tag),
        Tree::Json(json) => json.get("tilewidth").is_some(),
    }
}

fn root_of(tree: Tree, tag: &str) -> Result<Element> {
    let root = match tree {
        Tree::Xml(root) => root,
        Tree::Json(json) => json::element(json["type"].as_str().unwrap_or(tag), &json),
    };
    if root.tag == tag { Ok(root) } else { Err(invalid(format!("it is a {}, not a {tag}", root.tag))) }
}

pub(super) fn load(loader: &mut Loader<'_>, file: &Path, tree: Tree) -> Result<Map> {
    let root = &root_of(tree, "map")?;
    let (size, cell_size) = (
        uvec2(root.get("width")?, root.get("height")?),
        uvec2(root.get("tilewidth")?, root.get("tileheight")?),
    );
    let is_infinite = root.flag("infinite", false);
    let mut blank = TileLayer::new(if is_infinite { UVec2::ONE } else { size }, cell_size, [Picture::WHITE])?;
    blank.layout = layout_of(root)?;
    blank.parallax_origin = vec2(root.number("parallaxoriginx", 0.0)?, root.number("parallaxoriginy", 0.0)?);
    if blank.layout == Layout::Isometric {
        blank.origin.x = (size.y as f32 * cell_size.x as f32 / 2.0).floor();
    }
    let tilesets = Tilesets::load(loader, file, root)?;
    tilesets.furnish(&mut blank, cell_size.as_vec2())?;

    let mut layers = Layers {
        file,
        tilesets,
        blank,
        cell_size,
        templates: Default::default(),
        done: Vec::new(),
        cells: 0,
        cells_stored: 0,
        occupied: None,
        offsets: [Vec2::ZERO; 2],
    };
    layers.add_all(loader, root, &Inherited::NOTHING)?;
    let bounds = layers.bounds(size, is_infinite);
    let tiles = layers.tilesets.0.into_iter().flat_map(|(first, set)| {
        set.data.into_iter().map(move |(id, data)| (first.saturating_add(id), data))
    });
    Ok(Map {
        bounds,
        background: color_of(root, "backgroundcolor")?,
        layers: layers.done,
        properties: properties_of(root)?,
        tiles: tiles.collect(),
    })
}

fn layout_of(root: &Element) -> Result<Layout> {
    let order = root.attribute("renderorder").unwrap_or_default();
    let staggered = |hex_side| Layout::Staggered {
        columns: root.attribute("staggeraxis") == Some("x"),
        even: root.attribute("staggerindex") == Some("even"),
        hex_side,
    };
    match root.attribute("orientation").unwrap_or("orthogonal") {
        "orthogonal" => {
            Ok(Layout::Orthogonal { reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")) })
        }
        "isometric" => Ok(Layout::Isometric),
        "staggered" => Ok(staggered(None)),
        "hexagonal" => Ok(staggered(Some(root.find("hexsidelength")?.unwrap_or(0)))),
        other => Err(invalid(format!("the orientation '{other}' is not supported"))),
    }
}
