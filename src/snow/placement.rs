//! Where a snowfall's area lies in the world and on the target.
//!
//! Flakes' positions are measured from the area's corner, so they stay small and precise however
//! far the area is from the origin.

use glam::Vec2;
use slotmap::SlotMap;

use crate::render::{ResolvedCamera, View, inverse};
use crate::{Cover, CoverId, Error, Rect, Result, Snow, SnowArea};

/// Hides flakes that come and go at the edges, and the gaps that swirls leave there.
const HIDDEN_BORDER: f32 = 8.0;

/// A [`SnowArea`] with its cover looked up.
#[derive(Default)]
pub(super) struct Site<'a> {
    /// None for snow that follows the camera, which has a `parallax` instead.
    pub area: Option<Rect>,
    pub parallax: Option<f32>,
    pub cover: Option<&'a Cover>,
}

impl<'a> Site<'a> {
    pub fn of(snow: &Snow, covers: &'a SlotMap<CoverId, Cover>) -> Result<Self> {
        Ok(match snow.area {
            SnowArea::View { parallax } => Self { parallax: Some(parallax), ..Self::default() },
            SnowArea::World(area) => Self { area: Some(area), ..Self::default() },
            SnowArea::Onto(id) => {
                let cover = covers.get(id).ok_or(Error::Removed("cover"))?;
                Self { area: Some(cover.terrain().area), parallax: None, cover: Some(cover) }
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placement {
    pub size: Vec2,
    pub world_origin: Vec2,
    /// Where a step of one along the area's x axis leads in the world.
    pub world_axis: Vec2,
    /// Set for an area that follows the camera.
    pub parallax: Option<f32>,
}

impl Placement {
    pub fn in_world(area: Rect) -> Self {
        Self { size: area.size, world_origin: area.min, world_axis: Vec2::X, parallax: None }
    }

    /// The placement of `snow` as seen through `camera`, and the way from its area to the target.
    pub fn seen(snow: &Snow, site: &Site<'_>, camera: &ResolvedCamera) -> (Self, View) {
        if let Some(area) = site.area {
            return (Self::in_world(area), View { center: camera.view.center - area.min, ..camera.view });
        }
        let margin = snow.size.1 + snow.sway + HIDDEN_BORDER;
        let pixels = camera.scissor.rect().grown(margin * camera.scale);
        let placement = Self {
            size: pixels.size / camera.scale,
            world_origin: camera.view.to_world(pixels.min),
            world_axis: inverse(camera.view.axis) * camera.scale,
            parallax: site.parallax,
        };
        let axis = Vec2::new(camera.scale, 0.0);
        (placement, View { center: Vec2::ZERO, axis, origin: pixels.min, ..camera.view })
    }

    /// How far the camera has moved since `earlier`, in the area's own units and with its parallax.
    pub fn pan_since(&self, earlier: &Self) -> Vec2 {
        let middle =
            |placement: &Self| placement.world_origin + placement.world_axis.rotate(placement.size / 2.0);
        let pan =
            inverse(self.world_axis).rotate(middle(self) - middle(earlier)) * self.parallax.unwrap_or(0.0);
        // Any longer pan replaces every flake just the same, and would cost their precision.
        pan.clamp(-self.size, self.size)
    }
}
