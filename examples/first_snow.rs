//! A sprite under falling snow.

use snowdrift::app::{self, Game, Settings};
use snowdrift::{Camera, Color, Frame, Result, Snow, SnowId, Sprite, glam::Vec2};

struct Winter {
    house: Sprite,
    snow: SnowId,
}

impl Game for Winter {
    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera { zoom: 6.0, ..Camera::at(Vec2::ZERO) });
        frame.sprite(self.house);
        frame.particles(self.snow);
    }
}

fn main() -> Result<()> {
    app::run(&Settings { background: Color::hex(0x1f2a52), ..Settings::default() }, |ctx| {
        let house = ctx.atlas.load(include_bytes!("../assets/drifts/house.png"))?;
        Ok(Winter { house: Sprite::new(house).centered(), snow: ctx.particles.add_snow(Snow::default())? })
    })
}
