// Turns a flake into lying snow.

fn land(flake: Traits, cell: vec2i, lands: bool) {
    let units = job.flake_units;
    let tick = job.tick;
    if lands && flake.exists {
        send(cell, units, tick);
        atomicAdd(&totals.landing, 1u);
    }
}
