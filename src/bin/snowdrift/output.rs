//! Files that are written whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tempfile::NamedTempFile;

use crate::interrupt;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// A place that a result will go to, known to be writable before the work begins.
pub enum Output {
    Stdout,
    Stderr,
    /// Replaced by a finished temporary file.
    File(PathBuf),
    /// A device, a pipe or an open descriptor, which is added to and never replaced.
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
        let target = follow_links(path)?;
        match (descriptor_of(&target), target.metadata()) {
            (Some(1), _) => return Ok(Self::Stdout),
            (Some(2), _) => return Ok(Self::Stderr),
            (_, Ok(found)) if found.is_dir() => bail!("it is a folder"),
            (Some(_), Ok(_)) => return Ok(Self::Stream(target)),
            (None, Ok(found)) if !found.is_file() => return Ok(Self::Stream(target)),
            (None, Ok(_)) => drop(OpenOptions::new().append(true).open(&target)?),
            (None, Err(error)) if error.kind() == ErrorKind::NotFound => {}
            (_, Err(error)) => return Err(error.into()),
        }
        tempfile::tempfile_in(folder_of(&target))?;
        Ok(Self::File(target))
    }

    /// Whether writing both would lose or garble one.
    pub fn is_same_place(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Stdout, Self::Stdout))
            || matches!((self, other), (Self::File(one), Self::File(other)) if one == other)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        match self {
            Self::File(_) => self.write_with(|file| Ok(file.write_all(bytes)?)),
            _ => self.deliver(bytes),
        }
    }

    /// Saves what `fill` writes, once it has all been written.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let spooled = match self {
            Self::File(path) => spool(folder_of(path), path, fill),
            _ => spool(&std::env::temp_dir(), &std::env::temp_dir(), fill),
        };
        self.deliver(spooled?)
    }

    pub fn write_json(&self, value: &impl serde::Serialize) -> Result<()> {
        self.write((serde_json::to_string_pretty(value)? + "\n").as_bytes())
    }

    fn deliver(&self, mut whole: impl Read) -> Result<()> {
        match self {
            Self::Stdout => match io::copy(&mut whole, &mut io::stdout()) {
                // A reader such as `head` has seen enough.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                copied => copied.map(drop).context("cannot write to standard output"),
            },
            Self::Stderr => Ok(io::copy(&mut whole, &mut io::stderr()).map(drop)?),
            Self::Stream(path) => {
                let stream = OpenOptions::new().append(true).open(path);
                stream
                    .and_then(|mut stream| io::copy(&mut whole, &mut stream))
                    .map(drop)
                    .context(cannot_write(path))
            }
            Self::File(path) => replace(path, whole).context(cannot_write(path)),
        }
    }
}

/// Prints a line on standard error. If that is gone, the work still goes on.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// Saves to `STEM.png`, or to the first of `STEM-2.png`, `STEM-3.png`… that is free.
pub fn write_new_png(stem: &str, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<PathBuf> {
    let (here, mut path) = (Path::new("."), PathBuf::from(format!("{stem}.png")));
    let whole = spool(here, &path, fill)?;
    let _unbroken = interrupt::hold_off()?;
    let mut file = named_copy(here, whole).context(cannot_write(&path))?;
    for number in 2.. {
        match file.persist_noclobber(&path) {
            Ok(_) => break,
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                (file, path) = (taken.file, format!("{stem}-{number}.png").into());
            }
            Err(failure) => return Err(failure.error).context(cannot_write(&path)),
        }
    }
    Ok(path)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write '{}'", path.display())
}

/// Where `path` leads, even if nothing is there yet, so that links stay links and two ways to one place look the same.
/// It stops at a descriptor, whose link names a file that others are writing to as well.
fn follow_links(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let name = path.file_name().filter(|_| !path.to_string_lossy().ends_with(std::path::is_separator));
        path = folder_of(&path).canonicalize()?.join(name.context("it is a folder")?);
        if descriptor_of(&path).is_some() {
            return Ok(path);
        }
        if !path.is_symlink() {
            // With the letter case that it has on disk, where that may differ.
            return Ok(path.canonicalize().unwrap_or(path));
        }
        path = folder_of(&path).join(path.read_link()?);
    }
    bail!("its links go round in a circle")
}

/// The N of `/dev/fd/N`, which on Linux leads into `/proc`.
fn descriptor_of(path: &Path) -> Option<u32> {
    let is_own = Path::new("/dev/fd").canonicalize().is_ok_and(|own| folder_of(path) == own);
    path.file_name()?.to_str()?.parse().ok().filter(|_| is_own)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// What `fill` writes, in a file of `folder` that has no name, and so is gone however the program ends.
fn spool(folder: &Path, purpose: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<File> {
    let filled = || {
        let mut file = BufWriter::new(tempfile::tempfile_in(folder)?);
        fill(&mut file)?;
        file.rewind()?;
        anyhow::Ok(file.into_inner()?)
    };
    // A failure of the renderer is not the file's.
    filled().map_err(|error| {
        if error.is::<snowdrift::Error>() { error } else { error.context(cannot_write(purpose)) }
    })
}

fn replace(path: &Path, whole: impl Read) -> Result<()> {
    let _unbroken = interrupt::hold_off()?;
    let file = named_copy(folder_of(path), whole)?;
    if let Ok(old) = path.metadata() {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // A new file would leave the old one's other names behind, or take it from its owner.
            if old.nlink() > 1 || fchown(file.as_file(), Some(old.uid()), Some(old.gid())).is_err() {
                return Ok(io::copy(&mut file.reopen()?, &mut File::create(path)?).map(drop)?);
            }
        }
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path).map_err(|failure| failure.error)?;
    Ok(())
}

fn named_copy(folder: &Path, mut whole: impl Read) -> io::Result<NamedTempFile> {
    // Opened here and not by tempfile, whose files only their owner may read.
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    io::copy(&mut whole, file.as_file_mut())?;
    Ok(file)
}
