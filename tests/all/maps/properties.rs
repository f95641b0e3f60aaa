//! What reaches the game as data.

use snowdrift::Property::{Bool, Class, Float, Int, List, Text};

use super::*;

fn json(tileset: &str, more: &str) -> String {
    format!(
        r#"{{"width": 2, "height": 1, "tilewidth": 4, "tileheight": 4, {more}
        "tilesets": [{{{tileset} "firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "art/tiles.png"}}]}}"#
    )
}

#[test]
fn a_value_that_is_not_of_its_type_is_kept_as_it_is_written() {
    let rig = &mut Rig::new(4, 4);
    for (kind, written, value, warnings) in [
        ("int", "1.5", Float(1.5), 1),
        ("int", "many", Text("many".into()), 1),
        ("int", "3.0", Int(3), 0),
        ("int", "", Int(0), 0),
        ("object", "door", Text("door".into()), 1),
        ("float", "1,5", Text("1,5".into()), 1),
        ("bool", "True", Bool(true), 0),
        ("bool", "maybe", Text("maybe".into()), 1),
        ("color", "#12", Text("#12".into()), 1),
        ("class", "7", Float(7.0), 1),
    ] {
        let xml = tmx(
            PLAIN,
            &format!(r#"<properties><property name="p" type="{kind}" value="{written}"/></properties>"#),
        );
        let json =
            json("", &format!(r#""properties": [{{"name": "p", "type": "{kind}", "value": "{written}"}}],"#));
        for text in [xml, json] {
            let (map, found) = load_with(rig, &text, &[]).unwrap();
            assert_eq!((&map.properties["p"], found.len()), (&value, warnings), "{text}");
            assert!(
                found.iter().all(|(kind, message)| *kind == WarningKind::BadValue && message.contains("'p'"))
            );
        }
    }
    let (map, warnings) =
        load_with(rig, &tmx(&format!(r#"{PLAIN} backgroundcolor="sky""#), ""), &[]).unwrap();
    assert_eq!((map.background, warnings[0].0), (None, WarningKind::BadValue));
}

#[test]
fn lists_keep_their_items_and_types() {
    let rig = &mut Rig::new(4, 4);
    let xml = r#"<properties><property name="loot" type="list"><item type="float" value="2"/><item value="key"/>
        <item type="list"><item type="bool" value="true"/></item>
        <item type="class"><properties><property name="data" type="int" value="3"/></properties></item>
        </property></properties>"#;
    let listed = r#""properties": [{"name": "loot", "type": "list", "value": [{"type": "float", "value": 2},
        {"type": "string", "value": "key"}, {"type": "list", "value": [{"type": "bool", "value": true}]},
        {"type": "class", "value": {"data": 3}}]}],"#;
    let items =
        vec![Float(2.0), Text("key".into()), List(vec![Bool(true)]), Class([("data".into(), Int(3))].into())];
    for text in [tmx(PLAIN, xml), json("", listed)] {
        assert_eq!(load(rig, &text).unwrap().properties["loot"], List(items.clone()));
    }
}

#[test]
fn json_from_before_tiled_1_2_keeps_its_properties_and_their_types() {
    let tileset = r#""tileproperties": {"1": {"grip": 1}}, "tilepropertytypes": {"1": {"grip": "float"}},
        "tiles": {"1": {"type": "ice"}},"#;
    let own = r##""properties": {"sky": "#ff102030"}, "propertytypes": {"sky": "color"},"##;
    let map = load(&mut Rig::new(4, 4), &json(tileset, own)).unwrap();
    assert_eq!((&*map.tiles[&2].class, &map.tiles[&2].properties["grip"]), ("ice", &Float(1.0)));
    assert_eq!(map.properties["sky"], Property::Color(Color::hex(0x102030)));
}

#[test]
fn an_instance_takes_what_it_leaves_at_zero_from_its_template_with_the_maps_id_for_the_tile() {
    let rig = &mut Rig::new(4, 4);
    let files = [
        ("set.tsx", r#"<tileset tilewidth="4" tileheight="4"><image source="art/tiles.png"/></tileset>"#),
        (
            "a.tx",
            r#"<template><tileset firstgid="1" source="set.tsx"/><object name="box" gid="2" width="8" height="6"/></template>"#,
        ),
    ];
    let objects = r#"<tileset firstgid="3" source="set.tsx"/><objectgroup>
        <object template="a.tx" gid="0" name="" width="0" height="0"/><object template="a.tx" gid="1" width="2" height="3"/></objectgroup>"#;
    let (map, _) = load_with(rig, &tmx(PLAIN, objects), &files).unwrap();
    let found = Vec::from_iter(
        map.layers[0].objects.iter().map(|object| (&*object.name, &object.outline, object.size)),
    );
    assert_eq!(
        found,
        [("box", &Outline::Tile(4), vec2(8.0, 6.0)), ("box", &Outline::Tile(1), vec2(2.0, 3.0))]
    );
    assert_eq!(map.layers[0].sprites().count(), 2);
}
