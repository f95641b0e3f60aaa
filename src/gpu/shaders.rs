//! Which WGSL files make up each shader. WGSL has no includes, so the files are joined here.

/// A shader's files. WGSL lets declarations come in any order.
pub(crate) struct Shader<'a> {
    pub name: &'static str,
    pub groups: &'a [Files],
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
        &[$(include_str!(concat!("../../shaders/", $path, ".wgsl"))),*]
    };
}

const DRAWING: Files = files!["common/view", "common/color"];

pub(crate) const SPRITE: Shader = Shader { name: "sprite", groups: &[DRAWING, files!["sprite"]] };

pub(crate) const SNOW_QUADS: Shader =
    Shader { name: "snow quads", groups: &[DRAWING, files!["common/disc", "snow/quads"]] };

pub(crate) const SNOW_RESOLVE: Shader = Shader {
    name: "snow resolve",
    groups: &[DRAWING, files!["common/disc", "common/density", "snow/resolve"]],
};

// A compute pass over flakes is FLAKE, one way to fly, and one task.
pub(crate) const FLAKE: Files =
    files!["common/view", "common/random", "common/wind", "common/disc", "snow/flake"];

pub(crate) const FLY_FREE: Files = files!["snow/fly_free"];

pub(crate) const SCATTER: Files = files!["snow/scatter"];
pub(crate) const ADVANCE_AND_STORE: Files = files!["snow/advance", "snow/show_stored"];
pub(crate) const ADVANCE_AND_SPLAT_32: Files =
    files!["snow/advance", "common/density", "snow/show_splatted", "snow/words_32"];
pub(crate) const ADVANCE_AND_SPLAT_64: Files =
    files!["snow/advance", "common/density", "snow/show_splatted", "snow/words_64"];
