//! Times each path on scenes that tell its units of work apart.
//!
//! Devices differ a thousandfold in speed, so each scene grows until its first path takes long enough to time.
//! The scenes then take turns, so that a slow moment is shared among them.

use std::collections::VecDeque;

use glam::{UVec2, uvec2, vec2};

use super::fit::Sample;
use super::scene::{Built, Kind, Scene, Studio};
use crate::gpu::Timer;
use crate::raster::{Unit, Work};
use crate::{Costs, FastPath, Rect, Result};

const SMALL: UVec2 = uvec2(320, 192);
const USUAL: UVec2 = uvec2(1280, 720);
/// The longest side that every device allows.
const LARGE: UVec2 = uvec2(2048, 2048);
/// The most that a scene grows by at once. Its time may have been mostly what any frame takes.
const MOST_GROWTH: f32 = 16.0;
const CONFIRMATIONS: u32 = 2;

#[derive(Clone, Copy)]
struct Effort {
    /// How long a frame must take, in nanoseconds.
    long_enough: f32,
    /// The median of so many counts.
    rounds: usize,
}

const ON_HARDWARE: Effort = Effort { long_enough: 0.3e6, rounds: 3 };
/// Its times are far noisier.
const ON_SOFTWARE: Effort = Effort { long_enough: 6e6, rounds: 7 };

/// The scenes, and the paths for each. One with a count of 1 stays so, and times what a frame costs anyway.
fn scenes(copies: bool) -> Vec<(Scene, Vec<Option<FastPath>>)> {
    let [indexed, splat, add, tile] = FastPath::ALL.map(Some);
    let of = |kind| move |count, width| Scene::new(kind, count, width, USUAL);
    let (sprites, flakes, light) = (of(Kind::Sprites), of(Kind::Flakes), of(Kind::Light));
    let on = |target, scene: Scene| Scene::new(scene.kind, scene.count, scene.width, target);
    let hidden = |scene: Scene| Scene { area: scene.area.moved(vec2(0.0, 9000.0)), ..scene };
    let copied = |scene| Scene { copies, ..scene };
    vec![
        (on(SMALL, flakes(1, 4.0)), vec![splat]),
        (on(SMALL, sprites(1, 4.0)), vec![None, tile]),
        (on(SMALL, sprites(4000, 4.0)), vec![tile]),
        (Scene { alpha: 1.0, ..on(SMALL, sprites(8000, 24.0)) }, vec![tile]),
        (sprites(1, 4.0), vec![None, tile]),
        (copied(sprites(1, 4.0)), vec![tile]),
        (copied(sprites(1000, 4.0)), vec![indexed, None, tile]),
        (sprites(16_000, 6.0), vec![tile]),
        (Scene { alpha: 1.0, ..copied(sprites(8000, 32.0)) }, vec![tile]),
        (Scene { turns: true, ..sprites(1, 4.0) }, vec![tile]),
        (hidden(sprites(8000, 4.0)), vec![None, indexed, tile]),
        (copied(sprites(500, 24.0)), vec![indexed, tile]),
        (copied(sprites(16_000, 12.0)), vec![indexed, tile]),
        (Scene { turns: true, ..sprites(400, 64.0) }, vec![tile]),
        (sprites(30, 128.0), vec![indexed, tile]),
        (sprites(400, 96.0), vec![tile]),
        (copied(sprites(500, 24.0).piled()), vec![indexed, tile]),
        (Scene { alpha: 1.0, area: Rect::new(300.0, 290.0, 0.0, 0.0), ..sprites(16_000, 32.0) }, vec![tile]),
        (flakes(1, 4.0), vec![splat]),
        (copied(flakes(1000, 2.0)), vec![indexed, None, splat]),
        (hidden(flakes(8000, 2.0)), vec![None, indexed]),
        (flakes(20_000, 1.0), vec![splat]),
        (flakes(20_000, 3.0), vec![splat]),
        (copied(flakes(1000, 16.0)), vec![indexed, splat]),
        (flakes(20_000, 3.0).piled(), vec![splat]),
        (flakes(4000, 3.0).piled(), vec![indexed]),
        (light(1, 4.0), vec![add]),
        (copied(light(2000, 2.0)), vec![indexed, add]),
        (light(20_000, 2.0), vec![add]),
        (light(1000, 16.0), vec![indexed, add]),
        (Scene { alpha: 0.01, ..light(20_000, 4.0).piled() }, vec![add]),
        (hidden(light(8000, 2.0)), vec![indexed]),
        (copied(on(LARGE, flakes(1, 4.0))), vec![None, splat]),
    ]
}

struct Probe {
    scene: Scene,
    built: Option<Built>,
    trials: Vec<Trial>,
    /// Frames in a row that must still take long enough before it stops growing. One could be a stall.
    unconfirmed: u32,
}

/// A probe's scene by one path.
struct Trial {
    path: Option<FastPath>,
    /// None until its first frame, which may compile and so is not timed.
    work: Option<Work>,
    nanoseconds: Vec<f32>,
}

impl Probe {
    /// The count to try next, if its first trial was too quick.
    fn larger_count(&self, nanoseconds: f32, effort: Effort) -> Option<u32> {
        // This bounds the memory, and the CPU's time in making sprites.
        let most = if self.scene.kind == Kind::Flakes { 1 << 20 } else { 1 << 17 };
        // A layer's fixed cost must not drown what is drawn in it.
        let enough = effort.long_enough * (1.0 + 1.5 * self.trials[0].work?[Unit::Layer]);
        let growth = (1.3 * enough / nanoseconds).clamp(2.0, MOST_GROWTH);
        let grows = nanoseconds < enough && (2..most).contains(&self.scene.count);
        grows.then(|| ((self.scene.count as f32 * growth) as u32).min(most))
    }
}

/// The indices of a probe and of one of its trials.
type Turn = (usize, usize);

pub(super) struct Probes {
    timer: Timer,
    effort: Effort,
    probes: Vec<Probe>,
    due: VecDeque<Turn>,
    /// With their frames' numbers.
    awaited: Vec<(u64, Turn)>,
    /// The renderer's, after the last frame.
    gpu_bytes: u64,
    /// Frames that came back with no time.
    failures: usize,
}

impl Probes {
    /// For the paths that are `usable`. None on a device without timestamps.
    pub fn new(timer: Timer, costs: &Costs, usable: impl Fn(FastPath) -> bool) -> Option<Self> {
        let probes = scenes(costs.is_software()).into_iter().filter_map(|(scene, mut paths)| {
            // Instanced quads stand in for indexed ones, since the cost of their pixels is still needed.
            paths.retain(|path| path.is_none_or(|path| usable(path) || path == FastPath::IndexedQuads));
            let trial = |path: Option<_>| Trial {
                path: path.filter(|&path| usable(path)),
                work: None,
                nanoseconds: Vec::new(),
            };
            let trials = Vec::from_iter(paths.into_iter().map(trial));
            (!trials.is_empty()).then_some(Probe { scene, built: None, trials, unconfirmed: CONFIRMATIONS })
        });
        let probes = Vec::from_iter(probes);
        let due = (0..probes.len()).map(|probe| (probe, 0)).collect();
        let effort = if costs.is_software() { ON_SOFTWARE } else { ON_HARDWARE };
        timer.is_ready().then_some(Self {
            timer,
            effort,
            probes,
            due,
            awaited: Vec::new(),
            gpu_bytes: 0,
            failures: 0,
        })
    }

    /// Records the next frame. Returns whether it has finished.
    pub fn record(&mut self, studio: &mut Studio, encoder: &mut wgpu::CommandEncoder) -> Result<bool> {
        let mut arrived = Vec::new();
        self.timer.receive(|number, times| arrived.push((number, times)));
        for (number, times) in arrived {
            if let Some(at) = self.awaited.iter().position(|&(awaited, _)| awaited == number) {
                let time = times.map(|times| times.iter().flatten().map(|time| time.as_nanos() as f32).sum());
                let (_, turn) = self.awaited.swap_remove(at);
                self.note(studio, turn, time);
            }
        }
        self.timer.resolve(encoder);
        if self.timer.is_idle() {
            // Their encoders were dropped.
            self.due.extend(self.awaited.drain(..).map(|(_, turn)| turn));
        }
        if self.has_failed() || self.due.is_empty() && self.awaited.is_empty() {
            return Ok(true);
        }
        if let Some(&turn) = self.due.front().filter(|_| self.timer.is_ready()) {
            self.draw(studio, encoder, turn).inspect_err(|_| self.timer.cancel())?;
        }
        Ok(false)
    }

    fn draw(&mut self, studio: &mut Studio, encoder: &mut wgpu::CommandEncoder, turn: Turn) -> Result<()> {
        let Probe { scene, built, trials, .. } = &mut self.probes[turn.0];
        let built = *built.insert(built.map_or_else(|| studio.build(scene), Ok)?);
        let trial = &mut trials[turn.1];
        self.timer.start(encoder);
        let (stats, _) = studio.draw(encoder, (scene, built), trial.path, &mut self.timer)?;
        let cleared = if stats.direct_copy { 0 } else { scene.target.element_product() };
        let work = (studio.renderer.raster.chooser.work.with(Unit::Frame, 1.0))
            .with(Unit::ClearedPixel, cleared as f32)
            .with(Unit::BuiltParticle, stats.effect_particles as f32);
        // A frame that made buffers also paid for filling them, so it is drawn again.
        let is_steady = std::mem::replace(&mut self.gpu_bytes, stats.gpu_bytes) == stats.gpu_bytes;
        if trial.work.replace(work).is_some() && is_steady {
            self.awaited.extend(self.timer.stop(encoder).map(|number| (number, turn)));
            self.due.pop_front();
        }
        self.timer.cancel();
        Ok(())
    }

    /// Takes in a frame's time, and has the next drawn if any is needed.
    fn note(&mut self, studio: &mut Studio, turn: Turn, nanoseconds: Option<f32>) {
        let probe = &mut self.probes[turn.0];
        let Some(nanoseconds) = nanoseconds else {
            self.failures += 1;
            return self.due.push_back(turn);
        };
        if probe.unconfirmed == 0 {
            let times = &mut probe.trials[turn.1].nanoseconds;
            times.push(nanoseconds);
            self.due.extend((times.len() < self.effort.rounds).then_some(turn));
        } else if let Some(count) = probe.larger_count(nanoseconds, self.effort) {
            (probe.scene.count, probe.trials[0].work, probe.unconfirmed) = (count, None, CONFIRMATIONS);
            probe.built.take().into_iter().for_each(|built| studio.remove(built));
            self.due.push_back(turn);
        } else {
            probe.unconfirmed -= 1;
            let trials = if probe.unconfirmed == 0 { probe.trials.len() } else { 1 };
            self.due.extend((0..trials).map(|trial| (turn.0, trial)));
        }
    }

    fn has_failed(&self) -> bool {
        self.failures > self.probes.len()
    }

    /// Each trial's work and median time. None if the driver gave no times.
    pub fn samples(&mut self) -> Option<Vec<Sample>> {
        let has_failed = self.has_failed();
        let samples = self.probes.iter_mut().flat_map(|probe| &mut probe.trials).map(
            |Trial { work, nanoseconds, .. }| {
                nanoseconds.sort_by(f32::total_cmp);
                Some(Sample { work: (*work)?, nanoseconds: *nanoseconds.get(nanoseconds.len() / 2)? })
            },
        );
        samples.collect::<Option<_>>().filter(|_| !has_failed)
    }
}
