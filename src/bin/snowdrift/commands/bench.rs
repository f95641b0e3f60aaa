//! `snowdrift bench`: the frame times of one scene.

use anyhow::Result;
use snowdrift::app::Settings;
use snowdrift::glam::{UVec2, uvec2};

use crate::args::BenchArgs;
use crate::measure::Report;
use crate::output::Output;

const DEFAULT_SIZE: UVec2 = uvec2(1920, 1080);

pub fn run(args: &BenchArgs) -> Result<()> {
    let json = args.json.as_deref().map(Output::new).transpose()?;
    let settings = Settings { size: args.scene.size.unwrap_or(DEFAULT_SIZE), ..args.scene.settings() };
    let mut runner = args.scene.offscreen(&settings, &args.script)?;
    let report = Report::measure(&mut runner, &args.scene, args.warmup, args.frames)?;

    // Neither result is lost to the other's failure.
    let saved = json.as_ref().map_or(Ok(()), |json| json.write_json(&report));
    let printed = match json {
        Some(Output::Stdout) => Ok(()),
        _ => Output::Stdout.write(report.to_string().as_bytes()),
    };
    saved.and(printed)
}
