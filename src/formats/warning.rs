//! Faults in a file that did not stop it from loading.

use std::fmt;
use std::path::PathBuf;

/// Something that a [`Loader`](crate::Loader) left out or corrected, as the file's editor would.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Warning {
    /// The file that has the fault.
    pub path: PathBuf,
    /// What kind of fault it is.
    pub kind: WarningKind,
    /// What is wrong, and what was done about it.
    pub message: String,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A cell, an object or an animation names a tile that no tileset has.
    MissingTile,
    /// A picture, tileset or other file that nothing visible uses could not be loaded.
    MissingFile,
    /// A tag or an animation names a frame that the file lacks.
    MissingFrame,
    /// A frame or a tile reaches outside its picture.
    OutsidePicture,
    /// A value is not of its type, or could mean two things.
    BadValue,
    /// Something that is not supported, and that nothing visible uses, was left out.
    Unsupported,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{}': {}", self.path.display(), self.message)
    }
}
