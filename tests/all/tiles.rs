//! Tile layers.

use proptest::prelude::*;
use snowdrift::glam::{BVec2, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use snowdrift::image::{RgbaImage, imageops};
use snowdrift::{Camera, Clip, Filter, Grid, MAX_MAP_SIDE, Picture, Rect, Tile, TileLayer};

use crate::bad_input::assert_refused;
use crate::rig::*;

/// A layer of 4×4 cells whose ids show these pictures.
fn layer_of(rig: &mut Rig, size: UVec2, art: &[RgbaImage]) -> TileLayer {
    TileLayer::new(size, uvec2(4, 4), art.iter().map(|image| rig.renderer.atlas.add(image).unwrap())).unwrap()
}

fn seen(rig: &mut Rig, camera: Camera, layer: &TileLayer) -> RgbaImage {
    rig.draw(|frame| {
        frame.camera(camera);
        frame.tiles(layer);
    })
}

#[test]
fn all_eight_flips_stand_on_the_cells_bottom_left_corner() {
    let mut rig = Rig::new(12, 12);
    let art = pattern(3, 7, 9);
    let mut layer = layer_of(&mut rig, uvec2(3, 3), std::slice::from_ref(&art));
    for flags in 0..8 {
        let [transpose, flip_x, flip_y] = [1, 2, 4].map(|bit| flags & bit != 0);
        let mut turned = if transpose { RgbaImage::from_fn(7, 3, |x, y| art[(y, x)]) } else { art.clone() };
        if flip_x {
            imageops::flip_horizontal_in_place(&mut turned);
        }
        if flip_y {
            imageops::flip_vertical_in_place(&mut turned);
        }
        let mut expected = RgbaImage::from_pixel(12, 12, BLACK);
        imageops::replace(&mut expected, &turned, 4, 8 - i64::from(turned.height()));

        let tile = Tile::new(0).flip_y(flip_y).flip_x(flip_x).transpose(transpose);
        layer.set(ivec2(1, 1), Some(tile)).unwrap();
        assert!(rig.draw(|frame| frame.tiles(&layer)) == expected, "{flags}");
    }
}

#[test]
fn a_camera_sees_what_drawing_every_tile_would_show_and_little_more() {
    let mut rig = Rig::new(40, 30);
    let art = [pattern(4, 4, 0), pattern(4, 4, 200), pattern(11, 9, 100)];
    let mut layer = layer_of(&mut rig, uvec2(60, 50), &art);
    layer.origin = vec2(-7.0, 3.0);
    let mut random = fastrand::Rng::with_seed(1);
    layer.fill(|_| random.bool().then(|| Tile::new(random.u32(0..3)).transpose(random.bool()))).unwrap();
    for _ in 0..20 {
        let center = vec2(random.f32(), random.f32()) * 280.0 - 20.0;
        let rotation = if random.bool() { 0.0 } else { random.f32() * 6.0 };
        let camera = Camera { zoom: 0.8 + random.f32(), rotation, ..Camera::at(center) };
        let culled = seen(&mut rig, camera, &layer);
        assert!(rig.stats.sprites < 300 && rig.stats.draw_calls <= 1);
        let whole = rig.draw(|frame| {
            frame.camera(camera);
            frame.sprites(layer.sprites());
        });
        assert!(culled == whole, "{camera:?}");
    }
}

#[test]
fn wrapped_tiles_neither_bleed_nor_gape_near_or_20_000_cells_away() {
    let mut rig = Rig::new(61, 47);
    let mut image = RgbaImage::from_pixel(48, 48, MAGENTA);
    imageops::replace(&mut image, &RgbaImage::from_pixel(16, 16, GREEN), 16, 16);
    let sheet = rig.renderer.atlas.add_sheet(&image, Grid::new(16, 16)).unwrap();
    let mut layer = TileLayer::new(uvec2(3, 2), uvec2(16, 16), sheet.frames()).unwrap();
    layer.fill(|cell| Some(Tile::new(4).transpose(cell.x == 1).flip_y(cell.y == 1))).unwrap();
    (layer.wrap, layer.parallax) = (BVec2::TRUE, vec2(0.37, 1.0));
    let mut random = fastrand::Rng::with_seed(2);
    for filter in [Filter::Nearest, Filter::Linear, Filter::Sharp] {
        // The last is where `f32` loses a bit.
        for distance in [0.0, -320_000.0, 262_144.0].repeat(8) {
            (layer.filter, layer.origin) = (filter, vec2(random.f32(), random.f32()));
            let center = distance + vec2(random.f32(), random.f32()) * 9.0;
            let camera = Camera { zoom: 0.3 + 4.0 * random.f32(), ..Camera::at(center) };
            assert!(seen(&mut rig, camera, &layer).pixels().all(|&pixel| pixel == GREEN), "{camera:?}");
        }
    }
}

#[test]
fn wrap_repeats_and_parallax_slows_a_layer() {
    let mut rig = Rig::new(20, 20);
    let mut layer = layer_of(&mut rig, uvec2(2, 3), &[pattern(4, 4, 0), pattern(4, 4, 250)]);
    layer.fill(|cell| Some(Tile::new((cell.y == 0).into()))).unwrap();
    layer.wrap.y = true;
    let near = seen(&mut rig, Camera::at(vec2(3.0, 5.0)), &layer);
    assert!(near[(0, 0)] == BLACK && near[(8, 0)] != BLACK && near[(8, 19)] != BLACK);
    assert!(near == seen(&mut rig, Camera::at(vec2(3.0, 5.0 - 12.0 * 20_000.0)), &layer));
    assert!(near != seen(&mut rig, Camera::at(vec2(3.0, 9.0)), &layer));
    assert_eq!([layer.get(ivec2(1, -3)), layer.get(ivec2(2, 0))], [Some(Tile::new(1)), None]);

    layer.parallax = vec2(0.5, 0.25);
    assert_eq!(layer.parallax_shift(vec2(6.0, 20.0)), vec2(3.0, 15.0));
    assert!(near == seen(&mut rig, Camera::at(vec2(6.0, 20.0)), &layer));
}

#[test]
fn edits_and_animation_show_in_the_next_frame() {
    let mut rig = Rig::new(8, 4);
    let [red, green, blue] =
        [RED, GREEN, BLUE].map(|color| rig.renderer.atlas.add(&RgbaImage::from_pixel(4, 4, color)).unwrap());
    let mut layer = TileLayer::new(uvec2(2, 1), uvec2(4, 4), [red, red]).unwrap();
    let mut colors = |layer: &TileLayer| {
        let found = rig.draw(|frame| frame.tiles(layer));
        [found[(0, 0)], found[(7, 3)]]
    };
    layer.fill(|cell| Some(Tile::new(cell.x as u32))).unwrap();
    layer.animate(1, &Clip::timed([(green, 0.1), (blue, 0.3)]).unwrap()).unwrap();
    assert_eq!(colors(&layer), [RED, GREEN]);
    layer.advance(4.1);
    layer.set(IVec2::ZERO, None).unwrap();
    assert_eq!(colors(&layer), [BLACK, BLUE]);
}

#[test]
fn the_largest_layer_holds_far_apart_tiles_and_zooming_out_costs_a_tile_a_pixel() {
    let mut rig = Rig::new(16, 16);
    let mut layer = layer_of(&mut rig, UVec2::splat(MAX_MAP_SIDE), &[RgbaImage::from_pixel(4, 4, RED)]);
    for cell in [IVec2::ZERO, IVec2::splat(1_000_000)] {
        layer.set(cell, Some(Tile::new(0))).unwrap();
        assert_eq!(ink(&seen(&mut rig, Camera::at(layer.cell_rect(cell).center()), &layer)), 16.0);
    }
    assert_refused(layer.fill(|_| None), "cells to fill");
    assert_eq!(layer.sprites().count(), 2);

    let mut endless = layer_of(&mut rig, UVec2::ONE, &[RgbaImage::from_pixel(4, 4, RED)]);
    endless.wrap = BVec2::TRUE;
    endless.set(IVec2::ZERO, Some(Tile::new(0))).unwrap();
    for zoom in [0.25, 0.1, 0.0001] {
        assert_eq!(ink(&seen(&mut rig, Camera { zoom, ..Camera::at(Vec2::ZERO) }, &endless)), 256.0);
        assert!(rig.stats.sprites <= 18 * 18, "{}", rig.stats.sprites);
    }
    for zoom in [0.0, f32::NAN, -1.0, f32::INFINITY] {
        let refused = rig.draw_bytes(|frame| {
            frame.camera(Camera { zoom, ..Camera::at(Vec2::ZERO) });
            frame.tiles(&endless);
        });
        assert_refused(refused, "zoom");
    }
}

#[test]
fn wrong_layers_cells_and_ids_are_refused() {
    let new = |size, cell| TileLayer::new(size, cell, [Picture::WHITE; 3]);
    assert_refused(new(uvec2(0, 1), UVec2::ONE), "layer's width is 0");
    assert_refused(new(UVec2::ONE, uvec2(8, 0)), "a cell is 8x0");
    assert_refused(TileLayer::new(UVec2::ONE, UVec2::ONE, []), "pictures is 0");
    let mut layer = new(uvec2(2, 2), UVec2::ONE).unwrap();
    layer.set(IVec2::ONE, Some(Tile::new(2))).unwrap();
    assert_refused(layer.set(IVec2::ONE, Some(Tile::new(3))), "the tile's id is 3; it must be from 0 to 2");
    assert_refused(layer.set(IVec2::ONE, Some(Tile::new(u32::MAX))), "the tile's id");
    assert_refused(layer.fill(|cell| Some(Tile::new(3 * cell.y as u32))), "the tile's id is 3");
    assert_refused(layer.set(ivec2(-1, 0), None), "no cell (-1, 0) in a layer of 2x2");
    assert_refused(layer.animate(7, &Clip::new([Picture::WHITE], 1.0).unwrap()), "id is 7");
    assert_eq!((layer.get(IVec2::ONE), layer.get(IVec2::ZERO)), (Some(Tile::new(2)), None));
    assert_eq!(size_of::<Option<Tile>>(), 4);
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn a_cell_keeps_its_last_edit_and_holds_the_points_that_name_it(
        edits in prop::collection::vec((-200..200, -200..200, prop::option::of(0..5u32)), 1..60),
        point in (-5000.0..5000.0f32, -5000.0..5000.0f32),
    ) {
        let mut layer = TileLayer::new(uvec2(130, 70), uvec2(40, 32), [Picture::WHITE; 5]).unwrap();
        (layer.wrap, layer.origin) = (BVec2::TRUE, vec2(-13.0, 7.5));
        let mut model = std::collections::HashMap::new();
        for (x, y, id) in edits {
            layer.set(ivec2(x, y), id.map(Tile::new)).unwrap();
            model.insert(ivec2(x, y).rem_euclid(ivec2(130, 70)), id);
        }
        prop_assert_eq!(layer.sprites().count(), model.values().flatten().count());
        for (cell, id) in model {
            prop_assert_eq!(layer.get(cell).map(Tile::id), id);
        }
        let point = Vec2::from(point);
        let rect = layer.cell_rect(layer.cell_at(point));
        prop_assert!(rect.encloses(Rect::centered(point, Vec2::ZERO)));
    }
}
