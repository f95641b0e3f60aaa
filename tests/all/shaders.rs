//! Users' own fragment functions.

use snowdrift::glam::{Vec2, Vec4, vec2, vec4};
use snowdrift::image::{Rgba, imageops};
use snowdrift::{Color, Filter, Frame, Picture, Sprite};

use crate::bad_input::assert_refused;
use crate::rig::*;

const NO_PARAMS: [Vec4; 4] = [Vec4::ZERO; 4];

#[test]
fn a_function_sees_the_picture_through_each_filter() {
    let mut rig = Rig::new(30, 30);
    let picture = rig.renderer.atlas.add(&pattern(12, 12, 80)).unwrap();
    let mut add = |body| {
        rig.renderer.shaders.add(&format!("fn shade(p: Pixel) -> vec4f {{ return {body}; }}")).unwrap()
    };
    let [same, resampled, mirrored] =
        ["p.color", "picture_at(p.uv) * p.tint", "picture_at(vec2f(1.0 - p.uv.x, p.uv.y)) * p.tint"]
            .map(&mut add);
    for filter in [Filter::Nearest, Filter::Linear, Filter::Sharp] {
        let sprite = Sprite::new(picture).scale(Vec2::splat(2.5)).filter(filter).tint(Color::hex(0xc0ffff));
        let plain = rig.draw(|frame| frame.sprite(sprite));
        let mut shaded =
            |shader| rig.draw(|frame| frame.shaded(shader, NO_PARAMS, |frame| frame.sprite(sprite)));
        assert!(shaded(same) == plain && difference(&shaded(resampled), &plain).0 <= 1, "{filter:?}");
        assert!(difference(&shaded(mirrored), &imageops::flip_horizontal(&plain)).1 < 0.5, "{filter:?}");
    }
}

#[test]
fn parameters_last_for_their_scope_and_any_name_is_free() {
    let mut rig = Rig::new(5, 1);
    let source = "\u{feff}struct View { atlas: f32 }\r\nfn rotate(view: View) -> f32 { return view.atlas; }\r\n\
        fn place() {}\r\n\
        fn shade(pixel: Pixel) -> vec4f { return vec4f(params[3].x, rotate(View(pixel.world.x)) / 255.0 * 2.0, floor(pixel.screen.x) / 255.0, 1.0); } // end";
    let shader = rig.renderer.shaders.add(source).unwrap();
    let dot = |x| Sprite::new(Picture::WHITE).at(vec2(x, 0.0));
    let batch = rig.renderer.batches.add([dot(3.0)]).unwrap();
    let red = |amount| [Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, vec4(amount, 0.0, 0.0, 0.0)];
    let fill = |frame: &mut Frame| {
        frame.sprite(dot(0.0));
        frame.shaded(shader, red(1.0), |frame| {
            frame.sprite(dot(1.0));
            frame.shaded(shader, red(0.0), |frame| frame.sprite(dot(2.0)));
            frame.batch(batch);
        });
        frame.sprite(dot(4.0));
    };
    let expected = [WHITE, Rgba([255, 3, 1, 255]), Rgba([0, 5, 2, 255]), Rgba([255, 7, 3, 255]), WHITE];
    assert_eq!(Vec::from_iter(rig.draw(fill).pixels().copied()), expected);

    rig.renderer.shaders.remove(shader);
    assert_refused(rig.draw_bytes(fill), "this shader was removed");
}

#[test]
fn faults_come_back_as_values_that_point_at_the_line() {
    let mut rig = Rig::new(1, 1);
    let good = "fn shade(pixel: Pixel) -> vec4f { return pixel.color; }";
    let cases = [
        ("fn shade(pixel: Pixel) -> vec4f {\n    return pixel.colour;\n}", "shader:2:18"),
        ("fn shade(pixel: Pixel) -> vec4f {\n\n    return pixel.uv;\n}", "3 │ │     return pixel.uv;"),
        ("", "defines `fn shade(pixel: Pixel) -> vec4f`"),
        ("fn shade(pixel: Pixel) -> vec4f {", "complete WGSL"),
        ("fn shade(uv: vec2f) -> vec4f { return vec4f(1.0); }", "defines `fn shade(pixel: Pixel)"),
        ("fn shade(pixel: Pixel) -> f32 { return 1.0; }", "defines `fn shade(pixel: Pixel)"),
        (&format!("{good} /*"), "does not compile"),
        (&format!("enable f16; {good} fn f() -> f16 {{ return 1.0h; }}"), "does not compile"),
        (&format!("{good} @group(3) @binding(0) var<uniform> time: f32;"), "no bindings"),
        (&format!("{good} override speed: f32;"), "overrides"),
        (&format!("{good} @vertex fn v() -> @builtin(position) vec4f {{ return vec4f(); }}"), "entry points"),
        (&format!("{good} const x = {}1;", "(".repeat(100_000)), "does not compile"),
        (&" ".repeat(2 << 20), "length in bytes"),
    ];
    for (source, words) in cases {
        assert_refused(rig.renderer.shaders.add(source), words);
    }
    assert!(rig.renderer.shaders.add(good).is_ok() && rig.gpu.wait().is_ok());
}

#[test]
fn a_pointer_to_a_whole_variable_can_be_passed_and_one_to_a_part_is_refused() {
    let mut rig = Rig::new(1, 1);
    let source = |argument: &str| {
        format!(
            "fn fill(place: ptr<function, f32>) {{ *place = 1.0; }}
            fn shade(pixel: Pixel) -> vec4f {{
                var whole = 0.0;
                var parts = array(0.0, 0.0);
                for (var i = 0; i < 2; i++) {{ if i == 1 {{ fill({argument}); }} }}
                return vec4f(whole);
            }}"
        )
    };
    let shader = rig.renderer.shaders.add(&source("&whole")).unwrap();
    let picture =
        rig.draw(|frame| frame.shaded(shader, NO_PARAMS, |frame| frame.sprite(Sprite::new(Picture::WHITE))));
    assert_eq!(picture[(0, 0)], WHITE);
    for part in ["&parts[1]", "&parts[i]"] {
        assert_refused(
            rig.renderer.shaders.add(&source(part)),
            "line 5 passes a pointer to part of a variable",
        );
    }
}
