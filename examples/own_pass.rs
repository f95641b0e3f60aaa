//! Snow and text inside a 3D program's own render pass, with its depth buffer and 4× multisampling.
//! It needs none of the crate's features, and saves `own_pass.png`.

use std::error::Error;

use snowdrift::glam::{UVec2, uvec2, vec2};
use snowdrift::{Between, Color, Frame, Renderer, Snow, Target, Text, image, wgpu};

/// A row of this width needs no padding to be copied to a buffer.
const SIZE: UVec2 = uvec2(1280, 720);
const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    // Snowdrift runs on the default limits, and is faster with these features where there are any.
    let required_features = adapter.features() & Renderer::OPTIONAL_FEATURES;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor))?;
    let forest = Forest::new(&device);

    // 1. Once: say what the pass draws on.
    let mut renderer = Renderer::new(
        &device,
        &queue,
        Target { format: COLOR, depth_format: Some(DEPTH), samples: SAMPLES },
    )?;
    let snow =
        renderer.particles.add_snow(Snow { count: 2500, size: Between(1.5, 6.0), ..Snow::default() })?;

    // 2. In each frame: let time pass, and list what to draw.
    renderer.particles.step(1.0 / 60.0)?;
    let mut frame = Frame::new(SIZE);
    frame.particles(snow);
    frame.text(
        Text::new("One pass: 3D, snow and text").at(vec2(32.0, 24.0)).scale(5.0).color(Color::hex(0xffe2a8)),
    );

    // 3. Prepare before the pass begins, and render inside it. The depth buffer is left as it is.
    let mut encoder = device.create_command_encoder(&Default::default());
    renderer.prepare(&mut encoder, &frame)?;
    let mut pass = forest.begin_pass(&mut encoder);
    forest.draw(&mut pass);
    renderer.render(&mut pass);
    drop(pass);

    // 4. Submitting is yours too.
    queue.submit([encoder.finish()]);
    forest.save(&device, &queue, "own_pass.png")
}

/// The host program, which knows nothing of Snowdrift.
struct Forest {
    pipeline: wgpu::RenderPipeline,
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    picture: wgpu::TextureView,
}

/// Each instance is a cone of seven sides. Three make a tree, and the first of all is the ground.
const FOREST: &str = "
    struct Point { @builtin(position) clip: vec4f, @location(0) color: vec3f }

    @vertex
    fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) cone: u32) -> Point {
        let tree = f32((cone + 2u) / 3u);
        let tier = f32(cone % 3u);
        let is_tip = f32(vertex % 3u == 2u);
        let angle = f32(vertex / 3u + vertex % 3u) * 6.2832 / 7.0 + tree;
        let spot = 1.5 * sqrt(tree) * vec2f(cos(2.4 * tree), sin(2.4 * tree));
        let radius = select(1.1 - 0.27 * tier, 90.0, cone == 0u) * (1.0 - is_tip);
        let height = select(0.7 * tier + 1.5 * is_tip, 0.0, cone == 0u);
        let seen = vec3f(spot.x + radius * cos(angle), height - 4.5, spot.y + radius * sin(angle) + 24.0);

        let light = 0.6 + 0.4 * cos((f32(vertex / 3u) + 0.5) * 6.2832 / 7.0 + tree + 2.4);
        let needles = light * mix(vec3f(0.005, 0.09, 0.06), vec3f(0.1, 0.36, 0.28), is_tip);
        let color = select(needles, mix(vec3f(0.04, 0.06, 0.2), vec3f(0.42, 0.5, 0.75), is_tip), cone == 0u);
        return Point(vec4f(1.5 * seen.x, 2.67 * seen.y + 0.3 * seen.z, seen.z - 1.0, seen.z), color);
    }

    @fragment
    fn shade(point: Point) -> @location(0) vec4f {
        return vec4f(point.color, 1.0);
    }";

impl Forest {
    fn new(device: &wgpu::Device) -> Self {
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(FOREST.into()),
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("forest"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(COLOR.into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let attachment = |format, sample_count, usage| {
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            });
            texture.create_view(&Default::default())
        };
        Self {
            pipeline,
            samples: attachment(COLOR, SAMPLES, wgpu::TextureUsages::empty()),
            depth: attachment(DEPTH, SAMPLES, wgpu::TextureUsages::empty()),
            picture: attachment(COLOR, 1, wgpu::TextureUsages::COPY_SRC),
        }
    }

    fn begin_pass<'a>(&self, encoder: &'a mut wgpu::CommandEncoder) -> wgpu::RenderPass<'a> {
        let (night, store) = (wgpu::Color { r: 0.014, g: 0.023, b: 0.085, a: 1.0 }, wgpu::StoreOp::Discard);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.samples,
                resolve_target: Some(&self.picture),
                depth_slice: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(night), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.draw(0..3 * 7, 0..1 + 3 * 60);
    }

    fn save(&self, device: &wgpu::Device, queue: &wgpu::Queue, path: &str) -> Result<(), Box<dyn Error>> {
        let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE.x * SIZE.y).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let (texture, mut encoder) =
            (self.picture.texture(), device.create_command_encoder(&Default::default()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.x), ..Default::default() };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        encoder.map_buffer_on_submit(buffer, wgpu::MapMode::Read, .., |_| {});
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        image::save_buffer(path, &buffer.get_mapped_range(..)?, SIZE.x, SIZE.y, image::ColorType::Rgba8)?;
        println!("saved {path}");
        Ok(())
    }
}
