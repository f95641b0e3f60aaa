//! Text in the built-in pixel font, as sprites.

use std::sync::LazyLock;

use glam::{UVec2, Vec2, uvec2, vec2};
use image::{GenericImageView, RgbaImage};

use crate::atlas::built_in;
use crate::{Color, Picture, Sprite};

const CELL: UVec2 = uvec2(8, 12);
const COLUMNS: u32 = 16;
const SPACE_WIDTH: u32 = 3;
/// The cell of this control character holds the sign for a missing glyph.
const MISSING: char = '\u{7f}';

/// The glyphs of U+0020 to U+00FF, each cut to the width of its ink.
static GLYPHS: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| (0..0xe0).map(|index| Glyph::cut(&built_in::FONT_IMAGE, index)).collect());

#[derive(Clone, Copy)]
struct Glyph {
    /// None for a space.
    picture: Option<Picture>,
    advance: f32,
}

impl Glyph {
    fn cut(font: &RgbaImage, index: u32) -> Self {
        let corner = uvec2(index % COLUMNS, index / COLUMNS) * CELL;
        let cell = font.view(corner.x, corner.y, CELL.x, CELL.y);
        let width = cell.pixels().filter(|(_, _, pixel)| pixel[3] > 0).map(|(x, ..)| x + 1).max();
        Self {
            picture: width.map(|width| built_in::FONT.cut(corner, uvec2(width, CELL.y))),
            advance: (width.unwrap_or(SPACE_WIDTH) + 1) as f32,
        }
    }

    fn of(character: char) -> Self {
        let known = matches!(character, ' '..='~' | '\u{a0}'..='\u{ff}');
        GLYPHS[if known { character } else { MISSING } as usize - 0x20]
    }
}

/// Lines of Latin-1 text. Any other character shows as a hollow box.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Text<'a> {
    text: &'a str,
    position: Vec2,
    scale: f32,
    color: Color,
}

impl<'a> Text<'a> {
    /// The distance between lines, at a scale of 1.
    pub const LINE_HEIGHT: f32 = CELL.y as f32;

    /// White text at (0, 0).
    pub fn new(text: &'a str) -> Self {
        Self { text, position: Vec2::ZERO, scale: 1.0, color: Color::WHITE }
    }

    /// Puts the top-left corner at `position`.
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Makes each pixel of the font `scale` wide.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The width of the longest line and the height of all lines.
    pub fn size(&self) -> Vec2 {
        let width = |line: &str| line.chars().map(|c| Glyph::of(c).advance).sum::<f32>() - 1.0;
        let widest = self.text.lines().map(width).fold(0.0, f32::max);
        vec2(widest, self.text.lines().count() as f32 * Self::LINE_HEIGHT) * self.scale
    }

    /// One sprite for each glyph.
    pub fn sprites(self) -> impl Iterator<Item = Sprite> + 'a {
        self.text.lines().enumerate().flat_map(move |(row, line)| {
            let mut pen = vec2(0.0, row as f32 * Self::LINE_HEIGHT);
            line.chars().map(Glyph::of).filter_map(move |glyph| {
                let position = self.position + pen * self.scale;
                pen.x += glyph.advance;
                let sprite = Sprite::new(glyph.picture?).at(position);
                Some(sprite.scale(Vec2::splat(self.scale)).tint(self.color))
            })
        })
    }
}
