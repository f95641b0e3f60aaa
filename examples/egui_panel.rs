//! Snow in one panel of an eframe program, drawn by an egui paint callback. It needs none of the crate's features.

use std::error::Error;
use std::sync::{Arc, Mutex};

use eframe::{egui, egui_wgpu};
use snowdrift::glam::{IVec2, Vec2, uvec2, vec2};
use snowdrift::{Between, Camera, Frame, Rect, Renderer, Scaling, Snow, SnowId, Sprite, Wind, wgpu};

/// What egui calls, later in the frame, to draw the panel.
struct Panel {
    renderer: Arc<Mutex<Renderer>>,
    frame: Frame,
    /// Where the frame's top-left corner lies in the window, in pixels.
    corner: IVec2,
}

impl egui_wgpu::CallbackTrait for Panel {
    fn prepare(
        &self,
        _: &wgpu::Device,
        _: &wgpu::Queue,
        _: &egui_wgpu::ScreenDescriptor,
        encoder: &mut wgpu::CommandEncoder,
        _: &mut egui_wgpu::CallbackResources,
    ) -> Vec<wgpu::CommandBuffer> {
        if let Err(error) = self.renderer.lock().unwrap().prepare(encoder, &self.frame) {
            eprintln!("{error}");
        }
        Vec::new()
    }

    fn paint(
        &self,
        info: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        // The clip is what keeps the frame inside a scroll area, or a window that is partly off screen.
        let clip = info.clip_rect_in_pixels();
        let clip =
            Rect::new(clip.left_px as f32, clip.top_px as f32, clip.width_px as f32, clip.height_px as f32);
        self.renderer.lock().unwrap().render_at(pass, self.corner, clip);
    }
}

struct Weather {
    renderer: Arc<Mutex<Renderer>>,
    backdrop: Sprite,
    snow: SnowId,
    flakes: u32,
    wind: f32,
}

impl Weather {
    fn new(creation: &eframe::CreationContext<'_>) -> Result<Self, Box<dyn Error + Send + Sync>> {
        let gpu = creation.wgpu_render_state.as_ref().ok_or("eframe is not drawing with wgpu")?;
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, gpu.target_format)?;
        let backdrop = Sprite::new(renderer.atlas.load(include_bytes!("../assets/platformer/backdrop.png"))?);
        let snow = renderer.particles.add_snow(Snow::default())?;
        Ok(Self { renderer: Arc::new(Mutex::new(renderer)), backdrop, snow, flakes: 3000, wind: 40.0 })
    }

    fn step(&self, seconds: f32) -> snowdrift::Result<()> {
        let particles = &mut self.renderer.lock().unwrap().particles;
        particles
            .set_snow(self.snow, Snow { count: self.flakes, size: Between(0.6, 2.2), ..Snow::default() })?;
        particles.set_wind(Wind::breeze(self.wind))?;
        particles.step(seconds.min(0.1))
    }

    fn show(&self, ui: &mut egui::Ui) {
        let (_, rect) = ui.allocate_space(ui.available_size());
        let [min, max] =
            [rect.min, rect.max].map(|point| (vec2(point.x, point.y) * ui.pixels_per_point()).round());
        let mut frame = Frame::new((max - min).as_uvec2());
        frame.camera(Camera { scaling: Scaling::Letterbox(uvec2(500, 350)), ..Camera::at(Vec2::ZERO) });
        frame.sprite(self.backdrop.at(vec2(-460.0, -215.0)));
        frame.particles(self.snow);
        let panel = Panel { renderer: self.renderer.clone(), frame, corner: min.as_ivec2() };
        ui.painter().add(egui_wgpu::Callback::new_paint_callback(rect, panel));
    }
}

impl eframe::App for Weather {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        egui::Panel::left("controls").show(ui, |ui| {
            ui.heading("Weather");
            ui.add(egui::Slider::new(&mut self.flakes, 0..=1_000_000).logarithmic(true).text("flakes"));
            ui.add(egui::Slider::new(&mut self.wind, -300.0..=300.0).text("wind"));
            if let Err(error) = self.step(ui.input(|input| input.stable_dt)) {
                ui.label(error.to_string());
            }
        });
        egui::CentralPanel::default().show(ui, |ui| self.show(ui));
        ui.request_repaint();
    }
}

fn main() -> eframe::Result {
    let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native(
        "snowdrift in egui",
        options,
        Box::new(|creation| Ok(Box::new(Weather::new(creation)?))),
    )
}
