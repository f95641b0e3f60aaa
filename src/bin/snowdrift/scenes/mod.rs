//! The scenes. Each is also a lesson in using the library.

mod art;
mod booth;
mod catalogue;
mod controls;
mod counted;
mod crowd;
mod digger;
mod drifts;
mod effects;
pub mod files;
mod gallery;
mod neighbours;
mod npc;
mod particle_state;
mod platformer;
mod ramp;
mod room;
mod scroller;
mod shell;
mod snow;
mod snowfield;
mod sprites;
mod state;
mod style;
mod tiles;
mod village;
mod weather;

use std::path::PathBuf;
use std::rc::Rc;

use snowdrift::app::Game;
use snowdrift::glam::UVec2;
use snowdrift::image::RgbaImage;
use snowdrift::{DrawPath, EffectId};

pub use self::catalogue::{Backdrop, SCENES, SceneKind};
pub use self::counted::Counted;
pub use self::effects::EMITTERS as WORKLOAD_EMITTERS;
pub use self::particle_state::ParticleState;
use self::ramp::Ramp;
pub use self::shell::Shell;
pub use self::sprites::{SpriteArgs, ellipse};
pub use self::state::State;
use self::state::{Actor, Tally};
use self::weather::Weather;

/// A game that the command line can show, render and measure.
pub trait Scene: Game {
    /// Its snow, which the same keys change in every scene.
    fn weather(&mut self) -> &mut Weather;

    /// How many sprites, NPCs or cells it has now, if it is about those.
    fn count(&self) -> u32 {
        0
    }

    /// Whether it has fewer than were asked for, since frames would be too slow.
    fn is_held_back(&self) -> bool {
        false
    }

    /// Who is in it, for `render --state`.
    fn actors(&self) -> Vec<Actor> {
        Vec::new()
    }

    /// Whether it has frames for `--frame` to pick from.
    fn is_sheet(&self) -> bool {
        false
    }

    /// The size that `render` gives it, if that is known only once it has loaded.
    fn own_size(&self) -> Option<UVec2> {
        None
    }

    /// The files that it was loaded from, besides the one that was named.
    fn inputs(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// Its effects, for `render --state`.
    fn effects(&self) -> Vec<EffectId> {
        Vec::new()
    }

    /// The score, in a game that keeps one.
    fn tally(&self) -> Option<Tally> {
        None
    }
}

/// What the command line says about a scene.
#[derive(Clone)]
pub struct Options {
    pub flakes: u32,
    pub flake_size: Option<f32>,
    pub wind: f32,
    pub seed: u64,
    pub path: DrawPath,
    pub npcs: u32,
    pub map_size: UVec2,
    pub sprites: SpriteArgs,
    pub export: Option<Export>,
    pub particles: u32,
    pub particle_size: f32,
    /// A factor of the births of effects that set their own rates.
    pub density: f64,
    /// Whether a sky gives way to the `--background`.
    pub is_bare: bool,
    /// Whether a user is at its window.
    pub is_live: bool,
    /// The file that the scene shows, if it shows one, and its pixels if it is a picture.
    pub file: PathBuf,
    pub picture: Option<Rc<RgbaImage>>,
}

/// What `render` asks of a map or a sheet, which it shows as an editor would export it.
#[derive(Clone)]
pub struct Export {
    /// The one frame to show.
    pub frame: Option<String>,
    /// The part of `--time` that whole ticks leave over.
    pub extra_seconds: f64,
}
