//! The scenes. Each is also a lesson in using the library.

mod art;
mod npc;
mod room;
mod shell;
mod snow;
mod state;
mod village;
mod weather;

use snowdrift::app::{Context, Game};
use snowdrift::glam::{UVec2, uvec2};
use snowdrift::{DrawPath, Result};

pub use self::shell::Shell;
use self::state::Actor;
pub use self::state::State;
use self::weather::Weather;

/// A game that the command line can show, render and measure.
pub trait Scene: Game {
    /// Its snow, which the same keys change in every scene.
    fn weather(&mut self) -> &mut Weather;

    /// Who is in it, for `render --state`.
    fn actors(&self) -> Vec<Actor> {
        Vec::new()
    }
}

/// What the command line says about a scene.
#[derive(Clone, Copy)]
pub struct Options {
    pub flakes: u32,
    pub flake_size: Option<f32>,
    pub wind: f32,
    pub seed: u64,
    pub path: DrawPath,
}

type SetUp = fn(&mut Context<'_>, &Options) -> Result<Box<dyn Scene>>;

/// A scene's name and defaults.
pub struct SceneKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// The keys that it has besides those of every scene.
    pub keys: &'static str,
    pub size: UVec2,
    pub flakes: u32,
    pub wind: f32,
    /// Whether it is plain work for benchmarks, which other renderers can do too.
    pub is_workload: bool,
    set_up: SetUp,
}

pub const SCENES: &[SceneKind] = &[
    SceneKind {
        name: "village",
        summary: "a village at dusk under 100,000 flakes (the default)",
        keys: "Arrows or drag: pan   Wheel: zoom   ",
        size: uvec2(1280, 720),
        flakes: 100_000,
        wind: 22.0,
        is_workload: false,
        set_up: |ctx, options| Ok(Box::new(village::Village::new(ctx, options)?)),
    },
    SceneKind {
        name: "room",
        summary: "three NPCs wander a clearing in light snow",
        keys: "",
        size: room::SIZE,
        flakes: 250,
        wind: 0.0,
        is_workload: false,
        set_up: |ctx, options| Ok(Box::new(room::Room::new(ctx, options)?)),
    },
    SceneKind {
        name: "snow",
        summary: "workload: white discs on black, simulated with wind",
        keys: "",
        size: uvec2(1920, 1080),
        flakes: 100_000,
        wind: 30.0,
        is_workload: true,
        set_up: |ctx, options| Ok(Box::new(snow::SnowWorkload::new(ctx, options)?)),
    },
];

impl SceneKind {
    pub fn named(name: &str) -> Result<&'static Self, String> {
        SCENES.iter().find(|kind| kind.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = SCENES.iter().map(|kind| kind.name).collect();
            format!("no such scene; there are: {}", names.join(", "))
        })
    }
}
