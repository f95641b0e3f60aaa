//! Pictures shown in turn.

use crate::error::check_range;
use crate::{Error, Picture, Result};

/// A loop of pictures. It keeps no time of its own, so a crowd can share one.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    frames: Vec<Picture>,
    seconds_per_frame: f32,
}

impl Clip {
    /// A clip that shows each of `frames` for `seconds_per_frame`.
    ///
    /// # Errors
    /// If there are no frames, or the duration is not from a millisecond to an hour.
    pub fn new(frames: impl IntoIterator<Item = Picture>, seconds_per_frame: f32) -> Result<Self> {
        check_range("a frame's duration", seconds_per_frame, 0.001, 3600.0)?;
        let frames = Vec::from_iter(frames);
        if frames.is_empty() {
            return Err(Error::EmptyClip);
        }
        Ok(Self { frames, seconds_per_frame })
    }

    /// The picture that shows `seconds` after the start.
    pub fn frame_at(&self, seconds: f32) -> Picture {
        self.frames[(seconds / self.seconds_per_frame) as usize % self.frames.len()]
    }
}
