//! The `snowdrift` command: scenes to watch, render and measure. It uses only the library's public API.

mod args;
mod check;
mod commands;
mod flags;
mod grouped;
mod interrupt;
mod launch;
mod measure;
mod output;
mod parse;
mod recording;
mod scenes;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::args::{Args, Command};

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("off")).init();
    hush_panic_of_lost_device();
    let matches = Args::command().get_matches();
    let args = Args::from_arg_matches(&matches).unwrap_or_else(|wrong_call| wrong_call.exit());
    let outcome = flags::check(&args, &matches).and_then(|()| match args.command {
        None => commands::play::run(&args.play),
        Some(Command::Render(args)) => commands::render::run(&args),
        Some(Command::Bench(args)) => commands::bench::run(&args),
        Some(Command::Stress(args)) => commands::stress::run(&args),
        Some(Command::Compare(args)) => commands::compare::run(&args),
        Some(Command::Check(args)) => commands::check::run(&args),
        Some(Command::Scenes) => commands::list::scenes(),
        Some(Command::Adapters(args)) => commands::list::adapters(&args),
        Some(Command::Completions { shell }) => commands::list::completions(shell),
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if let Some(wrong_call) = error.downcast_ref::<clap::Error>() {
        wrong_call.exit();
    }
    // A reader such as `head` has seen enough.
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::note(format_args!("error: {error:#}"));
    ExitCode::FAILURE
}

/// wgpu panics when a device is lost during a wait. The runner turns that into an error, which says it better.
fn hush_panic_of_lost_device() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.payload_as_str().is_some_and(|message| message.starts_with("Error in Device::poll")) {
            usual(panic);
        }
    }));
}
