//! Measuring a device, keeping the result, and `snowdrift check`.

use std::fs;

use proptest::prelude::*;
use snowdrift::image::{Rgba, imageops};
use snowdrift::*;

use crate::cli::Folder;
use crate::rig::*;

#[test]
fn a_guest_calibrates_between_its_frames_even_if_it_drops_some() {
    let Rig { gpu, .. } = Rig::new(1, 1);
    let mut calibration = Calibration::new(&gpu.device, &gpu.queue).unwrap();
    let costs = (0..5000).find_map(|frame| {
        let mut encoder = gpu.encoder();
        let costs = calibration.record(&mut encoder).unwrap();
        if frame < 40 || frame % 50 != 0 {
            gpu.queue.submit([encoder.finish()]);
        }
        // Results come back some frames late.
        if frame % 3 == 0 {
            gpu.wait().unwrap();
        }
        costs
    });
    let costs = costs.unwrap();
    assert!(costs.is_measured() && costs.is_for(&gpu.device));
    for path in FastPath::ALL {
        let mut comparisons =
            calibration.comparisons().iter().filter(|comparison| comparison.path == path).peekable();
        assert!(
            comparisons.peek().is_some() && comparisons.all(Comparison::is_right) && costs.allows(path),
            "{path:?}"
        );
    }
    assert_eq!(calibration.record(&mut gpu.encoder()).unwrap(), Some(costs));
}

#[test]
fn a_device_without_timestamps_has_its_pictures_compared_and_keeps_the_assumed_times() {
    let (device, queue) =
        pollster::block_on(Rig::new(1, 1).gpu.adapter.request_device(&Default::default())).unwrap();
    let mut calibration = Calibration::new(&device, &queue).unwrap();
    let costs = (0..100).find_map(|_| {
        let mut encoder = device.create_command_encoder(&Default::default());
        let costs = calibration.record(&mut encoder).unwrap();
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        costs
    });
    assert_eq!((costs.unwrap().is_measured(), calibration.comparisons().len()), (false, 11));
    assert!(!Rig::new(1, 1).gpu.costs().unwrap().is_for(&device));
}

#[test]
fn a_comparison_forgives_rounding_and_moved_edges_but_not_a_wrong_block() {
    let quads =
        image::RgbaImage::from_fn(100, 100, |x, _| if x < 50 { Rgba([90, 90, 90, 255]) } else { WHITE });
    let is_right = |x, y, width, height, color| {
        let mut fast = quads.clone();
        imageops::replace(&mut fast, &image::RgbaImage::from_pixel(width, height, color), x, y);
        Comparison::new(FastPath::TiledSprites, String::new(), &quads, &fast).is_right()
    };
    assert!(is_right(0, 0, 50, 100, Rgba([92, 88, 90, 255])) && is_right(49, 0, 1, 100, WHITE));
    assert!(!is_right(0, 0, 8, 8, BLACK) && !is_right(0, 0, 50, 100, Rgba([100, 100, 100, 255])));
}

#[test]
fn costs_read_back_however_they_were_saved_and_damage_is_an_error() {
    let mut costs = Rig::new(1, 1).gpu.costs().unwrap();
    costs.avoid(FastPath::TiledSprites);
    let text = costs.to_string();
    for saved in [text.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        assert_eq!(saved.parse::<Costs>().unwrap(), costs);
    }
    for wrong in ["NaN", "-1", "inf", ""] {
        let damaged = text.replace("\nLayer ", &format!("\nLayer {wrong}\n"));
        assert!(damaged.parse::<Costs>().unwrap_err().to_string().contains("`Layer`"));
    }
    proptest!(crate::testing::seeded(256), |(end in 0..text.len() - 1)| {
        prop_assert!(String::from_utf8_lossy(&text.as_bytes()[..end]).parse::<Costs>().is_err());
    });
}

#[test]
fn the_cache_is_used_again_and_one_that_is_damaged_or_unwritable_costs_only_a_new_calibration() {
    let folder = Folder::new();
    let run = |cache: &str, line: &str| {
        let output = folder.command(line).env("SNOWDRIFT_CACHE", folder.path(cache)).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        output.stdout
    };
    let render = |cache| {
        run(cache, "render snow --flakes 9k --size 320x200 --ticks 3 -o out.png");
        fs::read(folder.path("out.png")).unwrap()
    };
    let first = render("cache");
    let mut files = folder.path("cache").read_dir().unwrap().map(|file| file.unwrap().path());
    let file = files.find(|file| file.extension() == Some("txt".as_ref())).unwrap();
    let kept = || fs::read_to_string(&file).unwrap();
    assert!(!kept().parse::<Costs>().unwrap().is_measured(), "a picture needs no times");

    let splatted = || {
        let json = run("cache", "bench snow --flakes 900 --size 99x99 --frames 1 --json -");
        serde_json::from_slice::<serde_json::Value>(&json).unwrap()["splatted_flakes"] == 900
    };
    splatted();
    assert!(kept().parse::<Costs>().unwrap().is_measured());
    let rig = Rig::new(1, 1);
    for (unit, splats) in [("Layer", false), ("DrawnQuad", true)] {
        let costs = crate::paths::costs_of(&rig, &[(unit, 1e9)]).to_string();
        fs::write(&file, &costs).unwrap();
        assert_eq!((splatted(), kept()), (splats, costs));
        assert!(render("cache") == first, "a picture does not depend on the times");
    }

    for damaged in [&b"\xff\xfe"[..], kept().replace("snowdrift 0", "snowdrift 9").as_bytes()] {
        fs::write(&file, damaged).unwrap();
        assert!(render("cache") == first && kept().parse::<Costs>().unwrap().is_for(&rig.gpu.device));
    }
    assert!(render("out.png/no folder") == first);
}

#[test]
fn check_reports_pictures_and_crossovers() {
    let folder = Folder::new();
    let mut check = folder.command("check --sweep 2 --seed 4 --size 320x180 --json found.json");
    let output = check.env("SNOWDRIFT_CACHE", folder.path("cache")).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && text.contains("18 of 18 pictures are right"), "{output:?}");
    let found: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.path("found.json")).unwrap()).unwrap();
    let list = |value: &serde_json::Value| value.as_array().unwrap().clone();
    assert_eq!([list(&found["ladders"]).len(), list(&found["sweep"]).len()], [7, 2]);
    for race in list(&found["ladders"]).iter().flat_map(|ladder| list(&ladder["races"])) {
        assert!(
            ["quads_ms", "compute_ms", "auto_ms", "auto_ratio"]
                .iter()
                .all(|name| race[name].as_f64().unwrap() > 0.0)
        );
    }
    let costs =
        Vec::from_iter(list(&found["costs"]).iter().map(|line| line.as_str().unwrap().to_owned())).join("\n");
    assert!(
        costs.parse::<Costs>().unwrap().is_measured()
            && text.contains(found["adapter"]["name"].as_str().unwrap())
    );
}
