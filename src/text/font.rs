//! Outline fonts. cosmic-text shapes the text and rasterises its glyphs, which go into the atlas.

use std::collections::HashMap;
use std::sync::Arc;

use cosmic_text::{
    Attrs, AttrsOwned, Buffer, CacheKey, Family, FontSystem, Metrics, Shaping, SwashCache, SwashContent,
    fontdb,
};
use glam::{IVec2, Vec2, ivec2, vec2};
use image::{Rgba, RgbaImage};

use super::{Label, Text};
use crate::error::{check_count, check_range};
use crate::rect::MAX_COORDINATE;
use crate::{Atlas, Color, Error, Picture, Rect, Result, Sprite};

const MAX_TEXT_BYTES: u64 = 1 << 20;
/// In pixels of the atlas.
const MAX_GLYPH_SIZE: f32 = 2048.0;
/// What Unicode ends a paragraph or line at, besides line feeds and carriage returns. cosmic-text
/// does not split there, and panics if the direction changes across one.
const OTHER_LINE_ENDS: [char; 6] = ['\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];

#[derive(Clone, Copy)]
struct Glyph {
    picture: Picture,
    /// From the pen to the picture's top-left corner.
    offset: IVec2,
    /// Emoji keep their own colours.
    is_colored: bool,
}

/// A TrueType or OpenType font at one size, for use with one [`Atlas`].
///
/// It shapes any script that it has glyphs for, with kerning, ligatures, marks and right-to-left runs.
pub struct Font {
    /// The size of the em, in world pixels.
    pub size: f32,
    /// The distance between lines, in ems. It starts at 1.25.
    pub line_spacing: f32,
    /// How many pixels of the target one world pixel will be. It starts at 1; set it to
    /// [`Camera::magnification`](crate::Camera::magnification) and text is crisp under any zoom.
    pub magnification: f32,
    system: FontSystem,
    /// Picks out the first face from its fallbacks.
    face: AttrsOwned,
    buffer: Buffer,
    rasteriser: SwashCache,
    /// A space has none.
    glyphs: HashMap<CacheKey, Option<Glyph>>,
}

impl Font {
    /// The font in the bytes of a `.ttf`, `.otf` or `.ttc` file, with an em of `size` world pixels.
    ///
    /// # Errors
    /// If the bytes are not a font.
    pub fn new(bytes: impl AsRef<[u8]> + Send + Sync + 'static, size: f32) -> Result<Self> {
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), fontdb::Database::new());
        Ok(Self {
            size,
            line_spacing: 1.25,
            magnification: 1.0,
            face: load(&mut system, Arc::new(bytes))?,
            system,
            buffer: Buffer::new_empty(Metrics::new(1.0, 1.0)),
            rasteriser: SwashCache::new(),
            glyphs: HashMap::new(),
        })
    }

    /// DejaVu Sans, which has Latin, Greek, Cyrillic, Hebrew, Arabic and many symbols.
    pub fn built_in(size: f32) -> Self {
        Self::new(dejavu::sans::regular(), size).expect("the embedded font is valid")
    }

    /// Adds a font to take characters from that this one lacks.
    ///
    /// # Errors
    /// If the bytes are not a font.
    pub fn add_fallback(&mut self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Result<()> {
        load(&mut self.system, Arc::new(bytes)).map(drop)
    }

    /// Sets `text` in this font, and adds to `atlas` any glyphs that it has not drawn before.
    ///
    /// # Errors
    /// If glyphs would be under 0.1 or over 2048 pixels of the target, another setting is out of range,
    /// the text is longer than 1 MiB, or the atlas is full.
    pub fn shape(&mut self, atlas: &mut Atlas, text: Text<'_>) -> Result<Label> {
        self.lay_out(text)?;
        let mut label = Label { position: text.position, ..Label::default() };
        // Until the end, lengths are in pixels of the target.
        let (mut size, pixel) = (Vec2::ZERO, self.magnification.recip());
        for line in self.buffer.layout_runs() {
            size = vec2(size.x.max(line.line_w.ceil()), line.line_top + line.line_height);
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            for glyph in line.glyphs {
                let placed = glyph.physical((text.align.start(line.line_w.ceil()) - left, 0.0), 1.0);
                let glyph = match self.glyphs.get(&placed.cache_key) {
                    Some(known) => *known,
                    None => {
                        let image = self.rasteriser.get_image_uncached(&mut self.system, placed.cache_key);
                        let new = image.map(|image| Glyph::add(atlas, &image)).transpose()?.flatten();
                        *self.glyphs.entry(placed.cache_key).or_insert(new)
                    }
                };
                let Some(Glyph { picture, offset, is_colored }) = glyph else { continue };
                let tint = if is_colored { Color { a: text.color.a, ..Color::WHITE } } else { text.color };
                let corner = (ivec2(placed.x, placed.y) + offset).as_vec2() + Vec2::Y * line.line_y.round();
                label
                    .glyphs
                    .push((Sprite::new(picture).scale(Vec2::splat(pixel)).tint(tint), corner * pixel));
            }
        }
        label.bounds = Rect { min: Vec2::X * text.align.start(size.x) * pixel, size: size * pixel };
        Ok(label)
    }

    /// Takes its glyphs out of `atlas`: each size has its own. Labels made before can no longer be drawn.
    ///
    /// # Errors
    /// If they are not in that atlas.
    pub fn remove_glyphs(&mut self, atlas: &mut Atlas) -> Result<()> {
        self.glyphs.drain().filter_map(|(_, glyph)| glyph).try_for_each(|glyph| atlas.remove(glyph.picture))
    }

    fn lay_out(&mut self, text: Text<'_>) -> Result<()> {
        check_count("the text's length in bytes", text.text.len() as u64, 0, MAX_TEXT_BYTES)?;
        check_range("the font's magnification", self.magnification, 0.0001, 10_000.0)?;
        check_range("the font's line spacing", self.line_spacing, 0.1, 100.0)?;
        text.wrap.map_or(Ok(()), |width| check_range("the width to wrap at", width, 0.0, MAX_COORDINATE))?;
        let em = self.size * text.scale * self.magnification;
        check_range("the text's size on the target", em, 0.1, MAX_GLYPH_SIZE)?;

        // Whole, so that lines are evenly spaced.
        self.buffer.set_metrics(Metrics::new(em, (em * self.line_spacing).round().max(1.0)));
        self.buffer.set_size(text.wrap.map(|width| (width * self.magnification).floor()), None);
        let words = text.text.replace(OTHER_LINE_ENDS, "\n");
        // As in the pixel font, the end of the last line does not start another.
        let words = words.strip_suffix('\n').map_or(&*words, |words| words.trim_end_matches('\r'));
        self.buffer.set_text(words, &self.face.as_attrs(), Shaping::Advanced, None);
        self.buffer.shape_until_scroll(&mut self.system, false);
        Ok(())
    }
}

/// Adds the faces in `bytes`, and returns what picks the first of them.
fn load(system: &mut FontSystem, bytes: Arc<dyn AsRef<[u8]> + Send + Sync>) -> Result<AttrsOwned> {
    let ids = system.db_mut().load_font_source(fontdb::Source::Binary(bytes));
    let face = ids.first().and_then(|&id| system.db().face(id)).ok_or(Error::BadFont)?.clone();
    system.get_font(face.id, face.weight).ok_or(Error::BadFont)?;
    let family = Family::Name(&face.families.first().ok_or(Error::BadFont)?.0);
    Ok(AttrsOwned::new(
        &Attrs::new().family(family).weight(face.weight).style(face.style).stretch(face.stretch),
    ))
}

impl Glyph {
    fn add(atlas: &mut Atlas, image: &cosmic_text::SwashImage) -> Result<Option<Self>> {
        let cosmic_text::Placement { left, top, width, height } = image.placement;
        if image.data.is_empty() {
            return Ok(None);
        }
        let is_colored = image.content == SwashContent::Color;
        // A clear border lets the edges fade out under a smooth filter.
        let mut bordered = RgbaImage::new(width + 2, height + 2);
        let positions = (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y)));
        for (position, pixel) in positions.zip(image.data.chunks_exact(if is_colored { 4 } else { 1 })) {
            bordered[position] = Rgba(pixel.try_into().unwrap_or([255, 255, 255, pixel[0]]));
        }
        Ok(Some(Self { picture: atlas.add(&bordered)?, offset: ivec2(left, -top) - 1, is_colored }))
    }
}
