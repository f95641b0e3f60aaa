//! Measures rows in turn, and prints their medians.

use std::time::Duration;

use anyhow::Result;

const ROUNDS: usize = 5;
/// The first of each round is not counted: it finds the caches full of another row's data.
const FRAMES: usize = 6;

/// A name, and what makes one frame and gives a figure for each column.
pub type Row<'a> = (String, Box<dyn FnMut() -> Result<Vec<f64>> + 'a>);

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// Each column has a heading, and a number of decimals.
pub fn print(title: &str, columns: &[(&str, usize)], mut rows: Vec<Row<'_>>) -> Result<()> {
    let mut samples = vec![Vec::new(); rows.len()];
    for _ in 0..ROUNDS {
        for ((_, frame), samples) in rows.iter_mut().zip(&mut samples) {
            frame()?;
            for _ in 1..FRAMES {
                samples.push(frame()?);
            }
        }
    }
    println!("| {title} |{}", String::from_iter(columns.iter().map(|(name, _)| format!(" {name} |"))));
    println!("| --- |{}", " --: |".repeat(columns.len()));
    for ((name, _), samples) in rows.iter().zip(&mut samples) {
        let cells = columns.iter().enumerate().map(|(column, &(_, decimals))| {
            samples.sort_by(|one, other| one[column].total_cmp(&other[column]));
            format!(" {:.decimals$} |", samples[samples.len() / 2][column])
        });
        println!("| {name} |{}", String::from_iter(cells));
    }
    Ok(())
}
