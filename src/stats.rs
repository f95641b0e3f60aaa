//! What a frame is made of.

/// Figures of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls, those of paintings included.
    pub draw_calls: u32,
    /// Those of them that drew indexed quads, 64 to an instance.
    pub indexed_draws: u32,
    /// Sprites drawn, tiles and glyphs included.
    pub sprites: u32,
    /// Those of them that were composed in a compute pass, and not drawn as quads.
    pub composed_sprites: u32,
    /// Places of effects' particles that were drawn, the dead among them included.
    pub effect_particles: u32,
    /// Those of them that were splatted, and not drawn as quads.
    pub splatted_particles: u32,
    /// Dispatches that moved the effects' particles.
    pub effect_dispatches: u32,
    /// Flakes drawn as instanced quads.
    pub quad_flakes: u64,
    /// Flakes drawn by splatting.
    pub splatted_flakes: u64,
    /// Whether the first layer was copied onto the target in place of clearing it. Only the runners do that,
    /// and only on a software rasteriser.
    pub direct_copy: bool,
    /// The size of all the renderer's buffers and textures.
    pub gpu_bytes: u64,
    /// What was sent to the GPU: sprites, changes to batches, uniforms and new pictures.
    pub uploaded_bytes: u64,
}

/// A stage of the GPU's work on a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pass {
    /// Moving, splatting and settling particles.
    Particles,
    /// Drawing on pictures of the atlas.
    Paint,
    /// Composing dense runs of sprites, and splatting effects' light.
    Compose,
    /// The render pass.
    Draw,
}

impl Pass {
    /// All of them, in the order that they run.
    pub const ALL: [Self; 4] = [Self::Particles, Self::Paint, Self::Compose, Self::Draw];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["particles", "paint", "compose", "draw"][self as usize]
    }
}
