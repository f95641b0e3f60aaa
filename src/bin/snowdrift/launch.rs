//! How every command gets from its flags to a running scene.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Result, bail};
use snowdrift::app::{Context, Key, Offscreen, Settings};
use snowdrift::glam::{UVec2, uvec2};

use crate::args::{SceneArgs, Subject, wrong_call};
use crate::grouped::Grouped;
use crate::output::Output;
use crate::scenes::{Counted, Options, SceneKind, Shell, files};

const BENCH_SIZE: UVec2 = uvec2(1920, 1080);
const WORKLOAD_PARTICLES: u32 = 100_000;

/// A scene, with its own values for the flags that were not given.
#[derive(Clone)]
pub struct Launch<'a> {
    pub args: &'a SceneArgs,
    /// The scene's name, or the file's.
    pub name: String,
    pub kind: SceneKind,
    pub options: Options,
    /// What `--counts` or `stress` asked for.
    pub requested: Option<u32>,
    pub held: &'a [(Key, Range<u64>)],
}

impl<'a> Launch<'a> {
    pub fn of(subject: &Subject, args: &'a SceneArgs, held: &'a [(Key, Range<u64>)]) -> Result<Self> {
        let (name, kind, picture) = match subject {
            Subject::Scene(kind) => (kind.name.into(), **kind, None),
            Subject::File(path) => {
                let (kind, picture) = files::open(path)?;
                (path.file_name().unwrap_or_default().to_string_lossy().into(), kind, picture)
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
            export: None,
            density: 1.0,
            is_bare: false,
            is_live: false,
            particles: args.particles.unwrap_or(WORKLOAD_PARTICLES),
            particle_size: args.particle_size,
            file: if let Subject::File(path) = subject { path.clone() } else { Default::default() },
            map_size: args.map_size,
        };
        Ok(Self { args, name, kind, options, requested: None, held })
    }

    /// The same, with `count` of whatever the scene counts. Living particles must have had their census.
    pub fn with_count(mut self, count: u32) -> Result<Self> {
        let counted = self.kind.counted;
        if count > counted.most() {
            return Err(wrong_call(format!(
                "{} can have at most {} {}",
                self.name,
                Grouped(counted.most().into()),
                counted.name()
            )));
        }
        if counted == Counted::Living && self.options.particles == 0 {
            bail!(
                "{} has no particles to vary in the frames that are measured; try a longer --warmup",
                self.name
            );
        }
        self.options.set_count(counted, count);
        self.requested = Some(count);
        Ok(self)
    }

    pub fn title(&self) -> String {
        let counted = self.kind.counted;
        crate::grouped::title(&self.name, self.options.count(counted).into(), counted.name())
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

    pub fn bench_settings(&self) -> Settings {
        Settings { size: self.args.size.unwrap_or(BENCH_SIZE), ..self.settings() }
    }

    pub fn shell(&self, ctx: &mut Context<'_>) -> snowdrift::Result<Shell> {
        Shell::new(ctx, &self.kind, &self.options)
    }

    pub fn offscreen(&self, settings: &Settings) -> snowdrift::Result<Offscreen<Shell>> {
        let mut runner = Offscreen::new(settings, |ctx| self.shell(ctx))?;
        for (key, ticks) in self.held {
            runner.hold(*key, ticks.clone());
        }
        Ok(runner)
    }

    /// Keeps a result from replacing any file that the scene in `shell` was read from.
    pub fn refuse_to_overwrite(&self, shell: &Shell, outputs: &[&Output]) -> Result<()> {
        let is_output = |input: &PathBuf| {
            let input = input.canonicalize().map(Output::File);
            input.is_ok_and(|input| outputs.iter().any(|output| output.is_same_place(&input)))
        };
        match shell.inputs().into_iter().chain([self.options.file.clone()]).find(is_output) {
            Some(path) => Err(wrong_call(format!(
                "'{}' is the input; save the result under another name",
                path.display()
            ))),
            None => Ok(()),
        }
    }
}
