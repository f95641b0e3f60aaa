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
use self::tree::Tree;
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
    /// Loads a [map](Self::map) or a [sheet](Self::sheet), as the file's content says.
    ///
    /// # Errors
    /// As those.
    pub fn document(&mut self, path: impl AsRef<Path>) -> Result<Document> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let bytes = loader.bytes(path)?;
            if sheet::is_aseprite(&bytes) {
                return sheet::load(loader, path, &bytes).map(Document::Sheet);
            }
            let tree = Tree::parse(&loader::text_of(&bytes))?;
            if tiled::is_from_tiled(&tree) {
                tiled::load(loader, path, tree).map(Document::Map)
            } else {
                sheet::load(loader, path, &bytes).map(Document::Sheet)
            }
        })
    }
}
