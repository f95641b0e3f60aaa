//! All of a map's tilesets, and the global ids that number their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec2;

use super::tileset::{MAX_ID, Tileset, TilesetFiles};
use super::{Reader, TileData};
use crate::error::check_count;
use crate::formats::tree::Element;
use crate::{Result, TileLayer};

/// Each with its first global id, in the order of those.
pub(super) struct Tilesets(Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    pub fn load(reader: &mut Reader<'_, '_>, known: &mut TilesetFiles, owner: &Element) -> Result<Self> {
        let (mut sets, mut tiles) = (Vec::new(), 0);
        for element in owner.all("tileset") {
            let set = Tileset::load(reader, known, element)?;
            tiles += set.pictures.len() as u64;
            check_count("the number of tiles in all tilesets", tiles, 0, MAX_ID.into())?;
            sets.push((element.get("firstgid")?, set));
        }
        sets.sort_by_key(|(first, _)| *first);
        Ok(Self(sets))
    }

    /// The tileset that has the tile of a global id, and the tile's id in it.
    pub fn find(&self, global: u32) -> Option<(&Rc<Tileset>, u32)> {
        let (first, set) = self.0[..self.0.partition_point(|(first, _)| *first <= global)].last()?;
        set.has(global - first).then_some((set, global - first))
    }

    /// The global id of the tile `id` of `set`, if that is one of these.
    pub fn global_id(&self, set: &Rc<Tileset>, id: u32) -> Option<u32> {
        self.0.iter().find(|(_, own)| Rc::ptr_eq(own, set))?.0.checked_add(id)
    }

    /// Gives `layer` every tile under its global id.
    pub fn add_tiles_to(&self, layer: &mut TileLayer, cell: Vec2) -> Result<()> {
        layer.forget_pictures();
        for (first, set, count) in self.with_counts() {
            for (&id, &picture) in set.pictures.range(..count) {
                check_count("a tile's global id", u64::from(first + id), 1, MAX_ID.into())?;
                let room = if set.fits_cells { cell } else { picture.size().as_vec2() };
                layer.put_picture(first + id, picture, set.clips.get(&id), set.fit(room))?;
            }
        }
        Ok(())
    }

    /// What is said of each tile, by its global id.
    pub fn data(&self) -> BTreeMap<u32, TileData> {
        let all = self.with_counts().flat_map(|(first, set, count)| {
            set.data.range(..count).map(move |(id, data)| (first + id, data.clone()))
        });
        all.collect()
    }

    /// Each with how many ids are its own. A picture that has grown has more tiles than the map left room for.
    fn with_counts(&self) -> impl Iterator<Item = (u32, &Tileset, u32)> {
        let ends = self.0.iter().skip(1).map(|(next, _)| *next).chain([u32::MAX]);
        self.0.iter().zip(ends).map(|((first, set), end)| (*first, &**set, end - first))
    }
}
