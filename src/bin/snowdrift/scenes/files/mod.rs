//! The scenes that show a file.

mod contact;
mod document;
mod picture;
mod preview;
mod watched;

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use snowdrift::glam::uvec2;
use snowdrift::image::RgbaImage;

use super::SceneKind;
use super::catalogue::SHOW;

/// The scene for the file at `path`, and its picture if it is one.
pub fn open(path: &Path) -> Result<(SceneKind, Option<Rc<RgbaImage>>)> {
    let plain = SceneKind { size: uvec2(960, 540), flakes: 0, captioned: false, ..SHOW };
    Ok(match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "toml" => {
            let set_up = |ctx: &mut snowdrift::app::Context<'_>, options: &_| {
                Ok(Box::new(preview::Preview::new(ctx, options)?) as _)
            };
            (SceneKind { keys: &["Drag: move it"], wind: 15.0, set_up, ..plain }, None)
        }
        // Tilesets and templates too, so that the error says what they are.
        "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "json" | "xml" | "aseprite" | "ase" => {
            let set_up = |ctx: &mut snowdrift::app::Context<'_>, options: &_| {
                Ok(Box::new(document::Viewer::new(ctx, options)?) as _)
            };
            let (keys, background) = (&["Arrows, drag: pan", "Wheel: zoom"], snowdrift::Color::TRANSPARENT);
            (SceneKind { keys, size: uvec2(1280, 720), wind: 25.0, background, set_up, ..plain }, None)
        }
        _ => picture::open(path).map(|(kind, image)| (kind, Some(image)))?,
    })
}
