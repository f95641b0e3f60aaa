//! A gamepad's buttons and sticks.

/// A gamepad's button, named by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PadButton {
    /// The lowest of the four on the right: A, or cross.
    South,
    /// B, or circle.
    East,
    /// X, or square.
    West,
    /// Y, or triangle.
    North,
    /// On the direction pad.
    Up,
    /// On the direction pad.
    Down,
    /// On the direction pad.
    Left,
    /// On the direction pad.
    Right,
    /// The upper one on the left shoulder.
    LeftBumper,
    /// The upper one on the right shoulder.
    RightBumper,
    /// The lower one on the left shoulder.
    LeftTrigger,
    /// The lower one on the right shoulder.
    RightTrigger,
    /// The left stick, pushed in.
    LeftStick,
    /// The right stick, pushed in.
    RightStick,
    /// Back, Select or Share.
    Back,
    /// Start or Options.
    Start,
}

/// One of a gamepad's sticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stick {
    /// The left one.
    Left,
    /// The right one.
    Right,
}
