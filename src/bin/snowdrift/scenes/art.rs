//! The embedded art that several scenes share.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use snowdrift::app::Context;
use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Clip, Effect, Grid, Picture, Result, Sheet, Sprite, Tile};

use super::npc::Npc;

pub const TILE: u32 = 16;
/// The first grass tiles are plain; the rest have a tuft or a stone, and look best used sparingly.
const PLAIN_GRASS: u32 = 10;

/// Decodes a picture from `assets/`, which is embedded in the binary.
macro_rules! embedded {
    ($name:literal) => {
        $crate::scenes::art::decode(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name)))
    };
}
pub(super) use embedded;

pub fn decode(png: &[u8]) -> Result<RgbaImage> {
    Ok(snowdrift::image::load_from_memory(png)?.into_rgba8())
}

/// An effect from `assets/effects/` that names one picture.
pub fn effect(ctx: &mut Context<'_>, toml: &str, picture: &RgbaImage) -> Result<Effect> {
    Effect::from_toml(toml, |_| ctx.atlas.add(picture))
}

/// `assets/village.json`.
#[derive(Deserialize)]
pub struct Plan {
    pub props: HashMap<String, PropKind>,
    /// The terrain at each corner of the tiles.
    pub ground: Vec<String>,
    pub placed: Vec<(String, f32, f32)>,
}

/// All but `rect` is measured from the prop's top-left corner.
#[derive(Deserialize)]
pub struct PropKind {
    rect: [u32; 4],
    /// Where it stands on the ground.
    pub solid: [f32; 4],
    #[serde(default)]
    pub chimneys: Vec<[f32; 2]>,
    /// The centre and radius of each pool of light.
    #[serde(default)]
    pub lights: Vec<[f32; 3]>,
}

pub static PLAN: LazyLock<Plan> = LazyLock::new(|| {
    let json = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/village.json"));
    serde_json::from_str(json).expect("the embedded plan is valid")
});

impl PropKind {
    pub fn cut_from(&self, sheet: Picture) -> Result<Picture> {
        let [x, y, width, height] = self.rect;
        sheet.part(uvec2(x, y), uvec2(width, height))
    }
}

pub fn ground_sheet(ctx: &mut Context<'_>) -> Result<Sheet> {
    ctx.atlas.add_sheet(&embedded!("ground.png")?, Grid::new(TILE, TILE))
}

pub fn prop_sheet(ctx: &mut Context<'_>) -> Result<Picture> {
    ctx.atlas.add(&embedded!("props.png")?)
}

/// One of the grass tiles, which are the first row of the ground sheet.
pub fn grass(ground: &Sheet, random: &mut fastrand::Rng) -> Tile {
    let choices = if random.f32() < 0.15 { PLAIN_GRASS..ground.count().x } else { 0..PLAIN_GRASS };
    Tile::new(random.u32(choices))
}

/// The people of `villagers.png`: three columns each, and a row for each direction.
pub struct Villagers {
    walks: Vec<Clip>,
    tick_seconds: f32,
}

impl Villagers {
    pub const SIZE: Vec2 = vec2(24.0, 32.0);

    pub fn load(ctx: &mut Context<'_>) -> Result<Self> {
        let sheet = ctx.atlas.add_sheet(&embedded!("villagers.png")?, Grid::new(24, 32))?;
        let mut walks = Vec::new();
        for person in 0..sheet.count().x / 3 {
            for facing in 0..4 {
                // The middle column is the standing pose, so a walk starts from it.
                let frames = [1, 0, 1, 2].map(|pose| sheet.frame(3 * person + pose, facing));
                walks.push(Clip::new(frames.into_iter().collect::<Result<Vec<_>>>()?, 0.1)?);
            }
        }
        Ok(Self { walks, tick_seconds: ctx.step_seconds })
    }

    /// An NPC standing on the bottom edge of its box, `progress` of the way through its last step.
    pub fn sprite(&self, npc: &Npc, progress: f32) -> Sprite {
        let walk = &self.walks[(4 * npc.look + npc.facing) % self.walks.len()];
        let seconds = if npc.walking { npc.age as f32 * self.tick_seconds } else { 0.0 };
        let corner = npc.previous.lerp(npc.body.min, progress);
        let bottom_middle = vec2(0.5, 1.0);
        Sprite::new(walk.frame_at(seconds))
            .origin(Self::SIZE * bottom_middle)
            .at(corner + npc.body.size * bottom_middle)
    }
}
