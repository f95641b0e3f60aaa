//! The charts of the HTML report, as SVG.

use std::time::Duration;

use anyhow::Result;
use plotters::coord::Shift;
use plotters::prelude::*;
use snowdrift::app::FrameTiming;

use super::Report;
use super::statistics::milliseconds;
use crate::grouped::Grouped;

pub const COLORS: [RGBColor; 8] = [
    RGBColor(0x2f, 0x55, 0xc8),
    RGBColor(0x1f, 0x9d, 0x6b),
    RGBColor(0xe0, 0x82, 0x1a),
    RGBColor(0xb0, 0x3a, 0x9c),
    RGBColor(0x14, 0x9d, 0xc0),
    RGBColor(0xc8, 0x3a, 0x3a),
    RGBColor(0x8a, 0x62, 0x2e),
    RGBColor(0x4a, 0x4f, 0x60),
];
const WIDE: (u32, u32) = (960, 260);
const HALF: (u32, u32) = (470, 240);
/// A longer trace shows the slowest frame of each stretch, so that no spike is lost.
const TRACE_POINTS: usize = 1000;
const BARS: usize = 40;

/// Draws the grid and the axes of a chart that `$ranges` spans, and gives the chart.
macro_rules! axes {
    ($area:expr, $x:expr, $y:expr, $x_name:expr, $y_name:expr, $x_label:expr, $y_label:expr) => {{
        let mut builder = ChartBuilder::on($area);
        let mut chart = builder
            .margin(10)
            .margin_right(34)
            .x_label_area_size(38)
            .y_label_area_size(62)
            .build_cartesian_2d($x, $y)?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc($x_name)
            .y_desc($y_name)
            .x_label_formatter(&$x_label)
            .y_label_formatter(&$y_label)
            .x_labels(7)
            .y_labels(6);
        mesh.label_style(("sans-serif", 15))
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.08))
            .draw()?;
        chart
    }};
}

fn svg(
    size: (u32, u32),
    draw: impl FnOnce(&DrawingArea<SVGBackend<'_>, Shift>) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, size).into_drawing_area())?;
    Ok(svg)
}

fn short(value: &f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}

/// Frame, CPU and GPU time through the run, in the first three colours.
pub fn trace(report: &Report) -> Result<String> {
    let series: [fn(&FrameTiming) -> Option<Duration>; 3] =
        [|timing| Some(timing.frame), |timing| Some(timing.cpu), |timing| timing.gpu];
    let (frames, top) = (report.timings.len(), 1.05 * report.frame_ms.max);
    let stride = frames.div_ceil(TRACE_POINTS);
    svg(WIDE, |area| {
        let mut chart = axes!(area, 0..frames.max(2) - 1, 0.0..top, "frame", "ms", usize::to_string, short);
        for (time_of, color) in series.into_iter().zip(COLORS).rev() {
            let slowest =
                report.timings.chunks(stride).map(|stretch| stretch.iter().filter_map(time_of).max());
            let points = (0..)
                .step_by(stride)
                .zip(slowest)
                .filter_map(|(frame, time)| Some((frame, milliseconds(time?))));
            chart.draw_series(LineSeries::new(points, color).point_size(u32::from(frames < 40) * 2))?;
        }
        Ok(())
    })
}

pub fn histogram(report: &Report) -> Result<String> {
    let times = report.timings.iter().map(|timing| milliseconds(timing.frame));
    let least = 0.98 * times.clone().fold(f64::INFINITY, f64::min);
    let width = (1.02 * report.frame_ms.max - least) / BARS as f64;
    let mut counts = [0usize; BARS];
    times.for_each(|time| counts[(((time - least) / width) as usize).min(BARS - 1)] += 1);
    let (edge, tallest) = (|bar: usize| least + width * bar as f64, counts.into_iter().max().unwrap_or(0));
    svg(HALF, |area| {
        let mut chart =
            axes!(area, edge(0)..edge(BARS), 0..tallest, "frame time, ms", "frames", short, usize::to_string);
        // A lone slow frame among thousands still gets a bar that can be seen.
        let bars = counts.into_iter().enumerate().filter(|&(_, count)| count > 0).map(|(bar, count)| {
            Rectangle::new([(edge(bar), 0), (edge(bar + 1), count.max(tallest / 80))], COLORS[0].filled())
        });
        chart.draw_series(bars)?;
        Ok(())
    })
}

/// The median frame against the count, one curve for each scene's runs, with logarithmic axes.
pub fn scaling(scenes: &[Vec<&Report>]) -> Result<String> {
    let point = |report: &&Report| (f64::from(report.count.max(1)), report.frame_ms.p50);
    let span = |value: fn((f64, f64)) -> f64| {
        let values = scenes.iter().flatten().map(point).map(value);
        // Out to whole powers of ten, which are what gets a label.
        let least = values.clone().fold(f64::INFINITY, f64::min).log10().floor();
        (10f64.powf(least)..10f64.powf(values.fold(0.0, f64::max).log10().ceil().max(least + 1.0)))
            .log_scale()
    };
    let count = |count: &f64| Grouped(count.round() as u64).to_string();
    svg((WIDE.0, 380), |area| {
        let mut chart = axes!(
            area,
            span(|point| point.0),
            span(|point| point.1),
            "count",
            "median frame, ms",
            count,
            short
        );
        for (runs, color) in scenes.iter().zip(COLORS.iter().cycle()) {
            chart.draw_series(
                LineSeries::new(runs.iter().map(point), color.filled().stroke_width(2)).point_size(3),
            )?;
        }
        Ok(())
    })
}
