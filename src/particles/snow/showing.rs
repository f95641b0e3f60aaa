//! The snowfalls' part in a frame: a layer for each that is shown, and the dispatches that fill them.

use slotmap::SlotMap;

use super::drawing::{Layer, Route};
use super::placement::{Placement, Site};
use super::snowfall::Output;
use super::{SnowId, Snowfalls};
use crate::gpu::Uniforms;
use crate::particles::step::{Recorder, Step};
use crate::view::{Lens, Place};
use crate::{Cover, CoverId, DrawPath, Result, Stats};

impl Snowfalls {
    pub fn begin_frame(&mut self) {
        self.drawing.layers.clear();
    }

    /// Adds a snowfall to the frame and returns the number that [`Self::render`] knows it by.
    /// It `adjoins` the previous one if nothing is drawn between them.
    pub fn show(
        &mut self,
        id: SnowId,
        covers: &SlotMap<CoverId, Cover>,
        lens: &Lens,
        place: Place,
        adjoins: bool,
    ) -> Result<usize> {
        self.get(id)?;
        let (layers, snowfall) = (&mut self.drawing.layers, &mut self.falling[id]);
        let snow = *snowfall.shown();
        let (placement, view) = Placement::seen(&snow, &Site::of(&snow, covers)?, lens);
        // Shown through several cameras, it follows the first.
        if layers.iter().all(|layer| layer.id != id) {
            (snowfall.seen_at, snowfall.seen_scale) = (Some(placement), 0.0);
        }
        snowfall.seen_scale = snowfall.seen_scale.max(view.axis.length());
        layers.push(Layer::new(id, snow, Place { view, scissor: lens.scissor, ..place }, adjoins));
        Ok(layers.len() - 1)
    }

    /// Comes before the compute pass.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, uniforms: &mut Uniforms, path: DrawPath) {
        self.falling.values_mut().for_each(|snowfall| snowfall.prepare(encoder));
        self.drawing.prepare(encoder, uniforms, &self.kernels.storage, path);
    }

    /// Makes `step`, which has `later` steps after it, for each snowfall that has not made it yet.
    pub(in crate::particles) fn record_unseen(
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

    /// Leaves the picture of each layer that `has_stepped` since the last frame, or of each that has not,
    /// with `lag` of the latest step taken back. The first kind make that step as well.
    pub(in crate::particles) fn record_shown(
        &mut self,
        recorder: &mut Recorder<'_>,
        covers: &SlotMap<CoverId, Cover>,
        latest: &Step,
        lag: f32,
        has_stepped: bool,
    ) {
        for layer in &self.drawing.layers {
            let output = match layer.route {
                Route::Quads => Output::Quads { lag },
                Route::Splat { density, .. } => Output::Splat {
                    lag,
                    canvas: layer.canvas,
                    density: &self.drawing.densities[density].splat,
                },
            };
            let snowfall = &mut self.falling[layer.id];
            if snowfall.has_queued_steps() == has_stepped {
                snowfall.advance(recorder, &mut self.kernels, layer.snow, covers, latest, output);
            }
        }
    }

    /// Follows the compute pass.
    pub fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder, uniforms: &mut Uniforms) {
        self.drawing.finish(encoder, uniforms, &self.kernels.storage);
        self.falling.retain(|_, snowfall| !snowfall.ended);
        self.falling.values_mut().for_each(|snowfall| snowfall.settings.clear());
    }

    #[cfg(feature = "app")]
    pub fn underlay(&self, layer: usize) -> Option<(&wgpu::Buffer, u32)> {
        self.drawing.underlay(&self.drawing.layers[layer])
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms, layer: usize) {
        let layer = &self.drawing.layers[layer];
        self.drawing.render(pass, uniforms, layer, &self.falling[layer.id].flakes);
    }

    /// Adds their share to the figures of the frame just prepared.
    pub fn count(&self, stats: &mut Stats) {
        for layer in &self.drawing.layers {
            let flakes = u64::from(layer.snow.count);
            match layer.route {
                Route::Quads => {
                    stats.quad_flakes += flakes;
                    stats.draw_calls +=
                        self.falling[layer.id].flakes.holding(layer.snow.count).count() as u32;
                }
                Route::Splat { resolves, .. } => {
                    stats.splatted_flakes += flakes;
                    stats.draw_calls += u32::from(resolves);
                }
            }
        }
        let flake_bytes: u64 = self.falling.values().map(|snowfall| snowfall.flakes.gpu_bytes()).sum();
        stats.gpu_bytes += flake_bytes + self.drawing.gpu_bytes();
    }
}
