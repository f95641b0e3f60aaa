//! What `render --state` saves.

use serde::Serialize;
use snowdrift::app::Offscreen;
use snowdrift::{Rect, Result};

use super::{ParticleState, Shell};

#[derive(Serialize)]
pub struct State {
    tick: u64,
    actors: Vec<Actor>,
    #[serde(flatten)]
    tally: Option<Tally>,
    snow: SnowState,
    particles: ParticleState,
}

/// `x` and `y` are the top-left corner of its collision box.
#[derive(Serialize)]
pub struct Actor {
    kind: &'static str,
    name: &'static str,
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    state: &'static str,
}

impl Actor {
    pub fn new(kind: &'static str, name: &'static str, body: Rect, state: &'static str) -> Self {
        Self { kind, name, x: body.min.x, y: body.min.y, width: body.size.x, height: body.size.y, state }
    }
}

#[derive(Serialize)]
pub struct Tally {
    pub score: u32,
    pub lives: u32,
}

#[derive(Serialize)]
struct SnowState {
    falling: u64,
    landed: u64,
    settled: u64,
    removed: u64,
}

impl ParticleState {
    /// As of this very tick, which takes a frame.
    pub fn of(runner: &mut Offscreen<Shell>) -> Result<Self> {
        let effects = runner.game().scene.effects();
        Self::ask(&mut runner.context(), &effects)?;
        runner.picture()?;
        Self::ask(&mut runner.context(), &effects)
    }
}

impl State {
    pub fn of(runner: &mut Offscreen<Shell>) -> Result<Self> {
        let Shell { scene, cover, .. } = runner.game();
        let (actors, tally, cover) = (scene.actors(), scene.tally(), *cover);
        let ask = |runner: &mut Offscreen<Shell>| {
            cover.map(|id| runner.context().particles.cover(id).map(|cover| *cover.report())).transpose()
        };
        // Asking has the next frame count, and counting the particles draws that frame.
        ask(runner)?;
        let particles = ParticleState::of(runner)?;
        let (report, ctx) = (ask(runner)?, runner.context());
        let [landed, settled, removed] =
            report.map_or([0; 3], |report| [report.landed, report.settled, report.removed]);
        let snow = SnowState { falling: ctx.particles.flake_count(), landed, settled, removed };
        Ok(Self { tick: ctx.tick, actors, tally, snow, particles })
    }
}
