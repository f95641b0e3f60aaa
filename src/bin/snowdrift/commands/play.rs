//! `snowdrift [SCENE]`: a scene in a window.

use std::io::Write;

use anyhow::Result;
use snowdrift::app::{self, Settings};

use crate::args::{PlayArgs, SceneArgs, ScriptArgs, Switch};
use crate::measure::Report;
use crate::output;
use crate::scenes::Shell;

const WARMUP_WITHOUT_DISPLAY: u32 = 5;
const FRAMES_WITHOUT_DISPLAY: u32 = 120;
/// Smaller scenes open enlarged, since their own size would be a stamp on today's displays.
const LEAST_WINDOW_WIDTH: u32 = 800;

pub fn run(args: &PlayArgs) -> Result<()> {
    let scene = &args.scene;
    let size = scene.size.unwrap_or(scene.kind.size * LEAST_WINDOW_WIDTH.div_ceil(scene.kind.size.x));
    let settings = Settings { size, vsync: args.vsync == Switch::On, ..scene.settings() };
    match app::run(&settings, |ctx| Shell::new(ctx, scene.kind, &scene.options(), true)) {
        Err(no_display @ snowdrift::Error::NoDisplay(_)) => {
            writeln!(std::io::stderr(), "{no_display}. Running {} offscreen instead.", scene.kind.name)?;
            run_without_display(scene, &settings)
        }
        outcome => Ok(outcome?),
    }
}

fn run_without_display(scene: &SceneArgs, settings: &Settings) -> Result<()> {
    let mut runner = scene.offscreen(settings, &ScriptArgs { hold: Vec::new() })?;
    let report = Report::measure(&mut runner, scene, WARMUP_WITHOUT_DISPLAY, FRAMES_WITHOUT_DISPLAY)?;
    write!(std::io::stdout(), "{report}")?;
    let path =
        output::write_new_png(&format!("snowdrift-{}", scene.kind.name), &super::png(&runner.picture()?)?)?;
    Ok(writeln!(std::io::stdout(), "saved {}", path.display())?)
}
