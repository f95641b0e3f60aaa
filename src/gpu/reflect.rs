//! Reads a shader's structs and constants, for tests that compare them with Rust's.

use super::shaders::Shader;

pub(crate) fn parse(shader: &Shader<'_>) -> naga::Module {
    let source = shader.source;
    naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

pub(crate) fn members<'a>(module: &'a naga::Module, name: &str) -> (&'a [naga::StructMember], usize) {
    match module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).map(|(_, ty)| &ty.inner) {
        Some(naga::TypeInner::Struct { members, span }) => (members, *span as usize),
        _ => panic!("no struct {name}"),
    }
}

pub(crate) fn constant(module: &naga::Module, name: &str) -> f64 {
    let (_, constant) =
        module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name)).expect(name);
    match module.global_expressions[constant.init] {
        naga::Expression::Literal(naga::Literal::U32(value)) => value.into(),
        naga::Expression::Literal(naga::Literal::I32(value)) => value.into(),
        naga::Expression::Literal(naga::Literal::F32(value)) => value.into(),
        ref other => panic!("{name} is {other:?}"),
    }
}

/// Every field of the WGSL struct must be listed, in order, and lie where Rust puts it.
macro_rules! assert_same_layout {
    ($module:expr, $wgsl:literal, $rust:ty, $($field:ident)*) => {{
        let (members, size) = $crate::gpu::reflect::members($module, $wgsl);
        let found: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(found, [$((stringify!($field), std::mem::offset_of!($rust, $field))),*]);
        assert_eq!(size, size_of::<$rust>(), "the size of {}", $wgsl);
    }};
}

pub(crate) use assert_same_layout;
