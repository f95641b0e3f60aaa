//! Translates every shader for the back ends that the tests cannot run on.

use naga::back::{PipelineConstants, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::*;

/// Each one's name and source.
fn all() -> Vec<(&'static str, String)> {
    let whole = [
        SPRITE,
        COMPOSE_MARK,
        COMPOSE_LIST,
        COMPOSE_BLEND,
        COMPOSE_SPLAT,
        COMPOSE_DEVELOP,
        COMPOSE_SHOW,
        SNOW_QUADS,
        SNOW_RESOLVE,
        SNOW_DEVELOP,
        EFFECT_STEP,
        EFFECT_STEP_AND_COLLIDE,
        EFFECT_SHOW,
        EFFECT_COUNT,
        COVER_STAMP,
        COVER_SKYLINE,
        COVER_WAKE,
        COVER_SIZE_DISPATCH,
        COVER_GATHER,
        COVER_FLOW_SIDE,
        COVER_FLOW_TOP,
        COVER_CENSUS,
        COVER_DRAW,
        COVER_CAPS,
    ];
    let mut all = Vec::from_iter(whole.map(|shader| (shader.name, shader.source())));
    all.extend(EFFECT_COMPACT.map(|shader| (shader.name, shader.source())));
    all.push((
        "custom",
        SPRITE_CUSTOM.source()
            + "fn USER_SHADE(pixel: Pixel) -> vec4f { return picture_at(pixel.uv) * params[0]; }",
    ));
    for flight in [FLY_FREE, FLY_SIDE, FLY_TOP] {
        for task in [SCATTER, ADVANCE_AND_STORE, ADVANCE_AND_SPLAT_32, ADVANCE_AND_SPLAT_64] {
            all.push(("flakes", Shader { name: "flakes", groups: &[FLAKE, flight, task] }.source()));
        }
    }
    all
}

#[test]
fn no_file_is_left_out_of_the_translation() {
    let (all, mut paths) = (all(), vec![std::path::PathBuf::from("shaders")]);
    while let Some(path) = paths.pop() {
        if let Ok(entries) = path.read_dir() {
            paths.extend(entries.map(|entry| entry.unwrap().path()));
        } else {
            let file = std::fs::read_to_string(&path).unwrap();
            assert!(all.iter().any(|(_, source)| source.contains(&file)), "{path:?}");
        }
    }
}

#[test]
fn every_shader_translates_to_metal_and_hlsl() {
    for (name, source) in all() {
        // Only devices with 64-bit atomics get those, which takes shader model 6.6. Metal has too few of them.
        let is_wide = source.contains("atomic<u64>");
        let wide = if is_wide {
            Capabilities::SHADER_INT64 | Capabilities::SHADER_INT64_ATOMIC_ALL_OPS
        } else {
            Capabilities::empty()
        };
        let module = naga::front::wgsl::parse_str(&source).unwrap();
        let capabilities = Capabilities::SHADER_FLOAT16_IN_FLOAT32 | wide;
        let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).expect(name);

        for setting in [0.0, 1.0] {
            let overrides =
                module.overrides.iter().filter_map(|(_, value)| Some((value.name.clone()?, setting)));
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
            assert_eq!(
                written.entry_point_names.iter().flatten().filter(|entry| text.contains(*entry)).count(),
                entries,
                "{name}"
            );

            if !is_wide {
                let options = msl::Options { lang_version: (2, 1), ..Default::default() };
                let (text, written) =
                    msl::write_string(&module, &info, &options, &Default::default()).expect(name);
                assert_eq!(
                    written.entry_point_names.iter().flatten().filter(|entry| text.contains(*entry)).count(),
                    entries,
                    "{name}"
                );
            }
        }
    }
}
