// Gives new flakes their first position, so that nothing is uploaded for them.

import package::snow::flake::{RUN, positions, traits_of};
@if(FREE) import package::snow::flight::free::first_position;
@if(SIDE) import package::snow::flight::side::first_position;
@if(TOP) import package::snow::flight::top::first_position;

@compute @workgroup_size(RUN)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let flake = traits_of(group, local_index);
    let position = first_position(flake);
    if flake.exists {
        positions[flake.index] = position;
    }
}
