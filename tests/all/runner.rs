//! A `Game` run offscreen.

use snowdrift::app::{Context, Game, Key, Offscreen, Settings};
use snowdrift::glam::uvec2;
use snowdrift::image::Rgba;
use snowdrift::{Color, Frame, Rect, Result, Sprite, Wind, wgpu};

use crate::bad_input::assert_refused;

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
