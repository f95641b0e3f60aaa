// What becomes of a particle that meets an obstacle or lying snow.

// Kinds of collision, in the order of their enum.
const DIE = 1u;
const BOUNCE = 2u;
const PILE = 4u;
// Slower than this off an obstacle, a bouncing particle has come to rest.
const LEAST_BOUNCE = 8.0;

// `after` is where it would be with nothing in its way. Only a step that `counts` can hit.
fn collided(before: Particle, after: Particle, design: u32, kind: u32, counts: bool) -> Particle {
    // Only the part of the way that is over the grid is traced, however long the rest.
    let start = before.position - job.area_corner;
    let run = after.position - before.position;
    let per_pixel = 1.0 / select(run, vec2f(1e-9), run == vec2f());
    let near = (vec2f(-0.5) - start) * per_pixel;
    let far = (job.area_size + 0.5 - start) * per_pixel;
    let enters = max(0.0, max(min(near.x, far.x), min(near.y, far.y)));
    let leaves = min(1.0, min(max(near.x, far.x), max(near.y, far.y)));
    let is_over = counts & (enters < leaves);
    let way = trace(select(vec2f(), start + run * enters, is_over), select(vec2f(), run * (leaves - enters), is_over), 0);

    var particle = after;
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
