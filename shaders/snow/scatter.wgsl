// Gives new flakes their first position, so that nothing is uploaded for them.

@compute @workgroup_size(RUN)
fn scatter(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
    let flake = traits_of(group, member);
    let position = first_position(flake);
    if flake.exists {
        flakes[flake.index].position = position;
    }
}
