//! Pause, hit-stop and slow motion.

use super::*;

#[test]
fn an_effects_own_scale_multiplies_that_of_all_particles() {
    let rig = &mut Rig::new(200, 20);
    let [plain, slow, paused] = [1.0, 0.5, 0.0].map(|scale| {
        let id = start(rig, [aimed(120.0, 0.0)], vec2(10.0, 10.0));
        run(rig, 1);
        running(rig, id).set_time_scale(scale).unwrap();
        id
    });
    rig.renderer.particles.set_time_scale(0.5).unwrap();
    run(rig, 60);
    assert_at(rig, plain, vec2(74.0, 10.0));
    assert_at(rig, slow, vec2(41.0, 10.0));
    assert_at(rig, paused, vec2(10.0, 10.0));
    assert_refused(running(rig, slow).set_time_scale(-1.0), "time scale");
    assert_refused(rig.renderer.particles.set_time_scale(f32::NAN), "time scale");
}

#[test]
fn a_hit_stop_holds_for_its_time_and_a_burst_shows_meanwhile() {
    let rig = &mut Rig::new(200, 20);
    let id = start(rig, [aimed(600.0, 0.0)], vec2(10.0, 10.0));
    run(rig, 3);
    running(rig, id).hit_stop(0.1).unwrap();
    run(rig, 6);
    for progress in [0.3, 1.0] {
        rig.progress = progress;
        assert_at(rig, id, vec2(30.0, 10.0));
    }
    run(rig, 1);
    assert_at(rig, id, vec2(40.0, 10.0));

    rig.renderer.particles.hit_stop(0.05).unwrap();
    running(rig, id).burst(1);
    run(rig, 3);
    assert_at(rig, id, vec2(25.0, 10.0));
    run(rig, 1);
    assert_at(rig, id, vec2(35.0, 10.0));
}

#[test]
fn a_pause_of_one_effect_holds_its_turbulence_too() {
    let [paused, unbroken] = [33, 0].map(|paused_steps| {
        let rig = &mut Rig::new(64, 64);
        let id =
            start(rig, [Emitter { rate: 300.0, turbulence: 60.0, ..aimed(10.0, 0.0) }], vec2(32.0, 32.0));
        for (scale, steps) in [(1.0, 20), (0.0, paused_steps), (1.0, 20)] {
            running(rig, id).set_time_scale(scale).unwrap();
            run(rig, steps);
        }
        rig.draw(|frame| frame.effect(id))
    });
    assert!(ink(&paused) > 0.0 && paused == unbroken);
}

/// Snow that falls on a ledge and slides off it, and sparks.
fn weather(rig: &mut Rig) -> (CoverId, impl Fn(&mut Frame) + use<>) {
    let sparks =
        start(rig, [Emitter { rate: 300.0, turbulence: 30.0, ..aimed(40.0, -90.0) }], vec2(10.0, 60.0));
    let ground = cover(rig, sparks, Rect::new(28.0, 30.0, 8.0, 2.0));
    let particles = &mut rig.renderer.particles;
    particles.set_wind(Wind::breeze(20.0)).unwrap();
    let snow =
        particles.add_snow(Snow { count: 3000, area: SnowArea::Onto(ground), ..Snow::default() }).unwrap();
    (ground, move |frame: &mut Frame| {
        frame.particles(snow);
        frame.cover(ground);
        frame.effect(sparks);
    })
}

#[test]
fn a_pause_freezes_everything_and_leaves_no_trace() {
    let [paused, unbroken] = [100, 0].map(|paused_steps| {
        let rig = &mut Rig::new(64, 64);
        let (_, draw) = weather(rig);
        run(rig, 40);
        let before = rig.draw(&draw);
        rig.renderer.particles.set_time_scale(0.0).unwrap();
        for _ in 0..paused_steps {
            let gust =
                Force { center: Vec2::ZERO, radius: 90.0, push: vec2(500.0, 0.0), pull: 0.0, spin: 0.0 };
            rig.renderer.particles.apply_force(gust).unwrap();
            run(rig, 1);
        }
        rig.progress = if paused_steps > 0 { 0.4 } else { 1.0 };
        assert!(rig.draw(&draw) == before);
        rig.progress = 1.0;
        rig.renderer.particles.set_time_scale(1.0).unwrap();
        run(rig, 20);
        rig.draw(&draw)
    });
    assert!(paused == unbroken);
}

#[test]
fn lying_snow_falls_as_much_slower_as_time_passes() {
    let [plain, slow] = [(1.0, 12), (0.25, 48)].map(|(scale, steps)| {
        let rig = &mut Rig::new(32, 200);
        let heap = Emitter { burst: 400, collision: Collision::Pile, ..aimed(600.0, 90.0) };
        let id = start(rig, [heap], vec2(16.0, 0.0));
        let ledge = Rect::new(0.0, 30.0, 32.0, 2.0);
        let ground = cover(rig, id, ledge);
        run(rig, 200);
        rig.renderer.particles.cover(ground).unwrap().erase_obstacle(ledge).unwrap();
        rig.renderer.particles.set_time_scale(scale).unwrap();
        run(rig, steps);
        let picture = rig.draw(|frame| frame.cover(ground));
        picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 0).map(|(_, y, _)| y).max().unwrap()
    });
    assert!(plain > 35 && plain.abs_diff(slow) <= 3, "{plain}, {slow}");
}
