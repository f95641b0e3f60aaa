//! A lake that mirrors its shore. The shore is painted on a picture, which a WGSL function then ripples.

use snowdrift::app::{self, Context, Game, Settings};
use snowdrift::glam::{Vec4, uvec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Camera, Color, Frame, Picture, Result, ShaderId, Sprite};

const WATER: &str = "
    fn shade(pixel: Pixel) -> vec4f {
        let seconds = params[0].x;
        // The sprite is flipped, so this is 0 at the shore and grows towards the viewer.
        let near = 1.0 - pixel.uv.y;
        let wave = sin(90.0 * sqrt(near) - 2.5 * seconds + 1.5 * sin(14.0 * pixel.uv.x + seconds));
        let mirrored = picture_at(pixel.uv + vec2f(0.012 * near * wave, 0.0));
        let glint = smoothstep(0.96, 1.0, wave) * 0.05;
        return mix(mirrored, vec4f(0.08, 0.16, 0.36, 1.0), 0.3 + 0.4 * near) + vec4f(vec3f(glint), 0.0);
    }";

struct Lake {
    scenery: Vec<Sprite>,
    shore: Picture,
    water: ShaderId,
    seconds: f32,
}

impl Lake {
    fn new(ctx: &mut Context) -> Result<Self> {
        let mut load = |png: &[u8]| ctx.atlas.load(png).map(Sprite::new);
        let tree = load(include_bytes!("../assets/drifts/tree.png"))?;
        let scenery = vec![
            load(include_bytes!("../assets/drifts/moon.png"))?.at(vec2(70.0, -4.0)),
            load(include_bytes!("../assets/drifts/hills.png"))?.at(vec2(0.0, 8.0)),
            tree.at(vec2(34.0, 32.0)),
            load(include_bytes!("../assets/drifts/house.png"))?.at(vec2(128.0, 36.0)),
            tree.at(vec2(232.0, 36.0)).flip_x(true),
        ];
        // A function that does not compile is an error here, which quotes the line at fault.
        let water = ctx.shaders.add(WATER)?;
        Ok(Self { scenery, shore: ctx.atlas.add(&RgbaImage::new(320, 106))?, water, seconds: 0.0 })
    }
}

impl Game for Lake {
    fn update(&mut self, ctx: &mut Context) -> Result<()> {
        self.seconds += ctx.step_seconds;
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.paint(self.shore, Some(Color::hex(0x2c3a72)), |shore| {
            shore.sprites(self.scenery.iter().copied())
        });

        frame.camera(Camera::letterbox(uvec2(320, 180)));
        frame.sprite(Sprite::new(self.shore));
        let mirrored = Sprite::new(self.shore).flip_y(true).at(vec2(0.0, 106.0)).size(vec2(320.0, 74.0));
        frame.shaded(self.water, [Vec4::splat(self.seconds); 4], |frame| frame.sprite(mirrored));
    }
}

fn main() -> Result<()> {
    app::run(&Settings::default(), Lake::new)
}
