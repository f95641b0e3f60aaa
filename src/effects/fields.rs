//! An emitter's fields by name, with their ranges: the one list that checking, files and the editor share.

use glam::{UVec2, Vec2};

use super::{Collision, Curve, Emitter, MAX_EFFECT_PARTICLES, Shape, Trigger};
use crate::{Between, Blend, Color, Filter, MAX_SPEED};

pub(crate) const MAX_KEYS: usize = 16;
pub(crate) const MAX_TINTS: usize = 8;

/// The least and the most.
pub(crate) type Bounds = [f32; 2];

/// An enum whose variants have names.
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only files and the editor make choices"))]
pub(crate) trait Choice {
    fn names(&self) -> &'static [&'static str];
    fn chosen(&self) -> usize;
    fn choose(&mut self, index: usize);
}

macro_rules! choices {
    ($($type:ident: $($variant:ident $name:literal),*;)*) => {$(
        impl Choice for $type {
            fn names(&self) -> &'static [&'static str] {
                &[$($name),*]
            }

            fn chosen(&self) -> usize {
                [$(Self::$variant),*].iter().position(|variant| variant == self).unwrap_or(0)
            }

            fn choose(&mut self, index: usize) {
                *self = [$(Self::$variant),*][index];
            }
        }
    )*};
}

choices! {
    Shape: Point "point", Line "line", Rectangle "rectangle", Circle "circle", Ring "ring", Picture "picture";
    Trigger: Death "death", Hit "hit", Trail "trail";
    Collision: None "none", Die "die", Bounce "bounce", Settle "settle", Pile "pile";
    Blend: Alpha "alpha", Add "add", Multiply "multiply";
    Filter: Nearest "nearest", Linear "linear", Sharp "sharp";
}

#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "without files, only ranges are read"))]
pub(crate) enum Field<'a> {
    Text(&'a mut String),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Choice),
    Count(&'a mut u32, Bounds),
    Grid(&'a mut UVec2, Bounds),
    Number(&'a mut f32, Bounds),
    Vector(&'a mut Vec2, Bounds),
    Range(&'a mut Between, Bounds),
    Curve(&'a mut Curve<f32>, Bounds),
    Gradient(&'a mut Curve<Color>),
    Colors(&'a mut Vec<Color>),
}

impl Emitter {
    pub(crate) fn fields(&mut self) -> [(&'static str, Field<'_>); 44] {
        macro_rules! list {
            ($($key:ident: $kind:ident $($bounds:expr)?,)*) => {
                [$((stringify!($key), Field::$kind(&mut self.$key $(, $bounds)?))),*]
            };
        }
        let (most, share, seconds) = (MAX_EFFECT_PARTICLES as f32, [0.0, 1.0], [0.0, 3600.0]);
        let [length, speed, angle] = [100_000.0, MAX_SPEED, 3600.0].map(|most| [-most, most]);
        list! {
            name: Text,
            shape: Choice,
            extent: Vector length,
            mask: Text,
            offset: Vector length,
            local: Flag,
            rate: Number [0.0, 10.0 * most],
            burst: Count [0.0, most],
            burst_every: Number seconds,
            duration: Number seconds,
            prewarm: Number seconds,
            capacity: Count [1.0, most],
            parent: Text,
            on: Choice,
            count: Count [1.0, 10_000.0],
            inherit: Number [-10.0, 10.0],
            life: Range [0.001, 3600.0],
            speed: Range speed,
            direction: Range angle,
            outward: Flag,
            gravity: Vector length,
            drag: Number [0.0, 1000.0],
            wind: Number [0.0, 10.0],
            turbulence: Number [0.0, MAX_SPEED],
            swirl_size: Number [1.0, 100_000.0],
            attractor: Vector length,
            pull: Number length,
            orbit: Number length,
            collision: Choice,
            bounce: Number share,
            friction: Number share,
            picture: Text,
            frames: Grid [1.0, 256.0],
            fps: Number [0.0, 1000.0],
            size: Range [0.0, 4096.0],
            size_over_life: Curve [0.0, 100.0],
            rotation: Range angle,
            spin: Range angle,
            stretch: Number [0.0, 10.0],
            color: Gradient,
            opacity: Curve share,
            tints: Colors,
            blend: Choice,
            filter: Choice,
        }
    }
}

impl Field<'_> {
    /// Says what is wrong with its value, if anything.
    pub fn check(&self) -> Result<(), String> {
        let within = |value: f32, &[least, most]: &Bounds| {
            if (least..=most).contains(&value) {
                Ok(())
            } else {
                Err(format!("{value} is not from {least} to {most}"))
            }
        };
        match self {
            Self::Text(_) | Self::Flag(_) | Self::Choice(_) => Ok(()),
            Self::Count(count, bounds) => within(**count as f32, bounds),
            Self::Grid(grid, bounds) => within(grid.x as f32, bounds).and(within(grid.y as f32, bounds)),
            Self::Number(number, bounds) => within(**number, bounds),
            Self::Vector(vector, bounds) => within(vector.x, bounds).and(within(vector.y, bounds)),
            Self::Range(Between(least, most), _) if least > most => {
                Err(format!("the least, {least}, must come before the most, {most}"))
            }
            Self::Range(Between(least, most), bounds) => within(*least, bounds).and(within(*most, bounds)),
            Self::Curve(curve, bounds) => {
                check_times(curve).and(curve.0.iter().try_for_each(|key| within(key.1, bounds)))
            }
            Self::Gradient(curve) => check_times(curve),
            Self::Colors(colors) if colors.len() > MAX_TINTS => {
                Err(format!("there can be at most {MAX_TINTS}"))
            }
            Self::Colors(_) => Ok(()),
        }
    }
}

fn check_times<T>(Curve(keys): &Curve<T>) -> Result<(), String> {
    if !(1..=MAX_KEYS).contains(&keys.len()) {
        return Err(format!("a curve has from 1 to {MAX_KEYS} keys"));
    }
    let times = [0.0].into_iter().chain(keys.iter().map(|key| key.0)).chain([1.0]);
    if times.is_sorted() { Ok(()) } else { Err("its times must be in order, from 0 to 1".into()) }
}
