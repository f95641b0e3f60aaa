//! What drawing costs on one device.

use super::{UNITS, Unit, Work};
use crate::Renderer;

/// Indexed quads must save this share of a quad's vertex work, so that noise does not decide it.
const INDEXED_MARGIN: f32 = 0.05;

/// A way to draw that can be faster than one instanced quad for each sprite or flake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FastPath {
    /// Quads drawn 64 to an instance, from an index buffer.
    IndexedQuads,
    /// Flakes splatted by the compute pass that moves them.
    SplattedFlakes,
    /// Effects' small additive particles, splatted by a compute pass.
    SplattedLight,
    /// Sprites composed by the tiled rasteriser.
    TiledSprites,
}

impl FastPath {
    /// All of them.
    pub const ALL: [Self; 4] =
        [Self::IndexedQuads, Self::SplattedFlakes, Self::SplattedLight, Self::TiledSprites];

    /// Its name in lower case, with hyphens.
    pub fn name(self) -> &'static str {
        ["indexed-quads", "splatted-flakes", "splatted-light", "tiled-sprites"][self as usize]
    }
}

/// What each kind of drawing costs on one device, and which [fast paths](FastPath) it draws wrongly.
/// [`DrawPath::Auto`](crate::DrawPath::Auto) chooses by these.
///
/// A [`Calibration`](crate::Calibration) measures them. To store them, write them with `to_string`. Read them back
/// with `parse`, and use them if they are still [for the device](Self::is_for).
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    /// Names the adapter, its driver and this release.
    pub(super) device: String,
    pub(super) is_software: bool,
    /// Nanoseconds for each unit, if they were measured.
    pub(super) measured: Option<[f32; UNITS]>,
    /// Set if they were to be measured, but the device gave no times.
    pub(crate) has_no_clock: bool,
    pub(super) is_avoided: [bool; FastPath::ALL.len()],
}

impl Costs {
    /// What a device is taken to cost until it is measured. On a GPU these are cautious: they keep to
    /// instanced quads up to about a million particles.
    pub fn assumed(device: &wgpu::Device) -> Self {
        let is_software = device.adapter_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            device: describe(device),
            is_software,
            measured: None,
            has_no_clock: false,
            is_avoided: Default::default(),
        }
    }

    /// Whether they are of this adapter, with this driver and features, and from this release of Snowdrift.
    pub fn is_for(&self, device: &wgpu::Device) -> bool {
        self.device == describe(device)
    }

    /// Whether the times were measured, and not assumed.
    pub fn is_measured(&self) -> bool {
        self.measured.is_some()
    }

    /// Whether `path` may be used.
    pub fn allows(&self, path: FastPath) -> bool {
        !self.is_avoided[path as usize]
    }

    /// Keeps `path` from being used, even by [`DrawPath::Compute`](crate::DrawPath::Compute).
    pub fn avoid(&mut self, path: FastPath) {
        self.is_avoided[path as usize] = true;
    }

    pub(crate) fn is_software(&self) -> bool {
        self.is_software
    }

    #[cfg(feature = "app")]
    pub(crate) fn device(&self) -> &str {
        &self.device
    }

    pub(crate) fn set_times(&mut self, times: [f32; UNITS]) {
        self.measured = Some(times);
    }

    /// Costs under which [`DrawPath::Compute`](crate::DrawPath::Compute) uses `path` and no other.
    pub(crate) fn forcing(&self, path: Option<FastPath>) -> Self {
        let dear = Work::NONE.with(Unit::InstancedSprite, 1.0).with(Unit::InstancedFlake, 1.0);
        Self {
            measured: Some(dear.0),
            is_avoided: FastPath::ALL.map(|other| Some(other) != path),
            ..self.clone()
        }
    }

    /// The assumed times stand in for measured ones if the choice must be the same in every run.
    pub(super) fn times(&self, is_repeatable: bool) -> Times {
        Times(
            self.measured.filter(|_| !is_repeatable).unwrap_or(Unit::ASSUMED[usize::from(!self.is_software)]),
        )
    }
}

/// Nanoseconds for each unit.
#[derive(Clone, Copy)]
pub(super) struct Times([f32; UNITS]);

impl Times {
    pub fn of(&self, work: &Work) -> f32 {
        self.0.iter().zip(work.0).map(|(time, amount)| time * amount).sum()
    }

    pub fn favours(&self, indexed: Unit, instanced: Unit) -> bool {
        self.0[indexed as usize] < (1.0 - INDEXED_MARGIN) * self.0[instanced as usize]
    }
}

/// One line that changes with anything that could change the costs.
fn describe(device: &wgpu::Device) -> String {
    let wgpu::AdapterInfo { name, vendor, device: id, device_type, driver, driver_info, backend, .. } =
        device.adapter_info();
    let features = device.features() & Renderer::OPTIONAL_FEATURES;
    let features = Vec::from_iter(features.iter_names().map(|(name, _)| name)).join("+");
    let cores = std::thread::available_parallelism().ok().filter(|_| device_type == wgpu::DeviceType::Cpu);
    let cores = cores.map_or(String::new(), |cores| format!(" on {cores} cores"));
    let build = if cfg!(debug_assertions) { " debug" } else { "" };
    let release = concat!(env!("CARGO_PKG_VERSION"), " ", env!("SNOWDRIFT_SHADERS"));
    let line = format!(
        "{name} {vendor:x}:{id:x}{cores}; {backend} {driver} {driver_info}; [{features}]; snowdrift {release}{build}"
    );
    Vec::from_iter(line.split_whitespace()).join(" ")
}
