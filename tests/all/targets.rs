//! The renderer as a guest in passes of other formats.

use snowdrift::wgpu::TextureFormat as Format;
use snowdrift::{Between, Color, DrawPath, Error, Rect, Renderer, Snow, SnowArea, Sprite, Target};

use crate::rig::Rig;

const TEAL: Color = Color::hex(0x55a09e);

/// The sRGB value that a pixel shows as.
fn shown(format: Format, bytes: &[u8]) -> [u8; 3] {
    let from_half = |channel: usize| {
        let bits = u16::from_le_bytes([bytes[2 * channel], bytes[2 * channel + 1]]);
        let light = (1.0 + f32::from(bits & 0x3ff) / 1024.0) * (f32::from(bits >> 10) - 15.0).exp2();
        ((1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0).round() as u8
    };
    match format {
        Format::Rgba16Float => [0, 1, 2].map(from_half),
        Format::Bgra8Unorm | Format::Bgra8UnormSrgb => [bytes[2], bytes[1], bytes[0]],
        _ => [bytes[0], bytes[1], bytes[2]],
    }
}

#[test]
fn an_opaque_colour_is_the_same_on_every_target() {
    let formats = [
        Format::Rgba8Unorm,
        Format::Bgra8Unorm,
        Format::Rgba8UnormSrgb,
        Format::Bgra8UnormSrgb,
        Format::Rgba16Float,
    ];
    let busy =
        Target { format: Format::Rgba8UnormSrgb, depth_format: Some(Format::Depth32Float), samples: 4 };
    let everywhere = Rect::new(-4.0, -4.0, 16.0, 16.0);
    let thick = Snow {
        area: SnowArea::World(everywhere),
        opacity: Between::exactly(1.0),
        color: TEAL,
        ..Snow::default()
    };
    for target in formats.map(Target::from).into_iter().chain([busy]) {
        let mut rig = Rig::with(8, 8, target, true);
        let snow = rig.renderer.particles.add_snow(Snow { size: Between::exactly(12.0), ..thick }).unwrap();
        let mut pictures =
            vec![rig.draw_bytes(|frame| frame.sprite(Sprite::rect(everywhere).tint(TEAL))).unwrap()];
        for path in [DrawPath::Auto, DrawPath::Quads] {
            rig.renderer.particles.path = path;
            pictures.push(rig.draw_bytes(|frame| frame.particles(snow)).unwrap());
        }
        for found in pictures.iter().map(|bytes| shown(target.format, bytes)) {
            let close =
                found.iter().zip([TEAL.r, TEAL.g, TEAL.b]).all(|(found, wanted)| found.abs_diff(wanted) <= 1);
            assert!(close, "{found:?} on {target:?}");
        }
    }
}

#[test]
fn a_format_that_cannot_blend_is_refused() {
    let gpu = Rig::new(1, 1).gpu;
    for format in [Format::R32Uint, Format::Depth32Float, Format::Bc1RgbaUnorm, Format::Rgba8Snorm] {
        assert!(
            matches!(Renderer::new(&gpu.device, &gpu.queue, format), Err(Error::UnsupportedFormat(_))),
            "{format:?}"
        );
    }
    gpu.wait().unwrap();
}
