// Snow that lands on a cover seen from above. A flake's height is a phase of the clock, and so
// needs no storage: it fades in high up, shrinks as it sinks, and lands where it then is.

import package::common::random::random2;
import package::sim::grid::land;
import package::snow::flake::{Flight, SWAY_PERIOD, Traits, params, spawn_position, wrapped};

fn first_position(flake: Traits) -> vec2f {
    return spawn_position(flake, 0u);
}

fn fly(flake: Traits, position: vec2f, displacement: vec2f) -> Flight {
    let falls_per_second = max(round(SWAY_PERIOD * abs(flake.fall.y) / params.fall_height), 1.0) / SWAY_PERIOD;
    let fallen = fract(random2(flake.identity + 2u).x + params.sway_clock * falls_per_second);
    let lands = fallen < params.advance_seconds * falls_per_second;

    let end = wrapped(position + displacement);
    let size = vec2i(params.area_size);
    land(size, clamp(vec2i(end), vec2i(0), size - 1), params.flake_units, params.tick, lands & flake.exists);
    let fade = saturate(5.0 * fallen) * saturate(16.0 * (1.0 - fallen));
    return Flight(select(end, spawn_position(flake, 0u), lands), 1.0 - 0.35 * fallen, fade);
}
