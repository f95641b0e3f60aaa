//! The snowfalls' part in a frame: their draw items, and the dispatches that move and splat their flakes.

use glam::Vec2;
use slotmap::SlotMap;

use super::kernels::Flight;
use super::placement::{Placement, Site};
use super::snowfall::{Output, WIDEST_SPECK};
use super::{SnowId, Snowfalls};
use crate::raster::{DiscParams, Discs, Raster};
use crate::render::{Coverage, DrawContext};
use crate::sim::step::{Recorder, Step};
use crate::{Cover, CoverId, FastPath, Rect, Result, Snow, SnowArea, Target};

/// One appearance of a snowfall in a frame.
pub(super) struct Shown {
    id: SnowId,
    snow: Snow,
    params: DiscParams,
    discs: Discs,
    /// The layer that it is splatted into, unless it is drawn as quads.
    density: Option<wgpu::BindGroup>,
}

impl Snowfalls {
    pub fn begin_frame(&mut self) {
        self.shown.clear();
        self.drawn = 0;
        self.falling.values_mut().for_each(|snowfall| snowfall.shrink());
    }

    /// Draws those that were [shown](Self::show) since the last call. Neighbours of one colour can share a layer.
    ///
    /// Fails if flakes can only be quads, and the device has no room for those.
    pub fn flush(&mut self, ctx: &mut DrawContext<'_>, raster: &mut Raster) -> Result<()> {
        let first = std::mem::replace(&mut self.drawn, self.shown.len());
        for alike in self.shown[first..].chunk_by_mut(|one, next| one.snow.color == next.snow.color) {
            let splats = raster.splats_discs(ctx, alike.iter().map(|shown| shown.discs));
            let mut density = None;
            for shown in alike {
                let flakes = &mut self.falling[shown.id].flakes;
                let may_splat = shown.discs.fit() && raster.chooser.allows(FastPath::SplattedFlakes);
                // With no room for their quads, flakes are splatted whatever that costs.
                if may_splat && (splats || flakes.reserve_quads(shown.snow.count).is_err()) {
                    shown.density =
                        density.get_or_insert_with(|| raster.draw_density(ctx, &shown.params)).clone();
                }
                if shown.density.is_some() {
                    ctx.stats.splatted_flakes += u64::from(shown.snow.count);
                    continue;
                }
                ctx.stats.quad_flakes += u64::from(shown.snow.count);
                flakes.reserve_quads(shown.snow.count)?;
                let chunks = flakes.holding(shown.snow.count);
                for (quads, count) in
                    chunks.filter_map(|(chunk, _, count)| Some((chunk.quads.as_ref()?, count)))
                {
                    let item = self.quads.draw_item(
                        ctx,
                        raster.indexed_flakes(),
                        shown.params,
                        &quads.buffer,
                        count,
                    );
                    ctx.draw(item);
                }
            }
        }
        Ok(())
    }

    /// Compiles all that the snowfalls could need to be drawn on `target`. `grid` is the layout of covers' grids.
    pub fn precompile(
        &mut self,
        raster: &mut Raster,
        target: Target,
        covers: &SlotMap<CoverId, Cover>,
        grid: Option<&wgpu::BindGroupLayout>,
    ) {
        if self.falling.is_empty() {
            return;
        }
        let _ = raster.precompile(FastPath::SplattedFlakes, target);
        self.quads.pipeline(target, raster.indexed_flakes().as_deref());
        let splats = raster.chooser.allows(FastPath::SplattedFlakes);
        for site in
            self.falling.values().filter_map(|snowfall| Site::of(&snowfall.settings.current, covers).ok())
        {
            self.kernels.precompile(Flight::onto(site.cover), site.cover.and(grid), splats);
        }
    }

    /// Adds a snowfall, as the camera sees it, to those that [`Self::flush`] draws.
    pub fn show(
        &mut self,
        ctx: &DrawContext<'_>,
        covers: &SlotMap<CoverId, Cover>,
        id: SnowId,
    ) -> Result<()> {
        self.get(id)?;
        let snowfall = &mut self.falling[id];
        let snow = *snowfall.shown();
        let (placement, view) = Placement::seen(&snow, &Site::of(&snow, covers)?, &ctx.camera);
        // Shown through several cameras, it follows the first.
        if self.shown.iter().all(|shown| shown.id != id) {
            (snowfall.seen_at, snowfall.seen_scale) = (Some(placement), 0.0);
        }
        snowfall.seen_scale = snowfall.seen_scale.max(view.axis.length());
        let params = DiscParams::new(view, snow.color, snow.softness);
        let area = view.pixels_around(Rect { min: Vec2::ZERO, size: placement.size });
        let (count, size) =
            (snow.count as f32, Vec2::splat(params.width_of(snow.size.middle()).max(1.0) + 1.0));
        let discs = Discs {
            coverage: Coverage::scattered(count, count, size, area, ctx.scissor),
            widest: params.width_of(snow.size.1),
            are_specks: snow.size.1 * view.axis.length() <= WIDEST_SPECK,
            lands: matches!(snow.area, SnowArea::Onto(_)),
        };
        self.shown.push(Shown { id, snow, params, discs, density: None });
        Ok(())
    }

    /// Comes before the compute pass.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.falling.values_mut().for_each(|snowfall| snowfall.prepare(encoder));
    }

    /// Makes `step`, which has `later` steps after it, for each snowfall that has not made it yet.
    pub(crate) fn record_unseen(
        &mut self,
        recorder: &mut Recorder<'_>,
        covers: &SlotMap<CoverId, Cover>,
        step: &Step,
        later: usize,
    ) {
        for snowfall in self.falling.values_mut().filter(|snowfall| snowfall.tick < step.tick) {
            if let Some(&snow) = snowfall.settings.before(later) {
                snowfall.advance(recorder, &mut self.kernels, snow, covers, step, Output::Unseen);
            }
        }
    }

    /// Splats or stores the flakes of shown snowfalls, `lag` of a step before the latest. If `has_stepped`, it takes
    /// those with queued steps, and makes the last of them in the same dispatch. Otherwise it takes the rest.
    pub(crate) fn record_shown(
        &mut self,
        recorder: &mut Recorder<'_>,
        covers: &SlotMap<CoverId, Cover>,
        latest: &Step,
        lag: f32,
        has_stepped: bool,
    ) {
        for Shown { id, snow, params, density, .. } in &self.shown {
            let output = match density {
                Some(density) => Output::Splat { lag, draw: *params, density },
                None => Output::Quads { lag },
            };
            let snowfall = &mut self.falling[*id];
            if snowfall.has_queued_steps() == has_stepped {
                snowfall.advance(recorder, &mut self.kernels, *snow, covers, latest, output);
            }
        }
    }

    /// Follows the compute pass.
    pub fn end_frame(&mut self) {
        self.falling.retain(|_, snowfall| !snowfall.ended);
        self.falling.values_mut().for_each(|snowfall| snowfall.settings.clear());
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.falling.values().map(|snowfall| snowfall.flakes.gpu_bytes()).sum()
    }
}
