// What becomes of a particle that meets an obstacle or lying snow.

// Kinds of collision, in the order of their enum.
const DIE = 1u;
const BOUNCE = 2u;
const PILE = 4u;
// Slower than this off an obstacle, a bouncing particle has come to rest.
const LEAST_BOUNCE = 8.0;

// `after` is where it would be with nothing in its way. Only a step that `counts` can hit.
fn collided(before: Particle, after: Particle, design: u32, kind: u32, counts: bool) -> Particle {
    let run = after.position - before.position;
    var start = before.position - job.area_corner;
    var word = word_at(start);
    // Besides one that was born there, a mover may have run over it.
    var is_inside = is_full(word) & (((before.state & EMBEDDED) != 0u) | (((word & MOVER) != 0u) & ((before.state & RESTING) == 0u)));
    if is_inside {
        start = off_the_surface(start, run);
        word = word_at(start);
        is_inside = is_full(word);
    }

    // Only the part of the way that is over the grid is traced, however long the rest.
    let per_pixel = 1.0 / select(run, vec2f(1e-9), run == vec2f());
    let near = (vec2f(-0.5) - start) * per_pixel;
    let far = (job.area_size + 0.5 - start) * per_pixel;
    let enters = max(0.0, max(min(near.x, far.x), min(near.y, far.y)));
    let leaves = min(1.0, min(max(near.x, far.x), max(near.y, far.y)));
    let is_over = counts & (enters < leaves);
    // The ground beneath snow or a mover still stops what is on its way out of those.
    let stops = ~word & SOLID;
    let way = trace(select(vec2f(), start + run * enters, is_over), select(vec2f(), run * (leaves - enters), is_over), 0, is_inside, stops);

    var particle = after;
    particle.state = select(particle.state, (particle.state & ~EMBEDDED) | select(0u, EMBEDDED, way.is_inside), counts);
    // It is still lying if it has not left its cell, which it may take some steps to do.
    let has_left = any(floor(start + run) != floor(start));
    particle.state &= ~select(0u, RESTING, has_left & !way.hit);
    if way.hit {
        let normal = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), way.sideways);
        let touch = start + run * mix(enters, leaves, way.share);
        particle.position = job.area_corner + clamp(touch, vec2f(way.cell) + 0.02, vec2f(way.cell) + 0.98);
        let kept = mix(vec2f(1.0 - designs[design].rotation_and_inherit.w), vec2f(-designs[design].air.w), normal);
        let rebound = select(vec2f(), after.velocity * kept, kind == BOUNCE);
        let rests = abs(dot(rebound, normal)) < LEAST_BOUNCE;
        particle.velocity = select(rebound, rebound * (1.0 - normal), rests);
        particle.state |= select(JUST_HIT, 0u, (before.state & RESTING) != 0u) | select(0u, RESTING, rests);
        particle.state = select(particle.state, dead(particle.state), (kind == DIE) | (kind == PILE));
        particle.motion = pack2x16float(particle.velocity);
    }
    land(way.cell, way.hit & (kind == PILE) & in_grid(way.cell));
    particle.motion = select(particle.motion, 0u, (particle.state & RESTING) != 0u);
    return particle;
}

// What is born in the outermost cell of something, heading into it, is on that thing and not in it.
fn off_the_surface(position: vec2f, run: vec2f) -> vec2f {
    let heading = select(vec2f(-1.0), vec2f(1.0), run >= vec2f());
    let outside = floor(position) + 0.5 - 0.52 * heading;
    let down = vec2f(0.0, heading.y);
    let across = vec2f(heading.x, 0.0);
    let is_on_floor = !is_full(word_at(position - down)) & is_full(word_at(position + down));
    let is_on_wall = !is_full(word_at(position - across)) & is_full(word_at(position + across)) & (run.x != 0.0);
    return select(position, outside, vec2<bool>(is_on_wall & !is_on_floor, is_on_floor));
}

fn word_at(position: vec2f) -> u32 {
    let cell = vec2i(floor(position));
    return select(0u, surface[index_of(clamp(cell, vec2i(0), grid_size() - 1))], in_grid(cell));
}

fn is_full(word: u32) -> bool {
    return fill_of(word) == FULL;
}
