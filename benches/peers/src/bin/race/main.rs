//! Races Snowdrift against its peers, and checks by picture that they do the same work.

mod compare;
mod love;
mod renderer;
mod rows;
mod table;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};

use crate::renderer::{Heat, Renderer, median};
use crate::rows::{ROWS, Row};
use crate::table::{Finish, Standings};

/// Prints a Markdown table of the median milliseconds a frame. Fails if a run does, or a picture differs.
#[derive(Parser)]
struct Options {
    /// Run only the rows whose names contain one of these
    filters: Vec<String>,
    /// The Snowdrift binary
    #[arg(long)]
    snowdrift: PathBuf,
    /// How often each renderer runs each row
    #[arg(long, default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Frames to measure in each run [default: the row's own, chosen for a software renderer]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Frames to draw first, unmeasured
    #[arg(long, default_value_t = 2)]
    warmup: u32,
}

fn main() -> Result<ExitCode> {
    let options = Options::parse();
    let is_chosen = |row: &&Row| {
        options.filters.is_empty() || options.filters.iter().any(|filter| row.name.contains(filter))
    };
    let rows = Vec::from_iter(ROWS.iter().filter(is_chosen));
    let names = Vec::from_iter(ROWS.iter().map(|row| row.name));
    ensure!(!rows.is_empty(), "no row matches; the rows are:\n{}", names.join("\n"));

    let pictures = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/race");
    let results = rows.iter().map(|row| race(row, &options, &pictures)).collect::<Result<Vec<_>>>()?;
    eprintln!("The pictures are in {}\n", pictures.display());
    table::print(&results);
    Ok(if results.iter().all(Standings::is_sound) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn race(row: &Row, options: &Options, pictures: &Path) -> Result<Standings> {
    eprintln!("{}", row.name);
    let heat = Heat {
        flags: row.flags,
        workload: row.workload()?,
        warmup: options.warmup,
        frames: options.frames.unwrap_or(row.frames),
        snowdrift: &options.snowdrift,
        folder: pictures.join(row.name.replace(' ', "-")),
    };
    // A picture from an earlier race must not stand in for one that failed.
    if heat.folder.exists() {
        fs::remove_dir_all(&heat.folder)?;
    }
    fs::create_dir_all(&heat.folder)?;

    let entrants = Renderer::ALL.into_iter().filter(|renderer| renderer.draws(&heat.workload));
    let mut medians = Vec::from_iter(entrants.map(|renderer| (renderer, Ok(Vec::new()))));
    // Interleaved, so that a slow spell of the machine falls on everyone.
    for _ in 0..options.rounds {
        for (renderer, outcome) in &mut medians {
            let Ok(times) = outcome else { continue };
            match heat.time(*renderer) {
                Ok(milliseconds) => times.push(milliseconds),
                Err(error) => *outcome = Err(error),
            }
        }
    }

    let ours_ran = medians.iter().any(|(renderer, times)| !renderer.is_peer() && times.is_ok());
    let reference = ours_ran.then(|| or_report(Renderer::Snowdrift, heat.render_reference())).flatten();
    let finish = |(renderer, times): (Renderer, Result<Vec<f64>>)| {
        let milliseconds = or_report(renderer, times.and_then(median));
        let comparable = reference.as_ref().filter(|_| renderer.is_peer() && milliseconds.is_some());
        let difference = comparable.and_then(|ours| {
            or_report(renderer, compare::difference(&heat.workload, ours, &heat.picture_of(renderer)))
        });
        Finish { renderer, milliseconds, difference }
    };
    Ok(Standings { row: row.name, finishes: medians.into_iter().map(finish).collect() })
}

/// One renderer's failure does not stop the race.
fn or_report<T>(renderer: Renderer, result: Result<T>) -> Option<T> {
    result.inspect_err(|error| eprintln!("  {} failed: {error:#}", renderer.name())).ok()
}
