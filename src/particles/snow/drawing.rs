//! The two ways to draw snow, and the choice between them.
//!
//! Quads cost two triangles a flake, and triangle set-up dwarfs the few pixels of a small one.
//! Splatting adds each flake to a density buffer from the compute pass that moves it, then blends
//! that buffer once. It has a fixed cost for each pixel of the target, so it wins from a few
//! thousand flakes up. Snowfalls of one colour that are drawn in a row share one buffer.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::density::Density;
use super::flakes::{Flake, Flakes};
use super::underlay::Underlay;
use crate::gpu::{self, Fragment, QuadPipelines, Slot, Target, Uniforms, shaders};
use crate::view::{Place, Scissor, View};
use crate::{Color, DrawPath, Snow, SnowId};

/// Wider flakes are always quads: one thread would fill each alone, where a rasteriser uses many.
const MAX_SPLAT_WIDTH: f32 = 32.0;
/// What splatting saves on one flake, in units of what it costs for one pixel of the target.
/// A flake's own pixels cost about the same either way. `docs/performance.md` has the break-even.
const SAVED_PER_FLAKE: f32 = 160.0;

/// `Canvas` of `shaders/common/disc.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct Canvas {
    pub view: View,
    pub color: [f32; 4],
    pub blocks: UVec2,
    pub softness: f32,
    pub background: [u8; 4],
}

/// One appearance of a snowfall in a frame.
pub(super) struct Layer {
    pub id: SnowId,
    pub snow: Snow,
    pub canvas: Canvas,
    pub route: Route,
    /// Set if it covers a target that has nothing else on it yet, and can be copied onto.
    pub background: Option<Color>,
    scissor: Scissor,
    target: Target,
    /// Whether nothing else is drawn between the previous layer and this one.
    adjoins: bool,
    slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Quads,
    /// Into this density buffer. The first layer to use it also draws it.
    Splat {
        density: usize,
        resolves: bool,
    },
}

impl Layer {
    /// The view of `place` is from the snow's own area.
    pub fn new(id: SnowId, snow: Snow, place: Place, adjoins: bool) -> Self {
        let Place { view, scissor, target, background } = place;
        let canvas = Canvas {
            view,
            color: snow.color.premultiplied_f32(),
            softness: snow.softness,
            blocks: Density::blocks_for(view.target_size.as_uvec2()),
            background: [0; 4],
        };
        Self {
            id,
            snow,
            canvas,
            route: Route::Quads,
            background,
            scissor,
            target,
            adjoins,
            slot: Slot::default(),
        }
    }

    /// What splatting would save, or `None` if the flakes are too large for it.
    fn saving(&self) -> Option<f32> {
        let scale = self.canvas.view.axis.length() * (1.0 + self.snow.softness).sqrt();
        (self.snow.size.1 * scale <= MAX_SPLAT_WIDTH).then_some(self.snow.count as f32 * SAVED_PER_FLAKE)
    }

    fn blends_with(&self, next: &Self) -> bool {
        next.adjoins && self.snow.color == next.snow.color && self.scissor == next.scissor
    }
}

pub(super) struct Drawing {
    device: wgpu::Device,
    quads: QuadPipelines,
    resolve: QuadPipelines,
    resolve_layout: wgpu::BindGroupLayout,
    max_density_bytes: u64,
    pub layers: Vec<Layer>,
    pub densities: Vec<Density>,
    densities_in_use: usize,
    uniform_layout: wgpu::BindGroupLayout,
    /// Made when it is first needed.
    underlay: Option<Underlay>,
}

impl Drawing {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        let resolve_layout = gpu::sampled_layout(device, "density");
        Self {
            device: device.clone(),
            quads: QuadPipelines::new(device, &shaders::SNOW_QUADS, &[Some(uniforms)], Some(Flake::LAYOUT)),
            resolve: QuadPipelines::new(
                device,
                &shaders::SNOW_RESOLVE,
                &[Some(uniforms), Some(&resolve_layout)],
                None,
            ),
            resolve_layout,
            max_density_bytes: gpu::max_storage_bytes(device),
            layers: Vec::new(),
            densities: Vec::new(),
            densities_in_use: 0,
            uniform_layout: uniforms.clone(),
            underlay: None,
        }
    }

    /// Chooses each layer's route, and has an empty density buffer ready for each that is needed.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        splat_layout: &wgpu::BindGroupLayout,
        path: DrawPath,
    ) {
        self.densities_in_use = 0;
        for run in self.layers.chunk_by_mut(Layer::blends_with) {
            let (blocks, index) = (run[0].canvas.blocks, self.densities_in_use);
            let may_splat = path == DrawPath::Auto && Density::bytes_in(blocks) <= self.max_density_bytes;
            if !(may_splat && splatting_pays(run)) {
                continue;
            }
            if self.densities.get(index).is_none_or(|density| density.blocks != blocks) {
                self.densities.truncate(index);
                let create = || Density::new(&self.device, blocks, [splat_layout, &self.resolve_layout]);
                // Quads need no memory.
                let Ok(density) = gpu::allocate(&self.device, Density::bytes_in(blocks), create) else {
                    continue;
                };
                self.densities.push(density);
            }
            for (place, layer) in run.iter_mut().filter(|layer| layer.saving().is_some()).enumerate() {
                layer.route = Route::Splat { density: index, resolves: place == 0 };
            }
            self.densities_in_use += 1;
        }
        self.densities[..self.densities_in_use].iter().for_each(|density| density.clear(encoder));
        for layer in &mut self.layers {
            layer.slot = uniforms.push(&layer.canvas);
        }
    }

    /// Follows the compute pass that splats.
    pub fn finish(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        storage: &wgpu::BindGroupLayout,
    ) {
        let mut densities = self.densities[..self.densities_in_use].iter();
        if let Some(first) = self.layers.first_mut() {
            let fits = Underlay::bytes_for(&first.canvas) <= self.max_density_bytes;
            if let Some(background) = first.background.take().filter(|_| fits && first.route != Route::Quads)
                && let underlay = self
                    .underlay
                    .get_or_insert_with(|| Underlay::new(&self.device, &self.uniform_layout, storage))
                && underlay.reserve(&first.canvas).is_ok()
                && let Some(density) = densities.next()
            {
                underlay.record(encoder, uniforms, density, first.canvas, first.target, background);
                first.background = Some(background);
            }
        }
        densities.for_each(|density| density.finish(encoder));
    }

    /// The pixels of a layer that takes the place of the target's clearing, and the bytes in a row.
    #[cfg(feature = "app")]
    pub fn underlay(&self, layer: &Layer) -> Option<(&wgpu::Buffer, u32)> {
        layer
            .background
            .and(self.underlay.as_ref())
            .map(|underlay| (underlay.pixels.buffer(), 8 * layer.canvas.blocks.x))
    }

    pub fn render(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        uniforms: &Uniforms,
        layer: &Layer,
        flakes: &Flakes,
    ) {
        uniforms.bind(pass, 0, layer.slot);
        match layer.route {
            Route::Quads => {
                pass.set_pipeline(&self.quads.get(layer.target, Fragment::over("shade")));
                for (chunk, _, count) in flakes.holding(layer.snow.count) {
                    pass.set_vertex_buffer(0, chunk.buffer.slice(..));
                    pass.draw(0..4, 0..count);
                }
            }
            Route::Splat { density, resolves: true } if layer.background.is_none() => {
                pass.set_pipeline(&self.resolve.get(layer.target, Fragment::over("shade")));
                pass.set_bind_group(1, &self.densities[density].resolve, &[]);
                pass.draw(0..4, 0..1);
            }
            Route::Splat { .. } => {}
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.densities
            .iter()
            .map(Density::gpu_bytes)
            .chain(self.underlay.iter().map(|underlay| underlay.pixels.buffer().size()))
            .sum()
    }
}

fn splatting_pays(run: &[Layer]) -> bool {
    run.iter().filter_map(Layer::saving).sum::<f32>() > run[0].scissor.size.as_vec2().element_product()
}
