//! Tilesets: one picture cut by a grid, or a collection of pictures.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::properties::{class_of, color_of, properties_of};
use super::{TileData, object, read};
use crate::error::check_count;
use crate::formats::loader::{beside, invalid};
use crate::formats::tree::Element;
use crate::{Clip, Grid, Loader, Picture, Result};

/// Above the most that an editor's user has, and low enough for a table of all of them.
pub(super) const MAX_ID: u32 = 1 << 21;

/// Its tiles are by their local ids.
#[derive(Default)]
pub(super) struct Tileset {
    pub pictures: BTreeMap<u32, Picture>,
    pub clips: BTreeMap<u32, Clip>,
    pub data: BTreeMap<u32, TileData>,
    pub offset: Vec2,
    /// The point of a tile object that is at its position, from 0 to 1 each way, if it names one.
    pub anchor: Option<Vec2>,
    /// Whether tiles are drawn at the size of the map's cells, and whether they then keep their shape.
    pub fits_cells: bool,
    pub keeps_aspect: bool,
}

impl Tileset {
    /// `element` is a tileset in `file`, or names one.
    pub fn load(loader: &mut Loader<'_>, file: &Path, element: &Element) -> Result<Self> {
        let Some(source) = element.attribute("source") else { return Self::of(loader, file, element) };
        let path = beside(file, source);
        loader.attempt(&path, |loader| {
            let root = read(loader, &path, "tileset")?;
            Self::of(loader, &path, &root)
        })
    }

    fn of(loader: &mut Loader<'_>, file: &Path, element: &Element) -> Result<Self> {
        let offset = element
            .child("tileoffset")
            .map(|offset| Result::<_>::Ok(vec2(offset.number("x", 0.0)?, offset.number("y", 0.0)?)));
        let alignment = element.attribute("objectalignment").filter(|&name| name != "unspecified");
        let share = |name: &str, least, most| {
            if name.contains(least) {
                0.0
            } else if name.contains(most) {
                1.0
            } else {
                0.5
            }
        };
        let mut set = Self {
            offset: offset.transpose()?.unwrap_or_default(),
            anchor: alignment.map(|name| vec2(share(name, "left", "right"), share(name, "top", "bottom"))),
            fits_cells: element.attribute("tilerendersize") == Some("grid"),
            keeps_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
            ..Self::default()
        };
        if let Some(picture) = image_of(loader, file, element)? {
            let [margin, spacing] = ["margin", "spacing"].map(|name| element.find(name));
            let grid = Grid {
                margin: margin?.unwrap_or(0),
                spacing: spacing?.unwrap_or(0),
                ..Grid::new(element.get("tilewidth")?, element.get("tileheight")?)
            };
            let frames = picture.sheet(grid)?.frames();
            check_count("the number of tiles in a tileset", frames.len() as u64, 0, MAX_ID.into())?;
            set.pictures.extend((0..).zip(frames));
        }
        for tile in element.all("tile") {
            let id = tile.get("id")?;
            if let Some(picture) = image_of(loader, file, tile)? {
                let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| tile.find::<u32>(name));
                let corner = uvec2(x?.unwrap_or(0), y?.unwrap_or(0));
                let size = width?.zip(height?).map_or(picture.size().saturating_sub(corner), UVec2::from);
                set.pictures.insert(id, picture.part(corner, size)?);
            }
            let shapes = tile
                .all("objectgroup")
                .flat_map(|group| group.all("object"))
                .map(object::plain)
                .collect::<Result<_>>()?;
            let data = TileData { class: class_of(tile), properties: properties_of(tile)?, shapes };
            if !(data.class.is_empty() && data.properties.is_empty() && data.shapes.is_empty()) {
                set.data.insert(id, data);
            }
        }
        for tile in element.all("tile") {
            if let Some(animation) =
                tile.child("animation").filter(|animation| animation.child("frame").is_some())
            {
                set.clips.insert(tile.get("id")?, set.clip(animation)?);
            }
        }
        Ok(set)
    }

    fn clip(&self, animation: &Element) -> Result<Clip> {
        let mut frames = Vec::new();
        for frame in animation.all("frame") {
            let (id, milliseconds) = (frame.get("tileid")?, frame.get::<u32>("duration")?);
            let picture = self
                .pictures
                .get(&id)
                .ok_or_else(|| invalid(format!("an animation has tile {id}, which its tileset lacks")))?;
            frames.push((*picture, Clip::frame_seconds(milliseconds as f32)));
            // Tiled never leaves a frame of no duration.
            if milliseconds == 0 {
                return Ok(Clip::timed(frames)?.once());
            }
        }
        Clip::timed(frames)
    }

    /// How much a picture of `size` is stretched to be drawn in `room`.
    pub fn scale(&self, size: Vec2, room: Vec2) -> Vec2 {
        if self.keeps_aspect { Vec2::splat((room / size).min_element()) } else { room / size }
    }
}

/// The picture that `owner` names, if it names one.
pub(super) fn image_of(loader: &mut Loader<'_>, file: &Path, owner: &Element) -> Result<Option<Picture>> {
    let Some(image) = owner.child("image") else { return Ok(None) };
    if image.child("data").is_some() {
        return Err(invalid("pictures that are embedded in the file are not supported"));
    }
    let (source, key) =
        (image.attribute("source").filter(|source| !source.is_empty()), color_of(image, "trans")?);
    source.map(|source| loader.keyed_picture(&beside(file, source), key)).transpose()
}
