//! `snowdrift compare`: whether frames have become faster or slower.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::args::CompareArgs;
use crate::measure::change::{CONFIDENCE, Change, Verdict};
use crate::measure::stored::{self, Stored};
use crate::output::Output;

/// The runs of each scene and count that was asked for.
type Rows<'a> = BTreeMap<(&'a str, Option<u64>), Vec<&'a Stored>>;

pub fn run(args: &CompareArgs) -> Result<()> {
    let files = [stored::read(&args.old)?, stored::read(&args.new)?];
    let [mut old, mut new] = files.each_ref().map(|runs| rows(runs));
    let mut pairs = Vec::new();
    if old.len() == 1 && new.len() == 1 {
        // Two lone results are compared whatever they are of, and their differences are noted.
        pairs.extend(old.pop_first().zip(new.pop_first()).map(|((_, old), (_, new))| (old, new)));
    }
    old.retain(|key, runs| new.remove(key).map(|others| pairs.push((runs.clone(), others))).is_none());
    ensure!(!pairs.is_empty(), "the two files have no scene and count in common");

    let (mut text, mut notes, mut slowdowns) = (String::new(), BTreeSet::new(), 0);
    let percent = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
    for (old, new) in &pairs {
        let change = Change::between(old, new);
        let (ratio, [least, most]) = (change.new / change.old, change.interval.map(percent));
        let fails = change.verdict() == Verdict::Slower && ratio > 1.0 + args.threshold / 100.0;
        let verdict = match change.verdict() {
            Verdict::Faster => "faster",
            Verdict::WithinNoise => "within noise",
            Verdict::Slower if fails => "slower",
            Verdict::Slower => "slower, but within the threshold",
        };
        let Change { old: before, new: after, .. } = change;
        writeln!(
            text,
            "{}: {verdict}: {before:.3} ms to {after:.3} ms, {} ({least} to {most})",
            title(new[0]),
            percent(ratio)
        )?;
        slowdowns += u32::from(fails);
        if old[0].count.zip(new[0].count).is_some_and(|(old, new)| old != new) {
            notes.insert(format!("the counts differ: {} and {}", title(old[0]), title(new[0])));
        }
        notes.extend(differences(old[0], new[0]));
        notes.extend(
            old.iter()
                .chain(new)
                .filter(|run| run.partial)
                .map(|run| format!("{} was cut short", title(run))),
        );
        if old.len().min(new.len()) == 1 {
            notes.insert(
                "one run shows only its own noise; `bench --rounds 5` also measures the noise between runs"
                    .into(),
            );
        }
    }
    for (rows, side) in [(old, "old"), (new, "new")] {
        notes.extend(rows.values().map(|runs| format!("only the {side} file has {}", title(runs[0]))));
    }
    writeln!(
        text,
        "Times are median frames. In brackets: the {:.0}% confidence interval.",
        100.0 * CONFIDENCE
    )?;
    notes.iter().try_for_each(|note| writeln!(text, "note: {note}"))?;
    let printed = Output::Stdout.write(text.as_bytes());
    ensure!(
        slowdowns == 0,
        "{slowdowns} of {} slowed down by more than the noise and {}%",
        pairs.len(),
        args.threshold
    );
    printed
}

fn rows(runs: &[Stored]) -> Rows<'_> {
    let mut rows = Rows::new();
    runs.iter()
        .for_each(|run| rows.entry((&run.scene, run.requested_count.or(run.count))).or_default().push(run));
    rows
}

fn title(run: &Stored) -> String {
    run.count.map_or(run.scene.clone(), |count| crate::grouped::title(&run.scene, count, &run.counted))
}

/// What is not the same in the two, among the things that both record.
fn differences(old: &Stored, new: &Stored) -> Vec<String> {
    let differing = |kind: &str, old: &BTreeMap<String, Value>, new: &BTreeMap<String, Value>| {
        let changed =
            old.iter().filter_map(|(name, was)| Some((name, was, new.get(name).filter(|&now| now != was)?)));
        Vec::from_iter(
            changed.map(|(name, was, now)| format!("the {kind} differ in {name}: {was} and {now}")),
        )
    };
    let scenes =
        (old.scene != new.scene).then(|| format!("the scenes differ: {} and {}", old.scene, new.scene));
    [
        differing("adapters", &old.adapter, &new.adapter),
        differing("settings", &old.settings, &new.settings),
        Vec::from_iter(scenes),
    ]
    .concat()
}
