//! Aseprite's tags, as clips.

use std::collections::HashMap;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::{SheetFrame, SpriteSheet};
use crate::error::check_count;
use crate::{Clip, Loader, Result, WarningKind};

const MAX_CLIP_FRAMES: u64 = 1 << 20;

pub(super) struct Tag<'a> {
    pub name: &'a str,
    /// As the editor numbers them.
    pub frames: RangeInclusive<usize>,
    pub reversed: bool,
    pub ping_pong: bool,
    /// How many times it runs through, in either direction; 0 for ever.
    pub repeats: usize,
}

impl SpriteSheet {
    /// Adds a clip for each tag, of those of its frames that the sheet has.
    pub(super) fn add_tags(&mut self, loader: &mut Loader<'_>, file: &Path, tags: &[Tag<'_>]) -> Result<()> {
        // An export that leaves out empty frames keeps the tags as they were, and the numbers in the names.
        let is_short = tags.iter().any(|tag| *tag.frames.end() >= self.frames.len());
        let has_default_names =
            self.frames.iter().all(|frame| frame.name.ends_with(".aseprite") || frame.name.ends_with(".ase"));
        let numbers = (is_short || has_default_names).then(|| numbers_with_gaps(&self.frames)).flatten();
        let named = if is_short { runs_by_tag(&self.frames) } else { HashMap::new() };
        // A file's own name may have a # too.
        let goes_by_name = tags.iter().any(|tag| named.contains_key(tag.name));
        let numbers = numbers.unwrap_or_else(|| Vec::from_iter(0..self.frames.len()));
        for tag in tags {
            let (from, to) = (*tag.frames.start(), *tag.frames.end());
            let first = numbers.partition_point(|&number| number < from);
            let numbered = first..numbers.partition_point(|&number| number <= to).max(first);
            let run = if goes_by_name { named.get(tag.name).cloned().unwrap_or_default() } else { numbered };
            let frames = &self.frames[run];
            if frames.len().checked_sub(1) != Some(to.saturating_sub(from)) {
                let (name, found) = (tag.name, frames.len());
                let message = format!(
                    "the tag '{name}' is of frames {from} to {to}, and the file has {found} of those"
                );
                loader.warn(file, WarningKind::MissingFrame, message);
            }
            let length = (frames.len() as u64).saturating_mul(tag.repeats.max(2) as u64);
            self.clip_frames = self.clip_frames.saturating_add(length);
            check_count("the number of frames in all clips", self.clip_frames, 0, MAX_CLIP_FRAMES)?;
            if !frames.is_empty() {
                self.clips.push((tag.name.into(), tag.clip(frames)?));
            }
        }
        Ok(())
    }
}

impl Tag<'_> {
    fn clip(&self, frames: &[SheetFrame]) -> Result<Clip> {
        let mut pass = Vec::from_iter(frames.iter().map(|frame| (frame.picture, frame.seconds)));
        if self.reversed {
            pass.reverse();
        }
        let mut all = pass.clone();
        for _ in 1..self.repeats {
            if self.ping_pong {
                pass.reverse();
            }
            all.extend(pass.iter().skip(self.ping_pong.into()));
        }
        let clip = Clip::timed(all)?;
        Ok(match (self.repeats, self.ping_pong) {
            (0, true) => clip.ping_pong(),
            (0, false) => clip,
            _ => clip.once(),
        })
    }
}

/// An export of some tags only names its frames after them, as in `hero #run 0.aseprite`.
fn runs_by_tag(frames: &[SheetFrame]) -> HashMap<&str, Range<usize>> {
    let mut runs = HashMap::new();
    for (index, frame) in frames.iter().enumerate() {
        let tag = frame.name.split_once(" #").and_then(|(_, rest)| rest.rsplit_once(' '));
        if let Some(run) = tag.map(|(tag, _)| runs.entry(tag).or_insert(index..index)) {
            run.end += usize::from(run.end == index);
        }
    }
    runs
}

/// The last number in each frame's name, if those rise and some are skipped. Names may count from 0 or from 1.
fn numbers_with_gaps(frames: &[SheetFrame]) -> Option<Vec<usize>> {
    let number = |frame: &SheetFrame| {
        frame
            .name
            .split(|character: char| !character.is_ascii_digit())
            .rfind(|run| !run.is_empty())?
            .parse()
            .ok()
    };
    let numbers: Vec<usize> = frames.iter().map(number).collect::<Option<_>>()?;
    let rise = numbers.is_sorted_by(|one, next| one < next);
    (rise && (numbers.last()? - numbers[0] >= numbers.len() || numbers[0] > 1)).then_some(numbers)
}
