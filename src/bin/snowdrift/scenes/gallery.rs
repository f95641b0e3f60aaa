//! `gallery`: every preset effect, side by side.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{UVec2, uvec2, vec2};
use snowdrift::{Align, Camera, Effect, Frame, Rect, Result, Snow, Text};

use super::booth::Booth;
use super::{Options, Scene, Weather, controls, style};

const BOOTHS: UVec2 = uvec2(4, 2);
/// The caption takes this share of the height.
const CAPTION: f32 = 0.04;
/// For each preset, its sky at the top and at the floor.
const SKIES: [[u32; 2]; 8] = [
    [0x141c44, 0x44508c],
    [0x2c3854, 0x66769a],
    [0x101a28, 0x2c4256],
    [0x2c4a6c, 0xb08a6c],
    [0x08060e, 0x1c1220],
    [0x1c2848, 0x5c5478],
    [0x06080e, 0x141824],
    [0x03040e, 0x141436],
];

pub struct Gallery {
    booths: Vec<(&'static str, Booth)>,
    weather: Weather,
}

impl Gallery {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let mut booths = Vec::new();
        for ((name, _), sky) in Effect::PRESETS.into_iter().zip(SKIES) {
            booths.push((name, Booth::new(ctx, &Effect::preset(name)?, options, sky)?));
        }
        Ok(Self { booths, weather: Weather::new(ctx, options, &[Snow::default()])? })
    }
}

impl Game for Gallery {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if controls::resets(ctx.input) {
            self.booths.iter().try_for_each(|(_, booth)| booth.restart(ctx))?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let size = frame.size().as_vec2() * vec2(1.0, 1.0 - CAPTION) / BOOTHS.as_vec2();
        for (index, (name, booth)) in (0..).zip(&self.booths) {
            let min = uvec2(index % BOOTHS.x, index / BOOTHS.x).as_vec2() * size;
            let inside = Rect { min: min + 1.0, size: (size - 2.0).max(vec2(0.0, 0.0)) };
            booth.draw(frame, inside);
            frame.camera(Camera::screen(frame.size(), 1.0));
            let label = Text::new(name).scale((size.y / 170.0).floor().max(1.0)).color(style::BRIGHT);
            frame.text(
                label
                    .align(Align::Center)
                    .at((min + size * vec2(0.5, 0.94) - vec2(0.0, label.size().y / 2.0)).round()),
            );
        }
        self.weather.draw(frame);
    }
}

impl Scene for Gallery {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn effects(&self) -> Vec<snowdrift::EffectId> {
        self.booths.iter().map(|(_, booth)| booth.effect).collect()
    }
}
