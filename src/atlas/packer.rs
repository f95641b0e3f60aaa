//! Finds room for rectangles on the layers of a texture: guillotine packing, best fit by height.
//!
//! etagere would round each shelf up to 8 pixels or more, and holds at most 65,535 rectangles.

use std::collections::BTreeSet;

use glam::{UVec2, UVec3, uvec2, uvec3};

/// A free rectangle: its height, width, layer, top and left, which is the order of the search.
type Free = [u32; 5];

#[derive(Debug)]
pub(super) struct Packer(BTreeSet<Free>);

impl Packer {
    /// A packer for empty layers of `size.x` by `size.y`, of which there are `size.z`.
    pub fn new(size: UVec3) -> Self {
        Self((0..size.z).map(|layer| [size.y, size.x, layer, 0, 0]).collect())
    }

    /// Returns the rectangle's left, top and layer. Rectangles touch: the shaders keep their samples
    /// inside each picture, so none needs padding.
    pub fn allocate(&mut self, size: UVec2) -> Option<UVec3> {
        // The larger piece is left whole, for whatever comes next.
        self.cut(size, |room| {
            u64::from(room.x - size.x) * u64::from(room.y) > u64::from(room.y - size.y) * u64::from(room.x)
        })
    }

    /// The same for rectangles that come tallest first, which fill shelves.
    pub fn shelve(&mut self, size: UVec2) -> Option<UVec3> {
        self.cut(size, |_| false)
    }

    /// `cuts_down` says for a free rectangle whether the piece to the right keeps its full height.
    fn cut(&mut self, size: UVec2, cuts_down: impl Fn(UVec2) -> bool) -> Option<UVec3> {
        let mut least_height = size.y;
        let found @ [height, width, layer, y, x] = loop {
            match *self.0.range([least_height, size.x, 0, 0, 0]..).next()? {
                [height, width, ..] if width < size.x => least_height = height,
                free => break free,
            }
        };
        self.0.remove(&found);
        let (right, below) = if cuts_down(uvec2(width, height)) { (height, size.x) } else { (size.y, width) };
        self.free(uvec3(x + size.x, y, layer), uvec2(width - size.x, right));
        self.free(uvec3(x, y + size.y, layer), uvec2(below, height - size.y));
        Some(uvec3(x, y, layer))
    }

    /// Neighbours are not merged. Repacking the atlas does that.
    pub fn free(&mut self, origin: UVec3, size: UVec2) {
        if size.min_element() > 0 {
            self.0.insert([size.y, size.x, origin.z, origin.y, origin.x]);
        }
    }
}
