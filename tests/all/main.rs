//! Tests of the public API and the command line, in one binary so that they link once.
//!
//! They run real shaders, and fail if there is no adapter.

mod abuse;
mod aseprite;
mod atlas;
mod atlas_memory;
#[cfg(target_os = "linux")]
mod back_ends;
mod bad_input;
mod batches;
mod bench;
mod calibration;
mod cli;
mod compose;
mod cover;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod editor;
mod effect_files;
mod effects;
#[cfg(target_os = "linux")]
mod examples;
#[cfg(target_os = "linux")]
mod faults;
mod fonts;
mod games;
mod limits;
mod manual;
mod maps;
#[cfg(target_os = "linux")]
mod outputs;
mod painting;
mod paths;
mod recording;
mod rig;
mod runner;
mod saving;
mod shaders;
mod sheets;
mod snow;
#[cfg(target_os = "linux")]
mod soak;
mod sprites;
mod styles;
mod targets;
#[path = "../../src/testing.rs"]
mod testing;
mod tiles;
#[cfg(target_os = "linux")]
mod window;
