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
    "--flakes 1M --baseline",
    "--flakes 250",
    "--flakes 10k",
    "--flakes 20k",
    "--flakes 30k --flake-size 16",
    "--flakes 3k --size 640x360",
    "--flakes 70k --size 3840x2160",
];

/// Other scenes, each timed on both paths.
const OTHERS: &[&str] = &[
    "sprites --sprites 3",
    "sprites --sprites 3k",
    "sprites --sprites 6k",
    "sprites --sprites 20k",
    "sprites --sprites 8k --rotate",
    "sprites --sprites 20k --sprite-size 6x8",
    "sprites --sprites 300k --sprite-size 3x3",
    "sprites --sprites 300 --sprite-size 200x200 --alpha 0.2",
    "sprites --sprites 40k --size 3840x2160",
    "sprites --sprites 2k --size 640x360",
    "effects --particles 25k",
    "effects --particles 200k --particle-size 1",
    "effects --particles 100k --particle-size 11",
    "tiles --map-size 200x200 --size 3840x2160",
    "crowd",
    "village",
    "gallery",
    "room",
];

/// A small and a large run of the same work, and the time that should not grow much between them.
const SCALING: &[(&str, &str, &str)] = &[
    ("tiles --map-size 128x128", "tiles --map-size 4096x4096", "frame_ms"),
    ("crowd --npcs 10k", "crowd --npcs 100k", "cpu_ms"),
    ("effects --particles 10k", "effects --particles 1M", "cpu_ms"),
    ("snow --flakes 10k", "snow --flakes 1M", "cpu_ms"),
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
    let scenes = snow.chain(OTHERS.iter().map(ToString::to_string));

    println!("| `bench` | `--path quads` | `--path auto` | times faster |\n| --- | --: | --: | --: |");
    for scene in scenes.filter(|scene| wanted(scene)) {
        let [quads, auto] = interleaved(
            ["quads", "auto"].map(|path| format!("{scene} --path {path} --warmup 2")),
            "frame_ms",
        )?;
        println!("| `{scene}` | {quads:.1} | {auto:.1} | {:.1} |", quads / auto);
    }

    println!("\n| `bench` | `snow`, same flags | with landing | added |\n| --- | --: | --: | --: |");
    for (scene, flags) in LANDING.iter().filter(|(scene, flags)| wanted(&format!("{scene} {flags}"))) {
        let commands =
            [format!("snow {flags} --warmup 2"), format!("{scene} {flags} --warmup {LANDING_WARMUP}")];
        let [falling, landing] = interleaved(commands, "frame_ms")?;
        println!(
            "| `{scene} {flags}` | {falling:.1} | {landing:.1} | {:.0}% |",
            100.0 * (landing / falling - 1.0)
        );
    }

    println!("\n| `bench` | against | of | large | small | times |\n| --- | --- | --- | --: | --: | --: |");
    for (small, large, time) in SCALING.iter().filter(|(_, large, _)| wanted(large)) {
        let [less, more] = interleaved([small, large].map(ToString::to_string), time)?;
        println!("| `{large}` | `{small}` | `{time}` | {more:.2} | {less:.2} | {:.2} |", more / less);
    }
    Ok(())
}

/// The median `time` of each command, as the median of rounds that alternate between them.
fn interleaved(commands: [String; 2], time: &str) -> Result<[f64; 2]> {
    let mut rounds = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (command, times) in commands.iter().zip(&mut rounds) {
            times.push(median(command, time)?);
        }
    }
    Ok(rounds.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    }))
}

fn median(command: &str, time: &str) -> Result<f64> {
    let arguments = format!("bench {command} --frames 7 --json -");
    let output = Command::new(env!("CARGO_BIN_EXE_snowdrift")).args(arguments.split(' ')).output()?;
    ensure!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    let result: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    result[time]["p50"].as_f64().context("the result has no median")
}
