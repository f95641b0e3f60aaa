//! One cover's buffers and picture; `shaders/sim/grid.wesl` says what they hold.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::pipelines::Pipelines;
use crate::gpu;

/// The side of a tile, in cells.
pub(super) const TILE: u32 = 8;
/// The side of the blocks that the picture is drawn in, in tiles.
pub(super) const BLOCK: u32 = 4;
/// Three words and a texel.
pub(super) const CELL_BYTES: u64 = 16;
/// The size of `Tile`.
pub(super) const TILE_BYTES: u64 = 24;

/// The most points at which one cover measures its depth.
pub const MAX_PROBES: usize = 64;

/// `Totals` of `shaders/sim/grid.wesl`. Counters are a low and a high word.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct Totals {
    pub landed: [u32; 2],
    pub settled: [u32; 2],
    pub removed: [u32; 2],
    pub awake: u32,
    pub waking: u32,
    pub landing: u32,
    pub depths: [f32; MAX_PROBES],
}

pub(super) struct Grid {
    pub tiles: UVec2,
    /// Each cell's snow, for the tests to count.
    #[cfg(all(test, feature = "app"))]
    pub snow: [wgpu::Buffer; 2],
    /// `GridState`: the totals, and after them the tiles.
    pub totals: wgpu::Buffer,
    pub workgroups: wgpu::Buffer,
    pub snowy_blocks: wgpu::Buffer,
    pub grid_group: wgpu::BindGroup,
    pub collision_group: wgpu::BindGroup,
    pub work_group: wgpu::BindGroup,
    pub workgroups_group: wgpu::BindGroup,
    pub picture_group: wgpu::BindGroup,
    pub gpu_bytes: u64,
}

impl Grid {
    /// Runs the current pipeline with one thread for each tile.
    pub fn dispatch_over_tiles(&self, pass: &mut wgpu::ComputePass<'_>) {
        pass.dispatch_workgroups(self.tiles.x.div_ceil(8), self.tiles.y.div_ceil(8), 1);
    }

    pub fn new(device: &wgpu::Device, pipelines: &Pipelines, size: UVec2) -> Self {
        use wgpu::BufferUsages as Usage;
        let tiles = size.map(|side| side.div_ceil(TILE));
        let blocks = tiles.map(|side| side.div_ceil(BLOCK));
        let tile_count = u64::from(tiles.element_product());

        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let picture = gpu::rgba_texture(device, "cover picture", gpu::extent(tiles * TILE), usage);
        let mut gpu_bytes = gpu::texture_bytes(&picture);
        let mut buffer = |label, bytes, usage| {
            gpu_bytes += bytes;
            gpu::buffer(device, label, bytes, Usage::STORAGE | usage)
        };
        let cell_bytes = tile_count * u64::from(TILE * TILE) * 4;
        let [surface, held, inbox] =
            ["surface", "held", "inbox"].map(|label| buffer(label, cell_bytes, Usage::COPY_SRC));
        let totals =
            buffer("cover state", size_of::<Totals>() as u64 + tile_count * TILE_BYTES, Usage::COPY_SRC);
        let skyline = buffer("skyline", 4 * u64::from(size.x), Usage::empty());
        let awake_tiles = buffer("awake tiles", tile_count * 4, Usage::empty());
        let snowy_blocks = buffer("snowy blocks", u64::from(blocks.element_product()) * 4, Usage::VERTEX);
        let workgroups = buffer("cover workgroups", 16, Usage::INDIRECT);

        let grid = [&surface, &inbox, &totals, &held, &skyline].map(wgpu::Buffer::as_entire_binding);
        let view = picture.create_view(&Default::default());
        let work = [
            awake_tiles.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            snowy_blocks.as_entire_binding(),
        ];
        Self {
            collision_group: gpu::bind_group(device, &pipelines.collision_layout, grid[..3].iter().cloned()),
            grid_group: gpu::bind_group(device, &pipelines.grid_layout, grid),
            work_group: gpu::bind_group(device, &pipelines.work_layout, work),
            workgroups_group: gpu::bind_group(
                device,
                &pipelines.workgroups_layout,
                [workgroups.as_entire_binding()],
            ),
            picture_group: gpu::bind_sampled(device, &pipelines.picture_layout, &picture),
            #[cfg(all(test, feature = "app"))]
            snow: [held, inbox],
            tiles,
            totals,
            workgroups,
            snowy_blocks,
            gpu_bytes,
        }
    }
}
