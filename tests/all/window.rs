//! The command in a real window.

use crate::cli::Folder;
use crate::desktop::{Desktop, PixelTest, SCREEN, start_server};

#[test]
fn a_window_takes_keys_survives_resizing_and_hiding_and_exits_on_escape() {
    let mut desktop = Desktop::open("snow", "--size 400x300 --flakes 1k --vsync off", "1");
    desktop.until("light snow shows", |desktop| (0.03..0.2).contains(&desktop.brightness(0..400, 0..250)));
    let earlier = desktop.screen();
    desktop.until("it moves", |desktop| desktop.screen() != earlier);

    desktop.xdotool("key equal");
    desktop.until("the snow thickens", |desktop| desktop.brightness(0..400, 0..250) > 0.5);

    desktop.xdotool("windowsize --sync WINDOW 1 1 sleep 0.3 windowsize --sync WINDOW 901 601");
    desktop.until("snow fills the larger window", |desktop| desktop.brightness(800..900, 450..550) > 0.1);

    desktop.xdotool("windowunmap --sync WINDOW");
    desktop.until("it is hidden", |desktop| desktop.brightness(0..400, 0..250) == 0.0);
    desktop.xdotool("windowmap --sync WINDOW");
    desktop.until("it shows again", |desktop| desktop.brightness(0..400, 0..250) > 0.1);
    desktop.escape();
}

#[test]
fn the_mouse_draws_a_ledge_that_catches_snow_and_erases_it_again() {
    let mut desktop = Desktop::open("drifts", "--size 640x400 --flakes 4k --flake-size 0.1", "1");
    desktop.until("the lettering shows", |desktop| desktop.brightness(160..480, 80..120) > 0.1);
    // In open sky, above the tree.
    let on_the_ledge = |desktop: &mut Desktop| desktop.brightness(540..560, 53..58);
    assert!(on_the_ledge(&mut desktop) < 0.2);
    desktop.xdotool("mousemove 510 62 sleep 0.5 mousedown 1 sleep 0.5 mousemove 590 62 sleep 0.5 mouseup 1 mousemove 5 390");
    desktop.until("snow heaps up on it", |desktop| on_the_ledge(desktop) > 0.9);
    desktop.xdotool("mousemove 510 62 sleep 0.5 mousedown 3 sleep 0.5 mousemove 590 62 sleep 0.5 mouseup 3 mousemove 5 390");
    desktop.until("the heap falls", |desktop| on_the_ledge(desktop) < 0.2);
    desktop.escape();
}

#[test]
fn the_village_fills_a_high_density_window_and_follows_the_mouse() {
    let mut desktop = Desktop::open("village", "--size 640x400 --flakes 0", "1.25");
    assert!(desktop.xdotool("getwindowgeometry WINDOW").contains("800x500"));
    desktop.until("the village shows", |desktop| desktop.brightness(700..800, 300..450) > 0.01);

    // Walkers change a few pixels in a hundred; only the camera changes most of them.
    let moved_since = |earlier: Vec<[u8; 3]>| {
        move |desktop: &mut Desktop| {
            desktop.screen().iter().zip(&earlier).filter(|(now, then)| now != then).count() > 200_000
        }
    };
    let dragged = moved_since(desktop.screen());
    desktop.xdotool("mousemove 400 250 mousedown 1 sleep 0.5 mousemove 330 210");
    desktop.until("a drag pans", dragged);
    let zoomed = moved_since(desktop.screen());
    desktop.xdotool("mouseup 1 click 4");
    desktop.until("the wheel zooms", zoomed);
    desktop.escape();
}

#[test]
fn each_game_follows_the_arrows_in_a_window() {
    // A key, the part of the screen that it takes the player to, and a colour that only the player has there.
    let games: [(_, _, _, _, _, PixelTest); 3] = [
        ("platformer", "800x480", "Left", 40..64, 360..400, |[red, _, blue]| blue > 200 && red < 170),
        ("scroller", "448x448", "Up", 192..256, 0..64, |color| color == [255, 252, 242]),
        ("digger", "456x360", "Left", 0..24, 312..336, |[red, green, _]| red > 220 && green > 150),
    ];
    for (game, size, key, columns, rows, is_player) in games {
        let mut desktop = Desktop::open(game, &format!("--size {size} --flakes 0"), "1");
        desktop.until("the game shows", |desktop| desktop.brightness(0..448, 0..360) > 0.01);
        let has_arrived =
            |desktop: &mut Desktop| desktop.share(columns.clone(), rows.clone(), is_player) > 0.02;
        assert!(!has_arrived(&mut desktop), "{game}");
        desktop.xdotool(&format!("keydown {key}"));
        desktop.until(&format!("the player of {game} arrives"), has_arrived);
        desktop.xdotool(&format!("keyup {key}"));
        desktop.escape();
    }
}

#[test]
fn the_tools_pause_step_take_a_screenshot_and_open_an_overlay() {
    let mut desktop = Desktop::open("snow", "--size 640x600 --flakes 3k", "1");
    desktop.until("snow shows", |desktop| desktop.brightness(0..640, 0..560) > 0.03);
    // Above the caption, whose frame time goes on changing.
    let snow = |desktop: &mut Desktop| desktop.screen()[..SCREEN.0 * 560].to_vec();
    let still = |desktop: &mut Desktop| {
        let before = snow(desktop);
        desktop.xdotool("sleep 0.4");
        before == snow(desktop)
    };
    desktop.xdotool("key F5");
    desktop.until("it pauses", still);
    let paused = snow(&mut desktop);
    desktop.xdotool("key F6");
    desktop.until("it makes one step", |desktop| snow(desktop) != paused && still(desktop));

    desktop.xdotool("key F12");
    let path = desktop.folder.path("snowdrift-snow.png");
    desktop.until("a screenshot is saved", |_| snowdrift::image::open(&path).is_ok());
    let (shot, screen) = (snowdrift::image::open(&path).unwrap().into_rgb8(), desktop.screen());
    assert!(
        shot.enumerate_pixels()
            .take(640 * 560)
            .all(|(x, y, pixel)| pixel.0 == screen[y as usize * SCREEN.0 + x as usize])
    );

    desktop.xdotool("key F3");
    let grey = |desktop: &mut Desktop| desktop.share(20..280, 20..300, |[red, ..]| (5..80).contains(&red));
    desktop.until("the overlay opens", |desktop| grey(desktop) > 0.6);
    desktop.xdotool("key F3");
    desktop.until("it closes", |desktop| grey(desktop) < 0.3);
    desktop.escape();
}

#[test]
fn bench_measures_in_a_window_and_closes_it() {
    let folder = Folder::new();
    let (_server, display) = start_server(&folder, SCREEN);
    let mut bench = folder
        .command("bench room --window --size 320x200 --frames 12 --warmup 3 --hold space@0..2 --json -");
    let output = bench.env("DISPLAY", display).env("WINIT_X11_SCALE_FACTOR", "1.25").output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(output.status.success() && result["settings"]["window"] == true && result["partial"] == false);
    assert_eq!([&result["frames"], &result["settings"]["width"]], [12, 400]);
    assert!(result["cpu_ms"]["p50"].as_f64() < result["frame_ms"]["p50"].as_f64());
}

#[test]
fn an_effect_file_reloads_on_save_and_a_broken_one_leaves_the_last_good_effect() {
    let folder = Folder::new();
    let file = |color: &str| {
        format!(
            "version = 1\n[[emitter]]\nburst = 1\nlife = 3000\nsize = 200\noffset = [0, -130]\nopacity = 1\ncolor = '{color}'\n"
        )
    };
    let save =
        |desktop: &Desktop, text: &str| std::fs::write(desktop.folder.path("live.toml"), text).unwrap();
    std::fs::write(folder.path("live.toml"), file("#0f0")).unwrap();
    let mut desktop = Desktop::open_in(folder, "live.toml", "--size 400x350", "1");
    let disc = |desktop: &mut Desktop, test| desktop.share(150..250, 130..230, test) > 0.99;
    let banner =
        |desktop: &mut Desktop| desktop.share(0..400, 0..16, |color| color == [0xa0, 0x18, 0x30]) > 0.5;
    desktop.until("it is green", |desktop| disc(desktop, |color| color == [0, 255, 0]));
    save(&desktop, &file("#0000ff"));
    desktop.until("the living particle turns blue", |desktop| disc(desktop, |color| color == [0, 0, 255]));
    save(&desktop, &file("green"));
    desktop.until("the error shows", banner);
    assert!(disc(&mut desktop, |color| color == [0, 0, 255]));
    save(&desktop, &file("#f00"));
    desktop.until("it recovers", |desktop| !banner(desktop) && disc(desktop, |color| color == [255, 0, 0]));
    desktop.escape();
}

#[test]
fn a_map_follows_the_saves_of_its_picture_and_outlives_a_broken_one() {
    let folder = Folder::new();
    let paint = |folder: &Folder, color| {
        let picture = snowdrift::image::RgbImage::from_pixel(64, 64, snowdrift::image::Rgb(color));
        picture.save(folder.path("sky.png")).unwrap();
    };
    let map = r#"<map width="1" height="1" tilewidth="64" tileheight="64">
        <imagelayer><image source="Sky.PNG"/></imagelayer></map>"#;
    std::fs::write(folder.path("live.tmx"), map).unwrap();
    paint(&folder, [0, 255, 0]);
    let mut desktop = Desktop::open_in(folder, "live.tmx", "--size 400x350", "1");
    let middle = |desktop: &mut Desktop, test| desktop.share(150..250, 130..230, test) > 0.99;
    desktop.until("it is green", |desktop| middle(desktop, |color| color == [0, 255, 0]));
    paint(&desktop.folder, [0, 0, 255]);
    desktop.until("it turns blue", |desktop| middle(desktop, |color| color == [0, 0, 255]));
    std::fs::write(desktop.folder.path("live.tmx"), &map[..40]).unwrap();
    desktop.until("the error shows", |desktop| {
        desktop.share(0..400, 0..16, |color| color == [0xa0, 0x18, 0x30]) > 0.5
    });
    assert!(middle(&mut desktop, |color| color == [0, 0, 255]));
    desktop.escape();
}

#[test]
fn composed_sprites_and_light_have_their_colours_in_a_window() {
    let blue: PixelTest = |[red, _, blue]| blue == 200 && red < 120;
    let warm: PixelTest = |[red, _, blue]| red > blue.saturating_add(60);
    for (scene, flags, test) in [("sprites", "--sprites 5k", blue), ("effects", "--particles 50k", warm)] {
        let mut desktop = Desktop::open(scene, &format!("--size 400x300 {flags}"), "1");
        desktop.until(scene, |desktop| desktop.share(50..350, 50..200, test) > 0.08);
        desktop.escape();
    }
}

#[test]
fn a_checkerboard_stays_crisp_at_scale_factor_1_25_at_4k_and_after_being_hidden() {
    let folder = Folder::new();
    let board = snowdrift::image::GrayImage::from_fn(64, 64, |x, y| [255 * ((x + y) % 2) as u8].into());
    board.save(folder.path("board.png")).unwrap();
    let map = r#"<map width="1" height="1" tilewidth="799" tileheight="499">
        <imagelayer repeatx="1" repeaty="1"><image source="board.png"/></imagelayer></map>"#;
    std::fs::write(folder.path("board.tmx"), map).unwrap();
    let mut command = folder.command("board.tmx --size 640x400 --baseline");
    command.env("WINIT_X11_SCALE_FACTOR", "1.25");
    let mut desktop = Desktop::run(folder, command, (3840, 2160));

    // All of the window but its caption.
    let is_crisp = |width: usize, height: usize| {
        move |desktop: &mut Desktop| {
            let screen = desktop.screen();
            let expected = |x: usize, y: usize| [screen[0][0] ^ (255 * ((x + y) % 2) as u8); 3];
            screen[0][0].is_multiple_of(255)
                && (0..height * 9 / 10).all(|y| (0..width).all(|x| screen[y * 3840 + x] == expected(x, y)))
        }
    };
    desktop.until("it is crisp at 800x500", is_crisp(800, 500));
    // Once it has been panned, the viewer keeps its zoom.
    desktop.xdotool("keydown Right sleep 0.3 keyup Right sleep 0.3 windowsize --sync WINDOW 3840 2160");
    desktop.until("it is crisp at 4K", is_crisp(3840, 2160));
    // X has no window of 0x0. The nearest are one of 1x1, and one that is not mapped.
    desktop.xdotool("windowsize --sync WINDOW 1 1 windowunmap --sync WINDOW");
    desktop.until("it is hidden", |desktop| desktop.brightness(0..99, 0..99) == 0.0);
    desktop.xdotool("windowmap --sync WINDOW sleep 0.3 windowsize --sync WINDOW 1001 703");
    desktop.until("it is crisp at an odd size", is_crisp(1001, 703));
    desktop.escape();
}
