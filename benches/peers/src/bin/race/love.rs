//! Hands a job to LÖVE as a folder of files, so that no workload's data is defined again in Lua.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use bytemuck::cast_slice;
use peers::Job;
use peers::workloads::effects::{self, Effects};
use peers::workloads::snow::{self, Snow};
use peers::workloads::sprites::Sprites;
use peers::workloads::tiles::{self, Map, Tiles};
use peers::workloads::{SCREEN, TICKS_PER_SECOND, Workload, grid};
use serde_json::{Value, json};

use crate::renderer::output_of;

/// Returns what LÖVE prints. `folder` is made for the run and removed after it.
pub fn run(job: &Job, folder: &Path) -> Result<String> {
    fs::create_dir_all(folder)?;
    job.workload.texture()?.save(folder.join("texture.png"))?;
    let (scene, options) = match job.workload {
        Workload::Snow(options) => ("snow", snow_options(options)),
        Workload::Sprites(options) => ("sprites", export_sprites(options, folder)?),
        Workload::Tiles(options) => ("tiles", export_tiles(options, job.ticks(), folder)?),
        Workload::Effects(options) => ("effects", effects_options(options)),
    };
    let description = json!({
        "scene": scene,
        "options": options,
        "screen": SCREEN.to_array(),
        "step_seconds": 1.0 / f64::from(TICKS_PER_SECOND),
        "filter": if job.workload.is_particles() { "linear" } else { "nearest" },
        "warmup": job.warmup,
        "frames": job.frames,
    });
    fs::write(folder.join("job.lua"), format!("return {}", lua(&description)))?;

    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("love");
    let printed = output_of(Command::new("love").arg(game).arg(folder).arg(&job.picture));
    fs::remove_dir_all(folder)?;
    printed
}

fn snow_options(options: Snow) -> Value {
    json!({
        "flakes": options.flakes,
        "quad_size": options.quad_size(),
        "speed_right": snow::SPEED_RIGHT,
        "speed_down": snow::SPEED_DOWN,
    })
}

fn export_sprites(options: Sprites, folder: &Path) -> Result<Value> {
    fs::write(folder.join("movers"), cast_slice(&options.scatter()))?;
    Ok(json!({
        "sprites": options.sprites,
        "field": options.field().map(|corner| corner.to_array()),
        "alpha": options.alpha,
        "sorted": options.sort.is_some(),
    }))
}

fn export_tiles(options: Tiles, ticks: u32, folder: &Path) -> Result<Value> {
    let mut map = Map::new(options);
    fs::write(folder.join("columns"), map.columns())?;
    let edits = Vec::from_iter((0..ticks).flat_map(|_| map.step().to_vec()));
    fs::write(folder.join("edits"), cast_slice(&edits))?;
    let layers = tiles::LAYERS.map(|layer| {
        json!({ "first_row": layer.first_row, "animation_frames": layer.animation_frames, "opaque": layer.opaque })
    });
    Ok(json!({
        "map_size": options.map_size.to_array(),
        "layers": layers,
        "tile": tiles::TILE,
        "chunk": tiles::CHUNK,
        "pixels_per_tick": tiles::PIXELS_PER_TICK.to_array(),
        "edits_per_tick": tiles::EDITS_PER_TICK,
        "ticks_per_animation_frame": tiles::TICKS_PER_ANIMATION_FRAME,
    }))
}

fn effects_options(options: Effects) -> Value {
    let emitters = grid(effects::EMITTERS).map(|cell| (cell.as_vec2() + 0.5) * effects::emitter_spacing());
    json!({
        "emitters": Vec::from_iter(emitters.map(|emitter| emitter.to_array())),
        "capacity": options.capacity(),
        "births_per_second": options.births_per_second(),
        "size": options.particle_size,
        "life_seconds": effects::LIFE_SECONDS,
        "speed": effects::SPEED,
        "gravity": effects::GRAVITY,
        "colors": effects::COLORS,
        "prewarm_ticks": effects::PREWARM_TICKS,
    })
}

/// LÖVE reads no JSON. Numbers, booleans and plain words are written alike in both.
fn lua(value: &Value) -> String {
    let fields: Vec<_> = match value {
        Value::Array(items) => items.iter().map(lua).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key} = {}", lua(value))).collect()
        }
        scalar => return scalar.to_string(),
    };
    format!("{{{}}}", fields.join(", "))
}
