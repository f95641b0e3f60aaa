//! Begins passes, and takes the GPU's own time for them without waiting.
//!
//! Only timestamps at the edges of passes are portable, and Apple's GPUs stamp only passes that do something.
//! They also write stamps late, so those are resolved in a later frame, once theirs has finished. A pass's time
//! runs from the end of the one before, so that the copies between them count too.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Readback;
use crate::{Color, Pass};

/// Frames that can wait for their stamps at once.
const SLOTS: u64 = 8;
/// Two for the start of a frame, and two for each of its passes.
const STAMPS: u32 = 16;

/// The time of each of [`Pass::ALL`] that a frame had.
pub(crate) type PassTimes = [Option<Duration>; Pass::ALL.len()];

#[derive(Clone, Default)]
struct TimedFrame {
    number: u64,
    passes: Vec<Pass>,
}

impl TimedFrame {
    fn first_stamp(&self) -> u32 {
        (self.number % SLOTS) as u32 * STAMPS
    }

    fn end_stamp(&self) -> u32 {
        self.first_stamp() + 2 * (1 + self.passes.len() as u32)
    }
}

/// The default one times nothing.
#[derive(Default)]
pub(crate) struct Timer {
    clock: Option<Clock>,
    running: Option<TimedFrame>,
    frames: u64,
    /// Each shares a flag with the callback for the end of its work, until that has run or was dropped.
    submitted: VecDeque<(TimedFrame, Arc<AtomicBool>)>,
}

struct Clock {
    queries: wgpu::QuerySet,
    period_nanoseconds: f64,
    /// When the last frame to come back began.
    last_start: u64,
    resolved: wgpu::Buffer,
    readback: Readback<TimedFrame>,
}

impl Timer {
    /// It times nothing on a device without timestamps.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (ty, count) = (wgpu::QueryType::Timestamp, SLOTS as u32 * STAMPS);
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let clock = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Clock {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor { label: Some("passes"), ty, count }),
            period_nanoseconds: queue.get_timestamp_period().into(),
            last_start: 0,
            resolved: super::buffer(device, "timestamps", 8 * u64::from(STAMPS), usage),
            readback: Readback::new(device),
        });
        Self { clock, ..Self::default() }
    }

    /// Whether [`Self::start`] would time a frame.
    pub fn is_ready(&self) -> bool {
        self.clock.is_some() && (self.submitted.len() as u64) < SLOTS
    }

    /// Times the frame that is about to be recorded.
    pub fn start(&mut self, encoder: &mut wgpu::CommandEncoder) {
        self.running = self.is_ready().then(|| TimedFrame { number: self.frames, passes: Vec::new() });
        // Where an empty pass is stamped, this counts the clears ahead of the first real one.
        if self.running.is_some() {
            self.stamped_compute_pass(encoder, "start");
        }
    }

    /// Forgets a frame that will not be submitted.
    pub fn cancel(&mut self) {
        self.running = None;
    }

    /// Follows the frame's last pass. Returns the number that its times will come back under, if it was timed.
    pub fn stop(&mut self, encoder: &wgpu::CommandEncoder) -> Option<u64> {
        let (frame, is_done) = (self.running.take()?, Arc::<AtomicBool>::default());
        self.submitted.push_back((frame, is_done.clone()));
        encoder.on_submitted_work_done(move || is_done.store(true, Ordering::Release));
        self.frames += 1;
        Some(self.frames - 1)
    }

    /// Has the stamps of finished frames sent back.
    pub fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Some(Clock { queries, resolved, readback, .. }) = &mut self.clock else { return };
        while let Some((frame, is_done)) =
            self.submitted.pop_front_if(|(_, is_done)| !readback.is_busy() && Arc::get_mut(is_done).is_some())
        {
            // The stamps of a frame that was never submitted would be waited for for ever.
            if is_done.load(Ordering::Acquire) {
                encoder.resolve_query_set(queries, frame.first_stamp()..frame.end_stamp(), resolved, 0);
                readback.request(encoder, resolved, resolved.size(), |note| *note = frame);
            }
        }
    }

    /// Hands over the times that have arrived, each with its frame's number. They are None if the driver left
    /// the stamps empty.
    pub fn receive(&mut self, mut read: impl FnMut(u64, Option<PassTimes>)) {
        let Some(Clock { readback, period_nanoseconds, last_start, .. }) = &mut self.clock else { return };
        readback.receive(|bytes, frame| {
            read(
                frame.number,
                times_of(
                    &bytemuck::pod_read_unaligned(bytes),
                    &frame.passes,
                    *period_nanoseconds,
                    last_start,
                ),
            );
        });
    }

    /// Whether no frame's times are still to come.
    pub fn is_idle(&self) -> bool {
        self.submitted.is_empty() && self.clock.as_ref().is_none_or(|clock| clock.readback.is_idle())
    }

    pub fn compute_pass<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        pass: Pass,
    ) -> wgpu::ComputePass<'a> {
        self.running.iter_mut().for_each(|frame| frame.passes.push(pass));
        self.stamped_compute_pass(encoder, pass.name())
    }

    /// A pass that draws on `view`, after clearing it to `background` if there is one.
    pub fn color_pass<'a>(
        &mut self,
        encoder: &'a mut wgpu::CommandEncoder,
        pass: Pass,
        view: &wgpu::TextureView,
        background: Option<Color>,
    ) -> wgpu::RenderPass<'a> {
        self.running.iter_mut().for_each(|frame| frame.passes.push(pass));
        let load = background.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.premultiplied_f32().map(f64::from);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(pass.name()),
            color_attachments: &[Some(attachment)],
            timestamp_writes: self.latest_stamps().map(|(query_set, first)| {
                wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(first),
                    end_of_pass_write_index: Some(first + 1),
                }
            }),
            ..Default::default()
        })
    }

    fn stamped_compute_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        label: &str,
    ) -> wgpu::ComputePass<'a> {
        let timestamp_writes =
            self.latest_stamps().map(|(query_set, first)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: Some(first),
                end_of_pass_write_index: Some(first + 1),
            });
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some(label), timestamp_writes })
    }

    /// The first of the two stamps of the pass that was last added.
    fn latest_stamps(&self) -> Option<(&wgpu::QuerySet, u32)> {
        Some((&self.clock.as_ref()?.queries, self.running.as_ref()?.end_stamp() - 2))
    }
}

/// `stamps` are the beginning and the end of the empty pass, and then of each of `passes`. A coarse clock can give times of 0.
fn times_of(
    stamps: &[[u64; 2]; STAMPS as usize / 2],
    passes: &[Pass],
    period_nanoseconds: f64,
    last_start: &mut u64,
) -> Option<PassTimes> {
    // A stamp that was not written may still be that of an earlier frame.
    let earliest = std::mem::take(last_start).max(1);
    let is_written = |stamp: u64| (earliest..u64::MAX).contains(&stamp);
    let real =
        stamps[1..].iter().zip(passes).filter(|([begin, end], _)| is_written(*begin) && is_written(*end));
    let first = real.clone().map(|(&[begin, _], _)| begin).min()?;
    let start = Some(stamps[0][0]).filter(|&start| is_written(start)).map_or(first, |start| start.min(first));
    let (mut times, mut latest) = (PassTimes::default(), start);
    // Passes can overlap, so one may end before the one ahead of it.
    for (&[_, end], &pass) in real {
        let ticks = end.saturating_sub(latest);
        *times[pass as usize].get_or_insert_default() +=
            Duration::from_nanos((ticks as f64 * period_nanoseconds) as u64);
        latest += ticks;
    }
    *last_start = start;
    Some(times)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn nanoseconds(written: &[[u64; 2]], passes: &[Pass]) -> Option<[Option<u128>; 4]> {
        let stamps = std::array::from_fn(|index| written.get(index).copied().unwrap_or([7; 2]));
        times_of(&stamps, passes, 2.0, &mut 50)
            .map(|times| times.map(|time| time.map(|time| time.as_nanos())))
    }

    #[test]
    fn copies_count_towards_the_pass_after_them() {
        let passes = [Pass::Particles, Pass::Particles, Pass::Draw];
        let found = nanoseconds(&[[100, 101], [110, 120], [120, 125], [140, 150]], &passes);
        assert_eq!(found, Some([Some(50), None, None, Some(50)]));
    }

    #[test]
    fn passes_that_were_not_stamped_or_that_overlap_lose_no_others_their_time() {
        let passes = [Pass::Particles, Pass::Compose, Pass::Draw];
        let found = nanoseconds(&[[20, 21], [0, u64::MAX], [110, 160], [105, 150]], &passes);
        assert_eq!(found, Some([None, None, Some(110), Some(0)]));
        assert_eq!(nanoseconds(&[[0, 0]; 4], &passes), None);
    }
}
