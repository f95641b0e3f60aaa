//! What is kept while a map and the files that it names are read.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::RgbaImage;

use super::{data, file};
use crate::formats::loader::{Reading, beside, decode};
use crate::formats::tree::Element;
use crate::{Color, Error, Loader, Picture, Result, WarningKind};

/// More warnings of one kind are only counted, unless each names a file to look for.
const MAX_WARNINGS: u64 = 10;

/// Why a file could not be loaded. It becomes an error if something visible needs the file.
pub(super) type LoadFailure = Rc<str>;

pub(super) struct Reader<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// The one being read.
    file: PathBuf,
    warnings: Vec<(WarningKind, u64)>,
    nothing: Option<Picture>,
}

impl<'a, 'b> Reader<'a, 'b> {
    pub fn new(loader: &'a mut Loader<'b>, file: &Path) -> Self {
        Self { loader, file: file.into(), warnings: Vec::new(), nothing: None }
    }

    /// The file that the one being read means by `name`.
    pub fn path_of(&self, name: &str) -> PathBuf {
        beside(&self.file, name)
    }

    /// Has `read` read the file at `path`, whose top element must be a `tag`.
    pub fn within<T>(
        &mut self,
        path: &Path,
        tag: &str,
        read: impl FnOnce(&mut Self, &Element) -> Result<T>,
    ) -> Result<T, LoadFailure> {
        let outer = std::mem::replace(&mut self.file, path.into());
        let root = self.loader.bytes(path).and_then(|bytes| file::parse(&bytes, tag));
        let outcome = root.and_then(|root| read(self, &root));
        self.file = outer;
        outcome.map_err(|cause| self.failure(&Error::File { path: path.into(), cause: Box::new(cause) }))
    }

    /// The picture that `owner` names or holds, if it has one.
    pub fn picture_of(&mut self, owner: &Element) -> Result<Option<Picture>, LoadFailure> {
        let Some(image) = owner.child("image") else { return Ok(None) };
        let key = self.color_of(image, "trans");
        let reading = Reading::Stored { color_key: key };
        let picture = match (image.attribute("source").unwrap_or_default(), image.child("data")) {
            ("", None) => return Ok(None),
            ("", Some(embedded)) => data::base64(&embedded.text)
                .and_then(|bytes| self.loader.add(&decode(&bytes, reading)?, key))
                .map_err(|cause| Error::Invalid(format!("cannot load an embedded picture: {cause}"))),
            (source, _) => self.loader.read_picture(&self.path_of(source), reading),
        };
        picture.map(Some).map_err(|error| self.failure(&error))
    }

    pub fn color_of(&mut self, owner: &Element, name: &str) -> Option<Color> {
        let text = owner.attribute(name).filter(|text| !text.is_empty())?;
        let color = data::parse_color(text.trim());
        if color.is_none() {
            let message = format_args!("`{name}` of <{}> cannot be '{text:.40}'; it is ignored", owner.tag);
            self.warn(WarningKind::BadValue, message);
        }
        color
    }

    /// A transparent picture.
    pub fn nothing(&mut self) -> Result<Picture> {
        let picture = self.nothing.map_or_else(|| self.loader.add(&RgbaImage::new(1, 1), None), Ok)?;
        Ok(*self.nothing.insert(picture))
    }

    /// Notes a fault in the file being read.
    pub fn warn(&mut self, kind: WarningKind, message: impl Display) {
        let index = self.warnings.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            self.warnings.push((kind, 0));
            self.warnings.len() - 1
        });
        self.warnings[index].1 += 1;
        if self.warnings[index].1 <= MAX_WARNINGS {
            self.loader.warn(&self.file, kind, message.to_string());
        }
    }

    /// Reports the warnings that were only counted.
    pub fn finish(self) {
        for (kind, count) in self.warnings.into_iter().filter(|(_, count)| *count > MAX_WARNINGS) {
            let faults = match kind {
                WarningKind::MissingTile => "tiles that no tileset has",
                WarningKind::OutsidePicture => "tiles outside their pictures",
                WarningKind::BadValue => "bad values",
                _ => "things that were left out",
            };
            let message = format!("warnings of {faults}: {} more are not listed", count - MAX_WARNINGS);
            self.loader.warn(&self.file, kind, message);
        }
    }

    /// The warning is true if the load succeeds, and is taken back with the rest if not.
    fn failure(&mut self, error: &Error) -> LoadFailure {
        self.loader.warn(&self.file, WarningKind::MissingFile, format!("{error}; nothing visible needs it"));
        error.to_string().into()
    }
}
