//! Sprites that stay on the GPU from frame to frame.
//!
//! The changes of all batches go up in one write, and are copied into place from there. A write for
//! each change would cost a staging buffer each.

use std::ops::Range;

use slotmap::SlotMap;

use super::run::adds_light;
use super::{Instance, Instances, Run, Source, Sprite, Style, check_room, instance_buffer, upload};
use crate::atlas::{EntryId, PageId};
use crate::gpu::GrowingBuffer;
use crate::{Atlas, Error, Result};

const STRIDE: usize = size_of::<Instance>();
/// Changes this close go up with the sprites between them, which costs less than another copy.
const MAX_GAP: usize = 16;

slotmap::new_key_type! {
    /// Names a [`Batch`] in the [`Batches`] that made it.
    pub struct BatchId;
}

/// A list of sprites that [`Frame::batch`](crate::Frame::batch) draws in order. Only what has
/// changed since it was last drawn is uploaded.
pub struct Batch {
    instances: Vec<Instance>,
    /// The rest of each sprite.
    styles: Vec<Style>,
    entries: Vec<Option<EntryId>>,
    /// One bit for each sprite that the GPU has an older version of.
    changed: Vec<u64>,
    runs: Vec<(Run, PageId)>,
    /// The atlas's revision when the sprites were last checked and made into `runs`.
    surveyed: Option<u64>,
    /// The atlas's count of repacks that the GPU's copy is for.
    repacks: u64,
    /// Whether the frame being prepared draws it.
    shown: bool,
    buffer: GrowingBuffer,
}

impl Batch {
    /// How many sprites it has.
    pub fn len(&self) -> usize {
        self.instances.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.instances.is_empty()
    }

    /// Adds a sprite in front of the others, and returns its index.
    ///
    /// # Errors
    /// If the device's buffers can hold no more: 8 million with the default limits.
    pub fn push(&mut self, sprite: Sprite) -> Result<usize> {
        let index = self.len();
        check_room("the number of sprites in a batch", index + 1, &self.buffer)?;
        self.instances.push(sprite.instance());
        self.styles.push(sprite.style());
        self.entries.push(sprite.entry());
        self.changed.resize(self.len().div_ceil(64), 0);
        self.changed[index / 64] |= 1 << (index % 64);
        self.surveyed = None;
        Ok(index)
    }

    /// Changes the sprite at `index`.
    ///
    /// # Errors
    /// If there is none.
    pub fn set(&mut self, index: usize, sprite: Sprite) -> Result<()> {
        if index >= self.len() {
            return Err(Error::NoSuchSprite { index, len: self.len() });
        }
        let (instance, style, entry) = (sprite.instance(), sprite.style(), sprite.entry());
        let old = std::mem::replace(&mut self.instances[index], instance);
        let has_new_entry = std::mem::replace(&mut self.entries[index], entry) != entry;
        if old != instance || has_new_entry {
            self.changed[index / 64] |= 1 << (index % 64);
        }
        if std::mem::replace(&mut self.styles[index], style) != style
            || has_new_entry
            || (adds_light(&old), old.turn == 0) != (adds_light(&instance), instance.turn == 0)
        {
            self.surveyed = None;
        }
        Ok(())
    }

    /// Keeps only the first `len` sprites.
    pub fn truncate(&mut self, len: usize) {
        self.instances.truncate(len);
        self.styles.truncate(len);
        self.entries.truncate(len);
        self.surveyed = None;
    }

    fn survey(&mut self, atlas: &Atlas) -> Result<()> {
        self.entries.iter().try_for_each(|&entry| atlas.check(entry))?;
        self.runs.clear();
        for alike in self.styles.chunk_by(PartialEq::eq) {
            let mut run = Run::at(self.runs.last().map_or(0, |(run, _)| run.range.end), alike[0]);
            self.instances[run.range.start as usize..][..alike.len()]
                .iter()
                .for_each(|instance| run.extend(instance));
            self.runs.extend(run.by_page(atlas, &self.entries));
        }
        self.surveyed = Some(atlas.revision);
        Ok(())
    }

    /// The stretches to upload.
    fn changes(&self) -> impl Iterator<Item = Range<usize>> {
        let bits_of = |word: u64| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
        };
        let indices = self
            .changed
            .iter()
            .enumerate()
            .flat_map(move |(at, &word)| bits_of(word).map(move |bit| 64 * at + bit));
        let mut indices = indices.take_while(|&index| index < self.len()).peekable();
        std::iter::from_fn(move || {
            let mut stretch = indices.next().map(|first| first..first + 1)?;
            while let Some(index) = indices.next_if(|&index| index <= stretch.end + MAX_GAP) {
                stretch.end = index + 1;
            }
            Some(stretch)
        })
    }
}

/// All retained batches.
pub struct Batches {
    device: wgpu::Device,
    batches: SlotMap<BatchId, Batch>,
    /// This frame's small changes, end to end.
    patches: Vec<Instance>,
    staging: GrowingBuffer,
}

impl Batches {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let staging = GrowingBuffer::new(device, "batch changes", wgpu::BufferUsages::COPY_SRC);
        Self { device: device.clone(), batches: SlotMap::with_key(), patches: Vec::new(), staging }
    }

    /// Makes a batch of `sprites`, which may be none.
    ///
    /// # Errors
    /// As [`Batch::push`].
    pub fn add(&mut self, sprites: impl IntoIterator<Item = Sprite>) -> Result<BatchId> {
        let mut batch = Batch {
            instances: Vec::new(),
            styles: Vec::new(),
            entries: Vec::new(),
            changed: Vec::new(),
            runs: Vec::new(),
            surveyed: None,
            repacks: 0,
            shown: false,
            buffer: instance_buffer(&self.device, "batch"),
        };
        sprites.into_iter().try_for_each(|sprite| batch.push(sprite).map(drop))?;
        Ok(self.batches.insert(batch))
    }

    /// A batch, to edit.
    ///
    /// # Errors
    /// If it was removed.
    pub fn get(&mut self, id: BatchId) -> Result<&mut Batch> {
        self.batches.get_mut(id).ok_or(Error::Removed("batch"))
    }

    /// Frees a batch. Drawing it is then an error.
    pub fn remove(&mut self, id: BatchId) {
        self.batches.remove(id);
    }

    /// Forgets which batches the last frame showed, or would have shown if it had not failed.
    pub(crate) fn begin_frame(&mut self) {
        self.batches.values_mut().for_each(|batch| batch.shown = false);
    }

    /// Adds a batch to the frame. Returns its runs.
    pub(crate) fn show(
        &mut self,
        id: BatchId,
        atlas: &Atlas,
    ) -> Result<impl Iterator<Item = Instances<'_>> + use<'_>> {
        let batch = self.get(id)?;
        if batch.surveyed != Some(atlas.revision) {
            batch.survey(atlas)?;
        }
        if batch.buffer.reserve(batch.len() * STRIDE)? || batch.repacks != atlas.repacks {
            batch.repacks = atlas.repacks;
            batch.changed.fill(u64::MAX);
        }
        batch.shown = true;
        let (buffer, source) = (batch.buffer.buffer(), Source::Cpu(&batch.instances, &batch.entries));
        Ok(batch.runs.iter().map(move |(run, page)| Instances {
            run: run.clone(),
            page: *page,
            buffer,
            source,
        }))
    }

    /// Uploads the changes of the frame's batches. The small ones wait for [`Self::prepare`] to copy them into place.
    pub(crate) fn stage(&mut self, queue: &wgpu::Queue, atlas: &Atlas) -> Result<()> {
        self.patches.clear();
        for (batch, stretch) in changes_to_show(&self.batches) {
            let (instances, entries) = (&batch.instances[stretch.clone()], &batch.entries[stretch.clone()]);
            if self.is_patch(&stretch, self.patches.len()) {
                for (instance, &entry) in instances.iter().zip(entries) {
                    self.patches.push(instance.located(atlas.locate(entry)?));
                }
            } else {
                upload(queue, atlas, (instances, entries), (batch.buffer.buffer(), stretch.start))?;
            }
        }
        self.staging.write(queue, bytemuck::cast_slice(&self.patches))
    }

    /// Long stretches are written directly, and so is whatever would not fit after those `staged`.
    fn is_patch(&self, stretch: &Range<usize>, staged: usize) -> bool {
        stretch.len() < 1024 && staged + stretch.len() <= self.staging.max_bytes() as usize / STRIDE
    }

    /// Brings the frame's batches up to date. Returns how many bytes that took.
    pub(crate) fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) -> usize {
        let bytes = |instances: usize| (instances * STRIDE) as u64;
        let (mut staged, mut uploaded) = (0, 0);
        for (batch, stretch) in changes_to_show(&self.batches) {
            let (buffer, offset, len) = (batch.buffer.buffer(), bytes(stretch.start), stretch.len());
            if self.is_patch(&stretch, staged) {
                encoder.copy_buffer_to_buffer(
                    self.staging.buffer(),
                    bytes(staged),
                    buffer,
                    offset,
                    bytes(len),
                );
                staged += len;
            }
            uploaded += len * STRIDE;
        }
        for batch in self.batches.values_mut().filter(|batch| batch.shown) {
            batch.changed.fill(0);
        }
        uploaded
    }

    pub(crate) fn gpu_bytes(&self) -> u64 {
        let buffers = self.batches.values().map(|batch| &batch.buffer).chain([&self.staging]);
        buffers.map(|buffer| buffer.buffer().size()).sum()
    }
}

fn changes_to_show(batches: &SlotMap<BatchId, Batch>) -> impl Iterator<Item = (&Batch, Range<usize>)> {
    let shown = batches.values().filter(|batch| batch.shown);
    shown.flat_map(|batch| batch.changes().map(move |stretch| (batch, stretch)))
}
