//! Effect files: reading, errors, saving and previewing.

use snowdrift::glam::vec2;
use snowdrift::image::RgbaImage;
use snowdrift::{Between, Collision, Color, Curve, Effect, Emitter, Loader, Picture, Result};

use crate::bad_input::assert_refused;
use crate::cli::{Folder, assert_fails};
use crate::rig::*;

const FILE: &str = "# Sparks\nversion = 1\n\n# The first\n[[emitter]]\nname = \"a\"\nrate = 1_000  # many\nlife = [0.5, 2]\ngravity = [0, 9.8]\n\
    color = [\"#f00\", \"#0000ff80\"]\nopacity = [[0.1, 1], [1, 0]]\ncollision = \"Bounce\"\n\n# The second\n[[emitter]]\nparent = \"a\"\n";

fn read(text: &str) -> Result<Effect> {
    Effect::from_toml(text, |_| Ok(Picture::WHITE))
}

#[test]
fn a_file_gives_its_values_however_it_was_saved() {
    let first = Emitter {
        name: "a".into(),
        rate: 1000.0,
        life: Between(0.5, 2.0),
        gravity: vec2(0.0, 9.8),
        color: Curve::even([Color::hex(0xff0000), Color::rgba(0, 0, 255, 128)]),
        opacity: Curve(vec![(0.1, 1.0), (1.0, 0.0)]),
        collision: Collision::Bounce,
        ..Emitter::default()
    };
    for text in [FILE.into(), format!("\u{feff}{}", FILE.replace('\n', "\r\n"))] {
        assert_eq!(
            read(&text).unwrap().emitters,
            [first.clone(), Emitter { parent: "a".into(), ..Emitter::default() }]
        );
        assert_eq!(read(&text).unwrap().to_toml(&text).unwrap(), text);
    }
}

#[test]
fn one_number_pulls_down_as_gravity_and_is_reported_where_it_could_mean_one_axis() {
    let mut rig = Rig::new(1, 1);
    let file = "version = 1\n[[emitter]]\ngravity = 100\nextent = 8\noffset = 0\n\
        [[emitter]]\nshape = 'line'\nextent = 8\nattractor = -5\noffset = [2, 2]";
    let mut loader = Loader::with_resolver(&mut rig.renderer.atlas, |_| Ok(file.into()));
    let [first, second] = &loader.effect("a.toml").unwrap().emitters[..] else { panic!() };
    assert_eq!(
        [first.gravity, first.extent, second.attractor],
        [vec2(0.0, 100.0), vec2(8.0, 8.0), vec2(-5.0, -5.0)]
    );
    assert_eq!(
        Vec::from_iter(loader.warnings().iter().map(|warning| &warning.message)),
        [
            "line 9: `attractor`: -5 is read as [-5, -5]; write that, or [-5, 0] or [0, -5]",
            "line 8: `extent`: 8 is read as [8, 8]; write that, or [8, 0] or [0, 8]",
        ]
    );
}

#[test]
fn on_a_clear_background_an_effect_is_alone_and_keeps_its_light() {
    let folder = Folder::new();
    std::fs::write(folder.path("fire.toml"), Effect::PRESETS[4].1).unwrap();
    let [clear, black] =
        ["transparent", "black"].map(|name| folder.render(&format!("fire.toml --background {name}")).0);
    assert!(clear.pixels().filter(|pixel| pixel[3] == 0).count() > 960 * 540 / 2 && clear[(5, 535)][3] == 0);
    assert!(ink(&black) > 1000.0);
    for (clear, black) in clear.pixels().zip(black.pixels()) {
        let over_black =
            |channel: usize| (f32::from(clear[channel]) * f32::from(clear[3]) / 255.0).round() as u8;
        assert!(
            (0..3).all(|channel| over_black(channel).abs_diff(black[channel]) <= 1),
            "{clear:?} {black:?}"
        );
    }
}

#[test]
fn faults_name_their_line_and_key() {
    for (good, bad, words) in [
        ("gravity", "gravty", "line 9: `gravty`: there is no such key; did you mean `gravity`?"),
        ("[0.5, 2]", "[2, 0.5]", "line 8: `life`: the least, 2, must come before the most, 0.5"),
        ("[0.5, 2]", "[0.5, 1, 2]", "line 8: `life`: expected a number, or [least, most]"),
        ("1_000", "-3", "line 7: `rate`: -3 is not from 0 to"),
        ("1_000", "nan", "line 7: `rate`: NaN"),
        ("#f00", "red", "line 10: `color`: expected a colour"),
        ("[0.1, 1]", "[1.1, 1]", "line 11: `opacity`: its times must be in order"),
        ("Bounce", "stick", "line 12: `collision`: expected one of \"none\", \"die\""),
        ("parent = \"a\"", "parent = \"b\"", "line 16: `parent`: no emitter is named 'b'"),
        ("parent = \"a\"", "shape = \"picture\"", "line 16: `shape`: a picture shape needs a `mask`"),
        ("parent = \"a\"", "picture = \"\"", "line 16: `picture`: it is empty"),
        ("version = 1", "version = 2", "line 2: `version`: this release reads version 1"),
        ("version = 1", "", "begins with `version = 1`"),
        ("version = 1", "version = 1\nrate = 5", "line 3: `rate`: only `version` comes before"),
        ("name = \"a\"", "name = \"a", "line 6: "),
    ] {
        assert_refused(read(&FILE.replace(good, bad)), words);
    }
    assert_refused(read("version = 1\n[emitter]\n"), "line 2: `emitter`: each emitter begins with");
    assert_refused(read(&"#".repeat(2 << 20)), "length in bytes");
}

#[test]
fn saving_changes_only_what_was_edited_and_keeps_comments() {
    let mut effect = read(FILE).unwrap();
    (effect.emitters[0].rate, effect.emitters[0].drag) = (0.1, 2.0);
    let saved = effect.to_toml(FILE).unwrap();
    assert_eq!(saved, FILE.replace("1_000", "0.1").replace("\"Bounce\"\n", "\"Bounce\"\ndrag = 2\n"));

    effect.emitters.remove(0);
    effect.emitters[0].parent.clear();
    let saved = effect.to_toml(FILE).unwrap();
    assert!(
        saved.contains("# The second") && !saved.contains("# The first") && read(&saved).unwrap() == effect
    );
    for (name, text) in Effect::PRESETS {
        let preset = Effect::preset(name).unwrap();
        assert!(
            read(&preset.to_toml("").unwrap()).unwrap() == preset && preset.to_toml(text).unwrap() == text,
            "{name}"
        );
    }
}

#[test]
fn pictures_are_found_beside_the_file_and_a_failed_load_leaves_none() {
    let (folder, mut rig) = (Folder::new(), Rig::new(1, 1));
    std::fs::create_dir(folder.path("Art")).unwrap();
    pattern(5, 3, 0).save(folder.path("Art/Étoile.png")).unwrap();
    let text = "version = 1\n[[emitter]]\npicture = 'art\\étoile.PNG'\n";
    std::fs::write(folder.path("good.toml"), text).unwrap();
    std::fs::write(folder.path("bad.toml"), format!("{text}[[emitter]]\npicture = 'gone.png'")).unwrap();

    let mut loader = Loader::new(&mut rig.renderer.atlas);
    assert_refused(loader.effect(folder.path("bad.toml")), "bad.toml': line 5: `picture`: cannot load '");
    assert!(loader.pictures().is_empty() && loader.files().contains(&folder.path("gone.png")));
    let effect = loader.effect(folder.path("good.toml")).unwrap();
    assert!(effect.pictures.values().eq(loader.pictures()) && loader.pictures()[0].size().x == 5);
}

#[test]
fn the_command_renders_a_file_the_gallery_and_the_workload() {
    let folder = Folder::new();
    std::fs::write(
        folder.path("Sparks.TOML"),
        "version = 1\n[[emitter]]\nrate = 120\nlife = 0.504\nspeed = 90\nsize = 9\n",
    )
    .unwrap();
    let (picture, state) = folder.render("Sparks.TOML --ticks 90");
    assert_eq!([&state["particles"]["alive"], &state["particles"]["born"]], [61, 180]);
    assert!(ink(&picture) > ink(&folder.render("Sparks.TOML").0) + 1000.0);
    std::fs::write(folder.path("bad.toml"), "version = 1\n[[emitter]]\nrte = 1").unwrap();
    assert_fails(
        folder.command("render bad.toml -o x.png").output().unwrap(),
        1,
        "'bad.toml': line 3: `rte`",
    );

    let (gallery, _) = folder.render("gallery --size 640x360");
    let brightest = |picture: &RgbaImage, booth: u32| {
        (0..160 * 150).map(|at| picture[(booth % 4 * 160 + at % 160, booth / 4 * 173 + at / 160)][0]).max()
    };
    assert!((0..8).all(|booth| brightest(&gallery, booth) > Some(110)));
    let alive = folder.render("effects --size 200x100 --particles 20k --ticks 7").1["particles"]["alive"]
        .as_u64()
        .unwrap();
    assert!(alive.abs_diff(20_000) <= 100, "{alive}");
}
