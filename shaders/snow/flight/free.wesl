// Snow that lands nowhere: it falls through its area and starts again.

import package::snow::flake::{Flight, Traits, params, spawn_position, wrapped};

fn first_position(flake: Traits) -> vec2f {
    return spawn_position(flake, 0u);
}

fn fly(flake: Traits, position: vec2f, displacement: vec2f) -> Flight {
    let moved = position + displacement;
    let left = (moved < vec2f(0.0)) | (moved >= params.area_size);
    // Salted with the position, since a camera can pan many times within one tick.
    let fresh = spawn_position(flake, bitcast<u32>(moved.x + moved.y));

    // A flake comes back somewhere else along the opposite edge, so that no pattern repeats.
    let elsewhere = vec2<bool>(left.y, left.x & (params.follows_camera != 0u));
    let from_source = (params.has_source != 0u) & any(left);
    return Flight(select(wrapped(moved), fresh, elsewhere | vec2<bool>(from_source)), 1.0, 1.0);
}
