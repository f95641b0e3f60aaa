//! One file for each command, and how they all start a scene.

pub mod bench;
pub mod list;
pub mod play;
pub mod render;

use std::io::Cursor;

use anyhow::Result;
use snowdrift::app::{Offscreen, Settings};
use snowdrift::image::{ImageFormat, RgbaImage};

use crate::args::{SceneArgs, ScriptArgs};
use crate::scenes::{Options, Shell};

impl SceneArgs {
    /// The flags, with the scene's own values for those not given.
    pub fn options(&self) -> Options {
        Options {
            flakes: self.flakes.unwrap_or(self.kind.flakes),
            flake_size: self.flake_size,
            wind: self.wind.unwrap_or(self.kind.wind),
            seed: self.seed,
            path: self.path.into(),
        }
    }

    fn settings(&self) -> Settings {
        Settings {
            title: format!("snowdrift: {}", self.kind.name),
            size: self.size.unwrap_or(self.kind.size),
            gpu: self.gpu.options(),
            ..Settings::default()
        }
    }

    fn offscreen(&self, settings: &Settings, script: &ScriptArgs) -> Result<Offscreen<Shell>> {
        // A workload's picture holds its work and nothing else.
        let captioned = !self.kind.is_workload;
        let mut runner =
            Offscreen::new(settings, |ctx| Shell::new(ctx, self.kind, &self.options(), captioned))?;
        for (key, ticks) in &script.hold {
            runner.hold(*key, ticks.clone());
        }
        Ok(runner)
    }
}

fn png(picture: &RgbaImage) -> Result<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}
