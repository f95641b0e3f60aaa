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
    /// A run of the frame's sprites, and the cover of any snow caps among them.
    Sprites {
        run: Run,
        caps: Option<CoverId>,
    },
    Batch(BatchId),
    Particles(SnowId),
    Effect(EffectId),
    Cover(CoverId),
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
    /// Set for a snow cap.
    pub cover: Option<CoverId>,
}

impl Batched {
    #[inline]
    pub fn of(sprite: &Sprite) -> Self {
        Self { instance: sprite.instance(), style: sprite.style(), entry: sprite.entry(), cover: None }
    }

    pub fn cap(cover: CoverId, cap: &Sprite) -> Self {
        let instance = cap.blend(Default::default()).instance();
        Self {
            instance: Instance { layer: instance.layer | Instance::CAP, ..instance },
            style: Style::default(),
            entry: cap.entry(),
            cover: Some(cover),
        }
    }
}
