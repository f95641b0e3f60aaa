//! What surrounds every scene: the common keys, and the line of figures and keys on screen.

use std::fmt::Write;

use snowdrift::app::{Context, Game, Key};
use snowdrift::glam::{Vec2, vec2};
use snowdrift::{Camera, Color, Frame, Rect, Result, Sprite, Text};

use super::{Options, Scene, SceneKind};
use crate::parse::Grouped;

const COMMON_KEYS: &str = "+ -: flakes   [ ]: wind   Space: reset   Esc: quit";
const BAR: Color = Color::hex(0x0c0e22).with_alpha(0.72);
const FIGURES: Color = Color::hex(0xffe2a8);
const KEYS: Color = Color::hex(0xb4bde0);
const PADDING: Vec2 = vec2(4.0, 1.0);

pub struct Shell {
    pub(super) scene: Box<dyn Scene>,
    captioned: bool,
    figures: String,
    keys: String,
}

impl Shell {
    pub fn new(ctx: &mut Context<'_>, kind: &SceneKind, options: &Options, captioned: bool) -> Result<Self> {
        ctx.particles.path = options.path;
        let scene = (kind.set_up)(ctx, options)?;
        let mut shell =
            Self { scene, captioned, figures: String::new(), keys: format!("{}{COMMON_KEYS}", kind.keys) };
        shell.write_figures(ctx);
        Ok(shell)
    }

    fn write_figures(&mut self, ctx: &Context<'_>) {
        self.figures.clear();
        // Writing to a string cannot fail.
        let _ = write!(self.figures, "{} flakes", Grouped(ctx.particles.flake_count()));
        if let Some(time) = ctx.frame_time {
            let _ = write!(self.figures, "   {:.1} ms", time.as_secs_f32() * 1000.0);
        }
    }

    /// Figures on the left and keys on the right, or one above the other if the frame is narrow.
    fn draw_caption(&self, frame: &mut Frame) {
        let zoom = (frame.size().y / 360).min(frame.size().x / 400).max(1) as f32;
        let screen = frame.size().as_vec2() / zoom;
        let (figures, keys) = (Text::new(&self.figures).color(FIGURES), Text::new(&self.keys).color(KEYS));
        // Judged by the longest figures, so that the layout does not jump as they change.
        let one_line = Text::new("100,000,000 flakes   100.0 ms").size().x + keys.size().x < screen.x;
        let height = Text::LINE_HEIGHT * if one_line { 1.0 } else { 2.0 } + 2.0 * PADDING.y;
        let bar = Rect::new(0.0, screen.y - height, screen.x, height);

        frame.camera(Camera::screen(frame.size(), zoom));
        frame.sprite(Sprite::rect(bar).tint(BAR));
        frame.text(figures.at(bar.min + PADDING));
        let right_aligned = bar.max() - PADDING - keys.size();
        frame.text(keys.at(if one_line { right_aligned } else { right_aligned.with_x(PADDING.x) }));
    }
}

impl Game for Shell {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if ctx.input.pressed(Key::Escape) {
            ctx.quit();
        }
        self.scene.weather().follow_keys(ctx)?;
        self.scene.update(ctx)?;
        self.write_figures(ctx);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        self.scene.draw(frame);
        if self.captioned {
            self.draw_caption(frame);
        }
    }
}
