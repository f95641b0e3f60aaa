//! The commands that only print a list.

use std::io::{Write, stdout};

use anyhow::Result;
use clap::CommandFactory;

use crate::args::{Args, GpuArgs};
use crate::scenes::SCENES;

pub fn scenes() -> Result<()> {
    for scene in SCENES {
        writeln!(stdout(), "{:<12}{}", scene.name, scene.summary)?;
    }
    Ok(())
}

pub fn adapters(args: &GpuArgs) -> Result<()> {
    for (index, adapter) in args.options().adapters()?.iter().enumerate() {
        let info = adapter.get_info();
        let driver = format!("{} {}", info.driver, info.driver_info);
        let mark = if index == 0 { " (used)" } else { "" };
        writeln!(
            stdout(),
            "{}: {}, {:?}, {}{mark}",
            info.name,
            info.backend,
            info.device_type,
            driver.trim()
        )?;
    }
    Ok(())
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "snowdrift", &mut script);
    Ok(stdout().write_all(&script)?)
}
