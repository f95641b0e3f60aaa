//! Maps from Tiled, as XML or JSON.
//!
//! The `tiled` crate reads no JSON, drops one of the four flag bits and has no limits, so the format
//! is read here, with quick-xml and serde_json.

mod cells;
mod data;
mod file;
mod isometric;
mod json;
mod layers;
mod map;
mod object;
mod properties;
mod reader;
mod shape;
mod tileset;
mod tilesets;

use std::path::Path;

use glam::{BVec2, DVec2, UVec2, uvec2, vec2};

use self::cells::Cells;
pub(super) use self::file::is_from_tiled;
use self::layers::{Inherited, Layers};
pub use self::map::{Map, MapLayer, Object, Outline, Properties, Property, TileData};
use self::properties::properties_of;
use self::reader::Reader;
use self::tilesets::Tilesets;
use super::loader::invalid;
use super::tree::Element;
use crate::{Layout, Loader, Picture, Rect, Result, TileLayer};

impl Loader<'_> {
    /// Loads a Tiled map, with its tilesets, templates and pictures.
    ///
    /// A tile that no tileset has, a value of the wrong type, and a file that only hidden layers and
    /// objects use or that nothing does, become [warnings](Self::warnings).
    ///
    /// # Errors
    /// [`Error::File`](crate::Error::File), with the file and the cause.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let bytes = loader.bytes(path)?;
            load(loader, path, bytes)
        })
    }
}

/// Takes the `bytes`, to free them before the cells need room.
pub(super) fn load(loader: &mut Loader<'_>, path: &Path, bytes: Vec<u8>) -> Result<Map> {
    let root = &file::parse(&bytes, "map")?;
    drop(bytes);
    let mut reader = Reader::new(loader, path);
    let map = map_of(&mut reader, root)?;
    reader.finish();
    Ok(map)
}

fn map_of(reader: &mut Reader<'_, '_>, root: &Element) -> Result<Map> {
    let cell_size = uvec2(root.get("tilewidth")?, root.get("tileheight")?);
    let is_infinite = root.flag("infinite", false);
    let size = if is_infinite { UVec2::ONE } else { uvec2(root.get("width")?, root.get("height")?) };
    let mut blank = TileLayer::new(size, cell_size, [Picture::WHITE])?;
    blank.layout = layout_of(root)?;
    blank.parallax_origin = vec2(root.number("parallaxoriginx", 0.0)?, root.number("parallaxoriginy", 0.0)?);
    if blank.layout == Layout::Isometric {
        let rows: u32 = root.find("height")?.unwrap_or(0);
        layers::move_by(&mut blank, DVec2::X * (f64::from(rows) * f64::from(cell_size.x) / 2.0).floor());
    }
    let (background, properties) = (reader.color_of(root, "backgroundcolor"), properties_of(reader, root));
    let mut files = Default::default();
    let tilesets = &Tilesets::load(reader, &mut files, root)?;
    tilesets.add_tiles_to(&mut blank, cell_size.as_vec2())?;

    let mut layers = Layers::new(Cells::new(blank, cell_size, tilesets), object::Templates::new(files));
    layers.add_all(reader, root, &Inherited::NOTHING)?;
    let [corner, size] = layers.bounds(is_infinite);
    let (min, rest) = map::split(corner);
    Ok(Map {
        bounds: Rect { min, size: size.as_vec2() },
        background,
        layers: layers.done,
        properties,
        tiles: tilesets.data(),
        origin: DVec2::ZERO,
        center: (corner + size / 2.0).floor(),
        rest,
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
