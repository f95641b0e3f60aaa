//! Retained batches.

use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Blend, Color, DrawPath, Filter, Picture, Sprite};

use crate::bad_input::assert_refused;
use crate::rig::*;

fn any_sprite(random: &mut fastrand::Rng) -> Sprite {
    let sprite =
        Sprite::new(Picture::WHITE).at(vec2(random.f32(), random.f32()) * 200.0).scale(Vec2::splat(3.0));
    let sprite = sprite.tint(Color::hex(random.u32(..)).with_alpha(0.7));
    match random.u32(..300) {
        0 => sprite.blend(Blend::Multiply),
        1 => sprite.filter(Filter::Linear),
        _ => sprite,
    }
}

#[test]
fn after_any_edits_a_batch_draws_what_its_sprites_would() {
    let mut rig = Rig::new(200, 200);
    rig.renderer.path = DrawPath::Quads;
    let mut random = fastrand::Rng::with_seed(4);
    let mut lists = [Vec::new(), Vec::new()];
    let ids = [(); 2].map(|()| rig.renderer.batches.add([]).unwrap());
    for round in 0..40 {
        for (list, &id) in lists.iter_mut().zip(&ids) {
            let batch = rig.renderer.batches.get(id).unwrap();
            if random.u32(..4) == 0 {
                list.truncate(random.usize(..=list.len()));
                batch.truncate(list.len());
            }
            for _ in 0..[0, 3, 1500][random.usize(..3)] {
                list.push(any_sprite(&mut random));
                assert_eq!(batch.push(list[list.len() - 1]).unwrap(), list.len() - 1);
            }
            for _ in 0..[0, 5, 900][random.usize(..3)].min(list.len()) {
                let index = random.usize(..list.len());
                list[index] = any_sprite(&mut random);
                batch.set(index, list[index]).unwrap();
            }
        }
        // Edits wait through frames that do not draw the batch.
        let shown = if round % 3 == 0 { 1 } else { 2 };
        let retained = rig.draw(|frame| ids[..shown].iter().for_each(|&id| frame.batch(id)));
        assert!(retained == rig.draw(|frame| frame.sprites(lists[..shown].concat())), "round {round}");
    }
}

#[test]
fn only_what_changed_is_uploaded() {
    let mut rig = Rig::new(8, 8);
    rig.renderer.path = DrawPath::Quads;
    let dot = Sprite::new(Picture::WHITE);
    let id = rig.renderer.batches.add(vec![dot; 10_000]).unwrap();
    rig.draw(|_| {});
    rig.draw(|_| {});
    let idle = rig.stats.uploaded_bytes;
    let uploaded = |rig: &mut Rig| {
        rig.draw(|frame| frame.batch(id));
        assert_eq!((rig.stats.sprites, rig.stats.draw_calls), (10_000, 1));
        rig.stats.uploaded_bytes - idle
    };
    assert_eq!([uploaded(&mut rig), uploaded(&mut rig)], [320_000, 0]);

    let batch = rig.renderer.batches.get(id).unwrap();
    for index in [0, 5000, 9999] {
        batch.set(index, dot.at(Vec2::ONE)).unwrap();
    }
    batch.set(77, dot).unwrap();
    assert_refused(batch.set(10_000, dot), "10000");
    assert_eq!(uploaded(&mut rig), 3 * 32);

    rig.renderer.batches.remove(id);
    assert_refused(rig.draw_bytes(|frame| frame.batch(id)), "this batch was removed");
}
