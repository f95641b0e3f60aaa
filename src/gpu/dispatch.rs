//! Keeps each dispatch short. A driver resets a GPU that spends about two seconds on one.

use std::ops::Range;

/// In steps of a thread's inner loop, such as adding to a pixel.
const MOST_STEPS: f32 = (1 << 27) as f32;
/// What a thread costs besides its loop.
const STEPS_PER_THREAD: f32 = 8.0;

/// Cuts `threads`, each of which makes up to `steps`, into dispatches. All but the last are a multiple of `unit` long.
pub(crate) fn dispatch_parts(threads: Range<u32>, steps: f32, unit: u32) -> impl Iterator<Item = Range<u32>> {
    let length = ((MOST_STEPS / (STEPS_PER_THREAD + steps)) as u32 / unit).clamp(1, 65_535) * unit;
    let end = threads.end;
    threads.step_by(length as usize).map(move |start| start..end.min(start.saturating_add(length)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn parts_are_short_and_cover_every_thread_once(start in 0u32..1000, count in 1u32..1 << 30, steps in 0f32..2000.0) {
            let parts = Vec::from_iter(dispatch_parts(start..start + count, steps, 4096));
            prop_assert_eq!((parts[0].start, parts[parts.len() - 1].end), (start, start + count));
            prop_assert!(parts.array_windows().all(|[one, next]| one.end == next.start && one.len() % 4096 == 0));
            prop_assert!(parts.iter().all(|part| part.len() as f32 * steps <= MOST_STEPS));
        }
    }
}
