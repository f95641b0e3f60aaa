//! A sheet's clips, playing, and all of its frames: each in a square of its own, with its name.

use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::{Align, Color, Filter, Frame, Rect, Sprite, SpriteSheet, Text};

use crate::scenes::style;

const SQUARE: Vec2 = vec2(136.0, 152.0);
const ART: f32 = 120.0;
/// A clip that plays once rests this long before it starts again.
const PAUSE: f32 = 0.7;

fn columns(sheet: &SpriteSheet) -> u32 {
    (1.8 * (sheet.clips.len() + sheet.frames.len()) as f32).sqrt().ceil() as u32
}

/// Clips come first, and the frames start on a new row.
fn place(sheet: &SpriteSheet, index: usize) -> UVec2 {
    let (columns, clips, index) = (columns(sheet), sheet.clips.len() as u32, index as u32);
    let slot = if index < clips { index } else { index - clips + clips.next_multiple_of(columns) };
    uvec2(slot % columns, slot / columns)
}

pub fn bounds(sheet: &SpriteSheet) -> Rect {
    let rows = place(sheet, sheet.clips.len() + sheet.frames.len() - 1).y + 1;
    Rect { min: Vec2::ZERO, size: uvec2(columns(sheet), rows).as_vec2() * SQUARE }
}

/// If `is_bare`, nothing is drawn behind the frames and their names.
pub fn draw(sheet: &SpriteSheet, seconds: f32, is_bare: bool, frame: &mut Frame) {
    let clips = sheet.clips.iter().map(|(name, clip)| {
        let time = if clip.loops() { seconds } else { seconds % (clip.duration() + PAUSE) };
        (name, clip.frame_at(time), style::BRIGHT)
    });
    let all = || {
        clips.clone().chain(sheet.frames.iter().map(|one| (&one.name, one.picture, style::DIM))).enumerate()
    };
    let square = |index| Rect { min: place(sheet, index).as_vec2() * SQUARE, size: SQUARE };
    let backing = |rect, color| (!is_bare).then(|| Sprite::rect(rect).tint(Color::hex(color)));
    frame.sprites(backing(bounds(sheet), 0x14162a));
    for (index, (name, _, color)) in all() {
        frame.sprites(backing(square(index).grown(-2.0), 0x2c3152));
        // The end of a long name says most.
        let fits = |(start, _): &(usize, char)| Text::new(&name[*start..]).size().x <= SQUARE.x - 8.0;
        let start = name.char_indices().rev().take(60).take_while(fits).last().map_or(0, |(start, _)| start);
        frame.text(
            Text::new(&name[start..])
                .align(Align::Center)
                .color(color)
                .at(square(index).min + vec2(SQUARE.x / 2.0, ART + 14.0)),
        );
    }
    for (index, (_, picture, _)) in all() {
        let fit = ART / picture.size().max_element() as f32;
        let sprite = Sprite::new(picture).centered().scale(Vec2::splat(if fit < 1.0 {
            fit
        } else {
            fit.floor().min(4.0)
        }));
        frame.sprite(
            sprite.filter(Filter::Sharp).at(square(index).min + vec2(SQUARE.x / 2.0, ART / 2.0 + 8.0)),
        );
    }
}
