// Snow that lands on a cover seen from above. A flake's height is a phase of the clock, and so
// needs no storage: it fades in high up, shrinks as it sinks, and lands where it then is.

fn first_position(flake: Traits) -> vec2f {
    return birthplace(flake, 0u);
}

fn fly(flake: Traits, position: vec2f, displacement: vec2f) -> Flight {
    let falls_per_second = max(round(SWAY_PERIOD * abs(flake.fall.y) / job.fall_height), 1.0) / SWAY_PERIOD;
    let fallen = fract(random2(flake.identity + 2u).x + job.sway_clock * falls_per_second);
    let lands = fallen < job.advance_seconds * falls_per_second;

    let end = wrapped(position + displacement);
    land(clamp(vec2i(end), vec2i(0), grid_size() - 1), lands & flake.exists);
    let fade = saturate(5.0 * fallen) * saturate(16.0 * (1.0 - fallen));
    return Flight(select(end, birthplace(flake, 0u), lands), 1.0 - 0.35 * fallen, fade);
}
