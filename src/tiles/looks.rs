//! What each id of a layer shows.

use std::sync::Arc;

use glam::{Vec2, vec2};

use super::{Layout, Tile};
use crate::error::check_count;
use crate::{Animation, Clip, Error, Picture, Result, Sprite};

#[derive(Clone, Copy, Debug)]
struct Look {
    picture: Picture,
    /// From the cell's bottom-left corner to the picture's.
    offset: Vec2,
    scale: Vec2,
    /// Which of the animations stands in for the picture.
    animation: Option<u32>,
}

/// Clones share all but their animations' clocks.
#[derive(Clone, Debug, Default)]
pub(super) struct Looks {
    by_id: Arc<Vec<Option<Look>>>,
    /// Each with the picture that it shows now.
    animations: Vec<(Animation, Picture)>,
    /// The farthest that any picture reaches from its cell's bottom-left corner, along either axis.
    pub reach: f32,
    pub has_offsets: bool,
}

impl Looks {
    pub fn put(&mut self, id: u32, picture: Picture, offset: Vec2, scale: Vec2) {
        let by_id = Arc::make_mut(&mut self.by_id);
        by_id.resize(by_id.len().max(id as usize + 1), None);
        by_id[id as usize] = Some(Look { picture, offset, scale, animation: None });
        self.has_offsets |= offset != Vec2::ZERO;
        self.reach = self.reach.max(reach_of(picture, offset, scale));
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    #[inline]
    pub fn check(&self, id: u32) -> Result<()> {
        check_count("the tile's id", id.into(), 0, (self.len() as u64).saturating_sub(1))?;
        self.look(id).map(drop).ok_or_else(|| Error::Invalid(format!("no tileset has tile {id}")))
    }

    pub fn animate(&mut self, id: u32, clip: &Clip) -> Result<()> {
        self.check(id)?;
        if let Some(look) = &mut Arc::make_mut(&mut self.by_id)[id as usize] {
            let index = *look.animation.get_or_insert(self.animations.len() as u32) as usize;
            self.animations.splice(
                index..self.animations.len().min(index + 1),
                [(Animation::new(clip), clip.frame_at(0.0))],
            );
            self.reach = clip
                .pictures()
                .map(|picture| reach_of(picture, look.offset, look.scale))
                .fold(self.reach, f32::max);
        }
        Ok(())
    }

    pub fn advance(&mut self, seconds: f32, from_start: bool) {
        for (animation, picture) in &mut self.animations {
            if from_start {
                animation.reset();
            }
            animation.advance(seconds);
            *picture = animation.frame();
        }
    }

    /// `tile`, `zoom` times enlarged, for a cell whose bottom-left corner is at `foot`.
    #[inline]
    pub fn sprite(&self, tile: Tile, layout: Layout, foot: Vec2, zoom: f32) -> Option<Sprite> {
        let look = self.look(tile.id())?;
        let picture = look.animation.map_or(look.picture, |index| self.animations[index as usize].1);
        let (scale, own_size) = (look.scale * zoom, picture.size().as_vec2());
        let (turn, [flip_x, flip_y], shift) = tile.turned(layout, own_size * scale);
        let sprite = Sprite::new(picture).scale(scale).flip_x(flip_x).flip_y(flip_y).rotation(turn);
        // Placed by a corner where it can be, which keeps neighbours' edges exactly together.
        let (origin, place) = match (turn == 0.0, layout.is_hexagonal()) {
            (true, _) => (vec2(0.0, own_size.y), foot),
            (false, false) => (own_size, foot),
            (false, true) => (own_size / 2.0, foot + own_size * scale * vec2(0.5, -0.5) + shift),
        };
        Some(sprite.origin(origin).at(place + look.offset))
    }

    #[inline]
    fn look(&self, id: u32) -> Option<&Look> {
        self.by_id.get(id as usize)?.as_ref()
    }
}

fn reach_of(picture: Picture, offset: Vec2, scale: Vec2) -> f32 {
    (picture.size().as_vec2() * scale).max_element() + offset.abs().max_element()
}
