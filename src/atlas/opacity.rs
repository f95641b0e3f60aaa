//! How well a picture hides what is behind it, which tells how much the tiled rasteriser can skip.

use image::RgbaImage;

const SAMPLES: u32 = 128;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Opacity {
    /// The share of its pixels that are not clear.
    pub coverage: f32,
    /// Their mean alpha, from 0 to 1.
    pub alpha: f32,
}

impl Opacity {
    /// Judged from a sample of its pixels.
    pub fn of(image: &RgbaImage) -> Self {
        // Roberts' sequence spreads points evenly, and keeps to no grid that a sheet might have.
        let along =
            |index: u32, step: f64, side: u32| ((f64::from(index) * step).fract() * f64::from(side)) as u32;
        let alphas = (1..=SAMPLES).filter_map(|index| {
            let (x, y) =
                (along(index, 0.754_877_666, image.width()), along(index, 0.569_840_291, image.height()));
            image.get_pixel_checked(x, y).map(|pixel| u32::from(pixel[3])).filter(|&alpha| alpha > 0)
        });
        let (count, sum) = alphas.fold((0, 0), |(count, sum), alpha| (count + 1, sum + alpha));
        Self { coverage: count as f32 / SAMPLES as f32, alpha: sum as f32 / (255 * count.max(1)) as f32 }
    }
}
