//! Things that are drawn in order of depth instead of call order.

use glam::Vec2;

use super::{Batched, Frame};
use crate::{CoverId, EffectId, Rect, SnowId, Sprite};

#[derive(Clone, Copy, Debug)]
enum Item {
    Sprite(Batched),
    SnowCap(CoverId, Batched),
    Particles(SnowId),
    Effect(EffectId),
}

/// What [`Frame::sorted`] collects. Greater depths are drawn later, and equal ones in call order.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    items: Vec<Item>,
    /// A depth in the high half and an index in the low, so that any sort is a stable one.
    keys: Vec<u64>,
    /// What the camera shows.
    pub(super) visible: Rect,
}

impl Layer {
    /// Adds a sprite at its [`depth`](Sprite::depth), which is its y unless it was given one.
    #[inline]
    pub fn sprite(&mut self, sprite: Sprite) {
        self.add_if_visible(&sprite, Batched::of(&sprite), Item::Sprite);
    }

    /// Adds a [snow cap](Frame::snow_cap), sorted like a sprite.
    pub fn snow_cap(&mut self, cover: CoverId, cap: Sprite) {
        self.add_if_visible(&cap, Batched::unstyled(&cap), |cap| Item::SnowCap(cover, cap));
    }

    /// Adds a whole snowfall at one `depth`, such as the y of the ground that it swirls over.
    pub fn particles(&mut self, snow: SnowId, depth: f32) {
        self.add(depth, Item::Particles(snow));
    }

    /// Adds a whole effect at one `depth`, such as the y of its position.
    pub fn effect(&mut self, effect: EffectId, depth: f32) {
        self.add(depth, Item::Effect(effect));
    }

    #[inline]
    fn add_if_visible(&mut self, sprite: &Sprite, batched: Batched, item: impl FnOnce(Batched) -> Item) {
        // However it is turned, no part lies farther than this from its corner.
        let reach = batched.instance.size.abs().element_sum();
        if self.visible.overlaps(Rect { min: batched.instance.corner, size: Vec2::ZERO }.grown(reach)) {
            self.add(sprite.sort_depth(), item(batched));
        }
    }

    #[inline]
    fn add(&mut self, depth: f32, item: Item) {
        // Adding zero makes −0 equal to 0. Flipping these bits then orders floats as integers.
        let bits = (depth + 0.0).to_bits();
        let rank = bits ^ if bits >> 31 == 1 { u32::MAX } else { 1 << 31 };
        self.keys.push(u64::from(rank) << 32 | self.items.len() as u64);
        self.items.push(item);
    }

    pub(super) fn drain_into(&mut self, frame: &mut Frame) {
        self.keys.sort_unstable();
        for key in self.keys.drain(..) {
            match self.items[key as u32 as usize] {
                Item::Sprite(sprite) => frame.push(sprite),
                Item::SnowCap(cover, cap) => frame.push_cap(cover, cap),
                Item::Particles(snow) => frame.particles(snow),
                Item::Effect(effect) => frame.effect(effect),
            }
        }
        self.items.clear();
    }
}
