//! A map's layers, with their groups dissolved.

use std::fmt::Display;

use glam::{BVec2, DVec2, IVec2, UVec2, Vec2, Vec4, dvec2, vec2};

use super::map::split;
use super::properties::{class_of, point_of, properties_of};
use super::{Cells, MapLayer, Object, Properties, Reader, object};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Blend, Color, Layout, Result, Tile, TileLayer, WarningKind};

const MAX_LAYERS: u64 = 10_000;

/// What a layer has from the groups that it is in. Tiled does not pass on their blend modes.
#[derive(Clone)]
pub(super) struct Inherited {
    offset: DVec2,
    parallax: Vec2,
    tint: Vec4,
    visible: bool,
    properties: Properties,
}

impl Inherited {
    pub const NOTHING: Self = Self {
        offset: DVec2::ZERO,
        parallax: Vec2::ONE,
        tint: Vec4::ONE,
        visible: true,
        properties: Properties::new(),
    };

    fn and(&self, reader: &mut Reader<'_, '_>, layer: &Element) -> Result<Self> {
        let Color { r, g, b, a } = reader.color_of(layer, "tintcolor").unwrap_or(Color::WHITE);
        let tint =
            Vec4::from([r, g, b, a].map(f32::from)) / 255.0 * Vec4::ONE.with_w(layer.number("opacity", 1.0)?);
        // Before Tiled 0.15, an image layer's offset had other names.
        let is_old = layer.tag == "imagelayer" && layer.attribute("offsetx").is_none();
        Ok(Self {
            offset: self.offset + point_of(layer, if is_old { ["x", "y"] } else { ["offsetx", "offsety"] })?,
            parallax: self.parallax * vec2(layer.number("parallaxx", 1.0)?, layer.number("parallaxy", 1.0)?),
            tint: self.tint * tint,
            visible: self.visible && layer.flag("visible", true),
            properties: self.properties.clone().into_iter().chain(properties_of(reader, layer)).collect(),
        })
    }

    fn is_shown(&self) -> bool {
        self.visible && self.tint.w > 0.0
    }
}

pub(super) struct Layers<'a> {
    cells: Cells<'a>,
    templates: object::Templates,
    pub done: Vec<MapLayer>,
    /// The least and the greatest offset of any layer.
    offsets: [DVec2; 2],
}

impl<'a> Layers<'a> {
    pub fn new(cells: Cells<'a>, templates: object::Templates) -> Self {
        Self { cells, templates, done: Vec::new(), offsets: [DVec2::ZERO; 2] }
    }

    pub fn add_all(
        &mut self,
        reader: &mut Reader<'_, '_>,
        parent: &Element,
        inherited: &Inherited,
    ) -> Result<()> {
        for element in parent
            .children
            .iter()
            .filter(|child| ["layer", "objectgroup", "imagelayer", "group"].contains(&&*child.tag))
        {
            self.add(reader, element, inherited).map_err(|error| invalid(about(element, error)))?;
        }
        Ok(())
    }

    fn add(&mut self, reader: &mut Reader<'_, '_>, element: &Element, inherited: &Inherited) -> Result<()> {
        let all = inherited.and(reader, element)?;
        if element.tag == "group" {
            return self.add_all(reader, element, &all);
        }
        check_count("the number of layers", self.done.len() as u64 + 1, 0, MAX_LAYERS)?;
        let mut tiles = match reader.picture_of(element) {
            Ok(Some(picture)) => {
                let mut image = TileLayer::new(UVec2::ONE, picture.size(), [picture])?;
                image.set(IVec2::ZERO, Some(Tile::new(0)))?;
                image.wrap = BVec2::new(element.flag("repeatx", false), element.flag("repeaty", false));
                image.parallax_origin = self.cells.blank.parallax_origin;
                image
            }
            Err(failure) if all.is_shown() => return Err(invalid(failure)),
            _ => self.cells.layer(reader, element, all.offset, all.is_shown())?,
        };
        let [r, g, b, a] = (all.tint * 255.0).round().as_u8vec4().to_array();
        (tiles.parallax, tiles.tint) = (all.parallax, Color { r, g, b, a });
        let origin = move_by(&mut tiles, all.offset);
        self.offsets = [self.offsets[0].min(all.offset), self.offsets[1].max(all.offset)];

        let objects = self.objects_of(reader, element, origin, all.is_shown())?;
        let has_art =
            tiles.cells_stored() > 0 || objects.iter().any(|object| object.visible && object.art.is_some());
        tiles.blend = blend_of(reader, element, has_art && all.is_shown())?;
        self.done.push(MapLayer {
            name: element.attribute("name").unwrap_or_default().into(),
            class: class_of(element).unwrap_or_default().into(),
            visible: all.visible,
            properties: all.properties,
            tiles,
            objects,
            seconds: 0.0,
        });
        Ok(())
    }

    fn objects_of(
        &mut self,
        reader: &mut Reader<'_, '_>,
        layer: &Element,
        origin: DVec2,
        is_shown: bool,
    ) -> Result<Vec<Object>> {
        let (layout, cell) = (self.cells.blank.layout, self.cells.cell_size.as_dvec2());
        let mut objects = Vec::with_capacity(layer.all("object").count());
        for element in layer.all("object") {
            objects.push(object::load(
                reader,
                element,
                (self.cells.tilesets, &mut self.templates),
                layout,
                is_shown,
            )?);
        }
        if layer.attribute("draworder") != Some("index") {
            objects.sort_by(|one, other| one.exact_position().y.total_cmp(&other.exact_position().y));
        }
        for object in &mut objects {
            // On an isometric map, both coordinates are in units of a cell's height.
            let position @ DVec2 { x, y } = object.exact_position();
            let slanted = dvec2((x - y) * cell.x / cell.y, x + y) / 2.0;
            object.place(origin + if layout == Layout::Isometric { slanted } else { position });
        }
        Ok(objects)
    }

    /// The corner and the size of what Tiled's export shows. An infinite map is as large as its tiles' blocks.
    pub fn bounds(&self, is_infinite: bool) -> [DVec2; 2] {
        let whole = [IVec2::ZERO, self.cells.blank.size().as_ivec2() - 1];
        let [first, last] = self.cells.occupied.filter(|_| is_infinite).unwrap_or(whole);
        let [corner, size] = self.cells.blank.rect_around(first, last);
        let (least, most) = (self.offsets[0].floor(), self.offsets[1].ceil());
        [corner + least, size + most - least]
    }
}

/// Moves a layer's origin, and returns exactly where that now is.
pub(super) fn move_by(layer: &mut TileLayer, offset: DVec2) -> DVec2 {
    let exact = layer.exact_origin() + offset;
    let (origin, rest) = split(exact);
    (layer.origin, layer.shift) = (origin, rest.as_dvec2());
    exact
}

/// One that is not supported is an error only if the layer `shows` something.
fn blend_of(reader: &mut Reader<'_, '_>, layer: &Element, shows: bool) -> Result<Blend> {
    match layer.attribute("mode").unwrap_or_default() {
        "" | "normal" => Ok(Blend::Alpha),
        "add" => Ok(Blend::Add),
        "multiply" => Ok(Blend::Multiply),
        other => {
            let problem = format!("the blend mode '{other}' is not supported");
            if shows {
                return Err(invalid(format!("{problem}; use normal, add or multiply")));
            }
            reader.warn(
                WarningKind::Unsupported,
                about(layer, format!("{problem}; the layer shows nothing, and is normal")),
            );
            Ok(Blend::Alpha)
        }
    }
}

fn about(layer: &Element, message: impl Display) -> String {
    format!("layer '{}': {message}", layer.attribute("name").unwrap_or_default())
}
