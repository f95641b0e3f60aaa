//! Aseprite's own files: small ones of our own, checked by their pixels and their clips.

use snowdrift::glam::{uvec2, vec2};
use snowdrift::image::Rgba;
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::maps::{loader, zlib};
use crate::rig::*;
use crate::sheets::{assert_warns, load, shown};

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Its length, these words and the rest.
fn sized(head: &[u16], rest: &[u8]) -> Vec<u8> {
    [&(4 + 2 * head.len() as u32 + rest.len() as u32).to_le_bytes()[..], &words(head), rest].concat()
}

fn layer(opacity: u16) -> Vec<u8> {
    sized(&[0x2004, 1, 0, 0, 0, 0, 0, opacity, 0, 0], &[])
}

/// A cel of one pixel.
fn cel(layer: u16, x: u16, pixel: &[u8]) -> Vec<u8> {
    sized(&[0x2005, layer, x, 0], &[&[255, 2][..], &[0; 8], &words(&[1, 1]), &zlib(pixel)].concat())
}

/// A palette of `size` colours, of which those from `first` on become `colors`.
fn palette(size: u16, first: u16, colors: &[Rgba<u8>]) -> Vec<u8> {
    let entries = Vec::from_iter(colors.iter().flat_map(|color| [[0, 0].as_slice(), &color.0].concat()));
    sized(&[0x2019, size, 0, first, 0, first + colors.len() as u16 - 1, 0, 0, 0, 0, 0], &entries)
}

fn frame(milliseconds: u16, chunks: &[Vec<u8>]) -> Vec<u8> {
    sized(&[0xf1fa, chunks.len() as u16, milliseconds, 0, chunks.len() as u16, 0], &chunks.concat())
}

fn file([width, height]: [u16; 2], bits: u16, frames: &[Vec<u8>]) -> Vec<u8> {
    sized(
        &[0xa5e0, frames.len() as u16, width, height, bits, 1, 0],
        &[vec![0; 110], frames.concat()].concat(),
    )
}

/// Three frames of 2×1. A red pixel moves under a blue layer of half opacity, and the tag "t" goes there and back once.
fn aseprite() -> Vec<u8> {
    let tags = sized(&[0x2018, 1, 0, 0, 0, 0, 0, 2], &[&[2, 2][..], &[0; 11], &[1, 0, b't']].concat());
    let (red, blue) = ([255, 0, 0, 255], [0, 0, 255, 255]);
    let frames = [
        frame(100, &[layer(255), layer(128), tags, cel(0, 0, &red), cel(1, 0, &blue)]),
        frame(200, &[cel(0, 1, &red)]),
        frame(300, &[]),
    ];
    file([2, 1], 32, &frames)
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
fn a_palette_may_change_in_part_or_be_larger_than_any_index() {
    let rig = &mut Rig::new(2, 1);
    let first = frame(
        100,
        &[palette(3, 0, &[BLACK, RED, GREEN]), layer(255), layer(255), cel(0, 0, &[1]), cel(1, 1, &[2])],
    );
    let second = frame(100, &[palette(3, 1, &[BLUE]), cel(0, 0, &[1]), cel(1, 1, &[2])]);
    let sheet = load(rig, &file([2, 1], 8, &[first, second])).unwrap();
    let found = Vec::from_iter(
        sheet.frames.iter().flat_map(|frame| shown(rig, frame.picture).pixels().copied().collect::<Vec<_>>()),
    );
    assert_eq!(found, [RED, GREEN, BLUE, GREEN]);

    // The slice, which the picture does not need, is cut short.
    let chunks = [palette(300, 0, &[GREEN; 300]), layer(255), sized(&[0x2022, 9], &[]), cel(0, 0, &RED.0)];
    let sheet = load(rig, &file([2, 1], 32, &[frame(100, &chunks)])).unwrap();
    assert_eq!(shown(rig, sheet.frames[0].picture)[(0, 0)], RED);
}

#[test]
fn a_large_canvas_is_trimmed_and_frames_that_repeat_are_shared() {
    let rig = &mut Rig::new(2, 1);
    let link = |to: u16| sized(&[0x2005, 0, 0, 0], &[&[255, 1][..], &[0; 8], &words(&[to])].concat());
    let mut frames = vec![frame(100, &[layer(255), cel(0, 1000, &RED.0)]), frame(100, &[link(999)])];
    frames.extend(
        (0..300).map(|index| frame(100, &[if index % 2 == 0 { link(0) } else { cel(0, index, &RED.0) }])),
    );
    let bytes = file([1920, 1080], 32, &frames);
    let sheet = assert_warns(rig, &bytes, WarningKind::MissingFrame, "frame 1");
    for (number, x) in [(0, 1000.0), (2, 1000.0), (301, 299.0)] {
        let sprite = Sprite::new(sheet.frames[number].picture).at(vec2(1.0 - x, 0.0));
        assert_eq!(rig.draw(|frame| frame.sprite(sprite)).into_raw(), [BLACK.0, RED.0].concat());
    }
    assert_eq!(sheet.frames[0].picture.size(), uvec2(1920, 1080));

    let files = [("sheet", &bytes[..])];
    let mut again = loader(rig, &files);
    again.sheet("sheet").unwrap();
    assert_eq!(again.pictures().len(), 2);
}

#[test]
fn cels_as_large_as_the_canvas_are_trimmed_to_their_art() {
    let rig = &mut Rig::new(2, 1);
    let whole = |x| {
        let mut image = snowdrift::image::RgbaImage::new(1000, 600);
        image[(x, 300)] = RED;
        sized(&[0x2005, 0, 0, 0], &[&[255, 2][..], &[0; 8], &words(&[1000, 600]), &zlib(&image)].concat())
    };
    let bytes = file([1000, 600], 32, &[frame(100, &[layer(255), whole(10)]), frame(100, &[whole(700)])]);
    let files = [("sheet", &bytes[..])];
    let mut loader = loader(rig, &files);
    let sheet = loader.sheet("sheet").unwrap();
    assert_eq!(Vec::from_iter(loader.pictures().iter().map(|picture| picture.size())), [uvec2(3, 3)]);
    drop(loader);
    let sprite = Sprite::new(sheet.frames[1].picture).at(vec2(-699.0, -300.0));
    assert_eq!(rig.draw(|frame| frame.sprite(sprite)).into_raw(), [BLACK.0, RED.0].concat());
}
