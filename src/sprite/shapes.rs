//! Rectangles, lines and stretched panels, all made of sprites.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::Sprite;
use crate::error::check_count;
use crate::{Picture, Rect, Result};

impl Sprite {
    /// A white rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self::new(Picture::WHITE).at(rect.min).scale(rect.size)
    }

    /// A white line with square ends at `from` and `to`.
    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let run = to - from;
        Self::new(Picture::WHITE)
            .origin(vec2(0.0, 0.5))
            .at(from)
            .scale(vec2(run.length(), width))
            .rotation(run.to_angle())
    }
}

/// A picture that can be any size: its corners stay as they are, while edges and middle stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NineSlice {
    picture: Picture,
    /// Where the picture is cut, from its top-left corner to its bottom-right one.
    cuts: [UVec2; 4],
}

impl NineSlice {
    /// Cuts `picture` inside corners of these sizes.
    ///
    /// # Errors
    /// If the corners leave no middle.
    pub fn new(picture: Picture, top_left: UVec2, bottom_right: UVec2) -> Result<Self> {
        let (size, corners) = (picture.size(), top_left.as_u64vec2() + bottom_right.as_u64vec2());
        check_count("the width of a nine-slice's corners", corners.x, 0, (size.x - 1).into())?;
        check_count("the height of a nine-slice's corners", corners.y, 0, (size.y - 1).into())?;
        Ok(Self { picture, cuts: [UVec2::ZERO, top_left, size - bottom_right, size] })
    }

    /// The sprites that fill `rect`. If it is too small for the corners, they shrink.
    pub fn sprites(self, rect: Rect) -> impl Iterator<Item = Sprite> {
        let (near, far) = (self.cuts[1].as_vec2(), (self.cuts[3] - self.cuts[2]).as_vec2());
        let fit = (rect.size / (near + far).max(Vec2::ONE)).min(Vec2::ONE);
        let edges = [rect.min, rect.min + near * fit, rect.max() - far * fit, rect.max()];
        (0..9).filter_map(move |index| {
            let (column, row) = (index % 3, index / 3);
            let [from, to] = [0, 1].map(|next| uvec2(self.cuts[column + next].x, self.cuts[row + next].y));
            let [min, max] = [0, 1].map(|next| vec2(edges[column + next].x, edges[row + next].y));
            from.cmplt(to)
                .all()
                .then(|| Sprite::new(self.picture.cut(from, to - from)).at(min).size(max - min))
        })
    }
}
