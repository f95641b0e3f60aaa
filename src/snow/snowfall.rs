//! One snowfall on the GPU, and the dispatches that move it.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use slotmap::SlotMap;

use super::flakes::{Flakes, LANES, ROW};
use super::kernels::{Flight, Kernel, Kernels, Task};
use super::placement::{Placement, Site};
use crate::raster::DiscParams;
use crate::sim::step::{History, Recorder, SWAY_PERIOD, Step};
use crate::sim::wind::WindField;
use crate::{Between, Cover, CoverId, Rect, Result, Snow, Viewpoint, gpu};

/// A disc of this width has the area of one pixel, and `shaders/raster/density/disc.wesl` draws it as one.
pub(super) const WIDEST_SPECK: f32 = 1.128;

/// `FlakeParams` of `shaders/snow/flake.wesl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct FlakeParams {
    pub wind: WindField,
    pub draw: DiscParams,
    pub area_size: Vec2,
    pub world_origin: Vec2,
    pub world_axis: Vec2,
    pub stretch: Vec2,
    pub pan: Vec2,
    pub source_min: Vec2,
    pub source_size: Vec2,
    pub size: Vec2,
    pub opacity: Vec2,
    pub speed: Vec2,
    pub drift: Vec2,
    pub sway: f32,
    pub parallax: f32,
    pub advance_seconds: f32,
    pub lag_seconds: f32,
    pub sway_clock: f32,
    pub tick: u32,
    pub seed: u32,
    pub has_source: u32,
    pub first: u32,
    pub begin: u32,
    pub end: u32,
    pub follows_camera: u32,
    pub flake_units: u32,
    pub fall_height: f32,
    pub first_row: u32,
    pub quads: u32,
    pub padding: [u32; 2],
}

/// Where a step leaves the picture of its flakes. `lag` is how much of the step to take back.
#[derive(Clone, Copy)]
pub(super) enum Output<'a> {
    Unseen,
    Quads { lag: f32 },
    Splat { lag: f32, draw: DiscParams, density: &'a wgpu::BindGroup },
}

impl Output<'_> {
    fn lag(self) -> Option<f32> {
        match self {
            Self::Unseen => None,
            Self::Quads { lag } | Self::Splat { lag, .. } => Some(lag),
        }
    }
}

pub(super) struct Snowfall {
    pub settings: History<Snow>,
    pub flakes: Flakes,
    /// Where the camera last saw it, if it follows the view.
    pub seen_at: Option<Placement>,
    /// The most that the last frame to show it enlarged it by.
    pub seen_scale: f32,
    /// The last step that it has made.
    pub tick: u64,
    /// Set when it is removed. It stays until the steps that it was part of have been recorded.
    pub ended: bool,
    /// The settings and placement that the flakes' positions were last written for.
    written: Option<(Snow, Placement)>,
}

impl Snowfall {
    pub fn new(mut flakes: Flakes, snow: Snow, tick: u64) -> Result<Self> {
        flakes.reserve(snow.count)?;
        Ok(Self {
            settings: History::new(snow),
            flakes,
            seen_at: None,
            seen_scale: 1.0,
            tick,
            ended: false,
            written: None,
        })
    }

    /// Changes its settings from the next step on, if there is room for the flakes.
    pub fn set(&mut self, snow: Snow) -> Result<()> {
        self.flakes.reserve(self.most_flakes().max(snow.count))?;
        self.settings.current = snow;
        Ok(())
    }

    /// Gives back the room of flakes that no step needs any more.
    pub fn shrink(&mut self) {
        // Without room for a smaller buffer, the larger one serves.
        let _ = self.flakes.reserve(self.most_flakes());
    }

    /// Has the flakes ready for the frame's dispatches.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let most = self.most_flakes();
        self.flakes.prepare(encoder);
        if let Some((written, _)) = &mut self.written {
            written.count = written.count.min(most);
        }
    }

    /// In any queued step, or the next.
    fn most_flakes(&self) -> u32 {
        self.settings.iter().map(|snow| snow.count).max().unwrap_or(0)
    }

    /// The settings that the frame is drawn with: those of its last step, or else the current ones.
    pub fn shown(&self) -> &Snow {
        self.settings.before(0).unwrap_or(&self.settings.current)
    }

    pub fn has_queued_steps(&self) -> bool {
        self.settings.before(0).is_some()
    }

    /// Makes `step` with the settings `snow`, unless it was made already, and fills `output`.
    pub fn advance(
        &mut self,
        recorder: &mut Recorder<'_>,
        kernels: &mut Kernels,
        snow: Snow,
        covers: &SlotMap<CoverId, Cover>,
        step: &Step,
        output: Output<'_>,
    ) {
        let moves = std::mem::replace(&mut self.tick, step.tick) < step.tick;
        // Snow whose cover was removed has nowhere to be.
        let Ok(site) = &Site::of(&snow, covers) else { return };
        // Snow that follows the view has no area until a camera first looks at it.
        let Some(placement) = site.area.map(Placement::in_world).or(self.seen_at) else { return };
        let mut params = params(&snow, &placement, site.cover, step);
        let (in_flight, earlier) = match self.written.replace((snow, placement)) {
            Some((before, earlier)) if snow.keeps_flakes_of(&before) => (before.count, earlier),
            _ => (0, placement),
        };
        params.stretch = placement.size / earlier.size;
        params.pan = placement.pan_since(&earlier);

        if snow.count > in_flight {
            if let Some(cover) = site.cover {
                cover.measure_skyline(recorder);
            }
            // Stamped with the tick before, so that it is no matter whether that one was drawn.
            let tick = params.tick.wrapping_sub(moves.into());
            self.dispatch(
                recorder,
                kernels,
                Task::Scatter,
                site,
                FlakeParams { tick, ..params },
                in_flight..snow.count,
            );
        }

        params.advance_seconds = if moves { step.seconds } else { 0.0 };
        let lag_seconds = output.lag().unwrap_or(0.0) * step.seconds;
        let (all, splat) =
            (0..snow.count, Task::Splat { specks: snow.size.1 * self.seen_scale <= WIDEST_SPECK });
        if let Output::Splat { draw, density, .. } = output {
            recorder.pass.set_bind_group(3, density, &[]);
            return self.dispatch(
                recorder,
                kernels,
                splat,
                site,
                FlakeParams { draw, lag_seconds, ..params },
                all,
            );
        }
        recorder.pass.set_bind_group(3, &kernels.no_output, &[]);
        // A driver may round differently in each pipeline, and the last bit can decide where a flake
        // lands. So flakes that land are moved by the one that splats them, drawn or not.
        if site.cover.is_some() && moves {
            self.dispatch(recorder, kernels, splat, site, params, all.clone());
            params = FlakeParams { advance_seconds: 0.0, stretch: Vec2::ONE, ..params };
        }
        if site.cover.is_none() || output.lag().is_some() {
            let quads = if output.lag().is_some() { u32::MAX } else { 0 };
            self.dispatch(
                recorder,
                kernels,
                Task::Store,
                site,
                FlakeParams { lag_seconds, quads, ..params },
                all,
            );
        }
    }

    fn dispatch(
        &self,
        recorder: &mut Recorder<'_>,
        kernels: &mut Kernels,
        task: Task,
        site: &Site<'_>,
        params: FlakeParams,
        range: Range<u32>,
    ) {
        let Recorder { pass, uniforms, .. } = recorder;
        let flight = Flight::onto(site.cover);
        let grid = site.cover.map(|cover| cover.bind_for_flakes(pass));
        pass.set_pipeline(
            kernels.get(Kernel { task, flight, has_forces: params.wind.force_count > 0 }, grid),
        );
        for (chunk, first, count) in self.flakes.holding(range.end) {
            if first + count <= range.start {
                continue;
            }
            pass.set_bind_group(1, &chunk.positions.bind_group, &[]);
            if let Some(quads) = chunk.quads.as_ref().filter(|_| params.quads > 0) {
                pass.set_bind_group(3, &quads.bind_group, &[]);
            }
            for part in gpu::dispatch_parts(0..count, params.most_steps(flight), ROW) {
                let first_row = part.start / ROW;
                uniforms.set(
                    pass,
                    &FlakeParams { first, begin: range.start, end: range.end, first_row, ..params },
                );
                pass.dispatch_workgroups((part.len() as u32).div_ceil(ROW), LANES, 1);
            }
        }
    }
}

impl FlakeParams {
    /// The most turns that one flake's loops can make: over the blocks that it is splatted on, and through the
    /// cells that it passes.
    fn most_steps(&self, flight: Flight) -> f32 {
        let blocks = (self.draw.width_of(self.size.y) / 2.0 + 1.0).powi(2);
        let speed = self.wind.top_speed() + self.speed.abs().max_element() + self.drift.abs().max_element();
        blocks + if flight == Flight::Side { speed * self.advance_seconds } else { 0.0 }
    }
}

fn params(snow: &Snow, placement: &Placement, cover: Option<&Cover>, step: &Step) -> FlakeParams {
    let terrain = cover.map(Cover::terrain);
    let range = |Between(least, greatest)| Vec2::new(least, greatest);
    let source = snow.source.filter(|_| placement.parallax.is_none());
    let whole_area = Rect { min: Vec2::ZERO, size: placement.size };
    let births = source.map_or(whole_area, |source| source.moved(-placement.world_origin));
    FlakeParams {
        wind: step.wind,
        area_size: placement.size,
        world_origin: placement.world_origin,
        world_axis: placement.world_axis,
        source_min: births.min,
        source_size: births.size,
        size: range(snow.size),
        opacity: range(snow.opacity),
        speed: range(snow.speed),
        drift: range(snow.drift),
        sway: snow.sway,
        parallax: placement.parallax.unwrap_or(1.0),
        sway_clock: (step.clock % SWAY_PERIOD) as f32,
        tick: step.tick as u32,
        // Spread over all 32 bits, so that neighbouring seeds share no flakes.
        seed: snow.seed.wrapping_add(1).wrapping_mul(0x9e37_79b9),
        has_source: source.is_some().into(),
        follows_camera: placement.parallax.is_some().into(),
        flake_units: terrain.map_or(0, |terrain| terrain.flake_units()),
        fall_height: match terrain.map(|terrain| terrain.viewpoint) {
            Some(Viewpoint::Top { fall_height, .. }) => fall_height,
            _ => 0.0,
        },
        ..Default::default()
    }
}
