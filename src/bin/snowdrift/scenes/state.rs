//! What `render --state` saves.

use serde::Serialize;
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

#[derive(Default, Serialize)]
struct SnowState {
    falling: u64,
    landed: u64,
    settled: u64,
    removed: u64,
}

impl State {
    pub fn of(runner: &mut Offscreen<Shell>) -> Self {
        let actors = runner.game().scene.actors();
        let ctx = runner.context();
        Self {
            tick: ctx.tick,
            actors,
            snow: SnowState { falling: ctx.particles.flake_count(), ..Default::default() },
        }
    }
}
