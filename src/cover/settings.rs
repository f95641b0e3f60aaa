//! What a game says about lying snow.

use crate::MAX_SPEED;
use crate::error::{Result, check_count, check_limit, check_range};
use crate::{Color, Rect};

/// The most world pixels in one [`Terrain`]. Each takes 16 bytes.
pub const MAX_TERRAIN_PIXELS: u32 = 1 << 25;
/// `FULL` of `shaders/sim/grid.wesl`: the units of snow in one pixel.
pub(super) const FULL: f32 = 256.0;

/// Which way the camera looks at the snow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// From the side. Flakes stop at obstacles and heap up on them.
    Side,
    /// From above. Flakes land everywhere, and moving obstacles leave footprints. Fixed obstacles
    /// are roofs, which take no footprints from those who walk behind them.
    Top {
        /// How far a flake falls, at its own speed, before it lands.
        fall_height: f32,
        /// The depth at which the ground is fully white. Snow beyond it is removed.
        deepest: f32,
    },
}

/// The part of the world where snow can lie. It is fixed for the life of a [`Cover`](crate::Cover).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terrain {
    /// Its place in the world. The size is rounded up to whole pixels.
    ///
    /// From the side, it has walls left and right, and snow that falls out of the bottom is gone.
    pub area: Rect,
    /// Which way it is seen.
    pub viewpoint: Viewpoint,
    /// What one flake adds: pixels of heap from the side, or pixels covered one deep from above.
    pub flake_volume: f32,
}

impl Terrain {
    /// Heaps, with four flakes to a pixel.
    pub const fn side(area: Rect) -> Self {
        Self { area, viewpoint: Viewpoint::Side, flake_volume: 0.25 }
    }

    /// A cover that is white at a depth of four pixels, with each flake dusting a small patch.
    pub const fn top(area: Rect) -> Self {
        Self { area, viewpoint: Viewpoint::Top { fall_height: 60.0, deepest: 4.0 }, flake_volume: 4.0 }
    }

    pub(super) fn check(&self, device: &wgpu::Device) -> Result<()> {
        let limits = device.limits();
        check_limit("max_storage_buffers_per_shader_stage", limits.max_storage_buffers_per_shader_stage, 8)?;
        check_limit(
            "max_storage_textures_per_shader_stage",
            limits.max_storage_textures_per_shader_stage,
            1,
        )?;
        self.area.check("the terrain's area", 1.0)?;
        let size = self.area.size.ceil().as_u64vec2();
        check_count(
            "the terrain's longer side",
            size.max_element(),
            1,
            limits.max_texture_dimension_2d.into(),
        )?;
        let pixels = size.map(|side| side.next_multiple_of(8)).element_product();
        check_count("the number of pixels in the terrain", pixels, 1, MAX_TERRAIN_PIXELS.into())?;
        check_limit("max_storage_buffer_binding_size", crate::gpu::max_storage_bytes(device), 4 * pixels)?;
        if let Viewpoint::Top { fall_height, deepest } = self.viewpoint {
            check_range("the terrain's fall height", fall_height, 1.0, 100_000.0)?;
            check_range("the terrain's deepest snow", deepest, 0.25, 1000.0)?;
        }
        check_range("the flake volume", self.flake_volume, 1.0 / FULL, 1000.0)
    }

    pub(crate) fn flake_units(&self) -> u32 {
        (self.flake_volume * FULL).round() as u32
    }
}

/// How lying snow behaves and looks. It can change at any time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settling {
    /// The steepest slope of a heap, as rise over run, from 0.1 to 4.
    pub steepness: f32,
    /// How fast the surface sinks, in pixels a second, up to 10.
    pub melt: f32,
    /// How fast wind wears the surface down, in pixels a second for each 100 pixels a second by
    /// which it passes `erosion_wind`.
    pub erosion: f32,
    /// The wind speed at which erosion begins. Local [`Force`](crate::Force)s do not erode.
    pub erosion_wind: f32,
    /// The colour of snow in full light.
    pub light: Color,
    /// Its colour in shade.
    pub shade: Color,
}

impl Default for Settling {
    /// Heaps of 45° that neither melt nor blow away.
    fn default() -> Self {
        Self {
            steepness: 1.0,
            melt: 0.0,
            erosion: 0.0,
            erosion_wind: 80.0,
            light: Color::hex(0xfbfdff),
            shade: Color::hex(0x93a4dc),
        }
    }
}

impl Settling {
    pub(super) fn check(&self) -> Result<()> {
        check_range("the steepness", self.steepness, 0.1, 4.0)?;
        check_range("the melt rate", self.melt, 0.0, 10.0)?;
        check_range("the erosion rate", self.erosion, 0.0, 10.0)?;
        check_range("the erosion's wind speed", self.erosion_wind, 0.0, MAX_SPEED)
    }
}
