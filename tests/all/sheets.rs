//! Texture atlases: small files of our own, checked by their pixels and their clips.

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage, imageops};
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::maps::{loader, page};
use crate::rig::*;

pub fn load(rig: &mut Rig, bytes: &[u8]) -> Result<SpriteSheet> {
    loader(rig, &[("sheet", bytes)]).sheet("sheet")
}

pub fn shown(rig: &mut Rig, picture: Picture) -> RgbaImage {
    rig.draw(|frame| frame.sprite(Sprite::new(picture)))
}

/// Loads a sheet that has one warning, with these `words`.
#[track_caller]
pub fn assert_warns(rig: &mut Rig, bytes: &[u8], kind: WarningKind, words: &str) -> SpriteSheet {
    let files = [("sheet", bytes)];
    let mut loader = loader(rig, &files);
    let sheet = loader.sheet("sheet").unwrap();
    let [warning] = loader.warnings() else { panic!("{:?}", loader.warnings()) };
    assert!(
        warning.kind == kind && warning.to_string().starts_with("'sheet'") && warning.message.contains(words),
        "{warning}"
    );
    sheet
}

/// The page's part at `x`, `y`.
fn art(x: u32, y: u32, width: u32, height: u32) -> RgbaImage {
    imageops::crop_imm(&page(), x, y, width, height).to_image()
}

/// `art` at `x`, `y` of a black picture as large as the rig's.
fn placed(rig: &Rig, art: &RgbaImage, x: i64, y: i64) -> RgbaImage {
    let mut whole = RgbaImage::from_pixel(rig.size.x, rig.size.y, BLACK);
    imageops::replace(&mut whole, art, x, y);
    whole
}

fn starling(attributes: &str) -> String {
    format!(r#"<TextureAtlas imagePath="art/tiles.png"><SubTexture name="a" {attributes}/></TextureAtlas>"#)
}

fn json(frames: &str, meta: &str) -> String {
    format!(r#"{{"frames": {{{frames}}}, "meta": {{{meta} "image": "art/tiles.png"}}}}"#)
}

fn frame(name: &str, x: u32) -> String {
    format!(r#""{name}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#)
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
        assert_warns(rig, outside.as_bytes(), WarningKind::OutsidePicture, "'run1' reaches outside its 8x4 picture");
    }
}

#[test]
fn a_documents_kind_is_told_by_its_structure_and_a_negative_size_is_refused() {
    let rig = &mut Rig::new(4, 4);
    let atlas = r#"{"frames": {"<map tilewidth": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
        "meta": {"image": "art/tiles.png", "tilewidth": 4}}"#;
    let mut load = |text: &str| loader(rig, &[("art.json", text.as_bytes())]).document("art.json");
    assert!(matches!(load(atlas), Ok(Document::Sheet(sheet)) if sheet.frames.len() == 1));
    assert_refused(load(&atlas.replace(r#""w": 4"#, r#""w": -5"#)), "its size is -5x4");
}

#[test]
fn the_dialects_of_xml_and_json_are_read_as_their_engines_read_them() {
    let rig = &mut Rig::new(5, 4);
    let plain = art(4, 1, 2, 3);
    let generic = |attributes: &str| starling(attributes).replace("SubTexture name", "sprite n");
    let untrimmed = r#""a": {"frame": {"x": 4, "y": 1, "w": 2, "h": 3}, "trimmed": false,
        "spriteSourceSize": {"x": 3, "y": 1}, "sourceSize": {"w": 9, "h": 9}}"#;
    let trimmed = r#"x="4" y="1" width="2" height="3" frameWidth="5" frameHeight="4""#;
    for (text, art, [x, y], size, pivot) in [
        (starling(r#"x="4" y="1" w="2" h="3""#), plain.clone(), [0, 0], [2, 3], [0.0; 2]),
        (json(untrimmed, ""), plain.clone(), [0, 0], [2, 3], [0.0; 2]),
        (
            starling(&format!(r#"{trimmed} frameX="-1" flipX="true""#)),
            imageops::flip_horizontal(&plain),
            [2, 0],
            [5, 4],
            [0.0; 2],
        ),
        (
            starling(&format!(r#"{trimmed} flipY="true""#)),
            imageops::flip_vertical(&plain),
            [0, 1],
            [5, 4],
            [0.0; 2],
        ),
        // Art that overhangs its frame, on either side.
        (
            starling(r#"x="4" y="1" width="2" height="3" frameX="-3" frameWidth="4" frameHeight="2""#),
            plain.clone(),
            [3, 0],
            [5, 3],
            [0.0; 2],
        ),
        (starling(&format!(r#"{trimmed} frameX="1""#)), plain.clone(), [0, 0], [6, 4], [1.0, 0.0]),
        (
            generic(r#"x="4" y="1" w="2" h="3" r="y" oX="1" oY="2" oW="5" oH="4" pX="0.4" pY="1""#),
            imageops::rotate270(&plain),
            [1, 2],
            [5, 4],
            [2.0, 4.0],
        ),
        (
            starling(r#"x="0" y="0" width="0" height="0" frameWidth="5" frameHeight="4""#),
            RgbaImage::new(0, 0),
            [0, 0],
            [5, 4],
            [0.0; 2],
        ),
    ] {
        let frame = load(rig, text.as_bytes()).unwrap().frame("a").unwrap().clone();
        assert_eq!((frame.picture.size().to_array(), frame.pivot.to_array()), (size, pivot), "{text}");
        assert!(shown(rig, frame.picture) == placed(rig, &art, x, y), "{text}");
    }
    assert_refused(load(rig, starling(r#"x="4" y="1""#).as_bytes()), "has no `width`");
}

#[test]
fn a_libgdx_atlas_loads_in_both_layouts() {
    let rig = &mut Rig::new(5, 4);
    let old = "\nart/tiles.png\nsize: 8,4\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n\
        run\n  rotate: true\n  xy: 4, 1\n  size: 3, 2\n  orig: 5, 4\n  offset: 1, 0\n  index: 2\n\
        \nart/tiles.png\nformat: RGBA8888\n\
        run\n  rotate: false\n  xy: 0, 0\n  size: 2, 1\n  split: 0, 0, 0, 0\n  orig: 2, 1\n  offset: 0, 0\n  index: 1\n\
        door\n  rotate: 180\n  xy: 4, 1\n  size: 2, 3\n  orig: 2, 3\n  offset: 0, 0\n  index: -1\n";
    let new = "\u{feff}art/tiles.png\r\n\tsize:8,4\r\nrun\r\nindex:2\r\nbounds:4,1,3,2\r\noffsets:1,0,5,4\r\nrotate:90\r\n\
        \r\nart/tiles.png\r\nrun\r\nindex:1\r\nbounds:0,0,2,1\r\ndoor\r\nbounds:4,1,2,3\r\nrotate:180";
    for text in [old, new] {
        let sheet = load(rig, text.as_bytes()).unwrap();
        assert_eq!(Vec::from_iter(sheet.frames.iter().map(|frame| &*frame.name)), ["run_2", "run_1", "door"]);
        let run = sheet.clip("run").unwrap();
        assert_eq!(sheet.frame("run").unwrap().picture, run.frame_at(0.0));
        assert!(shown(rig, run.frame_at(0.0)) == placed(rig, &art(0, 0, 2, 1), 0, 0));
        assert!(shown(rig, run.frame_at(0.15)) == placed(rig, &imageops::rotate90(&art(4, 1, 2, 3)), 1, 2));
        assert!(
            shown(rig, sheet.frames[2].picture) == placed(rig, &imageops::rotate180(&art(4, 1, 2, 3)), 0, 0)
        );
    }
    assert_refused(
        load(rig, new.replace("0,0,2,1", "0,0,x").as_bytes()),
        "line 10: 'run': `bounds` cannot be '0,0,x'",
    );
    assert_refused(load(rig, new.replacen("art/", "gone/", 1).as_bytes()), "gone/tiles.png");
    assert_refused(load(rig, b"Dear diary"), "libGDX");
    assert_refused(load(rig, b" \n"), "it is empty");
}

#[test]
fn a_frame_past_its_page_is_clear_there_and_takes_no_memory_for_it() {
    let rig = &mut Rig::new(6, 6);
    let mut stored = RgbaImage::from_pixel(5, 6, BLACK);
    imageops::replace(&mut stored, &page(), -5, 1);
    let turned = imageops::rotate270(&stored);
    for (attributes, expected) in [
        ("", stored.clone()),
        (r#"rotated="true""#, turned.clone()),
        (r#"rotated="true" flipX="true" flipY="true""#, imageops::rotate180(&turned)),
    ] {
        let text = starling(&format!(r#"x="5" y="-1" width="5" height="6" {attributes}"#));
        let sheet = assert_warns(rig, text.as_bytes(), WarningKind::OutsidePicture, "'a'");
        assert!(shown(rig, sheet.frames[0].picture) == placed(rig, &expected, 0, 0), "{attributes}");
    }
    for x in [0, 9000] {
        let sheet = load(rig, starling(&format!(r#"x="{x}" y="0" w="8000" h="8000""#)).as_bytes()).unwrap();
        assert!(
            sheet.frames[0].picture.size() == uvec2(8000, 8000)
                && rig.renderer.atlas.gpu_bytes() < 16_000_000
        );
    }
}

#[test]
fn frames_with_the_same_key_are_all_kept() {
    let rig = &mut Rig::new(1, 1);
    let sheet = load(rig, json(&[0, 5, 2].map(|x| frame("a", x)).join(","), "").as_bytes()).unwrap();
    let found = Vec::from_iter(sheet.frames.iter().map(|frame| shown(rig, frame.picture)));
    assert_eq!(found, [0, 5, 2].map(|x| art(x, 0, 1, 1)));
}

#[test]
fn tags_and_animations_play_the_frames_that_were_exported() {
    let rig = &mut Rig::new(1, 1);
    let frames = [0, 2, 3, 4].map(|number| frame(&format!("hero {number}.ase"), number)).join(",");
    let played = |sheet: &SpriteSheet, name| {
        let clip = sheet.clip(name).unwrap();
        let index_at =
            |tenth| sheet.frames.iter().position(|frame| frame.picture == clip.frame_at(0.1 * tenth as f32));
        Vec::from_iter((0..(10.0 * clip.duration()).round() as u32).filter_map(index_at))
    };
    let tags = r#""frameTags": [{"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 2, "to": 4}],"#;
    let sheet = assert_warns(rig, json(&frames, tags).as_bytes(), WarningKind::MissingFrame, "'idle'");
    assert_eq!([played(&sheet, "idle"), played(&sheet, "run")], [vec![0], vec![1, 2, 3]]);

    let with_a_sign = json(&frames.replace("hero", "boss #2"), tags);
    assert_eq!(
        played(&assert_warns(rig, with_a_sign.as_bytes(), WarningKind::MissingFrame, "'idle'"), "run"),
        [1, 2, 3]
    );

    let tags = r#""frameTags": [{"name": "far", "from": 7, "to": 9}],"#;
    assert!(
        assert_warns(rig, json(&frames, tags).as_bytes(), WarningKind::MissingFrame, "'far'")
            .clips
            .is_empty()
    );

    // Aseprite's own names show the gap even where no tag passes the end, and show which tags were exported.
    let tags = r#""frameTags": [{"name": "idle", "from": 0, "to": 1}, {"name": "run", "from": 2, "to": 3}],"#;
    let sheet = assert_warns(rig, json(&frames, tags).as_bytes(), WarningKind::MissingFrame, "'idle'");
    assert_eq!([played(&sheet, "idle"), played(&sheet, "run")], [vec![0], vec![1, 2]]);
    let of_one_tag = [0, 1].map(|number| frame(&format!("hero #run {number}.ase"), number)).join(",");
    let sheet = assert_warns(rig, json(&of_one_tag, tags).as_bytes(), WarningKind::MissingFrame, "'idle'");
    assert_eq!((played(&sheet, "run"), sheet.clips.len()), (vec![0, 1], 1));

    // Names that count from 1 have no gap, so tags go by position.
    let from_one = [1, 2, 3, 4].map(|number| frame(&format!("hero {number}.png"), number)).join(",");
    let tags =
        r#""frameTags": [{"name": "walk", "from": 2, "to": 3}, {"name": "gone", "from": 4, "to": 5}],"#;
    let sheet = assert_warns(rig, json(&from_one, tags).as_bytes(), WarningKind::MissingFrame, "'gone'");
    assert_eq!((played(&sheet, "walk"), sheet.clips.len()), (vec![2, 3], 1));

    let text = json(&frames, "").replacen(
        '{',
        r#"{"animations": {"run": ["hero 4.ase", "gone", "hero 0.ase"]},"#,
        1,
    );
    assert_eq!(played(&assert_warns(rig, text.as_bytes(), WarningKind::MissingFrame, "gone"), "run"), [3, 0]);
}

#[test]
fn trimmed_and_repeated_frames_take_the_memory_of_their_own_pixels() {
    let rig = &mut Rig::new(4, 4);
    let frame = |x: u32| {
        format!(
            r#""{x}": {{"frame": {{"x": 0, "y": 0, "w": 4, "h": 4}}, "spriteSourceSize": {{"x": {x}, "y": 500}},
            "sourceSize": {{"w": 1920, "h": 1080}}}}"#
        )
    };
    let text = json(&Vec::from_iter((1..=500).map(frame)).join(","), "");
    let files = [("sheet", text.as_bytes())];
    let mut trimming = loader(rig, &files);
    let sheet = trimming.sheet("sheet").unwrap();
    assert_eq!(trimming.pictures().len(), 1);
    drop(trimming);
    let sprite = Sprite::new(sheet.frames[299].picture).at(vec2(-300.0, -500.0));
    assert!(rig.draw(|frame| frame.sprite(sprite)) == art(0, 0, 4, 4) && rig.stats.gpu_bytes < 16_000_000);

    let before = rig.renderer.atlas.gpu_bytes();
    assert_refused(loader(rig, &files).untrimmed().sheet("sheet"), "pixels in all different frames");
    assert_eq!(rig.renderer.atlas.gpu_bytes(), before);
}

#[test]
fn a_trimmed_frame_draws_as_the_whole_one_does() {
    let rig = &mut Rig::new(96, 96);
    let text = starling(
        r#"x="0" y="0" width="7" height="4" frameX="-3" frameY="-9" frameWidth="20" frameHeight="16""#,
    );
    let files = [("sheet", text.as_bytes())];
    let trimmed = loader(rig, &files).sheet("sheet").unwrap().frames[0].picture;
    let whole = loader(rig, &files).untrimmed().sheet("sheet").unwrap().frames[0].picture;

    let [found, expected] = [trimmed, whole].map(|picture| {
        let emitter = Emitter {
            burst: 1,
            size: Between::exactly(40.0),
            rotation: Between::exactly(90.0),
            picture: "frame".into(),
            opacity: Curve::even([1.0]),
            ..Emitter::default()
        };
        let effect = Effect { emitters: vec![emitter], pictures: [("frame".into(), picture)].into() };
        let effect = rig.renderer.particles.add_effect(&effect, vec2(70.0, 70.0)).unwrap();
        rig.renderer.particles.step(0.01).unwrap();
        let sprite = Sprite::new(picture).scale(vec2(2.0, 2.0));
        let parts = picture.sheet(Grid::new(5, 4)).unwrap().frames().zip(0..);
        rig.draw(|frame| {
            frame.sprite(sprite.flip_x(true).filter(Filter::Linear));
            frame.sprite(sprite.flip_y(true).centered().rotation(90f32.to_radians()).at(vec2(70.0, 20.0)));
            frame.sprites(parts.map(|(part, index)| Sprite::new(part).at(vec2(6.0 * index as f32, 40.0))));
            frame.effect(effect);
        })
    });
    assert!(ink(&expected) > 10.0 && difference(&found, &expected).0 <= 1);

    let mut recoloured = RgbaImage::new(20, 16);
    recoloured[(3, 9)] = RED;
    rig.renderer.atlas.replace(trimmed, &recoloured).unwrap();
    assert_eq!(shown(rig, trimmed)[(3, 9)], RED);
    recoloured[(19, 0)] = RED;
    assert_refused(rig.renderer.atlas.replace(trimmed, &recoloured), "trimmed");
    assert_refused(rig.draw_bytes(|frame| frame.paint(trimmed, None, |_| {})), "trimmed");
    assert_eq!(trimmed.size(), uvec2(20, 16));
}

#[test]
fn a_webp_picture_loads() {
    let mut bytes = std::io::Cursor::new(Vec::new());
    page().write_to(&mut bytes, image::ImageFormat::WebP).unwrap();
    let rig = &mut Rig::new(8, 4);
    let picture = loader(rig, &[("page.webp", bytes.get_ref())]).picture("page.webp").unwrap();
    assert!(shown(rig, picture) == page());
}

#[test]
fn the_command_shows_a_libgdx_atlas_on_the_given_background_and_prints_its_warnings() {
    let folder = crate::cli::Folder::new();
    page().save(folder.path("page.png")).unwrap();
    std::fs::write(folder.path("a.atlas"), "page.png\nok\nbounds:1,1,2,2\nedge\nbounds:7,0,2,2").unwrap();
    assert!(folder.render("a.atlas --frame ok").0 == art(1, 1, 2, 2));
    assert_eq!(folder.render("a.atlas --background #f0f").0[(4, 4)], MAGENTA);
    let output = folder.command("render a.atlas -o b.png").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("warning: 'a.atlas': the frame 'edge'"));

    let map = r#"{"type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8}"#;
    std::fs::write(folder.path("map.json"), map).unwrap();
    crate::cli::assert_fails(
        folder.command("render map.json --frame 0 -o c.png").output().unwrap(),
        2,
        "a sheet",
    );
}

#[test]
fn names_may_have_colons_ampersands_and_queries() {
    let rig = &mut Rig::new(1, 1);
    let xml = r#"<TextureAtlas imagePath="art/tiles.png">
        <SubTexture name="cat & dog" x="5" y="0" width="1" height="1" frameX=""/></TextureAtlas>"#;
    for (text, name) in [
        ("art/tiles.png\nfilter:Linear,Linear\na\nbounds:0,0,1,1\nui:button\nbounds:5,0,1,1", "ui:button"),
        (xml, "cat & dog"),
        (&json(&frame("a", 5), "").replace(".png", ".png?v=12"), "a"),
    ] {
        let sheet = load(rig, text.as_bytes()).unwrap();
        assert!(shown(rig, sheet.frame(name).unwrap().picture) == art(5, 0, 1, 1), "{name}");
    }
}
