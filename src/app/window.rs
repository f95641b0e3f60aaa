//! Opens a window, and hands its events to the frame loop.

use std::ops::{ControlFlow, Range};

use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::frame_loop::{FrameLoop, LoopOptions};
use super::host::Script;
use super::screen::window_error;
use super::{Button, Context, FrameTiming, Game, Gpu, Settings};
use crate::{Error, Result};

/// Opens a window and runs the game that `set_up` returns, until it quits, as it does by default when
/// the window is [closed](Game::close_requested).
///
/// Call it once, from the main thread. The game pauses while its window is minimised.
///
/// # Errors
/// [`Error::NoDisplay`] if there is nowhere to open a window; also if there is no usable adapter,
/// or the game or the GPU fails.
pub fn run<G: Game>(settings: &Settings, set_up: impl FnOnce(&mut Context<'_>) -> Result<G>) -> Result<()> {
    Window::new(settings).run(set_up)
}

/// [`run`], with more to choose.
#[must_use]
pub struct Window<'a>(LoopOptions<'a>);

impl<'a> Window<'a> {
    /// A plain window, not yet open.
    pub fn new(settings: &'a Settings) -> Self {
        Self(LoopOptions {
            settings,
            script: Script::new(),
            on_frame: None,
            #[cfg(feature = "tools")]
            on_screenshot: None,
        })
    }

    /// Gives it tools. F3 opens an overlay with frame times and the game's [`controls`](Game::controls),
    /// F5 pauses, F6 makes one step, F11 fills the screen, and F12 hands the frame to `on_screenshot`.
    #[cfg(feature = "tools")]
    pub fn tools(self, on_screenshot: impl FnMut(image::RgbaImage) + 'a) -> Self {
        Self(LoopOptions { on_screenshot: Some(Box::new(on_screenshot)), ..self.0 })
    }

    /// Makes it a benchmark. Each frame is then one step, so that fast and slow machines do the
    /// same work, and `on_frame` gets its times a few frames later, until it breaks.
    pub fn timed(self, on_frame: impl FnMut(&Gpu, FrameTiming) -> ControlFlow<()> + 'a) -> Self {
        Self(LoopOptions { on_frame: Some(Box::new(on_frame)), ..self.0 })
    }

    /// Holds a key or button down during `ticks`. The first update is tick 0.
    pub fn hold(mut self, button: impl Into<Button>, ticks: Range<u64>) -> Self {
        self.0.script.push((button.into(), ticks));
        self
    }

    /// Opens it, and runs the game that `set_up` returns.
    ///
    /// # Errors
    /// As [`run`].
    pub fn run<G: Game>(self, set_up: impl FnOnce(&mut Context<'_>) -> Result<G>) -> Result<()> {
        check_keyboard_library()?;
        let event_loop = EventLoop::new().map_err(|error| {
            // winit puts its own file and line ahead of the cause.
            let message = error.to_string();
            let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
            Error::NoDisplay(cause.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').into())
        })?;
        let mut app = App { waiting: Some((self, set_up)), running: None, outcome: Ok(()) };
        event_loop.run_app(&mut app).map_err(window_error)?;
        app.outcome
    }
}

/// On X11, winit panics if this library is missing.
fn check_keyboard_library() -> Result<()> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if is_set("DISPLAY")
            && !is_set("WAYLAND_DISPLAY")
            && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
        {
            return Err(window_error(
                "libxkbcommon-x11 is missing; on Debian or Ubuntu, `sudo apt-get install libxkbcommon-x11-0`",
            ));
        }
    }
    Ok(())
}

struct App<'a, G, F> {
    waiting: Option<(Window<'a>, F)>,
    running: Option<FrameLoop<'a, G>>,
    outcome: Result<()>,
}

impl<G: Game, F: FnOnce(&mut Context<'_>) -> Result<G>> ApplicationHandler for App<'_, G, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some((window, set_up)) = self.waiting.take() else { return };
        match FrameLoop::start(event_loop, window.0, set_up) {
            Ok(running) => self.running = Some(running),
            Err(error) => {
                self.outcome = Err(error);
                event_loop.exit();
            }
        }
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(running)) = (cause, &self.running) {
            running.screen.window.request_redraw();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(running) = self.running.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => self.outcome = running.request_close(),
            WindowEvent::RedrawRequested => self.outcome = running.redraw(event_loop),
            other => running.handle(&other),
        }
        if self.outcome.is_err() || running.has_quit() {
            event_loop.exit();
        }
    }

    /// The surface must go before the display connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running.take().into_iter().for_each(FrameLoop::close);
    }
}
