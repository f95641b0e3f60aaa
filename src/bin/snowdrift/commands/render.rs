//! `snowdrift render`: a picture or an animation of a scene, and its state.

use anyhow::{Context, Result};
use snowdrift::app::Settings;

use crate::args::{RenderArgs, wrong_call};
use crate::launch::Launch;
use crate::output::Output;
use crate::recording::{self, Format};
use crate::scenes::{Export, State};

const DEFAULT_FRAMES: u32 = 60;
/// Players slow a GIF down if its frames are shorter than two hundredths of a second.
const MAX_GIF_FPS: u16 = 50;

pub fn run(args: &RenderArgs) -> Result<()> {
    let format = format_of(args)?;
    let output = Output::new(&args.output)?;
    let state = args.state.as_deref().map(Output::new).transpose()?;
    if state.as_ref().is_some_and(|state| state.is_same_place(&output)) {
        return Err(wrong_call("--output and --state name the same file"));
    }

    let mut launch = Launch::of(&args.scene.subject, &args.scene, &args.script.hold)?;
    let settings =
        Settings { background: args.background.unwrap_or(launch.kind.background), ..launch.settings() };
    let ticks_in = |seconds: f64| (seconds * f64::from(settings.ticks_per_second)).round() as u64;
    let seconds = args.time.unwrap_or(0.0) / 1000.0;
    let ticks = args.ticks.map_or(ticks_in(seconds), u64::from);
    let extra_seconds =
        args.time.map_or(0.0, |_| seconds - ticks as f64 / f64::from(settings.ticks_per_second));
    launch.options.export = Some(Export { frame: args.frame.clone(), extra_seconds });
    launch.options.is_bare = args.background.is_some();
    let mut runner = launch.offscreen(&settings)?;
    launch.refuse_to_overwrite(runner.game(), &Vec::from_iter(state.iter().chain([&output])))?;
    // Only loading a file tells a map in JSON from an atlas.
    if args.frame.is_some() && !runner.game().is_sheet() {
        return Err(wrong_call("--frame has no effect here; it is for a sheet or an atlas"));
    }
    if let Some(size) = runner.game().own_size().filter(|_| args.scene.size.is_none()) {
        let advice = || format!("'{}' is too large to render whole; give a --size to fit it in", launch.name);
        runner.resize(size).with_context(advice)?;
    }
    runner.advance(ticks)?;

    let first = runner.picture()?;
    let tick_of = |frame: u32| ticks_in(f64::from(frame) / f64::from(args.fps));
    let rest = (1..args.frames.unwrap_or(DEFAULT_FRAMES)).map(|frame| {
        runner.advance(tick_of(frame) - tick_of(frame - 1))?;
        Ok(runner.picture()?)
    });
    output.write_with(|file| match format {
        Format::Png => recording::png(file, &first),
        Format::Apng => recording::apng(file, first, rest, args.fps),
        Format::Gif => recording::gif(file, first, rest, args.fps),
    })?;
    match state {
        Some(state) => state.write_json(&State::of(&mut runner)?),
        None => Ok(()),
    }
}

fn format_of(args: &RenderArgs) -> Result<Format> {
    let name = args.output.display();
    match Format::of(&args.output) {
        None => {
            Err(wrong_call(format!("cannot tell how to save '{name}'; end its name in .png, .gif or .apng")))
        }
        Some(Format::Png) if args.frames.is_some_and(|frames| frames > 1) => {
            Err(wrong_call(format!("'{name}' is one picture; for --frames, end its name in .gif or .apng")))
        }
        Some(Format::Gif) if args.fps > MAX_GIF_FPS => Err(wrong_call(format!(
            "a GIF plays at most {MAX_GIF_FPS} frames a second; lower --fps, or record an .apng"
        ))),
        Some(format) => Ok(format),
    }
}
