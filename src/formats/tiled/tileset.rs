//! Tilesets: one picture cut by a grid, or a collection of pictures.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::rc::Rc;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::properties::{class_of, point_of, properties_of};
use super::reader::LoadFailure;
use super::{Reader, TileData, shape};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::tilemap::Fit;
use crate::{Clip, Grid, Picture, Result, WarningKind};

/// Above the most that an editor's user has, and low enough for a table of all of them.
pub(super) const MAX_ID: u32 = 1 << 21;

/// Those that have been read from files of their own.
pub(super) type TilesetFiles = HashMap<PathBuf, Rc<Tileset>>;

/// Its tiles are by their local ids.
#[derive(Default)]
pub(super) struct Tileset {
    pub pictures: BTreeMap<u32, Picture>,
    pub clips: BTreeMap<u32, Clip>,
    pub data: BTreeMap<u32, TileData>,
    /// The tiles whose own picture, or a frame's, could not be loaded.
    failures: BTreeMap<u32, LoadFailure>,
    /// If the tileset or its one picture could not be loaded: why, and how many tiles it may have.
    failure_of_all: Option<(LoadFailure, u64)>,
    /// Whether it is a part of the editor, whose tiles mark a map and are not its art.
    is_built_in: bool,
    pub offset: Vec2,
    /// The longest side of any tile.
    pub longest_side: u32,
    /// The point of a tile object that is at its position, from 0 to 1 each way, if it names one.
    pub anchor: Option<Vec2>,
    /// Whether tiles are drawn at the size of the map's cells, and whether they then keep their shape.
    pub fits_cells: bool,
    keeps_aspect: bool,
}

impl Tileset {
    /// `element` is a tileset, or names one.
    pub fn load(
        reader: &mut Reader<'_, '_>,
        known: &mut TilesetFiles,
        element: &Element,
    ) -> Result<Rc<Self>> {
        let Some(source) = element.attribute("source").filter(|source| !source.is_empty()) else {
            return Self::of(reader, element).map(Rc::new);
        };
        if source.starts_with(":/") || source.starts_with("qrc:") {
            let message = format_args!("the tileset '{source}' is built into Tiled; its tiles are not drawn");
            reader.warn(WarningKind::Unsupported, message);
            return Ok(Rc::new(Self { is_built_in: true, ..Self::default() }));
        }
        let path = reader.path_of(source);
        if let Some(set) = known.get(&path) {
            return Ok(set.clone());
        }
        let set = reader.within(&path, "tileset", Self::of);
        let set = set
            .unwrap_or_else(|failure| Self { failure_of_all: Some((failure, u64::MAX)), ..Self::default() });
        Ok(known.entry(path).or_insert(Rc::new(set)).clone())
    }

    /// Whether it has such a tile, with or without a picture.
    pub fn has(&self, id: u32) -> bool {
        self.is_built_in || self.pictures.contains_key(&id) || self.failure(id).is_some()
    }

    /// Why the tile cannot be shown, if a file is to blame.
    pub fn failure(&self, id: u32) -> Option<&LoadFailure> {
        let of_all = self.failure_of_all.as_ref().filter(|(_, count)| u64::from(id) < *count);
        self.failures.get(&id).or(of_all.map(|(failure, _)| failure))
    }

    /// How its pictures are drawn in `room`.
    pub fn fit(&self, room: Vec2) -> Fit {
        Fit { room, offset: self.offset, keeps_aspect: self.keeps_aspect }
    }

    fn of(reader: &mut Reader<'_, '_>, element: &Element) -> Result<Self> {
        let offset = element.child("tileoffset").map(|offset| point_of(offset, ["x", "y"]));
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
            offset: offset.transpose()?.unwrap_or_default().as_vec2(),
            anchor: alignment.map(|name| vec2(share(name, "left", "right"), share(name, "top", "bottom"))),
            fits_cells: element.attribute("tilerendersize") == Some("grid"),
            keeps_aspect: element.attribute("fillmode") == Some("preserve-aspect-fit"),
            ..Self::default()
        };
        match reader.picture_of(element) {
            Ok(Some(picture)) => set.cut(reader, element, picture)?,
            Ok(None) => {}
            Err(failure) => set.failure_of_all = Some((failure, stated_count(element).unwrap_or(u64::MAX))),
        }
        for tile in element.all("tile") {
            set.add_tile(reader, tile)?;
        }
        for tile in element.all("tile") {
            if let Some(animation) =
                tile.child("animation").filter(|animation| animation.child("frame").is_some())
            {
                set.animate(reader, tile.get("id")?, animation)?;
            }
        }
        let sides = set.pictures.values().map(|picture| picture.size().max_element());
        let stated = ["tilewidth", "tileheight"].map(|name| element.find(name).ok().flatten().unwrap_or(0));
        set.longest_side = sides.chain(stated).max().unwrap_or(0);
        Ok(set)
    }

    fn cut(&mut self, reader: &mut Reader<'_, '_>, element: &Element, picture: Picture) -> Result<()> {
        let grid = grid_of(element)?;
        let count = count_in(grid, picture.size());
        check_count("the number of tiles in a tileset", count, 0, MAX_ID.into())?;
        if count == 0 {
            let name = element.attribute("name").unwrap_or_default();
            let message = format_args!("no whole tile fits in the picture of the tileset '{name}'");
            reader.warn(WarningKind::OutsidePicture, message);
        } else {
            let spacing = grid.spacing.min(picture.size().max_element());
            self.pictures = (0..).zip(picture.sheet(Grid { spacing, ..grid })?.frames()).collect();
        }
        Ok(())
    }

    fn add_tile(&mut self, reader: &mut Reader<'_, '_>, tile: &Element) -> Result<()> {
        let id = tile.get("id")?;
        match reader.picture_of(tile) {
            Ok(Some(picture)) => {
                self.pictures.extend(part_of(reader, tile, id, picture)?.map(|part| (id, part)))
            }
            Ok(None) => {}
            Err(failure) => drop(self.failures.insert(id, failure)),
        }
        // Old JSON has a tile's properties apart from the rest of it.
        let mut data = self.data.remove(&id).unwrap_or_default();
        data.class = class_of(tile).map_or(data.class, String::from);
        data.properties.extend(properties_of(reader, tile));
        for object in tile.all("objectgroup").flat_map(|group| group.all("object")) {
            data.shapes.push(shape::plain(reader, object, None)?);
        }
        if !(data.class.is_empty() && data.properties.is_empty() && data.shapes.is_empty()) {
            self.data.insert(id, data);
        }
        Ok(())
    }

    /// A frame without a picture shows nothing for its time, so that the others keep theirs.
    fn animate(&mut self, reader: &mut Reader<'_, '_>, id: u32, animation: &Element) -> Result<()> {
        let (mut frames, mut loops) = (Vec::new(), true);
        for frame in animation.all("frame") {
            let (named, milliseconds) = (frame.get::<i64>("tileid")?, frame.number("duration", 0.0)?);
            let shown = u32::try_from(named).ok();
            let picture = shown.and_then(|shown| self.pictures.get(&shown).copied());
            if picture.is_none() {
                match shown.and_then(|shown| self.failure(shown)).cloned() {
                    Some(failure) => drop(self.failures.insert(id, failure)),
                    None => reader.warn(
                        WarningKind::MissingTile,
                        format_args!("the animation of tile {id} has tile {named}, which its tileset lacks; that frame is blank"),
                    ),
                }
            }
            frames.push((picture.map_or_else(|| reader.nothing(), Ok)?, Clip::frame_seconds(milliseconds)));
            // Tiled never leaves a frame of no duration.
            if milliseconds <= 0.0 {
                loops = false;
                break;
            }
        }
        let clip = Clip::timed(frames)?;
        self.clips.insert(id, if loops { clip } else { clip.once() });
        Ok(())
    }
}

fn grid_of(tileset: &Element) -> Result<Grid> {
    let grid = Grid {
        margin: tileset.find("margin")?.unwrap_or(0),
        spacing: tileset.find("spacing")?.unwrap_or(0),
        ..Grid::new(tileset.get("tilewidth")?, tileset.get("tileheight")?)
    };
    if grid.cell.min_element() == 0 {
        return Err(invalid("`tilewidth` and `tileheight` of a tileset with one picture cannot be 0"));
    }
    Ok(grid)
}

/// How many whole tiles a picture of `size` has.
fn count_in(grid: Grid, size: UVec2) -> u64 {
    let (room, spacing) = (size.saturating_sub(UVec2::splat(grid.margin)), u64::from(grid.spacing));
    ((room.as_u64vec2() + spacing) / (grid.cell.as_u64vec2() + spacing)).element_product()
}

/// How many tiles the tileset had when it was saved, if it says.
fn stated_count(tileset: &Element) -> Option<u64> {
    let by_size = || {
        let image = tileset.child("image")?;
        Some(count_in(grid_of(tileset).ok()?, uvec2(image.get("width").ok()?, image.get("height").ok()?)))
    };
    let is_known = |count: &u64| *count > 0;
    tileset.get("tilecount").ok().filter(is_known).or_else(by_size).filter(is_known)
}

/// As much of a tile's rectangle as lies in its `picture`.
fn part_of(
    reader: &mut Reader<'_, '_>,
    tile: &Element,
    id: u32,
    picture: Picture,
) -> Result<Option<Picture>> {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| tile.find::<u32>(name));
    let corner = uvec2(x?.unwrap_or(0), y?.unwrap_or(0));
    let room = picture.size().saturating_sub(corner);
    let size = width?.zip(height?).map(UVec2::from).filter(|&size| size != UVec2::ZERO).unwrap_or(room);
    let part = picture.part(corner, size.min(room)).ok();
    if part.is_none_or(|part| part.size() != size) {
        let message = format_args!("tile {id} reaches outside its picture; it is cut to what lies inside");
        reader.warn(WarningKind::OutsidePicture, message);
    }
    Ok(part)
}
