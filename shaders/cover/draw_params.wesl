// What drawing a cover needs. Its picture is described in `flow.wesl`.

import package::common::view::View;

struct CoverDrawParams {
    // From cells to the target.
    view: View,
    // Premultiplied.
    light: vec4f,
    shade: vec4f,
    world_origin: vec2f,
    // The size of the picture.
    cells: vec2f,
}
