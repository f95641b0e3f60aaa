//! Whether an effect is possible, and how its emitters depend on each other.

use super::{Collision, Effect, Emitter, Shape, Trigger};
use crate::atlas::built_in::{self, PARTICLE_NAMES, ParticleArt};
use crate::{Error, Result};

pub(super) const MAX_EMITTERS_IN_EFFECT: usize = 64;
/// An emitter, its sub-emitter, and that one's.
pub(super) const GENERATIONS: usize = 3;

/// Which key of which emitter is wrong, and how.
#[derive(Debug)]
pub(crate) struct Fault {
    pub emitter: usize,
    pub key: &'static str,
    pub problem: String,
}

impl Effect {
    /// # Errors
    /// [`Error::Effect`] for the first value that is impossible.
    pub fn check(&self) -> Result<()> {
        self.find_fault().map_err(|Fault { emitter, key, problem }| Error::Effect { emitter, key, problem })
    }

    pub(crate) fn find_fault(&self) -> Result<(), Fault> {
        if !(1..=MAX_EMITTERS_IN_EFFECT).contains(&self.emitters.len()) {
            return Err(Fault {
                emitter: 0,
                key: "emitter",
                problem: format!("an effect has from 1 to {MAX_EMITTERS_IN_EFFECT}"),
            });
        }
        for (index, emitter) in self.emitters.iter().enumerate() {
            let fault = |(key, problem)| Fault { emitter: index, key, problem };
            for (key, field) in emitter.clone().fields() {
                field.check().map_err(|problem| fault((key, problem)))?;
            }
            self.check_together(index, emitter).map_err(fault)?;
        }
        Ok(())
    }

    fn check_together(&self, index: usize, emitter: &Emitter) -> Result<(), (&'static str, String)> {
        let refuse =
            |is_wrong: bool, key, problem: &str| if is_wrong { Err((key, problem.into())) } else { Ok(()) };
        let is_taken =
            !emitter.name.is_empty() && self.emitters[..index].iter().any(|other| other.name == emitter.name);
        refuse(is_taken, "name", "another emitter has this name")?;
        refuse(
            emitter.local && emitter.collision != Collision::None,
            "collision",
            "local particles cannot collide",
        )?;
        refuse(emitter.burst_every > 0.0 && emitter.burst == 0, "burst_every", "it needs a `burst`")?;

        if emitter.picture.is_empty() {
            return Err(("picture", format!("it is empty; give a picture's path, or {PARTICLE_NAMES}")));
        }
        let art = self.art(&emitter.picture).map_err(|problem| ("picture", problem))?;
        refuse(
            emitter.frames.cmpgt(art.picture.size()).any(),
            "frames",
            "the picture has fewer pixels than that",
        )?;
        refuse(
            !self.pictures.contains_key(&emitter.picture) && emitter.frames.max_element() > 1,
            "frames",
            "a built-in picture has its own",
        )?;
        refuse(
            art.picture.is_trimmed() && emitter.frames.max_element() > 1,
            "frames",
            "the picture is a trimmed frame; load it with `Loader::untrimmed`",
        )?;
        if emitter.shape == Shape::Picture {
            refuse(
                emitter.mask.is_empty(),
                "shape",
                "a picture shape needs a `mask`, such as mask = \"logo.png\"",
            )?;
            self.art(&emitter.mask).map_err(|problem| ("mask", problem))?;
        }

        if emitter.parent.is_empty() {
            return Ok(());
        }
        let parent = self
            .parent_of(index)
            .ok_or_else(|| ("parent", format!("no emitter is named '{}'", emitter.parent)))?;
        let parent = &self.emitters[parent];
        refuse(
            self.ancestors(index).count() >= GENERATIONS,
            "parent",
            "sub-emitters go two deep at most, and not in a circle",
        )?;
        refuse(emitter.rate > 0.0, "rate", "a sub-emitter has a `count` instead")?;
        refuse(emitter.burst > 0, "burst", "a sub-emitter has a `count` instead")?;
        refuse(emitter.local != parent.local, "local", "it must be the same as the parent's")?;
        refuse(
            emitter.on == Trigger::Hit && parent.collision == Collision::None,
            "on",
            "the parent has no `collision`",
        )
    }

    pub(super) fn parent_of(&self, index: usize) -> Option<usize> {
        let name = &self.emitters[index].parent;
        self.emitters.iter().position(|other| !name.is_empty() && other.name == *name)
    }

    /// Its parent, that one's, and so on.
    pub(super) fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.parent_of(index), |&parent| self.parent_of(parent)).take(GENERATIONS)
    }

    pub(super) fn art(&self, name: &str) -> Result<ParticleArt, String> {
        let own = self.pictures.get(name).map(|&picture| ParticleArt::plain(picture));
        own.or_else(|| built_in::particle(name))
            .ok_or_else(|| format!("the effect has no picture '{name}', and it is not {PARTICLE_NAMES}"))
    }
}
