//! `scroller`: a plane over an endless tile map.

use snowdrift::app::{Context, Game};
use snowdrift::glam::{BVec2, UVec2, Vec2, uvec2, vec2};
use snowdrift::{
    Between, Camera, Clip, Color, EffectId, Frame, Grid, Picture, Rect, Result, Snow, Sprite, Tile, TileLayer,
};

use super::art::{self, embedded};
use super::{Actor, Options, Scene, Weather, controls};

pub const SIZE: UVec2 = uvec2(224, 224);
const MAP: UVec2 = uvec2(7, 20);
const TILE: u32 = 32;
const SCROLL_PER_TICK: u32 = 2;
const PLANE_PER_TICK: f32 = 5.0;
const PLANE: Vec2 = vec2(32.0, 32.0);
const TAIL: Vec2 = vec2(16.0, 29.0);
const SHADOW: Color = Color::hex(0x06143a).with_alpha(0.25);

/// The game without its pictures.
#[derive(Debug, PartialEq)]
struct Flight {
    /// How far the map has slid. It starts again after one length of the map, so it never grows coarse.
    scroll: u32,
    /// The plane's top-left corner, now and a tick ago.
    corner: Vec2,
    previous: Vec2,
}

impl Flight {
    fn new() -> Self {
        let corner = (SIZE.as_vec2() - PLANE) * vec2(0.5, 1.0);
        Self { scroll: 0, corner, previous: corner }
    }

    fn update(&mut self, steering: Vec2) {
        self.scroll = (self.scroll + SCROLL_PER_TICK) % (MAP.y * TILE);
        self.previous = self.corner;
        self.corner = (self.corner + steering * PLANE_PER_TICK).clamp(Vec2::ZERO, SIZE.as_vec2() - PLANE);
    }
}

pub struct Scroller {
    flight: Flight,
    /// The sea, the clouds' shadows and the clouds.
    layers: [TileLayer; 3],
    /// Two turns of the propeller each for banking left, flying level and banking right.
    plane: Vec<Picture>,
    exhaust: EffectId,
    weather: Weather,
}

impl Scroller {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(options.seed);
        let tiles = ctx.atlas.add_sheet(&embedded!("scroller/tiles.png")?, Grid::new(TILE, TILE))?;
        let mut sea = TileLayer::new(MAP, UVec2::splat(TILE), tiles.frames().take(4))?;
        sea.wrap = BVec2::TRUE;
        (0..4).try_for_each(|id| sea.animate(id, &Clip::new(tiles.row(id)?, 0.25)?))?;
        sea.fill(|_| Some(Tile::new(if random.f32() < 0.12 { random.u32(1..4) } else { 0 })))?;

        let sheet = ctx.atlas.add_sheet(&embedded!("scroller/clouds.png")?, Grid::new(112, 64))?;
        // Narrow cells let a cloud lie anywhere across the screen. Twice the map's length, they
        // repeat when it does.
        let mut clouds = TileLayer::new(uvec2(8, 10), uvec2(32, 128), sheet.frames())?;
        (clouds.wrap.y, clouds.parallax.y, clouds.origin.x) = (true, 2.0, -64.0);
        for row in 0..10 {
            let cloud = Tile::new(random.u32(0..4)).flip_x(random.bool());
            clouds.set([random.i32(0..8), row].into(), Some(cloud))?;
        }
        let mut shadows = clouds.clone();
        (shadows.tint, shadows.origin) = (SHADOW, clouds.origin + vec2(14.0, 22.0));
        clouds.tint = Color::WHITE.with_alpha(0.9);

        let plane = ctx.atlas.add_sheet(&embedded!("scroller/plane.png")?, Grid::new(32, 32))?;
        let exhaust = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/effects/exhaust.toml"));
        let exhaust = art::effect(ctx, exhaust, &embedded!("scroller/puff.png")?)?;
        let snow = Snow { size: Between(0.5, 1.6), speed: Between(70.0, 140.0), ..Snow::default() };
        Ok(Self {
            flight: Flight::new(),
            layers: [sea, shadows, clouds],
            plane: plane.frames().collect(),
            exhaust: ctx.particles.add_effect(&exhaust, Flight::new().corner + TAIL)?,
            weather: Weather::new(ctx, options, &[snow])?,
        })
    }
}

impl Game for Scroller {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        let exhaust = ctx.particles.effect(self.exhaust)?;
        if controls::resets(ctx.input) {
            self.flight = Flight::new();
            exhaust.jump_to(self.flight.corner + TAIL)?;
        } else {
            self.flight.update(controls::steering(ctx.input));
            exhaust.move_to(self.flight.corner + TAIL)?;
        }
        self.layers[0].advance(ctx.step_seconds);
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        let Flight { scroll, corner, previous } = self.flight;
        let screen = Camera::letterbox(SIZE);
        let center = screen.center - Vec2::Y * scroll as f32;
        frame.camera(Camera {
            center: frame.between(center + Vec2::Y * SCROLL_PER_TICK as f32, center),
            ..screen
        });
        self.layers.iter().for_each(|layer| frame.tiles(layer));

        frame.camera(screen);
        frame.effect(self.exhaust);
        let bank = ((corner.x - previous.x).clamp(-1.0, 1.0) + 1.0) as usize;
        let plane = Sprite::new(self.plane[2 * bank + (scroll / SCROLL_PER_TICK % 2) as usize]);
        let corner = frame.between(previous, corner);
        frame.sprite(plane.at(corner + vec2(10.0, 16.0)).tint(SHADOW));
        frame.sprite(plane.at(corner));
        self.weather.draw(frame);
    }
}

impl Scene for Scroller {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn effects(&self) -> Vec<EffectId> {
        vec![self.exhaust]
    }

    fn actors(&self) -> Vec<Actor> {
        vec![Actor::new("player", "Plane", Rect { min: self.flight.corner, size: PLANE }, "flying")]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_plane_moves_five_pixels_on_each_axis_and_slides_along_the_edges() {
        let mut flight = Flight::new();
        assert_eq!(flight.corner, vec2(96.0, 192.0));
        flight.update(vec2(1.0, 1.0));
        assert_eq!(flight.corner, vec2(101.0, 192.0));
        (0..30).for_each(|_| flight.update(vec2(-1.0, -1.0)));
        assert_eq!(flight.corner, vec2(0.0, 42.0));
        (0..60).for_each(|_| flight.update(vec2(1.0, -1.0)));
        assert_eq!(flight.corner, vec2(192.0, 0.0));
    }
}
