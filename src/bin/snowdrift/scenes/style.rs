//! How the scenes' words look.

use snowdrift::{Color, Frame, Sprite, Text};

/// For figures and names, and for what matters less.
pub const BRIGHT: Color = Color::hex(0xffe2a8);
pub const DIM: Color = Color::hex(0xb4bde0);
/// What they stand on.
pub const PLATE: Color = Color::hex(0x0c0e22);

pub fn draw_notice(frame: &mut Frame, text: Text<'_>, margin: f32) {
    frame.sprite(Sprite::rect(text.bounds().grown(margin)).tint(PLATE.with_alpha(0.88)));
    frame.text(text);
}
