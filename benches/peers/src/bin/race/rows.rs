//! The rows of the race.

use anyhow::Result;
use clap::Parser;
use peers::workloads::Workload;

pub struct Row {
    pub name: &'static str,
    /// The scene and its flags, which Snowdrift and the Rust peers both take.
    pub flags: &'static str,
    pub frames: u32,
}

/// For rows where a peer on a software renderer needs about a second a frame.
const FEW: u32 = 3;
const SOME: u32 = 9;
/// Enough for tiles to animate and for new chunks to scroll in.
const MANY: u32 = 36;

pub const ROWS: [Row; 16] = [
    row("snow 100k 4px", "snow --flakes 100000 --flake-size 4", SOME),
    row("snow 300k 2.5px", "snow --flakes 300000 --flake-size 2.5", FEW),
    row("snow 1M 4px", "snow --flakes 1000000 --flake-size 4", FEW),
    row("snow 1M 1px", "snow --flakes 1000000 --flake-size 1", FEW),
    row("sprites 1k 128x128", "sprites --sprites 1000 --sprite-size 128x128", SOME),
    row("sprites 10k 24x32", "sprites --sprites 10000", SOME),
    row("sprites 30k 16x16", "sprites --sprites 30000 --sprite-size 16x16", SOME),
    row("sprites 100k 24x32", "sprites --sprites 100000", FEW),
    row("sprites 100k 6x8", "sprites --sprites 100000 --sprite-size 6x8", SOME),
    row("sprites 100k rotated", "sprites --sprites 100000 --rotate", FEW),
    row("sprites 100k alpha 0.5", "sprites --sprites 100000 --alpha 0.5", FEW),
    row("sprites 100k sorted by y", "sprites --sprites 100000 --sort y", FEW),
    row("tiles 4096x4096", "tiles --map-size 4096x4096", MANY),
    // On the large map hardly an edit is on screen, so only this row's picture checks them.
    row("tiles 256x256", "tiles --map-size 256x256", MANY),
    row("effects 100k", "effects --particles 100000 --particle-size 4", SOME),
    row("effects 1M", "effects --particles 1000000 --particle-size 4", FEW),
];

const fn row(name: &'static str, flags: &'static str, frames: u32) -> Row {
    Row { name, flags, frames }
}

impl Row {
    pub fn workload(&self) -> Result<Workload> {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Flags {
            #[command(subcommand)]
            workload: Workload,
        }
        Ok(Flags::try_parse_from(self.flags.split(' '))?.workload)
    }
}
