//! Several runs as a table of text, and their frames as CSV.

use anyhow::Result;
use snowdrift::Pass;

use super::Report;
use super::statistics::{Pacing, milliseconds};

pub fn text(reports: &[Report]) -> String {
    let [first, _, ..] = reports else { return reports.iter().map(Report::to_string).collect() };
    let width = reports.iter().map(|report| report.title().chars().count()).max().unwrap_or(0);
    let line = |title: &str, cells: [&str; 7]| {
        format!("{title:<width$}{}", cells.map(|cell| format!("{cell:>11}")).concat())
    };
    let rows = reports.iter().map(|report| {
        line(&report.title(), report.columns().each_ref().map(String::as_str))
            + if report.partial { "  partial\n" } else { "\n" }
    });
    format!(
        "{}\n{}\n{}{}\n",
        first.conditions(),
        line("", Report::COLUMNS),
        String::from_iter(rows),
        Pacing::DEFINITIONS
    )
}

/// A row a frame. What was not measured is empty.
pub fn csv(reports: &[Report]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let names = ["scene", "count", "run", "frame", "frame_ms", "cpu_ms", "gpu_ms"].map(String::from);
    writer.write_record(names.into_iter().chain(Pass::ALL.map(|pass| format!("{}_ms", pass.name()))))?;
    for (run, report) in reports.iter().enumerate() {
        // A spreadsheet would take a file called "=1+1.png" for a formula.
        let guard = if report.scene.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        let scene = format!("{guard}{}", report.scene);
        for (frame, timing) in report.timings.iter().enumerate() {
            let totals =
                [Some(timing.frame), Some(timing.cpu), timing.gpu].map(|time| time.map(milliseconds));
            let passes = Pass::ALL.map(|pass| timing.pass(pass).map(milliseconds));
            writer.serialize((&scene, report.count, run, frame, totals, passes))?;
        }
    }
    Ok(writer.into_inner()?)
}
