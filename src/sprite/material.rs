//! A fragment shader for sprites, with its pipelines for instanced and for indexed quads.

use std::sync::{Arc, OnceLock};

use super::batch::{Instance, SpriteBatch};
use super::{Instances, Style};
use crate::Target;
use crate::gpu::shaders::Shader;
use crate::gpu::{BoundGroup, QuadPipelines};
use crate::raster::IndexedQuads;
use crate::render::{DrawContext, DrawItem};

/// Clones share their pipelines.
#[derive(Clone)]
pub(crate) struct Material {
    batch: SpriteBatch,
    /// Those after the view's.
    layouts: Arc<[wgpu::BindGroupLayout]>,
    indexed: Arc<OnceLock<QuadPipelines>>,
    /// What the shader reads after the view and the atlas.
    bind_groups: Vec<BoundGroup>,
}

impl Material {
    /// As [`SpriteBatch::new`].
    pub fn new(
        device: &wgpu::Device,
        shader: &Shader<'_>,
        fragments: [&'static str; 3],
        layouts: &[&wgpu::BindGroupLayout],
    ) -> Self {
        Self {
            batch: SpriteBatch::new(
                device,
                shader,
                fragments,
                &Vec::from_iter(layouts.iter().copied().map(Some)),
            ),
            layouts: layouts[1..].iter().copied().cloned().collect(),
            indexed: Arc::default(),
            bind_groups: Vec::new(),
        }
    }

    /// The same shader, reading `bind_groups`.
    pub fn with(&self, bind_groups: Vec<BoundGroup>) -> Self {
        Self { bind_groups, ..self.clone() }
    }

    /// The draw of `sprites` as quads: `indexed` ones if those can reach them, and otherwise instanced.
    pub fn quads(
        &self,
        ctx: &mut DrawContext<'_>,
        sprites: &Instances<'_>,
        indexed: Option<&mut IndexedQuads>,
    ) -> DrawItem {
        let (atlas, run) = (ctx.atlas.bind_group(sprites.page), &sprites.run);
        let end = u64::from(run.range.end) * Instance::LAYOUT.array_stride;
        let mut item = match indexed.filter(|indexed| indexed.reaches(end)) {
            None => self.batch.draw_item(ctx, (sprites.buffer, &run.range), atlas, run.style),
            Some(indexed) => {
                let (pipeline, view) =
                    (self.indexed_pipeline(indexed, ctx.target, run.style), ctx.camera.view);
                let mut item = indexed.draw_item(ctx, pipeline, view, (sprites.buffer, run.range.clone()));
                item.bind_groups.push(atlas.into());
                item
            }
        };
        item.bind_groups.extend_from_slice(&self.bind_groups);
        item
    }

    /// Compiles what [`Self::quads`] needs for these `styles`.
    pub fn precompile(&self, target: Target, styles: &[Style], indexed: Option<&IndexedQuads>) {
        for &style in styles {
            match indexed {
                Some(indexed) => self.indexed_pipeline(indexed, target, style),
                None => self.batch.pipeline(target, style),
            };
        }
    }

    fn indexed_pipeline(&self, indexed: &IndexedQuads, target: Target, style: Style) -> wgpu::RenderPipeline {
        let SpriteBatch { device, module, fragments, .. } = &self.batch;
        let pipelines = self.indexed.get_or_init(|| {
            let layouts = Vec::from_iter([&indexed.layout].into_iter().chain(&*self.layouts).map(Some));
            QuadPipelines::indexed(device, [&indexed.sprites, module], &layouts)
        });
        pipelines.get_blended(target, fragments[style.filter as usize], super::batch::blend_of(style))
    }
}
