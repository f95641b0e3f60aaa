//! Effects: births, motion and collisions against their closed forms, read from pictures and counts.

mod births;
mod changes;
mod looks;
mod motion;
mod places;
mod time;

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::rig::*;

const STEP: f32 = 1.0 / 60.0;

/// White squares that do not fade.
fn plain() -> Emitter {
    Emitter {
        picture: "square".into(),
        size: Between::exactly(2.0),
        opacity: Curve::even([1.0]),
        life: Between::exactly(100.0),
        ..Emitter::default()
    }
}

fn aimed(speed: f32, degrees: f32) -> Emitter {
    Emitter { burst: 1, speed: Between::exactly(speed), direction: Between::exactly(degrees), ..plain() }
}

fn start(rig: &mut Rig, emitters: impl Into<Vec<Emitter>>, pose: impl Into<Pose>) -> EffectId {
    rig.renderer
        .particles
        .add_effect(&Effect { emitters: emitters.into(), ..Effect::default() }, pose)
        .unwrap()
}

fn run(rig: &mut Rig, steps: u32) {
    (0..steps).for_each(|_| rig.renderer.particles.step(STEP).unwrap());
}

fn running(rig: &mut Rig, id: EffectId) -> &mut RunningEffect {
    rig.renderer.particles.effect(id).unwrap()
}

fn counts(rig: &mut Rig, id: EffectId) -> Counts {
    running(rig, id).counts();
    rig.draw(|_| {});
    running(rig, id).counts()
}

fn show(rig: &mut Rig, id: EffectId) -> RgbaImage {
    rig.draw(|frame| frame.effect(id))
}

/// The centres of the pixels that have any red.
fn lit(rig: &mut Rig, id: EffectId) -> Vec<Vec2> {
    let picture = show(rig, id);
    picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[0] > 0)
        .map(|(x, y, _)| vec2(x as f32, y as f32) + 0.5)
        .collect()
}

#[track_caller]
fn assert_at(rig: &mut Rig, id: EffectId, expected: Vec2) {
    let lit = lit(rig, id);
    let middle = lit.iter().sum::<Vec2>() / lit.len() as f32;
    assert!((middle - expected).abs().max_element() <= 0.6, "{middle} is not {expected}");
}

/// A cover as large as the picture, with one obstacle.
fn cover(rig: &mut Rig, id: EffectId, obstacle: Rect) -> CoverId {
    let cover = rig
        .renderer
        .particles
        .add_cover(Terrain::side(Rect { min: Vec2::ZERO, size: rig.size.as_vec2() }))
        .unwrap();
    rig.renderer.particles.cover(cover).unwrap().add_obstacle(obstacle).unwrap();
    running(rig, id).cover = Some(cover);
    cover
}
