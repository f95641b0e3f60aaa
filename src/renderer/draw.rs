//! A planned frame's draws, and their way into a render pass.

use std::ops::Range;

use glam::{IVec2, UVec2};

use super::Renderer;
use crate::Rect;
use crate::gpu::Slot;
use crate::particles::CoverDraw;
use crate::sprite::compose::ComposeDraw;
use crate::sprite::{Run, SpriteBatch};
use crate::view::{Place, Scissor};

/// One step of a render pass. It owns its handles, so it outlives the removal of what it draws.
pub(super) enum Draw {
    Scissor(Scissor),
    Sprites {
        view: Slot,
        atlas: wgpu::BindGroup,
        buffer: wgpu::Buffer,
        run: Range<u32>,
        shading: Shading,
    },
    /// Their buffer is known, and their shading chosen, only when all effects have been shown.
    Effects(EffectRun),
    Cover(CoverDraw),
    Snow {
        layer: usize,
    },
}

/// Emitters in a row that share a draw call.
pub(super) struct EffectRun {
    pub view: Slot,
    pub atlas: wgpu::BindGroup,
    pub run: Run,
    pub shading: Shading,
    /// Where it is seen, if it could be splatted.
    pub light: Option<Place>,
}

pub(super) enum Shading {
    Plain(wgpu::RenderPipeline),
    /// The pipeline is for when the GPU gives up on composing.
    Composed(ComposeDraw, wgpu::RenderPipeline),
    Custom {
        pipeline: wgpu::RenderPipeline,
        params: Slot,
    },
    WithCaps(CoverDraw),
}

impl Renderer {
    /// Draws the prepared frame over whatever `pass` already holds.
    ///
    /// It changes the pass's pipeline, bind groups and vertex buffer. The scissor rectangle is left
    /// alone unless a camera or a clip needs it; after that it is the whole frame.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.draw(pass, 0..self.frame_draws, |scissor| scissor);
    }

    /// Draws the prepared frame as one panel of a larger target, with its top-left corner at `corner`.
    ///
    /// Only the pixels inside `clip` are touched. That must lie within the target, while the frame need
    /// not. Besides what [`Self::render`] changes, it sets the pass's viewport and scissor rectangle.
    pub fn render_at(&self, pass: &mut wgpu::RenderPass<'_>, corner: IVec2, clip: Rect) {
        let clip = Scissor::whole(UVec2::splat(self.max_target_side)).cut_to(clip);
        let on_target = |scissor: Scissor| clip.cut_to(scissor.rect().moved(corner.as_vec2()));
        let (seen, size) = (on_target(Scissor::whole(self.frame_size)), self.frame_size.as_vec2());
        if seen.size.min_element() > 0 {
            pass.set_viewport(corner.x as f32, corner.y as f32, size.x, size.y, 0.0, 1.0);
            set_scissor(pass, seen);
            self.draw(pass, 0..self.frame_draws, on_target);
        }
    }

    /// Draws the prepared frame on `background`, in a pass of its own. If the frame begins with a layer
    /// that fills it, that is copied onto the target instead of being blended with a cleared one.
    #[cfg(feature = "app")]
    pub(crate) fn render_onto(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        background: crate::Color,
    ) {
        let underlay = match self.draws[..self.frame_draws].first() {
            Some(
                Draw::Sprites { shading: Shading::Composed(first, _), .. }
                | Draw::Effects(EffectRun { shading: Shading::Composed(first, _), .. }),
            ) => first.underlay.as_ref().map(|(pixels, row_bytes)| (pixels, *row_bytes)),
            Some(Draw::Snow { layer }) => self.particles.snowfalls.underlay(*layer),
            _ => None,
        };
        if let Some((pixels, row_bytes)) = underlay {
            crate::gpu::copy_to_texture(encoder, pixels, row_bytes, view.texture());
        }
        self.render(&mut crate::gpu::color_pass(encoder, view, underlay.is_none().then_some(background)));
    }

    /// `on_target` says where a part of the frame lies in the pass.
    pub(super) fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        draws: Range<usize>,
        on_target: impl Fn(Scissor) -> Scissor,
    ) {
        for draw in &self.draws[draws] {
            match draw {
                Draw::Scissor(scissor) => set_scissor(pass, on_target(*scissor)),
                Draw::Sprites { view, atlas, buffer, run, shading } => {
                    self.draw_run(pass, *view, atlas, buffer, run, shading)
                }
                Draw::Effects(EffectRun { view, atlas, run, shading, .. }) => {
                    if let Some(buffer) = &self.effect_instances {
                        self.draw_run(pass, *view, atlas, buffer, &run.range, shading);
                    }
                }
                Draw::Cover(cover) => cover.render(pass, &self.uniforms),
                Draw::Snow { layer } => self.particles.snowfalls.render(pass, &self.uniforms, *layer),
            }
        }
    }

    fn draw_run(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        view: Slot,
        atlas: &wgpu::BindGroup,
        buffer: &wgpu::Buffer,
        run: &Range<u32>,
        shading: &Shading,
    ) {
        match shading {
            Shading::Plain(pipeline) => pass.set_pipeline(pipeline),
            Shading::Composed(composed, pipeline) => {
                composed.render_layer(pass, &self.uniforms);
                pass.set_pipeline(pipeline);
            }
            Shading::Custom { pipeline, params } => {
                pass.set_pipeline(pipeline);
                self.uniforms.bind(pass, 2, *params);
            }
            Shading::WithCaps(cover) => cover.bind_for_caps(pass, &self.uniforms),
        }
        self.uniforms.bind(pass, 0, view);
        SpriteBatch::bind(pass, atlas, buffer, run.start);
        match shading {
            Shading::Composed(composed, _) => composed.render_quads(pass),
            _ => pass.draw(0..4, 0..run.len() as u32),
        }
    }
}

fn set_scissor(pass: &mut wgpu::RenderPass<'_>, Scissor { min, size }: Scissor) {
    pass.set_scissor_rect(min.x, min.y, size.x, size.y);
}
