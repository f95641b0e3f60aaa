//! Pictures and animations as the bytes of a file, written a frame at a time.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use quantette::deps::palette::Srgb;
use quantette::{ImageRef, PaletteSize, Pipeline};
use snowdrift::image::codecs::png::PngEncoder;
use snowdrift::image::{Rgba, RgbaImage};

/// A GIF's pixel is left as it is until it is this far off. A GIF has few colours anyway, and
/// without this the faintest flakes would make every frame a whole new picture.
const GIF_TOLERANCE: u8 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Apng,
    Gif,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match &*path.extension()?.to_str()?.to_lowercase() {
            "png" => Some(Self::Png),
            "apng" => Some(Self::Apng),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

pub fn png(file: impl Write, picture: &RgbaImage) -> Result<()> {
    Ok(picture.write_with_encoder(PngEncoder::new(file))?)
}

/// An endless animation that loses nothing.
pub fn apng(
    file: impl Write,
    first: RgbaImage,
    rest: impl ExactSizeIterator<Item = Result<RgbaImage>>,
    fps: u16,
) -> Result<()> {
    let mut encoder = png::Encoder::new(file, first.width(), first.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(1 + rest.len() as u32, 0)?;
    encoder.set_frame_delay(1, fps)?;
    let mut writer = encoder.write_header()?;
    let mut shown = Shown::default();
    for picture in [Ok(first)].into_iter().chain(rest) {
        let mut picture = picture?;
        let laid_over = shown.keep_changes(&mut picture, 0);
        writer.set_blend_op(if laid_over { png::BlendOp::Over } else { png::BlendOp::Source })?;
        writer.write_image_data(&picture)?;
    }
    Ok(writer.finish()?)
}

/// An endless animation with 256 colours a frame, and pixels that are either clear or opaque.
pub fn gif(
    file: impl Write,
    first: RgbaImage,
    rest: impl Iterator<Item = Result<RgbaImage>>,
    fps: u16,
) -> Result<()> {
    let (width, height) = (first.width().try_into()?, first.height().try_into()?);
    let mut encoder = gif::Encoder::new(file, width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = Shown::default();
    // Delays are whole hundredths, so they vary to keep the right pace.
    let hundredths_until = |frame: u32| (frame * 100 + u32::from(fps) / 2) / u32::from(fps);
    let starts_opaque = is_opaque(&without_faint_pixels(first.clone()));
    let pictures = [Ok(first)].into_iter().chain(rest).map(|picture| picture.map(without_faint_pixels));
    let mut pictures = (0..).zip(pictures).peekable();
    while let Some((index, picture)) = pictures.next() {
        let mut picture = picture?;
        // What is kept would show through the next frame's clear pixels.
        let is_covered =
            pictures.peek().map_or(starts_opaque, |(_, next)| next.as_ref().is_ok_and(is_opaque));
        let dispose = if is_covered { gif::DisposalMethod::Keep } else { gif::DisposalMethod::Background };
        shown.keep_changes(&mut picture, GIF_TOLERANCE);
        let delay = (hundredths_until(index + 1) - hundredths_until(index)) as u16;
        encoder.write_frame(&gif::Frame { width, height, delay, dispose, ..indexed(&picture)? })?;
    }
    encoder.into_inner()?;
    Ok(())
}

/// The pixels and palette of a GIF frame. Only the pixels that show have a say in the palette.
fn indexed(picture: &RgbaImage) -> Result<gif::Frame<'static>> {
    const CLEAR: u8 = 255;
    let showing =
        picture.pixels().filter(|pixel| pixel[3] > 0).map(|pixel| Srgb::new(pixel[0], pixel[1], pixel[2]));
    // Black as well, so that there is always a colour.
    let showing: Vec<_> = showing.chain([Srgb::default()]).collect();
    let quantizer = Pipeline::new().palette_size(PaletteSize::from_u8_clamped(CLEAR)).ditherer(None);
    let row =
        ImageRef::new(showing.len() as u32, 1, &showing[..]).ok().context("the picture is too large")?;
    let (colors, indices) = quantizer.input_image(row).output_srgb8_indexed_image().into_parts();

    let mut palette: Vec<u8> = colors.iter().flat_map(|color| [color.red, color.green, color.blue]).collect();
    palette.resize(3 * 256, 0);
    let mut indices = indices.into_iter();
    let buffer =
        picture.pixels().map(|pixel| (pixel[3] > 0).then(|| indices.next()).flatten().unwrap_or(CLEAR));
    Ok(gif::Frame {
        buffer: buffer.collect(),
        palette: Some(palette),
        transparent: Some(CLEAR),
        ..Default::default()
    })
}

fn without_faint_pixels(mut picture: RgbaImage) -> RgbaImage {
    picture.pixels_mut().filter(|pixel| pixel[3] < 128).for_each(|pixel| *pixel = Rgba([0; 4]));
    picture
}

fn is_opaque(picture: &RgbaImage) -> bool {
    picture.pixels().all(|pixel| pixel[3] == 255)
}

/// What a player shows after the frames so far, if that is opaque.
#[derive(Default)]
struct Shown(Option<RgbaImage>);

impl Shown {
    /// Clears the pixels that already show, which then compress to almost nothing.
    /// Returns whether `picture` is now to be laid over the one before.
    fn keep_changes(&mut self, picture: &mut RgbaImage, tolerance: u8) -> bool {
        let opaque = is_opaque(picture);
        let Some(shown) = self.0.as_mut().filter(|_| opaque) else {
            self.0 = opaque.then(|| picture.clone());
            return false;
        };
        for (old, new) in shown.pixels_mut().zip(picture.pixels_mut()) {
            if old.0.iter().zip(new.0).all(|(old, new)| old.abs_diff(new) <= tolerance) {
                *new = Rgba([0; 4]);
            } else {
                *old = *new;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use snowdrift::image::AnimationDecoder;
    use snowdrift::image::codecs::gif::GifDecoder;

    use super::*;

    #[test]
    fn a_gif_frame_with_clear_pixels_shows_nothing_of_an_opaque_one_before_it() {
        let pictures = [255, 255, 0, 255].map(|alpha| {
            RgbaImage::from_fn(2, 1, |x, _| Rgba([255, 0, 0, if x == 0 { alpha } else { 255 }]))
        });
        let mut bytes = Vec::new();
        gif(&mut bytes, pictures[0].clone(), pictures[1..].iter().cloned().map(Ok), 10).unwrap();
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
        assert_eq!(
            Vec::from_iter(frames.map(|frame| frame.unwrap().buffer()[(0, 0)][3])),
            [255, 255, 0, 255]
        );
    }
}
