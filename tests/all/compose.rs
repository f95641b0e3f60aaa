//! Dense runs of sprites, which compute passes compose, against the same runs as quads.

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{
    Blend, Camera, Color, DrawPath, Filter, Frame, Picture, Rect, Sprite, Tile, TileLayer, wgpu,
};

use crate::rig::*;

/// Opaque in the middle, then translucent, and clear at the corners.
fn art(rig: &mut Rig) -> [Picture; 3] {
    [(12, 16), (5, 3), (31, 9)].map(|(width, height)| {
        let mut image = pattern(width, height, width as u8 * 8);
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let from_middle =
                (vec2(x as f32 + 0.5, y as f32 + 0.5) / vec2(width as f32, height as f32) - 0.5).length();
            pixel[3] = (255.0 * (3.0 - 5.0 * from_middle)) as u8;
        }
        rig.renderer.atlas.add(&image).unwrap()
    })
}

/// The frame as quads, and composed.
#[track_caller]
fn both_paths(rig: &mut Rig, fill: impl Fn(&mut Frame)) -> [RgbaImage; 2] {
    [DrawPath::Quads, DrawPath::Compute].map(|path| {
        rig.renderer.path = path;
        let picture = rig.draw(&fill);
        assert_eq!(rig.stats.composed_sprites > 0, path == DrawPath::Compute);
        picture
    })
}

/// The share of pixels that differ between the paths by more than rounding.
#[track_caller]
fn mismatch(rig: &mut Rig, fill: impl Fn(&mut Frame)) -> f32 {
    let [quads, composed] = both_paths(rig, fill);
    assert!(ink(&quads) > 20.0);
    // Quads round after each sprite and the kernel only once, so translucent sprites tell the two apart.
    assert!(quads != composed, "the GPU fell back to quads");
    let differs = |(one, other): &(&Rgba<u8>, &Rgba<u8>)| {
        (0..4).any(|channel| one[channel].abs_diff(other[channel]) > 4)
    };
    quads.pixels().zip(composed.pixels()).filter(differs).count() as f32 / (quads.len() / 4) as f32
}

fn scatter(pictures: &[Picture], count: usize, area: Vec2, random: &mut fastrand::Rng) -> Vec<Sprite> {
    let sprite = |_| {
        // On quarter pixels, so that many edges fall right on pixels' centres.
        let place = ((vec2(random.f32(), random.f32()) * 1.2 - 0.1) * area * 4.0).round() / 4.0;
        let tint = Color::hex(random.u32(..) | 0x404040).with_alpha(if random.bool() {
            1.0
        } else {
            0.3 + 0.7 * random.f32()
        });
        Sprite::new(pictures[random.usize(..pictures.len())])
            .at(place)
            .flip_x(random.bool())
            .flip_y(random.bool())
            .tint(tint)
    };
    (0..count).map(sprite).collect()
}

#[test]
fn upright_sprites_match_on_every_pixel_at_any_depth() {
    let mut random = fastrand::Rng::with_seed(1);
    for (size, count, baseline) in
        [(uvec2(150, 97), 400, false), (uvec2(333, 130), 40_000, true), (uvec2(64, 64), 3000, false)]
    {
        let mut rig = Rig::with(size.x, size.y, wgpu::TextureFormat::Bgra8Unorm.into(), baseline);
        let sprites = scatter(&art(&mut rig), count, size.as_vec2(), &mut random);
        assert_eq!(mismatch(&mut rig, |frame| frame.sprites(sprites.iter().copied())), 0.0, "{count}");
    }
}

#[test]
fn turned_and_stretched_sprites_match_under_any_camera_but_for_a_few_edge_pixels() {
    let mut rig = Rig::new(200, 140);
    let (pictures, mut random) = (art(&mut rig), fastrand::Rng::with_seed(2));
    for round in 0..12 {
        let far = Vec2::splat(if round % 4 == 3 { 20_000.0 } else { 0.0 });
        let sprites = Vec::from_iter(
            scatter(&pictures, 2500, vec2(200.0, 140.0), &mut random).into_iter().map(|sprite| {
                let place = far + vec2(random.f32(), random.f32()) * 200.0;
                sprite
                    .at(place)
                    .scale(vec2(random.f32(), random.f32()) * 4.0 - 2.0)
                    .rotation(random.f32() * 7.0 * (round % 2) as f32)
            }),
        );
        let viewport = (round % 3 == 1).then_some(Rect::new(37.0, 11.0, 131.0, 90.0));
        let camera = Camera {
            zoom: 0.5 + 0.5 * random.f32(),
            rotation: (round / 6) as f32 * random.f32(),
            viewport,
            ..Camera::at(far + 100.0)
        };
        let share = mismatch(&mut rig, |frame| {
            frame.camera(camera);
            frame.sprites(sprites.iter().copied());
        });
        assert!(share < if places_corners_finely() { 0.01 } else { 0.1 }, "round {round}: {share}");
    }
}

#[test]
fn several_runs_and_batches_keep_their_order_and_their_clips() {
    let mut rig = Rig::new(160, 120);
    let (pictures, mut random) = (art(&mut rig), fastrand::Rng::with_seed(3));
    let [first, second, third] = [(); 3].map(|()| scatter(&pictures, 500, vec2(160.0, 120.0), &mut random));
    let bar =
        Sprite::rect(Rect::new(0.0, 40.0, 160.0, 30.0)).tint(Color::hex(0x40ff80)).blend(Blend::Multiply);
    let batch = rig.renderer.batches.add([bar].into_iter().chain(second)).unwrap();
    let strange = [f32::NAN, f32::INFINITY, 1e30, 0.0]
        .map(|value| Sprite::new(pictures[0]).at(vec2(9.0, value)).scale(vec2(value, 1.0)));
    let share = mismatch(&mut rig, |frame| {
        frame.sprites(first.iter().chain(&strange).copied());
        frame.batch(batch);
        frame.clip(Some(Rect::new(70.0, 30.0, 81.0, 77.0)));
        frame.sprites(third.iter().copied());
    });
    assert_eq!((share, rig.stats.composed_sprites), (0.0, 1504));
}

#[test]
fn composed_tiles_leave_no_cracks() {
    let mut rig = Rig::new(260, 200);
    rig.renderer.path = DrawPath::Compute;
    let green = rig.renderer.atlas.add(&RgbaImage::from_pixel(4, 4, GREEN)).unwrap();
    let mut layer = TileLayer::new(uvec2(2, 2), uvec2(4, 4), [green]).unwrap();
    layer.fill(|cell| Some(Tile::new(0).transpose(cell.x == 1).flip_x(cell.y == 1))).unwrap();
    layer.wrap = [true; 2].into();
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..40 {
        let center = vec2(random.f32(), random.f32()) * if round % 4 < 2 { 50.0 } else { 320_000.0 };
        let camera = Camera {
            zoom: 0.7 + random.f32(),
            rotation: (round % 2) as f32 * random.f32(),
            ..Camera::at(center)
        };
        let found = rig.draw(|frame| {
            frame.camera(camera);
            frame.tiles(&layer);
        });
        assert!(rig.stats.composed_sprites > 0 && found.pixels().all(|&pixel| pixel == GREEN), "{camera:?}");
    }
}

#[test]
fn every_depth_of_a_pile_on_one_spot_shows() {
    let mut rig = Rig::new(128, 128);
    let picture = art(&mut rig)[0];
    for (count, is_software) in [(300, false), (700, false), (50_000, false), (50_000, true)] {
        // On a GPU, the fine pass hands a pile on sooner.
        rig.renderer.costs = assumed_costs(&rig.gpu, is_software);
        // They shrink towards the front, so each ring of the picture comes from another depth.
        let sprite = |index: u32| {
            let size = (4.0 * (120.0 - 110.0 * index as f32 / count as f32)).round() / 4.0;
            let tint = Color::hex(index.wrapping_mul(997 * 997) & 0xffffff | 0x404040).with_alpha(0.8);
            Sprite::new(picture).centered().at(vec2(63.0, 61.0)).size(Vec2::splat(size)).tint(tint)
        };
        let sprites = (0..count)
            .map(|index| if index % 100 == 0 || count < 999 { sprite(index) } else { sprite(count - 1) });
        assert!(mismatch(&mut rig, |frame| frame.sprites(sprites.clone())) < 0.002, "{count}");
    }
}

#[test]
fn a_deep_pile_that_hides_more_slowly_than_its_front_suggests_still_shows_its_back() {
    let mut rig = Rig::new(8, 8);
    (rig.renderer.path, rig.renderer.costs) = (DrawPath::Compute, assumed_costs(&rig.gpu, false));
    let square =
        |color: Color, alpha| Sprite::rect(Rect::new(0.0, 0.0, 8.0, 8.0)).tint(Color { a: alpha, ..color });
    let layers = [
        (square(Color::hex(0xff0000), 255), 1),
        (square(Color::BLACK, 0), 9000),
        (square(Color::hex(0x0000ff), 1), 300),
    ];
    let found =
        rig.draw(|frame| layers.into_iter().for_each(|(sprite, count)| frame.sprites(vec![sprite; count])));
    let through = 255.0 * (254.0f32 / 255.0).powi(300);
    assert!(
        found.pixels().all(
            |pixel| (f32::from(pixel[0]) - through).abs() < 1.5 && pixel[0].abs_diff(255 - pixel[2]) <= 1
        )
    );
}

#[test]
fn sprites_as_tall_as_the_target_match() {
    let mut rig = Rig::new(70, 900);
    let (pictures, mut random) = (art(&mut rig), fastrand::Rng::with_seed(5));
    let sprites = scatter(&pictures, 40, vec2(70.0, 900.0), &mut random);
    let stretched =
        Vec::from_iter(sprites.iter().map(|sprite| sprite.scale(vec2(1.0, (1 << random.u8(..7)) as f32))));
    assert_eq!(mismatch(&mut rig, |frame| frame.sprites(stretched.iter().copied())), 0.0);
}

#[test]
fn a_run_that_overflows_its_lists_is_drawn_as_quads_after_all() {
    let mut rig = Rig::new(128, 64);
    let dot = |index: u32| {
        Sprite::rect(Rect::new((index % 50) as f32, (index / 50 % 50) as f32, 1.0, 1.0))
            .tint(Color::hex(index.wrapping_mul(997 * 997)).with_alpha(0.3))
    };
    let [quads, fallen_back] = both_paths(&mut rig, |frame| frame.sprites((0..530_000).map(dot)));
    assert!(quads == fallen_back);
    // The next frame is composed again.
    assert_eq!(mismatch(&mut rig, |frame| frame.sprites((0..20_000).map(dot))), 0.0);
}

#[test]
fn few_sprites_and_those_that_would_look_different_stay_quads() {
    let composed = |target: wgpu::TextureFormat, count, last: fn(Sprite) -> Sprite| {
        let mut rig = Rig::with(64, 64, target.into(), false);
        let sprite = Sprite::rect(Rect::new(3.0, 3.0, 20.0, 20.0));
        rig.draw(|frame| frame.sprites(vec![sprite; count].into_iter().chain([last(sprite)])));
        rig.stats.composed_sprites
    };
    let (plain, srgb) = (wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb);
    assert_eq!(composed(plain, 999, |sprite| sprite.filter(Filter::Linear)), 999);
    assert_eq!(composed(plain, 2, |sprite| sprite), 0);
    assert_eq!(composed(plain, 999, |sprite| sprite.blend(Blend::Add)), 0);
    assert_eq!(composed(srgb, 999, |sprite| sprite), 0);
}

#[test]
fn a_picture_painted_with_added_light_looks_the_same_on_both_paths() {
    let rig = &mut Rig::new(64, 64);
    let glow = rig.renderer.atlas.add(&RgbaImage::new(20, 20)).unwrap();
    let square = Sprite::rect(Rect::new(0.0, 0.0, 20.0, 20.0));
    let picture = rig.draw(|frame| {
        frame.paint(glow, Some(Color::TRANSPARENT), |frame| frame.sprite(square.blend(Blend::Add)));
        frame.sprites(vec![Sprite::new(glow).at(Vec2::splat(5.0)); 999]);
        frame.sprite(square.tint(Color { a: 128, ..Color::BLACK }));
    });
    assert!(picture[(9, 9)][0].abs_diff(127) <= 1, "{:?}", picture[(9, 9)]);

    let batches =
        [Sprite::new(glow), square].map(|sprite| rig.renderer.batches.add(vec![sprite; 999]).unwrap());
    rig.draw(|frame| {
        frame.sprites(vec![square; 999]);
        batches.into_iter().for_each(|batch| frame.batch(batch));
    });
    assert_eq!(rig.stats.composed_sprites, 2 * 999, "only the batch that shows it stays quads");
}

#[test]
fn a_batch_of_a_failed_frame_can_grow_and_be_left_out_of_the_next() {
    let rig = &mut Rig::new(8, 8);
    let square = Sprite::rect(Rect::new(0.0, 0.0, 8.0, 8.0));
    let [batch, removed] = [(); 2].map(|()| rig.renderer.batches.add([square]).unwrap());
    rig.renderer.batches.remove(removed);
    assert!(rig.draw_bytes(|frame| [batch, removed].into_iter().for_each(|id| frame.batch(id))).is_err());
    for _ in 0..5000 {
        rig.renderer.batches.get(batch).unwrap().push(square).unwrap();
    }
    assert_eq!(rig.draw(|_| {})[(4, 4)][0], 0);
    assert_eq!(rig.draw(|frame| frame.batch(batch))[(4, 4)][0], 255);
}
