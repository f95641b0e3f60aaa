//! The three games, played from the command line and judged by their pictures.

use serde_json::{Value, json};
use snowdrift::image::{self, GenericImageView, RgbaImage, imageops};

use crate::cli::Folder;

fn cell(sheet: &str, side: u32, column: u32, row: u32) -> RgbaImage {
    let sheet = image::open(format!("assets/{sheet}.png")).unwrap();
    sheet.view(column * side, row * side, side, side).to_image()
}

/// Whether every opaque pixel of `art` shows, with its corner at (`x`, `y`).
fn shows(picture: &RgbaImage, art: &RgbaImage, x: u32, y: u32) -> bool {
    let mut opaque = art.enumerate_pixels().filter(|(.., pixel)| pixel[3] == 255).peekable();
    opaque.peek().is_some() && opaque.all(|(across, down, pixel)| picture[(x + across, y + down)] == *pixel)
}

fn corner(actor: &Value) -> (u32, u32) {
    ["x", "y"].map(|axis| actor[axis].as_f64().unwrap() as u32).into()
}

#[test]
fn the_platformers_hero_shows_the_frame_of_its_state() {
    let folder = Folder::new();
    // A frame lasts 3.6 ticks, and a clip's first tick shows its first frame.
    let cases = [
        ("--ticks 9", "idle", (0, 0), false),
        ("--ticks 9 --hold right@0..9", "run", (2, 1), false),
        ("--ticks 21 --hold right@0..9 --hold left@20..21", "run", (0, 1), true),
        ("--ticks 16 --hold up@0..1", "jump", (4, 2), false),
        ("--ticks 48 --hold up@0..48", "jump", (1, 2), false),
        ("--ticks 45 --hold c@0..45", "celebrate", (1, 3), false),
        ("--ticks 300 --hold left@0..100 --hold right@100..300", "die", (11, 4), true),
        ("--ticks 201 --hold left@0..100 --hold space@200..201", "idle", (0, 0), false),
    ];
    for (flags, clip, (column, row), flipped) in cases {
        let (picture, state) = folder.render(&format!("platformer --flakes 0 {flags}"));
        let (hero, art) = (&state["actors"][0], cell("platformer/hero", 64, column, row));
        assert_eq!([&hero["kind"], &hero["state"]], ["player", clip], "{flags}");
        let (x, y) = corner(hero);
        // Between pixels, it lies on the nearer row.
        let art = if flipped { imageops::flip_horizontal(&art) } else { art };
        assert!(shows(&picture, &art, x, y) || shows(&picture, &art, x, y + 1), "{flags}");
    }
    let (picture, _) = folder.render("platformer --flakes 0 --ticks 9 --hold tab@0..1");
    assert!((0..5).all(|row| shows(
        &picture,
        &cell("platformer/hero", 64, 2 * row.min(1), row),
        160 + 104 * row,
        80
    )));
}

#[test]
fn the_scrollers_map_slides_two_pixels_a_tick_across_its_seam() {
    let folder = Folder::new();
    let at = |flags: &str| folder.render(&format!("scroller --flakes 0 {flags}"));
    // The map is 320 ticks long, and the waves are the same every 20.
    let (start, state) = at("--ticks 20");
    let above_the_exhaust = |picture: &RgbaImage| picture.view(0, 0, 224, 210).to_image();
    assert!(
        above_the_exhaust(&start) == above_the_exhaust(&at("--ticks 340").0) && start != at("--ticks 40").0
    );
    assert_eq!(corner(&state["actors"][0]), (96, 192));
    assert!(shows(&start, &cell("scroller/plane", 32, 0, 1), 96, 192));

    // Clouds pass twice as fast, so they are the pixels that differ.
    for tick in [101, 318, 320] {
        let [before, after] = [tick, tick + 1].map(|tick| at(&format!("--ticks {tick}")).0);
        let same_after = |rows| {
            (0..224 * 180)
                .filter(|at| before[(at % 224, at / 224)] == after[(at % 224, at / 224 + rows)])
                .count()
        };
        assert!(
            same_after(2) > 224 * 180 * 6 / 10
                && same_after(2) > same_after(0).max(same_after(1)).max(same_after(3)),
            "{tick}"
        );
    }

    let (_, state) = at("--ticks 10 --hold left@0..10 --hold right@0..4 --hold up@0..2 --hold down@4..10");
    assert_eq!(corner(&state["actors"][0]), (66, 192));
}

#[test]
fn the_digger_digs_scores_and_meets_its_enemies() {
    let folder = Folder::new();
    let kinds = |ticks| {
        let (_, state) = folder.render(&format!("digger --ticks {ticks}"));
        Value::from_iter(state["actors"].as_array().unwrap().iter().map(|actor| actor["kind"].clone()))
    };
    assert_eq!([kinds(24), kinds(25)], [json!(["player"]), json!(["player", "nose"])]);
    assert_eq!(kinds(150), json!(["player", "nose", "nose", "cucumber"]));

    let (before, _) = folder.render("digger --flakes 0");
    let (after, state) = folder.render("digger --flakes 0 --ticks 24 --hold right@0..12 --hold up@12..24");
    assert_eq!([&state["score"], &state["lives"]], [25, 3]);
    let (fruit, mole) = (cell("digger/tiles", 24, 0, 2), cell("digger/actors", 24, 0, 0));
    assert!(shows(&before, &fruit, 11 * 24, 12 * 24) && shows(&before, &mole, 9 * 24, 13 * 24));
    assert!(shows(&after, &mole, 11 * 24, 12 * 24) && shows(&after, &fruit, 12 * 24, 12 * 24));
    // The earth that it dug through is now a dark tunnel, and the score has changed.
    assert!(after[(11 * 24 + 12, 13 * 24 + 12)][0] < before[(11 * 24 + 12, 13 * 24 + 12)][0]);
    assert!(after.view(0, 0, 70, 20).to_image() != before.view(0, 0, 70, 20).to_image());
}
