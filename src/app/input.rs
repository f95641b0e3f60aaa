//! Keyboard, mouse and gamepad state, as one step sees it.

use std::path::PathBuf;

use glam::Vec2;
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::{Key, MouseButton, PadButton, Stick};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 50.0;

/// A key, or a button of the mouse or a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// A key, named by its place on a US keyboard.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad's button.
    Pad(PadButton),
}

impl From<Key> for Button {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<MouseButton> for Button {
    fn from(button: MouseButton) -> Self {
        Self::Mouse(button)
    }
}

impl From<PadButton> for Button {
    fn from(button: PadButton) -> Self {
        Self::Pad(button)
    }
}

/// Keyboard, mouse and, with the `gamepad` feature, gamepads.
///
/// Each press, release and turn of the wheel is seen by exactly one step.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    pressed: Vec<Button>,
    released: Vec<Button>,
    mouse: Option<Vec2>,
    earlier_mouse: Option<Vec2>,
    wheel: f32,
    sticks: [Vec2; 2],
    dropped: Vec<PathBuf>,
}

impl Input {
    /// Whether it is down, or was at any time since the last step.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.held.contains(&button) || self.pressed.contains(&button)
    }

    /// Whether it went down since the last step.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.pressed.contains(&button.into())
    }

    /// Whether it came up since the last step.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.released.contains(&button.into())
    }

    /// -1, 0 or 1 for a pair of opposite keys or buttons.
    pub fn axis(&self, negative: impl Into<Button>, positive: impl Into<Button>) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// How a gamepad's stick leans: from -1 to 1 along each axis, with y pointing down.
    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// The pointer in the target's pixels, while it is over the window.
    pub fn mouse(&self) -> Option<Vec2> {
        self.mouse
    }

    /// How many pixels the pointer has moved since the last step.
    pub fn mouse_motion(&self) -> Vec2 {
        self.mouse.zip(self.earlier_mouse).map_or(Vec2::ZERO, |(now, earlier)| now - earlier)
    }

    /// How many notches the wheel has turned away from the user since the last step.
    pub fn wheel(&self) -> f32 {
        self.wheel
    }

    /// The files that were dropped on the window since the last step.
    pub fn dropped(&self) -> &[PathBuf] {
        &self.dropped
    }

    /// Drops a file, as the window or a script does.
    pub fn drop_file(&mut self, path: PathBuf) {
        self.dropped.push(path);
    }

    /// Puts a button down or lets it up, as the window or a script does.
    pub fn set(&mut self, button: impl Into<Button>, down: bool) {
        let button = button.into();
        if down == self.held.contains(&button) {
            return;
        }
        if down {
            self.held.push(button);
            self.pressed.push(button);
        } else {
            self.held.retain(|held| *held != button);
            self.released.push(button);
        }
    }

    /// Leans a stick.
    pub fn set_stick(&mut self, stick: Stick, lean: Vec2) {
        self.sticks[stick as usize] = lean;
    }

    /// Moves the pointer, or takes it out of the window.
    pub fn set_mouse(&mut self, pixel: Option<Vec2>) {
        self.mouse = pixel;
    }

    /// Turns the wheel.
    pub fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
    }

    pub(super) fn handle(&mut self, event: &WindowEvent) {
        match event {
            // Synthetic presses are keys that were already down in another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                if let PhysicalKey::Code(key) = event.physical_key {
                    self.set(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { button, state, .. } => self.set(*button, state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => {
                self.set_mouse(Some(Vec2::from(<[f32; 2]>::from(*position))))
            }
            WindowEvent::DroppedFile(path) => self.drop_file(path.clone()),
            WindowEvent::CursorLeft { .. } => self.set_mouse(None),
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(match delta {
                MouseScrollDelta::LineDelta(_, notches) => *notches,
                MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
            }),
            // The releases will go to another window.
            WindowEvent::Focused(false) => self.release(|_| true),
            _ => {}
        }
    }

    /// Lets go of the sticks and of some buttons.
    pub(super) fn release(&mut self, which: impl Fn(Button) -> bool) {
        self.released.extend(self.held.extract_if(.., |button| which(*button)));
        self.sticks = Default::default();
    }

    pub(super) fn end_step(&mut self) {
        self.pressed.clear();
        self.released.clear();
        self.earlier_mouse = self.mouse;
        self.wheel = 0.0;
        self.dropped.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_within_one_step_is_seen_once() {
        let mut input = Input::default();
        input.set(Key::Space, true);
        input.set(Key::Space, false);
        assert!(input.pressed(Key::Space) && input.held(Key::Space) && input.released(Key::Space));
        input.end_step();
        assert!(!input.pressed(Key::Space) && !input.held(Key::Space) && !input.released(Key::Space));
    }

    #[test]
    fn key_repeat_is_not_a_new_press() {
        let mut input = Input::default();
        input.set(Key::KeyA, true);
        input.end_step();
        input.set(Key::KeyA, true);
        assert!(input.held(Key::KeyA) && !input.pressed(Key::KeyA));
    }

    #[test]
    fn losing_focus_releases_everything() {
        let mut input = Input::default();
        input.set(Key::ArrowLeft, true);
        input.set(MouseButton::Left, true);
        input.end_step();
        input.handle(&WindowEvent::Focused(false));
        assert!(!input.held(Key::ArrowLeft) && !input.held(MouseButton::Left));
        assert!(input.released(Key::ArrowLeft));
    }

    #[test]
    fn releasing_one_of_two_opposite_keys_leaves_the_other() {
        let mut input = Input::default();
        input.set(Key::ArrowLeft, true);
        input.set(Key::ArrowRight, true);
        assert_eq!(input.axis(Key::ArrowLeft, Key::ArrowRight), 0.0);
        input.end_step();
        input.set(Key::ArrowRight, false);
        assert_eq!(input.axis(Key::ArrowLeft, Key::ArrowRight), -1.0);
    }
}
