//! The glyphs of the built-in pixel font.

use std::sync::LazyLock;

use glam::{UVec2, uvec2};
use image::{GenericImageView, RgbaImage};

use crate::Picture;
use crate::atlas::built_in;

pub(super) const CELL: UVec2 = uvec2(8, 12);
const COLUMNS: u32 = 16;
const SPACE_WIDTH: u32 = 3;
/// The cell of this control character holds the sign for a missing glyph.
const MISSING: char = '\u{7f}';

/// The glyphs of U+0020 to U+00FF, each cut to the width of its ink.
static GLYPHS: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| (0..0xe0).map(|index| Glyph::cut(&built_in::FONT_IMAGE, index)).collect());

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    /// None for a space.
    pub picture: Option<Picture>,
    /// Includes the pixel between it and the next.
    pub advance: f32,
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

    pub fn of(character: char) -> Self {
        let known = matches!(character, ' '..='~' | '\u{a0}'..='\u{ff}');
        GLYPHS[if known { character } else { MISSING } as usize - 0x20]
    }
}

pub(super) fn width_of(line: &str) -> f32 {
    (line.chars().map(|character| Glyph::of(character).advance).sum::<f32>() - 1.0).max(0.0)
}

/// Splits off as much of `line` as fits in `width`: whole words if any do, and one character at least.
pub(super) fn break_line(line: &str, width: f32) -> (&str, Option<&str>) {
    let indent = line.len() - line.trim_start_matches(' ').len();
    let (mut right_edge, mut last_break) = (-1.0, None);
    for (at, character) in line.char_indices() {
        right_edge += Glyph::of(character).advance;
        if character == ' ' {
            last_break = (at > indent).then_some(at);
        } else if right_edge > width && at > 0 {
            let (head, tail) = line.split_at(last_break.unwrap_or(at));
            return (head.trim_end_matches(' '), Some(tail.trim_start_matches(' ')));
        } else if character == '-' && !line[at + 1..].starts_with(char::is_numeric) {
            last_break = Some(at + 1);
        }
    }
    (line, None)
}
