//! The renderer as a guest in passes of other formats.

use snowdrift::wgpu::TextureFormat as Format;
use snowdrift::{
    Between, Blend, Color, DrawPath, Emitter, Error, Frame, Rect, Renderer, Snow, SnowArea, Sprite, Target,
    Terrain,
    glam::{Vec2, uvec2},
    wgpu,
};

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
        for path in [DrawPath::Compute, DrawPath::Quads] {
            rig.renderer.path = path;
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
fn a_target_that_cannot_be_drawn_on_is_refused() {
    let gpu = Rig::new(1, 1).gpu;
    let plain = Target::from(Format::Rgba8Unorm);
    let formats =
        [Format::R32Uint, Format::Depth32Float, Format::Bc1RgbaUnorm, Format::Rgba8Snorm].map(Target::from);
    let others = [
        Target { samples: 0, ..plain },
        Target { samples: 3, ..plain },
        Target { depth_format: Some(Format::R8Unorm), ..plain },
        Target { depth_format: Some(Format::Depth32FloatStencil8), ..plain },
    ];
    for target in formats.into_iter().chain(others) {
        assert!(
            matches!(Renderer::new(&gpu.device, &gpu.queue, target), Err(Error::UnsupportedTarget(_))),
            "{target:?}"
        );
    }
    gpu.wait().unwrap();
}

#[test]
fn a_device_with_low_limits_gets_snow_and_effects_but_is_refused_a_cover() {
    let descriptor =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(Rig::new(1, 1).gpu.adapter.request_device(&descriptor)).unwrap();
    let mut renderer = Renderer::new(&device, &queue, Format::Rgba8Unorm).unwrap();
    let mut frame = Frame::new(uvec2(64, 64));
    frame.particles(renderer.particles.add_snow(Snow::default()).unwrap());
    // It overflows, and so runs every kernel that needs no cover.
    let emitter = Emitter { rate: 600.0, capacity: 15, ..Emitter::default() };
    let effect = renderer.particles.add_effect(&emitter.into(), Vec2::ZERO).unwrap();
    (0..3).for_each(|_| renderer.particles.step(1.0 / 60.0).unwrap());
    renderer.particles.effect(effect).unwrap().counts();
    frame.effect(effect);
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.path = DrawPath::Compute;
    assert_eq!(renderer.prepare(&mut encoder, &frame).unwrap().splatted_flakes, 2000);
    queue.submit([encoder.finish()]);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    assert_eq!(renderer.particles.effect(effect).unwrap().counts().alive, 15);
    let cover = renderer.particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 9.0, 9.0)));
    crate::bad_input::assert_refused(
        cover,
        "max_storage_buffers_per_shader_stage is 4; it must be at least 8",
    );
}

#[test]
fn one_renderer_draws_on_another_target_in_each_frame() {
    let rig = &mut Rig::new(8, 8);
    let area = SnowArea::World(Rect::new(4.0, -4.0, 8.0, 16.0));
    let snow = Snow { area, count: 4000, color: TEAL, size: Between::exactly(2.0), ..Snow::default() };
    let snow = rig.renderer.particles.add_snow(snow).unwrap();
    for format in [Format::Rgba16Float, Format::Bgra8Unorm, Format::Rgba8UnormSrgb, Format::Rgba16Float] {
        rig.set_target(format.into()).unwrap();
        let bytes = rig.draw_bytes(|frame| {
            frame.sprites(vec![Sprite::rect(Rect::new(0.0, 0.0, 2.0, 2.0)).tint(TEAL); 300]);
            frame.particles(snow);
        });
        let bytes = bytes.unwrap();
        for pixel in [0, 63] {
            assert_eq!(shown(format, &bytes[pixel * bytes.len() / 64..]), [0x55, 0xa0, 0x9e], "{format:?}");
        }
    }
    assert!(matches!(rig.set_target(Format::Depth32Float.into()), Err(Error::UnsupportedTarget(_))));
}

#[test]
fn light_painted_over_a_faint_colour_keeps_its_strength_in_linear_light() {
    let rig = &mut Rig::with(1, 1, Format::Rgba8UnormSrgb.into(), true);
    let picture = rig.renderer.atlas.add(&snowdrift::image::RgbaImage::new(1, 1)).unwrap();
    let dot = Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0));
    for alpha in [0, 1, 4, 16] {
        let found = rig.draw(|frame| {
            frame.paint(picture, Some(Color::TRANSPARENT), |frame| {
                frame.sprites([
                    dot.tint(Color::rgba(0, 0, 0, alpha)),
                    dot.tint(Color::hex(0x402010)).blend(Blend::Add),
                ]);
            });
            frame.sprite(Sprite::new(picture));
        });
        let is_close =
            found[(0, 0)].0.iter().zip([64, 32, 16]).all(|(found, right)| found.abs_diff(right) <= 8);
        assert!(is_close, "{alpha}: {found:?}");
    }
}

#[test]
fn snow_is_the_same_on_both_paths_with_multisampling() {
    let rig = &mut Rig::with(64, 64, Target { samples: 4, ..Format::Rgba8Unorm.into() }, true);
    let snow = rig.renderer.particles.add_snow(Snow { count: 300, ..Snow::default() }).unwrap();
    let [splatted, quads] = [DrawPath::Compute, DrawPath::Quads].map(|path| {
        rig.renderer.path = path;
        let picture = rig.draw(|frame| frame.particles(snow));
        assert_eq!(rig.stats.splatted_flakes > 0, path == DrawPath::Compute);
        picture
    });
    assert!(splatted.iter().zip(quads.iter()).all(|(one, other)| one.abs_diff(*other) <= 3));
}
