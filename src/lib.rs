//! A GPU 2D particle and sprite renderer on wgpu.
//!
//! # Quick start
//!
//! ```no_run
//! # #[cfg(feature = "app")] mod example {
//! use snowdrift::app::{self, Game, Settings};
//! use snowdrift::{Frame, Result, Snow, SnowId, Text, glam::vec2};
//!
//! struct Winter(SnowId);
//!
//! impl Game for Winter {
//!     fn draw(&self, frame: &mut Frame) {
//!         frame.text(Text::new("Let it snow").at(vec2(40.0, 40.0)).scale(8.0));
//!         frame.particles(self.0);
//!     }
//! }
//!
//! fn main() -> Result<()> {
//!     app::run(&Settings::default(), |ctx| Ok(Winter(ctx.particles.add_snow(Snow::default())?)))
//! }
//! # }
//! ```
//!
//! Lengths are world pixels, times are seconds, and y points down.
//!
//! # Life of a frame
//!
//! 1. The game updates, and [`Particles::step`] notes that time has passed: any number of times.
//! 2. The game lists what to draw in a [`Frame`], back to front. That needs no GPU.
//! 3. [`Renderer::prepare`] uploads the sprites and records the particles' compute work.
//! 4. [`Renderer::render`] draws into a render pass.
//!
//! The runners in `app` do all four. In a program that has its own device and pass:
//!
//! ```no_run
//! # use snowdrift::{Frame, Renderer, Snow, glam::uvec2, wgpu};
//! # fn host(device: &wgpu::Device, queue: &wgpu::Queue, pass: &wgpu::RenderPassDescriptor) -> snowdrift::Result<()> {
//! let mut renderer = Renderer::new(device, queue, wgpu::TextureFormat::Bgra8Unorm)?;
//! let snow = renderer.particles.add_snow(Snow { count: 100_000, ..Snow::default() })?;
//! let mut frame = Frame::default();
//!
//! // Each frame:
//! renderer.particles.step(1.0 / 60.0)?;
//! frame.begin(uvec2(1920, 1080), 1.0);
//! frame.particles(snow);
//! let mut encoder = device.create_command_encoder(&Default::default());
//! renderer.prepare(&mut encoder, &frame)?;
//! renderer.render(&mut encoder.begin_render_pass(pass));
//! queue.submit([encoder.finish()]);
//! # Ok(()) }
//! ```
//!
//! # When draws merge
//!
//! - Sprites, tiles, text and snow caps in a row are one draw call, whatever their pictures. A camera,
//!   a clip, a shader, an effect, a snowfall, a cover, a cap of another cover, a change of [`Filter`], or a change
//!   to or from [`Blend::Multiply`] starts a new one. So does a change to or from a picture that has a
//!   texture of its own: one over 1,024 pixels long, whose shape would leave the shared texture mostly empty.
//! - A retained [`Batch`] is a draw call of its own, and one more for each such change of filter or blend.
//! - Snowfalls of one colour in a row are one draw call when they are splatted. As quads, each
//!   takes one for every 8 million flakes.
//! - Emitters in a row are one draw call on the same terms as sprites, unless only some are splatted.
//! - A cover is one draw call.
//!
//! [`Stats`] has each frame's count.
//!
//! # Features
//!
//! | feature | adds |
//! | --- | --- |
//! | `app` | the window and offscreen runners, on winit |
//! | `fonts` | shaped text from TrueType and OpenType fonts |
//! | `formats` | effect files and presets; Tiled maps, Aseprite files and atlases; JPEG, WebP, GIF and BMP |
//! | `gamepad` | `app`, with gamepads; on Linux it needs libudev to build |
//! | `tools` | `app` and `formats`, with an egui overlay and keys to pause, step and take screenshots |
//! | `cli` (default) | `fonts`, `tools` and the `snowdrift` command |

mod animation;
#[cfg(feature = "app")]
pub mod app;
mod atlas;
mod calibration;
mod camera;
mod color;
mod cover;
mod effects;
mod error;
#[cfg(feature = "formats")]
mod formats;
mod frame;
mod gpu;
mod particles;
mod raster;
mod rect;
mod render;
mod renderer;
mod sim;
mod snow;
mod sprite;
mod stats;
#[cfg(test)]
mod testing;
mod text;
mod tilemap;

pub use {glam, image, wgpu};

pub use crate::animation::{Animation, Clip};
pub use crate::atlas::{Atlas, Grid, Picture, Sheet};
pub use crate::calibration::{Calibration, Comparison};
pub use crate::camera::{Camera, Scaling};
pub use crate::color::Color;
pub use crate::cover::{
    Cover, CoverId, MAX_PROBES, MAX_TERRAIN_PIXELS, Obstacle, Report, Settling, Terrain, Viewpoint,
};
pub use crate::effects::{
    Collision, Counts, Curve, Effect, EffectId, Emitter, MAX_EFFECT_PARTICLES, MAX_EMITTERS, Pose,
    RunningEffect, Shape, Trigger,
};
pub use crate::error::{Error, Result};
#[cfg(feature = "formats")]
pub use crate::formats::{
    Document, Loader, Map, MapLayer, Object, Outline, Properties, Property, SheetFrame, SpriteSheet,
    TileData, Warning, WarningKind,
};
pub use crate::frame::{Frame, Layer};
pub use crate::gpu::Target;
pub use crate::particles::Particles;
pub use crate::raster::{Costs, DrawPath, FastPath};
pub use crate::rect::Rect;
pub use crate::renderer::Renderer;
pub use crate::sim::MAX_SPEED;
pub use crate::sim::between::Between;
pub use crate::sim::wind::{Force, MAX_FORCES, Wind};
pub use crate::snow::{MAX_FLAKE_SIZE, MAX_FLAKES, Snow, SnowArea, SnowId};
pub use crate::sprite::{Batch, BatchId, Batches, Blend, Filter, NineSlice, ShaderId, Shaders, Sprite};
pub use crate::stats::{Pass, Stats};
pub use crate::text::{Align, Text};
#[cfg(feature = "fonts")]
pub use crate::text::{Font, Label};
pub use crate::tilemap::{Layout, MAX_MAP_SIDE, Tile, TileLayer};

/// Compiles the code in the manual.
#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/sprites.md")]
#[doc = include_str!("../docs/tiles-and-text.md")]
#[doc = include_str!("../docs/snow.md")]
#[doc = include_str!("../docs/effects.md")]
#[doc = include_str!("../docs/files.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/coming-from.md")]
#[doc = include_str!("../docs/guide/frame.md")]
struct Manual;
