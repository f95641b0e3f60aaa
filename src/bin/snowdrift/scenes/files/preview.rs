//! `snowdrift fire.toml`: an effect file, which follows its saves and can be edited in the overlay.

use std::time::Duration;

use snowdrift::app::{Context, Game, MouseButton, egui};
use snowdrift::glam::Vec2;
use snowdrift::{Camera, EffectId, Frame, Rect, Result, Snow};

use super::editing::Editing;
use crate::scenes::booth::Booth;
use crate::scenes::{Options, Scene, Weather, controls};

const SLOW_FRAME: Duration = Duration::from_millis(500);

pub struct Preview {
    editing: Editing,
    booth: Booth,
    weather: Weather,
    /// An effect that was edited to be far too heavy must not slow down the question about saving it.
    is_suspended: bool,
}

impl Preview {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let editing = Editing::open(ctx, &options.file)?;
        Ok(Self {
            booth: Booth::new(ctx, editing.effect(), options, [0x070914, 0x232848])?,
            editing,
            is_suspended: false,
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }
}

impl Game for Preview {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if self.editing.file.has_changed(ctx) {
            self.editing.reload(ctx, &self.booth);
        }
        let is_slow = ctx.frame_time.is_some_and(|time| time > SLOW_FRAME);
        self.is_suspended = self.editing.is_closing() && (self.is_suspended || is_slow);
        ctx.particles.set_time_scale(if self.is_suspended { 0.0 } else { 1.0 })?;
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
        if self.is_suspended {
            return;
        }
        self.booth.draw(frame, Rect { min: Vec2::ZERO, size: frame.size().as_vec2() });
        frame.camera(Camera::screen(frame.size(), 1.0));
        self.weather.draw(frame);
        self.editing.file.draw_problem(frame);
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        let counts = ctx.particles.effect(self.booth.effect)?.counts();
        let room = ui.ctx().content_rect();
        let window = egui::Window::new("Effect")
            .default_pos([room.right() - 330.0, 8.0])
            .default_size([300.0, room.height() - 70.0]);
        let figures = format!("{} alive, {} dropped", counts.alive, counts.dropped);
        window.vscroll(true).show(ui.ctx(), |ui| self.editing.controls(ui, ctx, &self.booth, &figures));
        Ok(())
    }

    fn close_requested(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.editing.request_close(ctx);
        Ok(())
    }

    fn has_dialog(&self) -> bool {
        self.editing.is_closing()
    }

    fn dialog(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        self.editing.ask_to_close(ui, ctx, &self.booth);
        Ok(())
    }
}

impl Scene for Preview {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.editing.file.inputs()
    }

    fn effects(&self) -> Vec<EffectId> {
        vec![self.booth.effect]
    }
}
