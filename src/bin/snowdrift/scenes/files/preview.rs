//! `snowdrift fire.toml`: an effect file, which follows its saves and can be edited in the overlay.

use snowdrift::app::{self, Context, Game, MouseButton, egui};
use snowdrift::glam::Vec2;
use snowdrift::{Camera, Effect, EffectId, Frame, Rect, Result, Snow};

use super::watched::Watched;
use crate::output::Output;
use crate::scenes::booth::Booth;
use crate::scenes::{Options, Scene, Weather, controls};

pub struct Preview {
    file: Watched,
    /// As the editor has it, which may be impossible, and as the file has.
    draft: Effect,
    saved: Effect,
    booth: Booth,
    weather: Weather,
}

impl Preview {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let mut file = Watched::new(&options.file);
        let effect = file.load(ctx, |loader, path| loader.effect(path))?;
        Ok(Self {
            booth: Booth::new(ctx, &effect, options.seed, [0x070914, 0x232848])?,
            draft: effect.clone(),
            saved: effect,
            file,
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }

    fn save(&mut self) -> anyhow::Result<()> {
        let bytes = std::fs::read(&self.file.path)?;
        let earlier = encoding_rs::UTF_8.decode(&bytes).0;
        Output::new(&self.file.path)?.write(self.draft.to_toml(&earlier)?.as_bytes())?;
        self.saved = self.draft.clone();
        Ok(())
    }

    fn apply_draft(&mut self, ctx: &mut Context<'_>) {
        let applied = ctx.particles.set_effect(self.booth.effect, &self.draft);
        self.file.problem = applied.err().map(|error| error.to_string());
    }
}

impl Game for Preview {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        // A broken file leaves the last good effect running.
        if self.file.has_changed(ctx)
            && let Ok(effect) = self.file.load(ctx, |loader, path| loader.effect(path))
        {
            ctx.particles.set_effect(self.booth.effect, &effect)?;
            // Unsaved edits outlive a change that is only to the pictures, or is the editor's own save.
            if effect.emitters != self.saved.emitters {
                self.draft.emitters.clone_from(&effect.emitters);
            }
            self.draft.pictures.clone_from(&effect.pictures);
            self.saved = effect;
            self.apply_draft(ctx);
        }
        if controls::resets(ctx.input) {
            self.booth.restart(ctx)?;
        }
        let running = ctx.particles.effect(self.booth.effect)?;
        if running.is_finished() {
            running.start();
        }
        let camera = Booth::camera(Rect { min: Vec2::ZERO, size: ctx.size.as_vec2() });
        let held = ctx.input.mouse().filter(|_| ctx.input.held(MouseButton::Left));
        held.map_or(Ok(()), |pixel| running.move_to(camera.screen_to_world(ctx.size, pixel)))
    }

    fn draw(&self, frame: &mut Frame) {
        self.booth.draw(frame, Rect { min: Vec2::ZERO, size: frame.size().as_vec2() });
        frame.camera(Camera::screen(frame.size(), 1.0));
        self.weather.draw(frame);
        self.file.draw_problem(frame);
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        let counts = ctx.particles.effect(self.booth.effect)?.counts();
        let room = ui.ctx().content_rect();
        let window = egui::Window::new("Effect")
            .default_pos([room.right() - 330.0, 8.0])
            .default_size([300.0, room.height() - 70.0]);
        window.vscroll(true).show(ui.ctx(), |ui| {
            ui.horizontal(|ui| {
                let can_save = self.draft != self.saved && self.draft.check().is_ok();
                if ui.add_enabled(can_save, egui::Button::new("save")).clicked() {
                    self.file.problem = self.save().err().map(|error| format!("{error:#}"));
                }
                ui.label(format!("{} alive, {} dropped", counts.alive, counts.dropped));
            });
            if app::edit_effect(ui, &mut self.draft) {
                self.apply_draft(ctx);
            }
        });
        Ok(())
    }
}

impl Scene for Preview {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.file.inputs()
    }

    fn effects(&self) -> Vec<EffectId> {
        vec![self.booth.effect]
    }
}
