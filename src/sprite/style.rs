//! How a sprite is sampled and blended.

use std::ops::Range;

use super::Instance;
use crate::Atlas;
use crate::atlas::{EntryId, PageId};
use crate::gpu::Fragment;

/// How a sprite's colour meets what is beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// Covers it, as far as the sprite is opaque.
    #[default]
    Alpha,
    /// Adds light to it. Such sprites share a draw call with `Alpha` ones.
    Add,
    /// Darkens it.
    Multiply,
}

/// How a picture is enlarged. No filter reads outside the picture, or from clear pixels' colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Square pixels. At a fractional zoom, some come out wider than others.
    #[default]
    Nearest,
    /// Smooth.
    Linear,
    /// Square pixels of even width at any zoom, blended over one pixel of the target where they meet.
    Sharp,
}

/// What sprites must have in common to share a draw call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Style {
    pub multiplies: bool,
    pub filter: Filter,
}

/// Sprites in a row that share a draw call.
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
        self.adds |= instance.adds();
        self.turns |= instance.turn != 0;
    }

    /// This run, cut wherever its pictures change from one page of the atlas to another. `entries` are
    /// those of all the sprites that its range counts.
    pub fn by_page<'a>(
        &'a self,
        atlas: &'a Atlas,
        entries: &'a [Option<EntryId>],
    ) -> impl Iterator<Item = (Self, PageId)> {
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
            Some((Self { range, adds, ..*self }, page))
        })
    }

    /// Whether blending it from the front gives the same picture. Added light would not, since the
    /// target clips it at white before anything covers it.
    pub fn can_be_composed(&self) -> bool {
        self.style == Style::default() && !self.adds
    }
}

impl Style {
    /// For premultiplied colours. Adding needs no state of its own: it is a colour with no alpha.
    fn blend_state(self) -> wgpu::BlendState {
        let over = wgpu::BlendComponent::OVER;
        let multiply = wgpu::BlendComponent { src_factor: wgpu::BlendFactor::Dst, ..over };
        let unchanged = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Zero,
            dst_factor: wgpu::BlendFactor::One,
            ..over
        };
        if self.multiplies {
            wgpu::BlendState { color: multiply, alpha: unchanged }
        } else {
            wgpu::BlendState { color: over, alpha: over }
        }
    }

    /// One of a shader's `functions`, which are for the nearest, linear and sharp filters.
    pub fn fragment(self, functions: [&'static str; 3]) -> Fragment {
        Fragment { name: functions[self.filter as usize], blend: self.blend_state() }
    }
}
