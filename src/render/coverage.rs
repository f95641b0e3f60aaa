//! How much of the target some quads are likely to cover, which is what the choice of path goes by.

use std::ops::Add;

use glam::Vec2;

use super::Scissor;
use crate::Rect;

/// The side of the squares in which crowding is counted, in pixels.
pub(crate) const CROWD_SIDE: f32 = 64.0;
const SPOT_PIXELS: f32 = 256.0;

/// Sums over some quads. Lengths are in the target's pixels.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Coverage {
    pub count: f32,
    /// Those in view.
    pub seen: f32,
    /// Their widths and heights, added up.
    pub sides: f32,
    pub area: f32,
    /// The share of all that which lies in the busiest square. Work there cannot be spread over the device.
    pub crowding: f32,
    /// From 0 to 1: how nearly they are all on one spot, where threads meet on the same pixels.
    pub contention: f32,
}

impl Coverage {
    /// `count` quads, of which `shown` have `size` and are spread evenly over `area`. The rest have no size.
    pub fn scattered(count: f32, shown: f32, size: Vec2, area: Rect, scissor: Scissor) -> Self {
        let (area, screen) = (area.grown(0.5), scissor.rect());
        let in_view = area.intersection(screen).size;
        let seen = shown * (in_view / area.size).element_product().min(1.0);
        let size = size.min(screen.size);
        Self {
            count,
            seen,
            sides: seen * size.element_sum(),
            area: seen * size.element_product(),
            crowding: (CROWD_SIDE / (in_view + size).max(Vec2::splat(CROWD_SIDE))).element_product(),
            contention: (SPOT_PIXELS / (in_view + size).element_product()).min(1.0),
        }
    }

    /// Their area if each were `margin` wider and taller. That is what work done in blocks of `margin + 1` touches.
    pub fn padded_area(&self, margin: f32) -> f32 {
        self.area + margin * self.sides + margin * margin * self.seen
    }
}

impl Add for Coverage {
    type Output = Self;

    /// The two are taken to be busiest in different places.
    fn add(self, other: Self) -> Self {
        let area = self.area + other.area;
        Self {
            count: self.count + other.count,
            seen: self.seen + other.seen,
            sides: self.sides + other.sides,
            area,
            crowding: (self.crowding * self.area).max(other.crowding * other.area) / area.max(1.0),
            contention: (self.contention * self.area + other.contention * other.area) / area.max(1.0),
        }
    }
}
