//! How every command gets from its flags to a running scene.

use std::ops::Range;

use anyhow::Result;
use snowdrift::app::{Key, Offscreen, Settings};

use crate::args::{SceneArgs, Subject, wrong_call};
use crate::output::Output;
use crate::scenes::{Options, SceneKind, Shell, picture};

/// A scene, with its own values for the flags that were not given.
pub struct Launch<'a> {
    pub args: &'a SceneArgs,
    /// The scene's name, or the file's.
    pub name: String,
    pub kind: SceneKind,
    pub options: Options,
}

impl<'a> Launch<'a> {
    pub fn new(args: &'a SceneArgs) -> Result<Self> {
        let (name, kind, picture) = match &args.subject {
            Subject::Scene(kind) => (kind.name.into(), **kind, None),
            Subject::File(path) => {
                let (kind, picture) = picture::open(path)?;
                (path.file_name().unwrap_or_default().to_string_lossy().into(), kind, Some(picture))
            }
        };
        let options = Options {
            flakes: args.flakes.unwrap_or(kind.flakes),
            flake_size: args.flake_size,
            wind: args.wind.unwrap_or(kind.wind),
            seed: args.seed,
            path: args.path.into(),
            picture,
            sprites: args.sprites,
            npcs: args.npcs,
            map_size: args.map_size,
        };
        Ok(Self { args, name, kind, options })
    }

    pub fn settings(&self) -> Settings {
        Settings {
            title: format!("snowdrift: {}", self.name),
            size: self.args.size.unwrap_or(self.kind.size),
            ticks_per_second: self.kind.ticks_per_second,
            background: self.kind.background,
            gpu: self.args.gpu.options(),
            ..Settings::default()
        }
    }

    pub fn offscreen(&self, settings: &Settings, held: &[(Key, Range<u64>)]) -> Result<Offscreen<Shell>> {
        let mut runner =
            Offscreen::new(settings, |ctx| Shell::new(ctx, &self.kind, &self.options, self.kind.captioned))?;
        for (key, ticks) in held {
            runner.hold(*key, ticks.clone());
        }
        Ok(runner)
    }
}

impl SceneArgs {
    /// Keeps a result from replacing the file that the scene was read from.
    pub fn refuse_to_overwrite<'a>(
        &self,
        outputs: impl IntoIterator<Item = Option<&'a Output>>,
    ) -> Result<()> {
        let Subject::File(path) = &self.subject else { return Ok(()) };
        let is_input = |output: &Output| {
            path.canonicalize().is_ok_and(|input| output.is_same_file(&Output::File(input)))
        };
        if outputs.into_iter().flatten().any(is_input) {
            return Err(wrong_call(format!(
                "'{}' is the input; save the result under another name",
                path.display()
            )));
        }
        Ok(())
    }
}
