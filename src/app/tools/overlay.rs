//! egui, between winit and wgpu.

use winit::event::{ElementState, WindowEvent};
use winit::window::Window;

use crate::Pass;
use crate::app::Gpu;
use crate::app::screen::Screen;
use crate::gpu::Timer;

pub(super) struct Overlay {
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    shapes: Vec<egui::ClippedPrimitive>,
    /// Textures that the latest shapes may still use.
    retired: Vec<egui::TextureId>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, screen: &Screen) -> Self {
        let (egui, window) = (egui::Context::default(), &*screen.window);
        egui.set_theme(egui::Theme::Dark);
        // The overlay should add little to the frames that it measures.
        egui.all_styles_mut(|style| style.visuals.window_shadow = egui::Shadow::NONE);
        let max_side = gpu.device.limits().max_texture_dimension_2d as usize;
        Self {
            input: egui_winit::State::new(egui, egui::ViewportId::ROOT, window, None, None, Some(max_side)),
            renderer: egui_wgpu::Renderer::new(
                &gpu.device,
                screen.format(),
                egui_wgpu::RendererOptions { dithering: false, ..Default::default() },
            ),
            shapes: Vec::new(),
            retired: Vec::new(),
        }
    }

    /// Returns whether egui takes the event for itself.
    pub fn handle(&mut self, window: &Window, event: &WindowEvent, takes_keys: bool) -> bool {
        let consumed = self.input.on_window_event(window, event).consumed;
        // The game must see every release, or what was pressed before would stay held.
        match event {
            WindowEvent::KeyboardInput { event, .. } => {
                event.state.is_pressed() && (takes_keys || self.input.egui_ctx().egui_wants_keyboard_input())
            }
            WindowEvent::MouseInput { state: ElementState::Released, .. } => false,
            _ => consumed,
        }
    }

    pub fn update(&mut self, gpu: &Gpu, window: &Window, show: impl FnMut(&egui::Context)) {
        let egui = self.input.egui_ctx().clone();
        let mut output = egui.run_pass(self.input.take_egui_input(window), show);
        self.input.handle_platform_output(window, output.platform_output);
        self.shapes = egui.tessellate(output.shapes, output.pixels_per_point);
        self.retired.drain(..).for_each(|id| self.renderer.free_texture(&id));
        self.retired.extend(output.textures_delta.free.drain());
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta));
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, view: &wgpu::TextureView) {
        let size_in_pixels = [view.texture().width(), view.texture().height()];
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels,
            pixels_per_point: self.input.egui_ctx().pixels_per_point(),
        };
        let mut encoder = gpu.encoder();
        let earlier =
            self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, &self.shapes, &screen);
        self.renderer.render(
            &mut Timer::default().color_pass(&mut encoder, Pass::Draw, view, None).forget_lifetime(),
            &self.shapes,
            &screen,
        );
        gpu.queue.submit(earlier.into_iter().chain([encoder.finish()]));
    }
}
