//! All of a map's tilesets, and the global ids that number their tiles.

use std::path::Path;

use glam::{Vec2, vec2};

use super::tileset::{MAX_ID, Tileset};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Loader, Picture, Result, TileLayer};

/// Each with its first global id, in the order of those.
pub(super) struct Tilesets(pub Vec<(u32, Tileset)>);

impl Tilesets {
    pub fn load(loader: &mut Loader<'_>, file: &Path, owner: &Element) -> Result<Self> {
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
    pub fn find(&self, global: u32) -> Result<(&Tileset, u32, Picture)> {
        let set = self.0.iter().rfind(|(first, _)| *first <= global);
        let found =
            set.and_then(|(first, set)| Some((set, global - first, *set.pictures.get(&(global - first))?)));
        found.ok_or_else(|| invalid(format!("no tileset has tile {global}")))
    }

    /// Gives `layer` every tile under its global id.
    pub fn furnish(&self, layer: &mut TileLayer, cell: Vec2) -> Result<()> {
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
