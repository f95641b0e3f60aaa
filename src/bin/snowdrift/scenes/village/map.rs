//! The village's ground, lights and props, built from `assets/village.json`.

use std::ops::Range;

use snowdrift::app::Context;
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::{Color, Rect, Result, Sheet, Sprite, Tile, TileLayer};

use crate::scenes::art::{self, PLAN, TILE, embedded};

const TILES: UVec2 = uvec2(80, 60);
pub const WORLD: Rect = Rect::new(0.0, 0.0, (TILES.x * TILE) as f32, (TILES.y * TILE) as f32);
/// The terrains that lie over grass, bottom first: the corners that count as each, and its rows
/// of `ground.png`. A tile's column there has a bit for each corner that is of the terrain.
const TERRAINS: [(&[u8], Range<u32>); 3] = [(b"pc", 1..5), (b"c", 5..9), (b"i", 9..13)];
/// Roofs never whiten all the way, so that their colours still show.
const THINNER_ON_ROOFS: Color = Color::WHITE.with_alpha(0.62);
const LAMPLIGHT: Color = Color::hex(0xffb45a).with_alpha(0.44);

/// Something that stands on the ground.
pub struct Prop {
    pub body: Sprite,
    /// The snow that can lie on it.
    pub cap: Sprite,
    /// Where nobody can walk. Its bottom edge decides who is in front.
    pub solid: Rect,
}

pub struct Map {
    pub ground: Vec<TileLayer>,
    pub lights: Vec<Sprite>,
    pub props: Vec<Prop>,
    pub chimneys: Vec<Vec2>,
}

impl Map {
    pub fn load(ctx: &mut Context<'_>) -> Result<Self> {
        let sheet = art::prop_sheet(ctx)?;
        let caps = ctx.atlas.add(&embedded!("props_snow.png")?)?;
        let glow = ctx.atlas.add(&embedded!("glow.png")?)?;
        let ground = lay_ground(&art::ground_sheet(ctx)?)?;
        let mut map = Self { ground, lights: Vec::new(), props: Vec::new(), chimneys: Vec::new() };
        for (name, x, y) in &PLAN.placed {
            let (kind, corner) = (&PLAN.props[name], vec2(*x, *y));
            let [left, top, width, height] = kind.solid;
            let solid = Rect::new(left, top, width, height).moved(corner);
            let cap = Sprite::new(kind.cut_from(caps)?).at(corner).tint(THINNER_ON_ROOFS);
            map.props.push(Prop { body: Sprite::new(kind.cut_from(sheet)?).at(corner), cap, solid });
            map.chimneys.extend(kind.chimneys.iter().map(|&top| corner + Vec2::from(top)));
            map.lights.extend(kind.lights.iter().map(|&[x, y, radius]| {
                let bounds = Rect::centered(corner + vec2(x, y), vec2(2.4, 1.8) * radius);
                Sprite::new(glow).at(bounds.min).size(bounds.size).tint(LAMPLIGHT)
            }));
        }
        Ok(map)
    }
}

/// The terrain nearest to `point`.
pub fn terrain_at(point: Vec2) -> u8 {
    terrain_at_corner((point / TILE as f32).round().as_uvec2().min(TILES))
}

fn terrain_at_corner(corner: UVec2) -> u8 {
    PLAN.ground[corner.y as usize].as_bytes()[corner.x as usize]
}

/// A layer of grass, and one for each terrain.
fn lay_ground(sheet: &Sheet) -> Result<Vec<TileLayer>> {
    let mut random = fastrand::Rng::with_seed(0);
    let mut layers = vec![TileLayer::new(TILES, UVec2::splat(TILE), sheet.frames())?; 1 + TERRAINS.len()];
    for cell in (0..TILES.y).flat_map(|row| (0..TILES.x).map(move |column| uvec2(column, row))) {
        let mut stack = [Some(art::grass(sheet, &mut random)), None, None, None];
        for (level, (corners, rows)) in (1..).zip(TERRAINS) {
            let is_terrain =
                |bit: &u32| corners.contains(&terrain_at_corner(cell + uvec2(bit & 1, bit >> 1)));
            let mask: u32 = (0..4).filter(is_terrain).map(|bit| 1 << bit).sum();
            if mask == 0b1111 {
                // It hides all that is beneath it.
                stack.fill(None);
            }
            stack[level] = (mask != 0).then(|| Tile::new(random.u32(rows) * sheet.count().x + mask));
        }
        layers.iter_mut().zip(stack).try_for_each(|(layer, tile)| layer.set(cell.as_ivec2(), tile))?;
    }
    Ok(layers)
}
