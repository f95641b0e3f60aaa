//! A Vulkan driver that runs out of memory, loses its device or draws wrongly.

// It is compiled by itself. This line only has rustfmt see it.
#[cfg(false)]
mod driver;

use std::process::Command;

use snowdrift::glam::{Vec2, uvec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Emitter, Error, Rect, Snow, Sprite, Terrain};

use crate::bad_input::assert_refused;
use crate::cli::{Folder, assert_fails};
use crate::desktop::{SCREEN, start_server};
use crate::rig::{Rig, ink, pattern};

/// A folder with the faulty driver in it.
struct Faulty(Folder);

impl Faulty {
    fn new() -> Self {
        let folder = Folder::new();
        let mut rustc = Command::new("rustc");
        rustc.args([
            "tests/all/faults/driver.rs",
            "--edition=2024",
            "--crate-type=cdylib",
            "-Dwarnings",
            "-o",
        ]);
        assert!(rustc.arg(folder.path("libvulkan.so.1")).status().unwrap().success());
        Self(folder)
    }

    /// `command`, with the driver in place and set to have `faults`.
    fn with(&self, mut command: Command, faults: &[(&str, &str)]) -> Command {
        let real = Command::new("cc").arg("-print-file-name=libvulkan.so.1").output().unwrap().stdout;
        command
            .env("LD_LIBRARY_PATH", self.0.path(""))
            .env("REAL_VULKAN", String::from_utf8(real).unwrap().trim());
        command.env("WGPU_BACKEND", "vulkan").env("WGPU_VALIDATION", "0").envs(faults.iter().copied());
        command
    }

    fn snowdrift(&self, line: &str, faults: &[(&str, &str)]) -> Command {
        self.with(self.0.command(line), faults)
    }
}

#[test]
fn the_command_says_how_much_memory_was_asked_for() {
    let faulty = Faulty::new();
    for (scene, words) in [
        ("snow --flakes 100M", "ran out of memory when asked for 800 MB"),
        ("snow --size 16384x16384", "ran out of memory when asked for 1074 MB"),
        ("effects --particles 16M", "ran out of memory when asked for"),
        ("sprites --sprites 8M", "ran out of memory when asked for"),
    ] {
        let mut render =
            faulty.snowdrift(&format!("render {scene} --ticks 1 -o out.png"), &[("FAULT_MEGABYTES", "250")]);
        assert_fails(render.output().unwrap(), 1, words);
    }
}

#[test]
fn a_guest_is_refused_what_does_not_fit_and_goes_on_drawing() {
    // The driver is chosen as a process starts, so this test runs itself again.
    if std::env::var_os("FAULT_MEGABYTES").is_none() {
        let (faulty, mut again) = (Faulty::new(), Command::new(std::env::current_exe().unwrap()));
        again.arg("a_guest_is_refused_what_does_not_fit");
        let output = faulty.with(again, &[("FAULT_MEGABYTES", "250")]).output().unwrap();
        let log = String::from_utf8_lossy(&output.stdout);
        return assert!(output.status.success() && log.contains("1 passed"), "{log}");
    }
    let mut rig = Rig::new(64, 64);
    let picture = rig.renderer.atlas.add(&pattern(64, 64, 9)).unwrap();
    let snow = rig.renderer.particles.add_snow(Snow { count: 50, ..Snow::default() }).unwrap();
    let draw = |rig: &mut Rig| {
        rig.draw(|frame| {
            frame.sprite(Sprite::new(picture));
            frame.particles(snow);
        })
    };
    let before = draw(&mut rig);

    let (particles, blizzard) = (&mut rig.renderer.particles, Snow { count: 100_000_000, ..Snow::default() });
    assert!(matches!(particles.add_snow(blizzard), Err(Error::OutOfMemory { bytes: 800_000_000 })));
    assert_refused(particles.set_snow(snow, blizzard), "asked for 800 MB");
    assert_refused(
        particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 8000.0, 4000.0))),
        "asked for 512 MB",
    );
    assert_refused(rig.renderer.atlas.add(&RgbaImage::new(8192, 8192)), "asked for 269 MB");
    assert!(draw(&mut rig) == before);

    let particles = &mut rig.renderer.particles;
    let ballast = particles.add_snow(Snow { count: 8_000_000, ..Snow::default() }).unwrap();
    let emitter = Emitter { burst: 16_000_000, capacity: 16_000_000, ..Emitter::default() };
    let effect = particles.add_effect(&emitter.into(), Vec2::ZERO).unwrap();
    assert_refused(particles.step(0.01), "ran out of memory");
    particles.remove_effect(effect);
    particles.remove_snow(ballast);
    assert!(ink(&draw(&mut rig)) > ink(&pattern(64, 64, 9)));

    // Splatting needs a buffer of the target's size, and quads need none.
    rig.renderer.particles.set_snow(snow, Snow { count: 2_000_000, ..Snow::default() }).unwrap();
    let mut frame = snowdrift::Frame::new(uvec2(16_384, 16_384));
    frame.particles(snow);
    rig.renderer.path = snowdrift::DrawPath::Compute;
    let stats = rig.renderer.prepare(&mut rig.gpu.encoder(), &frame).unwrap();
    assert_eq!((stats.quad_flakes, stats.splatted_flakes), (2_000_000, 0));
    rig.gpu.wait().unwrap();
}

#[test]
fn a_lost_device_ends_each_runner_with_a_message_and_a_benchmark_keeps_its_frames() {
    let faulty = Faulty::new();
    let (_server, display) = start_server(&faulty.0, SCREEN);
    // So that no submissions go into calibrating.
    assert!(faulty.snowdrift("bench room --size 9x9 --frames 1", &[]).output().unwrap().status.success());
    let (in_submit, in_wait) =
        ([("FAULT_SUBMISSIONS", "30")], [("FAULT_SUBMISSIONS", "30"), ("FAULT_IN_WAIT", "1")]);
    for faults in [&in_submit[..], &in_wait] {
        let bench = "bench room --warmup 2 --frames 100 --json kept.json";
        for line in ["room", "render room --ticks 5000 -o out.png", bench, &format!("{bench} --window")] {
            let output = faulty
                .snowdrift(&format!("{line} --size 200x100"), faults)
                .env("DISPLAY", &display)
                .output()
                .unwrap();
            let log = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1)
                    && log.contains("the device was lost")
                    && !log.contains("panicked"),
                "{line}, {faults:?}: {log}"
            );
            if line.starts_with("bench") {
                let path = faulty.0.path("kept.json");
                let kept: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
                assert!(
                    kept["partial"] == true && (10..30).contains(&kept["frames"].as_u64().unwrap()),
                    "{line}: {kept}"
                );
                std::fs::remove_file(path).unwrap();
            }
        }
    }
}

#[test]
fn a_path_that_the_driver_draws_wrongly_fails_the_check_and_is_not_used() {
    let faulty = Faulty::new();
    let run = |line: &str| {
        let mut command = faulty.snowdrift(line, &[("FAULT_SKIP_INDIRECT", "1")]);
        command.env("SNOWDRIFT_CACHE", faulty.0.path("cache")).output().unwrap()
    };
    let scene = "sprites --sprites 5k --alpha 0.5 --size 99x99";
    let [quads, forced] =
        ["quads", "compute"].map(|path| run(&format!("render {scene} --path {path} -o {path}.png")));
    assert!(quads.status.success() && forced.status.success());
    assert!(
        std::fs::read(faulty.0.path("quads.png")).unwrap()
            == std::fs::read(faulty.0.path("compute.png")).unwrap()
    );

    let check = run("check --pictures");
    let text = String::from_utf8_lossy(&check.stdout);
    let wrong = Vec::from_iter(text.lines().filter(|line| line.contains("WRONG")));
    assert!(
        check.status.code() == Some(1) && matches!(wrong[..], [line] if line.contains("tiled-sprites")),
        "{text}"
    );
    let bench = run(&format!("bench {scene} --flakes 9k --path compute --frames 1 --json -"));
    let result: serde_json::Value = serde_json::from_slice(&bench.stdout).unwrap();
    assert_eq!([&result["composed_sprites"], &result["splatted_flakes"]], [0, 9000]);
}
