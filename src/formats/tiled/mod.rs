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

use std::path::Path;

use glam::{BVec2, UVec2, Vec2, uvec2, vec2};

use self::layers::{Inherited, Layers};
pub use self::map::{Map, MapLayer, Object, Outline, Properties, Property, TileData};
use self::properties::{color_of, properties_of};
use self::tileset::{MAX_ID, Tileset};
use super::loader::invalid;
use super::tree::Element;
use crate::error::check_count;
use crate::{Layout, Loader, Picture, Result, TileLayer};

impl Loader<'_> {
    /// Loads a Tiled map, with its tilesets, templates and pictures.
    ///
    /// # Errors
    /// [`Error::File`](crate::Error::File), with the file and the cause.
    pub fn map(&mut self, path: impl AsRef<Path>) -> Result<Map> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let text = loader.text(path)?;
            load(loader, path, &text)
        })
    }
}

/// The file's top element, which must be a `tag`.
fn read(loader: &mut Loader<'_>, path: &Path, tag: &str) -> Result<Element> {
    parse(&loader.text(path)?, tag)
}

fn parse(text: &str, tag: &str) -> Result<Element> {
    let root = if text.trim_start().starts_with('<') {
        Element::from_xml(text)?
    } else {
        let json: serde_json::Value = serde_json::from_str(text).map_err(invalid)?;
        json::element(json["type"].as_str().unwrap_or(tag), &json)
    };
    if root.tag == tag { Ok(root) } else { Err(invalid(format!("it is a {}, not a {tag}", root.tag))) }
}

pub(super) fn load(loader: &mut Loader<'_>, file: &Path, text: &str) -> Result<Map> {
    let root = &parse(text, "map")?;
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
    let order = root.text_of("renderorder").unwrap_or_default();
    let staggered = |hex_side| Layout::Staggered {
        columns: root.text_of("staggeraxis") == Some("x"),
        even: root.text_of("staggerindex") == Some("even"),
        hex_side,
    };
    match root.text_of("orientation").unwrap_or("orthogonal") {
        "orthogonal" => {
            Ok(Layout::Orthogonal { reversed: BVec2::new(order.starts_with("left"), order.ends_with("up")) })
        }
        "isometric" => Ok(Layout::Isometric),
        "staggered" => Ok(staggered(None)),
        "hexagonal" => Ok(staggered(Some(root.find("hexsidelength")?.unwrap_or(0)))),
        other => Err(invalid(format!("the orientation '{other}' is not supported"))),
    }
}

/// Each with its first global id, in the order of those.
struct Tilesets(Vec<(u32, Tileset)>);

impl Tilesets {
    fn load(loader: &mut Loader<'_>, file: &Path, owner: &Element) -> Result<Self> {
        let (mut sets, mut tiles) = (Vec::new(), 0);
        for element in owner.all("tileset") {
            let set = Tileset::load(loader, file, element)?;
            tiles += set.pictures.len() as u64;
            check_count("the number of tiles in all tilesets", tiles, 0, MAX_ID.into())?;
            sets.push((element.get("firstgid")?, set));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Self(sets))
    }

    /// The tileset of a global id, the tile's id in it, and its picture.
    fn find(&self, global: u32) -> Result<(&Tileset, u32, Picture)> {
        let set = self.0.iter().rfind(|(first, _)| *first <= global);
        let found =
            set.and_then(|(first, set)| Some((set, global - first, *set.pictures.get(&(global - first))?)));
        found.ok_or_else(|| invalid(format!("no tileset has tile {global}")))
    }

    /// Gives `layer` every tile under its global id.
    fn furnish(&self, layer: &mut TileLayer, cell: Vec2) -> Result<()> {
        layer.forget_pictures();
        for (index, (first, set)) in self.0.iter().enumerate() {
            // A picture that has grown has more tiles than the map left room for.
            let room = self.0.get(index + 1).map_or(u32::MAX, |(next, _)| next - first);
            for (&id, &picture) in set.pictures.range(..room) {
                check_count("a tile's global id", u64::from(*first) + u64::from(id), 1, MAX_ID.into())?;
                let size = picture.size().as_vec2();
                let scale = if set.fits_cells { set.scale(size, cell) } else { Vec2::ONE };
                let centering =
                    if set.fits_cells { (cell - size * scale) * vec2(0.5, -0.5) } else { Vec2::ZERO };
                layer.put_picture(first + id, picture, set.offset * scale + centering, scale);
                set.clips.get(&id).map_or(Ok(()), |clip| layer.animate(first + id, clip))?;
            }
        }
        Ok(())
    }
}
