//! Values that change over a particle's life.

/// Keys from birth (0) to death (1), in order, with straight lines between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve<T>(pub Vec<(f32, T)>);

impl<T: Copy> Curve<T> {
    /// Keys at even steps from birth to death. One value alone never changes.
    pub fn even(values: impl IntoIterator<Item = T>) -> Self {
        let values = Vec::from_iter(values);
        let last = values.len().max(2) - 1;
        Self(
            values
                .into_iter()
                .enumerate()
                .map(|(index, value)| (index as f32 / last as f32, value))
                .collect(),
        )
    }

    /// The keys on either side of `time`, and how far it lies from the first to the second.
    pub(crate) fn around(&self, time: f32) -> (T, T, f32) {
        let next = self.0.partition_point(|&(at, _)| at <= time);
        let ((from, before), (to, after)) =
            (self.0[next.saturating_sub(1)], self.0[next.min(self.0.len() - 1)]);
        (before, after, if to > from { (time - from) / (to - from) } else { 0.0 })
    }
}
