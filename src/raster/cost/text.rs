//! [`Costs`] as text: a name and a value on each line, and `end` on the last.

use std::fmt;
use std::str::FromStr;

use super::{Costs, FastPath, UNITS, Unit};
use crate::{Error, Result};

const YES_OR_NO: [&str; 2] = ["no", "yes"];

impl fmt::Display for Costs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |answer| YES_OR_NO[usize::from(answer)];
        writeln!(out, "device {}", self.device)?;
        writeln!(out, "software {}", word(self.is_software))?;
        for path in FastPath::ALL {
            writeln!(out, "{} {}", path.name(), word(self.allows(path)))?;
        }
        writeln!(out, "no-clock {}", word(self.has_no_clock))?;
        writeln!(out, "measured {}", word(self.is_measured()))?;
        for (unit, nanoseconds) in Unit::ALL.iter().zip(self.measured.iter().flatten()) {
            writeln!(out, "{unit:?} {nanoseconds}")?;
        }
        writeln!(out, "end")
    }
}

impl FromStr for Costs {
    type Err = Error;

    /// Fails if the text is damaged, or is from a release that counts other things. Measure again then.
    fn from_str(text: &str) -> Result<Self> {
        let lines = &mut text.trim_start_matches('\u{feff}').lines();
        let answer = |word: &str| YES_OR_NO.iter().position(|&known| known == word).map(|index| index == 1);
        let device = next_value(lines, "device", |line| Some(line.to_owned()))?;
        let is_software = next_value(lines, "software", answer)?;
        let mut costs =
            Self { device, is_software, measured: None, has_no_clock: false, is_avoided: Default::default() };
        for path in FastPath::ALL {
            costs.is_avoided[path as usize] = !next_value(lines, path.name(), answer)?;
        }
        costs.has_no_clock = next_value(lines, "no-clock", answer)?;
        if next_value(lines, "measured", answer)? {
            let time = |word: &str| word.parse().ok().filter(|time| (0.0..1e12).contains(time));
            for unit in Unit::ALL {
                costs.measured.get_or_insert([0.0; UNITS])[unit as usize] =
                    next_value(lines, &format!("{unit:?}"), time)?;
            }
        }
        next_value(lines, "end", |_| Some(costs))
    }
}

fn next_value<T>(
    lines: &mut std::str::Lines<'_>,
    name: &str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T> {
    let value = lines.next().and_then(|line| read(line.strip_prefix(name)?.trim()));
    value.ok_or_else(|| {
        Error::Invalid(format!(
            "these costs are damaged or from another release: `{name}` is missing or wrong"
        ))
    })
}
