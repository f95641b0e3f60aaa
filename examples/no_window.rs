//! Lets snow heap up on some words for twenty seconds, with no window or display, and saves `no_window.png`.

use snowdrift::app::{Context, Game, Offscreen, Settings};
use snowdrift::glam::{UVec2, uvec2, vec2};
use snowdrift::{
    Align, Between, Camera, Color, CoverId, Frame, Rect, Result, Snow, SnowArea, SnowId, Sprite, Terrain,
    Text,
};

const WORLD: UVec2 = uvec2(320, 180);

struct Card {
    solids: Vec<Sprite>,
    cover: CoverId,
    snow: SnowId,
}

impl Card {
    fn new(ctx: &mut Context) -> Result<Self> {
        let words = Text::new("Let it snow").align(Align::Center).at(vec2(160.0, 56.0)).scale(5.0);
        let mut solids = Vec::from_iter(words.color(Color::hex(0xffb347)).sprites());
        solids.push(Sprite::rect(Rect::new(0.0, 170.0, 320.0, 10.0)).tint(Color::hex(0x35634f)));

        // A cover holds the lying snow. Any sprite's opaque pixels can be an obstacle in it.
        let cover = ctx.particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 320.0, 180.0)))?;
        for &solid in &solids {
            ctx.particles.cover(cover)?.add_obstacle(solid)?;
        }
        let snow =
            Snow { count: 900, area: SnowArea::Onto(cover), size: Between(0.6, 1.6), ..Snow::default() };
        Ok(Self { solids, cover, snow: ctx.particles.add_snow(snow)? })
    }
}

impl Game for Card {
    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::letterbox(WORLD));
        frame.sprites(self.solids.iter().copied());
        frame.cover(self.cover);
        frame.particles(self.snow);
    }
}

fn main() -> Result<()> {
    let settings = Settings { size: WORLD * 4, background: Color::hex(0x1f2a52), ..Settings::default() };
    let mut runner = Offscreen::new(&settings, Card::new)?;
    // Time passes only when it is told to, so every run gives the same picture.
    runner.advance(20 * 60)?;
    println!("a frame takes {:.1?}", runner.frame()?.frame);
    runner.picture()?.save("no_window.png")?;
    println!("saved no_window.png");
    Ok(())
}
