// Adds small sprites that give light to a buffer, in any order. A pixel is one word, of ten bits a
// channel. Each sprite's share is rounded to a whole level, as it would be on the target.

alias Word = u32;
const TOP_BITS = 0x20080200u;
override FILTERS: bool = false;

@group(2) @binding(1) var<storage, read_write> density: array<atomic<u32>>;

@compute @workgroup_size(256)
fn splat(@builtin(global_invocation_id) id: vec3u) {
    job = given_job;
    let brush = brush_of(instances[job.first + min(id.x, job.count - 1u)]);
    let first = brush.footprint.first;
    let end = brush.footprint.end;
    let half = 0.5 * vec2f(brush.texel_size);

    var pixel = first;
    var more = (id.x < job.count) & all(first < end) & any(brush.tint != vec4f());
    // Two loops, so that the rare repair of an overflow stays out of the inner one.
    loop {
        var address = 0;
        var overflows = 0u;
        loop {
            let offset = vec2f(pixel) + 0.5 - brush.footprint.corner;
            let texel = offset.x * brush.per_x + offset.y * brush.per_y;
            let levels = vec3u(color_at(brush, texel).rgb * brush.tint.rgb * 255.0 + 0.5);
            let amount = levels.r | (levels.g << 10u) | (levels.b << 20u);
            address = pixel.y * i32(job.bins.x * BIN) + pixel.x;
            if more & (amount != 0u) & all(abs(texel - half) <= half + brush.slack) {
                overflows = add_to_word(address, amount);
            }
            pixel = select(vec2i(pixel.x + 1, pixel.y), vec2i(first.x, pixel.y + 1), pixel.x + 1 >= end.x);
            more &= pixel.y < end.y;
            continuing {
                break if !more | (overflows != 0u);
            }
        }
        repair_word(address, overflows);
        continuing {
            break if !more;
        }
    }
}

fn color_at(brush: Brush, texel: vec2f) -> vec4f {
    if !FILTERS {
        return load(brush, vec2i(texel + TIE_BREAK));
    }
    let corner = vec2i(floor(texel - 0.5));
    let weight = fract(texel - 0.5);
    let top = mix(load(brush, corner), load(brush, corner + vec2i(1, 0)), weight.x);
    return mix(top, mix(load(brush, corner + vec2i(0, 1)), load(brush, corner + 1), weight.x), weight.y);
}

fn load(brush: Brush, texel: vec2i) -> vec4f {
    return textureLoad(atlas, brush.texel_corner + clamp(texel, vec2i(), brush.texel_size - 1), brush.layer, 0);
}
