// Moves each flake by one step and, in the same pass, splats it or stores what its quad needs.

import package::snow::flake::{RUN, flakes, params, traits_of, velocity_of};
@if(FREE) import package::snow::flight::free::fly;
@if(SIDE) import package::snow::flight::side::fly;
@if(TOP) import package::snow::flight::top::fly;
@if(!STORE) import package::raster::density::splat::splat;

@compute @workgroup_size(RUN)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local_index: u32) {
    // Buffers hold whole rows of lanes, so spare invocations have a slot too. They move unseen:
    // an early return would put the rest under a mask, which software rasterisers pay for.
    let flake = traits_of(group, local_index);
    let position = flakes[flake.index].position * params.stretch;
    let velocity = velocity_of(flake, position);
    let flight = fly(flake, position, velocity * params.advance_seconds - params.pan);
    flakes[flake.index].position = flight.position;

    let opacity = select(0.0, flake.opacity * flight.fade, flake.exists);
    let lag = -velocity * params.lag_seconds;
    let diameter = flake.size * flight.scale;
    @if(STORE) {
        flakes[flake.index].lag = pack2x16float(lag);
        flakes[flake.index].look = pack2x16float(vec2f(diameter, opacity));
    }
    @if(!STORE) splat(params.draw, flight.position + lag, diameter, opacity);
}
