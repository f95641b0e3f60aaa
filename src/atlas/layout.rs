//! Chooses the size of the texture that pictures share, and each one's place on it. It needs no GPU.
//!
//! A layer is as wide as its widest picture and as tall as its tallest, so a few long, thin ones can
//! force one that is mostly empty. Those are left out, and get a texture each.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use glam::{UVec2, UVec3, uvec2, uvec3};

use super::packer::Packer;

/// The side of the smallest texture. A picture within it is never left out.
pub(super) const FIRST_SIDE: u32 = 1024;
const FIRST_TEXELS: u64 = FIRST_SIDE as u64 * FIRST_SIDE as u64;
/// The most texels in all pictures, and in one texture: 2 GiB.
pub(super) const MAX_TEXELS: u64 = 1 << 29;
const MAX_SIDE: u32 = 16_384;

/// The most texels that a new layout may take for pictures of so many `pixels`. A third more, as
/// mipmaps take, is still under 2.5 times the pixels plus 16 MB.
fn allowance(pixels: u64) -> u64 {
    (pixels * 9 / 5 + 2_500_000).min(MAX_TEXELS)
}

/// The most texels that the atlas keeps. The gap to [`allowance`] makes repacking rare.
pub(super) fn budget(pixels: u64) -> u64 {
    pixels * 9 / 4 + 3_000_000
}

pub(super) fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// What sizes of texture array a device can have.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub max_side: u32,
    max_layers: u32,
    is_open_gl: bool,
}

impl Limits {
    pub fn of(device: &wgpu::Device) -> Self {
        let limits = device.limits();
        Self {
            max_side: limits.max_texture_dimension_2d.min(MAX_SIDE),
            max_layers: limits.max_texture_array_layers,
            is_open_gl: device.adapter_info().backend == wgpu::Backend::Gl,
        }
    }

    /// The fewest layers that hold `used`. wgpu's OpenGL back end takes one layer for a plain texture,
    /// and a multiple of six for a cube map.
    pub fn layers(&self, used: u32) -> u32 {
        used + u32::from(self.is_open_gl && (used == 1 || used.is_multiple_of(6)))
    }
}

/// A texture, and where pictures lie on it.
#[derive(Debug)]
pub(super) struct Layout {
    /// Its width, height and number of layers.
    pub size: UVec3,
    /// The index and the origin of each picture that is on it.
    pub origins: Vec<(usize, UVec3)>,
    /// Knows the room that is left.
    pub packer: Packer,
}

impl Layout {
    /// Puts as many of the pictures of `sizes` on one texture as its allowance permits. It leaves a
    /// quarter more room than they use, so that a growing atlas is seldom repacked, or up to twice the room if `is_roomy`.
    pub fn of(sizes: &[UVec2], limits: Limits, is_roomy: bool) -> Option<Self> {
        let mut pictures = Vec::from_iter(sizes.iter().copied().enumerate());
        pictures.sort_by_key(|(_, size)| Reverse((size.y, size.x)));
        let within = |bound: UVec2| pictures.iter().copied().filter(move |(_, size)| size.cmple(bound).all());

        let [widths, heights] = [0, 1].map(|axis| {
            BTreeSet::from_iter(sizes.iter().map(|size| size[axis].max(FIRST_SIDE).next_power_of_two()))
        });
        let mut bounds =
            Vec::from_iter(widths.iter().flat_map(|&x| heights.iter().map(move |&y| uvec2(x, y))));
        bounds.sort_by_cached_key(|&bound| Reverse(within(bound).count()));
        bounds.into_iter().find_map(|bound| Self::of_all(&Vec::from_iter(within(bound)), limits, is_roomy))
    }

    /// `pictures` are indices and sizes, tallest first.
    fn of_all(pictures: &[(usize, UVec2)], limits: Limits, is_roomy: bool) -> Option<Self> {
        let largest = pictures.iter().map(|(_, size)| *size).reduce(UVec2::max)?;
        let pixels: u64 = pictures.iter().map(|(_, size)| area(*size)).sum();
        // Nearly square is tried first. A whole number of the widest picture leaves no strip unused.
        let across = ((pixels as f64).sqrt() / f64::from(largest.x)).round().max(1.0) as u32;
        let mut widths = [across, across + 1, across - 1, 3 * across]
            .map(|across| (across * largest.x).max(FIRST_SIDE).min(limits.max_side))
            .into_iter()
            .filter(|&width| width >= largest.x);

        widths.find_map(|width| {
            let strip = Self::packed(pictures, uvec3(width, u32::MAX, 1))?;
            let bottoms =
                strip.origins.iter().zip(pictures).map(|((_, origin), (_, size))| origin.y + size.y);
            let most_rows = allowance(pixels) / u64::from(width);
            let rows = (u64::from(bottoms.max()?) * if is_roomy { 8 } else { 5 } / 4)
                .max(FIRST_TEXELS / u64::from(width));
            let rows = rows.min(most_rows) as u32;
            let layers = limits.layers(rows.div_ceil(limits.max_side));
            let even = (rows / layers).max(largest.y);
            [even, even.next_multiple_of(largest.y)]
                .into_iter()
                .filter(|&height| height <= limits.max_side && layers <= limits.max_layers)
                .filter(|&height| u64::from(height) * u64::from(layers) <= most_rows)
                .find_map(|height| Self::packed(pictures, uvec3(width, height, layers)))
        })
    }

    fn packed(pictures: &[(usize, UVec2)], size: UVec3) -> Option<Self> {
        let mut packer = Packer::new(size);
        let origins = pictures.iter().map(|&(index, size)| Some((index, packer.shelve(size)?)));
        Some(Self { size, origins: origins.collect::<Option<_>>()?, packer })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const BUILT_IN: UVec2 = uvec2(385, 168);

    fn limits(is_open_gl: bool) -> Limits {
        Limits { max_side: 8192, max_layers: 256, is_open_gl }
    }

    #[test]
    fn the_pictures_of_ordinary_games_all_share_one_texture() {
        let games: [&[((u32, u32), usize)]; 5] = [
            &[((1920, 1080), 6), ((24, 32), 500)],
            &[((2048, 2048), 3), ((512, 512), 5), ((16, 16), 2000)],
            &[((4096, 4096), 2), ((1536, 2048), 4), ((64, 64), 100)],
            &[((4200, 8), 1), ((256, 256), 4)],
            &[((1025, 1025), 100), ((1, 1), 70_000)],
        ];
        for game in games {
            let sizes = game.iter().flat_map(|&(size, count)| vec![UVec2::from(size); count]);
            let sizes = Vec::from_iter(sizes.chain([BUILT_IN]));
            for is_open_gl in [false, true] {
                let layout = Layout::of(&sizes, limits(is_open_gl), false).unwrap();
                assert_eq!(layout.origins.len(), sizes.len(), "{game:?}, {is_open_gl}");
            }
        }
    }

    #[test]
    fn swapping_pictures_seldom_needs_a_new_layout() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut any_size = || uvec2(random.u32(1..=512), random.u32(1..=512));
        let mut sizes = Vec::from_iter((0..300).map(|_| any_size()));
        let laid_out = |sizes: &[UVec2]| {
            let mut layout = Layout::of(sizes, limits(false), true).unwrap();
            layout.origins.sort_by_key(|(index, _)| *index);
            layout
        };
        let (mut layout, mut repacks) = (laid_out(&sizes), 0);
        for oldest in (0..300).cycle().take(6000) {
            layout.packer.free(layout.origins[oldest].1, sizes[oldest]);
            sizes[oldest] = any_size();
            match layout.packer.allocate(sizes[oldest]) {
                Some(origin) => layout.origins[oldest].1 = origin,
                None => (layout, repacks) = (laid_out(&sizes), repacks + 1),
            }
        }
        // Each repack moves 300 pictures, so this is no more than one move for each upload.
        assert!(repacks <= 6000 / 300, "{repacks}");
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_mix_of_sizes_keeps_to_the_budget_and_no_two_pictures_overlap(
            kinds in prop::collection::vec((0f32..13.0, 0f32..13.0, 1usize..30), 1..8),
            is_open_gl: bool,
            is_roomy: bool,
        ) {
            let sizes = kinds.iter().flat_map(|&(x, y, count)| {
                let size = uvec2(x.exp2() as u32, y.exp2() as u32);
                vec![size; count.min((30_000_000 / area(size)) as usize)]
            });
            let sizes = Vec::from_iter(sizes.chain([BUILT_IN]));
            let limits = limits(is_open_gl);
            let Layout { size: texture, origins, .. } = Layout::of(&sizes, limits, is_roomy).unwrap();

            let pixels: u64 = sizes.iter().copied().map(area).sum();
            let left_out = pixels - origins.iter().map(|&(index, _)| area(sizes[index])).sum::<u64>();
            let texels = texture.as_u64vec3().element_product() + left_out * u64::from(limits.layers(1));
            prop_assert!(texels <= budget(pixels) && 4 * budget(pixels) <= 10 * pixels + 16_000_000);
            prop_assert_eq!(limits.layers(texture.z), texture.z);

            let boxes = Vec::from_iter(origins.iter().map(|&(index, min)| (min, min + sizes[index].extend(1))));
            for (index, &(min, end)) in boxes.iter().enumerate() {
                prop_assert!(end.cmple(texture).all());
                prop_assert!(boxes[..index].iter().all(|other| min.cmpge(other.1).any() || other.0.cmpge(end).any()));
            }
        }
    }
}
