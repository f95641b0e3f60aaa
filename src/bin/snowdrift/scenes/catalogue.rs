//! Every scene's name and defaults.

use snowdrift::app::Context;
use snowdrift::glam::{UVec2, uvec2};
use snowdrift::{Color, Result};

use super::snow::SnowWorkload;
use super::{
    Counted, Options, Scene, crowd, digger, drifts, effects, gallery, platformer, room, scroller, sprites,
    tiles, village,
};

pub(super) type SetUp = fn(&mut Context<'_>, &Options) -> Result<Box<dyn Scene>>;

/// How much of the background a scene leaves to be seen.
#[derive(Clone, Copy)]
pub enum Backdrop {
    Open,
    /// Only the bars around it.
    Letterboxed,
    Opaque,
}

/// A scene's name and defaults.
#[derive(Clone, Copy)]
pub struct SceneKind {
    pub name: &'static str,
    pub summary: &'static str,
    /// The keys that it has besides those of every scene.
    pub keys: &'static [&'static str],
    pub size: UVec2,
    pub ticks_per_second: u32,
    pub flakes: u32,
    pub counted: Counted,
    /// The counts that `bench --suite` measures it at.
    pub suite: &'static [u32],
    pub wind: f32,
    pub background: Color,
    pub backdrop: Backdrop,
    /// Whether it has the line of figures and keys offscreen too, and not only in a window.
    pub captioned: bool,
    pub(super) set_up: SetUp,
}

const SNOW_WORKLOAD: SceneKind = SceneKind {
    name: "snow",
    summary: "workload: white discs on black, simulated with wind",
    keys: &[],
    size: uvec2(1920, 1080),
    ticks_per_second: 60,
    flakes: 100_000,
    counted: Counted::Flakes,
    suite: &[1000, 10_000, 100_000, 1_000_000],
    wind: 30.0,
    background: Color::BLACK,
    backdrop: Backdrop::Open,
    captioned: false,
    set_up: |ctx, options| Ok(Box::new(SnowWorkload::falling(ctx, options)?)),
};

pub(super) const SHOW: SceneKind = SceneKind { suite: &[], wind: 0.0, captioned: true, ..SNOW_WORKLOAD };

pub const SCENES: &[SceneKind] = &[
    SceneKind {
        name: "village",
        summary: "a village at dusk under 100,000 flakes (the default)",
        keys: &["Arrows, drag: pan", "Wheel: zoom"],
        size: uvec2(1280, 720),
        flakes: 100_000,
        suite: &[10_000, 100_000, 1_000_000],
        wind: 22.0,
        backdrop: Backdrop::Opaque,
        set_up: |ctx, options| Ok(Box::new(village::Village::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "drifts",
        summary: "snow heaps up on a house, a tree and whatever you draw",
        keys: &["Mouse: left draws, right erases"],
        size: drifts::SIZE,
        flakes: 2000,
        set_up: |ctx, options| Ok(Box::new(drifts::Drifts::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "gallery",
        summary: "every preset effect: snow, rain, fire, fireworks and more",
        size: uvec2(1280, 720),
        flakes: 0,
        counted: Counted::Living,
        wind: 15.0,
        set_up: |ctx, options| Ok(Box::new(gallery::Gallery::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "room",
        summary: "three NPCs wander a clearing in light snow",
        size: room::SIZE,
        backdrop: Backdrop::Letterboxed,
        flakes: 250,
        set_up: |ctx, options| Ok(Box::new(room::Room::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "platformer",
        summary: "a game: a fox runs, jumps, celebrates and freezes",
        keys: &["Arrows: run, jump", "C: celebrate", "Tab: all clips"],
        size: platformer::SIZE,
        backdrop: Backdrop::Letterboxed,
        flakes: 700,
        wind: 12.0,
        set_up: |ctx, options| Ok(Box::new(platformer::Platformer::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "scroller",
        summary: "a game: fly over an endless tile map",
        keys: &["Arrows: fly"],
        size: scroller::SIZE,
        backdrop: Backdrop::Letterboxed,
        ticks_per_second: 20,
        flakes: 60,
        // At the scene's own size, the caption would hide the plane.
        captioned: false,
        set_up: |ctx, options| Ok(Box::new(scroller::Scroller::new(ctx, options)?)),
        ..SHOW
    },
    SceneKind {
        name: "digger",
        summary: "a game: dig for berries, and keep away from the enemies",
        keys: &["Arrows: dig"],
        size: digger::SIZE,
        backdrop: Backdrop::Letterboxed,
        ticks_per_second: 25,
        flakes: 1200,
        set_up: |ctx, options| Ok(Box::new(digger::Digger::new(ctx, options)?)),
        ..SHOW
    },
    SNOW_WORKLOAD,
    SceneKind {
        name: "heaps",
        summary: "workload: the same discs, heaping up on unseen obstacles",
        suite: &[100_000, 1_000_000],
        set_up: |ctx, options| Ok(Box::new(SnowWorkload::heaping(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "cover",
        summary: "workload: the same discs, covering the ground as seen from above",
        suite: &[100_000, 1_000_000],
        set_up: |ctx, options| Ok(Box::new(SnowWorkload::covering(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "sprites",
        summary: "workload: ellipses that the CPU moves and submits anew in every frame",
        flakes: 0,
        counted: Counted::Sprites,
        suite: &[1000, 10_000, 100_000],
        set_up: |ctx, options| Ok(Box::new(sprites::SpriteWorkload::new(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "tiles",
        summary: "workload: a large map in three layers, scrolling, animated and edited",
        flakes: 0,
        counted: Counted::Cells,
        backdrop: Backdrop::Opaque,
        suite: &[128 * 128, 4096 * 4096],
        set_up: |ctx, options| Ok(Box::new(tiles::TileWorkload::new(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "effects",
        summary: "workload: glowing particles from 100 emitters, born and dying steadily",
        flakes: 0,
        wind: 0.0,
        counted: Counted::Particles,
        suite: &[10_000, 100_000, 1_000_000],
        set_up: |ctx, options| Ok(Box::new(effects::EffectWorkload::new(ctx, options)?)),
        ..SNOW_WORKLOAD
    },
    SceneKind {
        name: "crowd",
        summary: "workload: animated NPCs under the room's rules, sorted by y",
        flakes: 0,
        counted: Counted::Npcs,
        suite: &[1000, 10_000, 100_000],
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
