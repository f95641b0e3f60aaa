//! The scenes. Each is also a lesson in using the library.

mod art;
mod crowd;
mod drifts;
mod neighbours;
mod npc;
pub mod picture;
mod room;
mod shell;
mod snow;
mod snowfield;
mod sprites;
mod state;
mod village;
mod weather;

use std::rc::Rc;

use snowdrift::app::{Context, Game};
use snowdrift::glam::{UVec2, uvec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Color, DrawPath, Result};

pub use self::shell::Shell;
use self::snow::SnowWorkload;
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
pub struct Options {
    pub flakes: u32,
    pub flake_size: Option<f32>,
    pub wind: f32,
    pub seed: u64,
    pub path: DrawPath,
    pub npcs: u32,
    pub sprites: crate::args::SpriteArgs,
    /// The file to snow on.
    pub picture: Option<Rc<RgbaImage>>,
}

type SetUp = fn(&mut Context<'_>, &Options) -> Result<Box<dyn Scene>>;

/// A scene's name and defaults.
#[derive(Clone, Copy)]
pub struct SceneKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// The keys that it has besides those of every scene.
    pub keys: &'static [&'static str],
    pub size: UVec2,
    pub flakes: u32,
    pub wind: f32,
    pub background: Color,
    /// Whether it has the line of figures and keys offscreen too, and not only in a window.
    pub captioned: bool,
    set_up: SetUp,
}

const SNOW_WORKLOAD: SceneKind = SceneKind {
    name: "snow",
    summary: "workload: white discs on black, simulated with wind",
    keys: &[],
    size: uvec2(1920, 1080),
    flakes: 100_000,
    wind: 30.0,
    background: Color::BLACK,
    captioned: false,
    set_up: |ctx, options| Ok(Box::new(SnowWorkload::falling(ctx, options)?)),
};

pub const SCENES: &[SceneKind] = &[
    SceneKind {
        name: "village",
        summary: "a village at dusk under 100,000 flakes (the default)",
        keys: &["Arrows, drag: pan", "Wheel: zoom"],
        size: uvec2(1280, 720),
        flakes: 100_000,
        wind: 22.0,
        background: Color::BLACK,
        captioned: true,
        set_up: |ctx, options| Ok(Box::new(village::Village::new(ctx, options)?)),
    },
    SceneKind {
        name: "drifts",
        summary: "snow heaps up on a house, a tree and whatever you draw",
        keys: &["Mouse: left draws, right erases"],
        size: drifts::SIZE,
        flakes: 2000,
        wind: 0.0,
        background: Color::BLACK,
        captioned: true,
        set_up: |ctx, options| Ok(Box::new(drifts::Drifts::new(ctx, options)?)),
    },
    SceneKind {
        name: "room",
        summary: "three NPCs wander a clearing in light snow",
        keys: &[],
        size: room::SIZE,
        flakes: 250,
        wind: 0.0,
        background: Color::BLACK,
        captioned: true,
        set_up: |ctx, options| Ok(Box::new(room::Room::new(ctx, options)?)),
    },
    SNOW_WORKLOAD,
    SceneKind {
        name: "heaps",
        summary: "workload: the same discs, heaping up on unseen obstacles",
        set_up: |ctx, options| Ok(Box::new(SnowWorkload::heaping(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "cover",
        summary: "workload: the same discs, covering the ground as seen from above",
        set_up: |ctx, options| Ok(Box::new(SnowWorkload::covering(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "sprites",
        summary: "workload: ellipses that the CPU moves and submits anew in every frame",
        flakes: 0,
        set_up: |ctx, options| Ok(Box::new(sprites::SpriteWorkload::new(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "crowd",
        summary: "workload: animated NPCs under the room's rules, sorted by y",
        flakes: 0,
        set_up: |ctx, options| Ok(Box::new(crowd::CrowdWorkload::new(ctx, options)?)),
        ..SNOW_WORKLOAD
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
