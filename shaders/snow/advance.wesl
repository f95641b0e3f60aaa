// Moves each flake by one step and, in the same pass, splats it or stores what its quad needs.

import package::snow::flake::{RUN, params, positions, traits_of, velocity_of};
@if(FREE) import package::snow::flight::free::fly;
@if(SIDE) import package::snow::flight::side::fly;
@if(TOP) import package::snow::flight::top::fly;
@if(!STORE) import package::raster::density::splat::splat;
@if(STORE) import package::snow::quad::FlakeQuad;

@if(STORE) @group(3) @binding(0) var<storage, read_write> quads: array<FlakeQuad>;

@compute @workgroup_size(RUN)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local_index: u32) {
    // Buffers hold whole rows of lanes, so spare invocations have a slot too. They move unseen:
    // an early return would put the rest under a mask, which software rasterisers pay for.
    let flake = traits_of(group, local_index);
    let position = positions[flake.index] * params.stretch;
    let velocity = velocity_of(flake, position);
    let flight = fly(flake, position, velocity * params.advance_seconds - params.pan);
    positions[flake.index] = flight.position;

    let opacity = select(0.0, flake.opacity * flight.fade, flake.exists);
    let drawn_at = flight.position - velocity * params.lag_seconds;
    let diameter = flake.size * flight.scale;
    @if(STORE) if flake.index < params.quads {
        quads[flake.index] = FlakeQuad(drawn_at.x, drawn_at.y, pack2x16float(vec2f(diameter, opacity)));
    }
    @if(!STORE) splat(params.draw, drawn_at, diameter, opacity);
}
