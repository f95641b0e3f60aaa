// What becomes of a particle that meets an obstacle or lying snow.

import package::effects::emitter::emitter_at;
import package::effects::particle::{EMBEDDED, JUST_HIT, Particle, RESTING, dead};
import package::effects::work::params;
import package::sim::grid::{FULL, MOVER, SOLID, fill_of, in_grid, index_of, land, surface};
import package::sim::trace::trace;

// Kinds of collision, in the order of their enum.
const DIE = 1u;
const BOUNCE = 2u;
const PILE = 4u;
// Slower than this off an obstacle, a bouncing particle has come to rest.
const LEAST_BOUNCE = 8.0;

// `after` is where it would be with nothing in its way. Unless `can_hit`, it meets nothing.
fn collide(before: Particle, after: Particle, emitter_index: u32, kind: u32, can_hit: bool) -> Particle {
    let delta = after.position - before.position;
    var start = before.position - params.area_corner;
    var word = word_at(start);
    // It starts inside something if it was born there, or if a moving obstacle has run over it.
    var is_inside = is_full(word) & (((before.state & EMBEDDED) != 0u) | (((word & MOVER) != 0u) & ((before.state & RESTING) == 0u)));
    if is_inside {
        start = off_the_surface(start, delta);
        word = word_at(start);
        is_inside = is_full(word);
    }

    // Only the part of the way that is over the grid is traced, however long the rest.
    let per_pixel = 1.0 / select(delta, vec2f(1e-9), delta == vec2f());
    let near = (vec2f(-0.5) - start) * per_pixel;
    let far = (params.area_size + 0.5 - start) * per_pixel;
    let enters = max(0.0, max(min(near.x, far.x), min(near.y, far.y)));
    let leaves = min(1.0, min(max(near.x, far.x), max(near.y, far.y)));
    let is_over = can_hit & (enters < leaves);
    // The ground beneath snow or a mover still stops what is on its way out of those.
    let stops = ~word & SOLID;
    let ray = trace(params.area_size, select(vec2f(), start + delta * enters, is_over), select(vec2f(), delta * (leaves - enters), is_over), 0, is_inside, stops);

    var particle = after;
    particle.state = select(particle.state, (particle.state & ~EMBEDDED) | select(0u, EMBEDDED, ray.is_inside), can_hit);
    // It is still lying if it has not left its cell, which it may take some steps to do.
    let has_left = any(floor(start + delta) != floor(start));
    particle.state &= ~select(0u, RESTING, has_left & !ray.hit);
    if ray.hit {
        let normal = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), ray.sideways);
        let touch = start + delta * mix(enters, leaves, ray.fraction);
        particle.position = params.area_corner + clamp(touch, vec2f(ray.cell) + 0.02, vec2f(ray.cell) + 0.98);
        let emitter = emitter_at(emitter_index);
        let kept = mix(vec2f(1.0 - emitter.friction), vec2f(-emitter.bounce), normal);
        let rebound = select(vec2f(), after.velocity * kept, kind == BOUNCE);
        let rests = abs(dot(rebound, normal)) < LEAST_BOUNCE;
        particle.velocity = select(rebound, rebound * (1.0 - normal), rests);
        particle.state |= select(JUST_HIT, 0u, (before.state & RESTING) != 0u) | select(0u, RESTING, rests);
        particle.state = select(particle.state, dead(particle.state), (kind == DIE) | (kind == PILE));
        particle.motion = pack2x16float(particle.velocity);
    }
    let size = vec2i(params.area_size);
    land(size, ray.cell, params.flake_units, params.tick, ray.hit & (kind == PILE) & in_grid(size, ray.cell));
    particle.motion = select(particle.motion, 0u, (particle.state & RESTING) != 0u);
    return particle;
}

// Moves a particle that is in the outermost cell of an obstacle, heading inwards, to just outside it.
fn off_the_surface(position: vec2f, delta: vec2f) -> vec2f {
    let heading = select(vec2f(-1.0), vec2f(1.0), delta >= vec2f());
    let outside = floor(position) + 0.5 - 0.52 * heading;
    let down = vec2f(0.0, heading.y);
    let across = vec2f(heading.x, 0.0);
    let is_on_floor = !is_full(word_at(position - down)) & is_full(word_at(position + down));
    let is_on_wall = !is_full(word_at(position - across)) & is_full(word_at(position + across)) & (delta.x != 0.0);
    return select(position, outside, vec2<bool>(is_on_wall & !is_on_floor, is_on_floor));
}

fn word_at(position: vec2f) -> u32 {
    let size = vec2i(params.area_size);
    let cell = vec2i(floor(position));
    return select(0u, surface[index_of(size, clamp(cell, vec2i(0), size - 1))], in_grid(size, cell));
}

fn is_full(word: u32) -> bool {
    return fill_of(word) == FULL;
}
