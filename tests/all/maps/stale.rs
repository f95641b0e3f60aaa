//! References to tiles and files that are gone.

use snowdrift::WarningKind::{MissingFile, MissingTile, OutsidePicture, Unsupported};

use super::*;

/// Tilesets from id 3, whose first tile cannot be shown, and the file to blame.
const LACKING: [(&str, &str); 5] = [
    (
        r#"<tileset firstgid="3" tilewidth="4" tileheight="4"><image source="gone.png"/></tileset>"#,
        "gone.png",
    ),
    (
        r#"<tileset firstgid="3" tilewidth="4" tileheight="4"><image source="map.tmx"/></tileset>"#,
        "not a PNG",
    ),
    (r#"<tileset firstgid="3" source="gone.tsx"/>"#, "gone.tsx"),
    (r#"<tileset firstgid="3"><tile id="0"><image source="gone.png"/></tile></tileset>"#, "gone.png"),
    (
        r#"<tileset firstgid="3"><tile id="1"><image source="gone.png"/></tile><tile id="0"><image source="art/tiles.png"/>
        <animation><frame tileid="0" duration="9"/><frame tileid="1" duration="9"/></animation></tile></tileset>"#,
        "gone.png",
    ),
];

/// Checks that the page shows, with `more` after its layer, and that one warning has these words.
#[track_caller]
fn assert_warns(rig: &mut Rig, more: &str, kind: WarningKind, words: &str) -> Map {
    let (map, warnings) = load_with(rig, &tmx(PLAIN, &(csv("1,2") + more)), &[]).unwrap();
    assert!(
        matches!(&warnings[..], [only] if only.0 == kind && only.1.contains(words)),
        "{more}: {warnings:?}"
    );
    assert_eq!(rig.draw(|frame| map.draw(frame)), page(), "{more}");
    map
}

#[test]
fn a_tile_that_no_tileset_has_is_left_out_and_reported() {
    let rig = &mut Rig::new(8, 4);
    let map = assert_warns(rig, &csv("0,9"), MissingTile, "layer 'ground': no tileset has tile 9, at (1, 0)");
    assert_eq!(map.layers[1].tiles.get(ivec2(1, 0)), None);
    assert_warns(rig, &csv("-1,268435455"), MissingTile, "the 2 cells");
    let map = assert_warns(
        rig,
        r#"<objectgroup><object id="5" gid="9" y="4"/></objectgroup>"#,
        MissingTile,
        "object 5",
    );
    assert_eq!(map.layers[1].objects[0].outline, Outline::Tile(9));

    // The tile would be past the end of the picture even if that were there.
    let old = r#"<tileset firstgid="3" tilewidth="4" tileheight="4"><image source="gone.png" width="4" height="4"/></tileset>"#;
    let (_, warnings) = load_with(rig, &tmx(PLAIN, &format!("{old}{}", csv("1,4"))), &[]).unwrap();
    assert_eq!(Vec::from_iter(warnings.iter().map(|warning| warning.0)), [MissingFile, MissingTile]);
}

#[test]
fn any_number_of_stale_tiles_gives_a_few_warnings() {
    let rig = &mut Rig::new(4, 4);
    let cells = String::from_iter((0..1_000_000).map(|id| format!("{},", id + 3)));
    let layer = csv(&cells).replace(r#"width="2" height="1""#, r#"width="1000" height="1000""#);
    let objects = String::from_iter((0..5000).map(|id| format!(r#"<object id="{id}" gid="9"/>"#)));
    let (_, warnings) =
        load_with(rig, &tmx(PLAIN, &format!("{layer}<objectgroup>{objects}</objectgroup>")), &[]).unwrap();
    assert_eq!(warnings.len(), 11);
    assert!(warnings[0].1.contains("1000000 cells") && warnings[10].1.contains("4991 more"), "{warnings:?}");
}

#[test]
fn a_stale_frame_is_blank_and_the_others_keep_their_times() {
    let rig = &mut Rig::new(4, 4);
    let text = tmx(PLAIN, &csv("2,0")).replace(r#"tileid="1""#, r#"tileid="7""#);
    let (mut map, warnings) = load_with(rig, &text, &[]).unwrap();
    assert!(matches!(&warnings[..], [(MissingTile, message)] if message.contains("tile 7")), "{warnings:?}");
    for (seconds, corners) in [(0.05, &[][..]), (0.15, &[(0, 0)])] {
        map.set_time(seconds);
        assert_eq!(rig.draw(|frame| map.draw(frame)), tiles_at(rig, corners));
    }
}

#[test]
fn a_missing_file_is_an_error_only_if_something_visible_needs_it() {
    let rig = &mut Rig::new(8, 4);
    let layer = csv("3,0").replace("<layer", "<layer HIDE");
    let users = [
        layer.clone(),
        format!("<group HIDE>{}</group>", csv("3,0")),
        r#"<objectgroup HIDE><object gid="3"/></objectgroup>"#.into(),
        r#"<objectgroup><object gid="3" HIDE/></objectgroup>"#.into(),
    ];
    let mut cases = vec![
        (r#"<imagelayer HIDE><image source="gone.png"/></imagelayer>"#.to_string(), "gone.png"),
        (r#"<objectgroup HIDE><object template="gone.tx"/></objectgroup>"#.into(), "gone.tx"),
    ];
    for (tileset, file) in LACKING {
        assert_warns(rig, tileset, MissingFile, file);
        cases.extend(users.iter().map(|user| (format!("{tileset}{user}"), file)));
    }
    for (text, file) in cases {
        for hidden in [r#"visible="0""#, r#"opacity="0""#] {
            assert_warns(rig, &text.replace("HIDE", hidden), MissingFile, file);
        }
        assert_refused(load(rig, &tmx(PLAIN, &text.replace("HIDE", ""))), file);
    }

    // A game can still read a hidden layer, and an object that has its own shape needs no template.
    let hidden = LACKING[2].0.to_string() + &layer.replace("HIDE", r#"visible="0""#);
    assert_eq!(
        assert_warns(rig, &hidden, MissingFile, "gone.tsx").layers[1].tiles.get(ivec2(0, 0)),
        Some(Tile::new(3))
    );
    assert_warns(
        rig,
        r#"<objectgroup><object template="gone.tx"><point/></object></objectgroup>"#,
        MissingFile,
        "gone.tx",
    );
}

#[test]
fn a_template_may_have_a_stale_tile_but_not_a_missing_tileset_that_shows() {
    let rig = &mut Rig::new(4, 4);
    let text = tmx(PLAIN, r#"<objectgroup><object template="a.tx"/><object template="a.tx"/></objectgroup>"#);
    let stale = format!(r#"<template>{TILESET}<object gid="9"/></template>"#);
    let (map, warnings) = load_with(rig, &text, &[("a.tx", &stale)]).unwrap();
    assert_eq!((map.layers[0].objects.len(), warnings.len(), warnings[0].0), (2, 1, MissingTile));
    let lacking = format!(r#"<template>{}<object gid="3"/></template>"#, LACKING[2].0);
    assert_refused(load_with(rig, &text, &[("a.tx", &lacking)]), "gone.tsx");
}

#[test]
fn what_is_not_supported_and_shows_nothing_is_reported() {
    let rig = &mut Rig::new(8, 4);
    let rules = format!(r#"<tileset firstgid="3" source=":/automap-tiles.tsx"/>{}"#, csv("4,0"));
    let map = assert_warns(rig, &rules, Unsupported, "built into Tiled");
    assert_eq!(map.layers[1].tiles.get(ivec2(0, 0)), Some(Tile::new(4)));

    let screen = |cells, more| csv(cells).replace("<layer", &format!(r#"<layer mode="screen" {more}"#));
    assert_warns(rig, &screen("1,1", r#"visible="0""#), Unsupported, "'screen'");
    assert_warns(rig, &screen("0,0", ""), Unsupported, "'screen'");
    assert_refused(load(rig, &tmx(PLAIN, &screen("1,1", ""))), "'screen' is not supported");
}

#[test]
fn a_picture_that_has_shrunk_keeps_the_tiles_that_still_fit() {
    let rig = &mut Rig::new(8, 4);
    let grid =
        r#"<tileset firstgid="3" tilewidth="16" tileheight="16"><image source="art/tiles.png"/></tileset>"#;
    assert_warns(rig, grid, OutsidePicture, "no whole tile");
    let part = r#"<tileset firstgid="3"><tile id="0" x="4" width="5" height="4"><image source="art/tiles.png"/></tile></tileset>"#;
    let map = assert_warns(rig, &(part.to_string() + &csv("0,3")), OutsidePicture, "tile 0");
    assert_eq!(map.layers[1].sprites().count(), 1);
}
