//! Results as they are read back: from any release, so all but the first release's fields are optional.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::report::FORMAT_VERSION;

const MAX_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Deserialize)]
pub struct Stored {
    pub scene: String,
    pub frame_ms: Times,
    pub count: Option<u64>,
    pub requested_count: Option<u64>,
    #[serde(default)]
    pub counted: String,
    #[serde(default)]
    pub partial: bool,
    #[serde(default)]
    pub part_p50_ms: Vec<f64>,
    #[serde(default)]
    pub adapter: BTreeMap<String, Value>,
    #[serde(default)]
    pub settings: BTreeMap<String, Value>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Times {
    pub p50: f64,
    pub p95: f64,
}

/// The one or several runs in a file of `bench --json`.
pub fn read(path: &Path) -> Result<Vec<Stored>> {
    parse(path).with_context(|| format!("cannot read '{}' as a result of `bench --json`", path.display()))
}

fn parse(path: &Path) -> Result<Vec<Stored>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
    // PowerShell's `>` saves UTF-16, which its byte order mark tells.
    let mut json: Value = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)?;
    let version = json["version"].as_u64().context("it has no version")?;
    ensure!(
        version == u64::from(FORMAT_VERSION),
        "it is of format version {version}, and this release reads {FORMAT_VERSION}"
    );
    let runs: Vec<Stored> = match json.get_mut("results") {
        Some(results) => serde_json::from_value(results.take())?,
        None => vec![serde_json::from_value(json)?],
    };
    for run in &runs {
        let mut times = run.part_p50_ms.iter().chain([&run.frame_ms.p50, &run.frame_ms.p95]);
        ensure!(times.all(|&time| time > 0.0), "it has a frame time that is not above 0");
    }
    ensure!(!runs.is_empty(), "it has no results");
    Ok(runs)
}
