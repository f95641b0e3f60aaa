//! The same scenes on Vulkan and OpenGL, under Vulkan's validation layer, and on an OpenGL too old to use.

use crate::cli::{Folder, assert_fails};
use crate::desktop::{SCREEN, start_server};
use crate::rig::{difference, ink};

/// Every scene, with enough in it for the fast paths.
fn scenes(folder: &Folder) -> Vec<String> {
    let workloads =
        ["sprites --sprites 2k", "crowd --npcs 500", "effects --particles 9k", "tiles --map-size 50x50"];
    let with_flags = |name: &str| {
        let scene = workloads.into_iter().find(|workload| workload.starts_with(name)).unwrap_or(name);
        format!("{scene} --size 480x270 --flakes 9k")
    };
    folder.run("scenes").lines().map(|line| with_flags(line.split(' ').next().unwrap())).collect()
}

#[test]
fn opengl_gives_vulkans_pictures() {
    let folder = Folder::new();
    let quads = ["snow --flakes 500", "gallery", "sprites --sprites 300 --rotate --alpha 0.5"]
        .map(|scene| format!("{scene} --size 480x270 --path quads"));
    for scene in scenes(&folder).into_iter().chain(quads) {
        let [vulkan, gl] =
            ["vulkan", "gl"].map(|name| folder.render(&format!("{scene} --ticks 20 --backend {name}")).0);
        // A pixel whose centre is on an edge can fall either way, since OpenGL's y points up.
        let strays = vulkan.iter().zip(gl.iter()).filter(|(one, other)| one.abs_diff(**other) > 4).count();
        let mean = difference(&vulkan, &gl).1;
        assert!(
            ink(&gl) > 500.0 && strays <= vulkan.len() / 1000 && mean < 0.1,
            "{scene}: {strays} strays, {mean}"
        );
    }
}

/// The filter is for a flaw in naga's SPIR-V that wgpu ignores too, and for newer layers' dislike of `enables`.
const LAYER_SETTINGS: &str = "
khronos_validation.debug_action = VK_DBG_LAYER_ACTION_LOG_MSG
khronos_validation.log_filename = validation.log
khronos_validation.report_flags = error,warn,perf,info
khronos_validation.enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT
khronos_validation.message_id_filter = VUID-StandaloneSpirv-None-10684,VALIDATION-SETTINGS
";

#[test]
fn vulkans_validation_layer_is_silent() {
    let folder = Folder::new();
    let (_server, display) = start_server(&folder, SCREEN);
    std::fs::write(folder.path("vk_layer_settings.txt"), LAYER_SETTINGS).unwrap();
    let others = ["village --path quads", "gallery --path quads", "drifts --baseline", "room --window"]
        .map(|scene| format!("{scene} --size 320x200"));
    for scene in scenes(&folder).into_iter().chain(others) {
        let mut bench = folder.command(&format!("bench {scene} --backend vulkan --warmup 2 --frames 4"));
        // With debugging on, wgpu would label its SPIR-V as WGSL, and older layers would refuse to read it.
        let output = bench
            .envs([("WGPU_VALIDATION", "1"), ("WGPU_DEBUG", "0"), ("DISPLAY", &display)])
            .output()
            .unwrap();
        assert!(output.status.success(), "{scene}: {}", String::from_utf8_lossy(&output.stderr));
        let log = std::fs::read_to_string(folder.path("validation.log"))
            .expect("the layer is missing; scripts/test installs it");
        let complains = ["Validation Error", "Validation Warning", "Validation Performance"]
            .iter()
            .any(|kind| log.contains(kind));
        assert!(log.contains("SYNCHRONIZATION_VALIDATION") && !complains, "{scene}: {log}");
    }
}

#[test]
fn an_adapter_without_compute_shaders_gets_a_clear_message() {
    let folder = Folder::new();
    let mut render = folder.command("render --backend gl -o out.png");
    render.envs([
        ("LIBGL_ALWAYS_SOFTWARE", "1"),
        ("MESA_GL_VERSION_OVERRIDE", "3.3"),
        ("MESA_GLES_VERSION_OVERRIDE", "3.0"),
        ("MESA_EXTENSION_OVERRIDE", "-GL_ARB_compute_shader"),
    ]);
    assert_fails(render.output().unwrap(), 1, "has no compute shaders; it needs Vulkan");
}
