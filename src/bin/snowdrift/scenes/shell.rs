//! What surrounds every scene: the common keys, and the line of figures and keys on screen.

use std::fmt::Write;

use snowdrift::app::{Context, Game, egui};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Camera, CoverId, DrawPath, Frame, Rect, Result, Sprite, Text};

use super::{Counted, Options, ParticleState, Scene, SceneKind, controls, style};
use crate::grouped::Grouped;

const COMMON_KEYS: [&str; 4] = ["+ -: flakes", "[ ]: wind", "Space: reset", "Esc: quit"];
const PADDING: Vec2 = vec2(4.0, 1.0);
const GAP: f32 = 11.0;
/// Room is kept for figures this long, so that the keys do not jump as the figures change.
const LONG_FIGURES: &str = "1,000,000 flakes  100.0 ms";

pub struct Shell {
    pub(super) scene: Box<dyn Scene>,
    pub(super) cover: Option<CoverId>,
    kind: SceneKind,
    is_live: bool,
    figures: String,
    keys: Vec<&'static str>,
}

impl Shell {
    pub fn new(ctx: &mut Context<'_>, kind: &SceneKind, options: &Options) -> Result<Self> {
        *ctx.path = options.path;
        let mut scene = (kind.set_up)(ctx, options)?;
        let (cover, is_live) = (scene.weather().cover, options.is_live);
        let keys = [kind.keys, &COMMON_KEYS, if is_live { &["F3: tools"] } else { &[] }].concat();
        let mut shell = Self { scene, cover, kind: *kind, is_live, figures: String::new(), keys };
        shell.write_figures(ctx)?;
        Ok(shell)
    }

    pub fn is_sheet(&self) -> bool {
        self.scene.is_sheet()
    }

    pub fn own_size(&self) -> Option<snowdrift::glam::UVec2> {
        self.scene.own_size()
    }

    pub fn inputs(&self) -> Vec<std::path::PathBuf> {
        self.scene.inputs()
    }

    fn is_captioned(&self) -> bool {
        self.kind.captioned || self.is_live
    }

    fn write_figures(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if !self.is_captioned() {
            return Ok(());
        }
        let (counted, flakes) = (self.kind.counted, ctx.particles.flake_count());
        let own = match counted {
            Counted::Flakes => None,
            Counted::Sprites | Counted::Npcs | Counted::Cells => {
                Some((self.scene.count().into(), counted.name()))
            }
            // Particles are counted a frame late, which would be wrong in a single picture.
            _ if !self.is_live => Some((self.scene.effects().len() as u64, "effects")),
            Counted::Particles | Counted::Living => {
                Some((ParticleState::ask(ctx, &self.scene.effects())?.alive, counted.name()))
            }
        };
        self.figures.clear();
        for (count, name) in
            own.into_iter().chain((flakes > 0 || self.kind.flakes > 0).then_some((flakes, "flakes")))
        {
            // Writing to a string cannot fail.
            let _ = write!(self.figures, "{} {name}  ", Grouped(count));
        }
        if self.scene.is_held_back() || self.scene.weather().flakes.is_held_back() {
            self.figures.push_str("(more would be too slow)  ");
        }
        if let Some(time) = ctx.frame_time {
            let _ = write!(self.figures, "{:.1} ms", time.as_secs_f32() * 1000.0);
        }
        self.figures.truncate(self.figures.trim_end().len());
        Ok(())
    }

    /// Each key's text and its place in a bar `width` wide: after the figures, on as many lines as it takes.
    fn key_layout(&self, width: f32) -> impl Iterator<Item = (Text<'_>, Vec2)> {
        let figures = Text::new(LONG_FIGURES).size().x.max(Text::new(&self.figures).size().x);
        let mut pen = PADDING + vec2(figures + GAP, 0.0);
        self.keys.iter().map(move |key| {
            let text = Text::new(key).color(style::DIM);
            if pen.x + text.size().x > width {
                pen = vec2(PADDING.x, pen.y + Text::LINE_HEIGHT);
            }
            let place = pen;
            pen.x += text.size().x + GAP;
            (text, place)
        })
    }

    fn draw_caption(&self, frame: &mut Frame) {
        let zoom = (frame.size().y / 360).min(frame.size().x / 400).max(1) as f32;
        let screen = frame.size().as_vec2() / zoom;
        let last_line = self.key_layout(screen.x).last().map_or(0.0, |(_, place)| place.y);
        let height = last_line + Text::LINE_HEIGHT + PADDING.y;
        let bar = Rect::new(0.0, screen.y - height, screen.x, height);

        frame.camera(Camera::screen(frame.size(), zoom));
        frame.sprite(Sprite::rect(bar).tint(style::PLATE.with_alpha(0.72)));
        frame.text(Text::new(&self.figures).color(style::BRIGHT).at(bar.min + PADDING));
        self.key_layout(screen.x).for_each(|(text, place)| frame.text(text.at(bar.min + place)));
    }
}

impl Game for Shell {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if controls::quits(ctx.input) {
            self.close_requested(ctx)?;
        }
        self.scene.weather().follow_keys(ctx)?;
        self.scene.update(ctx)?;
        self.write_figures(ctx)
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
        if self.is_captioned() {
            self.draw_caption(frame);
        }
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        ui.horizontal(|ui| {
            ui.label("path");
            ui.radio_value(ctx.path, DrawPath::Auto, "auto");
            ui.radio_value(ctx.path, DrawPath::Quads, "quads");
            ui.radio_value(ctx.path, DrawPath::Compute, "compute");
        });
        self.scene.weather().controls(ui, ctx)?;
        self.scene.controls(ui, ctx)
    }

    fn close_requested(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.scene.close_requested(ctx)
    }

    fn has_dialog(&self) -> bool {
        self.scene.has_dialog()
    }

    fn dialog(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        self.scene.dialog(ui, ctx)
    }
}
