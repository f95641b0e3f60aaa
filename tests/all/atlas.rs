//! Pictures and sheets go into the atlas and come out the same.

use snowdrift::glam::uvec2;
use snowdrift::image::{GenericImageView, RgbaImage, imageops};
use snowdrift::{Color, Grid, Sprite};

use crate::rig::*;

#[test]
fn pictures_survive_growth_in_layers_and_in_size() {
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
    // Two at a time, so that an old layer gets a picture in the frame that grows the texture.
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
    assert!(rig.renderer.atlas.layers() >= 3);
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
