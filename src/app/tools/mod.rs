//! The window's tools: keys that pause, step, fill the screen and take screenshots, and an overlay.

mod draft;
mod editor;
mod overlay;
mod panel;

use image::RgbaImage;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::PhysicalKey;
use winit::window::Fullscreen;

pub use self::draft::EffectDraft;
pub use self::editor::edit_effect;
use self::overlay::Overlay;
use self::panel::Panel;
use super::host::Host;
use super::screen::Screen;
use super::{FrameTiming, Game, Key};
use crate::Result;

pub(super) type OnScreenshot<'a> = Box<dyn FnMut(RgbaImage) + 'a>;

/// What the keys and the panel's buttons both set.
#[derive(Default)]
struct Switches {
    paused: bool,
    /// Steps asked for while paused.
    steps: u32,
    wants_screenshot: bool,
}

pub(super) struct Tools<'a> {
    switches: Switches,
    is_open: bool,
    /// Whether the last frame showed the game's dialog.
    has_dialog: bool,
    /// Made when it is first opened.
    overlay: Option<Overlay>,
    panel: Panel,
    on_screenshot: OnScreenshot<'a>,
}

impl<'a> Tools<'a> {
    pub fn new(on_screenshot: OnScreenshot<'a>) -> Self {
        Self {
            switches: Switches::default(),
            is_open: false,
            has_dialog: false,
            overlay: None,
            panel: Panel::default(),
            on_screenshot,
        }
    }

    /// Returns whether the event was for the tools, and so not for the game.
    pub fn handle(&mut self, screen: &Screen, event: &WindowEvent) -> bool {
        if let WindowEvent::KeyboardInput {
            event: KeyEvent { physical_key: PhysicalKey::Code(key), state, repeat, .. },
            is_synthetic: false,
            ..
        } = event
            && state.is_pressed()
            // An Escape that is still held must not answer the dialog that it opened.
            && (*repeat && *key == Key::Escape || (!repeat || *key == Key::F6) && self.press(screen, *key))
        {
            return true;
        }
        let takes_keys = self.has_dialog;
        self.shown_overlay().is_some_and(|overlay| overlay.handle(&screen.window, event, takes_keys))
    }

    fn shown_overlay(&mut self) -> Option<&mut Overlay> {
        self.overlay.as_mut().filter(|_| self.is_open || self.has_dialog)
    }

    fn press(&mut self, screen: &Screen, key: Key) -> bool {
        let Switches { paused, steps, wants_screenshot } = &mut self.switches;
        match key {
            Key::F3 => self.is_open ^= true,
            Key::F5 | Key::Pause => *paused ^= true,
            Key::F6 => (*paused, *steps) = (true, *steps + u32::from(*paused)),
            Key::F11 => screen
                .window
                .set_fullscreen(screen.window.fullscreen().xor(Some(Fullscreen::Borderless(None)))),
            Key::F12 => *wants_screenshot = true,
            // A paused game would never see the key that is meant to end it.
            Key::Escape if !self.has_dialog => {
                *paused = false;
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn resume(&mut self) {
        self.switches.paused = false;
    }

    /// While paused, how many steps to make now.
    pub fn steps(&mut self) -> Option<u32> {
        self.switches.paused.then(|| std::mem::take(&mut self.switches.steps))
    }

    pub fn add(&mut self, timing: FrameTiming) {
        self.panel.add(timing);
    }

    /// Lets the user work the overlay, before the frame is recorded.
    pub fn update<G: Game>(&mut self, host: &mut Host<G>, screen: &mut Screen) -> Result<()> {
        let had_dialog = std::mem::replace(&mut self.has_dialog, host.game.has_dialog());
        if !self.is_open && !self.has_dialog {
            return Ok(());
        }
        let overlay = self.overlay.get_or_insert_with(|| Overlay::new(&host.gpu, screen));
        let (mut outcome, mut vsync) = (Ok(()), screen.vsync());
        overlay.update(&host.gpu.clone(), &screen.window, |egui| {
            if self.is_open {
                self.panel.show(egui, &mut self.switches, &mut vsync, |ui| {
                    outcome = host.stage.lend(|ctx| host.game.controls(ui, ctx));
                });
            }
            if self.has_dialog && outcome.is_ok() {
                if !had_dialog {
                    // Keys that were pressed before it showed are no answer to it.
                    egui.input_mut(|input| input.events.clear());
                }
                let dialog = egui::Modal::new(egui::Id::unique("dialog"));
                outcome = dialog.show(egui, |ui| host.stage.lend(|ctx| host.game.dialog(ui, ctx))).inner;
            }
        });
        screen.set_vsync(vsync);
        outcome
    }

    /// Follows the submission of the game's frame, which is on `view`.
    pub fn finish<G: Game>(
        &mut self,
        host: &Host<G>,
        screen: &Screen,
        view: &wgpu::TextureView,
    ) -> Result<()> {
        if std::mem::take(&mut self.switches.wants_screenshot) {
            (self.on_screenshot)(host.picture(screen.format())?);
        }
        if let Some(overlay) = self.shown_overlay() {
            overlay.draw(&host.gpu, view);
        }
        Ok(())
    }
}
