//! Counts, as people read them.

/// Shows a count with commas between its thousands.
pub struct Grouped(pub u64);

impl std::fmt::Display for Grouped {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 / 1000 {
            0 => write!(out, "{}", self.0),
            thousands => write!(out, "{},{:03}", Self(thousands), self.0 % 1000),
        }
    }
}

/// Such as "snow, 100,000 flakes".
pub fn title(scene: &str, count: u64, counted: &str) -> String {
    format!("{scene}, {} {counted}", Grouped(count))
}
