//! An endless sea of animated tiles, under clouds. The arrow keys steer, and a click builds a lighthouse.

use snowdrift::app::{self, Context, Game, Key, MouseButton, Settings};
use snowdrift::glam::{BVec2, IVec2, UVec2, Vec2, uvec2, vec2};
use snowdrift::{Camera, Clip, Color, Frame, Grid, Result, Tile, TileLayer};

const WATER: Tile = Tile::new(0);
const LIGHTHOUSE: Tile = Tile::new(2);

struct Voyage {
    sea: TileLayer,
    clouds: TileLayer,
    /// The camera's centre after the step before the latest, and after the latest.
    before: Vec2,
    center: Vec2,
}

/// The same number for the same cell, and an unrelated one for its neighbour.
fn dice(cell: IVec2) -> u32 {
    let mixed = (cell.x as u32 + 1).wrapping_mul(0x9e37_79b9) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
    (mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae35) >> 16
}

fn camera_on(center: Vec2) -> Camera {
    Camera { zoom: 3.0, snaps: true, ..Camera::at(center) }
}

impl Voyage {
    fn new(ctx: &mut Context) -> Result<Self> {
        // Each row of the sheet is one kind of tile, in four frames.
        let sheet =
            ctx.atlas.load(include_bytes!("../assets/scroller/tiles.png"))?.sheet(Grid::new(32, 32))?;
        // Only the cells in view are read, so a million cost no more than a screenful.
        let mut sea = TileLayer::new(UVec2::splat(1024), UVec2::splat(32), sheet.frames().step_by(4))?;
        for id in 0..4 {
            sea.animate(id, &Clip::new(sheet.row(id)?, 0.25)?)?;
        }
        sea.fill(|cell| {
            Some(if dice(cell).is_multiple_of(7) { Tile::new(1 + dice(cell) % 3) } else { WATER })
        })?;
        sea.wrap = BVec2::TRUE;

        let sheet =
            ctx.atlas.load(include_bytes!("../assets/scroller/clouds.png"))?.sheet(Grid::new(112, 64))?;
        let mut clouds = TileLayer::new(UVec2::splat(64), uvec2(112, 64), sheet.frames())?;
        clouds.fill(|cell| dice(cell).is_multiple_of(5).then(|| Tile::new(dice(cell) % 4)))?;
        // Nearer than the sea, so they pass faster.
        (clouds.parallax, clouds.wrap, clouds.tint) =
            (Vec2::splat(1.6), BVec2::TRUE, Color::WHITE.with_alpha(0.85));
        Ok(Self { sea, clouds, before: Vec2::ZERO, center: Vec2::ZERO })
    }
}

impl Game for Voyage {
    fn update(&mut self, ctx: &mut Context) -> Result<()> {
        let input = ctx.input;
        let steering =
            vec2(input.axis(Key::ArrowLeft, Key::ArrowRight), input.axis(Key::ArrowUp, Key::ArrowDown));
        self.before = self.center;
        self.center += steering * 180.0 * ctx.step_seconds;
        self.sea.advance(ctx.step_seconds);
        if let Some(pixel) = input.mouse().filter(|_| input.pressed(MouseButton::Left)) {
            let cell = self.sea.cell_at(camera_on(self.center).screen_to_world(ctx.size, pixel));
            self.sea.set(cell, Some(LIGHTHOUSE))?;
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(camera_on(frame.between(self.before, self.center)));
        // Tiles are sprites from the one atlas, so both layers together are one draw call.
        frame.tiles(&self.sea);
        frame.tiles(&self.clouds);
    }
}

fn main() -> Result<()> {
    app::run(&Settings::default(), Voyage::new)
}
