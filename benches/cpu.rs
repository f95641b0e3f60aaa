//! The CPU's share of a frame: `cargo bench --bench cpu`.

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use snowdrift::app::{Gpu, GpuOptions};
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Camera, Font, Frame, Picture, Renderer, Sprite, Text, Tile, TileLayer, wgpu};

const SCREEN: UVec2 = uvec2(1920, 1080);
const WORDS: &str = "Snow falls on the roofs, the paths and the frozen pond, and the villagers walk on. ";

fn renderer(gpu: &Gpu) -> Renderer {
    Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm).expect("a plain target works")
}

fn gpu() -> Gpu {
    Gpu::open(&GpuOptions::default()).expect("the benches need an adapter")
}

fn sprites(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sprites");
    let (mut random, mut frame) = (fastrand::Rng::with_seed(0), Frame::default());
    let sprite = Sprite::new(Picture::WHITE).scale(vec2(24.0, 32.0)).centered();
    for count in [1000, 100_000, 1_000_000] {
        let places = Vec::from_iter((0..count).map(|_| vec2(random.f32(), random.f32()) * SCREEN.as_vec2()));
        let mut bench = |name, fill: &dyn Fn(&mut Frame, &[Vec2])| {
            group.throughput(Throughput::Elements(count)).bench_function(
                BenchmarkId::new(name, count),
                |bencher| {
                    bencher.iter(|| {
                        frame.begin(SCREEN, 1.0);
                        fill(black_box(&mut frame), &places);
                    });
                },
            );
        };
        bench("submit", &|frame, places| frame.sprites(places.iter().map(|&place| sprite.at(place))));
        bench("submit turned", &|frame, places| {
            frame.sprites(places.iter().map(|&place| sprite.at(place).rotation(place.x)))
        });
        bench("sort", &|frame, places| {
            frame.sorted(|layer| places.iter().for_each(|&place| layer.sprite(sprite.at(place))))
        });
    }
}

fn tiles(criterion: &mut Criterion) {
    let mut frame = Frame::default();
    for side in [128, 4096] {
        let mut layer =
            TileLayer::new(UVec2::splat(side), UVec2::splat(16), [Picture::WHITE]).expect("it is in range");
        layer.fill(|_| Some(Tile::new(0))).expect("the id is in range");
        criterion.bench_function(&format!("tiles/a screen of/{side}"), |bencher| {
            bencher.iter(|| {
                frame.begin(SCREEN, 1.0);
                frame.camera(Camera::at(Vec2::splat(1024.0)));
                black_box(&mut frame).tiles(&layer);
            });
        });
    }
}

fn packing(criterion: &mut Criterion) {
    let (gpu, mut random) = (gpu(), fastrand::Rng::with_seed(0));
    let mut group = criterion.benchmark_group("pack");
    for count in [100, 10_000] {
        let images = Vec::from_iter((0..count).map(|_| RgbaImage::new(random.u32(4..64), random.u32(4..64))));
        group.sample_size(10).throughput(Throughput::Elements(count)).bench_function(
            count.to_string(),
            |bencher| {
                let add_all = |renderer: &mut Renderer| {
                    images.iter().try_for_each(|image| renderer.atlas.add(image).map(drop))
                };
                bencher.iter_batched_ref(|| renderer(&gpu), add_all, BatchSize::PerIteration);
            },
        );
    }
}

fn text(criterion: &mut Criterion) {
    let (mut renderer, mut font, mut frame) = (renderer(&gpu()), Font::built_in(16.0), Frame::default());
    let mut group = criterion.benchmark_group("text");
    for words in [1, 100].map(|times| WORDS.repeat(times)) {
        let text = Text::new(&words).wrap(600.0);
        group.throughput(Throughput::Bytes(words.len() as u64));
        group.bench_function(BenchmarkId::new("pixel font", words.len()), |bencher| {
            bencher.iter(|| {
                frame.begin(SCREEN, 1.0);
                black_box(&mut frame).text(text);
            });
        });
        group.bench_function(BenchmarkId::new("shape", words.len()), |bencher| {
            bencher.iter(|| font.shape(&mut renderer.atlas, text))
        });
    }
}

criterion_group!(benches, sprites, tiles, packing, text);
criterion_main!(benches);
