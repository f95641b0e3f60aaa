//! Pictures and sheets go into the atlas and come out the same.

use snowdrift::glam::uvec2;
use snowdrift::image::{GenericImageView, RgbaImage, imageops};
use snowdrift::{Color, Grid, Picture, Rect, Sprite, Terrain, Tile, TileLayer};

use crate::bad_input::assert_refused;
use crate::rig::*;

#[test]
fn pictures_survive_the_growth_of_the_atlas() {
    let mut rig = Rig::new(40, 40);
    let sizes = [
        (40, 40),
        (900, 900),
        (50, 60),
        (1000, 700),
        (41, 41),
        (3000, 50),
        (800, 800),
        (44, 44),
        (2500, 2500),
    ];
    let mut added = Vec::new();
    // Two at a time, so that the old texture gets a picture in the frame that grows the texture.
    for pair in sizes.chunks(2) {
        for &(width, height) in pair {
            let art = pattern(width, height, 20 * added.len() as u8);
            added.push((rig.renderer.atlas.add(&art).unwrap(), art));
        }
        for (picture, art) in &added {
            let corner = picture.size() - 40;
            let found = rig.draw(|frame| frame.sprite(Sprite::new(*picture).at(-corner.as_vec2())));
            assert!(found == art.view(corner.x, corner.y, 40, 40).to_image(), "{:?}", picture.size());
        }
    }
}

#[test]
fn a_sheet_is_cut_by_margin_and_spacing_and_its_key_is_clear() {
    let frames: Vec<_> = (0..6).map(|index| pattern(5, 4, 40 * index)).collect();
    // Room to the right for most of a fourth column, which must not count.
    let mut image = RgbaImage::from_pixel(3 + 3 * 7 + 4, 3 + 2 * 6 - 2, RED);
    for (index, frame) in (0..).zip(&frames) {
        let mut keyed = frame.clone();
        keyed[(1, 1)] = MAGENTA;
        imageops::replace(&mut image, &keyed, 3 + 7 * (index % 3), 3 + 6 * (index / 3));
    }
    let mut rig = Rig::new(5, 4);
    let grid = Grid { margin: 3, spacing: 2, color_key: Some(Color::hex(0xff00ff)), ..Grid::new(5, 4) };
    let sheet = rig.renderer.atlas.add_sheet(&image, grid).unwrap();
    assert_eq!(sheet.count(), uvec2(3, 2));
    assert_eq!(sheet.frames().nth(5), sheet.frame(2, 1).ok());
    for (picture, mut expected) in sheet.frames().zip(frames) {
        expected[(1, 1)] = BLACK;
        assert!(rig.draw(|frame| frame.sprite(Sprite::new(picture))) == expected);
    }
}

#[test]
fn a_part_of_a_picture_shows_that_part() {
    let mut rig = Rig::new(4, 3);
    let art = pattern(20, 20, 1);
    let part = rig.renderer.atlas.add(&art).unwrap().part(uvec2(16, 9), uvec2(4, 3)).unwrap();
    assert!(rig.draw(|frame| frame.sprite(Sprite::new(part))) == art.view(16, 9, 4, 3).to_image());
}

#[test]
fn replacing_a_picture_or_a_frame_shows_through_old_handles() {
    let mut rig = Rig::new(8, 4);
    let grid = Grid { color_key: Some(Color::hex(0xff00ff)), ..Grid::new(4, 4) };
    let sheet = rig.renderer.atlas.add_sheet(&pattern(8, 4, 0), grid).unwrap();
    let whole = Sprite::new(sheet.picture());
    rig.draw(|frame| frame.sprite(whole));
    let atlas = &mut rig.renderer.atlas;
    atlas.replace(sheet.picture(), &RgbaImage::from_pixel(8, 4, RED)).unwrap();
    atlas.replace(sheet.frame(1, 0).unwrap(), &RgbaImage::from_pixel(4, 4, MAGENTA)).unwrap();
    assert_refused(atlas.replace(sheet.picture(), &pattern(9, 4, 0)), "8x4 pixels and its replacement 9x4");
    assert_refused(atlas.replace(Picture::WHITE, &pattern(1, 1, 0)), "built-in");
    let found = rig.draw(|frame| frame.sprite(whole));
    assert_eq!([found[(3, 3)], found[(4, 0)]], [RED, BLACK]);
}

#[test]
fn a_removed_pictures_room_is_used_again() {
    let mut rig = Rig::new(4, 4);
    let empty = rig.renderer.atlas.gpu_bytes();
    for round in 0..20 {
        let art = pattern(800, 800, round);
        let picture = rig.renderer.atlas.add(&art).unwrap();
        if round % 3 != 0 {
            assert!(rig.draw(|frame| frame.sprite(Sprite::new(picture))) == art.view(0, 0, 4, 4).to_image());
        }
        rig.renderer.atlas.remove(picture).unwrap();
    }
    assert_eq!(rig.renderer.atlas.gpu_bytes(), empty);
}

#[test]
fn a_stale_picture_is_an_error_wherever_it_is_used() {
    let mut rig = Rig::new(4, 4);
    let picture = rig.renderer.atlas.add(&pattern(4, 4, 0)).unwrap();
    let sprite = Sprite::new(picture.part(uvec2(1, 1), uvec2(2, 2)).unwrap());
    let batch = rig.renderer.batches.add([sprite]).unwrap();
    let mut tiles = TileLayer::new(uvec2(1, 1), uvec2(4, 4), [picture]).unwrap();
    tiles.fill(|_| Some(Tile::new(0))).unwrap();
    rig.draw(|frame| frame.batch(batch));
    let cover = rig.renderer.particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 4.0, 4.0))).unwrap();
    rig.renderer.particles.cover(cover).unwrap().add_obstacle(sprite).unwrap();

    rig.renderer.atlas.remove(picture).unwrap();
    // This takes the very same room.
    let heir = rig.renderer.atlas.add(&RgbaImage::from_pixel(4, 4, RED)).unwrap();
    let removed = "this picture was removed";
    assert_refused(rig.draw_bytes(|_| {}), removed);
    assert_refused(rig.draw_bytes(|frame| frame.sprites([Sprite::new(heir), sprite])), removed);
    assert_refused(rig.draw_bytes(|frame| frame.sorted(|layer| layer.sprite(sprite))), removed);
    assert_refused(rig.draw_bytes(|frame| frame.batch(batch)), removed);
    assert_refused(rig.draw_bytes(|frame| frame.tiles(&tiles)), removed);
    assert_refused(rig.renderer.atlas.remove(picture), removed);
    assert_refused(rig.renderer.atlas.replace(picture, &pattern(4, 4, 0)), removed);
    assert_eq!(ink(&rig.draw(|frame| frame.sprite(Sprite::new(heir)))), 16.0);
}

#[test]
fn another_renderers_picture_cannot_be_changed() {
    let [mut rig, mut stranger] = [(); 2].map(|()| Rig::new(4, 4));
    // Each is the first of its atlas, so they have the same name and differ only in their size.
    rig.renderer.atlas.add(&pattern(4, 4, 0)).unwrap();
    let foreign = stranger.renderer.atlas.add(&RgbaImage::new(1500, 4)).unwrap();
    assert_refused(rig.renderer.atlas.replace(foreign, &RgbaImage::new(1500, 4)), "picture");
    assert_refused(rig.renderer.atlas.remove(foreign), "picture");
    assert_refused(rig.draw_bytes(|frame| frame.paint(foreign, None, |_| {})), "picture");
}
