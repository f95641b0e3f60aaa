//! The units that work is counted in.

use std::ops::{Add, Index};

macro_rules! units {
    ($($(#[$doc:meta])* $unit:ident = $software:literal, $hardware:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Unit {
            $($(#[$doc])* $unit,)+
        }

        impl Unit {
            pub const ALL: [Self; UNITS] = [$(Self::$unit),+];
            /// Nanoseconds for each until a device is measured: for a software rasteriser, and for a GPU.
            pub(super) const ASSUMED: [[f32; UNITS]; 2] = [[$($software),+], [$($hardware),+]];
        }

        pub(crate) const UNITS: usize = [$(Unit::$unit),+].len();
    };
}

// The first times are llvmpipe's. The second are not measurements: they are set to favour quads so much that
// only millions of particles, or sprites hundreds deep, leave them.
units! {
    /// What every frame has, whatever it draws.
    Frame = 180_000.0, 10_000.0;
    ClearedPixel = 0.2, 0.0;
    BuiltParticle = 21.0, 0.2;

    InstancedSprite = 110.0, 0.5;
    IndexedSprite = 47.0, 0.5;
    InstancedFlake = 95.0, 0.5;
    IndexedFlake = 43.0, 0.5;
    /// A quad that is in view.
    DrawnQuad = 550.0, 0.1;
    NearestPixel = 2.2, 0.005;
    FilteredPixel = 4.7, 0.005;
    FlakePixel = 1.8, 0.005;
    /// Quads, and their pixels, in the busiest part of the target.
    CrowdedQuad = 0.0, 0.0;
    CrowdedPixel = 1.6, 0.0;

    /// The passes, copies and barriers of any layer, whatever its size.
    Layer = 200_000.0, 400_000.0;
    /// A pixel of a layer beyond those that fit in the caches.
    UncachedPixel = 0.5, 0.0;

    /// A pixel of a layer that a quad resolves, and one of a layer that is copied directly.
    ResolvedDensity = 2.0, 0.2;
    CopiedDensity = 2.3, 0.2;
    SplattedFlake = 12.0, 0.3;
    SplattedSpeck = 20.0, 0.3;
    SplattedBlock = 2.8, 0.05;
    CrowdedBlock = 1.5, 1.0;

    ResolvedLight = 2.3, 0.2;
    CopiedLight = 1.1, 0.2;
    SplattedLight = 4.9, 0.3;
    LightPixel = 4.0, 0.02;
    ContendedLight = 0.0, 20.0;

    ResolvedTiles = 5.5, 0.3;
    CopiedTiles = 3.2, 0.3;
    /// What a pixel of the layer costs besides if any of the run is turned.
    TurnedTiles = 2.0, 0.0;
    BinnedSprite = 0.0, 0.5;
    /// A bit of the bins' masks: one for each sprite and bin.
    MaskBit = 0.077, 0.002;
    /// A sprite in a bin's list, and one that the bin's blocks look at before they are opaque.
    ListedSprite = 19.0, 1.0;
    ScannedSprite = 74.0, 1.0;
    /// One sprite on one block, and what that costs besides if any of the run is turned.
    BlendedBlock = 8.3, 0.5;
    TurnedBlock = 8.5, 0.2;
    /// A block that waits while its neighbour blends a sprite.
    IdleBlock = 9.4, 0.5;
    CrowdedTile = 26.0, 5.0;
}

/// How many there are of each unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Work(pub [f32; UNITS]);

impl Work {
    pub const NONE: Self = Self([0.0; UNITS]);

    /// This, and `amount` more of `unit`.
    #[must_use]
    pub fn with(mut self, unit: Unit, amount: f32) -> Self {
        self.0[unit as usize] += amount;
        self
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Index<Unit> for Work {
    type Output = f32;

    fn index(&self, unit: Unit) -> &f32 {
        &self.0[unit as usize]
    }
}
