//! Values that differ from particle to particle.

use crate::error::{Result, check_range};

/// The least and the greatest value of something that each particle picks at random.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Between(pub f32, pub f32);

impl Between {
    /// The same value for every particle.
    pub const fn exactly(value: f32) -> Self {
        Self(value, value)
    }

    pub(crate) fn middle(self) -> f32 {
        self.0.midpoint(self.1)
    }

    pub(crate) fn check(self, what: &'static str, min: f32, max: f32) -> Result<()> {
        check_range(what, self.0, min, max)?;
        check_range(what, self.1, self.0, max)
    }
}
