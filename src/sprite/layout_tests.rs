//! Compares each struct and constant that Rust and WGSL both define.

use std::mem::offset_of;

use super::Instance;
use crate::gpu::reflect::{members, parse};
use crate::gpu::shaders;

#[test]
fn sprite_attributes_agree() {
    let module = parse(&shaders::SPRITE);
    let found: Vec<_> = members(&module, "Instance")
        .0
        .iter()
        .map(|member| {
            let Some(naga::Binding::Location { location, .. }) = member.binding else { panic!("{member:?}") };
            let attribute =
                Instance::LAYOUT.attributes.iter().find(|attribute| attribute.shader_location == location);
            (member.name.as_deref().unwrap(), attribute.unwrap().offset as usize)
        })
        .collect();
    let expected = [
        ("corner", offset_of!(Instance, corner)),
        ("size", offset_of!(Instance, size)),
        ("texels", offset_of!(Instance, texels)),
        ("layer_and_turn", offset_of!(Instance, layer)),
        ("tint", offset_of!(Instance, tint)),
    ];
    assert_eq!(found, expected);
    assert_eq!(offset_of!(Instance, turn), offset_of!(Instance, layer) + 2);
    assert_eq!(size_of::<Instance>(), 32);
}
