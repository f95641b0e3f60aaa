// Turns a flake or a particle into lying snow.

fn land(cell: vec2i, lands: bool) {
    let units = job.flake_units;
    let tick = job.tick;
    if lands {
        send(cell, units, tick);
        atomicAdd(&totals.landing, 1u);
    }
}
