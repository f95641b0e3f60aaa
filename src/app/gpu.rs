//! Choosing an adapter and opening a device on it.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use pollster::FutureExt;

use crate::{Error, Renderer, Result, gpu};

/// Which GPU to use. What is left open here follows wgpu's `WGPU_*` environment variables.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GpuOptions {
    /// Part of the adapter's name, in any letter case.
    pub adapter: Option<String>,
    /// The back ends to look on.
    pub backends: Option<wgpu::Backends>,
    /// Keeps to WebGPU's default limits and no optional features, as a borrowed device might.
    pub baseline: bool,
}

impl GpuOptions {
    /// The adapters on the chosen back ends, the one that would be used first.
    ///
    /// # Errors
    /// If there is none, or none has the name asked for.
    pub fn adapters(&self) -> Result<Vec<wgpu::Adapter>> {
        self.ranked(&self.instance(None), None)
    }

    pub(super) fn instance(&self, display: Option<winit::event_loop::OwnedDisplayHandle>) -> wgpu::Instance {
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        descriptor.backends = self.backends();
        descriptor.display = display.map(|display| Box::new(display) as _);
        wgpu::Instance::new(descriptor)
    }

    fn backends(&self) -> wgpu::Backends {
        self.backends.or_else(wgpu::Backends::from_env).unwrap_or_default()
    }

    fn ranked(
        &self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Vec<wgpu::Adapter>> {
        let mut adapters = instance.enumerate_adapters(self.backends()).block_on();
        adapters.retain(|adapter| surface.is_none_or(|surface| adapter.is_surface_supported(surface)));
        if adapters.is_empty() {
            let names: Vec<_> = self.backends().iter_names().map(|(name, _)| name.to_lowercase()).collect();
            let backends = if self.backends().is_all() {
                "any back end".into()
            } else {
                format!("[{}]", names.join(", "))
            };
            return Err(Error::NoAdapter { backends });
        }
        adapters.sort_by_key(rank);

        // wgpu's own helper for this variable panics when nothing matches.
        if let Some(wanted) = self.adapter.clone().or_else(|| std::env::var("WGPU_ADAPTER_NAME").ok()) {
            let names: Vec<_> = adapters.iter().map(|adapter| adapter.get_info().name).collect();
            let found = names.iter().position(|name| name.to_lowercase().contains(&wanted.to_lowercase()));
            let found = found.ok_or_else(|| Error::UnknownAdapter { wanted, available: names.join(", ") })?;
            adapters[..=found].rotate_right(1);
        }
        Ok(adapters)
    }
}

/// Lower is better. wgpu lists OpenGL last, and the sort keeps it so among equals.
fn rank(adapter: &wgpu::Adapter) -> (bool, u8) {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let kind = match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => u8::from(saves_power),
        wgpu::DeviceType::IntegratedGpu => u8::from(!saves_power),
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::Cpu => 3,
    };
    (!has_compute(adapter), kind)
}

fn has_compute(adapter: &wgpu::Adapter) -> bool {
    adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
}

/// An open device whose errors become values instead of panics.
#[derive(Clone, Debug)]
pub struct Gpu {
    /// The adapter that was chosen.
    pub adapter: wgpu::Adapter,
    /// The device on it.
    pub device: wgpu::Device,
    /// The device's queue.
    pub queue: wgpu::Queue,
    /// The first error; those after it are mostly its echoes.
    failure: Arc<OnceLock<Failure>>,
    /// What the renderer last asked for in all.
    bytes: Arc<AtomicU64>,
}

#[derive(Debug)]
enum Failure {
    OutOfMemory,
    Lost,
    Other(String),
}

impl Gpu {
    /// Opens a device with no window.
    ///
    /// # Errors
    /// If no adapter suits `options`, or it has no compute shaders.
    pub fn open(options: &GpuOptions) -> Result<Self> {
        Self::open_for(options, &options.instance(None), None)
    }

    pub(super) fn open_for(
        options: &GpuOptions,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self> {
        let adapter = options.ranked(instance, surface)?.swap_remove(0);
        if !has_compute(&adapter) {
            return Err(Error::NoCompute(adapter.get_info().name));
        }
        let (optional, required_limits) = if options.baseline {
            (wgpu::Features::TIMESTAMP_QUERY, wgpu::Limits::default().or_worse_values_from(&adapter.limits()))
        } else {
            (Renderer::OPTIONAL_FEATURES, adapter.limits())
        };
        let required_features = adapter.features() & optional;
        let descriptor = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&descriptor).block_on().map_err(gpu_error)?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (failure.clone(), failure.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => Failure::OutOfMemory,
                other => Failure::Other(other.to_string()),
            });
        }));
        device.set_device_lost_callback(move |_, message| {
            // wgpu gives up on a device that has no room for an upload.
            let is_short = message.to_lowercase().contains("out of memory");
            on_loss.get_or_init(|| if is_short { Failure::OutOfMemory } else { Failure::Lost });
        });
        Ok(Self { adapter, device, queue, failure, bytes: Arc::default() })
    }

    /// Blocks until all submitted work is done.
    ///
    /// # Errors
    /// If the device has reported any error.
    pub fn wait(&self) -> Result<()> {
        self.check()?;
        // wgpu panics if the device is lost while it waits, once it has called us back.
        let polled = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely())));
        self.check()?;
        polled.unwrap_or_else(|panic| resume_unwind(panic)).map(drop).map_err(gpu_error)
    }

    #[cfg(test)]
    pub(crate) fn read_buffer(&self, source: &wgpu::Buffer) -> Result<Vec<u8>> {
        self.read(source.size(), |encoder, to| encoder.copy_buffer_to_buffer(source, 0, to, 0, None))
    }

    /// Waits for the pixels of `texture`, in its own format, row after row.
    ///
    /// # Errors
    /// If the format cannot be copied, or the device has reported any error.
    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u8>> {
        let pixel_bytes = texture
            .format()
            .block_copy_size(None)
            .ok_or_else(|| gpu_error("that format cannot be copied"))?;
        let row_bytes = texture.width() * pixel_bytes;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let padded = self.read(u64::from(stride) * u64::from(texture.height()), |encoder, buffer| {
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer, layout },
                texture.size(),
            );
        })?;
        Ok(padded.chunks(stride as usize).map(|row| &row[..row_bytes as usize]).collect::<Vec<_>>().concat())
    }

    /// A new command encoder.
    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    fn read(
        &self,
        bytes: u64,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>> {
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let buffer =
            gpu::allocate(&self.device, bytes, || gpu::buffer(&self.device, "readback", bytes, usage))?;
        let mut encoder = self.encoder();
        copy(&mut encoder, &buffer);
        encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., |_| {});
        self.queue.submit([encoder.finish()]);
        self.wait()?;
        Ok(buffer.get_mapped_range(..).map_err(gpu_error)?.to_vec())
    }

    pub(super) fn check(&self) -> Result<()> {
        match self.failure.get() {
            None => Ok(()),
            Some(Failure::OutOfMemory) => {
                Err(Error::OutOfMemory { bytes: self.bytes.load(Ordering::Relaxed) })
            }
            Some(Failure::Lost) => {
                Err(gpu_error("the device was lost, as when its driver restarts or it is unplugged"))
            }
            Some(Failure::Other(message)) => Err(gpu_error(message)),
        }
    }

    pub(super) fn note_bytes(&self, bytes: u64) {
        self.bytes.store(bytes, Ordering::Relaxed);
    }
}

fn gpu_error(cause: impl ToString) -> Error {
    Error::Gpu(cause.to_string())
}
