//! How many particles a scene's effects have, which only running them can tell.

use anyhow::{Result, ensure};
use snowdrift::app::Settings;
use snowdrift::glam::UVec2;

use crate::interrupt;
use crate::launch::Launch;
use crate::scenes::{Counted, ParticleState};

/// Counting takes GPU time, so it is done in a small run of its own. No tick is skipped: a burst may be brief.
const SIZE: UVec2 = UVec2::splat(64);
const MOST_TICKS: u32 = 600;

/// Gives a launch that counts living particles the most that it has in `frames` after `warmup`.
/// Also returns whether any found no place.
pub fn take<'a>(mut launch: Launch<'a>, warmup: u32, frames: u32) -> Result<(Launch<'a>, bool)> {
    if launch.kind.counted != Counted::Living {
        return Ok((launch, false));
    }
    let mut runner = launch.offscreen(&Settings { size: SIZE, ..launch.settings() })?;
    let (frames, mut most, mut has_dropped) = (frames.min(MOST_TICKS), 0, false);
    for tick in 1..=warmup + frames {
        ensure!(!interrupt::has_come(), "interrupted");
        runner.advance(1)?;
        if tick > warmup {
            let counts = ParticleState::of(&mut runner)?;
            (most, has_dropped) = (most.max(counts.alive), counts.dropped > 0);
        }
    }
    launch.options.particles = most as u32;
    Ok((launch, has_dropped))
}
