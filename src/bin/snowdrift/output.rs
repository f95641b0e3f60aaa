//! Files that are written whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

/// A place that a result will go to, known to be writable before the work begins.
pub enum Output {
    Stdout,
    /// Replaced by a finished temporary file.
    File(PathBuf),
    /// A device or pipe, which must be written and never replaced.
    Stream(PathBuf),
}

impl Output {
    /// `-` is standard output.
    pub fn new(path: &Path) -> Result<Self> {
        Self::probe(path).with_context(|| cannot_write(path))
    }

    fn probe(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stdout);
        }
        let target = match path.metadata() {
            Ok(found) if found.is_dir() => bail!("it is a folder"),
            Ok(found) if !found.is_file() => return Ok(Self::Stream(path.into())),
            Ok(_) => {
                OpenOptions::new().append(true).open(path)?;
                // Through any link, so that the link stays one.
                path.canonicalize()?
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                // Its folder's own name, so that two ways to one place are seen to be the same.
                let path = std::path::absolute(path)?;
                let (folder, name) = path.parent().zip(path.file_name()).ok_or(error)?;
                folder.canonicalize()?.join(name)
            }
            Err(error) => return Err(error.into()),
        };
        temporary_beside(&target)?;
        Ok(Self::File(target))
    }

    /// Whether writing both would lose or garble one.
    pub fn is_same_place(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Stdout, Self::Stdout))
            || matches!((self, other), (Self::File(one), Self::File(other)) if one == other)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Stdout => Ok(std::io::stdout().write_all(bytes)?),
            Self::Stream(path) => std::fs::write(path, bytes).with_context(|| cannot_write(path)),
            Self::File(path) => replace(path, bytes).with_context(|| cannot_write(path)),
        }
    }

    pub fn write_json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.write((serde_json::to_string_pretty(value)? + "\n").as_bytes())
    }
}

/// Saves to `STEM.png`, or to the first of `STEM-2.png`, `STEM-3.png`… that is free.
pub fn write_new_png(stem: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut path = PathBuf::from(format!("{stem}.png"));
    for number in 2.. {
        match File::create_new(&path).and_then(|mut file| file.write_all(bytes)) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                path = format!("{stem}-{number}.png").into()
            }
            Err(error) => return Err(error).context(cannot_write(&path)),
        }
    }
    Ok(path)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'", path.display())
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = temporary_beside(path)?;
    file.as_file_mut().write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn temporary_beside(path: &Path) -> std::io::Result<NamedTempFile> {
    // Opened here and not by tempfile, whose files only their owner may read.
    tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| File::create_new(name))
}
