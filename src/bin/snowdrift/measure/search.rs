//! The search for the largest count that passes a test.

/// It ends when the counts that pass and fail are this close, as a share of the first.
const PRECISION: f64 = 0.03;

/// Grows fourfold until a count fails, then halves the gap.
#[derive(Debug, Default)]
pub struct Search {
    pub passed: Option<u32>,
    pub failed: Option<u32>,
}

impl Search {
    /// The next count to try, up to `most`, or None when the answer is known.
    pub fn next(&self, first: u32, most: u32) -> Option<u32> {
        let next = match (self.passed, self.failed) {
            (None, None) => first,
            (None, Some(failed)) => failed / 8,
            (Some(passed), None) => passed.saturating_mul(4).max(1),
            (Some(passed), Some(failed)) if f64::from(failed - passed) <= PRECISION * f64::from(passed) => {
                return None;
            }
            (Some(passed), Some(failed)) => passed.midpoint(failed),
        };
        let is_news =
            |next: &u32| self.passed.is_none_or(|passed| *next > passed) && Some(*next) != self.failed;
        Some(next.min(most)).filter(is_news)
    }

    pub fn note(&mut self, count: u32, passes: bool) {
        *(if passes { &mut self.passed } else { &mut self.failed }) = Some(count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_any_limit_in_few_tries() {
        let most = 500_000_000;
        for limit in
            [None, Some(0), Some(1), Some(37), Some(1000), Some(123_456), Some(most - 1), Some(u32::MAX)]
        {
            let (mut search, mut tries) = (Search::default(), 0);
            while let Some(count) = search.next(1000, most) {
                search.note(count, Some(count) <= limit);
                tries += 1;
            }
            let limit = limit.map(|limit| limit.min(most));
            assert!(tries < 22 && search.passed <= limit, "{limit:?}: {search:?}");
            assert!(search.passed >= limit.map(|limit| limit - limit / 33), "{limit:?}: {search:?}");
        }
    }
}
