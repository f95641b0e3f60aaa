//! A Bevy app with no window, stepped by hand.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::camera::RenderTarget;
use bevy::core_pipeline::Core2d;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::core_pipeline::upscaling::upscaling;
use bevy::ecs::schedule::ScheduleCleanupPolicy;
use bevy::prelude::{
    App, Assets, Camera2d, ClearColor, Color, DefaultPlugins, Image, Msaa, PluginGroup, Transform, Vec2,
    WindowPlugin, default,
};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{
    BufferDescriptor, BufferUsages, MapMode, PipelineCache, PollType, TexelCopyBufferInfo,
    TexelCopyBufferLayout, TextureFormat,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ViewTarget;
use bevy::render::{RenderApp, RenderPlugin};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_hanabi::HanabiPlugin;
use peers::workloads::{SCREEN, TICKS_PER_SECOND};

/// Bevy's own shaders load in the background, over its first frames.
const LOADING_FRAMES: u32 = 10;

/// An app whose camera shows the screen, with nothing on it yet.
pub fn start(with_particles: bool) -> Result<App> {
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            // A frame is timed from its own update to its own picture.
            .disable::<PipelinedRenderingPlugin>(),
    );
    if with_particles {
        app.add_plugins(HanabiPlugin);
    }
    app.insert_resource(ClearColor(Color::BLACK));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / TICKS_PER_SECOND));
    app.finish();
    app.cleanup();
    // Bevy draws to a texture of its own and then copies that to the target, which no one else pays for.
    // `CameraOutputMode::Skip` would skip the drawing too.
    app.sub_app_mut(RenderApp).remove_systems_in_set(
        Core2d,
        upscaling,
        ScheduleCleanupPolicy::RemoveSystemsOnly,
    )?;

    let target = Image::new_target_texture(SCREEN.x, SCREEN.y, TextureFormat::Rgba8Unorm, None);
    let target = app.world_mut().resource_mut::<Assets<Image>>().add(target);
    app.world_mut().spawn((
        Camera2d,
        RenderTarget::from(target),
        Transform::from_translation(y_up(SCREEN.as_vec2() / 2.0).extend(0.0)),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    ));
    (0..LOADING_FRAMES).try_for_each(|_| frame(&mut app))?;
    Ok(app)
}

/// A workload's point or velocity in Bevy's world.
pub fn y_up(vector: Vec2) -> Vec2 {
    vector.with_y(-vector.y)
}

/// Makes one step, draws it, and waits for the GPU to finish.
pub fn frame(app: &mut App) -> Result<()> {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely())?;
    Ok(())
}

pub fn awaits_pipelines(app: &App) -> bool {
    app.sub_app(RenderApp).world().resource::<PipelineCache>().waiting_pipelines().next().is_some()
}

/// The RGBA pixels of the latest frame.
pub fn read_frame(app: &mut App) -> Result<Vec<u8>> {
    let world = app.sub_app_mut(RenderApp).world_mut();
    let view = world.query::<&ViewTarget>().iter(world).next().context("the camera drew nothing")?;
    let (texture, device) = (view.main_texture(), world.resource::<RenderDevice>());
    let bytes_per_row = 4 * SCREEN.x;
    let buffer = device.create_buffer(&BufferDescriptor {
        label: None,
        size: (bytes_per_row * SCREEN.y).into(),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = TexelCopyBufferLayout { bytes_per_row: Some(bytes_per_row), ..default() };
    let mut encoder = device.create_command_encoder(&default());
    let destination = TexelCopyBufferInfo { buffer: &*buffer, layout };
    encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    world.resource::<RenderQueue>().submit([encoder.finish()]);

    buffer.map_async(MapMode::Read, .., |mapped| mapped.expect("a new buffer can be mapped"));
    device.poll(PollType::wait_indefinitely())?;
    Ok(buffer.get_mapped_range(..).to_vec())
}
