//! What `render --state` saves.

use serde::Serialize;
use snowdrift::Result;
use snowdrift::app::Offscreen;

use super::Shell;

#[derive(Serialize)]
pub struct State {
    tick: u64,
    actors: Vec<Actor>,
    snow: SnowState,
}

/// `x` and `y` are the top-left corner of its collision box.
#[derive(Serialize)]
pub struct Actor {
    pub kind: &'static str,
    pub name: &'static str,
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
    pub state: &'static str,
}

#[derive(Serialize)]
struct SnowState {
    falling: u64,
    landed: u64,
    settled: u64,
    removed: u64,
}

impl State {
    pub fn of(runner: &mut Offscreen<Shell>) -> Result<Self> {
        let (actors, cover) = (runner.game().scene.actors(), runner.game().cover);
        let ask = |runner: &mut Offscreen<Shell>| {
            cover.map(|id| runner.context().particles.cover(id).map(|cover| *cover.report())).transpose()
        };
        // Asking has the next frame count the snow, and that frame is of this very tick.
        if ask(runner)?.is_some() {
            runner.picture()?;
        }
        let (report, ctx) = (ask(runner)?, runner.context());
        let [landed, settled, removed] =
            report.map_or([0; 3], |report| [report.landed, report.settled, report.removed]);
        let snow = SnowState { falling: ctx.particles.flake_count(), landed, settled, removed };
        Ok(Self { tick: ctx.tick, actors, snow })
    }
}
