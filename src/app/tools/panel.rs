//! What the overlay shows: recent frame times, and the controls.

use std::collections::VecDeque;
use std::time::Duration;

use egui::Color32;
use egui_plot::{Line, Plot};

use super::Switches;
use crate::Pass;
use crate::app::FrameTiming;

const FRAMES_KEPT: usize = 240;
/// The figures are means of so many, to be steady enough to read.
const FRAMES_AVERAGED: usize = 30;

type Series = (&'static str, Color32, fn(&FrameTiming) -> Option<Duration>);

const SERIES: [Series; 3] = [
    ("frame", Color32::from_rgb(0xff, 0xe2, 0xa8), |timing| Some(timing.frame)),
    ("CPU", Color32::from_rgb(0x7f, 0xd8, 0x9a), |timing| Some(timing.cpu)),
    ("GPU", Color32::from_rgb(0x7f, 0xb2, 0xff), |timing| timing.gpu),
];

#[derive(Default)]
pub(super) struct Panel {
    timings: VecDeque<FrameTiming>,
}

impl Panel {
    pub fn add(&mut self, timing: FrameTiming) {
        if self.timings.len() == FRAMES_KEPT {
            self.timings.pop_front();
        }
        self.timings.push_back(timing);
    }

    pub fn show(
        &self,
        egui: &egui::Context,
        switches: &mut Switches,
        vsync: &mut bool,
        game: impl FnOnce(&mut egui::Ui),
    ) {
        let height = (egui.content_rect().height() - 70.0).min(450.0);
        let window = egui::Window::new("Frame times").default_pos([8.0, 8.0]).default_size([290.0, height]);
        window.vscroll(true).show(egui, |ui| {
            self.graph(ui);
            self.figures(ui);
            ui.separator();
            ui.horizontal(|ui| {
                ui.checkbox(vsync, "vsync");
                ui.checkbox(&mut switches.paused, "pause");
                switches.steps +=
                    u32::from(ui.add_enabled(switches.paused, egui::Button::new("step")).clicked());
                switches.wants_screenshot |= ui.button("screenshot").clicked();
            });
            ui.weak("F5 pause, F6 step, F11 full screen, F12 shot");
            ui.separator();
            game(ui);
        });
    }

    fn graph(&self, ui: &mut egui::Ui) {
        let plot = Plot::new("frame times")
            .height(90.0)
            .include_y(0.0)
            .include_x(FRAMES_KEPT as f64)
            .show_axes([false, true]);
        plot.allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .show_grid([false, true])
            .grid_spacing(16.0..=60.0)
            .show(ui, |plot| {
                for (name, color, time_of) in SERIES {
                    let points = (0..)
                        .zip(&self.timings)
                        .filter_map(|(x, timing)| Some([f64::from(x), milliseconds(time_of(timing)?)]));
                    plot.line(Line::new(name, Vec::from_iter(points)).color(color));
                }
            });
    }

    fn figures(&self, ui: &mut egui::Ui) {
        let Some(latest) = self.timings.back() else { return };
        let row = |ui: &mut egui::Ui, name: &str, color, time: Option<f64>| {
            ui.colored_label(color, name);
            ui.monospace(time.map_or("not measured".into(), |time| format!("{time:8.2} ms")));
            ui.end_row();
        };
        egui::Grid::new("times").show(ui, |ui| {
            SERIES.iter().for_each(|&(name, color, time_of)| row(ui, name, color, self.mean(time_of)));
            for pass in Pass::ALL.into_iter().filter(|&pass| latest.pass(pass).is_some()) {
                row(
                    ui,
                    &format!("    {}", pass.name()),
                    Color32::GRAY,
                    self.mean(|timing| timing.pass(pass)),
                );
            }
        });
        let fps = 1000.0 / self.mean(|timing| Some(timing.frame)).unwrap_or(f64::INFINITY);
        let megabytes = latest.stats.gpu_bytes as f64 / 1e6;
        ui.label(format!(
            "{fps:.0} fps, {} draw calls, {megabytes:.1} MB on the GPU",
            latest.stats.draw_calls
        ));
    }

    fn mean(&self, time_of: impl Fn(&FrameTiming) -> Option<Duration>) -> Option<f64> {
        let times = self.timings.iter().rev().take(FRAMES_AVERAGED).filter_map(time_of);
        let (total, count) =
            times.fold((Duration::ZERO, 0), |(total, count), time| (total + time, count + 1));
        total.checked_div(count).map(milliseconds)
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}
