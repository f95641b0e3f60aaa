//! Refuses flags that would have no effect, and says where they have one.

use anyhow::Result;
use clap::ArgMatches;
use clap::parser::ValueSource;

use crate::args::{Args, BenchArgs, Command, RenderArgs, SceneArgs, Subject, Switch, wrong_call};
use crate::recording::Format;
use crate::scenes::files::FileKind;
use crate::scenes::{Backdrop, Counted, SceneKind};

/// Each workload's own flags, with what it counts and where they apply.
const WORKLOAD_FLAGS: [(&[&str], Counted, &str); 5] = [
    (&["sprites", "sprite-size", "rotate", "alpha", "sort"], Counted::Sprites, "the sprites workload"),
    (&["npcs"], Counted::Npcs, "the crowd workload"),
    (&["map-size"], Counted::Cells, "the tiles workload"),
    (&["particle-size"], Counted::Particles, "the effects workload"),
    (
        &["particles"],
        Counted::Particles,
        "the effects workload, and `bench` on an effect file or the gallery",
    ),
];

pub fn check(args: &Args, matches: &ArgMatches) -> Result<()> {
    let given = Given(matches.subcommand().map_or(matches, |(_, matches)| matches));
    match &args.command {
        None => given.check_workload(&kind_of(&args.play.scene), false),
        Some(Command::Render(args)) => given.check_render(args),
        Some(Command::Bench(args)) => given.check_bench(args),
        Some(Command::Stress(args)) => {
            let kind = kind_of(&args.scene);
            given.check_varied(&kind, "a run of one count; `stress` finds the count itself")?;
            given.check_workload(&kind, false)?;
            given.check_weather(&kind, kind.counted == Counted::Flakes)
        }
        Some(Command::Adapters(_)) => given.refuse("baseline", true, "the commands that run a scene"),
        Some(Command::Check(args)) => given.refuse("seed", args.sweep == 0, "random cases; add --sweep"),
        Some(Command::Compare(_) | Command::Scenes | Command::Completions { .. }) => Ok(()),
    }
}

fn kind_of(args: &SceneArgs) -> SceneKind {
    match &args.subject {
        Subject::Scene(kind) => **kind,
        Subject::File(path) => FileKind::of(path).scene(),
    }
}

struct Given<'a>(&'a ArgMatches);

impl Given<'_> {
    fn has(&self, flag: &str) -> bool {
        self.0.value_source(&flag.replace('-', "_")) == Some(ValueSource::CommandLine)
    }

    fn refuse(&self, flag: &str, is_idle: bool, place: &str) -> Result<()> {
        if is_idle && self.has(flag) {
            return Err(wrong_call(format!("--{flag} has no effect here; it is for {place}")));
        }
        Ok(())
    }

    fn check_render(&self, args: &RenderArgs) -> Result<()> {
        let kind = kind_of(&args.scene);
        self.check_workload(&kind, false)?;
        self.check_weather(&kind, self.has("hold"))?;
        let is_art =
            matches!(&args.scene.subject, Subject::File(path) if FileKind::of(path) == FileKind::Art);
        self.refuse("frame", !is_art, "a sheet or an atlas")?;
        let is_still = Format::of(&args.output) == Some(Format::Png);
        self.refuse("fps", is_still, "an animation, whose name ends in .gif or .apng")?;
        let fits = |size: snowdrift::glam::UVec2| size == kind.size * (size / kind.size).min_element();
        let is_covered = match kind.backdrop {
            Backdrop::Open => false,
            Backdrop::Letterboxed => args.scene.size.is_none_or(fits),
            Backdrop::Opaque => true,
        };
        let place = "what leaves part of the picture bare: files, drifts, the gallery, the workloads other than tiles, \
                     and the room or a game at a --size that puts bars around it";
        self.refuse("background", is_covered, place)
    }

    fn check_bench(&self, args: &BenchArgs) -> Result<()> {
        self.refuse("vsync", args.vsync == Switch::On && !args.window, "a window; add --window")?;
        // The suite has every workload.
        if args.suite {
            return Ok(());
        }
        let (kind, varies) = (kind_of(&args.scene), args.counts.is_some());
        if varies {
            self.check_varied(&kind, "a run of one count; --counts sets it in each run")?;
        }
        self.check_workload(&kind, kind.counted == Counted::Living)?;
        self.check_weather(&kind, self.has("hold") || varies && kind.counted == Counted::Flakes)
    }

    fn check_workload(&self, kind: &SceneKind, takes_particles: bool) -> Result<()> {
        for (flags, counted, place) in WORKLOAD_FLAGS {
            for &flag in flags {
                self.refuse(
                    flag,
                    kind.counted != counted && !(takes_particles && flag == "particles"),
                    place,
                )?;
            }
        }
        Ok(())
    }

    fn check_varied(&self, kind: &SceneKind, place: &str) -> Result<()> {
        self.refuse(kind.counted.flag(), true, place)
    }

    fn check_weather(&self, kind: &SceneKind, may_gain_flakes: bool) -> Result<()> {
        let is_snowless = kind.flakes == 0 && !self.has("flakes") && !may_gain_flakes;
        let has_effects = matches!(kind.counted, Counted::Particles | Counted::Living);
        self.refuse("wind", is_snowless && !has_effects, "a scene with snow or effects; add --flakes")?;
        self.refuse("flake-size", is_snowless, "a scene with snow; add --flakes")
    }
}
