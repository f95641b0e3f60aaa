//! The dispatches of a cover: obstacles before the flakes fly, settling after, and a count when due.

use bytemuck::{Pod, Zeroable};
use glam::{IVec2, Vec2};

use super::obstacle::{PendingStamp, Stamp, StampOp};
use super::settings::FULL;
use super::{Cover, MAX_PROBES, Viewpoint};
use crate::sim::step::{Recorder, Step};
use crate::sim::wind::WindField;

/// `MAX_STAMPS` of `shaders/cover/stamp.wesl`.
const MAX_STAMPS: usize = 15;
/// `TURN` of `shaders/cover/step.wesl`.
pub(super) const TURN: u32 = 32;

/// How stale a report may get while nobody asks for one.
const STEPS_PER_UNASKED_COUNT: u64 = 64;

/// `CoverStepParams` of `shaders/cover/step.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct CoverStepParams {
    pub wind: WindField,
    pub area_size: Vec2,
    pub world_origin: Vec2,
    pub tick: u32,
    pub patience: u32,
    pub wakes_all: u32,
    pub sweeps: u32,
    pub steepest: i32,
    pub deepest: u32,
    pub melt: f32,
    pub erosion: f32,
    pub erosion_wind: f32,
    pub waits: u32,
    pub padding: [u32; 2],
}

/// `StampParams` of `shaders/cover/stamp.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(super) struct StampParams {
    pub stamps: [Stamp; MAX_STAMPS],
    pub area_size: Vec2,
    pub tick: u32,
    pub adds: u32,
    pub erases: u32,
    pub padding_1: u32,
    pub padding_2: [u32; 2],
}

/// `CountParams` of `shaders/cover/count.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct CountParams {
    pub probes: [Vec2; MAX_PROBES],
    pub area_size: Vec2,
    pub tick: u32,
    pub elapsed: u32,
    pub probe_count: u32,
    pub from_above: u32,
    pub padding: [u32; 2],
}

impl Cover {
    /// Stamps the obstacles of `step`, which has `later` steps after it in this frame.
    pub(crate) fn begin_step(&mut self, recorder: &mut Recorder<'_>, step: &Step, later: usize) {
        if let Some(input) = self.input.before(later) {
            self.stamp(recorder, input.stamps, step.tick);
        }
    }

    /// Stamps what the next step would, so that new flakes keep clear of it.
    pub(crate) fn stamp_early(&mut self, recorder: &mut Recorder<'_>, latest: &Step) {
        let count = std::mem::take(&mut self.input.current.stamps);
        self.stamp(recorder, count, latest.tick + 1);
    }

    fn stamp(&mut self, recorder: &mut Recorder<'_>, count: usize, tick: u64) {
        if count == 0 {
            return;
        }
        let Recorder { pass, uniforms, atlas, .. } = recorder;
        pass.set_pipeline(&self.pipelines.stamp);
        pass.set_bind_group(2, &self.grid.grid_group, &[]);
        // Stamps in one dispatch run in no order, and each costs as much as the largest.
        let alike = |one: &PendingStamp, next: &PendingStamp| {
            let (size, next_size) = (one.stamp.size(), next.stamp.size());
            (one.op, atlas.page_of(one.entry)) == (next.op, atlas.page_of(next.entry))
                && size.max(next_size).cmple(2 * size.min(next_size) + 16).all()
        };
        let runs = self.stamps.make_contiguous()[..count].chunk_by(alike);
        for batch in runs.flat_map(|run| run.chunks(MAX_STAMPS)) {
            let mut params =
                StampParams { area_size: self.terrain.area.size, tick: tick as u32, ..Default::default() };
            match batch[0].op {
                StampOp::Add(bits) => params.adds = bits,
                StampOp::Erase(bits) => params.erases = bits,
            }
            for (slot, pending) in params.stamps.iter_mut().zip(batch) {
                *slot = pending.stamp.located(atlas.locate(pending.entry).unwrap_or_default());
            }
            pass.set_bind_group(1, atlas.bind_group(atlas.page_of(batch[0].entry)), &[]);
            let size = params.stamps.iter().map(Stamp::size).fold(IVec2::ZERO, IVec2::max).as_uvec2();
            uniforms.set(pass, &params);
            pass.dispatch_workgroups(size.x.div_ceil(8), size.y.div_ceil(8), batch.len() as u32);
        }
        self.stamps.drain(..count);
    }

    /// Lets flakes land on this cover in the dispatches that follow, and returns its group's layout.
    pub(crate) fn bind_for_flakes(&self, pass: &mut wgpu::ComputePass<'_>) -> &wgpu::BindGroupLayout {
        pass.set_bind_group(2, &self.grid.grid_group, &[]);
        &self.pipelines.grid_layout
    }

    /// Lets particles collide with this cover in the dispatches that follow, and returns its group's layout.
    pub(crate) fn bind_for_effects(&self, pass: &mut wgpu::ComputePass<'_>) -> &wgpu::BindGroupLayout {
        pass.set_bind_group(2, &self.grid.collision_group, &[]);
        &self.pipelines.collision_layout
    }

    /// Has the skyline ready for flakes that are about to be scattered.
    pub(crate) fn measure_skyline(&self, recorder: &mut Recorder<'_>) {
        let area_size = self.terrain.area.size;
        self.bind(recorder, &CoverStepParams { area_size, ..Default::default() });
        recorder.pass.set_pipeline(&self.pipelines.skyline);
        recorder.pass.dispatch_workgroups((area_size.x as u32).div_ceil(64), 1, 1);
    }

    /// Settles the snow, once the flakes of `step` have landed.
    pub(crate) fn end_step(&self, recorder: &mut Recorder<'_>, step: &Step, later: usize) {
        let Some(input) = self.input.before(later) else { return };
        let (flow, patience, deepest) = match self.terrain.viewpoint {
            Viewpoint::Side => (&self.pipelines.flow_side, 1, 1.0),
            // Snow lands all over, so every tile is always stirred. Taking turns bounds the work.
            Viewpoint::Top { deepest, .. } => (&self.pipelines.flow_top, TURN, deepest),
        };
        // Snow slides a cell in a step, so slow motion has it slide in only a share of them. The golden
        // ratio spreads those evenly, over the tiles' turns too.
        let share = if self.terrain.viewpoint == Viewpoint::Side { step.time_scale.min(1.0) } else { 1.0 };
        let waits = (step.tick as f64 * 0.618_033_988_75).fract() >= share.into() && !input.sweeps;
        let units_a_turn =
            |pixels_a_second: f32| pixels_a_second * FULL * (step.seconds / share) * TURN as f32;
        let settling = &input.settling;
        let params = CoverStepParams {
            wind: step.wind,
            area_size: self.terrain.area.size,
            world_origin: self.terrain.area.min,
            tick: step.tick as u32,
            patience,
            wakes_all: input.wakes_all.into(),
            sweeps: input.sweeps.into(),
            // Less the odd unit that a peak may keep.
            steepest: (settling.steepness * FULL) as i32 - 1,
            deepest: (deepest * FULL) as u32,
            melt: units_a_turn(settling.melt),
            erosion: if step.wind.top_speed() > settling.erosion_wind {
                units_a_turn(settling.erosion / 100.0)
            } else {
                0.0
            },
            erosion_wind: settling.erosion_wind,
            waits: waits.into(),
            ..Default::default()
        };
        self.bind(recorder, &params);
        let pass = &mut recorder.pass;
        pass.set_pipeline(&self.pipelines.wake);
        self.grid.dispatch_over_tiles(pass);
        pass.set_pipeline(&self.pipelines.size_dispatch);
        pass.set_bind_group(3, &self.grid.workgroups_group, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        for pipeline in [&self.pipelines.gather, flow] {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups_indirect(&self.grid.workgroups, 0);
        }
    }

    /// Counts and probes the snow, after the frame's last step.
    pub(crate) fn count_snow(&self, recorder: &mut Recorder<'_>, tick: u64) {
        if !self.is_count_due(tick) {
            return;
        }
        let mut params = CountParams {
            area_size: self.terrain.area.size,
            tick: tick as u32,
            elapsed: (tick - self.counted) as u32,
            probe_count: self.probes.len() as u32,
            from_above: (self.terrain.viewpoint != Viewpoint::Side).into(),
            ..Zeroable::zeroed()
        };
        params.probes[..self.probes.len()].copy_from_slice(&self.probes);
        self.bind(recorder, &params);
        recorder.pass.set_pipeline(&self.pipelines.count);
        self.grid.dispatch_over_tiles(&mut recorder.pass);
    }

    /// Follows the compute pass.
    pub(crate) fn end_frame(&mut self, encoder: &mut wgpu::CommandEncoder, tick: u64) {
        self.input.clear();
        if self.is_count_due(tick) {
            (self.counted, self.asked) = (tick, false);
            self.reports.request(encoder, &self.grid.totals, tick);
        }
    }

    fn is_count_due(&self, tick: u64) -> bool {
        self.asked || tick - self.counted >= STEPS_PER_UNASKED_COUNT
    }

    fn bind(&self, recorder: &mut Recorder<'_>, params: &impl Pod) {
        recorder.uniforms.set(&mut recorder.pass, params);
        recorder.pass.set_bind_group(1, &self.grid.work_group, &[]);
        recorder.pass.set_bind_group(2, &self.grid.grid_group, &[]);
    }
}
