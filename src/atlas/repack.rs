//! Moves the pictures to a texture that suits them, and brings their pixels there.

use glam::UVec3;

use super::layout::{self, Layout};
use super::page::{Page, PageId, copy_info};
use super::{Atlas, EntryId};
use crate::{Result, gpu};

impl Atlas {
    /// Repacks, if pictures have spilled onto new pages or too much room lies unused. It comes before
    /// anything of a frame is located, and [`Self::upload`] does the GPU's part.
    pub(crate) fn repack_if_due(&mut self) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let is_wasteful = self.gpu_bytes() > 4 * layout::budget(self.pixels);
        if !(std::mem::take(&mut self.has_spilled) || is_wasteful) {
            return;
        }
        let (ids, sizes): (Vec<_>, Vec<_>) = self.entries.iter().map(|(id, entry)| (id, entry.size)).unzip();
        // The holes that removals leave seldom fit the next picture, so a game that swaps them needs more room.
        let is_swapping = !is_wasteful && 32 * self.removed_pixels > self.pixels;
        let lay_out = |is_roomy| Layout::of(&sizes, self.limits, is_roomy);
        let roomy = is_swapping.then(|| lay_out(true)).flatten().filter(|all| all.origins.len() == ids.len());
        let Some(layout) = roomy.or_else(|| lay_out(false)) else { return };
        let shared = self.entries[self.built_in].location.page;
        let joins_more =
            layout.origins.iter().any(|&(index, _)| self.entries[ids[index]].location.page != shared);
        if is_wasteful || joins_more {
            // With no memory for the move, the pictures draw as well from where they are, in more calls.
            let _ = self.repack(&ids, layout);
        }
    }

    /// `layout` is of the entries `ids`. Nothing changes if it fails.
    fn repack(&mut self, ids: &[EntryId], layout: Layout) -> Result<()> {
        let shared = Page { packer: layout.packer, ..Page::new(&self.device, &self.layout, layout.size)? };
        let mut is_left_out = vec![true; ids.len()];
        layout.origins.iter().for_each(|&(index, _)| is_left_out[index] = false);
        let mut own_pages = Vec::new();
        for (&id, _) in ids.iter().zip(is_left_out).filter(|(_, is_left_out)| *is_left_out) {
            let entry = &self.entries[id];
            if self.pages[entry.location.page].layer_size() != entry.size {
                let mut page =
                    Page::new(&self.device, &self.layout, entry.size.extend(self.limits.layers(1)))?;
                own_pages.extend(page.packer.allocate(entry.size).map(|origin| (id, page, origin)));
            }
        }

        let shared = self.pages.insert(shared);
        for (index, origin) in layout.origins {
            self.move_entry(ids[index], shared, origin);
        }
        for (id, page, origin) in own_pages {
            let page = self.pages.insert(page);
            self.move_entry(id, page, origin);
        }
        self.pages.retain(|_, page| page.entries > 0);
        self.open_pages = vec![shared];
        self.removed_pixels = 0;
        self.repacks += 1;
        self.revision += 1;
        Ok(())
    }

    fn move_entry(&mut self, id: EntryId, page: PageId, origin: UVec3) {
        let entry = &mut self.entries[id];
        let old_page = &mut self.pages[entry.location.page];
        old_page.entries -= 1;
        if entry.is_uploaded && entry.moved_from.is_none() {
            entry.moved_from = Some((old_page.texture.clone(), entry.location.origin));
            self.outdated.push(id);
        }
        (entry.location.page, entry.location.origin) = (page, origin);
        self.pages[page].entries += 1;
    }

    /// Uploads new pixels, and copies those that have moved. Returns how many bytes were uploaded.
    pub(crate) fn upload(&mut self, queue: &wgpu::Queue, encoder: &mut wgpu::CommandEncoder) -> usize {
        let mut bytes = 0;
        for id in std::mem::take(&mut self.outdated) {
            let Some(entry) = self.entries.get_mut(id) else { continue };
            let here = (&self.pages[entry.location.page].texture, entry.location.origin);
            let moved_from = entry.moved_from.take();
            // Queue writes land before the encoder's copies, so a picture that moves is written at its source.
            let (texture, origin) = moved_from.as_ref().map_or(here, |(texture, origin)| (texture, *origin));
            for (part, pixels) in std::mem::take(&mut entry.writes) {
                let size = part.stored_size();
                queue.write_texture(
                    copy_info(texture, origin + part.corner().extend(0)),
                    &pixels,
                    wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * size.x), ..Default::default() },
                    gpu::extent(size),
                );
                bytes += pixels.len();
            }
            if moved_from.is_some() {
                let (from, to) = (copy_info(texture, origin), copy_info(here.0, here.1));
                encoder.copy_texture_to_texture(from, to, gpu::extent(entry.size));
            }
            entry.is_uploaded = true;
        }
        bytes
    }
}
