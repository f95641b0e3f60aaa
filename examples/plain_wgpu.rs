//! Instanced sprites from nothing: a thousand of them, with four pictures, in one draw call.
//!
//! This file does not use Snowdrift. Copy it into `src/main.rs` of a new crate, and add:
//!
//! ```toml
//! bytemuck = { version = "1", features = ["derive"] }
//! pollster = "1"
//! wgpu = "30"
//! winit = "0.30"
//! ```
//!
//! Three ideas make it fast:
//!
//! 1. A sprite is one small record in a buffer that advances once an instance, not once a vertex.
//! 2. There is no mesh. The vertex shader makes a quad's corners from the vertex's index.
//! 3. All pictures share one texture, so nothing has to be bound between one sprite and the next.

use std::error::Error;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;
use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SPRITES: u32 = 1000;
/// The atlas is one row of square pictures.
const PICTURES: u32 = 4;
const SIDE: u32 = 48;

// ---- The sprite batch

/// All that the GPU knows of one sprite: the 32 bytes that Snowdrift uses. The shader's `Instance` has the same fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    /// Where the picture's top-left corner lies, in pixels from the target's.
    corner: [f32; 2],
    size: [f32; 2],
    /// The picture's left, top, width and height in the atlas.
    texels: [u16; 4],
    /// For an atlas that is an array of textures. This one is a single texture.
    layer: u16,
    /// Clockwise rotation about `corner`, in 65,536ths of a turn.
    turn: u16,
    /// Premultiplied, like the atlas.
    tint: [u8; 4],
}

const SHADER: &str = "
    struct Instance {
        @location(0) corner: vec2f,
        @location(1) size: vec2f,
        @location(2) texels: vec4u,
        @location(3) layer_and_turn: vec2u,
        @location(4) tint: vec4f,
    }

    struct VertexOutput {
        @builtin(position) clip: vec4f,
        @location(0) texel: vec2f,
        @location(1) tint: vec4f,
    }

    @group(0) @binding(0) var<uniform> target_size: vec4f;
    @group(0) @binding(1) var atlas: texture_2d<f32>;
    @group(0) @binding(2) var linear: sampler;

    @vertex
    fn vs_main(@builtin(vertex_index) vertex: u32, sprite: Instance) -> VertexOutput {
        // (0, 0), (1, 0), (0, 1), (1, 1): a unit square as a strip of two triangles.
        let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
        let offset = corner * sprite.size;
        let angle = radians(360.0) * f32(sprite.layer_and_turn.y) / 65536.0;
        let right = vec2f(cos(angle), sin(angle));
        let pixel = sprite.corner + offset.x * right + offset.y * vec2f(-right.y, right.x);
        // Clip space runs from -1 to 1, and its y points up.
        let clip = (2.0 * pixel / target_size.xy - 1.0) * vec2f(1.0, -1.0);
        let texel = vec2f(sprite.texels.xy) + corner * vec2f(sprite.texels.zw);
        return VertexOutput(vec4f(clip, 0.0, 1.0), texel, sprite.tint);
    }

    @fragment
    fn fs_main(in: VertexOutput) -> @location(0) vec4f {
        return textureSample(atlas, linear, in.texel / vec2f(textureDimensions(atlas))) * in.tint;
    }";

struct Batch {
    pipeline: wgpu::RenderPipeline,
    bindings: wgpu::BindGroup,
    target_size: wgpu::Buffer,
    instances: wgpu::Buffer,
    count: u32,
}

impl Batch {
    fn new(device: &wgpu::Device, format: wgpu::TextureFormat, atlas: &wgpu::TextureView) -> Self {
        let source = wgpu::ShaderSource::Wgsl(SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let sprites = wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            // This is what makes it instancing: all four vertices of a quad read the same record.
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Uint16x2, 4 => Unorm8x4,
            ],
        };
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("sprites"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[Some(sprites)],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
            }),
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        });

        let target_size = buffer(device, 16, wgpu::BufferUsages::UNIFORM);
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: target_size.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(atlas) },
                wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        Self {
            pipeline,
            bindings,
            target_size,
            instances: buffer(device, 1024, wgpu::BufferUsages::VERTEX),
            count: 0,
        }
    }

    /// Uploads a frame's sprites, back to front, in one write.
    fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        [width, height]: [f32; 2],
        sprites: &[Instance],
    ) {
        let bytes = size_of_val(sprites) as u64;
        if bytes > self.instances.size() {
            // Doubling keeps a growing crowd from costing a new buffer in every frame.
            self.instances = buffer(device, bytes.next_power_of_two(), wgpu::BufferUsages::VERTEX);
        }
        queue.write_buffer(&self.instances, 0, bytemuck::cast_slice(sprites));
        queue.write_buffer(&self.target_size, 0, bytemuck::bytes_of(&[width, height, 0.0, 0.0]));
        self.count = sprites.len() as u32;
    }

    /// Instances are blended in their order, so overlaps need no depth buffer.
    fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.draw(0..4, 0..self.count);
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

// ---- Something to draw

/// White stars with 4, 5, 6 and 8 points. Each has a clear border, so that filtering never reaches its neighbour.
fn atlas(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let pixel = |x: u32, y: u32| {
        let points = [4.0, 5.0, 6.0, 8.0][(x / SIDE) as usize];
        let [right, down] = [x % SIDE, y].map(|texel| texel as f32 + 0.5 - SIDE as f32 / 2.0);
        let from_point = (down.atan2(right) * points / 2.0).sin().abs().asin() / (PI / 2.0);
        let edge = (SIDE as f32 / 2.0 - 2.0) / (1.0 + 1.4 * from_point);
        [(255.0 * (0.5 * (edge - right.hypot(down))).clamp(0.0, 1.0)) as u8; 4]
    };
    let pixels = (0..SIDE).flat_map(|y| (0..PICTURES * SIDE).flat_map(move |x| pixel(x, y)));
    let descriptor = wgpu::TextureDescriptor {
        label: Some("atlas"),
        size: wgpu::Extent3d { width: PICTURES * SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture =
        device.create_texture_with_data(queue, &descriptor, Default::default(), &Vec::from_iter(pixels));
    texture.create_view(&Default::default())
}

/// One star of a spiral that turns in the middle of the target.
fn star(index: u32, seconds: f32, [width, height]: [f32; 2]) -> Instance {
    let out = (index as f32 / SPRITES as f32).sqrt();
    let (angle, radius) = (2.399_963 * index as f32 + 0.1 * seconds, 0.55 * out * width.max(height));
    let warmth = 0.5 + 0.5 * (TAU * out - 0.5 * seconds).cos();
    let mix = |cold: f32, warm: f32| (cold + warmth * (warm - cold)) as u8;
    let center = [width / 2.0 + radius * angle.cos(), height / 2.0 + radius * angle.sin()];
    let side = 0.03 * (0.7 + 0.6 * out) * width.max(height);
    // An instance turns about its corner, so the corner goes round the star's middle.
    let (sin, cos) = (angle + seconds).sin_cos();
    Instance {
        corner: [center[0] - side / 2.0 * (cos - sin), center[1] - side / 2.0 * (sin + cos)],
        size: [side; 2],
        layer: 0,
        turn: (((angle + seconds) / TAU).fract() * 65536.0) as u16,
        texels: [index % PICTURES * SIDE, 0, SIDE, SIDE].map(|texel| texel as u16),
        tint: [mix(110.0, 255.0), mix(170.0, 220.0), mix(255.0, 150.0), 255],
    }
}

// ---- The window

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    batch: Batch,
    sprites: Vec<Instance>,
    start: Instant,
}

impl Screen {
    async fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let size = winit::dpi::LogicalSize::new(1280, 720);
        let attributes = Window::default_attributes().with_title("instanced sprites").with_inner_size(size);
        let window = Arc::new(event_loop.create_window(attributes)?);
        let display = Box::new(event_loop.owned_display_handle());
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_with_display_handle_from_env(display));
        let surface = instance.create_surface(window.clone())?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;

        // A size of 0 has the first frame configure the surface.
        let mut config =
            surface.get_default_config(&adapter, 0, 0).ok_or("the window has no pixel format")?;
        // Without sRGB conversion, colours blend as they do in a picture editor.
        let formats = surface.get_capabilities(&adapter).formats;
        config.format = formats
            .into_iter()
            .find(|format| *format == config.format.remove_srgb_suffix())
            .unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        let batch = Batch::new(&device, config.format, &atlas(&device, &queue));
        Ok(Self { window, surface, config, device, queue, batch, sprites: Vec::new(), start: Instant::now() })
    }

    fn draw(&mut self) {
        let size: [u32; 2] = self.window.inner_size().into();
        // A minimised window has no pixels, and configuring a surface for it would panic.
        if size.contains(&0) {
            return;
        }
        self.window.request_redraw();
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
        }
        use wgpu::CurrentSurfaceTexture::{Suboptimal, Success};
        let (Success(target) | Suboptimal(target)) = self.surface.get_current_texture() else {
            return self.surface.configure(&self.device, &self.config);
        };

        let (size, seconds) = (size.map(|side| side as f32), self.start.elapsed().as_secs_f32());
        self.sprites.clear();
        self.sprites.extend((0..SPRITES).map(|index| star(index, seconds, size)));
        self.batch.prepare(&self.device, &self.queue, size, &self.sprites);

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let night = wgpu::LoadOp::Clear(wgpu::Color { r: 0.04, g: 0.05, b: 0.12, a: 1.0 });
        self.batch.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: night, store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        }));
        self.queue.submit([encoder.finish()]);
        self.queue.present(target);
    }
}

/// winit opens windows only once its loop is running.
struct App(Option<Result<Screen>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.0.get_or_insert_with(|| pollster::block_on(Screen::open(event_loop))).is_err() {
            event_loop.exit();
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (event, &mut self.0) {
            (WindowEvent::CloseRequested, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested, Some(Ok(screen))) => screen.draw(),
            _ => {}
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.0.take_if(|screen| screen.is_ok());
    }
}

fn main() -> Result<()> {
    let mut app = App(None);
    EventLoop::new()?.run_app(&mut app)?;
    app.0.transpose().map(drop)
}
