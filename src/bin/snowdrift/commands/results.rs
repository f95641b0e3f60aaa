//! Where `bench` and `stress` put their results.

use anyhow::Result;

use crate::args::{OutputArgs, SceneArgs, Subject, wrong_call};
use crate::launch::Launch;
use crate::measure::{FORMAT_VERSION, Report, Reports, html, tables};
use crate::output::Output;

pub struct Results {
    json: Option<Output>,
    csv: Option<Output>,
    html: Option<Output>,
}

impl Results {
    /// Checks that each can be written, before any time is spent.
    pub fn open(args: &OutputArgs, scene: &SceneArgs) -> Result<Self> {
        let [json, csv, html] =
            [&args.json, &args.csv, &args.report].map(|path| path.as_deref().map(Output::new).transpose());
        let results = Self { json: json?, csv: csv?, html: html? };
        let outputs = Vec::from_iter(results.outputs());
        if outputs
            .iter()
            .enumerate()
            .any(|(index, one)| outputs[..index].iter().any(|other| one.is_same_place(other)))
        {
            return Err(wrong_call("two of --json, --csv and --report name the same place"));
        }
        if matches!(scene.subject, Subject::File(_)) && !outputs.is_empty() {
            // Only loading a file tells which others it names.
            let launch = Launch::of(&scene.subject, scene, &[])?;
            launch.refuse_to_overwrite(launch.offscreen(&launch.bench_settings())?.game(), &outputs)?;
        }
        Ok(results)
    }

    pub fn save(&self, reports: &[Report], is_several: bool, partial: bool) -> Result<()> {
        let text = tables::text(reports);
        if is_several {
            self.save_as(&Reports { version: FORMAT_VERSION, partial, results: reports }, reports, &text)
        } else {
            self.save_as(&reports[0], reports, &text)
        }
    }

    /// Prints `text`, unless standard output is taken.
    pub fn save_as(&self, json: &impl serde::Serialize, reports: &[Report], text: &str) -> Result<()> {
        let prints = !self.outputs().any(|output| output.is_same_place(&Output::Stdout));
        // No result is lost to another's failure.
        let outcomes = [
            self.json.as_ref().map(|output| output.write_json(json)),
            self.csv.as_ref().map(|output| output.write(&tables::csv(reports)?)),
            self.html.as_ref().map(|output| output.write(html::page(reports)?.as_bytes())),
            prints.then(|| Output::Stdout.write(text.as_bytes())),
        ];
        outcomes.into_iter().flatten().collect()
    }

    fn outputs(&self) -> impl Iterator<Item = &Output> {
        [&self.json, &self.csv, &self.html].into_iter().flatten()
    }
}
