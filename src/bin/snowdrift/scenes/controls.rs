//! What keys, gamepads and sliders mean in every scene.

use snowdrift::app::{Input, Key, PadButton, Stick, egui};
use snowdrift::glam::{Vec2, vec2};

/// How far a stick must lean to count as a held arrow.
const LEAST_LEAN: f32 = 0.4;

/// -1, 0 or 1 along each axis, from the arrows, the direction pad or the left stick.
pub fn steering(input: &Input) -> Vec2 {
    let arrows = vec2(input.axis(Key::ArrowLeft, Key::ArrowRight), input.axis(Key::ArrowUp, Key::ArrowDown));
    let pad = vec2(input.axis(PadButton::Left, PadButton::Right), input.axis(PadButton::Up, PadButton::Down));
    let stick = (input.stick(Stick::Left) / LEAST_LEAN).trunc();
    (arrows + pad + stick).clamp(Vec2::NEG_ONE, Vec2::ONE)
}

pub fn resets(input: &Input) -> bool {
    input.pressed(Key::Space) || input.pressed(PadButton::Start)
}

pub fn quits(input: &Input) -> bool {
    input.pressed(Key::Escape) || input.pressed(PadButton::Back)
}

/// Leaves a larger count from the command line as it is, until it is moved.
pub fn count_slider(count: &mut u32, most: u32) -> egui::Slider<'_> {
    egui::Slider::new(count, 0..=most).logarithmic(true).clamping(egui::SliderClamping::Edits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_does_what_the_keys_do() {
        let mut input = Input::default();
        input.set_stick(Stick::Left, vec2(-0.9, 0.2));
        assert_eq!(steering(&input), vec2(-1.0, 0.0));
        input.set(Key::ArrowLeft, true);
        input.set(PadButton::Down, true);
        assert_eq!(steering(&input), vec2(-1.0, 1.0));
        assert!(!quits(&input) && !resets(&input));
        input.set(PadButton::Back, true);
        input.set(PadButton::Start, true);
        assert!(quits(&input) && resets(&input));
    }
}
