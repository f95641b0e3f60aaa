//! Snow caps: sprites that show as far as a cover is deep beneath them.
//!
//! They are sorted among other sprites, so a draw call for each would break a scene into hundreds. Their
//! shader draws plain sprites too, and one bit of the instance tells the two apart.

use std::ops::Range;

use super::CoverId;
use crate::sprite::Instance;

/// The bit of an instance's layer that marks a cap, as in `shaders/cover/caps.wesl`.
pub(super) const CAP: u16 = 0x8000;

/// Which of a frame's sprites are caps, and of which covers, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caps(Vec<(u32, CoverId)>);

impl Caps {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Makes the last of `sprites` a cap.
    pub fn mark_last(&mut self, sprites: &mut [Instance], cover: CoverId) {
        if let [earlier @ .., last] = sprites {
            last.layer |= CAP;
            self.0.push((earlier.len() as u32, cover));
        }
    }

    /// Cuts `range` into parts that have the caps of one cover at most. Unless plain sprites may be `mixed`
    /// with caps, they are parts of their own.
    pub fn split(
        &self,
        range: Range<u32>,
        mixed: bool,
    ) -> impl Iterator<Item = (Range<u32>, Option<CoverId>)> {
        let [first, end] = [range.start, range.end].map(|index| self.0.partition_point(|cap| cap.0 < index));
        let mut groups = self.0[first..end]
            .chunk_by(move |one, next| one.1 == next.1 && (mixed || one.0 + 1 == next.0))
            .peekable();
        let mut start = range.start;
        std::iter::from_fn(move || {
            let (end, cover) = match groups.next_if(|group| mixed || group[0].0 == start) {
                Some(group) if !mixed => (start + group.len() as u32, Some(group[0].1)),
                group => (groups.peek().map_or(range.end, |next| next[0].0), group.map(|group| group[0].1)),
            };
            (start < range.end).then(|| (std::mem::replace(&mut start, end)..end, cover))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn parts_fill_the_range_and_each_cap_is_drawn_with_its_own_cover(
            sprites in prop::collection::vec(prop::option::of(0u64..2), 1..20),
            start in 0u32..4,
            mixed: bool,
        ) {
            let cover_of = |index: u32| Some(CoverId::from(slotmap::KeyData::from_ffi(sprites[index as usize]?)));
            let range = start.min(sprites.len() as u32)..sprites.len() as u32;
            let caps = Caps((0..range.end).filter_map(|index| Some((index, cover_of(index)?))).collect());
            let parts = Vec::from_iter(caps.split(range.clone(), mixed));
            prop_assert!(parts.iter().flat_map(|part| part.0.clone()).eq(range));
            prop_assert!(parts.array_windows().all(|[one, next]| one.1 != next.1));
            for (mut part, cover) in parts {
                prop_assert!(part.all(|index| cover_of(index) == cover || mixed && cover_of(index).is_none()));
            }
        }
    }
}
