//! Files, turned into the crate's own types. Nothing else in the library depends on them.

mod effect;
mod loader;
mod sheet;
mod tiled;
mod tree;

use std::path::Path;

pub use self::loader::Loader;
pub use self::sheet::{SheetFrame, SpriteSheet};
pub use self::tiled::{Map, MapLayer, Object, Outline, Properties, Property, TileData};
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
    /// Loads a [map](Self::map) or a [sheet](Self::sheet), as the file's content says.
    ///
    /// # Errors
    /// As those.
    pub fn document(&mut self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let bytes = loader.bytes(path)?;
            if !sheet::is_aseprite(&bytes) {
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                if ["<map", "<tileset", "<template", "\"tilewidth\""].iter().any(|mark| text.contains(mark)) {
                    return tiled::load(loader, path, &text).map(Document::Map);
                }
            }
            sheet::load(loader, path, &bytes).map(Document::Sheet)
        })
    }
}
