//! The shapes that snow lands on, and how they are stamped into the grid.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

use crate::atlas::{EntryId, Location};
use crate::error::{Result, check_range, check_vector};
use crate::rect::MAX_COORDINATE;
use crate::{Rect, Sprite, sprite};

/// Something that snow cannot pass. No shape is thinner than a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// An upright rectangle.
    Rect(Rect),
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Half its width.
        radius: f32,
    },
    /// A line with round ends.
    Line {
        /// One end.
        from: Vec2,
        /// The other.
        to: Vec2,
        /// Its thickness.
        width: f32,
    },
    /// The pixels of a sprite's picture that are at least half opaque: a tile, a walker, a glyph,
    /// or a whole image.
    Sprite(Sprite),
}

impl From<Rect> for Obstacle {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

impl From<Sprite> for Obstacle {
    fn from(sprite: Sprite) -> Self {
        Self::Sprite(sprite)
    }
}

/// `Stamp` of `shaders/cover/stamp.wesl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub(super) struct Stamp {
    pub bounds: [IVec2; 2],
    pub texels: [u32; 4],
    pub origin: Vec2,
    pub across: Vec2,
    pub down: Vec2,
    pub layer: u32,
    pub padding: u32,
}

/// An obstacle that waits to be stamped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PendingStamp {
    pub op: StampOp,
    pub stamp: Stamp,
    /// What it needs from the atlas.
    pub entry: Option<EntryId>,
}

impl PendingStamp {
    /// `obstacle` in the cells of `area`, or `None` if it lies outside.
    pub fn of(op: StampOp, obstacle: Obstacle, area: Rect) -> Result<Option<Self>> {
        let entry = if let Obstacle::Sprite(sprite) = obstacle { sprite.entry() } else { None };
        Ok(Stamp::of(obstacle, area)?.map(|stamp| Self { op, stamp, entry }))
    }

    /// Takes a mover out again. It clears all of its bounds, since its picture may have changed.
    pub fn lifted(&self) -> Self {
        let stamp =
            Stamp { bounds: self.stamp.bounds, down: Vec2::new(MAX_COORDINATE, 0.0), ..Stamp::default() };
        Self { op: StampOp::Erase(MOVER), stamp, entry: None }
    }
}

impl Stamp {
    fn of(obstacle: Obstacle, area: Rect) -> Result<Option<Self>> {
        let (stamp, bounds) = match obstacle {
            Obstacle::Rect(rect) => {
                rect.check("an obstacle", 0.0)?;
                Self::sprite(Sprite::rect(rect), area.min)?
            }
            Obstacle::Circle { center, radius } => Self::line([center; 2], radius, area.min)?,
            Obstacle::Line { from, to, width } => Self::line([from, to], width / 2.0, area.min)?,
            Obstacle::Sprite(sprite) if sprite.instance().texels[2..].contains(&0) => return Ok(None),
            Obstacle::Sprite(sprite) => Self::sprite(sprite, area.min)?,
        };
        let bounds = [bounds.min.floor(), bounds.max().ceil()]
            .map(|corner| corner.clamp(Vec2::ZERO, area.size).as_ivec2());
        Ok(bounds[0].cmplt(bounds[1]).all().then_some(Self { bounds, ..stamp }))
    }

    /// This stamp, with its texels moved from within its entry to where that lies in the atlas.
    pub(super) fn located(self, Location { origin, .. }: Location) -> Self {
        let [x, y, width, height] = self.texels;
        Self { texels: [x + origin.x, y + origin.y, width, height], layer: origin.z, ..self }
    }

    pub(super) fn size(&self) -> IVec2 {
        self.bounds[1] - self.bounds[0]
    }

    fn line(ends: [Vec2; 2], radius: f32, grid_origin: Vec2) -> Result<(Self, Rect)> {
        ends.iter().try_for_each(|&end| check_vector("an obstacle's position", end, MAX_COORDINATE))?;
        check_range("an obstacle's radius", radius, 0.0, MAX_COORDINATE)?;
        let [from, to] = ends.map(|end| end - grid_origin);
        // Any point is this close to the middle of some cell.
        let radius = radius.max(0.71);
        let stamp = Self { origin: from, across: to - from, down: Vec2::new(radius, 0.0), ..Self::default() };
        Ok((stamp, Rect::around([from, to, from, to]).grown(radius)))
    }

    fn sprite(sprite: Sprite, grid_origin: Vec2) -> Result<(Self, Rect)> {
        let instance = sprite.instance();
        check_vector("an obstacle's position", instance.corner, MAX_COORDINATE)?;
        check_vector("an obstacle's size", instance.size, MAX_COORDINATE)?;
        let size = instance.size.abs().max(Vec2::ONE).copysign(instance.size);
        let (origin, axis) = (instance.corner - grid_origin, sprite::direction(instance.turn));
        let texels = instance.texels.map(u32::from);
        let stamp = Self {
            texels,
            origin,
            across: axis * texels[2] as f32 / size.x,
            down: axis.perp() * texels[3] as f32 / size.y,
            ..Self::default()
        };
        let corners = Rect { min: Vec2::ZERO, size }.corners().map(|corner| origin + axis.rotate(corner));
        Ok((stamp, Rect::around(corners)))
    }
}

/// Bits of a cell's word in `shaders/sim/grid.wesl`.
pub(super) const SOLID: u32 = 1 << 31;
pub(super) const MOVER: u32 = 1 << 30;

/// What a stamp does to the cells that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum StampOp {
    Add(u32),
    Erase(u32),
}
