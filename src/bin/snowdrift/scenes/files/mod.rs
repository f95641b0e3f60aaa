//! The scenes that show a file.

mod contact;
mod document;
mod editing;
mod picture;
mod preview;
mod watched;

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use snowdrift::Color;
use snowdrift::glam::uvec2;
use snowdrift::image::RgbaImage;

use super::catalogue::SHOW;
use super::{Counted, SceneKind};

/// What a file's name says that it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Effect,
    /// From Tiled: tilesets and templates too, so that the error says what they are.
    Map,
    /// A sheet or an atlas, or a map in a format that they share.
    Art,
    Picture,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
            "toml" => Self::Effect,
            "tmx" | "tmj" | "tsx" | "tsj" | "tx" => Self::Map,
            "json" | "xml" | "aseprite" | "ase" | "atlas" | "pack" | "txt" => Self::Art,
            _ => Self::Picture,
        }
    }

    /// Its scene, as far as that is known without reading the file.
    pub fn scene(self) -> SceneKind {
        let plain = SceneKind { flakes: 0, captioned: false, ..SHOW };
        match self {
            Self::Effect => SceneKind {
                keys: &["Drag: move it"],
                size: uvec2(960, 540),
                counted: Counted::Living,
                wind: 15.0,
                set_up: |ctx, options| Ok(Box::new(preview::Preview::new(ctx, options)?)),
                ..plain
            },
            Self::Map | Self::Art => SceneKind {
                keys: &["Arrows, drag: pan", "Wheel: zoom"],
                size: uvec2(1280, 720),
                wind: 25.0,
                background: Color::TRANSPARENT,
                set_up: |ctx, options| Ok(Box::new(document::Viewer::new(ctx, options)?)),
                ..plain
            },
            Self::Picture => picture::scene(),
        }
    }
}

/// The scene for the file at `path`, and its picture if it is one.
pub fn open(path: &Path) -> Result<(SceneKind, Option<Rc<RgbaImage>>)> {
    match FileKind::of(path) {
        FileKind::Picture => picture::open(path).map(|(kind, image)| (kind, Some(image))),
        other => Ok((other.scene(), None)),
    }
}
