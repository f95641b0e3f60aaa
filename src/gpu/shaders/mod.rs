//! Which WGSL files make up each shader. WGSL has no includes, so the files are joined here.

/// A shader's files. WGSL lets declarations come in any order.
pub(crate) struct Shader<'a> {
    pub name: &'static str,
    pub groups: &'a [&'a [&'a str]],
}

pub(crate) type Files = &'static [&'static str];

impl Shader<'_> {
    pub fn source(&self) -> String {
        self.groups.concat().concat()
    }

    pub fn compile(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source().into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}

macro_rules! files {
    ($($path:literal),*) => {
        &[$(include_str!(concat!("../../../shaders/", $path, ".wgsl"))),*]
    };
}

const DRAWING: Files = files!["common/view", "common/color"];

pub(crate) const SPRITE: Shader =
    Shader { name: "sprite", groups: &[DRAWING, files!["sprite", "sprite_filters"]] };

/// Lacks the function that a user supplies.
pub(crate) const SPRITE_CUSTOM: Shader =
    Shader { name: "custom sprite", groups: &[DRAWING, files!["sprite", "sprite_filters", "sprite_custom"]] };

const COMPOSE: Files = files!["common/view", "common/instance", "compose/job"];

pub(crate) const COMPOSE_MARK: Shader =
    Shader { name: "compose mark", groups: &[COMPOSE, files!["compose/mark"]] };
pub(crate) const COMPOSE_LIST: Shader =
    Shader { name: "compose list", groups: &[COMPOSE, files!["compose/list"]] };
pub(crate) const COMPOSE_BLEND: Shader =
    Shader { name: "compose blend", groups: &[COMPOSE, files!["compose/brush", "compose/blend"]] };
pub(crate) const COMPOSE_SPLAT: Shader =
    Shader { name: "light", groups: &[COMPOSE, files!["common/words", "compose/brush", "compose/splat"]] };
pub(crate) const COMPOSE_DEVELOP: Shader =
    Shader { name: "develop light", groups: &[COMPOSE, files!["compose/develop"]] };
pub(crate) const COMPOSE_SHOW: Shader =
    Shader { name: "compose show", groups: &[COMPOSE, files!["common/color", "compose/show"]] };

pub(crate) const SNOW_QUADS: Shader =
    Shader { name: "snow quads", groups: &[DRAWING, files!["common/disc", "snow/quads"]] };

pub(crate) const SNOW_RESOLVE: Shader = Shader {
    name: "snow resolve",
    groups: &[DRAWING, files!["common/disc", "common/density", "snow/resolve"]],
};

pub(crate) const SNOW_DEVELOP: Shader = Shader {
    name: "develop snow",
    groups: &[files!["common/view", "common/disc", "common/density", "snow/develop"]],
};

// A compute pass over flakes is FLAKE, one way to fly, and one task.
pub(crate) const FLAKE: Files =
    files!["common/view", "common/random", "common/wind", "common/disc", "snow/flake"];

pub(crate) const FLY_FREE: Files = files!["snow/fly_free"];
pub(crate) const FLY_SIDE: Files = files!["cover/grid", "cover/land", "cover/trace", "snow/fly_side"];
pub(crate) const FLY_TOP: Files = files!["cover/grid", "cover/land", "snow/fly_top"];

pub(crate) const SCATTER: Files = files!["snow/scatter"];
pub(crate) const ADVANCE_AND_STORE: Files = files!["snow/advance", "snow/show_stored"];
pub(crate) const ADVANCE_AND_SPLAT_32: Files =
    files!["snow/advance", "common/density", "common/words", "snow/show_splatted", "snow/words_32"];
pub(crate) const ADVANCE_AND_SPLAT_64: Files =
    files!["snow/advance", "common/density", "common/words", "snow/show_splatted", "snow/words_64"];

const EFFECT: Files = files!["common/view", "common/random", "common/wind", "effects/design"];
const BIRTH_AND_STEP: Files = files!["effects/birth", "effects/step"];

pub(crate) const EFFECT_STEP: Shader =
    Shader { name: "effects", groups: &[EFFECT, BIRTH_AND_STEP, files!["effects/pass_through"]] };
pub(crate) const EFFECT_STEP_AND_COLLIDE: Shader = Shader {
    name: "colliding effects",
    groups: &[EFFECT, BIRTH_AND_STEP, files!["cover/grid", "cover/land", "cover/trace", "effects/collide"]],
};
pub(crate) const EFFECT_SHOW: Shader =
    Shader { name: "effects' sprites", groups: &[EFFECT, files!["common/instance", "effects/show"]] };
pub(crate) const EFFECT_COUNT: Shader =
    Shader { name: "effects' counts", groups: &[EFFECT, files!["effects/counters", "effects/count"]] };

const COMPACT: Files = files!["effects/counters", "effects/compact/occupancy"];

/// In the order that they run.
pub(crate) const EFFECT_COMPACT: [Shader; 4] = [
    Shader { name: "compaction mark", groups: &[EFFECT, COMPACT, files!["effects/compact/mark"]] },
    Shader { name: "compaction scan", groups: &[EFFECT, COMPACT, files!["effects/compact/scan"]] },
    Shader { name: "compaction scatter", groups: &[EFFECT, COMPACT, files!["effects/compact/scatter"]] },
    Shader { name: "compaction copy back", groups: &[EFFECT, COMPACT, files!["effects/compact/copy_back"]] },
];

const STEP: Files = files!["common/random", "common/wind", "cover/grid", "cover/job"];

pub(crate) const COVER_STAMP: Shader =
    Shader { name: "cover stamp", groups: &[files!["cover/grid", "cover/stamp"]] };
pub(crate) const COVER_SKYLINE: Shader =
    Shader { name: "cover skyline", groups: &[STEP, files!["cover/skyline"]] };
pub(crate) const COVER_WAKE: Shader = Shader { name: "cover wake", groups: &[STEP, files!["cover/wake"]] };
pub(crate) const COVER_SIZE_DISPATCH: Shader =
    Shader { name: "cover dispatch size", groups: &[STEP, files!["cover/size_dispatch"]] };
pub(crate) const COVER_GATHER: Shader =
    Shader { name: "cover gather", groups: &[STEP, files!["cover/gather"]] };
pub(crate) const COVER_FLOW_SIDE: Shader = Shader {
    name: "cover from the side",
    groups: &[STEP, files!["cover/flow", "cover/side", "cover/side_erode", "cover/side_plough"]],
};
pub(crate) const COVER_FLOW_TOP: Shader =
    Shader { name: "cover from above", groups: &[STEP, files!["cover/flow", "cover/top"]] };
pub(crate) const COVER_CENSUS: Shader =
    Shader { name: "cover census", groups: &[files!["cover/grid", "cover/census"]] };
pub(crate) const COVER_DRAW: Shader =
    Shader { name: "cover", groups: &[DRAWING, files!["cover/canvas", "cover/draw"]] };
pub(crate) const COVER_CAPS: Shader =
    Shader { name: "snow caps", groups: &[DRAWING, files!["sprite", "cover/canvas", "cover/cap"]] };

#[cfg(test)]
mod tests;
