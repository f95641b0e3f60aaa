//! `snowdrift bench`: the frame times of one scene.

use anyhow::Result;
use snowdrift::app::Settings;
use snowdrift::glam::{UVec2, uvec2};

use super::Launch;
use crate::args::BenchArgs;
use crate::measure::Report;
use crate::output::Output;

const DEFAULT_SIZE: UVec2 = uvec2(1920, 1080);

pub fn run(args: &BenchArgs) -> Result<()> {
    let json = args.json.as_deref().map(Output::new).transpose()?;
    args.scene.refuse_to_overwrite([json.as_ref()])?;
    let launch = Launch::new(&args.scene)?;
    let settings = Settings { size: args.scene.size.unwrap_or(DEFAULT_SIZE), ..launch.settings() };
    let mut runner = launch.offscreen(&settings, &args.script.hold)?;
    let report = Report::measure(&mut runner, &launch, args.warmup, args.frames)?;

    // Neither result is lost to the other's failure.
    let saved = json.as_ref().map_or(Ok(()), |json| json.write_json(&report));
    let printed = match json {
        Some(Output::Stdout) => Ok(()),
        _ => Output::Stdout.write(report.to_string().as_bytes()),
    };
    saved.and(printed)
}
