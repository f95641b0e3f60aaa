//! Upright rectangles.

use glam::Vec2;

use crate::error::{Result, check_range, check_vector};

/// The farthest from the origin that a setting may place anything. Beyond it, `f32` skips pixels.
pub(crate) const MAX_COORDINATE: f32 = 16_000_000.0;

/// An upright rectangle. It holds its top and left edges, but not its bottom and right ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top-left corner.
    pub min: Vec2,
    /// Width and height.
    pub size: Vec2,
}

impl Rect {
    /// A rectangle from its top-left corner, width and height.
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { min: Vec2::new(x, y), size: Vec2::new(width, height) }
    }

    /// A rectangle of `size` around `center`.
    pub fn centered(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size / 2.0, size }
    }

    /// The bottom-right corner.
    pub fn max(self) -> Vec2 {
        self.min + self.size
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min + self.size / 2.0
    }

    /// This rectangle moved by `offset`.
    #[must_use]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, ..self }
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, size: self.size + 2.0 * margin }
    }

    /// Whether the two share any area. Touching edges do not count.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max()).all() && other.min.cmplt(self.max()).all()
    }

    /// Whether `other` lies wholly inside.
    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max().cmple(self.max()).all()
    }

    /// The smallest rectangle around `points`.
    pub(crate) fn around(points: [Vec2; 4]) -> Self {
        let min = points.into_iter().fold(Vec2::INFINITY, Vec2::min);
        let max = points.into_iter().fold(Vec2::NEG_INFINITY, Vec2::max);
        Self { min, size: max - min }
    }

    /// The part that lies in `other`, which may have no size.
    pub(crate) fn intersection(self, other: Self) -> Self {
        let min = self.min.max(other.min);
        Self { min, size: (self.max().min(other.max()) - min).max(Vec2::ZERO) }
    }

    pub(crate) fn corners(self) -> [Vec2; 4] {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| self.min + corner * self.size)
    }

    /// Refuses a rectangle that is not finite, or has a side shorter than `least_side`.
    pub(crate) fn check(self, what: &'static str, least_side: f32) -> Result<()> {
        check_vector(what, self.min, MAX_COORDINATE)?;
        check_range(what, self.size.x, least_side, MAX_COORDINATE)?;
        check_range(what, self.size.y, least_side, MAX_COORDINATE)
    }
}
