//! A window's surface, kept in step with the window.

use std::sync::Arc;

use glam::{UVec2, uvec2};
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::{Gpu, Settings};
use crate::error::check_size;
use crate::{Error, Result};

pub(super) struct Screen {
    pub window: Arc<Window>,
    instance: wgpu::Instance,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    /// Whether the surface must be configured before its next use.
    stale: bool,
    max_side: u32,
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
        if plain.contains(&config.format) {
            config.usage |= usages & wgpu::TextureUsages::COPY_DST;
        }
        config.present_mode = present_mode(settings.vsync);

        let max_side = gpu.device.limits().max_texture_dimension_2d;
        Ok((Self { window, instance, surface, config, stale: true, max_side }, gpu))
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

    #[cfg(feature = "tools")]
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
        let size = self.window.inner_size();
        uvec2(size.width, size.height).min(UVec2::splat(self.max_side))
    }

    /// The texture to draw the next frame on, or None if that frame must be skipped.
    pub fn acquire(&mut self, gpu: &Gpu, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        match self.try_acquire(gpu, size)? {
            // A resize outdates the surface all the time. Renewing it at once loses no frame.
            None if self.stale => self.try_acquire(gpu, size),
            texture => Ok(texture),
        }
    }

    fn try_acquire(&mut self, gpu: &Gpu, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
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

fn present_mode(vsync: bool) -> wgpu::PresentMode {
    if vsync { wgpu::PresentMode::AutoVsync } else { wgpu::PresentMode::AutoNoVsync }
}

pub(super) fn window_error(cause: impl ToString) -> Error {
    Error::Window(cause.to_string())
}
