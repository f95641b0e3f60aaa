//! Sprites in a row that share a draw call, and the one form in which all sources supply them.

use std::ops::Range;

use super::batch::Instance;
use super::style::Style;
use crate::atlas::{EntryId, PageId};
use crate::error::check_count;
use crate::gpu::GrowingBuffer;
use crate::render::Coverage;
use crate::{Atlas, Result};

/// A stretch of instances that blend and filter alike.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub range: Range<u32>,
    pub style: Style,
    /// Whether any of them adds light, and whether any is turned.
    pub adds: bool,
    pub turns: bool,
}

impl Run {
    /// A run with no sprites yet, which will begin at `index`.
    pub fn at(index: u32, style: Style) -> Self {
        Self { range: index..index, style, adds: false, turns: false }
    }

    #[inline]
    pub fn extend(&mut self, instance: &Instance) {
        self.range.end += 1;
        self.adds |= adds_light(instance);
        self.turns |= instance.turn != 0;
    }

    /// This run, cut wherever its pictures change from one page of the atlas to another. `entries` are
    /// those of all the sprites that its range counts.
    pub fn by_page(self, atlas: &Atlas, entries: &[Option<EntryId>]) -> impl Iterator<Item = (Self, PageId)> {
        let (mut start, mut rest) =
            (self.range.start, &entries[self.range.start as usize..self.range.end as usize]);
        std::iter::from_fn(move || {
            let page = atlas.page_of(*rest.first()?);
            let change = || rest.iter().position(|&entry| atlas.page_of(entry) != page);
            let length = if atlas.has_one_page() { None } else { change() }.unwrap_or(rest.len());
            let on_page = rest.split_off(..length)?;
            let adds = self.adds || atlas.any_glows(on_page);
            let range = start..start + length as u32;
            start = range.end;
            Some((Self { range, adds, ..self }, page))
        })
    }
}

/// A run, and the buffer and atlas page that it is drawn from. A frame's sprites, retained batches and effects are all drawn as these.
pub(crate) struct Instances<'a> {
    pub run: Run,
    pub page: PageId,
    pub buffer: &'a wgpu::Buffer,
    pub source: Source<'a>,
}

/// What the CPU knows of the instances in a buffer, to choose a path by.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// It has a copy of all of them, and knows what their pictures are part of.
    Cpu(&'a [Instance], &'a [Option<EntryId>]),
    /// A compute pass writes them, and no side of one is likely to be longer than this many world pixels.
    Gpu { longest_side: f32, coverage: Coverage },
}

impl Instances<'_> {
    /// Takes in the instances that follow them in their buffer.
    pub fn append(&mut self, next: &Self) {
        self.run.range.end = next.run.range.end;
        self.run.turns |= next.run.turns;
        if let (Source::Gpu { longest_side, coverage }, Source::Gpu { longest_side: side, coverage: more }) =
            (&mut self.source, next.source)
        {
            (*longest_side, *coverage) = (longest_side.max(side), *coverage + more);
        }
    }
}

/// A colour with no alpha is added to the target.
#[inline]
pub(super) fn adds_light(instance: &Instance) -> bool {
    instance.tint[3] == 0 && instance.tint != [0; 4]
}

/// An empty buffer for instances, which compute passes can read and write too.
pub(crate) fn instance_buffer(device: &wgpu::Device, label: &'static str) -> GrowingBuffer {
    GrowingBuffer::new(device, label, wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::STORAGE)
}

/// Refuses more instances than `buffer` can grow to hold.
pub(crate) fn check_room(what: &'static str, count: usize, buffer: &GrowingBuffer) -> Result<()> {
    check_count(what, count as u64, 0, buffer.max_bytes() / size_of::<Instance>() as u64)
}
