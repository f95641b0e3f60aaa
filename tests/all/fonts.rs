//! Shaped text.

use proptest::prelude::*;
use snowdrift::glam::{Vec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Align, Camera, Color, Font, Label, Rect, Text};

use crate::bad_input::assert_refused;
use crate::rig::*;

fn shape(rig: &mut Rig, font: &mut Font, text: Text<'_>) -> Label {
    font.shape(&mut rig.renderer.atlas, text).unwrap()
}

fn picture(rig: &mut Rig, font: &mut Font, text: Text<'_>) -> RgbaImage {
    let label = shape(rig, font, text);
    rig.draw(|frame| frame.sprites(label.sprites()))
}

fn inked(picture: &RgbaImage, rows: std::ops::Range<u32>) -> Rect {
    let lit = picture.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && **pixel != BLACK);
    let (min, max) = lit.fold((Vec2::MAX, Vec2::MIN), |(min, max), (x, y, _)| {
        (min.min(vec2(x as f32, y as f32)), max.max(vec2(x as f32, y as f32) + 1.0))
    });
    Rect { min, size: max - min }
}

#[test]
fn text_is_kerned_joined_composed_and_reordered() {
    let (rig, font) = (&mut Rig::new(120, 50), &mut Font::built_in(32.0));
    let mut width = |text| shape(rig, font, Text::new(text)).bounds().size.x;
    assert!(width("AV") < width("A") + width("V") - 1.0);
    // Lam and alef become one glyph.
    assert_eq!(shape(rig, font, Text::new("لا")).sprites().count(), 1);
    assert!(picture(rig, font, Text::new("e\u{301}")) == picture(rig, font, Text::new("\u{feff}é\r\n")));
    // The second Hebrew letter is set on the left.
    let [both, second] = ["אב", "ב"].map(|text| picture(rig, font, Text::new(text)));
    assert!(
        ink(&second) > 30.0
            && second.pixels().zip(both.pixels()).all(|(one, other)| one[0] <= other[0].saturating_add(70))
    );
}

#[test]
fn wrapped_lines_are_aligned_and_fill_the_bounds_that_they_measure() {
    let (rig, font) = (&mut Rig::new(400, 120), &mut Font::built_in(16.0));
    for words in ["Die Flöckchen rieseln über Dächer — снег идёт", "שלג יורד על גגות הכפר כל הלילה הארוך"]
    {
        for (align, share) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
            let text =
                Text::new(words).at(vec2(200.0, 10.0)).wrap(150.0).align(align).color(Color::hex(0xff0000));
            let (bounds, found) = (shape(rig, font, text).bounds(), picture(rig, font, text));
            assert_eq!(rig.stats.draw_calls, 1);
            assert!(found.pixels().all(|pixel| pixel[1] == 0));
            let all = inked(&found, 0..120);
            assert!(bounds.size.x <= 150.0 && bounds.size.y >= 40.0, "{bounds:?}");
            assert!(
                bounds.grown(1.0).encloses(all) && all.grown(6.0).encloses(bounds),
                "{all:?} in {bounds:?}"
            );
            for top in (10..bounds.max().y as u32).step_by(20) {
                let line = inked(&found, top..top + 20);
                assert!((line.min.x + share * line.size.x - 200.0).abs() <= 2.5, "{align:?}: {line:?}");
            }
        }
    }
}

#[test]
fn magnified_text_is_as_crisp_as_larger_text_and_glyphs_are_uploaded_once() {
    let (rig, font) = (&mut Rig::new(120, 60), &mut Font::built_in(12.0));
    let large = picture(rig, font, Text::new("Snow").scale(3.0));
    let first_upload = rig.stats.uploaded_bytes;
    font.magnification = 3.0;
    let label = shape(rig, font, Text::new("Snow"));
    let zoomed = rig.draw(|frame| {
        frame.camera(Camera::screen(frame.size(), 3.0));
        frame.sprites(label.sprites());
    });
    assert!(zoomed == large && rig.stats.uploaded_bytes < first_upload / 10);

    font.remove_glyphs(&mut rig.renderer.atlas).unwrap();
    assert_refused(rig.draw_bytes(|frame| frame.sprites(label.sprites())), "picture was removed");
    font.magnification = 1.0;
    assert!(picture(rig, font, Text::new("Snow").scale(3.0)) == large);
}

#[test]
fn a_font_of_ones_own_comes_first_and_a_fallback_fills_its_gaps() {
    let rig = &mut Rig::new(60, 40);
    let (sans, serif) = (&mut Font::built_in(24.0), &mut Font::new(dejavu::serif::bold(), 24.0).unwrap());
    let [latin, hebrew] = ["ab", "אב"].map(Text::new);
    let own = picture(rig, serif, latin);
    let ink_in_sans = ink(&picture(rig, sans, hebrew));
    assert!(own != picture(rig, sans, latin) && ink(&picture(rig, serif, hebrew)) != ink_in_sans);
    serif.add_fallback(dejavu::sans::regular()).unwrap();
    assert!(picture(rig, serif, latin) == own && ink(&picture(rig, serif, hebrew)) == ink_in_sans);
}

#[test]
fn wrong_fonts_and_sizes_are_refused() {
    let (atlas, font) = (&mut Rig::new(1, 1).renderer.atlas, &mut Font::built_in(16.0));
    assert_refused(Font::new(b"not a font", 16.0), "not a TrueType or OpenType font");
    assert_refused(font.add_fallback(&dejavu::sans::regular()[..5000]), "damaged");
    for scale in [0.0, -1.0, f32::NAN, 1000.0] {
        assert_refused(font.shape(atlas, Text::new("a").scale(scale)), "text's size");
    }
    assert_refused(font.shape(atlas, Text::new("a").wrap(f32::NAN)), "wrap at is NaN");
    assert_refused(font.shape(atlas, Text::new(&"a".repeat(2 << 20))), "length in bytes");
}

#[test]
fn any_mix_of_scripts_and_controls_is_shaped() {
    let state = std::cell::RefCell::new((Rig::new(1, 1), Font::built_in(9.0)));
    let words = "[a1 \t\r\nאب\u{301}\u{0}\u{b}\u{1c}-\u{1f}\u{85}\u{200b}-\u{200f}\u{2028}-\u{202e}\u{2066}-\u{2069}雪😀]{0,24}";
    proptest!(crate::testing::seeded(400), |(words in words, width in 0.0f32..60.0)| {
        let (rig, font) = &mut *state.borrow_mut();
        let label = shape(rig, font, Text::new(&words).wrap(width));
        prop_assert!(label.bounds().size.is_finite() && label.sprites().count() >= words.matches('a').count());
    });
}
