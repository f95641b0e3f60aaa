//! Random values: mostly sensible, so that calls get through, and the rest as bad as can be.

use snowdrift::glam::{BVec2, IVec2, UVec2, Vec2, Vec4, ivec2, uvec2, vec2};
use snowdrift::*;

const BAD_NUMBERS: [f32; 13] = [
    0.0,
    -0.0,
    -1.0,
    1e-30,
    1e-6,
    9999.0,
    1.5e7,
    -1.5e7,
    f32::MAX,
    f32::MIN,
    f32::NAN,
    f32::INFINITY,
    f32::NEG_INFINITY,
];
const BAD_COUNTS: [u32; 5] = [0, 1, 1 << 29, 1 << 31, u32::MAX];

pub struct Dice {
    pub random: fastrand::Rng,
    /// The chance that any one value is bad.
    malice: f32,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        Self { malice: [0.0, 0.05, 0.1, 0.5][random.usize(..4)], random }
    }

    pub fn flip(&mut self) -> bool {
        self.random.bool()
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())]
    }

    /// Mostly one of the latest, since older handles have often been removed.
    pub fn handle<T: Copy + Default>(&mut self, handles: &[T]) -> T {
        let skipped = if self.is_bad() { 0 } else { handles.len().saturating_sub(2) };
        if handles.is_empty() { T::default() } else { self.pick(&handles[skipped..]) }
    }

    pub fn is_bad(&mut self) -> bool {
        self.random.f32() < self.malice
    }

    /// Up to `most`, if it is sensible.
    pub fn number(&mut self, most: f32) -> f32 {
        if self.is_bad() { self.pick(&BAD_NUMBERS) } else { most * (0.1 + 0.9 * self.random.f32()) }
    }

    pub fn count(&mut self, most: u32) -> u32 {
        if self.is_bad() { self.pick(&BAD_COUNTS) } else { self.random.u32(1..=most) }
    }

    pub fn vector(&mut self, most: f32) -> Vec2 {
        vec2(self.number(most), self.number(most))
    }

    pub fn size(&mut self, most: u32) -> UVec2 {
        uvec2(self.count(most), self.count(most))
    }

    pub fn cell(&mut self) -> IVec2 {
        if self.is_bad() {
            self.pick(&[IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, i32::MAX)])
        } else {
            self.size(9).as_ivec2().wrapping_sub(IVec2::splat(2))
        }
    }

    pub fn between(&mut self, most: f32) -> Between {
        Between(self.number(most / 10.0), self.number(most))
    }

    pub fn rect(&mut self) -> Rect {
        Rect { min: self.vector(20.0), size: self.vector(60.0) }
    }

    pub fn color(&mut self) -> Color {
        Color::hex(self.random.u32(..)).with_alpha(self.number(1.5))
    }

    pub fn params(&mut self) -> [Vec4; 4] {
        [Vec4::splat(self.number(1.0)); 4]
    }

    pub fn sprite(&mut self, picture: Picture) -> Sprite {
        let sprite =
            Sprite::new(picture).at(self.vector(60.0)).origin(self.vector(9.0)).scale(self.vector(3.0));
        match self.random.u32(..5) {
            0 => sprite.rotation(self.number(7.0)).depth(self.number(9.0)).tint(self.color()),
            1 => sprite
                .blend(self.pick(&[Blend::Add, Blend::Multiply]))
                .filter(self.pick(&[Filter::Linear, Filter::Sharp])),
            2 => Sprite::line(self.vector(60.0), self.vector(60.0), self.number(4.0)),
            _ => sprite.flip_x(self.flip()),
        }
    }

    pub fn text(&mut self) -> Text<'static> {
        let text =
            Text::new(self.pick(&["", "let it-snow", "\n\n", "é☃ שלג\u{2028}\0"])).at(self.vector(40.0));
        text.scale(self.number(2.0)).wrap(self.number(50.0)).align(self.pick(&[
            Align::Left,
            Align::Center,
            Align::Right,
        ]))
    }

    pub fn camera(&mut self) -> Camera {
        let size = self.size(50);
        Camera {
            center: self.vector(40.0),
            zoom: self.number(2.0),
            rotation: if self.flip() { 0.0 } else { self.number(7.0) },
            scaling: self.pick(&[Scaling::None, Scaling::Fill(size), Scaling::Letterbox(size)]),
            viewport: self.flip().then(|| self.rect()),
            snaps: self.flip(),
        }
    }

    pub fn grid(&mut self) -> Grid {
        Grid { cell: self.size(4), margin: self.count(2), spacing: self.count(2), color_key: None }
    }

    pub fn layout(&mut self) -> Layout {
        let staggered = Layout::Staggered {
            columns: self.flip(),
            even: self.flip(),
            hex_side: self.flip().then(|| self.count(4)),
        };
        let reversed = BVec2::new(self.flip(), self.flip());
        self.pick(&[Layout::Orthogonal { reversed }, Layout::Isometric, staggered])
    }

    pub fn tile(&mut self) -> Tile {
        Tile::new(self.count(2) % u32::MAX)
            .flip_x(self.flip())
            .transpose(self.flip())
            .hex_turns(self.count(3))
    }

    pub fn snow(&mut self, cover: CoverId) -> Snow {
        let areas = [
            SnowArea::View { parallax: self.number(2.0) },
            SnowArea::World(self.rect()),
            SnowArea::Onto(cover),
        ];
        Snow {
            count: self.count(600),
            area: self.pick(&areas),
            source: (self.random.u32(..4) == 0).then(|| self.rect()),
            size: self.between(6.0),
            speed: self.between(300.0),
            drift: self.between(50.0),
            sway: self.number(9.0),
            opacity: self.between(1.0),
            softness: self.number(1.0),
            color: self.color(),
            seed: self.count(2),
        }
    }

    pub fn terrain(&mut self) -> Terrain {
        let top = Viewpoint::Top { fall_height: self.number(60.0), deepest: self.number(9.0) };
        let area = self.rect();
        // Large terrains are allowed, and would only be slow.
        let area = if area.size.max_element() == 9999.0 { Rect::default() } else { area };
        Terrain { area, viewpoint: self.pick(&[Viewpoint::Side, top]), flake_volume: self.number(4.0) }
    }

    pub fn obstacle(&mut self, picture: Picture) -> Obstacle {
        match self.random.u32(..4) {
            0 => self.rect().into(),
            1 => Obstacle::Circle { center: self.vector(60.0), radius: self.number(9.0) },
            2 => Obstacle::Line { from: self.vector(60.0), to: self.vector(60.0), width: self.number(4.0) },
            _ => self.sprite(picture).into(),
        }
    }

    pub fn pose(&mut self) -> Pose {
        Pose { position: self.vector(60.0), rotation: self.number(7.0), scale: self.number(2.0) }
    }

    pub fn effect(&mut self, picture: Picture) -> Effect {
        let parent = Emitter {
            name: "parent".into(),
            rate: self.number(200.0),
            burst: self.count(90),
            ..self.emitter()
        };
        let on = self.pick(&[Trigger::Death, Trigger::Hit, Trigger::Trail]);
        let child = self.flip().then(|| Emitter {
            parent: "parent".into(),
            on,
            count: self.count(4),
            ..self.emitter()
        });
        Effect {
            emitters: [parent].into_iter().chain(child).collect(),
            pictures: [("own".into(), picture)].into(),
        }
    }

    fn emitter(&mut self) -> Emitter {
        let plain = Emitter {
            life: self.between(1.0),
            speed: self.between(90.0),
            capacity: self.count(2000),
            collision: self.pick(&[Collision::None, Collision::Bounce, Collision::Settle, Collision::Pile]),
            blend: self.pick(&[Blend::Alpha, Blend::Add]),
            ..Emitter::default()
        };
        // A few fields at a time, or nearly every emitter would have a bad one.
        match self.random.u32(..6) {
            0 => Emitter {
                shape: Shape::Picture,
                mask: "own".into(),
                extent: self.vector(30.0),
                offset: self.vector(9.0),
                ..plain
            },
            1 => Emitter {
                picture: "own".into(),
                frames: self.size(2),
                fps: self.number(9.0),
                size: self.between(9.0),
                ..plain
            },
            2 => Emitter {
                prewarm: self.number(0.2),
                duration: self.number(2.0),
                burst_every: self.number(1.0),
                ..plain
            },
            3 => Emitter {
                gravity: self.vector(90.0),
                drag: self.number(3.0),
                pull: self.number(90.0),
                turbulence: self.number(9.0),
                ..plain
            },
            4 => Emitter {
                stretch: self.number(0.1),
                spin: self.between(90.0),
                inherit: self.number(1.0),
                ..plain
            },
            _ => Emitter {
                opacity: Curve(vec![(self.number(1.0), self.number(1.0)); self.random.usize(..3)]),
                ..plain
            },
        }
    }
}
