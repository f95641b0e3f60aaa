//! `sprites`: an entity for each, which Bevy batches into one draw.

use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use peers::workloads::SCREEN;
use peers::workloads::sprites::{Mover, Sprites};

use crate::headless::y_up;

#[derive(Component, Deref, DerefMut)]
struct Moving(Mover);

pub fn add(app: &mut App, options: Sprites, texture: Image) {
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(texture);
    let sprite = Sprite { image, color: LinearRgba::WHITE.with_alpha(options.alpha).into(), ..default() };
    app.world_mut().spawn_batch(options.scatter().into_iter().enumerate().map(|(index, mover)| {
        // Bevy draws in the order of z, and promises none among equals.
        let depth = index as f32 / options.sprites as f32;
        (sprite.clone(), Moving(mover), Transform::from_xyz(0.0, 0.0, depth), NoFrustumCulling)
    }));

    let field = options.field();
    app.add_systems(Update, move |mut sprites: Query<(&mut Moving, &mut Transform)>| {
        sprites.par_iter_mut().for_each(|(mut mover, mut transform)| {
            mover.step(field);
            let depth = match options.sort {
                Some(_) => mover.position.y / SCREEN.y as f32,
                None => transform.translation.z,
            };
            transform.translation = y_up(mover.position).extend(depth);
            if options.rotate {
                transform.rotation = Quat::from_rotation_z(-mover.angle);
            }
        });
    });
}
