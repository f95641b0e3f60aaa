// For particles with no cover to collide with.

fn collided(before: Particle, after: Particle, design: u32, kind: u32, counts: bool) -> Particle {
    return after;
}
