//! How two versions of an effect differ, and which emitter of one became which of the other.

use super::value;
use crate::Emitter;

/// An emitter's values as a file would spell them, in the order of [`Emitter::fields`].
#[derive(PartialEq)]
pub(super) struct Spelling(pub Vec<String>);

impl Spelling {
    pub fn of(emitter: &Emitter) -> Self {
        Self(emitter.clone().fields().map(|(key, field)| value::forms(key, &field)[0].to_string()).into())
    }

    /// How many keys differ.
    pub fn distance(&self, other: &Self) -> usize {
        self.0.iter().zip(&other.0).filter(|(one, other)| one != other).count()
    }
}

/// For each of `new`, the one of `old` that it most likely was.
pub(super) fn origins(old: &[Emitter], new: &[Emitter]) -> Vec<Option<usize>> {
    let [before, after] = [old, new].map(|emitters| Vec::from_iter(emitters.iter().map(Spelling::of)));
    let distance = |from: usize, to: usize| before[from].distance(&after[to]);
    let mut pairs = Vec::from_iter((0..old.len()).flat_map(|from| (0..new.len()).map(move |to| (from, to))));
    pairs.sort_by_cached_key(|&(from, to)| {
        let keeps_name = !new[to].name.is_empty() && new[to].name == old[from].name;
        (!keeps_name, distance(from, to), from.abs_diff(to))
    });
    let mut nearest = vec![None; new.len()];
    for (from, to) in pairs {
        if nearest[to].is_none() && !nearest.contains(&Some(from)) {
            nearest[to] = Some(from);
        }
    }

    // An edit that makes one emitter resemble another has not moved them.
    let in_place = Vec::from_iter((0..new.len()).map(Some));
    let changes = |origins: &[Option<usize>]| -> usize {
        origins.iter().enumerate().filter_map(|(to, from)| Some(distance((*from)?, to))).sum()
    };
    if old.len() == new.len() && changes(&in_place) <= changes(&nearest) { in_place } else { nearest }
}
