//! The frame loop of a game in a window.

use std::time::{Duration, Instant};

use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use super::clock::Clock;
use super::host::Host;
use super::screen::{Screen, window_error};
use super::{Context, Game, Settings};
use crate::{Error, Result};

/// How often a window that cannot be drawn on is looked at again.
const RETRY: Duration = Duration::from_millis(50);

/// Opens a window and runs the game that `set_up` returns, until it quits or the window is closed.
///
/// Call it once, from the main thread. The game pauses while its window is minimised.
///
/// # Errors
/// [`Error::NoDisplay`] if there is nowhere to open a window; also if there is no usable adapter,
/// or the game or the GPU fails.
pub fn run<G: Game>(settings: &Settings, set_up: impl FnOnce(&mut Context<'_>) -> Result<G>) -> Result<()> {
    check_keyboard_library()?;
    let event_loop = EventLoop::new().map_err(|error| {
        // winit puts its own file and line ahead of the cause.
        let message = error.to_string();
        let cause = message.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        Error::NoDisplay(cause.map_or(&*message, |(_, cause)| cause).trim_end_matches('.').into())
    })?;
    let mut app = App { settings, set_up: Some(set_up), running: None, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(window_error)?;
    app.outcome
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
    settings: &'a Settings,
    set_up: Option<F>,
    running: Option<Running<G>>,
    outcome: Result<()>,
}

struct Running<G> {
    host: Host<G>,
    screen: Screen,
    clock: Clock,
    /// None at the start and after a pause.
    last_frame: Option<Instant>,
    /// None where the system has no gamepad service.
    #[cfg(feature = "gamepad")]
    pads: Option<gilrs::Gilrs>,
}

impl<G: Game, F: FnOnce(&mut Context<'_>) -> Result<G>> ApplicationHandler for App<'_, G, F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(set_up) = self.set_up.take() else { return };
        match Running::start(event_loop, self.settings, set_up) {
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
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                self.outcome = running.redraw(event_loop);
                if self.outcome.is_err() || running.host.stage.quit {
                    event_loop.exit();
                }
            }
            other => running.host.stage.input.handle(&other),
        }
    }

    /// The surface must go before the display connection does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.running = None;
    }
}

impl<G: Game> Running<G> {
    fn start(
        event_loop: &ActiveEventLoop,
        settings: &Settings,
        set_up: impl FnOnce(&mut Context<'_>) -> Result<G>,
    ) -> Result<Self> {
        let (screen, gpu) = Screen::open(event_loop, settings)?;
        let host = Host::new(gpu, settings, screen.format(), screen.size().max(UVec2::ONE), set_up)?;
        screen.window.request_redraw();
        Ok(Self {
            host,
            screen,
            clock: Clock::new(settings.ticks_per_second),
            last_frame: None,
            #[cfg(feature = "gamepad")]
            pads: gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok(),
        })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        #[cfg(feature = "gamepad")]
        while let Some(gilrs::Event { event, .. }) = self.pads.as_mut().and_then(gilrs::Gilrs::next_event) {
            self.host.stage.input.handle_pad(event);
        }
        let size = self.screen.size();
        let hidden = size.min_element() == 0 || self.screen.window.is_minimized() == Some(true);
        // The texture comes first, so that no step is prepared for a frame that is never submitted.
        let target = if hidden { None } else { self.screen.acquire(&self.host.gpu, size)? };
        let Some(target) = target else {
            self.last_frame = None;
            event_loop.set_control_flow(ControlFlow::wait_duration(RETRY));
            return Ok(());
        };
        event_loop.set_control_flow(ControlFlow::Wait);
        self.host.stage.size = size;
        self.catch_up()?;

        let mut encoder = self.host.gpu.encoder();
        self.host.prepare(&mut encoder, self.clock.progress())?;
        self.host.render(&mut encoder, &target.texture.create_view(&Default::default()), None);
        self.host.gpu.queue.submit([encoder.finish()]);
        self.host.gpu.check()?;
        self.screen.window.pre_present_notify();
        self.host.gpu.queue.present(target);
        self.screen.window.request_redraw();
        Ok(())
    }

    fn catch_up(&mut self) -> Result<()> {
        let now = Instant::now();
        let Some(last_frame) = self.last_frame.replace(now) else { return Ok(()) };
        self.host.stage.frame_time.add(now - last_frame);
        for _ in 0..self.clock.advance(now - last_frame) {
            if !self.host.stage.quit {
                self.host.update()?;
            }
        }
        Ok(())
    }
}
