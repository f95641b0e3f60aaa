//! Tiled maps: small files of our own, checked by their pixels and their data.

mod distance;
mod files;
mod placing;
mod properties;
mod stale;

use std::io::{ErrorKind, Write};

use base64::Engine;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use snowdrift::glam::{ivec2, vec2};
use snowdrift::image::{ImageFormat, Rgba, RgbaImage, imageops};
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::cli::{Folder, assert_fails};
use crate::rig::*;

const TILESET: &str = r#"<tileset firstgid="1" tilewidth="4" tileheight="4"><image source="art/tiles.png"/>
    <tile id="1" type="ice"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="100"/></animation></tile>
    </tileset>"#;
const PLAIN: &str = r#"orientation="orthogonal" width="2" height="1""#;

/// Two tiles of 4×4, in which every pixel differs.
pub fn page() -> RgbaImage {
    RgbaImage::from_fn(8, 4, |x, y| Rgba([30 * x as u8, 60 * y as u8, 200, 255]))
}

pub fn page_png() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    page().write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A loader that has these files, and the page as `art/tiles.png`.
pub fn loader<'a>(rig: &'a mut Rig, files: &'a [(&str, &[u8])]) -> Loader<'a> {
    Loader::with_resolver(&mut rig.renderer.atlas, |path| {
        let file = files.iter().find(|file| path == file.0).map(|file| file.1.to_vec());
        file.or_else(|| (path == "art/tiles.png").then(page_png)).ok_or(ErrorKind::NotFound.into())
    })
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(r#"<map {attributes} tilewidth="4" tileheight="4">{TILESET}{layers}</map>"#)
}

fn layer(attributes: &str, data: &str) -> String {
    format!(r#"<layer name="ground" width="2" height="1"><data {attributes}>{data}</data></layer>"#)
}

fn csv(data: &str) -> String {
    layer(r#"encoding="csv""#, data)
}

fn load(rig: &mut Rig, text: &str) -> Result<Map> {
    loader(rig, &[("map.tmx", text.as_bytes())]).map("map.tmx")
}

/// The map, and the kind and message of each warning.
fn load_with(
    rig: &mut Rig,
    text: &str,
    others: &[(&str, &str)],
) -> Result<(Map, Vec<(WarningKind, String)>)> {
    let files =
        Vec::from_iter([("map.tmx", text)].iter().chain(others).map(|(name, text)| (*name, text.as_bytes())));
    let mut loader = loader(rig, &files);
    let map = loader.map("map.tmx")?;
    Ok((map, loader.warnings().iter().map(|warning| (warning.kind, warning.message.clone())).collect()))
}

/// Black, with the page's first tile at each of these corners in turn.
fn tiles_at(rig: &Rig, corners: &[(i64, i64)]) -> RgbaImage {
    let mut image = RgbaImage::from_pixel(rig.size.x, rig.size.y, BLACK);
    let tile = imageops::crop_imm(&page(), 0, 0, 4, 4).to_image();
    corners.iter().for_each(|&(x, y)| imageops::replace(&mut image, &tile, x, y));
    image
}

fn picture(rig: &mut Rig, text: &str) -> RgbaImage {
    let map = load(rig, text).unwrap();
    rig.draw(|frame| map.draw(frame))
}

#[test]
fn every_encoding_and_way_of_saving_gives_the_same_picture() {
    let rig = &mut Rig::new(8, 4);
    let ids = [1, 0, 0, 0, 2, 0, 0, 0];
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&ids).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(&ids[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [("", ids.to_vec()), ("zlib", zlib(&ids)), ("gzip", gzip.finish().unwrap()), ("zstd", zstd)]
        .map(|(name, bytes)| layer(&format!(r#"encoding="base64" compression="{name}""#), &base64(&bytes)));
    let layers = packed.into_iter().chain([csv("1,\n2"), layer("", r#"<tile gid="1"/><tile gid="2"/>"#)]);
    // As other programs write them, and Tiled reads them.
    let layers = layers.chain([
        layer(r#"encoding="base64" compression="gzip""#, &base64(&zlib(&ids))),
        layer(r#"encoding="base64""#, base64(&ids).trim_end_matches('=')),
        csv("1,2").replace("<layer", r#"<layer offsetx="""#),
    ]);
    let json = r#"{"type": "map", "width": 2, "height": 1, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "art/tiles.png"}],
        "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]}"#;
    for text in layers.map(|layer| tmx(PLAIN, &layer)).chain([json.into()]) {
        assert_eq!(picture(rig, &text), page(), "{text}");
        let from_windows = format!("\u{feff}{text}").replace('\n', "\r\n");
        let backslash = if text == json { r"art\\tiles" } else { r"art\tiles" };
        assert_eq!(picture(rig, &from_windows.replace("art/tiles", backslash)), page(), "{text}");
    }
}

#[test]
fn the_diagonal_flip_comes_before_the_other_two() {
    let rig = &mut Rig::new(4, 4);
    for flags in 0..8u32 {
        let expected = RgbaImage::from_fn(4, 4, |x, y| {
            let (x, y) = (if flags & 4 > 0 { 3 - x } else { x }, if flags & 2 > 0 { 3 - y } else { y });
            page()[if flags & 1 > 0 { (y, x) } else { (x, y) }]
        });
        assert_eq!(picture(rig, &tmx(PLAIN, &csv(&format!("{},0", flags << 29 | 1)))), expected, "{flags}");
    }
}

#[test]
fn each_orientation_places_its_cells_and_finds_them_again() {
    let rig = &mut Rig::new(16, 16);
    for (orientation, corner) in [
        (r#""orthogonal""#, (4, 0)),
        (r#""isometric""#, (2, 2)),
        (r#""staggered" staggeraxis="y" staggerindex="even""#, (6, 0)),
        (r#""hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="2""#, (3, 2)),
    ] {
        let text = tmx(&format!(r#"orientation={orientation} width="2" height="1""#), &csv("0,1"));
        let first_lit =
            picture(rig, &text).enumerate_pixels().find(|pixel| pixel.2[2] > 0).map(|(x, y, _)| (x, y));
        assert_eq!(first_lit, Some(corner), "{orientation}");
        let tiles = &load(rig, &text).unwrap().layers[0].tiles;
        for cell in (0..49).map(|index| ivec2(index % 7, index / 7) - 3) {
            assert_eq!(tiles.cell_at(tiles.cell_rect(cell).center()), cell, "{orientation}");
        }
    }
}

#[test]
fn groups_templates_and_animations_reach_the_picture_and_the_game() {
    let rig = &mut Rig::new(8, 8);
    let template = format!(
        r#"<template>{TILESET}<object gid="2" width="4" height="4"><properties>
        <property name="grip" type="float" value="0.5"/><property name="gold" type="int" value="1"/>
        </properties></object></template>"#
    );
    let objects = r##"<group offsetx="3" tintcolor="#ff00ff"><objectgroup name="things" offsetx="1">
        <object template="ice.tx" x="0" y="8"><properties><property name="gold" type="int" value="7"/></properties></object>
        <object x="1" y="9"><polygon points="0,0 2,3"/></object></objectgroup></group>"##;
    let text = tmx(PLAIN, objects);
    let mut map =
        loader(rig, &[("map.tmx", text.as_bytes()), ("ice.tx", template.as_bytes())]).map("map.tmx").unwrap();

    let things = map.layer("things").unwrap();
    let [ice, fence] = &things.objects[..] else { panic!("{:?}", things.objects) };
    assert_eq!((&*ice.class, ice.position, things.sprites().count()), ("ice", vec2(4.0, 8.0), 1));
    assert_eq!(
        [&ice.properties["grip"], &ice.properties["gold"]],
        [&Property::Float(0.5), &Property::Int(7)]
    );
    assert_eq!(fence.outline, Outline::Polygon(vec![vec2(0.0, 0.0), vec2(2.0, 3.0)]));
    for (seconds, red) in [(0.05, 150), (0.15, 30), (0.25, 150)] {
        map.set_time(seconds);
        assert_eq!(rig.draw(|frame| map.draw(frame))[(5, 6)], Rgba([red, 0, 200, 255]));
    }
}

#[test]
fn a_layer_stops_what_falls_on_its_tiles() {
    let rig = &mut Rig::new(8, 40);
    let map = load(rig, &tmx(PLAIN, &format!(r#"<group offsety="20">{}</group>"#, csv("1,0")))).unwrap();
    let particles = &mut rig.renderer.particles;
    let cover = particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 8.0, 40.0))).unwrap();
    for tile in map.layers[0].sprites() {
        particles.cover(cover).unwrap().add_obstacle(tile).unwrap();
    }
    let drop = Emitter {
        burst: 1,
        life: Between::exactly(9.0),
        speed: Between::exactly(30.0),
        direction: Between::exactly(90.0),
        collision: Collision::Die,
        ..Emitter::default()
    };
    let effect = Effect { emitters: vec![drop], ..Effect::default() };
    let drops = [2.0, 6.0].map(|x| particles.add_effect(&effect, vec2(x, 1.0)).unwrap());
    for id in drops {
        particles.effect(id).unwrap().cover = Some(cover);
    }
    (0..60).for_each(|_| particles.step(1.0 / 60.0).unwrap());
    let alive = |rig: &mut Rig| drops.map(|id| rig.renderer.particles.effect(id).unwrap().counts().alive);
    alive(rig);
    rig.draw(|_| {});
    assert_eq!(alive(rig), [0, 1]);
}

#[test]
fn chunks_a_million_tiles_apart_both_load() {
    let chunk = |x| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">2</chunk>"#);
    let text = tmx(&format!(r#"{PLAIN} infinite="1""#), &csv(&(chunk(-500_000) + &chunk(500_000))));
    let tiles = &load(&mut Rig::new(4, 4), &text).unwrap().layers[0].tiles;
    assert_eq!(
        [-500_000, 0, 500_000].map(|x| tiles.get(ivec2(x, x)).map(Tile::id)),
        [Some(2), None, Some(2)]
    );
    assert_eq!(tiles.first_cell(), ivec2(-500_000, -500_000));
}

#[test]
fn a_bad_map_is_refused_with_its_file_and_the_cause() {
    let rig = &mut Rig::new(4, 4);
    let good = tmx(PLAIN, &csv("1,2"));
    let chunk = |index| format!(r#"<chunk x="{}" y="0" width="1" height="1">1</chunk>"#, 64 * index);
    let scattered = csv(&String::from_iter((0..1000).map(chunk)));
    let bomb = layer(r#"encoding="base64" compression="zlib""#, &base64(&zlib(&vec![0; 1 << 24])));
    for (text, words) in [
        (good.replace("tiles.png", "gone.png"), "gone.png"),
        (good.replace("orthogonal", "spherical"), "'spherical' is not supported"),
        (good.replace("1,2", "1"), "data for 1 of its 2 cells"),
        (good.replace("1,2", "1,two"), "'two' is not a tile's id"),
        (good.replace(r#"width="2" height="1""#, r#"width="40000" height="40000""#), "cells in all layers"),
        (tmx(&format!(r#"{PLAIN} infinite="1""#), &scattered.repeat(70)), "cells that the chunks take up"),
        (tmx(PLAIN, &bomb), "more data than its 2 cells"),
        (tmx(PLAIN, &"<group>".repeat(100_000)), "64"),
    ] {
        assert_refused(load(rig, &text), words);
        assert_refused(load(rig, &text), "map.tmx");
    }
    (0..good.len()).for_each(|end| assert_refused(load(rig, &good[..end]), "map.tmx"));

    let text = tmx(PLAIN, r#"<objectgroup><object template="loop.tx"/></objectgroup>"#);
    let template = br#"<template><object template="loop.tx"/></template>"#;
    let files = [("map.tmx", text.as_bytes()), ("loop.tx", template)];
    assert_refused(loader(rig, &files).map("map.tmx"), "cannot be made from another");
}

#[test]
fn the_command_renders_a_map_at_its_own_size_whatever_the_case_of_its_names() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("art")).unwrap();
    std::fs::write(folder.path("art/TILES.PNG"), page_png()).unwrap();
    std::fs::write(folder.path("LEVEL.TMX"), tmx(PLAIN, &csv("1,2"))).unwrap();
    assert_eq!(folder.render("LEVEL.TMX").0, page());
    assert_eq!(folder.render("LEVEL.TMX --time 150").0[(5, 0)], page()[(1, 0)]);

    // Neither a result nor another result may be lost to one that is saved over it.
    for line in ["render LEVEL.TMX -o art/TILES.PNG", "bench LEVEL.TMX --csv art/../art/TILES.PNG"] {
        assert_fails(folder.command(line).output().unwrap(), 2, "is the input");
    }
    assert_fails(
        folder.command("render LEVEL.TMX -o new.png --state art/../new.png").output().unwrap(),
        2,
        "the same file",
    );
    assert_eq!(std::fs::read(folder.path("art/TILES.PNG")).unwrap(), page_png());

    let far_off = tmx(PLAIN, &csv("1,2").replace("<layer", r#"<layer offsetx="1e9""#));
    std::fs::write(folder.path("far.tmx"), far_off).unwrap();
    assert_eq!(folder.render("far.tmx --size 8x8").0.width(), 8);

    std::fs::remove_file(folder.path("art/TILES.PNG")).unwrap();
    assert_fails(folder.command("render LEVEL.TMX -o out.png").output().unwrap(), 1, "tiles.png");
}
