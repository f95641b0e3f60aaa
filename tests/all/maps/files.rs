//! Telling what a file is, and the forms that other programs give a map.

use super::*;

const JSON: &str = r#"{"height": 1.0, "infinite": false, "layers": [{"data": [1.0, 2], "compression": "", "width": 2, "height": 1,
    "objects": null, "type": "tilelayer"}], "tileheight": 4,
    "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "art\/tiles.png"}], "tilewidth": 4, "width": 2}"#;

fn open(rig: &mut Rig, name: &str, text: &str) -> Result<Document> {
    loader(rig, &[(name, text.as_bytes())]).document(name)
}

#[test]
fn a_file_that_is_no_map_is_refused_with_what_it_is() {
    let rig = &mut Rig::new(4, 4);
    for (text, words) in [
        ("", "it is empty"),
        ("\u{feff} \r\n", "it is empty"),
        ("version https://git-lfs", "it is not a Tiled map"),
        ("[1, 2]", "it is not a Tiled map"),
        (r#"{"frames": []}"#, "it is JSON, but not a Tiled map"),
        ("<html/>", "it is a <html>, not a Tiled map"),
        (r#"<?xml version="1.0"?>"#, "it has no elements"),
        (TILESET, "it is a tileset, not a map"),
        (r#"{"tilewidth": 4, "tileheight": 4}"#, "it is a tileset, not a map"),
        (r#"{"layers": 3}"#, "expected an array of layers at line 1"),
        (&r#"{"layers": ["#.repeat(100_000), "recursion limit"),
        (&JSON[..60], "is it cut short?"),
    ] {
        assert_refused(open(rig, "a.TMX", text), words);
    }
    assert_refused(
        load_with(
            rig,
            &tmx(PLAIN, &format!(r#"<tileset firstgid="3" source="a.tsx"/>{}"#, csv("3,0"))),
            &[("a.tsx", "")],
        ),
        "'a.tsx': it is empty",
    );
}

#[test]
fn a_map_is_known_by_its_content_under_any_name() {
    let rig = &mut Rig::new(8, 4);
    for text in [JSON.into(), format!("<?xml version=\"1.0\"?><!-- a map -->{}", tmx(PLAIN, &csv("1,2")))] {
        let Document::Map(map) = open(rig, "level.txt", &text).unwrap() else { panic!("{text}") };
        assert_eq!(rig.draw(|frame| map.draw(frame)), page());
    }
    assert_refused(open(rig, "level.json", &JSON[..60]), "is it cut short?");
}

#[test]
fn chunks_and_rows_that_straddle_the_layers_own_chunks_keep_every_cell() {
    let rig = &mut Rig::new(4, 4);
    let ids = Vec::from_iter((0..300).map(|index| index % 7 % 3));
    let tiles =
        String::from_iter(ids.iter().map(|id| format!("\n <tile gid=\"{id}\"/>"))).replace(" gid=\"0\"", "");
    let xml =
        tmx(PLAIN, &layer("", &format!(r#"<chunk x="-70" y="-1" width="150" height="2">{tiles}</chunk>"#)));
    let chunks = format!(r#""chunks": [{{"data": {ids:?}, "x": -70, "y": -1, "width": 150, "height": 2}}]"#);
    for text in [xml, JSON.replace(r#""data": [1.0, 2]"#, &chunks)] {
        let tiles = &load(rig, &text).unwrap().layers[0].tiles;
        let found =
            (0..300).map(|index| tiles.get(ivec2(index % 150 - 70, index / 150 - 1)).map_or(0, Tile::id));
        assert_eq!(Vec::from_iter(found), ids);
    }
}

#[test]
fn a_picture_may_be_embedded_and_cells_that_are_elements_may_stop_early() {
    let rig = &mut Rig::new(8, 4);
    let image =
        format!(r#"<image format="png"><data encoding="base64">{}</data></image>"#, base64(&page_png()));
    let text =
        tmx(PLAIN, &layer("", r#"<tile gid="1"/>"#)).replace(r#"<image source="art/tiles.png"/>"#, &image);
    assert_eq!(picture(rig, &text), tiles_at(rig, &[(0, 0)]));
}
