//! One frame after another, in a window that is open.

use std::time::{Duration, Instant};

use glam::UVec2;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::clock::Clock;
use super::host::{Host, Script};
use super::screen::Screen;
#[cfg(feature = "tools")]
use super::tools::Tools;
use super::{Context, FrameTiming, Game, Gpu, Settings};
use crate::Result;

/// How often a window that cannot be drawn on is looked at again.
const RETRY: Duration = Duration::from_millis(50);

type OnFrame<'a> = Box<dyn FnMut(&Gpu, FrameTiming) -> std::ops::ControlFlow<()> + 'a>;

/// What a [`Window`](super::Window) has been told.
pub(super) struct LoopOptions<'a> {
    pub settings: &'a Settings,
    pub script: Script,
    pub on_frame: Option<OnFrame<'a>>,
    #[cfg(feature = "tools")]
    pub on_screenshot: Option<super::tools::OnScreenshot<'a>>,
}

pub(super) struct FrameLoop<'a, G> {
    host: Host<G>,
    pub screen: Screen,
    clock: Clock,
    /// When the last frame began and was presented. None at the start and after being hidden.
    last_frame: Option<(Instant, Instant)>,
    on_frame: Option<OnFrame<'a>>,
    #[cfg(feature = "tools")]
    tools: Option<Tools<'a>>,
    /// None where the system has no gamepad service.
    #[cfg(feature = "gamepad")]
    pads: Option<gilrs::Gilrs>,
}

impl<'a, G: Game> FrameLoop<'a, G> {
    pub fn start(
        event_loop: &ActiveEventLoop,
        window: LoopOptions<'a>,
        set_up: impl FnOnce(&mut Context<'_>) -> Result<G>,
    ) -> Result<Self> {
        let (screen, gpu) = Screen::open(event_loop, window.settings)?;
        let mut host =
            Host::new(gpu, window.settings, screen.format(), screen.size().max(UVec2::ONE), set_up)?;
        (host.script, host.takes_copies) = (window.script, screen.takes_copies());
        host.calibrate(true)?;
        screen.window.request_redraw();
        Ok(Self {
            host,
            screen,
            clock: Clock::new(window.settings.ticks_per_second),
            last_frame: None,
            on_frame: window.on_frame,
            #[cfg(feature = "tools")]
            tools: window.on_screenshot.map(Tools::new),
            #[cfg(feature = "gamepad")]
            pads: gilrs::GilrsBuilder::new().with_force_feedback(false).build().ok(),
        })
    }

    pub fn close(self) {
        self.screen.close(&self.host.gpu);
    }

    pub fn has_quit(&self) -> bool {
        self.host.stage.quit
    }

    pub fn request_close(&mut self) -> Result<()> {
        self.host.stage.lend(|ctx| self.host.game.close_requested(ctx))?;
        if !self.has_quit() {
            // The game has something to ask, which it cannot do unseen or paused.
            self.screen.window.set_minimized(false);
            #[cfg(feature = "tools")]
            self.tools.iter_mut().filter(|_| !self.host.game.has_dialog()).for_each(Tools::resume);
        }
        Ok(())
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        self.screen.handle(event);
        #[cfg(feature = "tools")]
        if self.tools.as_mut().is_some_and(|tools| tools.handle(&self.screen, event)) {
            return;
        }
        self.host.stage.input.handle(event);
    }

    pub fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        #[cfg(feature = "gamepad")]
        while let Some(gilrs::Event { event, .. }) = self.pads.as_mut().and_then(gilrs::Gilrs::next_event) {
            self.host.stage.input.handle_pad(event);
        }
        // The texture comes first, so that no step is prepared for a frame that is never submitted.
        let Some(target) = self.screen.acquire(&self.host.gpu)? else {
            self.last_frame = None;
            event_loop.set_control_flow(ControlFlow::wait_duration(RETRY));
            return Ok(());
        };
        event_loop.set_control_flow(ControlFlow::Wait);
        self.host.stage.size = self.screen.size();
        self.draw_on(target)?;
        self.report_frames();
        self.screen.window.request_redraw();
        Ok(())
    }

    fn draw_on(&mut self, target: wgpu::SurfaceTexture) -> Result<()> {
        let start = Instant::now();
        let (last_start, last_shown) = self.last_frame.unwrap_or((start, start));
        let progress = self.catch_up(start - last_start)?;
        #[cfg(feature = "tools")]
        if let Some(tools) = &mut self.tools {
            tools.update(&mut self.host, &mut self.screen)?;
        }
        // On a slow adapter, one more frame would keep the window open for seconds.
        if self.has_quit() {
            return Ok(());
        }
        let is_timed = self.on_frame.is_some();
        #[cfg(feature = "tools")]
        let is_timed = is_timed || self.tools.as_ref().is_some_and(Tools::is_open);
        let view = target.texture.create_view(&Default::default());
        let (commands, stats) = self.host.record(&view, progress, is_timed)?;
        let cpu = start.elapsed();
        self.host.submit(commands)?;
        #[cfg(feature = "tools")]
        if let Some(tools) = &mut self.tools {
            tools.finish(&self.host, &self.screen, &view)?;
        }
        // On Wayland this has the next redraw wait for the display.
        if self.screen.vsync() {
            self.screen.window.pre_present_notify();
        }
        self.host.gpu.queue.present(target);

        let shown = Instant::now();
        self.last_frame = Some((start, shown));
        self.host.stage.frame_time.add(shown - last_shown);
        self.host.stopwatch.submitted(shown - last_shown, cpu, stats, self.host.stage.size);
        Ok(())
    }

    /// Makes the steps that are due, and returns how far towards the next one to draw.
    fn catch_up(&mut self, elapsed: Duration) -> Result<f32> {
        let fixed = self.on_frame.as_ref().map(|_| 1);
        #[cfg(feature = "tools")]
        let fixed = self.tools.as_mut().and_then(Tools::steps).or(fixed);
        for _ in 0..fixed.unwrap_or_else(|| self.clock.advance(elapsed)) {
            if !self.has_quit() {
                self.host.update()?;
            }
        }
        Ok(if fixed.is_some() { 1.0 } else { self.clock.progress() })
    }

    fn report_frames(&mut self) {
        while let Some(timing) = self.host.stopwatch.finished().filter(|_| !self.has_quit()) {
            if let Some(on_frame) = &mut self.on_frame {
                self.host.stage.quit = on_frame(&self.host.gpu, timing).is_break();
            }
            #[cfg(feature = "tools")]
            self.tools.iter_mut().for_each(|tools| tools.add(timing));
        }
    }
}
