//! The report as one page that needs no other file.

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::style::RGBColor;

use super::statistics::{Pacing, Statistics};
use super::{Report, charts};

pub fn page(reports: &[Report]) -> Result<String> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Snowdrift frame times" }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                h1 { "Snowdrift frame times" }
                p.quiet { (Pacing::DEFINITIONS) " Warm-up frames are left out." }
                @if reports.len() > 1 { (overview(reports)?) }
                @for (index, report) in reports.iter().enumerate() { (section(index, report)?) }
            }
        }
    };
    Ok(page.into_string())
}

fn overview(reports: &[Report]) -> Result<Markup> {
    let mut by_scene = Vec::from_iter(reports);
    by_scene.sort_by_key(|report| (&report.scene, report.count));
    let scenes = Vec::from_iter(by_scene.chunk_by(|one, next| one.scene == next.scene).map(<[_]>::to_vec));
    Ok(html! {
        table {
            thead { tr { th {} @for name in Report::COLUMNS { th { (name) } } } }
            @for (index, report) in reports.iter().enumerate() {
                tr {
                    th { a href={ "#run-" (index) } { (report.title()) } @if report.partial { " (partial)" } }
                    @for cell in report.columns() { td { (cell) } }
                }
            }
        }
        h3 { "Scaling" }
        (legend(scenes.iter().map(|runs| format!("{} ({})", runs[0].scene, runs[0].counted))))
        (PreEscaped(charts::scaling(&scenes)?))
    })
}

fn section(index: usize, report: &Report) -> Result<Markup> {
    let times = |times: Statistics| html! { @for time in times.values() { td { (format!("{time:.3}")) } } };
    let gpu_total: f64 = report.passes().map(|(_, times)| times.mean).sum();
    Ok(html! {
        h2 id={ "run-" (index) } { (report.title()) }
        p.quiet { (report.conditions()) }
        p { strong { (report.smoothness()) } }
        p { (report.contents()) }
        table {
            thead { tr { th { "ms" } @for name in Statistics::NAMES { th { (name) } } } }
            @for (name, total) in report.totals() {
                tr { th { (name) } (total.map_or(html! { td colspan="6" { "not measured" } }, times)) }
            }
            @for (name, pass) in report.passes() { tr { th.pass { (name) } (times(pass)) } }
        }
        h3 { "Frame times" }
        (legend(report.totals().into_iter().filter_map(|(name, total)| total.map(|_| name.into()))))
        (PreEscaped(charts::trace(report)?))
        div.pair {
            div { h3 { "Histogram" } (PreEscaped(charts::histogram(report)?)) }
            div {
                h3 { "Mean GPU time per pass" }
                @if gpu_total == 0.0 { p.quiet { "This adapter has no timestamps." } }
                table {
                    @for (name, pass) in report.passes() {
                        tr {
                            th { (name) }
                            td.track { div.bar style=(format!("width: {:.1}%", 100.0 * pass.mean / gpu_total)) {} }
                            td { (format!("{:.3} ms", pass.mean)) }
                        }
                    }
                }
            }
        }
        details {
            summary { "Adapter and settings" }
            pre { (serde_json::to_string_pretty(&report.adapter)?) "\n" (serde_json::to_string_pretty(&report.settings)?) }
        }
    })
}

/// Names the lines of a chart, which take the colours in turn.
fn legend(names: impl Iterator<Item = String>) -> Markup {
    html! {
        p {
            @for (name, RGBColor(r, g, b)) in names.zip(charts::COLORS.into_iter().cycle()) {
                span.key style=(format!("background: rgb({r} {g} {b})")) {} (name)
            }
        }
    }
}
