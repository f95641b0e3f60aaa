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
//! [`cost`] chooses between those and quads.

mod additive;
mod cost;
mod density;
mod layer;
#[cfg(test)]
mod layout_tests;
mod params;
mod tiled;

use self::additive::Additive;
use self::density::Density;
pub(crate) use self::density::{DiscParams, Discs};
use self::layer::LayerPool;
pub(crate) use self::layer::Stage;
use self::tiled::Tiled;
use crate::render::{DrawContext, DrawItem};
use crate::sprite::{Instances, Source, Style};
use crate::{Color, Filter};

/// How sprites and particles are drawn. Both give the same picture, but for rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DrawPath {
    /// Use compute passes when they are faster, judging by count, size and resolution.
    #[default]
    Auto,
    /// Always draw plain instanced quads: the reference for picture and speed.
    Quads,
}

pub(crate) struct Raster {
    path: DrawPath,
    pub layers: LayerPool,
    density: Density,
    additive: Additive,
    tiled: Tiled,
}

impl Raster {
    /// `layouts` are those of a uniform and of the atlas.
    pub fn new(device: &wgpu::Device, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            path: DrawPath::default(),
            layers: LayerPool::new(device, layouts),
            density: Density::new(device),
            additive: Additive::new(device),
            tiled: Tiled::default(),
        }
    }

    /// With a `background`, the frame's target can be copied onto, and would otherwise be cleared to that.
    pub fn begin_frame(&mut self, path: DrawPath, background: Option<Color>) {
        self.path = path;
        self.layers.begin_frame(background);
        self.tiled.begin_frame();
    }

    /// Draws sprites of the plain shader by the faster path. `quads` is their plain draw. Returns whether
    /// a kernel took them.
    pub fn draw_sprites(
        &mut self,
        ctx: &mut DrawContext<'_>,
        sprites: &Instances<'_>,
        quads: DrawItem,
    ) -> bool {
        let run = &sprites.run;
        // Blending from the front would not clip added light at white before something covers it.
        if let Source::Cpu(all) = sprites.source
            && self.may_draw_sprites(ctx)
            && (run.style, run.adds) == (Style::default(), false)
            && let instances = &all[run.range.start as usize..run.range.end as usize]
            && let is_copied = self.layers.background(ctx).is_some()
            && let Some(touches) = cost::bin_touches_if_tiling_pays(ctx, instances, is_copied)
            && let Some(fallback) = self.tiled.draw(ctx, &mut self.layers, sprites, touches)
        {
            // It is not counted, since only one of the layer and this draws anything.
            ctx.list.items.push(DrawItem { draw: fallback, ..quads });
            return true;
        }
        let is_splatted = self.may_splat(ctx, sprites)
            && run.style.filter != Filter::Sharp
            && cost::additive_pays(ctx, run.range.len())
            && self.additive.draw(ctx, &mut self.layers, sprites).is_some();
        if !is_splatted {
            ctx.draw(quads);
        }
        is_splatted
    }

    /// Whether these sprites are additive and small enough to splat. Emitters share a run only if they agree on this.
    pub fn may_splat(&self, ctx: &DrawContext<'_>, sprites: &Instances<'_>) -> bool {
        let Source::Gpu { longest_side } = sprites.source else { return false };
        self.may_draw_sprites(ctx) && sprites.run.adds && longest_side * ctx.zoom() <= cost::MAX_ADDITIVE_SIDE
    }

    /// Whether these discs of one colour are worth a layer. Only those that [fit](Discs::fit) count.
    pub fn splats_discs(&self, ctx: &DrawContext<'_>, discs: impl Iterator<Item = Discs>) -> bool {
        let count = discs.filter(|discs| discs.fit()).map(|discs| u64::from(discs.count)).sum();
        self.path == DrawPath::Auto && cost::density_pays(ctx, count)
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

    /// The sprite kernels run after all paintings, so they serve only the final pass. They match quads only on a
    /// plain 8-bit target.
    fn may_draw_sprites(&self, ctx: &DrawContext<'_>) -> bool {
        self.path == DrawPath::Auto && ctx.is_final && ctx.target.blends_like_the_atlas()
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.layers.gpu_bytes() + self.density.gpu_bytes() + self.tiled.gpu_bytes()
    }
}
