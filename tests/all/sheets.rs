//! Aseprite files and texture atlases: small files of our own, checked by their pixels and their clips.

use snowdrift::glam::{Vec2, vec2};
use snowdrift::image::{Rgba, RgbaImage, imageops};
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::maps::{loader, page, zlib};
use crate::rig::*;

fn load(rig: &mut Rig, bytes: &[u8]) -> Result<SpriteSheet> {
    loader(rig, &[("sheet", bytes)]).sheet("sheet")
}

fn shown(rig: &mut Rig, picture: Picture) -> RgbaImage {
    rig.draw(|frame| frame.sprite(Sprite::new(picture)))
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its length, these words and the rest.
fn sized(head: &[u16], rest: &[u8]) -> Vec<u8> {
    [&(4 + 2 * head.len() as u32 + rest.len() as u32).to_le_bytes()[..], &words(head), rest].concat()
}

/// Three frames of 2×1. A red pixel moves under a blue layer of half opacity, and the tag "t" goes there and back once.
fn aseprite() -> Vec<u8> {
    let layer = |opacity| sized(&[0x2004, 1, 0, 0, 0, 0, 0, opacity, 0, 0], &[]);
    let cel = |layer, x, pixel: [u8; 4]| {
        sized(&[0x2005, layer, x, 0], &[&[255, 2][..], &[0; 8], &words(&[1, 1]), &zlib(&pixel)].concat())
    };
    let tags = sized(&[0x2018, 1, 0, 0, 0, 0, 0, 2], &[&[2, 2][..], &[0; 11], &[1, 0, b't']].concat());
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let frame = |milliseconds, chunks: &[Vec<u8>]| {
        sized(&[0xf1fa, chunks.len() as u16, milliseconds, 0, chunks.len() as u16, 0], &chunks.concat())
    };
    let frames = [
        frame(100, &[layer(255), layer(128), tags, cel(0, 0, red), cel(1, 0, blue)]),
        frame(200, &[cel(0, 1, red)]),
        frame(300, &[]),
    ];
    sized(&[0xa5e0, 3, 2, 1, 32, 1, 0], &[vec![0; 110], frames.concat()].concat())
}

#[test]
fn an_aseprite_file_is_flattened_and_its_tag_becomes_a_clip() {
    let rig = &mut Rig::new(2, 1);
    let sheet = load(rig, &aseprite()).unwrap();
    let pictures = Vec::from_iter(sheet.frames.iter().map(|frame| frame.picture));
    assert_eq!(shown(rig, pictures[0])[(0, 0)], Rgba([127, 0, 128, 255]));
    assert_eq!(shown(rig, pictures[1]).into_raw(), [0, 0, 0, 255, 255, 0, 0, 255]);

    let clip = sheet.clip("t").unwrap();
    let played = [0.05, 0.2, 0.5, 0.7, 0.85, 5.0].map(|seconds| clip.frame_at(seconds));
    assert_eq!(played, [0, 1, 2, 1, 0, 0].map(|index| pictures[index]));
}

#[test]
fn a_damaged_aseprite_file_is_refused_or_loads_but_never_panics() {
    let (rig, good) = (&mut Rig::new(2, 1), aseprite());
    (0..good.len()).for_each(|end| assert_refused(load(rig, &good[..end]), "'sheet'"));
    // A canvas of another size is no damage, only slow.
    for at in (0..8).chain(12..good.len()) {
        for byte in [0, 1, 3, 0x80, 0xff] {
            let mut bytes = good.clone();
            bytes[at] = byte;
            match load(rig, &bytes) {
                Ok(sheet) => assert!(sheet.frames.iter().all(|frame| frame.picture.size().x == 2)),
                Err(error) => assert!(error.to_string().contains("'sheet'")),
            }
        }
    }
}

#[test]
fn a_turned_and_trimmed_frame_is_restored_from_every_kind_of_atlas() {
    let rig = &mut Rig::new(5, 4);
    let mut expected = RgbaImage::from_pixel(5, 4, Rgba([0, 0, 0, 255]));
    imageops::replace(&mut expected, &imageops::rotate270(&*imageops::crop_imm(&page(), 4, 1, 2, 3)), 1, 2);
    let frame = r#""frame": {"x": 4, "y": 1, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.4, "y": 1},
        "spriteSourceSize": {"x": 1, "y": 2}, "sourceSize": {"w": 5, "h": 4}"#;
    let (image, listed) =
        (r#""image": "art/tiles.png""#, format!(r#""frames": [{{"filename": "run1", {frame}}}]"#));
    for text in [
        format!(r#"{{"frames": {{"run1": {{{frame}}}}}, "animations": {{"run": ["run1"]}}, "meta": {{{image}}}}}"#),
        format!(r#"{{{listed}, "meta": {{{image}}}}}"#),
        format!("\u{feff}{{\"textures\": [{{{image},\r\n{listed}}}]}}"),
        r#"<TextureAtlas imagePath="art/tiles.png"><SubTexture name="run1" x="4" y="1" width="2" height="3" rotated="true"
            frameX="-1" frameY="-2" frameWidth="5" frameHeight="4" pivotX="2" pivotY="4"/></TextureAtlas>"#
            .into(),
    ] {
        let sheet = load(rig, text.as_bytes()).unwrap();
        let pivot: Vec2 = sheet.frame("run1").unwrap().pivot;
        assert_eq!((shown(rig, sheet.clip("run").unwrap().frame_at(0.0)), pivot), (expected.clone(), vec2(2.0, 4.0)));
        let outside = text.replace(r#""x": 4"#, r#""x": 7"#).replace(r#"x="4""#, r#"x="7""#);
        assert_refused(load(rig, outside.as_bytes()), "'run1' reaches outside its 8x4 picture");
    }
}

#[test]
fn a_documents_kind_is_told_by_its_structure_and_a_negative_place_is_refused() {
    let rig = &mut Rig::new(4, 4);
    let atlas = r#"{"frames": {"<map tilewidth": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
        "meta": {"image": "art/tiles.png", "tilewidth": 4}}"#;
    let mut load = |text: &str| loader(rig, &[("art.json", text.as_bytes())]).document("art.json");
    assert!(matches!(load(atlas), Ok(Document::Sheet(sheet)) if sheet.frames.len() == 1));
    assert_refused(load(&atlas.replace(r#""x": 0"#, r#""x": -5"#)), "reaches outside");
}
