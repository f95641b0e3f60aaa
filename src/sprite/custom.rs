//! Users' own fragment functions.
//!
//! A function is joined to `shaders/sprite/custom.wesl` and checked with naga before wgpu sees it,
//! since wgpu hands a bad shader to the device's error handler, which panics by default.

use naga::valid::{Capabilities, FunctionInfo, ValidationFlags, Validator};
use slotmap::SlotMap;

use super::Material;
use crate::error::check_count;
use crate::gpu::shaders::{self, Shader};
use crate::render::DrawContext;
use crate::{Error, Result};

const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The entry points. `build.rs` prefixes our private names so that they cannot clash with the user's.
const STAGES: [&str; 3] =
    ["snowdrift_fs_custom_nearest", "snowdrift_fs_custom_linear", "snowdrift_fs_custom_sharp"];
const SIGNATURE: &str = "fn shade(pixel: Pixel) -> vec4f";

slotmap::new_key_type! {
    /// Names a fragment function in the [`Shaders`] that compiled it.
    pub struct ShaderId;
}

/// Fragment functions for [`Frame::shaded`](crate::Frame::shaded), in WGSL.
///
/// ```wgsl
/// fn shade(pixel: Pixel) -> vec4f {
///     let flash = params[0].x;
///     return mix(pixel.color, vec4f(pixel.color.a), flash);
/// }
/// ```
///
/// Colours are premultiplied sRGB values. The function can use:
///
/// | name | what it is |
/// | --- | --- |
/// | `pixel.color: vec4f` | what would be drawn without it: the picture times the tint |
/// | `pixel.tint: vec4f` | the sprite's tint; its alpha is 0 for [`Blend::Add`](crate::Blend::Add) |
/// | `pixel.uv: vec2f` | the position in the picture, from 0 to 1 |
/// | `pixel.size: vec2f` | the picture's size in pixels |
/// | `pixel.world: vec2f`, `pixel.screen: vec2f` | the position in the world, and on the target |
/// | `picture_at(uv) -> vec4f` | the picture anywhere, through the sprite's filter |
/// | `params: array<vec4f, 4>` | what `Frame::shaded` was given |
///
/// For a trimmed frame, "the picture" is its art with a clear pixel around it. `Loader::untrimmed` keeps the margin.
pub struct Shaders {
    device: wgpu::Device,
    layouts: [wgpu::BindGroupLayout; 3],
    compiled: SlotMap<ShaderId, Material>,
}

impl Shaders {
    /// `layouts` are those of a uniform and of the atlas.
    pub(crate) fn new(device: &wgpu::Device, [uniforms, atlas]: [&wgpu::BindGroupLayout; 2]) -> Self {
        let layouts = [uniforms, atlas, uniforms].map(Clone::clone);
        Self { device: device.clone(), layouts, compiled: SlotMap::with_key() }
    }

    /// Compiles `wgsl`, which defines `shade` and whatever that calls.
    ///
    /// # Errors
    /// [`Error::Shader`], with the line at fault, if it is not valid or has bindings, overrides or
    /// entry points of its own, or passes a pointer to part of a variable. Also if it is longer than 1 MiB.
    pub fn add(&mut self, wgsl: &str) -> Result<ShaderId> {
        check_count("the shader's length in bytes", wgsl.len() as u64, 0, MAX_SOURCE_BYTES)?;
        // The user's text comes first, so that errors have its line numbers.
        let wgsl = wgsl.trim_start_matches('\u{feff}');
        let source = &format!("{wgsl}\n{}", shaders::SPRITE_CUSTOM.source);
        let shader = Shader { source, ..shaders::SPRITE_CUSTOM };
        check(source, wgsl.len()).map_err(|message| Error::Shader(message.trim_end().into()))?;
        let layouts = self.layouts.each_ref();
        Ok(self.compiled.insert(Material::new(&self.device, &shader, STAGES, &layouts)))
    }

    /// Frees a function. Drawing with it is then an error.
    pub fn remove(&mut self, id: ShaderId) {
        self.compiled.remove(id);
    }

    pub(crate) fn material(
        &self,
        ctx: &mut DrawContext<'_>,
        id: ShaderId,
        params: &[glam::Vec4; 4],
    ) -> Result<Material> {
        Ok(self.compiled.get(id).ok_or(Error::Removed("shader"))?.with(vec![ctx.uniforms.push(params)]))
    }

    pub(crate) fn materials(&self) -> impl Iterator<Item = &Material> {
        self.compiled.values()
    }
}

/// Checks a whole shader, of which the first `users_bytes` are the user's.
fn check(source: &str, users_bytes: usize) -> Result<(), String> {
    let is_users = |offset: u32| (offset as usize) < users_bytes;
    // A fault that shows only in our half would be quoted from lines that the user has never seen.
    let explain = |at: Option<naga::SourceLocation>, message: String| match at {
        Some(at) if !is_users(at.offset) => format!("it must be complete WGSL that defines `{SIGNATURE}`"),
        _ => message,
    };
    let module = naga::front::wgsl::parse_str(source)
        .map_err(|error| explain(error.location(source), error.emit_to_string_with_path(source, "shader")))?;
    let types = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .map_err(|error| explain(error.location(source), error.emit_to_string_with_path(source, "shader")))?;

    let in_users = |span: naga::Span| is_users(span.location(source).offset);
    let mut globals = module.global_variables.iter();
    let binds = globals.any(|(handle, global)| {
        global.space != naga::AddressSpace::Private && in_users(module.global_variables.get_span(handle))
    });
    let overrides = module.overrides.iter().any(|(handle, _)| in_users(module.overrides.get_span(handle)));
    let enters = module.entry_points.iter().any(|entry| !entry.name.starts_with("snowdrift_"));
    if binds || overrides || enters {
        return Err("it may have no bindings, overrides or entry points; pass values in `params`".into());
    }
    let mut functions = module.functions.iter();
    match functions
        .find_map(|(handle, function)| passes_a_part(&function.body, function, &types[handle], &module))
    {
        Some(call) => Err(format!(
            "line {} passes a pointer to part of a variable; copy that part to a `var` of its own",
            call.location(source).line_number
        )),
        None => Ok(()),
    }
}

/// Finds a call such as `f(&a.b)`. naga takes it as valid, and then panics when it writes SPIR-V.
fn passes_a_part(
    block: &naga::Block,
    function: &naga::Function,
    types: &FunctionInfo,
    module: &naga::Module,
) -> Option<naga::Span> {
    use naga::{Expression, Statement};
    let within = |block| passes_a_part(block, function, types, module);
    let is_part = |&argument: &naga::Handle<Expression>| {
        matches!(function.expressions[argument], Expression::Access { .. } | Expression::AccessIndex { .. })
            && types[argument].ty.inner_with(&module.types).pointer_space().is_some()
    };
    block.span_iter().find_map(|(statement, &span)| match statement {
        Statement::Call { arguments, .. } => arguments.iter().any(is_part).then_some(span),
        Statement::Block(inner) => within(inner),
        Statement::If { accept: one, reject: other, .. }
        | Statement::Loop { body: one, continuing: other, .. } => within(one).or_else(|| within(other)),
        Statement::Switch { cases, .. } => cases.iter().find_map(|case| within(&case.body)),
        _ => None,
    })
}
