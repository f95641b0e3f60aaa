//! The shaders, as `build.rs` links them from the modules in `shaders/`.

/// A whole shader in plain WGSL.
pub(crate) struct Shader<'a> {
    pub name: &'static str,
    pub source: &'a str,
}

impl Shader<'_> {
    pub fn compile(&self, device: &wgpu::Device) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.source.into());
        device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(self.name), source })
    }
}

/// Takes a module's path, followed by the flags of its variant.
macro_rules! shader {
    ($($name:literal),+) => {
        Shader {
            name: concat!($($name),+),
            source: include_str!(concat!(env!("OUT_DIR"), "/shaders/", $($name),+, ".wgsl")),
        }
    };
}

/// The compute shaders over flakes that fly in one way.
pub(crate) struct FlakeShaders {
    pub scatter: Shader<'static>,
    pub store: Shader<'static>,
    pub splat_32: Shader<'static>,
    pub splat_64: Shader<'static>,
}

macro_rules! flake_shaders {
    ($flight:literal) => {
        FlakeShaders {
            scatter: shader!("snow/scatter.", $flight),
            store: shader!("snow/advance.", $flight, ".STORE"),
            splat_32: shader!("snow/advance.", $flight, ".SPLAT_32"),
            splat_64: shader!("snow/advance.", $flight, ".SPLAT_64"),
        }
    };
}

pub(crate) const SPRITE: Shader = shader!("sprite/filters");
pub(crate) const SPRITE_INDEXED: Shader = shader!("sprite/indexed");
/// Lacks the function that a user supplies.
pub(crate) const SPRITE_CUSTOM: Shader = shader!("sprite/custom");

pub(crate) const TILED_BINNING: Shader = shader!("raster/tiled/binning");
pub(crate) const TILED_COARSE: Shader = shader!("raster/tiled/coarse.COARSE");
pub(crate) const TILED_SPANS: Shader = shader!("raster/tiled/spans");
pub(crate) const TILED_FINE: Shader = shader!("raster/tiled/fine.FINE");
pub(crate) const TILED_DEEP: Shader = shader!("raster/tiled/deep");
pub(crate) const ADDITIVE_SPLAT: Shader = shader!("raster/additive/splat");
pub(crate) const ADDITIVE_FILL: Shader = shader!("raster/additive/fill");
pub(crate) const SPRITE_RESOLVE: Shader = shader!("raster/resolve");
pub(crate) const DENSITY_RESOLVE: Shader = shader!("raster/density/resolve");
pub(crate) const DENSITY_RESOLVE_DIRECT: Shader = shader!("raster/density/resolve_direct");

pub(crate) const SNOW_QUADS: Shader = shader!("snow/quads");
pub(crate) const SNOW_INDEXED: Shader = shader!("snow/indexed");
pub(crate) const FLY_FREE: FlakeShaders = flake_shaders!("FREE");
pub(crate) const FLY_SIDE: FlakeShaders = flake_shaders!("SIDE");
pub(crate) const FLY_TOP: FlakeShaders = flake_shaders!("TOP");

pub(crate) const EFFECT_STEP: Shader = shader!("effects/step.FREE");
pub(crate) const EFFECT_STEP_AND_COLLIDE: Shader = shader!("effects/step.COLLIDING");
pub(crate) const EFFECT_BUILD_INSTANCES: Shader = shader!("effects/build_instances");
pub(crate) const EFFECT_COUNT: Shader = shader!("effects/count");
/// In the order that they run.
pub(crate) const EFFECT_COMPACT: [Shader; 4] = [
    shader!("effects/compact/mark.MARK"),
    shader!("effects/compact/scan"),
    shader!("effects/compact/scatter"),
    shader!("effects/compact/copy_back"),
];

pub(crate) const COVER_STAMP: Shader = shader!("cover/stamp.STAMP");
pub(crate) const COVER_SKYLINE: Shader = shader!("cover/skyline");
pub(crate) const COVER_WAKE: Shader = shader!("cover/wake.EXCLUSIVE");
pub(crate) const COVER_SIZE_DISPATCH: Shader = shader!("cover/size_dispatch");
pub(crate) const COVER_GATHER: Shader = shader!("cover/gather.EXCLUSIVE");
pub(crate) const COVER_FLOW_SIDE: Shader = shader!("cover/flow.SIDE");
pub(crate) const COVER_FLOW_TOP: Shader = shader!("cover/flow.TOP");
pub(crate) const COVER_COUNT: Shader = shader!("cover/count.EXCLUSIVE");
pub(crate) const COVER_DRAW: Shader = shader!("cover/draw");
pub(crate) const COVER_CAPS: Shader = shader!("cover/caps");

#[cfg(test)]
mod tests;
