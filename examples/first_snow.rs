//! A sprite under falling snow.

use snowdrift::app::{self, Context, Game, Key, Settings};
use snowdrift::{Frame, Result, Snow, SnowId, Sprite, glam::vec2, image};

struct Winter {
    tree: Sprite,
    snow: SnowId,
}

impl Game for Winter {
    fn update(&mut self, ctx: &mut Context) -> Result<()> {
        ctx.particles
            .set_wind(snowdrift::Wind::breeze(200.0 * ctx.input.axis(Key::ArrowLeft, Key::ArrowRight)))
    }

    fn draw(&self, frame: &mut Frame) {
        frame.sprite(self.tree.at(frame.size().as_vec2() / 2.0));
        frame.particles(self.snow);
    }
}

fn main() -> Result<()> {
    app::run(&Settings::default(), |ctx| {
        let tree = image::load_from_memory(include_bytes!("../assets/drifts/tree.png"))?.into_rgba8();
        let tree = Sprite::new(ctx.atlas.add(&tree)?).centered().scale(vec2(6.0, 6.0));
        Ok(Winter { tree, snow: ctx.particles.add_snow(Snow::default())? })
    })
}
