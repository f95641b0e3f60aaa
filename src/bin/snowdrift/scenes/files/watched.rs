//! A file that is loaded again whenever it, or any file that it names, is saved.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use snowdrift::app::Context;
use snowdrift::glam::vec2;
use snowdrift::{Camera, Color, Frame, Loader, Picture, Rect, Result, Sprite, Text, Warning};

use crate::output;

/// Asking for a few files' times is cheap, and sees an editor's save however it is done.
const TICKS_BETWEEN_LOOKS: u64 = 15;

/// A command may open its file for many runs, and warns of its faults only in the first.
static WAS_OPENED: AtomicBool = AtomicBool::new(false);

type Stamp = Option<(SystemTime, u64)>;

pub struct Watched {
    pub path: PathBuf,
    files: Vec<(PathBuf, Stamp)>,
    /// Of the last load, so that a save repeats none.
    warnings: HashSet<Warning>,
    /// Of the last load that worked.
    pictures: Vec<Picture>,
    /// Shown until the next one that does.
    pub problem: Option<String>,
}

fn stamp_of(path: &Path) -> Stamp {
    path.metadata().and_then(|found| Ok((found.modified()?, found.len()))).ok()
}

impl Watched {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            files: Vec::new(),
            warnings: HashSet::new(),
            pictures: Vec::new(),
            problem: None,
        }
    }

    /// If it works, the pictures of the load before are gone, so the result must replace that one's.
    pub fn load<T>(
        &mut self,
        ctx: &mut Context<'_>,
        load: impl FnOnce(&mut Loader<'_>, &Path) -> Result<T>,
    ) -> Result<T> {
        // Taken first, so that a save during the load is seen.
        let own = (self.path.clone(), stamp_of(&self.path));
        let mut loader = Loader::new(ctx.atlas);
        let outcome = load(&mut loader, &self.path);
        let known = std::mem::replace(&mut self.warnings, loader.warnings().iter().cloned().collect());
        if !WAS_OPENED.swap(true, Ordering::Relaxed) || !self.files.is_empty() {
            let new = loader.warnings().iter().filter(|warning| !known.contains(warning));
            new.for_each(|warning| output::note(format_args!("warning: {warning}")));
        }
        self.files = loader.files().iter().map(|file| (file.clone(), stamp_of(file))).chain([own]).collect();
        let pictures = loader.pictures().to_vec();
        drop(loader);
        self.problem = outcome.as_ref().err().map(ToString::to_string);
        if outcome.is_ok() {
            let stale = std::mem::replace(&mut self.pictures, pictures);
            stale.into_iter().try_for_each(|picture| ctx.atlas.remove(picture))?;
        }
        outcome
    }

    pub fn inputs(&self) -> Vec<PathBuf> {
        self.files.iter().map(|(file, _)| file.clone()).collect()
    }

    pub fn has_changed(&self, ctx: &Context<'_>) -> bool {
        ctx.tick.is_multiple_of(TICKS_BETWEEN_LOOKS)
            && self.files.iter().any(|(file, stamp)| stamp_of(file) != *stamp)
    }

    pub fn draw_problem(&self, frame: &mut Frame) {
        let Some(problem) = &self.problem else { return };
        let zoom = (frame.size().x / 640).max(1) as f32;
        let width = frame.size().x as f32 / zoom;
        let text = Text::new(problem).at(vec2(6.0, 4.0)).wrap(width - 12.0);
        frame.camera(Camera::screen(frame.size(), zoom));
        frame
            .sprite(Sprite::rect(Rect::new(0.0, 0.0, width, text.size().y + 8.0)).tint(Color::hex(0xa01830)));
        frame.text(text);
    }
}
