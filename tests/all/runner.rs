//! A `Game` run offscreen.

use snowdrift::app::{Context, Game, Key, Offscreen, Settings};
use snowdrift::glam::{uvec2, vec2};
use snowdrift::image::Rgba;
use snowdrift::{
    Blend, Color, Curve, DrawPath, EffectId, Emitter, Frame, Rect, Result, Shape, Snow, SnowId, Sprite, Wind,
    wgpu,
};

use crate::bad_input::assert_refused;
use crate::rig::difference;

/// A translucent pixel that the arrow keys move.
#[derive(Default)]
struct Dot {
    x: f32,
    presses: Vec<u64>,
}

impl Game for Dot {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.x += ctx.input.axis(Key::ArrowLeft, Key::ArrowRight);
        self.presses.extend(ctx.input.pressed(Key::ArrowRight).then_some(ctx.tick));
        ctx.particles.set_wind(Wind::breeze(if ctx.input.held(Key::KeyX) { f32::NAN } else { 0.0 }))
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite(Sprite::rect(Rect::new(self.x, 0.0, 1.0, 1.0)).tint(Color::rgba(200, 100, 0, 128)));
    }
}

fn dot() -> Offscreen<Dot> {
    let settings = Settings { size: uvec2(100, 1), background: Color::TRANSPARENT, ..Settings::default() };
    Offscreen::new(&settings, |_| Ok(Dot::default())).unwrap()
}

#[test]
fn scripted_keys_move_the_game_and_the_picture_has_straight_alpha() {
    let mut runner = dot();
    runner.hold(Key::ArrowRight, 2..50);
    runner.hold(Key::ArrowRight, 40..70);
    runner.hold(Key::ArrowRight, 90..95);
    runner.hold(Key::ArrowLeft, 100..110);
    runner.advance(200).unwrap();
    assert_eq!((runner.game().x, &runner.game().presses[..]), (63.0, &[2, 90][..]));

    let picture = runner.picture().unwrap();
    assert_eq!(picture[(63, 0)], Rgba([199, 100, 0, 128]));
    assert_eq!(picture.pixels().filter(|pixel| pixel.0 != [0; 4]).count(), 1);
}

#[test]
fn the_mouse_the_wheel_and_dropped_files_can_be_set_by_hand_and_last_one_step() {
    let mut runner = dot();
    runner.input().set_mouse(Some(vec2(1.0, 2.0)));
    runner.advance(1).unwrap();
    let input = runner.input();
    input.set_mouse(Some(vec2(5.0, 2.0)));
    input.turn_wheel(-2.0);
    input.drop_file("map.tmx".into());
    let seen = |ctx: Context<'_>| (ctx.input.mouse_motion().x, ctx.input.wheel(), ctx.input.dropped().len());
    assert_eq!(seen(runner.context()), (4.0, -2.0, 1));
    runner.advance(1).unwrap();
    assert_eq!(seen(runner.context()), (0.0, 0.0, 0));
}

#[test]
fn a_timed_frame_is_one_step() {
    let mut runner = dot();
    let timing = runner.frame().unwrap();
    assert!(timing.cpu <= timing.frame);
    assert_eq!((runner.context().tick, timing.stats.draw_calls), (1, 1));
    assert_eq!(runner.context().frame_time, Some(timing.frame));
}

#[test]
fn errors_of_the_game_and_of_the_device_come_back_as_values() {
    let mut runner = dot();
    runner.hold(Key::KeyX, 3..4);
    assert_refused(runner.advance(10), "wind's speed is NaN");

    let runner = dot();
    let usage = wgpu::BufferUsages::empty();
    let descriptor =
        wgpu::BufferDescriptor { label: Some("unusable"), size: 4, usage, mapped_at_creation: false };
    let _refused = runner.gpu().device.create_buffer(&descriptor);
    assert_refused(runner.gpu().wait(), "unusable");

    let mut runner = dot();
    runner.gpu().device.destroy();
    assert_refused(runner.frame(), "the GPU failed");
}

/// Does something to its context in each update.
struct Meddler(fn(&mut Context<'_>));

impl Game for Meddler {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.0(ctx);
        Ok(())
    }

    fn draw(&self, _: &mut Frame) {}
}

#[test]
fn an_update_sets_the_length_of_its_step_and_no_other_change_is_ignored() {
    let settings = Settings { size: uvec2(8, 8), ..Settings::default() };
    let born = |meddle| {
        let mut runner = Offscreen::new(&settings, |_| Ok(Meddler(meddle)))?;
        let emitter = Emitter { rate: 120.0, ..Emitter::default() };
        let id = runner.context().particles.add_effect(&emitter.into(), vec2(0.0, 0.0))?;
        runner.advance(60)?;
        runner.context().particles.effect(id)?.counts();
        runner.picture()?;
        Result::<_>::Ok(runner.context().particles.effect(id)?.counts().born)
    };
    assert_eq!(born(|_| {}).unwrap(), 120);
    assert_eq!(born(|ctx| ctx.step_seconds = 0.0).unwrap(), 0);
    assert_eq!(born(|ctx| ctx.step_seconds /= 4.0).unwrap(), 30);
    assert_refused(born(|ctx| ctx.step_seconds = -1.0), "must be from 0 to 1");
    assert_refused(born(|ctx| ctx.tick = 7), "`Context::tick` was set");
    assert_refused(born(|ctx| ctx.size.x = 7), "`Context::size` was set");
    assert_refused(born(|ctx| ctx.frame_time = Some(Default::default())), "`Context::frame_time` was set");
    let set_up = Offscreen::new(&settings, |ctx| {
        ctx.step_seconds = 0.0;
        Ok(Dot::default())
    });
    assert_refused(set_up.map(drop), "no step follows");
}

/// Snow, light or sprites that fill the frame, which the runner copies straight onto its target.
struct Dense(Option<SnowId>, Option<EffectId>, u32);

impl Game for Dense {
    fn update(&mut self, _: &mut Context<'_>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.0.into_iter().for_each(|snow| frame.particles(snow));
        self.1.into_iter().for_each(|light| frame.effect(light));
        let sprite =
            |index: u32| Sprite::rect(Rect::new((index * 7 % 60) as f32, (index * 11 % 45) as f32, 2.0, 3.0));
        frame.sprites((0..self.2).map(|index| sprite(index).tint(Color::hex(index * 9973).with_alpha(0.8))));
    }
}

#[test]
fn a_first_layer_that_is_copied_onto_the_target_looks_like_quads_on_any_background() {
    let light = Emitter {
        burst: 900,
        shape: Shape::Circle,
        extent: vec2(80.0, 50.0),
        color: Curve::even([Color::hex(0x402010)]),
        blend: Blend::Add,
        ..Emitter::default()
    };
    // The last is deep enough for the deep pass.
    for (first, sprites, background) in [
        ("snow", 5, Color::hex(0x802040)),
        ("light", 5, Color::hex(0x3060f0)),
        ("", 700, Color::rgba(200, 20, 90, 200)),
        ("", 30_000, Color::WHITE),
    ] {
        let settings = Settings { size: uvec2(101, 70), background, ..Settings::default() };
        let [quads, copied] = [DrawPath::Quads, DrawPath::Compute].map(|path| {
            let mut runner = Offscreen::new(&settings, |ctx| {
                *ctx.path = path;
                let snow = Snow { count: 400, color: Color::rgba(90, 200, 250, 220), ..Snow::default() };
                Ok(Dense(
                    (first == "snow").then(|| ctx.particles.add_snow(snow)).transpose()?,
                    (first == "light")
                        .then(|| ctx.particles.add_effect(&light.clone().into(), vec2(50.0, 35.0)))
                        .transpose()?,
                    sprites,
                ))
            });
            let stats = runner.as_mut().unwrap().frame().unwrap().stats;
            assert_eq!(
                u64::from(stats.composed_sprites + stats.splatted_particles) + stats.splatted_flakes > 0,
                path == DrawPath::Compute
            );
            let is_software = runner.as_ref().unwrap().gpu().adapter.get_info().device_type
                == snowdrift::wgpu::DeviceType::Cpu;
            assert_eq!(stats.direct_copy, is_software && path == DrawPath::Compute);
            runner.unwrap().picture().unwrap()
        });
        let is_exact = first != "light" || crate::rig::places_corners_finely();
        assert!(
            crate::rig::is_alike(&quads, &copied) && (difference(&quads, &copied).0 <= 5 || !is_exact),
            "{first} {sprites}"
        );
    }
}
