//! An effect file that is open for editing: its draft, its saves, and the questions that guard unsaved edits.

use std::path::Path;

use snowdrift::app::{Context, EffectDraft, egui};
use snowdrift::{Effect, Result};

use super::watched::Watched;
use crate::interrupt;
use crate::output::{self, Output};
use crate::scenes::booth::Booth;

pub struct Editing {
    pub file: Watched,
    draft: EffectDraft,
    /// The file as it was last taken in, for a save after it was deleted.
    bytes: Vec<u8>,
    /// Why the file cannot be taken in, and why the last save failed.
    unread: Option<String>,
    unsaved: Option<String>,
    is_closing: bool,
    defers_interrupts: bool,
}

impl Editing {
    pub fn open(ctx: &mut Context<'_>, path: &Path) -> Result<Self> {
        let mut file = Watched::new(path);
        let draft = EffectDraft::new(file.load(ctx, |loader, path| loader.effect(path))?);
        let bytes = std::fs::read(path).unwrap_or_default();
        Ok(Self {
            file,
            draft,
            bytes,
            unread: None,
            unsaved: None,
            is_closing: false,
            defers_interrupts: false,
        })
    }

    pub fn effect(&self) -> &Effect {
        self.draft.effect()
    }

    /// A broken file leaves the last good effect running, and edits stay either way.
    pub fn reload(&mut self, ctx: &mut Context<'_>, booth: &Booth) {
        let taken = self.file.load(ctx, |loader, path| loader.effect(path)).and_then(|effect| {
            // The pictures that were running are gone, and the draft may be impossible.
            booth.set_effect(ctx, &effect)?;
            self.draft.reload(effect)
        });
        if let (Ok(()), Ok(bytes)) = (&taken, std::fs::read(&self.file.path)) {
            self.bytes = bytes;
        }
        (self.unread, self.unsaved) = (taken.err().map(|error| error.to_string()), None);
        self.apply(ctx, booth);
    }

    /// Runs the draft, and shows whatever is wrong.
    fn apply(&mut self, ctx: &mut Context<'_>, booth: &Booth) {
        let impossible = booth.set_effect(ctx, self.draft.effect()).err().map(|error| error.to_string());
        let advice = if self.draft.has_conflict() { ". Choose between them in the editor (F3)." } else { "" };
        let unread = self.unread.as_ref().map(|problem| format!("{problem}{advice}"));
        self.file.problem = self.unsaved.clone().or(unread).or(impossible);
        let is_edited = self.draft.is_edited();
        if std::mem::replace(&mut self.defers_interrupts, is_edited) != is_edited
            && let Err(error) = interrupt::defer(is_edited)
        {
            output::note(format_args!("warning: Ctrl-C will not ask about unsaved edits: {error}"));
        }
    }

    fn save(&mut self, ctx: &mut Context<'_>, booth: &Booth) {
        self.reload(ctx, booth);
        let written = match &self.unread {
            Some(problem) if self.file.path.exists() => Err(anyhow::anyhow!(problem.clone())),
            _ => self.write(),
        };
        match written {
            Ok(()) => (self.draft, self.unread) = (EffectDraft::new(self.effect().clone()), None),
            Err(error) => self.unsaved = Some(format!("not saved: {error:#}")),
        }
        self.apply(ctx, booth);
    }

    fn write(&self) -> anyhow::Result<()> {
        let path = &self.file.path;
        let old = if path.exists() { &std::fs::read(path)? } else { &self.bytes };
        Output::new(path)?.write(&self.draft.to_bytes(old)?)
    }

    pub fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>, booth: &Booth, figures: &str) {
        ui.horizontal(|ui| {
            let can_save = self.draft.is_edited() && self.effect().check().is_ok();
            if ui.add_enabled(can_save, egui::Button::new("save")).clicked() {
                self.save(ctx, booth);
            }
            ui.label(figures);
        });
        // In a scope, so that the widgets below keep their ids when it comes and goes.
        ui.scope(|ui| self.show_obstacle(ui, ctx, booth));
        if self.draft.edit(ui) {
            self.unsaved = None;
            self.apply(ctx, booth);
        }
    }

    /// Shows what stands in the way of a save, and for a conflict the two ways out.
    fn show_obstacle(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>, booth: &Booth) {
        if let Some(problem) = &self.file.problem {
            ui.colored_label(egui::Color32::LIGHT_RED, problem);
        }
        if !self.draft.has_conflict() {
            return;
        }
        ui.horizontal(|ui| {
            for (label, keeps_edits) in [("keep my edits", true), ("take the file's", false)] {
                if ui.button(label).clicked() {
                    self.draft.resolve(keeps_edits);
                    self.reload(ctx, booth);
                }
            }
        });
    }

    pub fn request_close(&mut self, ctx: &mut Context<'_>) {
        self.is_closing = self.draft.is_edited();
        if !self.is_closing {
            ctx.quit();
        }
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing || interrupt::has_come()
    }

    pub fn ask_to_close(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>, booth: &Booth) {
        if !std::mem::replace(&mut self.is_closing, true) {
            output::note(
                "the effect has unsaved edits; answer in its window, or interrupt again to drop them",
            );
        }
        ui.set_max_width(280.0);
        ui.label(format!("Save your edits to '{}'?", self.file.path.display()));
        ui.horizontal(|ui| {
            let mut is_chosen =
                |label: &str, key| ui.button(label).clicked() || ui.input(|input| input.key_pressed(key));
            if is_chosen("save (S)", egui::Key::S) {
                self.save(ctx, booth);
                self.request_close(ctx);
            }
            if is_chosen("discard (D)", egui::Key::D) {
                ctx.quit();
            }
            if is_chosen("cancel (Esc)", egui::Key::Escape) {
                self.is_closing = false;
                interrupt::forget();
            }
        });
        // Last, so that "discard" never moves under a pointer that has just clicked here.
        self.show_obstacle(ui, ctx, booth);
    }
}
