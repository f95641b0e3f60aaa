//! A window's surface, kept in step with the window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::{UVec2, uvec2};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::{Gpu, Settings};
use crate::error::check_size;
use crate::{Error, Result};

/// On X11, each question about the window is a round trip to the server. No event is sure to come when one is
/// minimised, so it is still asked this often.
const ASK_EVERY: Duration = Duration::from_millis(250);

pub(super) struct Screen {
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before its next use.
    stale: bool,
    max_side: u32,
    size: UVec2,
    /// When the window was last found to be showing, unless an event has come since.
    shown_at: Option<Instant>,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, settings: &Settings) -> Result<(Self, Gpu)> {
        check_size("the window", settings.size, 16_384)?;
        let size = winit::dpi::LogicalSize::new(settings.size.x, settings.size.y);
        let attributes = Window::default_attributes().with_title(&settings.title).with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes).map_err(window_error)?);

        let instance = settings.gpu.instance(Some(event_loop.owned_display_handle()));
        // With no driver at all the surface fails first; the missing adapter is the better message.
        let surface = instance.create_surface(window.clone());
        let gpu = Gpu::open_for(&settings.gpu, &instance, surface.as_ref().ok())?;
        let surface = surface.map_err(window_error)?;

        let mut config = surface
            .get_default_config(&gpu.adapter, 0, 0)
            .ok_or_else(|| window_error("it has no pixel format"))?;
        // A plain format blends sRGB values, as art editors do, and fills faster than an sRGB one.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        let wgpu::SurfaceCapabilities { formats, usages, .. } = surface.get_capabilities(&gpu.adapter);
        config.format = plain.into_iter().find(|format| formats.contains(format)).unwrap_or(config.format);
        // On a GPU it would cost the surface its compression, and a copy gains nothing over a clear.
        if plain.contains(&config.format) && gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu {
            config.usage |= usages & wgpu::TextureUsages::COPY_DST;
        }
        config.present_mode = present_mode(settings.vsync);

        let max_side = gpu.device.limits().max_texture_dimension_2d;
        let size = size_of(&window, max_side);
        Ok((Self { window, instance, surface, config, stale: true, max_side, size, shown_at: None }, gpu))
    }

    pub fn handle(&mut self, event: &WindowEvent) {
        use WindowEvent::{Focused, Occluded, Resized, ScaleFactorChanged};
        if matches!(event, Resized(_) | ScaleFactorChanged { .. } | Occluded(_) | Focused(_)) {
            self.shown_at = None;
        }
    }

    pub fn close(self, gpu: &Gpu) {
        // A device that has failed cannot give back its last texture, and wgpu panics if the surface is then dropped.
        if gpu.check().is_err() {
            self.window.set_visible(false);
            std::mem::forget(self.surface);
        }
    }

    pub fn takes_copies(&self) -> bool {
        self.config.usage.contains(wgpu::TextureUsages::COPY_DST)
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    pub fn vsync(&self) -> bool {
        self.config.present_mode == present_mode(true)
    }

    #[cfg(feature = "tools")]
    pub fn set_vsync(&mut self, vsync: bool) {
        self.stale |= vsync != self.vsync();
        self.config.present_mode = present_mode(vsync);
    }

    /// In physical pixels. A minimised window may have none.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The texture to draw the next frame on, or None if that frame must be skipped.
    pub fn acquire(&mut self, gpu: &Gpu) -> Result<Option<wgpu::SurfaceTexture>> {
        match self.try_acquire(gpu)? {
            // A resize outdates the surface all the time. Renewing it at once loses no frame.
            None if self.stale => self.try_acquire(gpu),
            texture => Ok(texture),
        }
    }

    fn try_acquire(&mut self, gpu: &Gpu) -> Result<Option<wgpu::SurfaceTexture>> {
        if self.stale || self.shown_at.is_none_or(|time| time.elapsed() > ASK_EVERY) {
            self.size = size_of(&self.window, self.max_side);
            let is_hidden = self.size.min_element() == 0 || self.window.is_minimized() == Some(true);
            self.shown_at = (!is_hidden).then(Instant::now);
            if is_hidden {
                return Ok(None);
            }
        }
        let size = self.size;
        if std::mem::take(&mut self.stale) || size != uvec2(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            self.surface.configure(&gpu.device, &self.config);
            gpu.check()?;
        }
        match self.surface.get_current_texture() {
            Acquired::Success(texture) => return Ok(Some(texture)),
            Acquired::Suboptimal(texture) => {
                self.stale = true;
                return Ok(Some(texture));
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated => self.stale = true,
            Acquired::Lost => {
                self.surface = self.instance.create_surface(self.window.clone()).map_err(window_error)?;
                self.stale = true;
            }
            Acquired::Validation => gpu.check()?,
        }
        Ok(None)
    }
}

fn size_of(window: &Window, max_side: u32) -> UVec2 {
    let size = window.inner_size();
    uvec2(size.width, size.height).min(UVec2::splat(max_side))
}

fn present_mode(vsync: bool) -> wgpu::PresentMode {
    if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync }
}

pub(super) fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}
