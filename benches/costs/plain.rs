//! The same sprites, submitted in each of the ways that a renderer could. It is plain wgpu, so that only the way differs.

use std::time::Instant;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use snowdrift::app::Gpu;
use snowdrift::glam::{Vec2, vec2};
use wgpu::util::DeviceExt;

use crate::table::{self, Row, milliseconds};

const SPRITES: u32 = 20_000;
const PICTURES: u32 = 16;
const SIDE: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Way {
    DrawEach,
    Vertices,
    Instances,
    /// Instances, from a texture for each picture.
    Textures,
}

pub fn instancing() -> Result<()> {
    compare(&[
        ("a draw call for each sprite", Way::DrawEach),
        ("four vertices for each, in one draw", Way::Vertices),
        ("one instance for each, in one draw", Way::Instances),
    ])
}

pub fn atlas() -> Result<()> {
    compare(&[("a texture for each picture", Way::Textures), ("one atlas", Way::Instances)])
}

fn compare(ways: &[(&str, Way)]) -> Result<()> {
    let gpu = Gpu::open(&Default::default())?;
    let (mut rows, mut pictures) = (Vec::<Row<'_>>::new(), Vec::new());
    for &(name, way) in ways {
        let mut batch = Batch::new(&gpu, way);
        batch.frame()?;
        pictures.push(gpu.read_texture(batch.target.texture())?);
        rows.push((name.into(), Box::new(move || batch.frame())));
    }
    ensure!(
        pictures.iter().all(|picture| *picture == pictures[0] && picture.iter().any(|&byte| byte > 0)),
        "the pictures differ"
    );
    table::print(
        "20,000 sprites of 8×8",
        &[("draw calls", 0), ("uploaded kB", 0), ("CPU ms", 2), ("frame ms", 1)],
        rows,
    )
}

/// The record of Snowdrift's own batch.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Instance {
    corner: Vec2,
    size: Vec2,
    texels: [u16; 4],
    layer_and_turn: [u16; 2],
    tint: [u8; 4],
}

/// One vertex of four.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Corner {
    pixel: Vec2,
    texel: Vec2,
    tint: [u8; 4],
}

struct Batch {
    gpu: Gpu,
    way: Way,
    /// Each one's position and picture.
    sprites: Vec<(Vec2, u32)>,
    corners: Vec<Corner>,
    instances: Vec<Instance>,
    pipeline: wgpu::RenderPipeline,
    /// The atlas, and after it each picture alone.
    textures: Vec<wgpu::BindGroup>,
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    target: wgpu::TextureView,
}

impl Batch {
    fn new(gpu: &Gpu, way: Way) -> Self {
        let (device, mut random) = (&gpu.device, fastrand::Rng::with_seed(1));
        let sprite = |_| (vec2(random.u32(..1912) as f32, random.u32(..1072) as f32), random.u32(..PICTURES));
        let pipeline = pipeline(device, way);
        let bind = |pictures: std::ops::Range<u32>| {
            let row = Vec::from_iter(
                pictures.clone().flat_map(|picture| [[16 * picture as u8, 99, 200, 255]; SIDE as usize]),
            );
            let view =
                texture(gpu, [SIDE * pictures.len() as u32, SIDE], row.repeat(SIDE as usize).as_flattened());
            let entries =
                &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &pipeline.get_bind_group_layout(0),
                entries,
            })
        };
        let buffer = |usage, contents: &[u8]| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let indices = Vec::from_iter(
            (0..SPRITES).flat_map(|sprite| [0, 1, 2, 2, 1, 3].map(|corner| 4 * sprite + corner)),
        );
        Self {
            gpu: gpu.clone(),
            way,
            sprites: (0..SPRITES).map(sprite).collect(),
            corners: Vec::new(),
            instances: Vec::new(),
            textures: std::iter::once(0..PICTURES)
                .chain((0..PICTURES).map(|one| one..one + 1))
                .map(bind)
                .collect(),
            vertices: buffer(
                wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                &vec![0; 4 * SPRITES as usize * size_of::<Corner>()],
            ),
            indices: buffer(wgpu::BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
            target: texture(gpu, [1920, 1080], &vec![0; 4 * 1920 * 1080]),
            pipeline,
        }
    }

    fn frame(&mut self) -> Result<Vec<f64>> {
        let start = Instant::now();
        self.list();
        let bytes: &[u8] = match self.way {
            Way::Vertices => bytemuck::cast_slice(&self.corners),
            _ => bytemuck::cast_slice(&self.instances),
        };
        self.gpu.queue.write_buffer(&self.vertices, 0, bytes);
        let mut encoder = self.gpu.encoder();
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let draws = self.draw(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }));
        let commands = encoder.finish();
        let cpu = start.elapsed();
        self.gpu.queue.submit([commands]);
        self.gpu.wait()?;
        Ok(vec![draws as f64, bytes.len() as f64 / 1000.0, milliseconds(cpu), milliseconds(start.elapsed())])
    }

    fn list(&mut self) {
        let step = if self.way == Way::Textures { 0 } else { SIDE };
        let corner = |&(pixel, picture): &(Vec2, u32), offset: Vec2| Corner {
            pixel: pixel + offset,
            texel: vec2((picture * step) as f32, 0.0) + offset,
            tint: [255; 4],
        };
        self.corners.clear();
        if self.way == Way::Vertices {
            let offsets = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|unit| unit * SIDE as f32);
            self.corners
                .extend(self.sprites.iter().flat_map(|sprite| offsets.map(|offset| corner(sprite, offset))));
        } else {
            self.instances.clear();
            self.instances.extend(self.sprites.iter().map(|&(corner, picture)| Instance {
                corner,
                size: Vec2::splat(SIDE as f32),
                texels: [picture * step, 0, SIDE, SIDE].map(|texel| texel as u16),
                layer_and_turn: [0; 2],
                tint: [255; 4],
            }));
        }
    }

    /// Returns how many draw calls that was.
    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) -> usize {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.textures[0], &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        if self.way == Way::Vertices {
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..6 * SPRITES, 0, 0..1);
            return 1;
        }
        let share_a_draw = |one: &(Vec2, u32), next: &(Vec2, u32)| {
            self.way == Way::Instances || self.way == Way::Textures && one.1 == next.1
        };
        let (mut first, mut draws) = (0, 0);
        for run in self.sprites.chunk_by(share_a_draw) {
            if self.way == Way::Textures {
                pass.set_bind_group(0, &self.textures[1 + run[0].1 as usize], &[]);
            }
            pass.draw(0..4, first..first + run.len() as u32);
            (first, draws) = (first + run.len() as u32, draws + 1);
        }
        draws
    }
}

fn pipeline(device: &wgpu::Device, way: Way) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("plain.wgsl"));
    let (entry, step_mode, topology) = match way {
        Way::Vertices => ("from_vertex", wgpu::VertexStepMode::Vertex, wgpu::PrimitiveTopology::TriangleList),
        _ => ("from_instance", wgpu::VertexStepMode::Instance, wgpu::PrimitiveTopology::TriangleStrip),
    };
    let (stride, attributes): (_, &[_]) = match way {
        Way::Vertices => {
            (size_of::<Corner>(), &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4])
        }
        _ => (
            size_of::<Instance>(),
            &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Uint16x2, 4 => Unorm8x4],
        ),
    };
    let buffers = &[Some(wgpu::VertexBufferLayout { array_stride: stride as u64, step_mode, attributes })];
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { blend, ..wgpu::TextureFormat::Rgba8Unorm.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(entry),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn texture(gpu: &Gpu, [width, height]: [u32; 2], pixels: &[u8]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: Usage::TEXTURE_BINDING | Usage::RENDER_ATTACHMENT | Usage::COPY_SRC,
        view_formats: &[],
    };
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), pixels)
        .create_view(&Default::default())
}
