//! A Tiled map, as a game gets it.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{Blend, Clip, Color, Frame, Picture, Rect, Sprite, TileLayer};

/// Custom properties by name.
pub type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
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
}

/// A map made in Tiled. Positions are the editor's own pixels.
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
    /// parallax and blend apply to the objects too.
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
}

/// How a tile object looks.
#[derive(Clone, Debug)]
pub(super) struct ObjectArt {
    pub clip: Clip,
    /// From the object's position to the middle of the picture, before it is turned.
    pub center: Vec2,
    pub turn: f32,
    pub flips: [bool; 2],
    pub opacity: f32,
}

impl Object {
    fn sprite(&self, seconds: f32, tint: Color, blend: Blend) -> Option<Sprite> {
        let ObjectArt { clip, center, turn, flips, opacity } = self.art.as_ref().filter(|_| self.visible)?;
        let picture: Picture = clip.frame_at(seconds);
        let sprite = Sprite::new(picture)
            .centered()
            .size(self.size)
            .flip_x(flips[0])
            .flip_y(flips[1])
            .rotation(self.rotation + turn);
        let tint = tint.with_alpha(f32::from(tint.a) / 255.0 * opacity);
        Some(
            sprite
                .at(self.position + Vec2::from_angle(self.rotation).rotate(*center))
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
        for layer in &mut self.layers {
            layer.seconds = seconds;
            layer.tiles.set_time(seconds);
        }
    }

    /// Draws all of its visible layers. To put things between them, draw each yourself.
    pub fn draw(&self, frame: &mut Frame) {
        self.layers.iter().for_each(|layer| layer.draw(frame));
    }
}
