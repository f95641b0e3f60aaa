//! A Tiled map, as a game gets it.

use std::collections::BTreeMap;

use glam::{DVec2, Vec2};

use crate::tilemap::Fit;
use crate::{Blend, Clip, Color, Frame, Picture, Rect, Sprite, TileLayer};

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property. One that is not of its declared type is the number or text that the file has.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A string, or a file's path.
    Text(String),
    /// An integer, or an object's id.
    Int(i64),
    /// A float.
    Float(f64),
    /// A bool.
    Bool(bool),
    /// A colour. One that is not set is transparent.
    Color(Color),
    /// The members of a class that differ from their defaults.
    Class(Properties),
    /// The items of a list.
    List(Vec<Property>),
}

/// A map made in Tiled. Positions are the editor's own pixels, until [`Self::set_origin`] moves them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// What Tiled's export shows: the cells, grown by the layers' offsets.
    pub bounds: Rect,
    /// The colour that the editor shows behind it. [`Self::draw`] leaves that to you.
    pub background: Option<Color>,
    /// From the back. Groups are dissolved, and each layer has what its groups gave it.
    pub layers: Vec<MapLayer>,
    /// The map's own.
    pub properties: Properties,
    /// What is said of a tile, by its global id, for the tiles of which anything is.
    pub tiles: BTreeMap<u32, TileData>,
    pub(super) origin: DVec2,
    pub(super) center: DVec2,
    /// What `f32` lost of the corner of the bounds.
    pub(super) rest: Vec2,
}

/// What a tileset says of one tile.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileData {
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its collision shapes, from its top-left corner.
    pub shapes: Vec<Object>,
}

/// A tile, image or object layer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MapLayer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its custom properties, over those of its groups.
    pub properties: Properties,
    /// Its cells, whose ids are the global ones; an image layer's is one cell. Its origin, tint,
    /// parallax and blend apply to the objects too. A cell whose picture could not be loaded keeps its id.
    pub tiles: TileLayer,
    /// Its objects, in the order that they are drawn.
    pub objects: Vec<Object>,
    pub(super) seconds: f32,
}

/// An object's outline.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// Its size, from its position.
    Rectangle,
    /// What fills that rectangle.
    Ellipse,
    /// The same, with round ends.
    Capsule,
    /// Its position alone.
    Point,
    /// Corners from its position, joined in a ring.
    Polygon(Vec<Vec2>),
    /// Corners from its position, joined in a line.
    Polyline(Vec<Vec2>),
    /// Words in that rectangle, which are not drawn.
    Text(String),
    /// The tile of this global id.
    Tile(u32),
}

/// An object of a map. Only those that are tiles are drawn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its id in the map.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or its tile's.
    pub class: String,
    /// In the world, with the layer's offset. It turns about this point.
    pub position: Vec2,
    /// As the file has it. On an isometric map, that is along the map's axes for all but tiles.
    pub size: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Its shape.
    pub outline: Outline,
    /// Its custom properties, over those of its template and its tile.
    pub properties: Properties,
    pub(super) art: Option<ObjectArt>,
    /// What `f32` lost of the position.
    pub(super) rest: Vec2,
}

/// How a tile object looks.
#[derive(Clone, Debug)]
pub(super) struct ObjectArt {
    pub picture: Picture,
    pub clip: Option<Clip>,
    /// From the object's position to the middle of its rectangle, before it is turned.
    pub center: Vec2,
    /// Its room is the object's size.
    pub fit: Fit,
    pub turn: f32,
    pub flips: [bool; 2],
    pub opacity: f32,
}

/// `point` as the nearest `f32`s, and what they lose.
pub(super) fn split(point: DVec2) -> (Vec2, Vec2) {
    (point.as_vec2(), (point - point.as_vec2().as_dvec2()).as_vec2())
}

impl Object {
    pub(super) fn exact_position(&self) -> DVec2 {
        self.position.as_dvec2() + self.rest.as_dvec2()
    }

    pub(super) fn place(&mut self, position: DVec2) {
        (self.position, self.rest) = split(position);
    }

    fn sprite(&self, seconds: f32, tint: Color, blend: Blend) -> Option<Sprite> {
        let ObjectArt { picture, clip, center, fit, turn, flips, opacity } =
            self.art.as_ref().filter(|_| self.visible)?;
        let picture = clip.as_ref().map_or(*picture, |clip| clip.frame_at(seconds));
        let scale = Fit { room: self.size, ..*fit }.scale(picture);
        let sprite = Sprite::new(picture)
            .centered()
            .scale(scale)
            .flip_x(flips[0])
            .flip_y(flips[1])
            .rotation(self.rotation + turn);
        let tint = tint.with_alpha(f32::from(tint.a) / 255.0 * opacity);
        Some(
            sprite
                .at(self.position + Vec2::from_angle(self.rotation).rotate(center + fit.offset * scale))
                .tint(tint)
                .blend(blend),
        )
    }
}

impl MapLayer {
    /// Its tiles and tile objects as sprites, without parallax: for snow to land on, or to sort among others.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.tiles.sprites().chain(self.object_sprites())
    }

    /// Draws it, if it is visible.
    pub fn draw(&self, frame: &mut Frame) {
        if self.visible {
            frame.tiles(&self.tiles);
            let shift = self.tiles.parallax_shift(frame.camera_center());
            frame.sprites(self.object_sprites().map(|sprite| sprite.moved(shift).filter(self.tiles.filter)));
        }
    }

    fn object_sprites(&self) -> impl Iterator<Item = Sprite> {
        self.objects
            .iter()
            .filter_map(|object| object.sprite(self.seconds, self.tiles.tint, self.tiles.blend))
    }
}

impl Map {
    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Option<&MapLayer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// Has its animated tiles show the moment `seconds` after their start.
    pub fn set_time(&mut self, seconds: f32) {
        self.layers.iter_mut().for_each(|layer| layer.seconds = seconds);
        TileLayer::set_time_of(self.layers.iter_mut().map(|layer| &mut layer.tiles), seconds);
    }

    /// The middle of what was loaded, to the nearest of the editor's pixels, whatever the origin.
    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// The editor's pixel that lies at (0, 0) of the world.
    pub fn origin(&self) -> DVec2 {
        self.origin
    }

    /// Moves the bounds, the layers and the objects so that the editor's pixel `origin` lies at (0, 0)
    /// of the world. Nothing is lost, however far and however often.
    ///
    /// The world's positions are `f32`s, which keep a sixteenth of a pixel up to a million and skip whole
    /// pixels past 16 million. For a map that lies far out, call `map.set_origin(map.center())` once. For
    /// one that is that large, move the origin to the camera whenever the two are far apart.
    pub fn set_origin(&mut self, origin: DVec2) {
        let step = std::mem::replace(&mut self.origin, origin) - origin;
        (self.bounds.min, self.rest) = split(self.bounds.min.as_dvec2() + self.rest.as_dvec2() + step);
        for layer in &mut self.layers {
            layer.tiles.shift += step;
            layer.objects.iter_mut().for_each(|object| object.place(object.exact_position() + step));
        }
    }

    /// Draws all of its visible layers. To put things between them, draw each yourself.
    pub fn draw(&self, frame: &mut Frame) {
        self.layers.iter().for_each(|layer| layer.draw(frame));
    }
}
