//! `snowdrift render`: a picture of a scene, and its state.

use anyhow::Result;
use snowdrift::app::Settings;

use crate::args::{RenderArgs, wrong_call};
use crate::output::Output;

pub fn run(args: &RenderArgs) -> Result<()> {
    if !args.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png")) {
        return Err(wrong_call(format!(
            "cannot tell how to save '{}'; end its name in .png",
            args.output.display()
        )));
    }
    let output = Output::new(&args.output)?;
    let state = args.state.as_deref().map(Output::new).transpose()?;
    if state.as_ref().is_some_and(|state| state.is_same_file(&output)) {
        return Err(wrong_call("--output and --state name the same file"));
    }

    let settings = args.scene.settings();
    let settings = Settings { background: args.background.unwrap_or(settings.background), ..settings };
    let ticks_in =
        |milliseconds: f64| (milliseconds * f64::from(settings.ticks_per_second) / 1000.0).round() as u32;
    let mut runner = args.scene.offscreen(&settings, &args.script)?;
    runner.advance(args.ticks.or(args.time.map(ticks_in)).unwrap_or(0).into())?;

    output.write(&super::png(&runner.picture()?)?)?;
    state.map_or(Ok(()), |state| state.write_json(&crate::scenes::State::of(&mut runner)))
}
