//! Text, as sprites: in the built-in pixel font, or shaped from an outline font.

#[cfg(feature = "fonts")]
mod font;
#[cfg(feature = "fonts")]
mod label;
mod pixel_font;

use glam::{Vec2, vec2};

#[cfg(feature = "fonts")]
pub use self::font::Font;
#[cfg(feature = "fonts")]
pub use self::label::Label;
use self::pixel_font::Glyph;
use crate::{Color, Rect, Sprite};

/// Which point of each line lies at the x of the text's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    /// Its left end.
    #[default]
    Left,
    /// Its middle.
    Center,
    /// Its right end.
    Right,
}

impl Align {
    /// Where a line of `width` starts. It is whole, so that glyphs stay on their pixels.
    fn start(self, width: f32) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Center => -(width / 2.0).floor(),
            Self::Right => -width.ceil(),
        }
    }
}

/// Lines of text, and where and how to set them.
///
/// By itself it is in the pixel font, which has Latin-1 and shows any other character as a hollow
/// box. With the `fonts` feature, a `Font` sets it in any script.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Text<'a> {
    text: &'a str,
    position: Vec2,
    scale: f32,
    color: Color,
    wrap: Option<f32>,
    align: Align,
}

impl<'a> Text<'a> {
    /// The distance between lines of the pixel font, at a scale of 1.
    pub const LINE_HEIGHT: f32 = pixel_font::CELL.y as f32;

    /// White text at (0, 0).
    pub fn new(text: &'a str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self { text, position: Vec2::ZERO, scale: 1.0, color: Color::WHITE, wrap: None, align: Align::Left }
    }

    /// Puts the top of the first line at `position`: its left end, unless it is [aligned](Self::align).
    pub fn at(self, position: Vec2) -> Self {
        Self { position, ..self }
    }

    /// Makes it `scale` times as large as the font's own size.
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets the colour.
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Breaks lines to fit in `width` world pixels: between words, and inside a word that is too long.
    pub fn wrap(self, width: f32) -> Self {
        Self { wrap: Some(width), ..self }
    }

    /// Sets which point of each line lies at the position's x.
    pub fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// The width of the longest line and the height of all lines, in the pixel font.
    pub fn size(&self) -> Vec2 {
        self.bounds().size
    }

    /// The rectangle of the world that it takes up, in the pixel font.
    pub fn bounds(&self) -> Rect {
        let grow =
            |size: Vec2, line| vec2(size.x.max(pixel_font::width_of(line)), size.y + Self::LINE_HEIGHT);
        let size = self.lines().fold(Vec2::ZERO, grow);
        Rect { min: self.position + Vec2::X * self.align.start(size.x) * self.scale, size: size * self.scale }
    }

    /// One sprite for each glyph, in the pixel font.
    pub fn sprites(self) -> impl Iterator<Item = Sprite> + 'a {
        self.lines().enumerate().flat_map(move |(row, line)| {
            let mut pen = vec2(self.align.start(pixel_font::width_of(line)), row as f32 * Self::LINE_HEIGHT);
            line.chars().map(Glyph::of).filter_map(move |glyph| {
                let position = self.position + pen * self.scale;
                pen.x += glyph.advance;
                let sprite = Sprite::new(glyph.picture?).at(position);
                Some(sprite.scale(Vec2::splat(self.scale)).tint(self.color))
            })
        })
    }

    fn lines(self) -> impl Iterator<Item = &'a str> {
        let width = self.wrap.map_or(f32::INFINITY, |width| width / self.scale.abs());
        self.text.lines().flat_map(move |line| {
            let first = pixel_font::break_line(line, width);
            let next = move |&(_, rest): &(_, Option<&'a str>)| Some(pixel_font::break_line(rest?, width));
            std::iter::successors(Some(first), next).map(|(line, _)| line)
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn lines_break_between_words_after_hyphens_and_inside_long_words() {
        let lines = |text, fits| Vec::from_iter(Text::new(text).wrap(Text::new(fits).size().x).lines());
        assert_eq!(lines("let it  snow\r\n\nnow", "let it s"), ["let it", "snow", "", "now"]);
        assert_eq!(lines("snow-white", "snow-wh"), ["snow-", "white"]);
        assert_eq!(lines("at -40", "at -4"), ["at", "-40"]);
        assert_eq!(lines("ooooo", "oo"), ["oo", "oo", "o"]);
        assert_eq!(lines("\u{feff}é", ""), ["é"]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn wrapped_text_loses_nothing_and_stays_in_its_bounds(
            words in "[a-zé☃ \n-]{0,60}",
            width in 20.0f32..200.0,
            align in prop::sample::select(&[Align::Left, Align::Center, Align::Right]),
        ) {
            let text = Text::new(words.trim_end()).at(vec2(7.0, 9.0)).scale(2.0).wrap(width).align(align);
            prop_assert_eq!(text.sprites().count(), words.chars().filter(|c| !c.is_whitespace()).count());
            for line in text.lines() {
                prop_assert!(2.0 * pixel_font::width_of(line.trim_end()) <= width);
            }
            for glyph in text.sprites().map(|sprite| sprite.instance()) {
                let glyph = Rect { min: glyph.corner, size: glyph.size };
                prop_assert!(text.bounds().encloses(glyph));
            }
        }
    }
}
