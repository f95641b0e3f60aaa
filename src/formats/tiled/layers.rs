//! A map's layers, with their groups dissolved.

use std::path::Path;

use glam::{BVec2, IVec2, UVec2, Vec2, Vec4, uvec2, vec2};

use super::object::Templates;
use super::properties::{class_of, color_of, properties_of};
use super::tileset::image_of;
use super::{MapLayer, Properties, Tilesets, data};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Blend, Color, Layout, Loader, MAX_MAP_SIDE, Rect, Result, Tile, TileLayer};

/// In all layers together: 1 GiB of them.
const MAX_CELLS: u64 = 1 << 28;
const MAX_LAYERS: u64 = 10_000;

/// What a layer has from the groups that it is in.
#[derive(Clone)]
pub(super) struct Inherited {
    offset: Vec2,
    parallax: Vec2,
    tint: Vec4,
    blend: Blend,
    visible: bool,
    properties: Properties,
}

impl Inherited {
    pub const NOTHING: Self = Self {
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        tint: Vec4::ONE,
        blend: Blend::Alpha,
        visible: true,
        properties: Properties::new(),
    };

    fn and(&self, layer: &Element) -> Result<Self> {
        let Color { r, g, b, a } = color_of(layer, "tintcolor")?.unwrap_or(Color::WHITE);
        let tint =
            Vec4::from([r, g, b, a].map(f32::from)) / 255.0 * Vec4::ONE.with_w(layer.number("opacity", 1.0)?);
        Ok(Self {
            offset: self.offset + vec2(layer.number("offsetx", 0.0)?, layer.number("offsety", 0.0)?),
            parallax: self.parallax * vec2(layer.number("parallaxx", 1.0)?, layer.number("parallaxy", 1.0)?),
            tint: self.tint * tint,
            blend: match layer.attribute("mode").unwrap_or("normal") {
                "normal" => self.blend,
                "add" => Blend::Add,
                "multiply" => Blend::Multiply,
                other => return Err(invalid(format!("the blend mode '{other}' is not supported"))),
            },
            visible: self.visible && layer.flag("visible", true),
            properties: self.properties.clone().into_iter().chain(properties_of(layer)?).collect(),
        })
    }
}

pub(super) struct Layers<'a> {
    pub file: &'a Path,
    pub tilesets: Tilesets,
    /// An empty layer of the map's size, with every tileset's pictures.
    pub blank: TileLayer,
    pub cell_size: UVec2,
    pub templates: Templates,
    pub done: Vec<MapLayer>,
    /// In the layers so far: as the file gives them, and as chunks hold them.
    pub cells: u64,
    pub cells_stored: u64,
    /// The first and last cell that holds a tile, and the least and greatest offset of any layer.
    pub occupied: Option<[IVec2; 2]>,
    pub offsets: [Vec2; 2],
}

impl Layers<'_> {
    pub fn add_all(
        &mut self,
        loader: &mut Loader<'_>,
        parent: &Element,
        inherited: &Inherited,
    ) -> Result<()> {
        for element in parent
            .children
            .iter()
            .filter(|child| ["layer", "objectgroup", "imagelayer", "group"].contains(&&*child.tag))
        {
            let name = element.attribute("name").unwrap_or_default();
            self.add(loader, element, inherited)
                .map_err(|error| invalid(format!("layer '{name}': {error}")))?;
        }
        Ok(())
    }

    fn add(&mut self, loader: &mut Loader<'_>, element: &Element, inherited: &Inherited) -> Result<()> {
        let all = inherited.and(element)?;
        if element.tag == "group" {
            return self.add_all(loader, element, &all);
        }
        check_count("the number of layers", self.done.len() as u64 + 1, 0, MAX_LAYERS)?;
        let mut tiles = match image_of(loader, self.file, element)? {
            Some(picture) => {
                let mut image = TileLayer::new(UVec2::ONE, picture.size(), [picture])?;
                image.set(IVec2::ZERO, Some(Tile::new(0)))?;
                (image.wrap, image.parallax_origin) = (
                    BVec2::new(element.flag("repeatx", false), element.flag("repeaty", false)),
                    self.blank.parallax_origin,
                );
                image.origin = vec2(element.number("x", 0.0)?, element.number("y", 0.0)?);
                image
            }
            None => self.cells_of(element)?,
        };
        let [r, g, b, a] = (all.tint * 255.0).round().as_u8vec4().to_array();
        (tiles.origin, tiles.parallax, tiles.tint, tiles.blend) =
            (tiles.origin + all.offset, all.parallax, Color { r, g, b, a }, all.blend);
        self.offsets = [self.offsets[0].min(all.offset), self.offsets[1].max(all.offset)];

        let layout = self.blank.layout;
        let objects = element
            .all("object")
            .map(|object| self.templates.object(loader, self.file, object, &self.tilesets, layout));
        let mut objects = objects.collect::<Result<Vec<_>>>()?;
        if element.attribute("draworder") != Some("index") {
            objects.sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        }
        for object in &mut objects {
            // On an isometric map, both coordinates are in units of a cell's height.
            let Vec2 { x, y } = object.position;
            let slanted = vec2((x - y) * self.cell_size.x as f32 / self.cell_size.y as f32, x + y) / 2.0;
            object.position =
                tiles.origin + if layout == Layout::Isometric { slanted } else { object.position };
        }
        let name = element.attribute("name").unwrap_or_default().into();
        self.done.push(MapLayer {
            name,
            class: class_of(element),
            visible: all.visible,
            properties: all.properties,
            tiles,
            objects,
            seconds: 0.0,
        });
        Ok(())
    }

    fn cells_of(&mut self, element: &Element) -> Result<TileLayer> {
        let (mut layer, blocks) = (self.blank.clone(), data::blocks(element)?);
        self.cells = blocks.iter().fold(self.cells, |cells, block| cells.saturating_add(block.cells()));
        check_count("the number of cells in all layers", self.cells, 0, MAX_CELLS)?;
        let reach = i64::from(MAX_MAP_SIDE / 2);
        let ends = blocks
            .iter()
            .flat_map(|block| [block.first.as_i64vec2(), block.first.as_i64vec2() + block.size.as_i64vec2()]);
        for end in ends {
            check_count(
                "a cell's distance from the origin",
                end.abs().max_element() as u64,
                0,
                reach as u64 - 1,
            )?;
            layer.include(end.as_ivec2());
        }
        for block in blocks {
            let places = (0..block.size.y).flat_map(|y| (0..block.size.x).map(move |x| uvec2(x, y)));
            for (place, tile) in
                places.zip(block.ids()?).filter_map(|(place, id)| Some((place, Tile::from_tiled(id)?)))
            {
                let cell = block.first + place.as_ivec2();
                layer
                    .set(cell, Some(tile))
                    .map_err(|error| self.tilesets.find(tile.id()).err().unwrap_or(error))?;
                self.occupied =
                    Some(self.occupied.map_or([cell; 2], |[first, last]| [first.min(cell), last.max(cell)]));
            }
            // Chunks that lie far apart each take the room of a larger one.
            check_count(
                "the number of cells that the chunks take up",
                self.cells_stored + layer.cells_stored(),
                0,
                MAX_CELLS,
            )?;
        }
        self.cells_stored += layer.cells_stored();
        Ok(layer)
    }

    /// What Tiled's export shows. An infinite map is as large as the 16×16 blocks that have tiles.
    pub fn bounds(&self, size: UVec2, is_infinite: bool) -> Rect {
        let blocks = self.occupied.map_or([IVec2::ZERO; 2], |[first, last]| [first & !15, last | 15]);
        let [first, last] = if is_infinite { blocks } else { [IVec2::ZERO, size.as_ivec2() - 1] };
        let cells = self.blank.rect_around(first, last);
        let (min, max) = (
            cells.min.floor() + self.offsets[0].floor(),
            cells.min.floor() + cells.size.floor() + self.offsets[1].ceil(),
        );
        Rect { min, size: max - min }
    }
}
