//! Tests of the public API and the command line, in one binary so that they link once.
//!
//! They run real shaders, and fail if there is no adapter.

mod atlas;
mod bad_input;
mod batches;
mod bench;
mod cli;
mod compose;
mod cover;
mod effect_files;
mod effects;
mod fonts;
mod games;
mod maps;
mod painting;
mod recording;
mod rig;
mod runner;
mod shaders;
mod sheets;
mod snow;
mod sprites;
mod styles;
mod targets;
#[path = "../../src/testing.rs"]
mod testing;
mod tiles;
#[cfg(target_os = "linux")]
mod window;
