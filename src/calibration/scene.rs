//! The scenes that a calibration draws, and the renderer and targets that it draws them with.

use glam::{UVec2, Vec2, vec2};
use image::{Rgba, RgbaImage};

use crate::gpu::{self, Timer};
use crate::renderer::PrepareOptions;
use crate::{
    BatchId, Between, Blend, Color, Costs, DrawPath, EffectId, Emitter, FastPath, Frame, Picture, Rect,
    Renderer, Result, Shape, Snow, SnowArea, SnowId, Sprite, Stats,
};

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const BACKGROUND: Color = Color::hex(0x102040);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Sprites,
    Flakes,
    /// Effects' particles that add light.
    Light,
}

/// Many things of one kind, strewn over an area.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scene {
    pub kind: Kind,
    pub count: u32,
    pub width: f32,
    /// How many times as wide the sprite at the back is, so that all of a pile shows.
    pub taper: f32,
    pub alpha: f32,
    pub turns: bool,
    pub area: Rect,
    pub target: UVec2,
    /// Whether a layer may be copied directly onto the target.
    pub copies: bool,
}

impl Scene {
    /// Faint and upright, all over the target.
    pub fn new(kind: Kind, count: u32, width: f32, target: UVec2) -> Self {
        let area = Rect { min: Vec2::ZERO, size: target.as_vec2() };
        Self { kind, count, width, taper: 1.0, alpha: 0.1, turns: false, area, target, copies: false }
    }

    /// The same, all on nearly one spot.
    pub fn piled(self) -> Self {
        Self { area: Rect::new(90.0, 26.0, 8.0, 8.0), ..self }
    }
}

/// A scene that is on the GPU.
#[derive(Clone, Copy)]
pub(super) enum Built {
    Sprites(BatchId),
    Flakes(SnowId),
    Light(EffectId),
}

pub(super) struct Studio {
    device: wgpu::Device,
    pub renderer: Renderer,
    assumed: Costs,
    picture: Picture,
    frame: Frame,
    targets: Vec<wgpu::TextureView>,
}

impl Studio {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let mut renderer = Renderer::new(device, queue, FORMAT)?;
        // A disc whose colours change slowly, so that rounding to another texel hardly shows.
        let disc = RgbaImage::from_fn(32, 32, |x, y| {
            let is_inside = vec2(x as f32, y as f32).distance(Vec2::splat(15.5)) < 16.0;
            Rgba([100 + 4 * x as u8, 100 + 4 * y as u8, 200, if is_inside { 255 } else { 0 }])
        });
        let (picture, assumed) = (renderer.atlas.add(&disc)?, renderer.costs.clone());
        Ok(Self {
            device: device.clone(),
            renderer,
            assumed,
            picture,
            frame: Frame::default(),
            targets: Vec::new(),
        })
    }

    pub fn build(&mut self, scene: &Scene) -> Result<Built> {
        let Scene { count, width, taper, alpha, turns, area, .. } = *scene;
        let particles = &mut self.renderer.particles;
        Ok(match scene.kind {
            Kind::Sprites => {
                let sprite = Sprite::new(self.picture).centered();
                Built::Sprites(self.renderer.batches.add((0..count).map(|index| {
                    let bits = scramble(index);
                    let place = vec2((bits & 0xffff) as f32, (bits >> 16) as f32) / 65_536.0;
                    let tint = Color::hex(scramble(bits) & 0xff_ffff | 0x40_4040).with_alpha(alpha);
                    // On eighths of a pixel, where every rasteriser puts an edge in the same place.
                    let snapped = |vector: Vec2| (4.0 * vector).round() / 4.0;
                    let width = width * (taper + (1.0 - taper) * index as f32 / count as f32);
                    sprite
                        .size(snapped(Vec2::splat(width)))
                        .at(snapped(area.min + place * area.size))
                        .tint(tint)
                        .rotation(f32::from(turns) * (1 + index % 97) as f32)
                }))?)
            }
            Kind::Flakes => Built::Flakes(particles.add_snow(Snow {
                count,
                area: SnowArea::World(area),
                size: Between::exactly(width),
                opacity: Between::exactly(alpha),
                color: Color::hex(0xffe0a0),
                ..Snow::default()
            })?),
            Kind::Light => {
                let emitter = Emitter {
                    shape: Shape::Rectangle,
                    extent: area.size,
                    burst: count,
                    capacity: count,
                    // No step is ever made, so this is how they come to be.
                    prewarm: 0.01,
                    size: Between::exactly(width),
                    rotation: Between(0.0, f32::from(turns) * 360.0),
                    tints: [0xff6010, 0x10ff60, 0x6010ff]
                        .map(|tint| Color::hex(tint).with_alpha(alpha))
                        .into(),
                    blend: Blend::Add,
                    ..Emitter::default()
                };
                Built::Light(particles.add_effect(&emitter.into(), area.center())?)
            }
        })
    }

    pub fn remove(&mut self, built: Built) {
        match built {
            Built::Sprites(id) => self.renderer.batches.remove(id),
            Built::Flakes(id) => self.renderer.particles.remove_snow(id),
            Built::Light(id) => self.renderer.particles.remove_effect(id),
        }
    }

    /// Compiles the pipelines of `path`. Fails if the driver will not.
    pub fn compile(&mut self, path: FastPath) -> Result<()> {
        (self.renderer.path, self.renderer.costs) = (DrawPath::Compute, self.assumed.forcing(Some(path)));
        gpu::allocate(&self.device, 0, || self.renderer.precompile_path(path))?
    }

    /// Draws by `path`, or as instanced quads if there is none. Returns the target too.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        (scene, built): (&Scene, Built),
        path: Option<FastPath>,
        timer: &mut Timer,
    ) -> Result<(Stats, wgpu::Texture)> {
        let view = self.target(scene.target)?;
        self.frame.begin(scene.target, 1.0);
        match built {
            Built::Sprites(id) => self.frame.batch(id),
            Built::Flakes(id) => self.frame.particles(id),
            Built::Light(id) => self.frame.effect(id),
        }
        (self.renderer.path, self.renderer.costs) = (DrawPath::Compute, self.assumed.forcing(path));
        let options = PrepareOptions { background: scene.copies.then_some(BACKGROUND), ..Default::default() };
        let stats = self.renderer.prepare_passes(encoder, &self.frame, options, timer)?;
        self.renderer.render_onto(encoder, &view, BACKGROUND, timer);
        Ok((stats, view.texture().clone()))
    }

    fn target(&mut self, size: UVec2) -> Result<wgpu::TextureView> {
        if let Some(view) = self.targets.iter().find(|view| view.texture().size() == gpu::extent(size)) {
            return Ok(view.clone());
        }
        let view = gpu::render_target(&self.device, "calibration", size, FORMAT)?;
        self.targets.push(view.clone());
        Ok(view)
    }
}

/// A hash, which stands in for random numbers.
fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ (bits >> 16)).wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    let bits = (bits ^ (bits >> 13)).wrapping_mul(0xc2b2_ae35);
    bits ^ (bits >> 16)
}
