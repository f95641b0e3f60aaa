//! What a game or a file says about an effect.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};

use super::Curve;
use crate::{Between, Blend, Color, Filter, Picture};

/// Emitters that start, move and stop together. They are drawn in this order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    /// From 1 to 64 of them.
    pub emitters: Vec<Emitter>,
    /// The pictures that its emitters name, besides the built-in ones.
    pub pictures: BTreeMap<String, Picture>,
}

impl From<Emitter> for Effect {
    fn from(emitter: Emitter) -> Self {
        Self { emitters: vec![emitter], pictures: BTreeMap::new() }
    }
}

/// Where in an emitter's `extent` particles are born.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// In its middle.
    #[default]
    Point,
    /// On its diagonal.
    Line,
    /// Anywhere in it.
    Rectangle,
    /// In the ellipse that fills it.
    Circle,
    /// On the rim of that ellipse.
    Ring,
    /// On the pixels of its `mask` that are at least half opaque.
    Picture,
}

/// When a particle gives birth to those of a sub-emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trigger {
    /// When it dies, of age or by a collision.
    #[default]
    Death,
    /// When it hits an obstacle.
    Hit,
    /// All through its life, at even intervals.
    Trail,
}

/// What a particle does when it hits an obstacle or lying snow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Collision {
    /// Passes through.
    #[default]
    None,
    /// Dies.
    Die,
    /// Bounces off.
    Bounce,
    /// Lies there for the rest of its life, or until what it lies on is gone.
    Settle,
    /// Becomes lying snow.
    Pile,
}

/// One kind of particle. Lengths are in world pixels, times in seconds, and angles in degrees
/// clockwise from the right. Each field is a key of the same name in an effect file.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// What sub-emitters and reloads know it by.
    pub name: String,
    /// Where in `extent` particles are born.
    pub shape: Shape,
    /// The width and height of the shape. For a picture, zero is its own size.
    pub extent: Vec2,
    /// The picture of [`Shape::Picture`].
    pub mask: String,
    /// From the effect's position to the middle of the shape.
    pub offset: Vec2,
    /// Whether particles move and turn with the effect, instead of staying in the world.
    pub local: bool,

    /// Particles a second.
    pub rate: f32,
    /// Particles born all at once, at the start.
    pub burst: u32,
    /// The time between bursts, or 0 for only the first.
    pub burst_every: f32,
    /// How long it emits for, or 0 for ever.
    pub duration: f32,
    /// How long it has already been running when it starts.
    pub prewarm: f32,
    /// The most slots that its particles may hold. Each holds one until it and all that descend from it
    /// are dead. With no slot free, a particle is dropped and counted.
    pub capacity: u32,

    /// The emitter whose particles give birth to this one's, if any.
    pub parent: String,
    /// When they do.
    pub on: Trigger,
    /// How many each gives birth to at once, or has in its trail.
    pub count: u32,
    /// The share of the parent's velocity that they start with.
    pub inherit: f32,

    /// How long a particle lives.
    pub life: Between,
    /// Its first speed.
    pub speed: Between,
    /// Which way it sets off.
    pub direction: Between,
    /// Whether that is measured from straight out of the shape's middle, instead of from the right.
    pub outward: bool,
    /// Its acceleration.
    pub gravity: Vec2,
    /// How fast it slows: by a factor of e in 1 / `drag` seconds.
    pub drag: f32,
    /// The share of the [`Wind`](crate::Wind) and of any [`Force`](crate::Force) that carries it.
    pub wind: f32,
    /// The typical speed of its own swirls.
    pub turbulence: f32,
    /// Their typical width.
    pub swirl_size: f32,
    /// From the effect's position to a point that attracts it.
    pub attractor: Vec2,
    /// Its acceleration towards that point, or away if negative.
    pub pull: f32,
    /// Its acceleration clockwise around that point.
    pub orbit: f32,

    /// What it does at the obstacles of the effect's cover.
    pub collision: Collision,
    /// The share of its speed into an obstacle that a bounce gives back.
    pub bounce: f32,
    /// The share of its speed along an obstacle that a bounce takes.
    pub friction: f32,

    /// One of the effect's pictures, or `dot`, `glow`, `square`, `puff` or `leaf`.
    pub picture: String,
    /// How many frames the picture has across and down.
    pub frames: UVec2,
    /// Frames a second, from a random one on; or 0 to show them all once over its life.
    pub fps: f32,
    /// Its width.
    pub size: Between,
    /// A factor of that.
    pub size_over_life: Curve<f32>,
    /// How it is turned at first.
    pub rotation: Between,
    /// Degrees a second.
    pub spin: Between,
    /// If not 0, it points along its motion and is longer by what it covers in this time.
    pub stretch: f32,
    /// Its colour over its life.
    pub color: Curve<Color>,
    /// Its opacity over its life.
    pub opacity: Curve<f32>,
    /// Up to 8 colours, one of which multiplies its own. Children make the same pick as their parent.
    pub tints: Vec<Color>,
    /// How its colour meets what is beneath it.
    pub blend: Blend,
    /// How its picture is enlarged.
    pub filter: Filter,
}

impl Default for Emitter {
    /// White dots that live for a second and fade, once it is given a `rate` or a `burst`.
    fn default() -> Self {
        Self {
            name: String::new(),
            shape: Shape::Point,
            extent: Vec2::ZERO,
            mask: String::new(),
            offset: Vec2::ZERO,
            local: false,
            rate: 0.0,
            burst: 0,
            burst_every: 0.0,
            duration: 0.0,
            prewarm: 0.0,
            capacity: 1_000_000,
            parent: String::new(),
            on: Trigger::Death,
            count: 1,
            inherit: 0.0,
            life: Between::exactly(1.0),
            speed: Between::exactly(0.0),
            direction: Between(0.0, 360.0),
            outward: false,
            gravity: Vec2::ZERO,
            drag: 0.0,
            wind: 0.0,
            turbulence: 0.0,
            swirl_size: 60.0,
            attractor: Vec2::ZERO,
            pull: 0.0,
            orbit: 0.0,
            collision: Collision::None,
            bounce: 0.5,
            friction: 0.1,
            picture: "dot".into(),
            frames: UVec2::ONE,
            fps: 0.0,
            size: Between::exactly(4.0),
            size_over_life: Curve::even([1.0]),
            rotation: Between::exactly(0.0),
            spin: Between::exactly(0.0),
            stretch: 0.0,
            color: Curve::even([Color::WHITE]),
            opacity: Curve::even([1.0, 0.0]),
            tints: Vec::new(),
            blend: Blend::Alpha,
            filter: Filter::Linear,
        }
    }
}
