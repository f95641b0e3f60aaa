// Leaves all that `quads.wgsl` needs beside the position, so that its vertices only read.

fn show(index: u32, position: vec2f, lag: vec2f, diameter: f32, opacity: f32) {
    flakes[index].lag = pack2x16float(lag);
    flakes[index].look = pack2x16float(vec2f(diameter, opacity));
}
