// Moves each flake by one step and hands it to `show`, which splats it or stores it for a quad.

@compute @workgroup_size(RUN)
fn advance(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
    // Buffers hold whole rows of lanes, so spare invocations have a slot too. They fly unseen:
    // an early return would put the rest under a mask, which software rasterisers pay for.
    let flake = traits_of(group, member);
    let position = flakes[flake.index].position * job.stretch;
    let velocity = velocity_of(flake, position);
    let flight = fly(flake, position, velocity * job.advance_seconds - job.pan);
    flakes[flake.index].position = flight.position;

    let opacity = select(0.0, flake.opacity * flight.fade, flake.exists);
    show(flake.index, flight.position, -velocity * job.lag_seconds, flake.size * flight.scale, opacity);
}
