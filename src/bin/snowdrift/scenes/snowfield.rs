//! Snow falling on sprites, seen from the side, with obstacles that the mouse draws and erases.
//!
//! By itself it is the scene for a user's picture; `drifts` adds a backdrop and a walker.

use std::fmt::Write;

use snowdrift::app::{Context, Game, MouseButton};
use snowdrift::glam::{IVec2, UVec2, Vec2, vec2};
use snowdrift::{
    Between, Camera, Color, CoverId, Frame, Rect, Result, Settling, Snow, SnowArea, Sprite, Terrain, Text,
};

use super::{Options, Scene, Weather, style};

/// Flakes start this far above the picture, out of sight.
const SKY: f32 = 8.0;
/// The side of the squares that the mouse draws.
const BRICK: f32 = 3.0;
const BRICK_COLOR: Color = Color::hex(0xc9805a);

pub struct Snowfield {
    pub camera: Camera,
    pub cover: CoverId,
    world: Rect,
    /// How much larger than in `drifts` flakes and brushes are.
    scale: f32,
    solids: Vec<Sprite>,
    bricks: Vec<IVec2>,
    weather: Weather,
    /// The depth of the snow under the pointer, and where to write it.
    gauge: (String, Vec2),
}

impl Snowfield {
    /// `distant` is snow that falls behind the obstacles and lands nowhere.
    pub fn new(
        ctx: &mut Context<'_>,
        options: &Options,
        size: UVec2,
        solids: Vec<Sprite>,
        scale: f32,
        distant: Option<Snow>,
    ) -> Result<Self> {
        let world = Rect { min: Vec2::ZERO, size: size.as_vec2() };
        let area = Rect { min: vec2(0.0, -SKY), size: Self::terrain_size(size).as_vec2() };
        let cover =
            ctx.particles.add_cover(Terrain { flake_volume: 0.16 * scale * scale, ..Terrain::side(area) })?;
        ctx.particles.cover(cover)?.set_settling(Settling { erosion: 0.4, ..Settling::default() })?;
        let flakes = Snow {
            area: SnowArea::Onto(cover),
            size: Between(0.8 * scale, 1.7 * scale),
            speed: Between::exactly(60.0 * scale),
            drift: Between(-2.0 * scale, 2.0 * scale),
            sway: 1.5 * scale,
            opacity: Between(0.45, 1.0),
            ..Snow::default()
        };
        let field = Self {
            camera: Camera::letterbox(size),
            weather: Weather::new(ctx, options, &Vec::from_iter([flakes].into_iter().chain(distant)))?,
            cover,
            world,
            scale,
            solids,
            bricks: Vec::new(),
            gauge: Default::default(),
        };
        field.build_obstacles(ctx)?;
        Ok(field)
    }

    /// Higher than the picture by the sky, and one row deeper for a floor.
    pub fn terrain_size(size: UVec2) -> UVec2 {
        size + UVec2::Y * (SKY as u32 + 1)
    }

    fn build_obstacles(&self, ctx: &mut Context<'_>) -> Result<()> {
        let cover = ctx.particles.cover(self.cover)?;
        cover.erase_obstacle(cover.terrain().area)?;
        cover.add_obstacle(Rect::new(0.0, self.world.size.y, self.world.size.x, 1.0))?;
        self.solids.iter().try_for_each(|&sprite| cover.add_obstacle(sprite))?;
        self.bricks.iter().try_for_each(|&brick| cover.add_obstacle(self.brick_rect(brick)))
    }

    fn brick_side(&self) -> f32 {
        (BRICK * self.scale).round()
    }

    fn brick_rect(&self, brick: IVec2) -> Rect {
        Rect { min: brick.as_vec2() * self.brick_side(), size: Vec2::splat(self.brick_side()) }
    }

    /// The left button lays bricks all along the pointer's way, and the right one takes them out.
    fn follow_mouse(&mut self, ctx: &mut Context<'_>, pixel: Vec2) -> Result<()> {
        let [from, to] =
            [pixel - ctx.input.mouse_motion(), pixel].map(|end| self.camera.screen_to_world(ctx.size, end));
        let (side, brick_count) = (self.brick_side(), self.bricks.len());
        let steps = (2.0 * from.distance(to) / side).ceil().max(1.0);
        let way =
            (1..=steps as u32).map(|step| (from.lerp(to, step as f32 / steps) / side).floor().as_ivec2());

        if ctx.input.held(MouseButton::Left) {
            for brick in way {
                if self.world.overlaps(self.brick_rect(brick)) && !self.bricks.contains(&brick) {
                    self.bricks.push(brick);
                    ctx.particles.cover(self.cover)?.add_obstacle(self.brick_rect(brick))?;
                }
            }
        } else if ctx.input.held(MouseButton::Right) {
            way.for_each(|rubbed| self.bricks.retain(|brick| brick.distance_squared(rubbed) > 5));
            if self.bricks.len() < brick_count {
                // A brick may overlap the scenery, which must stay solid.
                self.build_obstacles(ctx)?;
            }
        } else {
            self.weather.stir(ctx, self.camera, 30.0 * self.scale)?;
        }

        let cover = ctx.particles.cover(self.cover)?;
        cover.set_probes(&[to])?;
        let _ = write!(self.gauge.0, "{:.1} deep", cover.report().depths[0]);
        self.gauge.1 = to.round() + vec2(6.0, -14.0) * self.scale.round();
        Ok(())
    }

    pub fn draw_obstacles(&self, frame: &mut Frame) {
        self.weather.layers[1..].iter().for_each(|&distant| frame.particles(distant));
        frame.sprites(self.solids.iter().copied());
        frame
            .sprites(self.bricks.iter().map(|&brick| Sprite::rect(self.brick_rect(brick)).tint(BRICK_COLOR)));
    }

    pub fn draw_snow(&self, frame: &mut Frame) {
        frame.cover(self.cover);
        frame.particles(self.weather.layers[0]);
        frame.text(Text::new(&self.gauge.0).at(self.gauge.1).scale(self.scale.round()).color(style::BRIGHT));
    }
}

impl Game for Snowfield {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        if super::controls::resets(ctx.input) {
            self.bricks.clear();
            self.build_obstacles(ctx)?;
        }
        self.gauge.0.clear();
        ctx.input.mouse().map_or(Ok(()), |pixel| self.follow_mouse(ctx, pixel))
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(self.camera);
        self.draw_obstacles(frame);
        self.draw_snow(frame);
    }
}

impl Scene for Snowfield {
    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }
}
