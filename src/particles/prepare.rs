//! The particles' part in a frame: from queued steps and a list of layers to dispatches and draws.

use super::drawing::{Layer, Route};
use super::effects::showing::Shown;
use super::placement::{Placement, Site};
use super::snowfall::Output;
use super::step::Recorder;
use super::{Cover, EffectId, Particles, SnowId};
use crate::camera::Lens;
use crate::gpu::Uniforms;
use crate::sprite::compose::Place;
use crate::{Atlas, DrawPath, Result, Stats};

impl Particles {
    /// Fails, once, for an obstacle whose picture is gone.
    pub(crate) fn begin_frame(&mut self, atlas: &Atlas) -> Result<()> {
        self.drawing.layers.clear();
        self.effects.begin_frame(atlas, self.latest.tick + 1)?;
        self.covers.values_mut().try_for_each(|cover| cover.drop_stale_obstacles(atlas))
    }

    /// Adds a snowfall to the frame and returns the number that [`Self::render`] knows it by.
    /// It `adjoins` the previous one if nothing is drawn between them.
    pub(crate) fn add_layer(
        &mut self,
        id: SnowId,
        lens: &Lens,
        place: &Place,
        adjoins: bool,
    ) -> Result<usize> {
        self.snow(id)?;
        let (layers, snowfall) = (&mut self.drawing.layers, &mut self.snowfalls[id]);
        let snow = *snowfall.shown();
        let (placement, view) = Placement::seen(&snow, &Site::of(&snow, &self.covers)?, lens);
        // Shown through several cameras, it follows the first.
        if layers.iter().all(|layer| layer.id != id) {
            (snowfall.seen_at, snowfall.seen_scale) = (Some(placement), 0.0);
        }
        snowfall.seen_scale = snowfall.seen_scale.max(view.axis.length());
        let mut layer = Layer::new(id, snow, view, lens.scissor, place.target, adjoins);
        layer.background = place.background;
        layers.push(layer);
        Ok(layers.len() - 1)
    }

    /// Adds an effect to the frame, and calls `draw` for each of its emitters that has particles.
    pub(crate) fn show_effect(
        &mut self,
        id: EffectId,
        atlas: &Atlas,
        zoom: f32,
        progress: f32,
        draw: impl FnMut(Shown) -> Result<()>,
    ) -> Result<()> {
        self.effects.show(id, atlas, zoom, progress, draw)
    }

    /// Where the instances of the frame's effects will be, once all have been shown.
    pub(crate) fn effect_instances(&mut self) -> &wgpu::Buffer {
        self.effects.instances()
    }

    /// Uploads the effects' orders, ahead of [`Self::prepare`], and returns how many bytes that was.
    pub(crate) fn upload(&mut self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder) -> usize {
        self.effect_dispatches = self.effects.dispatch_count() as u32;
        self.effects.upload(queue, encoder)
    }

    /// Records the queued steps. The picture shows the last of them `progress` of the way through.
    pub(crate) fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        atlas: &wgpu::BindGroup,
        path: DrawPath,
        progress: f32,
    ) {
        for snowfall in self.snowfalls.values_mut() {
            let most = snowfall.settings.iter().map(|snow| snow.count).max().unwrap_or(0);
            snowfall.flakes.reserve(&self.device, encoder, &self.kernels.storage, most);
        }
        self.drawing.prepare(encoder, uniforms, &self.kernels.storage, path);
        self.record_steps(encoder, uniforms, atlas, progress);
        self.drawing.finish(encoder, uniforms, &self.kernels.storage);
        self.effects.end_frame(encoder);
        self.covers.values_mut().for_each(|cover| cover.end_frame(encoder));
        self.snowfalls.retain(|_, snowfall| !snowfall.ended);
        self.snowfalls.values_mut().for_each(|snowfall| snowfall.settings.clear());
        self.queued.clear();
    }

    fn record_steps(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        uniforms: &mut Uniforms,
        atlas: &wgpu::BindGroup,
        progress: f32,
    ) {
        let pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
            label: Some("particles"),
            timestamp_writes: None,
        });
        let recorder = &mut Recorder { pass, uniforms, kernels: &mut self.kernels, atlas };
        let (densities, lag) = (&self.drawing.densities, 1.0 - progress);
        let output_of = |layer: &Layer| match layer.route {
            Route::Quads => Output::Quads { lag },
            Route::Splat { density, .. } => {
                Output::Splat { lag, canvas: layer.canvas, density: &densities[density].splat }
            }
        };
        for (later, step) in self.queued.iter().rev().enumerate().rev() {
            self.covers.values_mut().for_each(|cover| cover.begin_step(recorder, step, later));
            // The last step also draws the snow that is shown.
            for layer in self.drawing.layers.iter().filter(|_| later == 0) {
                let snowfall = &mut self.snowfalls[layer.id];
                if snowfall.has_queued_steps() {
                    snowfall.advance(recorder, layer.snow, &self.covers, step, output_of(layer));
                }
            }
            for snowfall in self.snowfalls.values_mut().filter(|snowfall| snowfall.tick < step.tick) {
                if let Some(&snow) = snowfall.settings.before(later) {
                    snowfall.advance(recorder, snow, &self.covers, step, Output::Unseen);
                }
            }
            self.effects.record(recorder, &self.covers, step.tick, step);
            self.covers.values().for_each(|cover| cover.end_step(recorder, step, later));
        }
        // Snow that had no step in this frame is drawn where it is, or where it starts.
        self.covers.values_mut().for_each(|cover| cover.stamp_early(recorder, &self.latest));
        for layer in &self.drawing.layers {
            let snowfall = &mut self.snowfalls[layer.id];
            if !snowfall.has_queued_steps() {
                snowfall.advance(recorder, layer.snow, &self.covers, &self.latest, output_of(layer));
            }
        }
        self.effects.record(recorder, &self.covers, self.latest.tick + 1, &self.latest);
        self.effects.record_frame(recorder, lag * self.latest.seconds);
        self.covers.values_mut().for_each(|cover| cover.take_census(recorder, self.latest.tick));
    }

    #[cfg(feature = "app")]
    pub(crate) fn underlay(&self, layer: usize) -> Option<(&wgpu::Buffer, u32)> {
        self.drawing.underlay(&self.drawing.layers[layer])
    }

    pub(crate) fn has_work(&self) -> bool {
        self.flake_count() > 0 || !self.covers.is_empty() || !self.effects.is_empty()
    }

    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>, uniforms: &Uniforms, layer: usize) {
        let layer = &self.drawing.layers[layer];
        self.drawing.render(pass, uniforms, layer, &self.snowfalls[layer.id].flakes);
    }

    /// Adds the particles' share to the figures of the frame just prepared.
    pub(crate) fn count(&self, stats: &mut Stats) {
        for layer in &self.drawing.layers {
            let flakes = u64::from(layer.snow.count);
            match layer.route {
                Route::Quads => {
                    stats.quad_flakes += flakes;
                    stats.draw_calls +=
                        self.snowfalls[layer.id].flakes.holding(layer.snow.count).count() as u32;
                }
                Route::Splat { resolves, .. } => {
                    stats.splatted_flakes += flakes;
                    stats.draw_calls += u32::from(resolves);
                }
            }
        }
        stats.effect_dispatches = self.effect_dispatches;
        let flake_bytes: u64 = self.snowfalls.values().map(|snowfall| snowfall.flakes.gpu_bytes()).sum();
        stats.gpu_bytes += flake_bytes
            + self.effects.gpu_bytes()
            + self.drawing.gpu_bytes()
            + self.covers.values().map(Cover::gpu_bytes).sum::<u64>();
    }
}
