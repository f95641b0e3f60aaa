//! An emitter as the shaders read it.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{FloatExt, UVec2, Vec2, Vec4};

use super::fields::MAX_TINTS;
use super::{Effect, Shape};
use crate::atlas::Location;
use crate::atlas::built_in::ParticleArt;
use crate::{Between, Blend, Color, Picture};

/// `STAGES` of `shaders/effects/emitter.wesl`.
pub(super) const STAGES: usize = 64;

/// `EmitterParams` of `shaders/effects/emitter.wesl`, whose `emitter_at` unpacks it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct EmitterParams {
    pub forces: [f32; 4],
    pub air: [f32; 4],
    pub life_and_spin: [f32; 4],
    pub size_and_stretch: [f32; 4],
    pub art: [u32; 4],
    pub launch: [f32; 4],
    pub offset_and_extent: [f32; 4],
    pub mask: [u32; 4],
    pub rotation_and_inherit: [f32; 4],
    pub attraction: [f32; 4],
    pub trim: [f32; 4],
    pub mask_trim: [f32; 4],
    pub tints: [[u8; 4]; MAX_TINTS],
    pub stages: [[u32; 4]; STAGES + 1],
}

impl EmitterParams {
    /// `effect` has been checked.
    pub(super) fn of(effect: &Effect, index: usize) -> Self {
        let emitter = &effect.emitters[index];
        let art_of = |name| effect.art(name).unwrap_or(ParticleArt::plain(Picture::WHITE));
        let (art, mask) = (art_of(&emitter.picture), art_of(&emitter.mask).picture);
        let frames = art.frames * emitter.frames;
        let frame = art.picture.cut(UVec2::ZERO, art.picture.size() / frames);
        let has_own_extent = emitter.shape == Shape::Picture && emitter.extent == Vec2::ZERO;
        let extent = if has_own_extent { mask.size().as_vec2() } else { emitter.extent };

        let join = |first: Vec2, second: Vec2| Vec4::from((first, second)).to_array();
        let range = |Between(least, most)| Vec2::new(least, most);
        let [direction, rotation, spin] =
            [emitter.direction, emitter.rotation, emitter.spin].map(|degrees| range(degrees) / 360.0);
        let halves = |low: u32, high: u32| low | high << 16;
        let texels = |picture: Picture| bytemuck::cast::<_, [u32; 2]>(picture.texels);
        let flags = [art.has_levels, emitter.local, emitter.outward, art.is_soft]
            .into_iter()
            .zip(0..)
            .map(|(flag, bit)| u32::from(flag) << bit);
        let stage = |stage: usize| {
            let time = stage as f32 / STAGES as f32;
            let [size, opacity] = [&emitter.size_over_life, &emitter.opacity].map(|curve| {
                let (before, after, share) = curve.around(time);
                before.lerp(after, share)
            });
            let (before, after, share) = emitter.color.around(time);
            let color = premultiplied(before).lerp(premultiplied(after), share) * opacity;
            let straight = color / color.w.max(f32::MIN_POSITIVE);
            let straight = if emitter.blend == Blend::Add { straight.with_w(0.0) } else { straight };
            let bytes = (straight * 255.0).round().as_u8vec4().to_array();
            [size.to_bits(), u32::from_le_bytes(bytes), color.w.to_bits(), 0]
        };
        let tint = |index: usize| {
            let Color { r, g, b, a } = emitter.tints.get(index).copied().unwrap_or(Color::WHITE);
            [r, g, b, a]
        };
        let trim = |picture: Picture| {
            // Never zero, since the shader divides by it. A picture that is all margin is then too small to show.
            let stored = picture.stored_size().as_vec2().max(Vec2::splat(1e-9));
            join(
                picture.trim_offset().as_vec2() / picture.size().as_vec2(),
                stored / picture.size().as_vec2(),
            )
        };
        Self {
            forces: [emitter.gravity.x, emitter.gravity.y, emitter.drag, emitter.collision as u32 as f32],
            air: [emitter.wind, emitter.turbulence, emitter.swirl_size.recip(), emitter.bounce],
            life_and_spin: join(range(emitter.life), spin),
            size_and_stretch: [emitter.size.0, emitter.size.1, emitter.stretch, emitter.fps],
            art: [
                texels(frame)[0],
                texels(frame)[1],
                halves(0, flags.sum::<u32>() | (emitter.tints.len().max(1) as u32) << 8),
                halves(frames.x, frames.element_product() - 1),
            ],
            launch: join(range(emitter.speed), direction * TAU),
            offset_and_extent: join(emitter.offset, extent),
            mask: [texels(mask)[0], texels(mask)[1], 0, halves(emitter.shape as u32, emitter.on as u32)],
            rotation_and_inherit: [rotation.x, rotation.y, emitter.inherit, emitter.friction],
            attraction: join(emitter.attractor, Vec2::new(emitter.pull, emitter.orbit)),
            trim: trim(frame),
            mask_trim: trim(mask),
            tints: std::array::from_fn(tint),
            stages: std::array::from_fn(stage),
        }
    }

    /// These parameters, with their texels moved from within their entries to where those lie in the atlas.
    pub(super) fn located(mut self, picture: Location, mask: Location) -> Self {
        for (words, Location { origin, .. }) in [(&mut self.art, picture), (&mut self.mask, mask)] {
            words[0] += origin.x | origin.y << 16;
            words[2] |= origin.z;
        }
        self
    }
}

fn premultiplied(color: Color) -> Vec4 {
    color.premultiplied_f32().into()
}
