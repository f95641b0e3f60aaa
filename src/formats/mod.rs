//! Files, turned into the crate's own types. Nothing else in the library depends on them.

mod effect;
mod loader;
mod sheet;
mod tiled;
mod tree;
mod warning;

use std::path::Path;

pub use self::loader::Loader;
pub use self::sheet::{SheetFrame, SpriteSheet};
pub use self::tiled::{Map, MapLayer, Object, Outline, Properties, Property, TileData};
pub use self::warning::{Warning, WarningKind};
use crate::Result;

/// A file of art, of whichever kind it turned out to be.
#[derive(Clone, Debug)]
pub enum Document {
    /// From Tiled.
    Map(Map),
    /// From Aseprite, or an atlas.
    Sheet(SpriteSheet),
}

impl Loader<'_> {
    /// Loads a [map](Self::map) or a [sheet](Self::sheet), as the file's content says. A file with one of
    /// Tiled's extensions is always read as a map.
    ///
    /// # Errors
    /// As those.
    pub fn document(&mut self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let bytes = loader.bytes(path)?;
            // A binary file would be slow to look through as text.
            if !sheet::is_aseprite(&bytes) && tiled::is_from_tiled(path, &bytes) {
                tiled::load(loader, path, bytes).map(Document::Map)
            } else {
                sheet::load(loader, path, &bytes).map(Document::Sheet)
            }
        })
    }
}
