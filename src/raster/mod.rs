//! Drawing from compute passes, where that is faster than quads and gives the same picture.
//!
//! Each kernel accumulates into a [layer](layer), which is then resolved onto the target:
//!
//! | kernel | for | how |
//! | --- | --- | --- |
//! | [`density`] | small discs of one colour | each adds its opacity to its pixels |
//! | [`additive`] | small sprites that add light | each adds its colour to its pixels |
//! | [`tiled`] | dense runs of any sprites | each block of pixels blends its sprites from the front |
//!
//! [`cost`] chooses between those and quads, which are themselves [`indexed`] where that is faster.

mod additive;
mod cost;
mod density;
mod indexed;
mod layer;
#[cfg(test)]
mod layout_tests;
mod params;
mod tiled;

use std::collections::HashSet;

use self::additive::Additive;
use self::cost::{Alternatives, Chooser, Sample, Situation};
pub use self::cost::{Costs, FastPath};
pub(crate) use self::cost::{UNITS, Unit, Work};
use self::density::Density;
pub(crate) use self::density::{DiscParams, Discs};
pub(crate) use self::indexed::IndexedQuads;
use self::layer::LayerPool;
pub(crate) use self::layer::Stage;
use self::tiled::{Binning, Tiled};
use crate::gpu::{self, shaders};
use crate::render::{DrawContext, DrawItem};
use crate::sprite::{Instances, Material, Source, Style};
use crate::{Color, Filter, Result, Target};

/// Anything wider, in pixels, is always a quad: one thread would fill it alone, where a rasteriser uses many.
const MAX_SPLAT_WIDTH: f32 = 32.0;
/// The most blocks that one run may be expected to blend. More could trip a driver's watchdog.
const MAX_BLENDED_BLOCKS: f32 = (1 << 27) as f32;

/// How sprites and particles are drawn. All give the same picture, but for rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawPath {
    /// Use whichever path is fastest by the device's [`Costs`], judging by count, size, crowding and resolution.
    #[default]
    Auto,
    /// Always draw one instanced quad for each: the reference for picture and speed.
    Quads,
    /// Use compute passes wherever they can draw the picture, even if that is slower.
    Compute,
}

pub(crate) struct Raster {
    pub chooser: Chooser,
    pub layers: LayerPool,
    density: Density,
    additive: Additive,
    /// Each is None on a device that cannot run it.
    tiled: Option<Tiled>,
    indexed: Option<IndexedQuads>,
    sample: Sample,
    compiled: HashSet<(FastPath, Target)>,
}

impl Raster {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2], costs: &Costs) -> Self {
        let layers = LayerPool::new(device, layouts);
        Self {
            chooser: Chooser::new(costs),
            density: Density::new(device),
            additive: Additive::new(&layers),
            tiled: Tiled::new(&layers),
            indexed: IndexedQuads::new(device),
            sample: Sample::default(),
            compiled: HashSet::new(),
            layers,
        }
    }

    /// With a `background`, the frame's target can be copied onto, and would otherwise be cleared to that.
    pub fn begin_frame(&mut self, background: Option<Color>) {
        self.layers.begin_frame(background);
        self.tiled.iter_mut().for_each(Tiled::begin_frame);
        self.indexed.iter_mut().for_each(IndexedQuads::begin_frame);
    }

    /// Compiles what `kernel` needs for `target`, if it could be chosen there. A kernel that the driver will not
    /// compile is never chosen again, and the error says why.
    pub fn precompile(&mut self, kernel: FastPath, target: Target) -> Result<()> {
        let is_needed = kernel == FastPath::SplattedFlakes || target.blends_like_the_atlas();
        if !is_needed || !self.chooser.allows(kernel) || !self.compiled.insert((kernel, target)) {
            return Ok(());
        }
        let device = self.layers.device.clone();
        let compile = || {
            match (kernel, &self.tiled) {
                (FastPath::SplattedFlakes, _) => return self.density.precompile(&mut self.layers, target),
                (FastPath::SplattedLight, _) => self.additive.precompile(&self.layers),
                (FastPath::TiledSprites, Some(tiled)) => tiled.precompile(&self.layers),
                _ => return,
            }
            self.layers.resolver(&shaders::SPRITE_RESOLVE, target);
        };
        gpu::allocate(&device, 0, compile).inspect_err(|_| self.chooser.rule_out(kernel))
    }

    /// Whether the device can run `path` at all.
    pub fn has(&self, path: FastPath) -> bool {
        match path {
            FastPath::IndexedQuads => self.indexed.is_some(),
            FastPath::TiledSprites => self.tiled.is_some(),
            FastPath::SplattedFlakes | FastPath::SplattedLight => true,
        }
    }

    /// The indexed path, if it is the faster for quads of sprites.
    pub fn indexed_sprites(&mut self) -> Option<&mut IndexedQuads> {
        self.indexed.as_mut().filter(|_| self.chooser.indexes(Unit::IndexedSprite, Unit::InstancedSprite))
    }

    /// The same for flakes.
    pub fn indexed_flakes(&mut self) -> Option<&mut IndexedQuads> {
        self.indexed.as_mut().filter(|_| self.chooser.indexes(Unit::IndexedFlake, Unit::InstancedFlake))
    }

    /// Has a kernel draw sprites of the `plain` shader, if one is faster than quads. Returns whether it did.
    pub fn compute_sprites(
        &mut self,
        ctx: &mut DrawContext<'_>,
        sprites: &Instances<'_>,
        plain: &Material,
    ) -> bool {
        let quad = if self.indexed_sprites().is_some() { Unit::IndexedSprite } else { Unit::InstancedSprite };
        let situation = self.situation(ctx, quad, ctx.scissor.size.as_vec2().element_product());
        let (count, filter) = (sprites.run.range.len() as f32, sprites.run.style.filter);
        match sprites.source {
            // Blending from the front would not clip added light at white before something covers it.
            Source::Cpu(..) if (sprites.run.style, sprites.run.adds) != (Style::default(), false) => false,
            Source::Cpu(all, entries) => {
                let range = sprites.run.range.start as usize..sprites.run.range.end as usize;
                let may_tile = self.may_draw_sprites(ctx, FastPath::TiledSprites);
                // A calibration forces quads too, and needs to know their work.
                if may_tile || self.chooser.is_forced() {
                    self.sample.take(ctx, &all[range.clone()], &entries[range]);
                    return self.tile(ctx, sprites, plain, situation, may_tile);
                }
                false
            }
            Source::Gpu { longest_side, coverage } => {
                let both = situation.light(coverage, filter);
                let most_pixels = (longest_side * ctx.zoom() + 1.0).powi(2);
                let is_splatted = self.may_splat(ctx, sprites)
                    && self.chooser.choose(FastPath::SplattedLight, count, &both)
                    && self.additive.draw(ctx, &mut self.layers, sprites, most_pixels).is_some();
                self.count_work(&both, is_splatted)
            }
        }
    }

    /// Goes by the sample, which is of `sprites`.
    fn tile(
        &mut self,
        ctx: &mut DrawContext<'_>,
        sprites: &Instances<'_>,
        plain: &Material,
        situation: Situation,
        may_tile: bool,
    ) -> bool {
        // Most runs are too short to pay for a layer, and need no closer look.
        if !self.chooser.may_choose(&situation.binning(&self.sample)) {
            return false;
        }
        self.sample.measure_crowding();
        let mut both = situation.binning(&self.sample);
        both.kernel = both.kernel
            + self.sample.blending(
                ctx.atlas,
                params::is_upright(ctx, &sprites.run),
                self.chooser.is_software,
            );
        let is_chosen = may_tile
            && both.kernel[Unit::BlendedBlock] <= MAX_BLENDED_BLOCKS
            && self.chooser.choose(FastPath::TiledSprites, self.sample.coverage.count, &both);
        let binning = Binning { blends: both.kernel[Unit::BlendedBlock], ..self.sample.binning };
        let tiled = self.tiled.as_mut().filter(|_| is_chosen);
        let fallback = tiled
            .and_then(|tiled| tiled.draw(ctx, &mut self.layers, sprites, binning, self.chooser.is_software));
        let is_tiled = fallback.is_some();
        if let Some(draw) = fallback {
            // It is not counted, since only one of the layer and this draws anything.
            let quads = plain.quads(ctx, sprites, None);
            ctx.list.items.push(DrawItem { draw, ..quads });
        }
        self.count_work(&both, is_tiled)
    }

    /// Whether these sprites are additive and small enough to splat. Emitters share a run only if they agree on this.
    pub fn may_splat(&self, ctx: &DrawContext<'_>, sprites: &Instances<'_>) -> bool {
        let Source::Gpu { longest_side, .. } = sprites.source else { return false };
        self.may_draw_sprites(ctx, FastPath::SplattedLight)
            && sprites.run.adds
            && sprites.run.style.filter != Filter::Sharp
            && longest_side * ctx.zoom() <= MAX_SPLAT_WIDTH
    }

    /// Whether these discs of one colour are worth a layer. Only those that [fit](Discs::fit) count.
    pub fn splats_discs(
        &mut self,
        ctx: &DrawContext<'_>,
        discs: impl Iterator<Item = Discs> + Clone,
    ) -> bool {
        let quad = if self.indexed_flakes().is_some() { Unit::IndexedFlake } else { Unit::InstancedFlake };
        let fitting = discs.filter(Discs::fit);
        let count = fitting.clone().map(|discs| discs.coverage.count).sum();
        // A clip does not make their layer smaller.
        let both = self.situation(ctx, quad, ctx.list.size.as_vec2().element_product()).discs(fitting);
        let is_splatted = count > 0.0
            && self.chooser.allows(FastPath::SplattedFlakes)
            && self.chooser.choose(FastPath::SplattedFlakes, count, &both);
        self.count_work(&both, is_splatted)
    }

    /// Draws a layer of discs, and returns the buffer that they must be splatted into before
    /// [`Stage::Particles`] is resolved. None if the device has no room.
    pub fn draw_density(
        &mut self,
        ctx: &mut DrawContext<'_>,
        params: &DiscParams,
    ) -> Option<wgpu::BindGroup> {
        self.density.draw(ctx, &mut self.layers, params)
    }

    fn situation(&self, ctx: &DrawContext<'_>, quad: Unit, pixels: f32) -> Situation {
        Situation { quad, pixels, is_copied: self.layers.background(ctx).is_some() }
    }

    /// Adds the chosen one of `both` to the frame's work, and returns `is_computed`.
    fn count_work(&mut self, both: &Alternatives, is_computed: bool) -> bool {
        self.chooser.work = self.chooser.work + if is_computed { both.kernel } else { both.quads };
        is_computed
    }

    /// The sprite kernels run after all paintings, so they serve only the final pass. They match quads only on a
    /// plain 8-bit target.
    fn may_draw_sprites(&self, ctx: &DrawContext<'_>, kernel: FastPath) -> bool {
        self.chooser.allows(kernel)
            && ctx.is_final
            && ctx.target.blends_like_the_atlas()
            && ctx.scissor.size.min_element() > 0
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.layers.gpu_bytes() + self.density.gpu_bytes() + self.tiled.as_ref().map_or(0, Tiled::gpu_bytes)
    }
}
