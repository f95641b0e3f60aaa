//! What each id of a layer shows.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{Layout, Tile};
use crate::error::check_count;
use crate::{Animation, Clip, Error, Picture, Result, Sprite};

/// How pictures of any size are drawn in a rectangle of one size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub room: Vec2,
    /// Moves a picture, by so many of its own pixels.
    pub offset: Vec2,
    /// Whether a picture keeps its shape, in the middle of the room, instead of filling it.
    pub keeps_aspect: bool,
}

impl Fit {
    pub fn scale(self, picture: Picture) -> Vec2 {
        let scale = self.room / picture.size().as_vec2();
        if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TileArt {
    picture: Picture,
    /// From the cell's bottom-left corner to that of the picture's room.
    offset: Vec2,
    scale: Vec2,
    /// What the picture leaves free on each side of its room.
    margin: Vec2,
    /// Which of the animations stands in for the picture.
    animation: Option<u32>,
}

impl TileArt {
    pub fn plain(picture: Picture) -> Self {
        Self { picture, offset: Vec2::ZERO, scale: Vec2::ONE, margin: Vec2::ZERO, animation: None }
    }

    pub fn fitted(picture: Picture, fit: Fit) -> Self {
        let scale = fit.scale(picture);
        let margin = (fit.room - picture.size().as_vec2() * scale) / 2.0;
        Self { picture, offset: fit.offset * scale, scale, margin, animation: None }
    }

    fn showing(self, picture: Picture, fit: Option<Fit>) -> Self {
        fit.map_or(Self { picture, ..self }, |fit| Self::fitted(picture, fit))
    }

    fn reach(self) -> f32 {
        (self.picture.size().as_vec2() * self.scale + self.margin).max_element()
            + self.offset.abs().max_element()
    }
}

#[derive(Clone, Debug)]
struct Playing {
    animation: Animation,
    /// Without one, each frame has its own size.
    fit: Option<Fit>,
    now: TileArt,
}

/// Clones share everything until one of them changes.
#[derive(Clone, Debug, Default)]
pub(super) struct Tileset {
    by_id: Arc<Vec<Option<TileArt>>>,
    animations: Arc<Vec<Playing>>,
    /// The farthest that any picture reaches from its cell's bottom-left corner, along either axis.
    pub reach: f32,
    pub has_offsets: bool,
}

impl Tileset {
    pub fn put(&mut self, id: u32, art: TileArt) {
        let by_id = Arc::make_mut(&mut self.by_id);
        by_id.resize(by_id.len().max(id as usize + 1), None);
        by_id[id as usize] = Some(art);
        self.has_offsets |= art.offset != Vec2::ZERO;
        self.reach = self.reach.max(art.reach());
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    #[inline]
    pub fn check(&self, id: u32) -> Result<()> {
        check_count("the tile's id", id.into(), 0, (self.len() as u64).saturating_sub(1))?;
        self.art(id)
            .map(drop)
            .ok_or_else(|| Error::Invalid(format!("the layer has no picture for tile {id}")))
    }

    pub fn animate(&mut self, id: u32, clip: &Clip, fit: Option<Fit>) -> Result<()> {
        self.check(id)?;
        if let Some(art) = &mut Arc::make_mut(&mut self.by_id)[id as usize] {
            let animations = Arc::make_mut(&mut self.animations);
            let index = *art.animation.get_or_insert(animations.len() as u32) as usize;
            let playing =
                Playing { animation: Animation::new(clip), fit, now: art.showing(clip.frame_at(0.0), fit) };
            animations.splice(index..animations.len().min(index + 1), [playing]);
            self.reach =
                clip.pictures().map(|picture| art.showing(picture, fit).reach()).fold(self.reach, f32::max);
        }
        Ok(())
    }

    pub fn advance(&mut self, seconds: f32, from_start: bool) {
        for Playing { animation, fit, now } in Arc::make_mut(&mut self.animations) {
            if from_start {
                animation.reset();
            }
            animation.advance(seconds);
            *now = now.showing(animation.frame(), *fit);
        }
    }

    /// Sets the time of `all`. Those that shared their animations still do, and the work is done once.
    #[cfg(feature = "formats")]
    pub fn set_time_of<'a>(all: impl Iterator<Item = &'a mut Self>, seconds: f32) {
        let mut latest: Option<[Arc<Vec<Playing>>; 2]> = None;
        for tileset in all.filter(|tileset| !tileset.animations.is_empty()) {
            match &latest {
                Some([before, after]) if Arc::ptr_eq(before, &tileset.animations) => {
                    tileset.animations = after.clone()
                }
                _ => {
                    let before = tileset.animations.clone();
                    tileset.advance(seconds, true);
                    latest = Some([before, tileset.animations.clone()]);
                }
            }
        }
    }

    /// `tile`, `zoom` times enlarged, for a cell whose bottom-left corner is at `foot`.
    #[inline]
    pub fn sprite(&self, tile: Tile, layout: Layout, foot: Vec2, zoom: f32) -> Option<Sprite> {
        let art = self.art(tile.id())?;
        let art = art.animation.map_or(art, |index| &self.animations[index as usize].now);
        let (picture, margin) = (art.picture, art.margin);
        let (scale, own_size) = (art.scale * zoom, picture.size().as_vec2());
        let (turn, [flip_x, flip_y], shift) = tile.turned(layout, own_size * scale);
        let sprite = Sprite::new(picture).scale(scale).flip_x(flip_x).flip_y(flip_y).rotation(turn);
        // Placed by a corner where it can be, which keeps neighbours' edges exactly together.
        let (origin, position) = match (turn == 0.0, layout.is_hexagonal()) {
            (true, _) => (vec2(0.0, own_size.y), foot + vec2(margin.x, -margin.y)),
            (false, false) => (own_size, foot + vec2(margin.y, -margin.x)),
            (false, true) => {
                (own_size / 2.0, foot + (own_size * scale / 2.0 + margin) * vec2(1.0, -1.0) + shift)
            }
        };
        Some(sprite.origin(origin).at(position + art.offset))
    }

    #[inline]
    fn art(&self, id: u32) -> Option<&TileArt> {
        self.by_id.get(id as usize)?.as_ref()
    }
}
