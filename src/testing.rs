//! What the property tests share. The integration tests include this file too.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2027), failure_persistence: None, ..Config::default() }
}
