//! The particles of a scene's effects, counted together.

use serde::Serialize;
use snowdrift::app::Context;
use snowdrift::{EffectId, Result};

#[derive(Default, Serialize)]
pub struct ParticleState {
    pub alive: u64,
    born: u64,
    pub dropped: u64,
}

impl ParticleState {
    /// As last counted. Asking has the next frame count again.
    pub(super) fn ask(ctx: &mut Context<'_>, effects: &[EffectId]) -> Result<Self> {
        effects.iter().try_fold(Self::default(), |all, &id| {
            let counts = ctx.particles.effect(id)?.counts();
            Ok(Self {
                alive: all.alive + u64::from(counts.alive),
                born: all.born + counts.born,
                dropped: all.dropped + counts.dropped,
            })
        })
    }
}
