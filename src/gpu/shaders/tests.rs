//! Checks every linked shader against compilers and back ends that the other tests do not run.

use std::path::PathBuf;
use std::process::Command;

use naga::back::{PipelineConstants, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::*;

/// Each file that `build.rs` wrote, and its source.
fn all() -> Vec<(String, String)> {
    let (mut all, mut paths) = (Vec::new(), vec![PathBuf::from(concat!(env!("OUT_DIR"), "/shaders"))]);
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let mut source = std::fs::read_to_string(&path).unwrap();
        if path.ends_with("sprite/custom.wgsl") {
            source += "fn shade(pixel: Pixel) -> vec4f { return picture_at(pixel.uv) * params[0]; }";
        }
        all.push((path.display().to_string(), source));
    }
    assert!(!all.is_empty());
    all
}

/// 64-bit atomics are wgpu's own extension of WGSL.
fn has_wide_atomics(name: &str) -> bool {
    name.ends_with(".SPLAT_64.wgsl")
}

/// naga accepts some things that WGSL forbids. Tint, the compiler in Chrome, does not.
#[test]
fn every_shader_passes_tint_where_that_is_installed() {
    if !Command::new("tint").arg("--help").output().is_ok_and(|help| help.stdout.starts_with(b"Usage: tint"))
    {
        return eprintln!("skipped: Dawn's `tint` is not on PATH");
    }
    let file = PathBuf::from(env!("OUT_DIR")).join(format!("tint-{}.wgsl", std::process::id()));
    let mut faults = String::new();
    for (name, source) in all().into_iter().filter(|(name, _)| !has_wide_atomics(name)) {
        std::fs::write(&file, source).unwrap();
        let output = Command::new("tint").args(["--format", "wgsl"]).arg(&file).output().unwrap();
        if !output.status.success() {
            faults += &format!("{name}:\n{}\n", String::from_utf8_lossy(&output.stderr));
        }
    }
    std::fs::remove_file(file).unwrap();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_colliding_kernel_leaves_two_storage_buffers_to_spare() {
    let module = crate::gpu::reflect::parse(&EFFECT_STEP_AND_COLLIDE);
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
    let used = module.global_variables.iter().filter(|&(handle, global)| {
        matches!(global.space, naga::AddressSpace::Storage { .. })
            && !info.get_entry_point(0)[handle].is_empty()
    });
    assert!(used.count() as u32 + 2 <= wgpu::Limits::default().max_storage_buffers_per_shader_stage);
}

#[test]
fn every_shader_translates_to_metal_and_hlsl() {
    for (name, source) in &all() {
        // 64-bit atomics take shader model 6.6, and Metal has too few of them.
        let is_wide = has_wide_atomics(name);
        let wide = if is_wide {
            Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_ALL_OPS
        } else {
            Capabilities::empty()
        };
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32 | wide;
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).expect(name);

        for setting in [0.0, 1.0] {
            let key = |value: &naga::Override| value.id.map(|id| id.to_string()).or(value.name.clone());
            let overrides = module.overrides.iter().filter_map(|(_, value)| Some((key(value)?, setting)));
            let constants = PipelineConstants::from_iter(overrides);
            let (module, info) =
                naga::back::pipeline_constants::process_overrides(&module, &info, None, &constants)
                    .expect(name);
            let entries = module.entry_points.len();

            let shader_model = if is_wide { hlsl::ShaderModel::V6_6 } else { hlsl::ShaderModel::V5_1 };
            let (mut text, options) = (String::new(), hlsl::Options { shader_model, ..Default::default() });
            let written = hlsl::Writer::new(&mut text, &options, &Default::default())
                .write(&module, &info, None)
                .expect(name);
            assert_eq!(written.entry_point_names.iter().flatten().count(), entries, "{name}");

            if !is_wide {
                let options = msl::Options { lang_version: (2, 1), ..Default::default() };
                let (_, written) =
                    msl::write_string(&module, &info, &options, &Default::default()).expect(name);
                assert_eq!(written.entry_point_names.iter().flatten().count(), entries, "{name}");
            }
        }
    }
}
