//! Pictures shown in turn.

use std::borrow::Borrow;
use std::sync::Arc;

use crate::error::check_range;
use crate::{Error, Picture, Result};

/// Durations and steps are `f32`s, so a sum of steps can fall just short of a frame's start.
const ROUNDING: f64 = 2e-5;
const SHORTEST_FRAME: f32 = 0.001;
const LONGEST_FRAME: f32 = 3600.0;

/// Pictures and how long each shows. It keeps no time of its own, so a crowd can share one.
///
/// It loops unless it is made to play [`once`](Self::once). Clones share their frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Each picture, and the time at which it ends.
    frames: Arc<[(Picture, f64)]>,
    loops: bool,
}

impl Clip {
    /// A clip that shows each of `frames` for `seconds_per_frame`.
    ///
    /// # Errors
    /// As [`Self::timed`].
    pub fn new(frames: impl IntoIterator<Item = Picture>, seconds_per_frame: f32) -> Result<Self> {
        Self::timed(frames.into_iter().map(|picture| (picture, seconds_per_frame)))
    }

    /// A clip whose frames each have their own duration in seconds.
    ///
    /// # Errors
    /// If there are no frames, or a duration is not from a millisecond to an hour.
    pub fn timed(frames: impl IntoIterator<Item = (Picture, f32)>) -> Result<Self> {
        let frames = Vec::from_iter(frames);
        frames.iter().try_for_each(|&(_, seconds)| {
            check_range("a frame's duration", seconds, SHORTEST_FRAME, LONGEST_FRAME)
        })?;
        if frames.is_empty() {
            return Err(Error::EmptyClip);
        }
        Ok(Self::of(frames.into_iter().map(|(picture, seconds)| (picture, seconds.into())), true))
    }

    /// The clip called `name` among named `frames`, in the order of their numbers.
    ///
    /// The clip `walk` takes `walk_2`, `Walk 10.png` and `walk`, but not `walk_left_1`.
    ///
    /// # Errors
    /// If no frame is of that name, and as [`Self::timed`].
    pub fn named(
        frames: impl IntoIterator<Item = (impl AsRef<str>, impl Borrow<Picture>)>,
        name: &str,
        seconds_per_frame: f32,
    ) -> Result<Self> {
        let numbered = frames.into_iter().filter_map(|(frame_name, picture)| {
            Some((number_in(frame_name.as_ref(), name)?, frame_name, *picture.borrow()))
        });
        let mut found = Vec::from_iter(numbered);
        if found.is_empty() {
            return Err(Error::UnknownClip(name.into()));
        }
        found.sort_by(|one, other| (one.0, one.1.as_ref()).cmp(&(other.0, other.1.as_ref())));
        Self::new(found.into_iter().map(|(.., picture)| picture), seconds_per_frame)
    }

    /// This clip, holding its last frame instead of looping.
    #[must_use]
    pub fn once(self) -> Self {
        Self { loops: false, ..self }
    }

    /// This clip, last frame first.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self::of(self.durations().rev(), self.loops)
    }

    /// This clip there and back, showing neither end twice.
    #[must_use]
    pub fn ping_pong(self) -> Self {
        let back = self.durations().skip(1).rev().skip(1);
        Self::of(self.durations().chain(back), self.loops)
    }

    /// Whether it starts again at its end.
    pub fn loops(&self) -> bool {
        self.loops
    }

    /// The seconds that one pass takes.
    pub fn duration(&self) -> f32 {
        self.end() as f32
    }

    /// The picture that shows `seconds` after the start.
    pub fn frame_at(&self, seconds: f32) -> Picture {
        self.picture_at(seconds.into())
    }

    /// The nearest duration that a frame can have to what a file gives.
    #[cfg(feature = "formats")]
    pub(crate) fn frame_seconds(milliseconds: f32) -> f32 {
        (milliseconds / 1000.0).clamp(SHORTEST_FRAME, LONGEST_FRAME)
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = Picture> {
        self.frames.iter().map(|&(picture, _)| picture)
    }

    fn of(durations: impl Iterator<Item = (Picture, f64)>, loops: bool) -> Self {
        let ends = durations.scan(0.0, |end, (picture, seconds)| {
            *end += seconds;
            Some((picture, *end))
        });
        Self { frames: ends.collect(), loops }
    }

    fn durations(&self) -> impl DoubleEndedIterator<Item = (Picture, f64)> + ExactSizeIterator {
        let start_of = |index: usize| index.checked_sub(1).map_or(0.0, |before| self.frames[before].1);
        self.frames.iter().enumerate().map(move |(index, &(picture, end))| (picture, end - start_of(index)))
    }

    fn end(&self) -> f64 {
        self.frames[self.frames.len() - 1].1
    }

    fn picture_at(&self, seconds: f64) -> Picture {
        let time = if self.loops { (seconds + ROUNDING) % self.end() } else { seconds + ROUNDING };
        let index = self.frames.partition_point(|&(_, end)| end <= time);
        self.frames[index.min(self.frames.len() - 1)].0
    }
}

/// The place of `frame` in `clip`, if its name is the clip's with only a number and an extension added.
fn number_in(frame: &str, clip: &str) -> Option<u64> {
    let (frame, clip) = (frame.to_lowercase(), clip.to_lowercase());
    let rest = frame.strip_prefix(&clip)?;
    let is_extension = |text: &str| text.starts_with(char::is_alphabetic);
    let rest = rest.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(rest, |(stem, _)| stem);
    let number = rest.trim_matches(['_', '-', ' ', '.', '/', '\\', '(', ')']);
    // Frame 10 is not frame 0 of the clip `hero1`.
    let splits_a_number =
        clip.ends_with(|last: char| last.is_ascii_digit()) && rest.starts_with(char::is_numeric);
    if number.is_empty() { Some(0) } else { number.parse().ok().filter(|_| !splits_a_number) }
}

/// A [`Clip`] that is playing.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    clip: Clip,
    seconds: f64,
}

impl Animation {
    /// Starts `clip`.
    pub fn new(clip: &Clip) -> Self {
        Self { clip: clip.clone(), seconds: 0.0 }
    }

    /// Starts `clip` from its first frame, unless it is the one playing.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            *self = Self::new(clip);
        }
    }

    /// Goes back to the first frame.
    pub fn reset(&mut self) {
        self.seconds = 0.0;
    }

    /// Lets `seconds` pass, and returns whether the clip came to its end in that time: once for a
    /// clip that plays once, and on every lap for a loop. Negative and endless times are ignored.
    pub fn advance(&mut self, seconds: f32) -> bool {
        if self.is_finished() || !(0.0..f32::INFINITY).contains(&seconds) {
            return false;
        }
        self.seconds += f64::from(seconds);
        let ended = self.seconds + ROUNDING >= self.clip.end();
        if ended && self.clip.loops {
            self.seconds = (self.seconds + ROUNDING) % self.clip.end() - ROUNDING;
        }
        ended
    }

    /// Whether a clip that plays once has shown its last frame for its full time.
    pub fn is_finished(&self) -> bool {
        !self.clip.loops && self.seconds + ROUNDING >= self.clip.end()
    }

    /// The picture to draw now.
    pub fn frame(&self) -> Picture {
        self.clip.picture_at(self.seconds)
    }
}

#[cfg(test)]
mod tests {
    use glam::{UVec2, uvec2};
    use proptest::prelude::*;

    use super::*;

    /// Frames that can be told by their width: 1, 2, 3…
    fn clip(durations: &[f32]) -> Clip {
        let picture = |width| Picture::WHITE.cut(UVec2::ZERO, uvec2(width, 1));
        Clip::timed((1..).map(picture).zip(durations.iter().copied())).unwrap()
    }

    fn shown(clip: &Clip, step: f32, steps: usize) -> String {
        let mut animation = Animation::new(clip);
        let mut next = || {
            let width = animation.frame().size().x;
            format!("{width}{}", if animation.advance(step) { "|" } else { "" })
        };
        (0..steps).map(|_| next()).collect()
    }

    #[test]
    fn every_way_to_play_shows_its_frames_and_signals_its_end() {
        let forwards = clip(&[0.1, 0.2, 0.1]);
        assert_eq!(shown(&forwards, 0.1, 9), "1223|1223|1");
        assert_eq!(shown(&forwards.clone().once(), 0.1, 7), "1223|333");
        assert_eq!(shown(&clip(&[0.2, 0.1, 0.1]).reversed(), 0.1, 5), "3211|3");
        assert_eq!(shown(&forwards.clone().ping_pong(), 0.1, 8), "122322|12");
        assert_eq!(shown(&clip(&[0.1]).ping_pong(), 0.1, 2), "1|1|");
        assert_eq!(forwards.duration(), 0.4);
    }

    #[test]
    fn a_clip_starts_afresh_when_entered_and_not_while_it_plays() {
        let (run, jump) = (clip(&[0.1; 3]), clip(&[0.1; 2]).once());
        let mut animation = Animation::new(&run);
        animation.advance(0.15);
        animation.play(&run);
        assert_eq!(animation.frame().size().x, 2);
        animation.play(&jump);
        assert_eq!(animation.frame().size().x, 1);
        assert!(!animation.advance(f32::NAN) && !animation.advance(-1.0));
        assert!(animation.advance(1e9) && animation.is_finished());
        animation.reset();
        assert!(!animation.is_finished() && animation.frame().size().x == 1);
    }

    #[test]
    fn named_frames_play_in_the_order_of_their_numbers() {
        let names =
            ["walk_10.png", "walk_left_1", "Walk 2.PNG", "walk", "walker", "walk/003", "hero10", "hero1_7"];
        let frames = || {
            names
                .iter()
                .zip(1..)
                .map(|(name, width)| (name, Picture::WHITE.cut(UVec2::ZERO, uvec2(width, 1))))
        };
        assert_eq!(shown(&Clip::named(frames(), "walk", 0.1).unwrap(), 0.1, 4), "4361|");
        assert_eq!(shown(&Clip::named(frames(), "hero1", 0.1).unwrap(), 0.1, 1), "8|");
        assert!(Clip::named(frames(), "run", 0.1).unwrap_err().to_string().contains("'run'"));
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(128))]

        #[test]
        fn the_step_length_makes_no_difference(
            durations in prop::collection::vec(1u32..300, 1..8),
            steps in prop::collection::vec(0u32..900, 1..40),
        ) {
            let seconds = |milliseconds: u32| milliseconds as f32 / 1000.0;
            let mut animation = Animation::new(&clip(&Vec::from_iter(durations.iter().copied().map(seconds))));
            let timeline: Vec<u32> = (1..).zip(&durations).flat_map(|(frame, &length)| vec![frame; length as usize]).collect();
            let mut now = 0;
            for step in steps {
                let ended = animation.advance(seconds(step));
                prop_assert_eq!(ended, now + step as usize >= timeline.len());
                now = (now + step as usize) % timeline.len();
                prop_assert_eq!(animation.frame().size().x, timeline[now]);
            }
        }
    }
}
