//! Reads a file, and the files that it names.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Component, Path, PathBuf};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, Limits, RgbaImage};

use crate::error::check_size;
use crate::{Atlas, Color, Error, Picture, Result, Warning, WarningKind};

const MAX_FILE_BYTES: u64 = 256 << 20;
/// Checked in a picture's header, before any memory is taken for pixels.
pub(super) const MAX_PICTURE_SIDE: u32 = 16_384;

type Resolver<'a> = Box<dyn FnMut(&Path) -> io::Result<Vec<u8>> + 'a>;

/// How a picture's pixels are taken.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reading {
    /// Turned as its EXIF data says, as a viewer shows it.
    Upright,
    /// As they are stored, which is how editors cut tiles and frames from them. One colour may stand for transparency.
    Stored { color_key: Option<Color> },
}

/// Loads files into an atlas. Each picture is added once, however many files name it.
///
/// A file that fails to load leaves nothing behind in the atlas.
pub struct Loader<'a> {
    pub(super) atlas: &'a mut Atlas,
    resolver: Resolver<'a>,
    /// Whether names are those of files on disk, in any letter case.
    is_on_disk: bool,
    /// Whether frames stay trimmed, and share pixels.
    pub(super) trims: bool,
    files: Vec<PathBuf>,
    added: Vec<Picture>,
    warnings: Vec<Warning>,
    /// The same, to find repeats.
    warned: HashSet<Warning>,
    known: HashMap<(PathBuf, Reading), Picture>,
}

impl<'a> Loader<'a> {
    /// A loader that reads from disk. Where no file has exactly the name asked for, letter case is ignored.
    pub fn new(atlas: &'a mut Atlas) -> Self {
        Self { is_on_disk: true, ..Self::with_resolver(atlas, read_from_disk) }
    }

    /// A loader that gets every file's bytes from `resolver`: for embedded files, archives or a browser.
    /// The paths that it is given have forward slashes, and no `.` or `..` that can be left out.
    pub fn with_resolver(
        atlas: &'a mut Atlas,
        resolver: impl FnMut(&Path) -> io::Result<Vec<u8>> + 'a,
    ) -> Self {
        Self {
            atlas,
            resolver: Box::new(resolver),
            is_on_disk: false,
            trims: true,
            files: Vec::new(),
            added: Vec::new(),
            warnings: Vec::new(),
            warned: HashSet::new(),
            known: HashMap::new(),
        }
    }

    /// This loader, giving each frame of a sheet all of its pixels, trimmed or repeated though it be. That
    /// takes more memory, and is for frames that are painted on, changed one by one, or drawn by a
    /// [shader](crate::Shaders) that needs their margin.
    #[must_use]
    pub fn untrimmed(self) -> Self {
        Self { trims: false, ..self }
    }

    /// Every file that it has tried to read, named as it is on disk: those to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Every picture that it has added: those to remove when they are no longer wanted.
    pub fn pictures(&self) -> &[Picture] {
        &self.added
    }

    /// What it has left out of the files that it loaded, or corrected in them: each fault once, in order.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Reads a picture without adding it to the atlas. A photograph is turned upright, as its EXIF data says.
    ///
    /// # Errors
    /// If the bytes are not a PNG, JPEG, WebP, GIF or BMP picture, or a side is longer than 16,384 pixels.
    pub fn decode(bytes: &[u8]) -> Result<RgbaImage> {
        decode(bytes, Reading::Upright)
    }

    /// Loads a picture, upright.
    ///
    /// # Errors
    /// [`Error::File`], with the cause.
    pub fn picture(&mut self, path: impl AsRef<Path>) -> Result<Picture> {
        self.read_picture(path.as_ref(), Reading::Upright)
    }

    /// Runs `load`. If that fails, it takes back what was added, and has the error name `path`.
    pub(super) fn attempt<T>(&mut self, path: &Path, load: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (kept, warnings) = (self.added.len(), self.warnings.len());
        load(self).map_err(|cause| {
            self.warnings.drain(warnings..).for_each(|warning| _ = self.warned.remove(&warning));
            for picture in self.added.drain(kept..) {
                let _ = self.atlas.remove(picture);
            }
            self.known.retain(|_, picture| self.atlas.check(picture.entry).is_ok());
            Error::File { path: path.into(), cause: Box::new(cause) }
        })
    }

    /// Notes a fault in the file at `path`, unless it has been noted already.
    pub(super) fn warn(&mut self, path: &Path, kind: WarningKind, message: impl Into<String>) {
        let warning = Warning { path: path.into(), kind, message: message.into() };
        if self.warned.insert(warning.clone()) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn bytes(&mut self, path: &Path) -> Result<Vec<u8>> {
        let found = self.is_on_disk.then(|| in_any_case(path)).flatten();
        let path = found.as_deref().unwrap_or(path);
        if !self.files.iter().rev().take(64).any(|file| file == path) {
            self.files.push(path.into());
        }
        (self.resolver)(path).map_err(invalid)
    }

    pub(super) fn text(&mut self, path: &Path) -> Result<String> {
        Ok(text_of(&self.bytes(path)?).into_owned())
    }

    pub(super) fn read_picture(&mut self, path: &Path, reading: Reading) -> Result<Picture> {
        if let Some(&picture) = self.known.get(&(path.into(), reading)) {
            return Ok(picture);
        }
        let picture = self.attempt(path, |loader| {
            let image = decode(&loader.bytes(path)?, reading)?;
            loader.add(&image, if let Reading::Stored { color_key } = reading { color_key } else { None })
        })?;
        self.known.insert((path.into(), reading), picture);
        Ok(picture)
    }

    pub(super) fn add(&mut self, image: &RgbaImage, color_key: Option<Color>) -> Result<Picture> {
        self.atlas.add_keyed(image, color_key).inspect(|&picture| self.added.push(picture))
    }
}

pub(super) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

pub(super) fn decode(bytes: &[u8], reading: Reading) -> Result<RgbaImage> {
    let mut reader = ImageReader::new(io::Cursor::new(bytes)).with_guessed_format().map_err(invalid)?;
    if reader.format().is_none() {
        return Err(invalid("it is not a PNG, JPEG, WebP, GIF or BMP picture"));
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * u64::from(MAX_PICTURE_SIDE).pow(2));
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    check_size("the picture", decoder.dimensions().into(), MAX_PICTURE_SIDE)?;
    // Damaged EXIF data is no reason to refuse the pixels.
    let orientation = decoder.orientation().ok().filter(|_| reading == Reading::Upright);
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(image.into_rgba8())
}

/// An error about what a file holds.
pub(super) fn invalid(problem: impl ToString) -> Error {
    Error::Invalid(problem.to_string())
}

/// The same, with the line that byte `offset` of `text` is on.
pub(super) fn invalid_at(text: &str, offset: usize, problem: impl std::fmt::Display) -> Error {
    invalid(format!(
        "line {}: {problem}",
        1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    ))
}

/// The file that `file` means by `name`.
pub(super) fn beside(file: &Path, name: &str) -> PathBuf {
    let name = name.strip_prefix("file://").unwrap_or(name);
    let (joined, mut tidy) = (file.with_file_name("").join(name.replace('\\', "/")), PathBuf::new());
    for part in joined.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => drop(tidy.pop()),
            _ => tidy.push(part),
        }
    }
    tidy
}

fn read_from_disk(path: &Path) -> io::Result<Vec<u8>> {
    // A device or a pipe might never end.
    match path.metadata()? {
        found if !found.is_file() => Err(io::Error::other("it is not a file")),
        found if found.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)))
        }
        _ => std::fs::read(path),
    }
}

/// Files made on Windows or macOS often name others in another letter case.
fn in_any_case(path: &Path) -> Option<PathBuf> {
    if path.as_os_str().is_empty() || path.exists() {
        return Some(path.into());
    }
    let (folder, name) = (in_any_case(path.parent()?)?, path.file_name()?.to_string_lossy().to_lowercase());
    let entries = folder.join(".").read_dir().ok()?.flatten().map(|entry| entry.file_name());
    Some(folder.join(entries.filter(|entry| entry.to_string_lossy().to_lowercase() == name).min()?))
}
