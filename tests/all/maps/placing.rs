//! Where and how large Tiled draws things.

use super::*;

fn sized(attributes: &str, cell: (u32, u32), layers: &str) -> String {
    format!(r#"<map {attributes} tilewidth="{}" tileheight="{}">{TILESET}{layers}</map>"#, cell.0, cell.1)
}

#[test]
fn a_hexagon_loses_a_pixel_only_if_its_slopes_would_differ() {
    let rig = &mut Rig::new(4, 4);
    for (length, side, cell, pitch) in
        [(9, 3, 9.0, 6.0), (9, 4, 8.0, 6.0), (8, 3, 7.0, 5.0), (8, 4, 8.0, 6.0)]
    {
        for (axis, size, along) in [("x", (length, 7), ivec2(1, 0)), ("y", (7, length), ivec2(0, 1))] {
            let attributes = format!(
                r#"orientation="hexagonal" width="2" height="2" staggeraxis="{axis}" hexsidelength="{side}""#
            );
            let map = load(rig, &sized(&attributes, size, &csv("0,0"))).unwrap();
            let (along, across, rect) =
                (along.as_vec2(), 1.0 - along.as_vec2(), map.layers[0].tiles.cell_rect(along));
            assert_eq!(rect, Rect { min: along * pitch + across * 3.0, size: along * cell + across * 6.0 });
            assert_eq!(map.bounds.size, along * (pitch + cell) + across * 15.0);
        }
    }
}

/// The corners are those in tmxrasterizer's pictures.
#[test]
fn isometric_cells_with_odd_sides_lie_on_the_pixels_that_tiled_gives_them() {
    let rig = &mut Rig::new(24, 16);
    for (cell, corners) in [
        ((14, 7), [(0, 4), (7, 7)]),
        ((13, 8), [(0, 4), (7, 8)]),
        ((13, 7), [(0, 4), (7, 7)]),
        ((9, 5), [(0, 2), (5, 4)]),
    ] {
        let map =
            load(rig, &sized(r#"orientation="isometric" width="2" height="1""#, cell, &csv("1,1"))).unwrap();
        assert_eq!(map.bounds.min, vec2(0.0, 0.0));
        assert_eq!(rig.draw(|frame| map.draw(frame)), tiles_at(rig, &corners), "{cell:?}");
        assert_eq!(
            rig.draw(|frame| frame.sprites(map.layers[0].sprites())),
            tiles_at(rig, &corners),
            "{cell:?}"
        );
    }
}

#[test]
fn the_command_rounds_half_a_pixel_right_and_down() {
    let folder = Folder::new();
    std::fs::write(folder.path("tiles.png"), page_png()).unwrap();
    for layer in [
        r#"<objectgroup><object gid="1" x="0.5" y="4.5"/></objectgroup>"#.into(),
        csv("1,0").replace("<layer", r#"<layer offsetx="0.5" offsety="0.5""#),
    ] {
        std::fs::write(folder.path("a.tmx"), tmx(PLAIN, &layer).replace("art/", "")).unwrap();
        let image = folder.render("a.tmx").0;
        // A coarser rasteriser loses the nudge that breaks the tie.
        let shift = u32::from(crate::rig::places_corners_finely());
        assert_eq!(
            [image[(4 - 4 * shift, 0)], image[(shift, shift)], image[(3 + shift, 2 + shift)]],
            [Rgba([0; 4]), page()[(0, 0)], page()[(3, 2)]]
        );
    }
}

#[test]
fn x_and_y_move_a_tile_layer_by_cells_and_an_image_layer_without_an_offset_by_pixels() {
    let rig = &mut Rig::new(12, 12);
    let moved = tmx(PLAIN, &csv("1,0").replace("<layer", r#"<layer x="1" y="2""#));
    assert_eq!(picture(rig, &moved), tiles_at(rig, &[(4, 8)]));
    assert_eq!(load(rig, &moved).unwrap().layers[0].tiles.get(ivec2(1, 2)), Some(Tile::new(1)));
    for (offset, origin) in [("", vec2(3.0, 5.0)), (r#"offsetx="1" offsety="2""#, vec2(1.0, 2.0))] {
        let image =
            format!(r#"<imagelayer x="3" y="5" {offset}><image source="art/tiles.png"/></imagelayer>"#);
        let map = load(rig, &tmx(PLAIN, &image)).unwrap();
        assert_eq!((map.layers[0].tiles.origin, map.bounds.size), (origin, origin + vec2(8.0, 4.0)));
    }
}

#[test]
fn a_groups_blend_mode_is_not_its_layers() {
    let rig = &mut Rig::new(4, 4);
    let own = csv("1,2").replace("<layer", r#"<layer mode="multiply""#);
    for mode in ["add", "screen"] {
        let map =
            load(rig, &tmx(PLAIN, &format!(r#"<group mode="{mode}">{}{own}</group>"#, csv("1,2")))).unwrap();
        assert_eq!([map.layers[0].tiles.blend, map.layers[1].tiles.blend], [Blend::Alpha, Blend::Multiply]);
    }
}

#[test]
fn every_frame_is_drawn_at_the_size_of_the_animated_tile() {
    let rig = &mut Rig::new(12, 12);
    // The second frame is 2×1, so it is stretched 2 and 4 times, or twice each way to keep its shape.
    for (fill, lit) in [("stretch", [(2, 4), (5, 7)]), ("preserve-aspect-fit", [(2, 5), (5, 6)])] {
        let tileset = format!(
            r#"<tileset firstgid="3" fillmode="{fill}"><tileoffset x="1" y="0"/>
            <tile id="0" width="4" height="4"><image source="art/tiles.png"/>
            <animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>
            <tile id="1" width="2" height="1"><image source="art/tiles.png"/></tile></tileset>"#
        );
        let cells = csv("3,0").replace("<layer", r#"<layer y="1""#);
        for user in [&cells.repeat(2), r#"<objectgroup><object gid="3" y="8"/></objectgroup>"#] {
            let mut map = load(rig, &tmx(PLAIN, &format!("{tileset}{user}"))).unwrap();
            map.set_time(0.15);
            let image = rig.draw(|frame| map.draw(frame));
            let found = Vec::from_iter(
                image.enumerate_pixels().filter(|pixel| *pixel.2 != BLACK).map(|(x, y, _)| (x, y)),
            );
            assert_eq!([found[0], found[found.len() - 1]], lit, "{fill} {user}");
        }
    }
}
