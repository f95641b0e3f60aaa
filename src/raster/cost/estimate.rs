//! The work of each path, from what is known of the things that it would draw.

use super::{Sample, Unit, Work};
use crate::Filter;
use crate::raster::Discs;
use crate::raster::params::BIN;
use crate::render::Coverage;

/// About as many as a large cache holds, with their copies.
const CACHED_PIXELS: f32 = 2e6;

/// The work of drawing the same things as quads, and by a kernel.
pub(crate) struct Alternatives {
    pub quads: Work,
    pub kernel: Work,
}

/// What an estimate needs besides the things themselves.
#[derive(Clone, Copy)]
pub(crate) struct Situation {
    /// What each quad would be submitted as.
    pub quad: Unit,
    /// In the kernel's layer.
    pub pixels: f32,
    /// Whether that would be copied directly, which also spares clearing the target.
    pub is_copied: bool,
}

impl Situation {
    /// For discs of one colour that would share a layer.
    pub fn discs(self, all: impl Iterator<Item = Discs>) -> Alternatives {
        let mut both = self.layer(Unit::ResolvedDensity, Unit::CopiedDensity);
        for Discs { coverage, are_specks, lands, .. } in all {
            let each = if are_specks { Unit::SplattedSpeck } else { Unit::SplattedFlake };
            // Flakes that land are moved by the pass that splats, whether or not it draws them.
            let moving = Work::NONE.with(each, if lands { coverage.count } else { 0.0 });
            both.quads = both.quads + moving + self.quads(coverage, Unit::FlakePixel);
            let blocks = coverage.padded_area(1.0) / 4.0;
            both.kernel = (both.kernel.with(each, coverage.count))
                .with(Unit::SplattedBlock, if are_specks { 0.0 } else { blocks })
                .with(Unit::CrowdedBlock, blocks * coverage.crowding);
        }
        both
    }

    /// For sprites that add light.
    pub fn light(self, coverage: Coverage, filter: Filter) -> Alternatives {
        let Alternatives { quads, kernel } = self.layer(Unit::ResolvedLight, Unit::CopiedLight);
        let pixel = if filter == Filter::Nearest { Unit::NearestPixel } else { Unit::FilteredPixel };
        Alternatives {
            quads: quads + self.quads(coverage, pixel),
            kernel: kernel
                .with(Unit::SplattedLight, coverage.count)
                .with(Unit::LightPixel, coverage.padded_area(1.0))
                .with(Unit::ContendedLight, coverage.padded_area(1.0) * coverage.contention),
        }
    }

    /// For sprites to tile, all but the fine pass. It is quick to work out.
    pub fn binning(self, sample: &Sample) -> Alternatives {
        let Alternatives { quads, kernel } = self.layer(Unit::ResolvedTiles, Unit::CopiedTiles);
        let count = sample.coverage.count;
        Alternatives {
            quads: quads + self.quads(sample.coverage, Unit::NearestPixel),
            kernel: (kernel.with(Unit::BinnedSprite, count))
                .with(Unit::MaskBit, count * self.pixels / (BIN * BIN) as f32)
                .with(Unit::ListedSprite, sample.binning.touches),
        }
    }

    fn quads(self, coverage: Coverage, pixel: Unit) -> Work {
        // A rasteriser shades whole blocks of pixels.
        let pixels = coverage.padded_area(3.0);
        (Work::NONE.with(self.quad, coverage.count))
            .with(Unit::DrawnQuad, coverage.seen)
            .with(pixel, pixels)
            .with(Unit::CrowdedQuad, coverage.seen * coverage.crowding)
            .with(Unit::CrowdedPixel, pixels * coverage.crowding)
    }

    fn layer(self, resolved: Unit, copied: Unit) -> Alternatives {
        Alternatives {
            quads: Work::NONE.with(Unit::ClearedPixel, if self.is_copied { self.pixels } else { 0.0 }),
            kernel: Work::NONE
                .with(Unit::Layer, 1.0)
                .with(Unit::UncachedPixel, (self.pixels - CACHED_PIXELS).max(0.0))
                .with(if self.is_copied { copied } else { resolved }, self.pixels),
        }
    }
}
