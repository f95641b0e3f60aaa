//! The panel that Tab opens: every clip playing side by side, each with its name.

use snowdrift::app::{Context, Key, PadButton};
use snowdrift::glam::{UVec2, Vec2, vec2};
use snowdrift::{Align, Camera, Clip, Font, Frame, Label, NineSlice, Rect, Result, Sprite, Text};

use crate::scenes::style;

use super::{CLIPS, FEET, SIZE};
use crate::scenes::art::embedded;

const PANEL: Rect = Rect::new(120.0, 56.0, 560.0, 136.0);
/// Clips that play once start again after this long.
const SECONDS_PER_ROUND: f32 = 1.5;

pub struct Parade {
    /// How long it has been open, if it is.
    seconds: Option<f32>,
    clips: Vec<Clip>,
    panel: NineSlice,
    font: Font,
    names: Vec<Label>,
}

impl Parade {
    pub fn new(ctx: &mut Context<'_>, clips: &[Clip]) -> Result<Self> {
        let panel = ctx.atlas.add(&embedded!("platformer/panel.png")?)?;
        let panel = NineSlice::new(panel, UVec2::splat(8), UVec2::splat(8))?;
        Ok(Self { seconds: None, clips: clips.into(), panel, font: Font::built_in(16.0), names: Vec::new() })
    }

    pub fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.seconds = self.seconds.map(|seconds| seconds + ctx.step_seconds);
        if ctx.input.pressed(Key::Tab) || ctx.input.pressed(PadButton::North) {
            self.seconds = self.seconds.xor(Some(0.0));
        }
        // The names are set for the window's own pixels, and again when it changes size.
        let magnification = Camera::letterbox(SIZE).magnification(ctx.size).max(0.1);
        if self.seconds.is_some() && (self.names.is_empty() || self.font.magnification != magnification) {
            self.font.remove_glyphs(ctx.atlas)?;
            self.font.magnification = magnification;
            let names = CLIPS.iter().enumerate().map(|(index, (name, ..))| {
                let text = Text::new(name).at(place(index) + vec2(0.0, 10.0)).align(Align::Center);
                self.font.shape(ctx.atlas, text.color(style::BRIGHT))
            });
            self.names = names.collect::<Result<_>>()?;
        }
        Ok(())
    }

    pub fn draw(&self, frame: &mut Frame) {
        let Some(seconds) = self.seconds else { return };
        frame.sprites(self.panel.sprites(PANEL));
        for (index, (clip, name)) in self.clips.iter().zip(&self.names).enumerate() {
            let picture = clip.frame_at(if clip.loops() { seconds } else { seconds % SECONDS_PER_ROUND });
            frame.sprite(Sprite::new(picture).origin(FEET).at(place(index)));
            frame.sprites(name.sprites());
        }
    }
}

/// Where a clip's feet stand.
fn place(index: usize) -> Vec2 {
    PANEL.min + vec2(72.0 + 104.0 * index as f32, 88.0)
}
