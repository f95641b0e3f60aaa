//! Turns gilrs's events into input. All gamepads that are plugged in act as one.

use super::{Button, Input, PadButton, Stick};

impl Input {
    pub(super) fn handle_pad(&mut self, event: gilrs::EventType) {
        use gilrs::{Axis, EventType};
        match event {
            EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) => {
                if let Some(button) = PadButton::of(button) {
                    self.set(button, matches!(event, EventType::ButtonPressed(..)));
                }
            }
            EventType::AxisChanged(axis, value, _) => {
                let [left, right] = [Stick::Left, Stick::Right].map(|stick| self.stick(stick));
                // gilrs has y pointing up.
                match axis {
                    Axis::LeftStickX => self.set_stick(Stick::Left, left.with_x(value)),
                    Axis::LeftStickY => self.set_stick(Stick::Left, left.with_y(-value)),
                    Axis::RightStickX => self.set_stick(Stick::Right, right.with_x(value)),
                    Axis::RightStickY => self.set_stick(Stick::Right, right.with_y(-value)),
                    _ => {}
                }
            }
            EventType::Disconnected => self.release(|button| matches!(button, Button::Pad(_))),
            _ => {}
        }
    }
}

impl PadButton {
    fn of(button: gilrs::Button) -> Option<Self> {
        use gilrs::Button as Theirs;
        Some(match button {
            Theirs::South => Self::South,
            Theirs::East => Self::East,
            Theirs::West => Self::West,
            Theirs::North => Self::North,
            Theirs::DPadUp => Self::Up,
            Theirs::DPadDown => Self::Down,
            Theirs::DPadLeft => Self::Left,
            Theirs::DPadRight => Self::Right,
            Theirs::LeftTrigger => Self::LeftBumper,
            Theirs::RightTrigger => Self::RightBumper,
            Theirs::LeftTrigger2 => Self::LeftTrigger,
            Theirs::RightTrigger2 => Self::RightTrigger,
            Theirs::LeftThumb => Self::LeftStick,
            Theirs::RightThumb => Self::RightStick,
            Theirs::Select => Self::Back,
            Theirs::Start => Self::Start,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use gilrs::{Axis, EventType};
    use glam::{Vec2, vec2};

    use super::*;
    use crate::app::Key;

    #[test]
    fn a_pads_events_reach_the_input_and_unplugging_lets_go() {
        let code = gilrs::Button::South.to_nec().unwrap();
        let mut input = Input::default();
        input.set(Key::KeyA, true);
        input.handle_pad(EventType::ButtonPressed(gilrs::Button::Select, code));
        input.handle_pad(EventType::ButtonPressed(gilrs::Button::South, code));
        input.handle_pad(EventType::AxisChanged(Axis::LeftStickX, -0.5, code));
        input.handle_pad(EventType::AxisChanged(Axis::LeftStickY, 1.0, code));
        assert!(input.pressed(PadButton::Back));
        assert_eq!([input.stick(Stick::Left), input.stick(Stick::Right)], [vec2(-0.5, -1.0), Vec2::ZERO]);

        input.end_step();
        input.handle_pad(EventType::ButtonReleased(gilrs::Button::Select, code));
        assert!(input.released(PadButton::Back) && input.held(PadButton::South));
        input.handle_pad(EventType::Disconnected);
        assert!(!input.held(PadButton::South) && input.held(Key::KeyA));
        assert_eq!(input.stick(Stick::Left), Vec2::ZERO);
    }
}
