//! What a [`Frame`](super::Frame) records for the renderer.

use std::ops::Range;

use glam::Vec4;

use crate::atlas::EntryId;
use crate::sprite::{Instance, Run, Style};
use crate::{BatchId, Camera, Color, CoverId, EffectId, Picture, Rect, ShaderId, SnowId, Sprite};

/// A user's fragment function, and its `params`.
pub(crate) type CustomShading = (ShaderId, [Vec4; 4]);

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Camera(Camera),
    Clip(Option<Rect>),
    Shader(Option<CustomShading>),
    Sprites(Run),
    Batch(BatchId),
    Snow(SnowId),
    Effect(EffectId),
    Cover(CoverId),
}

impl Command {
    pub fn effect(&self) -> Option<EffectId> {
        if let Self::Effect(id) = self { Some(*id) } else { None }
    }
}

/// A run of the frame's painted commands, and what they draw on.
#[derive(Clone, Debug)]
pub(crate) struct Painting {
    pub picture: Picture,
    pub background: Option<Color>,
    pub commands: Range<usize>,
}

/// A sprite, ready to join a run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Batched {
    pub instance: Instance,
    pub style: Style,
    pub entry: Option<EntryId>,
}

impl Batched {
    #[inline]
    pub fn of(sprite: &Sprite) -> Self {
        Self { instance: sprite.instance(), style: sprite.style(), entry: sprite.entry() }
    }

    /// The same with the default blend and filter.
    pub fn unstyled(sprite: &Sprite) -> Self {
        Self::of(&sprite.blend(Default::default()).filter(Default::default()))
    }
}
