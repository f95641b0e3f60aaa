//! Maps that lie farther out than `f32` tells pixels apart.

use snowdrift::glam::{DVec2, I64Vec2, i64vec2};

use super::*;
use crate::desktop::Desktop;

/// An infinite map with two cells at `cell`, and an object a few pixels from `pixel`.
fn far_map(orientation: &str, cell: I64Vec2, pixel: I64Vec2) -> String {
    let chunk = csv(&format!(r#"<chunk x="{}" y="{}" width="2" height="1">1,2</chunk>"#, cell.x, cell.y));
    let objects =
        format!(r#"<objectgroup><object gid="1" x="{}" y="{}"/></objectgroup>"#, pixel.x + 25, pixel.y + 19);
    let attributes = format!(r#"orientation={orientation} height="1" infinite="1""#);
    tmx(&attributes, &(chunk + &objects))
}

#[test]
fn the_command_renders_a_map_the_same_at_any_distance() {
    let folder = Folder::new();
    std::fs::write(folder.path("tiles.png"), page_png()).unwrap();
    for (orientation, pitch) in [
        (r#""orthogonal""#, i64vec2(4, 4)),
        (r#""isometric""#, i64vec2(4, 4)),
        (r#""staggered" staggeraxis="y""#, i64vec2(4, 2)),
        (r#""hexagonal" staggeraxis="x" hexsidelength="2""#, i64vec2(3, 4)),
    ] {
        let [near, far @ ..] =
            [i64vec2(0, 0), i64vec2(8_388_592, -8_388_608), i64vec2(-1_000_000, 7_999_984)].map(|cell| {
                std::fs::write(
                    folder.path("a.tmx"),
                    far_map(orientation, cell, cell * pitch).replace("art/", ""),
                )
                .unwrap();
                folder.render("a.tmx").0
            });
        assert!(near.pixels().filter(|pixel| pixel[3] > 0).count() > 40, "{orientation}");
        assert!(far.iter().all(|far| *far == near), "{orientation}");
    }
}

#[test]
fn moving_the_origin_brings_far_cells_and_objects_near_and_loses_nothing() {
    let rig = &mut Rig::new(32, 20);
    let cell = i64vec2(7_999_984, -5_000_000);
    let mut map = load(rig, &far_map(r#""orthogonal""#, cell, cell * 4)).unwrap();
    let corner = map.layers[0].tiles.cell_corner(cell.as_ivec2());
    assert_eq!((corner, map.center()), ((cell * 4).as_dvec2(), corner + 32.0));
    for origin in [map.center(), DVec2::splat(-3e9), corner] {
        map.set_origin(origin);
    }
    assert_eq!((map.origin(), map.bounds), (corner, Rect::new(0.0, 0.0, 64.0, 64.0)));
    assert_eq!(map.layers[1].objects[0].position, vec2(25.0, 19.0));
    assert_eq!(map.layers[0].tiles.cell_at(vec2(5.0, 1.0)), cell.as_ivec2() + ivec2(1, 0));
    let mut expected = tiles_at(rig, &[(25, 15)]);
    imageops::replace(&mut expected, &page(), 0, 0);
    assert_eq!(rig.draw(|frame| map.draw(frame)), expected);
}

#[test]
fn parallax_moves_with_the_origin() {
    let rig = &mut Rig::new(16, 8);
    let mut map = load(rig, &tmx(PLAIN, &csv("1,0").replace("<layer", r#"<layer parallaxx="0.5""#))).unwrap();
    for origin in [DVec2::ZERO, DVec2::splat(1000.0)] {
        map.set_origin(origin);
        let image = rig.draw(|frame| {
            frame.camera(Camera::at(vec2(8.0, 4.0) - origin.as_vec2()));
            map.draw(frame);
        });
        assert_eq!(image, tiles_at(rig, &[(4, 0)]));
    }
}

#[test]
fn the_window_shows_a_far_map_and_pans_it_by_single_pixels() {
    let (folder, cell) = (Folder::new(), i64vec2(7_999_984, -8_000_000));
    std::fs::write(folder.path("tiles.png"), page_png()).unwrap();
    std::fs::write(folder.path("a.tmx"), far_map(r#""orthogonal""#, cell, cell * 4).replace("art/", ""))
        .unwrap();
    let mut desktop = Desktop::open_in(folder, "a.tmx", "--size 400x350", "1");
    // The map is five times enlarged, and starts at (40, 15).
    let shows_at = |x: usize| {
        move |desktop: &mut Desktop| desktop.share(x..x + 40, 15..35, |[_, _, blue]| blue == 200) == 1.0
    };
    desktop.until("the tiles show", shows_at(40));
    desktop
        .xdotool("mousemove 200 200 sleep 0.3 mousedown 1 sleep 0.3 mousemove 203 200 sleep 0.3 mouseup 1");
    desktop.until("they have moved", shows_at(43));
    desktop.escape();
}
