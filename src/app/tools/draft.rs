//! An effect that is being edited, while its file may change too.

use super::editor::edit_emitters;
use crate::{Effect, Emitter, Error, Result};

/// An effect with edits that its file does not have yet. It knows which emitter each one was, so
/// a save changes what was edited and no other byte, and a reload keeps the edits.
#[derive(Clone, Debug)]
pub struct EffectDraft {
    effect: Effect,
    /// What the edits were made to, and which of those each emitter was.
    base: Vec<Emitter>,
    origins: Vec<Option<usize>>,
    /// The file's emitters, while they are in conflict with the edits.
    rival: Option<Vec<Emitter>>,
}

impl EffectDraft {
    /// A draft with no edits, of an effect that was just loaded or saved.
    pub fn new(effect: Effect) -> Self {
        let origins = (0..effect.emitters.len()).map(Some).collect();
        Self { base: effect.emitters.clone(), origins, rival: None, effect }
    }

    /// The effect with its edits. It may be impossible, which [`Effect::check`] will say.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Its emitters, to edit.
    pub fn emitters_mut(&mut self) -> &mut [Emitter] {
        &mut self.effect.emitters
    }

    /// Adds an emitter after the others.
    pub fn add_emitter(&mut self, emitter: Emitter) {
        self.effect.emitters.push(emitter);
        self.origins.push(None);
    }

    /// Removes the emitter at `index`, and returns it if there was one.
    pub fn remove_emitter(&mut self, index: usize) -> Option<Emitter> {
        (index < self.origins.len()).then(|| {
            self.origins.remove(index);
            self.effect.emitters.remove(index)
        })
    }

    /// Shows the widgets of [`edit_effect`](super::edit_effect), and returns whether anything was changed.
    pub fn edit(&mut self, ui: &mut egui::Ui) -> bool {
        let before = self.effect.emitters.clone();
        if let Some(removed) = edit_emitters(ui, &mut self.effect) {
            self.origins.remove(removed);
        }
        self.origins.resize(self.effect.emitters.len(), None);
        self.effect.emitters != before
    }

    /// Whether it has unsaved edits.
    pub fn is_edited(&self) -> bool {
        self.effect.emitters != self.base
    }

    /// Takes in what the file now holds, key by key, and keeps the edits.
    ///
    /// # Errors
    /// If the file and the edits have changed the same thing differently. The emitters then stay as
    /// they were, until [`resolve`](Self::resolve) or a later reload ends the conflict.
    pub fn reload(&mut self, file: Effect) -> Result<()> {
        self.effect.pictures = file.pictures;
        let conflicts = self.effect.merge(&self.base, &self.origins, &file.emitters, false).conflicts;
        self.rival = Some(file.emitters);
        if !conflicts.is_empty() {
            return Err(Error::Invalid(format!(
                "the file and the editor have both changed {}",
                conflicts.join("; ")
            )));
        }
        self.resolve(false);
        Ok(())
    }

    /// Whether the last reload is still in conflict with the edits.
    pub fn has_conflict(&self) -> bool {
        self.rival.is_some()
    }

    /// Ends a conflict in favour of the edits, or else of the file. Changes that were in no conflict all stay.
    pub fn resolve(&mut self, keeps_edits: bool) {
        if let Some(file) = self.rival.take() {
            let merged = self.effect.merge(&self.base, &self.origins, &file, keeps_edits);
            (self.effect.emitters, self.origins, self.base) = (merged.emitters, merged.origins, file);
        }
    }

    /// The bytes to save, given those that the file has now. Once they are saved, start a [new](Self::new) draft.
    ///
    /// # Errors
    /// If the effect is impossible, or the file is broken or has changes that were not [reloaded](Self::reload).
    pub fn to_bytes(&self, file: &[u8]) -> Result<Vec<u8>> {
        self.effect.check()?;
        self.effect.save_into(file, &self.base, &self.origins)
    }
}
