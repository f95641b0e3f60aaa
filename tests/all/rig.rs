//! A host program for the renderer: its own device, texture, encoder and pass.

use std::sync::LazyLock;

use snowdrift::app::{Gpu, GpuOptions};
use snowdrift::glam::{IVec2, UVec2, uvec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::{
    Comparison, Costs, DrawPath, FastPath, Frame, Rect, Renderer, Result, Sprite, Stats, Target, wgpu,
};

pub const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
pub const WHITE: Rgba<u8> = Rgba([255; 4]);
pub const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
pub const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);
pub const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);
pub const MAGENTA: Rgba<u8> = Rgba([255, 0, 255, 255]);

pub struct Rig {
    pub gpu: Gpu,
    pub renderer: Renderer,
    pub size: UVec2,
    /// How far between steps the next frame lies.
    pub progress: f32,
    /// Of the last frame.
    pub stats: Stats,
    /// Where the frame lies on the target, and its clip, if it is a panel.
    pub panel: Option<(IVec2, Rect)>,
    target: Target,
}

impl Rig {
    pub fn new(width: u32, height: u32) -> Self {
        Self::with(width, height, wgpu::TextureFormat::Rgba8Unorm.into(), false)
    }

    /// On a device with the default limits and no optional features if `baseline`.
    pub fn with(width: u32, height: u32, target: Target, baseline: bool) -> Self {
        let gpu = Gpu::open(&GpuOptions { baseline, ..Default::default() }).unwrap();
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, target).unwrap();
        // So that `auto` chooses alike on every adapter.
        renderer.costs = assumed_costs(&gpu, true);
        Self {
            gpu,
            renderer,
            size: uvec2(width, height),
            progress: 1.0,
            stats: Stats::default(),
            panel: None,
            target,
        }
    }

    pub fn set_target(&mut self, target: Target) -> Result<()> {
        self.renderer.set_target(target).map(|()| self.target = target)
    }

    /// Draws on black.
    pub fn draw(&mut self, fill: impl FnOnce(&mut Frame)) -> RgbaImage {
        RgbaImage::from_raw(self.size.x, self.size.y, self.draw_bytes(fill).unwrap()).unwrap()
    }

    /// Draws on black, and returns the pixels in the target's own format.
    pub fn draw_bytes(&mut self, fill: impl FnOnce(&mut Frame)) -> Result<Vec<u8>> {
        let mut frame = Frame::default();
        frame.begin(self.size, self.progress);
        fill(&mut frame);
        let mut encoder = self.gpu.encoder();
        self.stats = self.renderer.prepare(&mut encoder, &frame)?;
        self.render(encoder)
    }

    /// Draws what was last prepared, after all that is in `encoder`.
    pub fn render(&self, mut encoder: wgpu::CommandEncoder) -> Result<Vec<u8>> {
        let Target { format, depth_format, samples } = self.target;
        let view = |texture: &wgpu::Texture| texture.create_view(&Default::default());
        let result = self.texture(format, 1);
        let result_view = view(&result);
        let multisampled = (samples > 1).then(|| view(&self.texture(format, samples)));
        let depth = depth_format.map(|format| view(&self.texture(format, samples)));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&result_view),
                resolve_target: multisampled.as_ref().and(Some(&result_view)),
                depth_slice: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Default::default()),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        match self.panel {
            Some((corner, clip)) => self.renderer.render_at(&mut pass, corner, clip),
            None => self.renderer.render(&mut pass),
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.read_texture(&result)
    }

    fn texture(&self, format: wgpu::TextureFormat, sample_count: u32) -> wgpu::Texture {
        self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: self.size.x, height: self.size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        })
    }
}

/// The costs that are assumed for a software rasteriser or for a GPU, whichever this adapter is.
pub fn assumed_costs(gpu: &Gpu, is_software: bool) -> Costs {
    let lines = ["software no", "software yes"];
    let text = Costs::assumed(&gpu.device).to_string();
    text.replace(lines[usize::from(!is_software)], lines[usize::from(is_software)]).parse().unwrap()
}

/// Whether the rasteriser places corners to less than a 64th of a pixel. SwiftShader keeps only 16ths, so the
/// edges of its quads are not where the kernels put them.
pub fn places_corners_finely() -> bool {
    static ANSWER: LazyLock<bool> = LazyLock::new(|| {
        let mut rig = Rig::new(2, 1);
        rig.renderer.path = DrawPath::Quads;
        rig.draw(|frame| frame.sprite(Sprite::rect(Rect::new(0.5 + 1.0 / 64.0, 0.0, 9.0, 1.0))))[(0, 0)]
            == BLACK
    });
    *ANSWER
}

/// Whether two paths' pictures are the same but for edges that lie a pixel apart.
pub fn is_alike(quads: &RgbaImage, fast: &RgbaImage) -> bool {
    Comparison::new(FastPath::TiledSprites, String::new(), quads, fast).is_right()
}

/// A picture in which nearby pixels all differ.
pub fn pattern(width: u32, height: u32, blue: u8) -> RgbaImage {
    RgbaImage::from_fn(width, height, |x, y| Rgba([(x * 7 + 1) as u8, (y * 11 + 1) as u8, blue, 255]))
}

/// The largest and the mean difference of any channel.
pub fn difference(one: &RgbaImage, other: &RgbaImage) -> (u8, f32) {
    assert_eq!(one.dimensions(), other.dimensions());
    let gaps = one.iter().zip(other.iter()).map(|(one, other)| one.abs_diff(*other));
    (gaps.clone().max().unwrap(), gaps.map(u64::from).sum::<u64>() as f32 / one.len() as f32)
}

/// How many fully red pixels the picture's red adds up to.
pub fn ink(picture: &RgbaImage) -> f32 {
    picture.pixels().map(|pixel| u64::from(pixel[0])).sum::<u64>() as f32 / 255.0
}
