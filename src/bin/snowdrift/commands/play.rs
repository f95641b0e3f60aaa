//! `snowdrift [SCENE|FILE]`: a scene in a window.

use std::io::Write;

use anyhow::Result;
use snowdrift::app::{Settings, Window};
use snowdrift::glam::{UVec2, uvec2};
use snowdrift::image::RgbaImage;

use crate::args::{PlayArgs, Switch};
use crate::launch::Launch;
use crate::measure::{Report, Run, living};
use crate::output::{self, Output};
use crate::recording;

const WARMUP_WITHOUT_DISPLAY: u32 = 5;
const FRAMES_WITHOUT_DISPLAY: u32 = 120;
/// Small scenes open as many times enlarged as fit in this, and large ones no larger.
const ROOMY_WINDOW: UVec2 = uvec2(1280, 720);

pub fn run(args: &PlayArgs) -> Result<()> {
    let launch = Launch::of(&args.scene.subject, &args.scene, &[])?;
    let own_size = launch.kind.size;
    let size = args
        .scene
        .size
        .unwrap_or((own_size * (ROOMY_WINDOW / own_size).min_element().max(1)).min(ROOMY_WINDOW));
    let settings = Settings { size, vsync: args.vsync == Switch::On, ..launch.settings() };
    let on_screenshot = |picture| {
        // A screenshot that cannot be saved is no reason to end the show.
        if let Err(error) = save(&launch, &picture) {
            output::note(format_args!("error: {error:#}"));
        }
    };
    let mut live = launch.clone();
    live.options.is_live = true;
    match Window::new(&settings).tools(on_screenshot).run(|ctx| live.shell(ctx)) {
        Err(no_display @ snowdrift::Error::NoDisplay(_)) => {
            output::note(format_args!("{no_display}. Running {} offscreen instead.", launch.name));
            run_without_display(&launch, &settings)
        }
        outcome => Ok(outcome?),
    }
}

fn run_without_display(launch: &Launch<'_>, settings: &Settings) -> Result<()> {
    let (launch, _) = &living::take(launch.clone(), WARMUP_WITHOUT_DISPLAY, FRAMES_WITHOUT_DISPLAY)?;
    let mut runner = launch.offscreen(settings)?;
    let mut run = Run::new(launch.title(), WARMUP_WITHOUT_DISPLAY, FRAMES_WITHOUT_DISPLAY);
    run.fill(&mut runner, |_| false)?;
    Report::new(launch, run, None)
        .map_or(Ok(()), |report| Output::Stdout.write(report.to_string().as_bytes()))?;
    save(launch, &runner.picture()?)
}

fn save(launch: &Launch<'_>, picture: &RgbaImage) -> Result<()> {
    let stem = format!("snowdrift-{}", launch.name.rsplit_once('.').map_or(&*launch.name, |(stem, _)| stem));
    let path = output::write_new_png(&stem, |file| recording::png(file, picture))?;
    Ok(writeln!(std::io::stdout(), "saved {}", path.display())?)
}
