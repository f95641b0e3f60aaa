//! Times pairs of `snowdrift bench` runs in turn, and prints how they compare.
//!
//! `cargo bench --bench ratios [-- TEXT…]` runs the rows whose names contain any `TEXT`.

use std::process::Command;

use anyhow::{Context, Result, ensure};

const ROUNDS: usize = 5;

/// Flags of the `snow` workload, each timed on both paths.
const SNOW: &[&str] = &[
    "--flakes 100k",
    "--flakes 1M",
    "--flakes 1M --flake-size 1",
    "--flakes 100k --baseline",
    "--flakes 1M --baseline",
    "--flakes 1M --flake-size 1 --baseline",
    "--flakes 250",
    "--flakes 10k",
    "--flakes 20k",
    "--flakes 300k --flake-size 2.5",
    "--flakes 30k --flake-size 16",
    "--flakes 15k --flake-size 30",
    "--flakes 3k --size 640x360",
    "--flakes 70k --size 3840x2160",
    "--flakes 500k --size 3840x2160",
];

/// A workload where snow lands, and flags that it shares with the `snow` run that it is set against.
const LANDING: &[(&str, &str)] = &[
    ("heaps", "--flakes 1M"),
    ("heaps", "--flakes 1M --flake-size 1"),
    ("cover", "--flakes 1M"),
    ("cover", "--flakes 1M --flake-size 1"),
    ("heaps", "--flakes 100k"),
    ("cover", "--flakes 100k"),
    ("heaps", "--flakes 0"),
];
/// Long enough for snow to be lying and sliding everywhere that it can.
const LANDING_WARMUP: u32 = 40;

fn main() -> Result<()> {
    let filters: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let wanted = |row: &str| filters.is_empty() || filters.iter().any(|filter| row.contains(filter));
    let snow = SNOW.iter().map(|flags| format!("snow {flags}"));
    let scenes = snow.chain(["village".into(), "room".into()]);

    println!("| `bench` | `--path quads` | `--path auto` | times faster |\n| --- | --: | --: | --: |");
    for scene in scenes.filter(|scene| wanted(scene)) {
        let [quads, auto] =
            interleaved(["quads", "auto"].map(|path| format!("{scene} --path {path} --warmup 2")))?;
        println!("| `{scene}` | {quads:.1} | {auto:.1} | {:.1} |", quads / auto);
    }

    println!("\n| `bench` | `snow`, same flags | with landing | added |\n| --- | --: | --: | --: |");
    for (scene, flags) in LANDING.iter().filter(|(scene, flags)| wanted(&format!("{scene} {flags}"))) {
        let commands =
            [format!("snow {flags} --warmup 2"), format!("{scene} {flags} --warmup {LANDING_WARMUP}")];
        let [falling, landing] = interleaved(commands)?;
        println!(
            "| `{scene} {flags}` | {falling:.1} | {landing:.1} | {:.0}% |",
            100.0 * (landing / falling - 1.0)
        );
    }
    Ok(())
}

/// The median frame of each command, as the median of rounds that alternate between them.
fn interleaved(commands: [String; 2]) -> Result<[f64; 2]> {
    let mut rounds = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter().zip(&mut rounds) {
            times.push(median_frame(command)?);
        }
    }
    Ok(rounds.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

fn median_frame(command: &str) -> Result<f64> {
    let arguments = format!("bench {command} --frames 9 --json -");
    let output = Command::new(env!("CARGO_BIN_EXE_snowdrift")).args(arguments.split(' ')).output()?;
    ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    result["frame_ms"]["p50"].as_f64().context("the result has no median")
}
