// Adds small sprites that give light to a buffer, in any order. A pixel is one word, of ten bits a
// channel. Each sprite's share is rounded to a whole level, as it would be on the target.

alias Word = u32;
const TOP_BITS = 0x20080200u;

@group(2) @binding(1) var<storage, read_write> density: array<atomic<u32>>;

@group(2) @binding(2) var filtering: sampler;

@compute @workgroup_size(256)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    job = given_job;
    let brush = brush_of(instances[job.first + min(id.x, job.count - 1u)]);
    let first = brush.footprint.first;
    let end = brush.footprint.end;
    let per_texel = 1.0 / vec2f(textureDimensions(atlas));
    let row_length = i32(job.bins.x * BIN);

    var pixel = first;
    var more = (id.x < job.count) & all(first < end) & any(brush.tint != vec4f());
    // Two loops, so that the rare repair of an overflow stays out of the inner one.
    loop {
        var address = 0;
        var overflows = vec2u();
        loop {
            address = pixel.y * row_length + pixel.x;
            let left = light_at(brush, pixel, per_texel);
            let right = light_at(brush, pixel + vec2i(1, 0), per_texel);
            if more & (left != 0u) {
                overflows.x = add_to_word(address, left);
            }
            if more & (right != 0u) & (pixel.x + 1 < end.x) {
                overflows.y = add_to_word(address + 1, right);
            }
            pixel = select(vec2i(pixel.x + 2, pixel.y), vec2i(first.x, pixel.y + 1), pixel.x + 2 >= end.x);
            more &= pixel.y < end.y;
            continuing {
                break if !more | any(overflows != vec2u());
            }
        }
        repair_word(address, overflows.x);
        repair_word(address + 1, overflows.y);
        continuing {
            break if !more;
        }
    }
}

fn light_at(brush: Brush, pixel: vec2i, per_texel: vec2f) -> u32 {
    let offset = vec2f(pixel) + 0.5 - brush.footprint.corner;
    let texel = offset.x * brush.per_x + offset.y * brush.per_y;
    let half = 0.5 * vec2f(brush.texel_size);
    // Kept half a texel inside the picture, so that the filter never reaches its neighbours.
    let place = vec2f(brush.texel_corner) + clamp(texel + TIE_BREAK, vec2f(0.5), 2.0 * half - 0.5);
    let color = textureSampleLevel(atlas, filtering, place * per_texel, brush.layer, 0.0);
    let levels = vec3u(vec3i(color.rgb * brush.tint.rgb * 255.0 + 0.5));
    return select(0u, levels.r | (levels.g << 10u) | (levels.b << 20u), UPRIGHT | all(abs(texel - half) <= half + brush.slack));
}
