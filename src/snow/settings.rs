//! What a game says about a snowfall.

use crate::error::{Result, check_count, check_range};
use crate::{Between, Color, CoverId, MAX_SPEED, Rect};

/// The most flakes in one [`Snow`]. They take 8 GB, and 12 more if they are drawn as quads.
pub const MAX_FLAKES: u32 = 1_000_000_000;
/// The widest flake, in world pixels.
pub const MAX_FLAKE_SIZE: f32 = 1024.0;

/// Where snow falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SnowArea {
    /// Wherever the camera looks, like weather in front of its lens: zooming leaves it as it is.
    View {
        /// How fast pans and the wind move it, compared with the world: below 1 it seems farther
        /// away than the sprites, above 1 nearer.
        parallax: f32,
    },
    /// In this rectangle of the world. A flake that leaves at one side returns at the other.
    World(Rect),
    /// Over the terrain of a [`Cover`](crate::Cover), where it lands.
    Onto(CoverId),
}

/// A snowfall. Lengths are in world pixels, and speeds in world pixels a second.
///
/// For depth, draw several: fine slow ones behind the sprites, large soft quick ones in front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snow {
    /// How many flakes are in the air, up to [`MAX_FLAKES`]. Changing it leaves the others in flight.
    pub count: u32,
    /// Where they fall.
    pub area: SnowArea,
    /// The part of the world where flakes start, instead of all along the area's top.
    /// It must lie inside a [`SnowArea::World`], and snow that follows the view has no use for one.
    pub source: Option<Rect>,
    /// A flake's width.
    pub size: Between,
    /// How fast it falls in still air. Larger flakes get the higher speeds.
    pub speed: Between,
    /// Its own steady speed to the right.
    pub drift: Between,
    /// How far it swings to either side.
    pub sway: f32,
    /// Its opacity, from 0 to 1.
    pub opacity: Between,
    /// From 0, a crisp edge, to 1, out of focus.
    pub softness: f32,
    /// The colour of every flake.
    pub color: Color,
    /// The same seed gives the same flakes.
    pub seed: u32,
}

impl Default for Snow {
    /// Gentle snow in front of the camera.
    fn default() -> Self {
        Self {
            count: 2000,
            area: SnowArea::View { parallax: 1.0 },
            source: None,
            size: Between(1.5, 4.0),
            speed: Between(40.0, 90.0),
            drift: Between(-6.0, 6.0),
            sway: 5.0,
            opacity: Between(0.5, 0.95),
            softness: 0.4,
            color: Color::WHITE,
            seed: 0,
        }
    }
}

impl Snow {
    /// Whether flakes that were flying under the settings `before` can fly on under these.
    pub(super) fn keeps_flakes_of(&self, before: &Self) -> bool {
        // Flakes from elsewhere might be under one of the cover's roofs.
        self.seed == before.seed && (self.area == before.area || !matches!(self.area, SnowArea::Onto(_)))
    }

    pub(super) fn check(&self) -> Result<()> {
        check_count("the flake count", self.count.into(), 0, MAX_FLAKES.into())?;
        match self.area {
            SnowArea::View { parallax } => check_range("the snow's parallax", parallax, 0.0, 10.0)?,
            SnowArea::World(area) => area.check("the snow's area", 1.0)?,
            SnowArea::Onto(_) => {}
        }
        if let Some(source) = self.source {
            source.check("the snow's source", 0.0)?;
            if let SnowArea::World(area) = self.area {
                for corner in [source.min, source.max()] {
                    check_range("the x of the snow's source", corner.x, area.min.x, area.max().x)?;
                    check_range("the y of the snow's source", corner.y, area.min.y, area.max().y)?;
                }
            }
        }
        self.size.check("the flake size", 0.0, MAX_FLAKE_SIZE)?;
        self.speed.check("the flake speed", -MAX_SPEED, MAX_SPEED)?;
        self.drift.check("the flake drift", -MAX_SPEED, MAX_SPEED)?;
        check_range("the flake sway", self.sway, 0.0, 1000.0)?;
        self.opacity.check("the flake opacity", 0.0, 1.0)?;
        check_range("the flake softness", self.softness, 0.0, 1.0)
    }
}
