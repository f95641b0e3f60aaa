//! `tiles`: a `TilemapChunk` for each chunk on screen. The rest of the map stays a plain array.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy::sprite_render::{AlphaMode2d, TileData, TilemapChunk, TilemapChunkTileData};
use peers::workloads::tiles::{CHUNK, COLUMNS, LAYERS, Map, TILE, Tiles};
use peers::workloads::{SCREEN, grid};

use crate::headless::y_up;

const CHUNK_CELLS: UVec2 = UVec2::splat(CHUNK as u32);
const CHUNK_PIXELS: i32 = CHUNK * TILE;

#[derive(Resource)]
struct Ground {
    map: Map,
    tileset: Handle<Image>,
}

#[derive(Component, Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    layer: usize,
    chunk: IVec2,
}

pub fn add(app: &mut App, options: Tiles, sheet: &Image) -> anyhow::Result<()> {
    let mut tileset = sheet.create_stacked_array_from_2d_grid(sheet.height() / TILE as u32, COLUMNS)?;
    tileset.sampler = sheet.sampler.clone();
    let tileset = app.world_mut().resource_mut::<Assets<Image>>().add(tileset);
    app.insert_resource(Ground { map: Map::new(options), tileset });
    // Before `Update`, where Bevy uploads the chunks that changed.
    app.add_systems(PreUpdate, (scroll, stream_chunks).chain());
    Ok(())
}

fn scroll(mut ground: ResMut<Ground>, mut camera: Single<&mut Transform, With<Camera>>) {
    ground.map.step();
    camera.translation = y_up(ground.map.view_corner().as_vec2() + SCREEN.as_vec2() / 2.0).extend(0.0);
}

fn stream_chunks(
    mut commands: Commands,
    ground: Res<Ground>,
    chunks: Query<(Entity, &Place, &mut TilemapChunkTileData)>,
) {
    let Ground { map, tileset } = &*ground;
    let layers_of = |chunk| (0..LAYERS.len()).map(move |layer| Place { layer, chunk });
    let mut wanted: HashSet<_> = map.visible_squares(CHUNK_PIXELS).flat_map(layers_of).collect();
    for (entity, place, mut tiles) in chunks {
        if !wanted.remove(place) {
            commands.entity(entity).despawn();
        } else if map.chunk_changed(place.layer, place.chunk) {
            *tiles = tiles_at(map, *place);
        }
    }
    for place in wanted {
        let chunk = TilemapChunk {
            chunk_size: CHUNK_CELLS,
            tile_display_size: UVec2::splat(TILE as u32),
            tileset: tileset.clone(),
            alpha_mode: if LAYERS[place.layer].opaque { AlphaMode2d::Opaque } else { AlphaMode2d::Blend },
        };
        let middle = y_up((place.chunk.as_vec2() + 0.5) * CHUNK_PIXELS as f32);
        let transform = Transform::from_translation(middle.extend(place.layer as f32));
        commands.spawn((place, chunk, tiles_at(map, place), transform));
    }
}

fn tiles_at(map: &Map, Place { layer, chunk }: Place) -> TilemapChunkTileData {
    // Bevy's rows run from the bottom up.
    let bottom_left = chunk * CHUNK + ivec2(0, CHUNK - 1);
    let tile_at = |offset: UVec2| {
        let tile = map.tile(layer, bottom_left + offset.as_ivec2() * ivec2(1, -1))?;
        Some(TileData::from_tileset_index((tile.y * COLUMNS + tile.x) as u16))
    };
    TilemapChunkTileData(grid(CHUNK_CELLS).map(tile_at).collect())
}
