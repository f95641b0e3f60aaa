//! Text that has been shaped.

use glam::Vec2;

use crate::{Rect, Sprite};

/// Text as a [`Font`](super::Font) has set it. Keep it for as long as the words stay the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// Where it is drawn. It starts as the position of the text that it was made from.
    pub position: Vec2,
    /// Each glyph, and where it lies from `position`.
    pub(super) glyphs: Vec<(Sprite, Vec2)>,
    /// From `position`.
    pub(super) bounds: Rect,
}

impl Label {
    /// The rectangle of the world that its lines take up.
    pub fn bounds(&self) -> Rect {
        self.bounds.moved(self.position)
    }

    /// One sprite for each glyph, for [`Frame::sprites`](crate::Frame::sprites).
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.glyphs.iter().map(|&(glyph, offset)| glyph.at(self.position + offset))
    }
}
