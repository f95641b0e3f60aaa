//! Runs each example as a reader would. With `SAVE_PICTURES` set, it also renews their pictures in the manual.

use std::path::PathBuf;
use std::process::Command;

use snowdrift::image::{self, RgbImage, imageops};

use crate::cli::Folder;
use crate::desktop::{Desktop, PixelTest};

const SIZE: (usize, usize) = (1280, 720);
const WHITE: PixelTest = |color| color.iter().all(|&channel| channel > 200);

fn example(name: &str, folder: &Folder) -> Command {
    // With the tests' own features, this finds it already built.
    let features: &[&str] = if cfg!(feature = "gamepad") { &["--all-features"] } else { &[] };
    let mut build = Command::new(env!("CARGO"));
    let built =
        build.args(["build", "--message-format=json", "--example", name]).args(features).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let mut messages = serde_json::Deserializer::from_slice(&built.stdout).into_iter::<serde_json::Value>();
    let program = messages.find_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from));
    let mut command = Command::new(program.unwrap());
    command.current_dir(folder.path("")).env("WINIT_X11_SCALE_FACTOR", "1");
    command
}

fn in_a_window(name: &str) -> Desktop {
    let folder = Folder::new();
    let command = example(name, &folder);
    Desktop::run(folder, command, SIZE)
}

fn saved_by(name: &str) -> RgbImage {
    let folder = Folder::new();
    let output = example(name, &folder).env_remove("DISPLAY").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let picture = image::open(folder.path(&format!("{name}.png"))).unwrap().into_rgb8();
    keep(name, &picture);
    picture
}

fn keep(name: &str, picture: &RgbImage) {
    if std::env::var_os("SAVE_PICTURES").is_some() {
        imageops::thumbnail(picture, 640, 360).save(format!("docs/images/examples/{name}.png")).unwrap();
    }
}

fn keep_screen(name: &str, desktop: &mut Desktop) {
    assert!(desktop.is_running());
    keep(name, &RgbImage::from_raw(SIZE.0 as u32, SIZE.1 as u32, desktop.screen().concat()).unwrap());
}

/// Waits until the screen has changed in more than `pixels` places.
fn until_it_moves(desktop: &mut Desktop, pixels: usize) {
    let earlier = desktop.screen();
    desktop.until("it moves", |desktop| {
        desktop.screen().iter().zip(&earlier).filter(|(now, then)| now != then).count() > pixels
    });
}

fn share(picture: &RgbImage, [x, y, width, height]: [u32; 4], test: PixelTest) -> f32 {
    let part = imageops::crop_imm(picture, x, y, width, height).to_image();
    part.pixels().filter(|pixel| test(pixel.0)).count() as f32 / (width * height) as f32
}

#[test]
fn each_is_run_here_and_pictured_in_the_manual() {
    let manual = include_str!("../../docs/examples.md");
    for file in std::fs::read_dir("examples").unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let picture = format!("images/examples/{name}.png");
        assert!(include_str!("examples.rs").contains(&format!("fn {name}_")), "{name} is not run");
        assert!(
            manual.contains(&picture) && std::fs::exists(format!("docs/{picture}")).unwrap(),
            "{name} has no picture"
        );
    }
}

#[test]
fn first_snow_shows_a_house_under_falling_snow_in_25_lines() {
    assert!(include_str!("../../examples/first_snow.rs").lines().count() <= 25);
    let mut desktop = in_a_window("first_snow");
    desktop.until("the red door shows", |desktop| {
        desktop.share(640..740, 430..540, |[red, green, _]| red > 120 && green < 80) > 0.2
    });
    desktop.until("snow shows", |desktop| desktop.brightness(0..300, 0..700) > 0.005);
    until_it_moves(&mut desktop, 20_000);
    keep_screen("first_snow", &mut desktop);
}

#[test]
fn animation_has_a_fox_that_jumps_and_runs() {
    let fox: PixelTest = |[red, green, blue]| red > 220 && (90..170).contains(&green) && blue < 70;
    let mut desktop = in_a_window("animation");
    desktop.until("it stands", |desktop| desktop.share(540..740, 490..690, fox) > 0.03);
    desktop.until("it jumps", |desktop| {
        desktop.xdotool("key space");
        desktop.share(540..740, 240..440, fox) > 0.03
    });
    keep_screen("animation", &mut desktop);
    desktop.xdotool("keydown Left");
    desktop.until("it runs to the left", |desktop| desktop.share(0..200, 490..690, fox) > 0.03);
}

#[test]
fn tile_map_takes_an_edit_and_scrolls() {
    let mut desktop = in_a_window("tile_map");
    desktop.until("the sea shows", |desktop| {
        desktop.share(0..1280, 0..720, |[red, _, blue]| red < 70 && blue > 120) > 0.5
    });
    let lighthouse = |desktop: &mut Desktop| {
        desktop.share(544..640, 264..360, |[red, green, _]| red > 180 && green < 90) > 0.01
    };
    assert!(!lighthouse(&mut desktop));
    desktop.xdotool("mousemove 590 310 sleep 0.3 click 1");
    desktop.until("a lighthouse is built", lighthouse);
    keep_screen("tile_map", &mut desktop);
    desktop.xdotool("keydown Down");
    desktop.until("it is left behind", |desktop| !lighthouse(desktop));
}

#[test]
fn effect_follows_the_pointer() {
    let warm: PixelTest = |[red, _, blue]| red > blue.saturating_add(60);
    let mut desktop = in_a_window("effect");
    desktop.xdotool("mousemove 640 680 sleep 2");
    desktop.until("sparks fly", |desktop| desktop.share(540..740, 300..600, warm) > 0.1);
    keep_screen("effect", &mut desktop);
    desktop.xdotool("mousemove 100 700");
    desktop.until("they follow", |desktop| desktop.share(50..150, 500..680, warm) > 0.1);
}

#[test]
fn custom_shader_ripples_the_reflection_alone() {
    let lamplight: PixelTest = |[red, _, blue]| red > blue.saturating_add(20) && red > 110;
    let mut desktop = in_a_window("custom_shader");
    desktop.until("the house is mirrored", |desktop| desktop.share(520..640, 440..520, lamplight) > 0.05);
    let shore = desktop.screen()[..SIZE.0 * 420].to_vec();
    until_it_moves(&mut desktop, 20_000);
    assert!(desktop.screen()[..shore.len()] == shore);
    keep_screen("custom_shader", &mut desktop);
}

#[test]
fn no_window_saves_heaps() {
    let picture = saved_by("no_window");
    assert!(share(&picture, [0, 660, 60, 20], |[.., blue]| blue > 200) > 0.9);
    assert!(share(&picture, [200, 300, 880, 100], |color| color == [0xff, 0xb3, 0x47]) > 0.2);
}

#[test]
fn own_pass_has_its_trees_under_snow_and_text() {
    let picture = saved_by("own_pass");
    assert!(share(&picture, [300, 300, 680, 200], |[red, green, blue]| green > red && green > blue) > 0.3);
    assert!(share(&picture, [800, 0, 480, 150], WHITE) > 0.005);
    assert!(share(&picture, [32, 40, 600, 30], |color| color == [0xff, 0xe2, 0xa8]) > 0.2);
}

#[test]
fn egui_panel_keeps_to_its_panel_and_follows_its_slider() {
    let mut desktop = in_a_window("egui_panel");
    let dusk: PixelTest = |[_, green, blue]| blue > green.saturating_add(20);
    desktop.until("the scene shows", |desktop| desktop.share(300..1200, 50..650, dusk) > 0.7);
    until_it_moves(&mut desktop, 20_000);
    assert_eq!(desktop.share(0..200, 200..700, |[red, _, blue]| red == blue && red < 60), 1.0);
    keep_screen("egui_panel", &mut desktop);
    desktop.xdotool("mousemove 90 42 sleep 0.3 mousedown 1 sleep 0.3 mousemove 100 42 sleep 0.3 mouseup 1");
    desktop.until("the snow thickens", |desktop| desktop.share(300..1200, 50..650, WHITE) > 0.6);
    assert_eq!(desktop.share(0..200, 200..700, WHITE), 0.0);
}

#[test]
fn plain_wgpu_turns_its_stars_at_any_size() {
    let mut desktop = in_a_window("plain_wgpu");
    desktop.until("stars show", |desktop| (0.1..0.8).contains(&desktop.brightness(200..1080, 0..720)));
    until_it_moves(&mut desktop, 200_000);
    keep_screen("plain_wgpu", &mut desktop);
    desktop.xdotool("windowsize --sync WINDOW 1 1 sleep 0.3 windowsize --sync WINDOW 400 300");
    desktop.until("they fill a smaller window", |desktop| {
        desktop.brightness(50..350, 0..300) > 0.1 && desktop.brightness(400..900, 0..700) == 0.0
    });
}
