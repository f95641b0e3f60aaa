//! Motion and collisions.

use super::*;

#[test]
fn gravity_drag_and_wind_follow_their_closed_form_at_any_step_length() {
    let (origin, velocity, gravity, wind) =
        (vec2(30.0, 150.0), Vec2::from_angle(-1.0) * 160.0, vec2(10.0, 120.0), vec2(14.0, -6.0));
    for (drag, steps) in [(0.0, 90), (1.3, 90), (1.3, 3), (0.01, 500)] {
        let rig = &mut Rig::new(240, 200);
        rig.renderer.particles.set_wind(Wind { steady: 2.0 * wind, ..Wind::default() }).unwrap();
        let id =
            start(rig, [Emitter { gravity, drag, wind: 0.5, ..aimed(160.0, -1f32.to_degrees()) }], origin);
        // A burst is born at the end of a step.
        (0..=steps).for_each(|_| rig.renderer.particles.step(1.5 / steps as f32).unwrap());
        let coast = if drag == 0.0 { 1.5 } else { -(-drag * 1.5).exp_m1() / drag };
        let gain = if drag == 0.0 { 1.125 } else { (1.5 - coast) / drag };
        assert_at(rig, id, origin + velocity * coast + gravity * gain + wind * 1.5);
    }
}

#[test]
fn a_frame_between_steps_and_an_attractor_and_a_pose_place_a_particle() {
    let rig = &mut Rig::new(200, 200);
    let id = start(rig, [aimed(1200.0, 0.0)], vec2(20.0, 20.0));
    run(rig, 4);
    rig.progress = 0.25;
    assert_at(rig, id, vec2(65.0, 20.0));
    rig.progress = 1.0;

    // At this speed, the pull holds it on a circle of radius 50: a quarter turn takes π / 2 seconds.
    let id = start(
        rig,
        [Emitter { attractor: vec2(0.0, 50.0), pull: 50.0, ..aimed(50.0, 0.0) }],
        vec2(100.0, 50.0),
    );
    (0..=400).for_each(|_| rig.renderer.particles.step(std::f32::consts::FRAC_PI_2 / 400.0).unwrap());
    assert_at(rig, id, vec2(150.0, 100.0));

    for (local, expected) in [(false, vec2(50.0, 130.0)), (true, vec2(180.0, 20.0))] {
        let pose = Pose { position: vec2(50.0, 50.0), rotation: 90f32.to_radians(), scale: 2.0 };
        let id = start(rig, [Emitter { local, offset: vec2(10.0, 0.0), ..aimed(30.0, 0.0) }], pose);
        run(rig, 61);
        running(rig, id).move_to(Pose { position: vec2(100.0, 20.0), rotation: 0.0, ..pose }).unwrap();
        rig.renderer.particles.step(0.0).unwrap();
        assert_at(rig, id, expected);
    }
}

#[test]
fn fast_particles_never_pass_a_thin_roof_however_they_collide() {
    for collision in [Collision::Die, Collision::Bounce, Collision::Settle, Collision::Pile] {
        let rig = &mut Rig::new(120, 100);
        let hail = Emitter {
            shape: Shape::Line,
            extent: vec2(60.0, 0.0),
            burst: 3000,
            speed: Between(100.0, 9000.0),
            direction: Between(88.0, 92.0),
            ..plain()
        };
        let id = start(
            rig,
            [Emitter { collision, gravity: vec2(0.0, 500.0), bounce: 0.01, friction: 1.0, ..hail }],
            vec2(60.0, -200.0),
        );
        let cover = cover(rig, id, Rect::new(0.0, 70.0, 120.0, 1.0));
        for _ in 0..20 {
            run(rig, 6);
            assert!(lit(rig, id).iter().all(|pixel| pixel.y < 71.0), "{collision:?}");
        }
        let lives = matches!(collision, Collision::Bounce | Collision::Settle);
        rig.renderer.particles.cover(cover).unwrap().report();
        assert_eq!(counts(rig, id).alive, if lives { 3000 } else { 0 });
        assert!(lit(rig, id).iter().all(|pixel| pixel.y > 68.0) && lit(rig, id).is_empty() != lives);
        let report = *rig.renderer.particles.cover(cover).unwrap().report();
        assert_eq!([report.landed, report.settled], [if collision == Collision::Pile { 3000 } else { 0 }; 2]);

        rig.renderer
            .particles
            .cover(cover)
            .unwrap()
            .erase_obstacle(Rect::new(0.0, 0.0, 120.0, 100.0))
            .unwrap();
        run(rig, 60);
        assert!(lit(rig, id).is_empty(), "{collision:?}");
    }
}

#[test]
fn a_bounce_mirrors_the_way_and_the_same_happens_300_pixels_away() {
    for shift in [Vec2::ZERO, vec2(300.0, -300.0)] {
        let rig = &mut Rig::new(200, 100);
        let ball = Emitter {
            collision: Collision::Bounce,
            bounce: 0.5,
            friction: 0.25,
            ..aimed(60.0 * 2f32.sqrt(), 45.0)
        };
        let id = start(rig, [ball], shift + vec2(10.0, 20.2));
        let cover = rig
            .renderer
            .particles
            .add_cover(Terrain::side(Rect::new(0.0, 0.0, 200.0, 100.0).moved(shift)))
            .unwrap();
        rig.renderer
            .particles
            .cover(cover)
            .unwrap()
            .add_obstacle(Rect::new(0.0, 80.0, 200.0, 9.0).moved(shift))
            .unwrap();
        running(rig, id).cover = Some(cover);
        run(rig, 121);
        let found = rig.draw(|frame| {
            frame.camera(Camera::at(shift + vec2(100.0, 50.0)));
            frame.effect(id);
        });
        assert!(ink(&found) == 4.0 && found[(114, 49)] == WHITE);
    }
}

#[test]
fn a_pose_turns_the_short_way_between_steps() {
    let rig = &mut Rig::new(64, 64);
    let turned = |rotation| Pose { rotation, ..Pose::from(vec2(32.0, 32.0)) };
    let id =
        start(rig, [Emitter { burst: 1, local: true, offset: vec2(20.0, 0.0), ..plain() }], turned(3.13));
    run(rig, 2);
    running(rig, id).move_to(turned(-3.13)).unwrap();
    run(rig, 1);
    rig.progress = 0.5;
    assert_at(rig, id, vec2(12.0, 32.0));
}

#[test]
fn what_is_born_inside_something_flies_out_and_collides_from_then_on() {
    let rig = &mut Rig::new(40, 100);
    let (floor, ceiling) = (Rect::new(0.0, 60.0, 40.0, 40.0), Rect::new(0.0, 20.0, 40.0, 1.0));
    for kind in ["floor", "mover", "snow"] {
        // The fast one leaves and reaches the ceiling within one step.
        for speed in [120.0, 6000.0] {
            let spark = Emitter { burst: 0, collision: Collision::Settle, ..aimed(speed, -90.0) };
            let id = start(rig, [spark], vec2(20.0, 80.0));
            let ground = cover(rig, id, ceiling);
            if kind == "snow" {
                let flakes = Emitter { burst: 4000, collision: Collision::Pile, ..aimed(600.0, 90.0) };
                let flakes = start(rig, [flakes], vec2(20.0, 30.0));
                running(rig, flakes).cover = Some(ground);
                let cover = rig.renderer.particles.cover(ground).unwrap();
                for wall in [
                    Rect::new(0.0, 84.0, 40.0, 4.0),
                    Rect::new(0.0, 40.0, 15.0, 44.0),
                    Rect::new(25.0, 40.0, 15.0, 44.0),
                ] {
                    cover.add_obstacle(wall).unwrap();
                }
                run(rig, 200);
                assert!(rig.draw(|frame| frame.cover(ground))[(20, 76)][0] > 100);
            }
            running(rig, id).burst(1);
            for _ in 0..45 {
                let cover = rig.renderer.particles.cover(ground).unwrap();
                match kind {
                    "floor" => cover.add_obstacle(floor).unwrap(),
                    "mover" => cover.add_mover(floor).unwrap(),
                    _ => {}
                }
                run(rig, 1);
            }
            assert_at(rig, id, vec2(20.0, 21.0));
        }
    }
}

#[test]
fn what_is_born_on_the_floor_and_heads_down_stays_on_it() {
    let rig = &mut Rig::new(40, 100);
    let id = start(
        rig,
        [Emitter { collision: Collision::Bounce, bounce: 1.0, ..aimed(60.0, 90.0) }],
        vec2(20.0, 60.0),
    );
    cover(rig, id, Rect::new(0.0, 60.0, 40.0, 40.0));
    run(rig, 22);
    assert_at(rig, id, vec2(20.0, 40.0));
}
