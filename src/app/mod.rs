//! Runs a [`Game`] in a window ([`run`]) or without one ([`Offscreen`]).
//!
//! The game is updated in fixed steps, whatever the display's rate, and drawn between them.

mod calibrate;
mod clock;
mod frame_loop;
mod gpu;
mod host;
mod input;
mod offscreen;
mod pad;
#[cfg(feature = "gamepad")]
mod pad_events;
mod screen;
mod stopwatch;
mod timing;
#[cfg(feature = "tools")]
mod tools;
mod window;

use std::time::Duration;

#[cfg(feature = "tools")]
pub use egui;
use glam::{UVec2, uvec2};
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode as Key;

pub use self::gpu::{Gpu, GpuOptions};
pub use self::input::{Button, Input};
pub use self::offscreen::Offscreen;
pub use self::pad::{PadButton, Stick};
pub use self::timing::FrameTiming;
#[cfg(feature = "tools")]
pub use self::tools::{EffectDraft, edit_effect};
pub use self::window::{Window, run};
use crate::{Atlas, Batches, Color, Costs, DrawPath, Frame, Particles, Result, Shaders};

/// What the runners run.
pub trait Game {
    /// Makes one fixed step. The particles make theirs right after, of [`Context::step_seconds`].
    ///
    /// # Errors
    /// An error ends the run, and is what the runner returns.
    fn update(&mut self, _ctx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }

    /// Lists what to draw. [`Frame::between`] smooths motion from one step to the next.
    fn draw(&self, frame: &mut Frame);

    /// Answers the user's request to close the window. It stays open until [`Context::quit`] is called,
    /// here or later, so a game can first ask about unsaved work.
    ///
    /// # Errors
    /// As [`Self::update`].
    fn close_requested(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        ctx.quit();
        Ok(())
    }

    /// Adds widgets to the overlay of a window with [`tools`](Window::tools), in each frame that it is open.
    ///
    /// # Errors
    /// As [`Self::update`].
    #[cfg(feature = "tools")]
    fn controls(&mut self, _ui: &mut egui::Ui, _ctx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }

    /// Whether it has a [`dialog`](Self::dialog) to show.
    #[cfg(feature = "tools")]
    fn has_dialog(&self) -> bool {
        false
    }

    /// Fills a dialog that takes all input, in a window with [`tools`](Window::tools). It is called in each
    /// frame that [`has_dialog`](Self::has_dialog), even if the overlay is shut or the game is paused.
    ///
    /// # Errors
    /// As [`Self::update`].
    #[cfg(feature = "tools")]
    fn dialog(&mut self, _ui: &mut egui::Ui, _ctx: &mut Context<'_>) -> Result<()> {
        Ok(())
    }
}

/// What a game can reach while it is set up or updated.
///
/// `input`, `size`, `tick` and `frame_time` only report: a game that leaves one changed ends with an error.
#[non_exhaustive]
pub struct Context<'a> {
    /// The pictures that sprites are drawn from.
    pub atlas: &'a mut Atlas,
    /// Sprites that stay on the GPU.
    pub batches: &'a mut Batches,
    /// The game's own fragment functions.
    pub shaders: &'a mut Shaders,
    /// Snow and wind.
    pub particles: &'a mut Particles,
    /// How sprites and particles are drawn.
    pub path: &'a mut DrawPath,
    /// Keyboard, mouse and gamepads.
    pub input: &'a Input,
    /// The target's size in physical pixels.
    pub size: UVec2,
    /// How many steps came before this one.
    pub tick: u64,
    /// The length of a step. [`Game::update`] may set it, from 0 to 1, to pause, slow or hurry the particles
    /// in that step alone. Setting it anywhere else is an error, since no step follows.
    ///
    /// Lying snow slides as far in a short step as in a long one. [`Particles::set_time_scale`] slows that too.
    pub step_seconds: f32,
    /// The mean time of recent frames, once some have been timed.
    pub frame_time: Option<Duration>,
    quit: &'a mut bool,
}

impl Context<'_> {
    /// Closes the window after this step.
    pub fn quit(&mut self) {
        *self.quit = true;
    }
}

/// How a game is run.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The window's title.
    pub title: String,
    /// The size of the offscreen target, or the window's first size in logical pixels.
    pub size: UVec2,
    /// Steps in a second of play, from 1 to 10,000.
    pub ticks_per_second: u32,
    /// What each frame is cleared to.
    pub background: Color,
    /// Whether a window waits for the display.
    pub vsync: bool,
    /// Which GPU to use.
    pub gpu: GpuOptions,
    /// What paths are chosen by. With none, the runner uses [`Gpu::costs`], which measures a device the first time.
    pub costs: Option<Costs>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: "snowdrift".into(),
            size: uvec2(1280, 720),
            ticks_per_second: 60,
            background: Color::BLACK,
            vsync: true,
            gpu: GpuOptions::default(),
            costs: None,
        }
    }
}
