//! The `snowdrift` command, run as a user would with no display.

use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::{Value, json};
use snowdrift::image::{self, RgbaImage};

use crate::rig::{difference, ink, is_alike, places_corners_finely};

/// In a bundle, the command is not where it was built.
pub fn program() -> std::ffi::OsString {
    std::env::var_os("SNOWDRIFT_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_snowdrift").into())
}

/// An empty folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("schnée drift").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(program());
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn render(&self, arguments: &str) -> (RgbaImage, Value) {
        let state = self.run(&format!("render {arguments} -o out.png --state -"));
        (image::open(self.path("out.png")).unwrap().into_rgba8(), serde_json::from_str(&state).unwrap())
    }

    pub fn file_count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }
}

#[track_caller]
pub fn assert_fails(output: Output, code: i32, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{message}");
    assert!(message.contains(words) && output.stdout.is_empty(), "no '{words}' in: {message}");
}

#[test]
fn every_listed_scene_renders_the_same_for_a_seed_on_both_paths() {
    let folder = Folder::new();
    let list = folder.run("scenes");
    let names: Vec<_> = list.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(["village", "drifts", "room", "snow"].iter().all(|name| names.contains(name)));
    for name in names {
        let own = match name {
            "sprites" => "--sprites 300",
            "crowd" => "--npcs 300",
            "effects" => "--particles 5k",
            "tiles" => "--map-size 50x50",
            _ => "",
        };
        let scene = format!("{name} {own} --size 640x360 --flakes 20k --ticks 20");
        let first = folder.render(&scene);
        assert!(first == folder.render(&scene), "{name} differs between runs");
        assert!(first.0 != folder.render(&format!("{scene} --seed 1")).0, "{name} ignores the seed");
        let quads = folder.render(&format!("{scene} --path quads")).0;
        // A pixel whose centre is on the very edge of a turned sprite can fall either way.
        let strays =
            first.0.iter().zip(quads.iter()).filter(|(one, other)| one.abs_diff(**other) > 6).count();
        let mean = difference(&first.0, &quads).1;
        assert!(is_alike(&quads, &first.0), "{name}");
        assert!(
            strays <= if name == "gallery" { 200 } else { 0 } && mean < 0.4 || !places_corners_finely(),
            "{name}: {strays} strays, {mean} on average"
        );
        assert_eq!(first.1["snow"]["falling"], 20_000);
    }
}

#[test]
fn the_room_starts_as_stated_and_space_puts_it_back() {
    let folder = Folder::new();
    let (picture, start) = folder.render("room");
    assert_eq!(picture.dimensions(), (416, 320));
    assert_eq!((&start["tick"], &start["snow"]["falling"]), (&json!(0), &json!(250)));
    let boxes: Vec<_> = (0..3)
        .map(|npc| ["x", "y", "width", "height"].map(|key| start["actors"][npc][key].as_f64().unwrap()))
        .collect();
    assert_eq!(boxes, [[38.0, 34.0, 24.0, 32.0], [188.0, 134.0, 24.0, 32.0], [268.0, 234.0, 24.0, 32.0]]);

    let (_, later) = folder.render("room --time 5000");
    assert!(later["tick"] == 300 && later["actors"] != start["actors"]);
    assert_eq!(folder.render("room --ticks 300 --hold space@299..300").1["actors"], start["actors"]);
}

#[test]
fn the_village_has_walkers_and_follows_its_keys() {
    let folder = Folder::new();
    let (picture, start) = folder.render("village");
    assert_eq!((picture.dimensions(), &start["snow"]["falling"]), ((1280, 720), &json!(100_000)));
    let (_, later) = folder.render("village --ticks 20 --hold minus@3..9");
    let moved = (0..48)
        .filter(|&npc| ["x", "y"].iter().any(|key| start["actors"][npc][key] != later["actors"][npc][key]));
    assert!(moved.count() > 36);
    assert_eq!(later["snow"]["falling"], 10_000);

    // Ten ticks of panning are 40 world pixels, and 80 on screen.
    let (still, _) = folder.render("village --flakes 0 --ticks 10");
    let (panned, _) = folder.render("village --flakes 0 --ticks 10 --hold right@0..10");
    assert!((0..600).all(|y| (0..1200).all(|x| panned[(x, y)] == still[(x + 80, y)])));
}

#[test]
fn scenes_with_lying_snow_account_for_every_flake() {
    let folder = Folder::new();
    for scene in [
        "drifts --ticks 300 --wind 150",
        "drifts --flakes 300k --ticks 150",
        "village --ticks 70 --size 64x36",
    ] {
        let snow = &folder.render(scene).1["snow"];
        let [landed, settled, removed] =
            ["landed", "settled", "removed"].map(|key| snow[key].as_u64().unwrap());
        assert!(settled > 1000 && landed == settled + removed, "{scene}: {snow}");
    }
    let swept = &folder.render("drifts --ticks 100 --hold space@99..100").1["snow"];
    assert!(swept["settled"] == 0 && swept["removed"] == swept["landed"] && swept["landed"] != 0, "{swept}");
}

#[test]
fn snow_lands_on_a_picture_and_never_beneath_it() {
    let folder = Folder::new();
    let roof = RgbaImage::from_fn(200, 120, |_, y| {
        image::Rgba(if y == 60 { [200, 0, 0, 255] } else { [255, 255, 255, 0] })
    });
    roof.save_with_format(folder.path("Toît.PNG"), image::ImageFormat::Png).unwrap();
    let (picture, state) = folder.render("Toît.PNG --flakes 5k --ticks 200 --wind 900 --background black");
    assert_eq!(picture.dimensions(), (200, 120));
    assert!(state["snow"]["landed"].as_u64().unwrap() > 5000);
    assert!((62..120).all(|y| (0..200).all(|x| picture[(x, y)][2] == 0)));
    let still = folder.render("Toît.PNG --flakes 5k --ticks 200 --background black").0;
    assert!((0..200).all(|x| still[(x, 58)][2] > 200));

    assert_fails(folder.command("render Toît.PNG -o ./Toît.PNG").output().unwrap(), 2, "is the input");
}

#[test]
fn a_picture_that_is_too_large_is_named_with_a_size_that_works() {
    let folder = Folder::new();
    for (width, height, words) in [(9000, 10, "8192x9"), (7680, 4320, "6896x3879"), (20_000, 10, "8192x4")] {
        image::GrayImage::new(width, height).save(folder.path("big.bmp")).unwrap();
        let words = format!(
            "'big.bmp': at {width}x{height} pixels it is too large to snow on; scale it down to {words}"
        );
        assert_fails(folder.command("big.bmp").output().unwrap(), 1, &words);
    }
}

#[test]
fn a_photograph_is_upright_and_webp_opens() {
    use image::ImageEncoder;
    let folder = Folder::new();
    let picture =
        image::RgbImage::from_fn(64, 32, |x, _| if x < 32 { [255, 0, 0] } else { [0, 0, 255] }.into());
    let mut jpeg =
        image::codecs::jpeg::JpegEncoder::new(std::fs::File::create(folder.path("a.jpg")).unwrap());
    // One tag, which says to turn it clockwise.
    jpeg.set_exif_metadata(b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0".into())
        .unwrap();
    picture.write_with_encoder(jpeg).unwrap();
    let (upright, _) = folder.render("a.jpg --flakes 0");
    assert!(
        upright.dimensions() == (32, 24 + 64) && upright[(16, 40)][0] > 240 && upright[(16, 72)][2] > 240
    );
    // Editors cut tiles and frames from the pixels as they are stored.
    let map = r#"<map width="8" height="8" tilewidth="8" tileheight="8"><imagelayer><image source="a.jpg"/></imagelayer></map>"#;
    std::fs::write(folder.path("a.tmx"), map).unwrap();
    assert!(folder.render("a.tmx").0[(56, 4)][2] > 240);
    picture.save(folder.path("a.webp")).unwrap();
    assert_eq!(folder.render("a.webp --flakes 0").0[(60, 40)].0, [0, 0, 255, 255]);
}

#[test]
fn a_background_shows_in_every_scene_that_takes_it() {
    let folder = Folder::new();
    for scene in
        ["drifts", "gallery", "room", "platformer", "scroller", "digger", "snow --flakes 9", "crowd --npcs 1"]
    {
        let (picture, _) = folder.render(&format!("{scene} --size 900x500 --background #f0f"));
        assert!(picture.pixels().filter(|pixel| pixel.0 == [255, 0, 255, 255]).count() > 20_000, "{scene}");
    }
}

#[test]
fn a_flag_that_would_do_nothing_exits_with_2_and_says_where_it_applies() {
    let folder = Folder::new();
    for (line, words) in [
        ("snow --particles 5", "--particles has no effect here; it is for the effects workload"),
        ("village --npcs 5", "the crowd workload"),
        ("crowd --rotate", "the sprites workload"),
        ("bench tiles --sort y", "the sprites workload"),
        ("stress snow --alpha 1", "the sprites workload"),
        ("render a.tmx --map-size 5x5 -o a.png", "the tiles workload"),
        ("render a.toml --particles 5 -o a.png", "`bench` on an effect file"),
        ("bench gallery --particle-size 2", "the effects workload"),
        ("render room --fps 30 -o a.png", "an animation"),
        ("render a.tmx --frame 0 -o a.png", "a sheet or an atlas"),
        ("render sprites --flake-size 2 -o a.png", "add --flakes"),
        ("render village --background white -o a.png", "bare"),
        ("render sprites --wind 500 -o a.png", "snow or effects"),
        ("render room --size 832x640 --background white -o a.png", "bars"),
        ("bench room --vsync on", "add --window"),
        ("bench snow --flakes 5 --counts 1k,2k", "--counts sets it"),
        ("bench tiles --map-size 5x5 --counts 1k", "--counts sets it"),
        ("stress crowd --npcs 5", "finds the count itself"),
        ("adapters --baseline", "run a scene"),
    ] {
        assert_fails(folder.command(line).output().unwrap(), 2, words);
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn the_snow_workload_draws_all_its_flakes() {
    let (picture, _) = Folder::new().render("snow --size 800x600 --flakes 1k --ticks 100 --background #000");
    // Discs 4 wide at 0.8 opacity, less the few that overlap.
    let expected = 1000.0 * std::f32::consts::PI * 4.0 * 0.8;
    assert!((0.97..1.005).contains(&(ink(&picture) / expected)), "{}", ink(&picture) / expected);
}

#[test]
fn the_sprites_workload_follows_its_flags() {
    let folder = Folder::new();
    let render = |flags: &str| folder.render(&format!("sprites --size 900x700 --ticks 400 {flags}")).0;
    let covered = |picture: &RgbaImage| picture.pixels().filter(|pixel| pixel[2] > 0).count() as f32;
    let few = "--sprites 50 --sprite-size 10x20";
    let (plain, area) = (render(few), 50.0 * std::f32::consts::PI * 5.0 * 10.0);
    let turned = render(&format!("{few} --rotate"));
    assert!(
        turned != plain
            && [&plain, &turned].iter().all(|picture| (covered(picture) / area - 1.0).abs() < 0.05)
    );
    assert!((ink(&render(&format!("{few} --alpha 0.5"))) / ink(&plain) - 0.5).abs() < 0.02);

    let (unsorted, sorted) = (render("--sprites 2k"), render("--sprites 2k --sort y"));
    assert!(sorted != unsorted && covered(&sorted) == covered(&unsorted));
}

#[test]
fn completions_name_the_flags() {
    assert!(Folder::new().run("completions bash").contains("--flake-size"));
}

#[test]
fn with_no_display_it_says_so_measures_and_overwrites_nothing() {
    let folder = Folder::new();
    std::fs::write(folder.path("snowdrift-room.png"), "mine").unwrap();
    let output = folder.command("room --size 416x320").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("no display"));
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(printed.contains("median") && printed.contains("snowdrift-room-2.png"));
    assert_eq!(std::fs::read_to_string(folder.path("snowdrift-room.png")).unwrap(), "mine");
    assert!(ink(&image::open(folder.path("snowdrift-room-2.png")).unwrap().into_rgba8()) > 1000.0);
}

#[test]
fn wrong_calls_exit_with_2_and_name_the_cause() {
    let folder = Folder::new();
    let cases = [
        ("vilage", "there are: village"),
        ("--flakes lots", "whole number"),
        ("--flakes 1.000", "ambiguous"),
        ("bench --counts 1,000k", "ambiguous"),
        ("--flakes -5", "from 0 to 1,000,000,000"),
        ("--flakes 9999M", "from 0 to 1,000,000,000"),
        ("--flake-size NaN", "from 0.01 to 1024"),
        ("--flake-size 0", "from 0.01 to 1024"),
        ("--wind inf", "from -10000 to 10000"),
        ("--size 0x100", "WIDTHxHEIGHT"),
        ("--size 99999x99999", "from 1 to 16384"),
        ("--backend glide", "vulkan"),
        ("bench --frames 0", "from 1 to"),
        ("render room", "--output"),
        ("render room -o picture.bmp", ".png"),
        ("render room -o a.png --frames 5", ".gif or .apng"),
        ("render room -o a.gif --fps 60", "at most 50 frames"),
        ("render room -o a.png --hold jump@0..9", "no key is called 'jump'"),
        ("render room -o a.png --state ./a.png", "same file"),
    ];
    for (line, words) in cases {
        assert_fails(folder.command(line).output().unwrap(), 2, words);
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn failures_exit_with_1_and_leave_files_alone() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("folder.png")).unwrap();
    std::fs::write(folder.path("old.png"), "mine").unwrap();
    let cases = [
        ("render room -o missing/a.png", "cannot write 'missing/a.png'"),
        (
            "render old.png -o new.png",
            "cannot open 'old.png': it is not a PNG, JPEG, WebP, GIF or BMP picture",
        ),
        ("absent.png", "cannot open 'absent.png'"),
        ("render room -o folder.png", "it is a folder"),
        ("render room -o old.png --state missing/a.json", "cannot write 'missing/a.json'"),
        // Found before the run, which would otherwise take days.
        ("bench --frames 10M --json missing/a.json", "cannot write"),
        ("render room -o old.png --adapter voodoo", "no adapter's name contains 'voodoo'"),
        ("render room -o old.png --baseline --size 9000x10", "from 1 to 8192"),
    ];
    for (line, words) in cases {
        assert_fails(folder.command(line).output().unwrap(), 1, words);
    }
    assert_fails(folder.command("bench").env("WGPU_ADAPTER_NAME", "voodoo").output().unwrap(), 1, "voodoo");
    assert_eq!(
        (std::fs::read_to_string(folder.path("old.png")).unwrap().as_str(), folder.file_count()),
        ("mine", 2)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_it_says_what_to_install() {
    let folder = Folder::new();
    for line in ["--backend vulkan", "adapters --backend vulkan"] {
        let mut command = folder.command(line);
        command
            .env("VK_ICD_FILENAMES", folder.path("none.json"))
            .env("VK_DRIVER_FILES", folder.path("none.json"));
        assert_fails(command.output().unwrap(), 1, "apt-get install mesa-vulkan-drivers");
    }
}
