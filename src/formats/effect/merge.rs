//! Joins an editor's changes to an effect with those that were made to its file meanwhile.

use super::compare::{self, Spelling};
use super::value;
use crate::{Effect, Emitter};

/// Both sets of changes together.
#[derive(Default)]
pub(crate) struct Merged {
    pub emitters: Vec<Emitter>,
    /// The emitter of the file that each is, if any.
    pub origins: Vec<Option<usize>>,
    /// What both have changed, each in its own way.
    pub conflicts: Vec<String>,
}

impl Effect {
    /// This effect and `file` both began as `base`, and `origins` has the one of `base` that each of these
    /// emitters was. In a conflict this effect's side is taken if `prevails`.
    pub(crate) fn merge(
        &self,
        base: &[Emitter],
        origins: &[Option<usize>],
        file: &[Emitter],
        prevails: bool,
    ) -> Merged {
        let in_file = compare::origins(base, file).into_iter().zip(file);
        let in_file =
            Vec::from_iter(in_file.map(|(origin, now)| origin.filter(|&was| is_alike(&base[was], now))));
        let mut merged = Merged::default();
        for (index, (theirs, origin)) in file.iter().zip(&in_file).enumerate() {
            let mut emitter = theirs.clone();
            if let Some(was) = *origin {
                let name = describe(base, was);
                match origins.iter().position(|other| other == origin) {
                    Some(own) => {
                        let keys = take_changes(&mut emitter, &base[was], &self.emitters[own], prevails);
                        merged.conflicts.extend(keys.iter().map(|key| format!("`{key}` of {name}")));
                    }
                    None if *theirs == base[was] => continue,
                    None => {
                        merged.conflicts.push(format!("{name}, which the editor has removed"));
                        if prevails {
                            continue;
                        }
                    }
                }
            }
            merged.add(emitter, Some(index));
        }
        for (own, origin) in self.emitters.iter().zip(origins) {
            match *origin {
                None => merged.add(own.clone(), None),
                Some(was) if in_file.contains(origin) || *own == base[was] => {}
                Some(was) => {
                    merged.conflicts.push(format!("{}, which the file no longer has", describe(base, was)));
                    if prevails {
                        merged.add(own.clone(), None);
                    }
                }
            }
        }
        merged
    }
}

impl Merged {
    fn add(&mut self, emitter: Emitter, origin: Option<usize>) {
        self.emitters.push(emitter);
        self.origins.push(origin);
    }
}

/// Gives `theirs` the values in which `own` differs from `base`, and returns the keys that are in conflict.
fn take_changes(theirs: &mut Emitter, base: &Emitter, own: &Emitter, prevails: bool) -> Vec<&'static str> {
    let [was, mine, other] = [base, own, theirs].map(|emitter| Spelling::of(emitter).0);
    let mut conflicts = Vec::new();
    for (index, ((key, mut field), (_, edited))) in
        theirs.fields().into_iter().zip(own.clone().fields()).enumerate()
    {
        let is_edited = mine[index] != was[index];
        let is_conflict = is_edited && other[index] != was[index] && other[index] != mine[index];
        conflicts.extend(is_conflict.then_some(key));
        if is_edited && (prevails || !is_conflict) {
            value::set(key, &mut field, &value::forms(key, &edited)[0]);
        }
    }
    conflicts
}

/// Whether `now` is `was` after some edits, and not another emitter: it keeps its name, or half of its values.
fn is_alike(was: &Emitter, now: &Emitter) -> bool {
    let [Spelling(before), Spelling(after), Spelling(defaults)] =
        [was, now, &Emitter::default()].map(Spelling::of);
    // The first field is the name.
    let given = Vec::from_iter((1..before.len()).filter(|&field| before[field] != defaults[field]));
    let changed = given.iter().filter(|&&field| after[field] != before[field]).count();
    !was.name.is_empty() && was.name == now.name || 2 * changed <= given.len()
}

fn describe(emitters: &[Emitter], index: usize) -> String {
    match &*emitters[index].name {
        "" => format!("emitter {}", index + 1),
        name => format!("'{name}'"),
    }
}
