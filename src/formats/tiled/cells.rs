//! Filling a map's tile layers, within the limits on all of them together.

use glam::{DVec2, IVec2, UVec2, ivec2};

use super::data::{self, Block};
use super::isometric::{self, Overhang};
use super::tileset::MAX_ID;
use super::{Reader, Tilesets};
use crate::error::check_count;
use crate::formats::loader::invalid;
use crate::formats::tree::Element;
use crate::{Layout, MAX_MAP_SIDE, Result, Tile, TileLayer, WarningKind};

/// In all layers together: 1 GiB of them.
const MAX_CELLS: u64 = 1 << 28;

/// The first and the last cell of a rectangle.
type Span = [IVec2; 2];

pub(super) struct Cells<'a> {
    /// An empty layer of the map's size, with every tileset's pictures.
    pub blank: TileLayer,
    pub cell_size: UVec2,
    pub tilesets: &'a Tilesets,
    /// Around the 16×16 blocks that have tiles, as Tiled keeps them.
    pub occupied: Option<Span>,
    /// In the layers so far: as the file gives them, and as chunks hold them.
    given: u64,
    stored: u64,
    layers: u32,
    /// By global id, the number of the latest layer that the tile was found fit for, to look each up once.
    checked: Vec<u32>,
}

/// What is found in one layer.
#[derive(Default)]
struct Survey {
    is_shown: bool,
    occupied: Option<Span>,
    overhang: Overhang,
    /// How many cells have a tile that no tileset has, and the first with its id.
    stale: u64,
    first_stale: Option<(IVec2, u32)>,
}

impl<'a> Cells<'a> {
    pub fn new(blank: TileLayer, cell_size: UVec2, tilesets: &'a Tilesets) -> Self {
        Self {
            blank,
            cell_size,
            tilesets,
            occupied: None,
            given: 0,
            stored: 0,
            layers: 0,
            checked: Vec::new(),
        }
    }

    /// The layer with the cells of `element`, if it has any. It is not yet moved by its `offset`.
    pub fn layer(
        &mut self,
        reader: &mut Reader<'_, '_>,
        element: &Element,
        offset: DVec2,
        is_shown: bool,
    ) -> Result<TileLayer> {
        let (mut layer, blocks) = (self.blank.clone(), data::blocks(element)?);
        // Early versions of Tiled could move a layer by whole cells.
        let position = IVec2::from(["x", "y"].map(|name| element.find(name).ok().flatten().unwrap_or(0)));
        self.given = blocks.iter().fold(self.given, |cells, block| cells.saturating_add(block.cells()));
        check_count("the number of cells in all layers", self.given, 0, MAX_CELLS)?;
        for block in &blocks {
            let first = block.first.as_i64vec2() + position.as_i64vec2();
            for end in [first, first + block.size.as_i64vec2()] {
                let distance = end.abs().max_element() as u64;
                check_count("a cell's distance from the origin", distance, 0, (MAX_MAP_SIDE / 2).into())?;
                layer.include(end.as_ivec2());
            }
        }
        self.layers += 1;
        let mut survey = Survey { is_shown, ..Survey::default() };
        for block in &blocks {
            self.fill(&mut layer, block, position, &mut survey)?;
        }
        self.stored += layer.cells_stored();

        if let Some((IVec2 { x, y }, id)) = survey.first_stale {
            let name = element.attribute("name").unwrap_or_default();
            let which = match survey.stale {
                1 => "the cell is left empty".into(),
                count => format!("the {count} cells with such tiles are left empty"),
            };
            let message = format_args!("layer '{name}': no tileset has tile {id}, at ({x}, {y}); {which}");
            reader.warn(WarningKind::MissingTile, message);
        }
        if let Some([first, last]) = survey.occupied {
            let span = [((first - position) & !15) + position, ((last - position) | 15) + position];
            self.occupied = Some(joined(self.occupied, span));
            if layer.layout == Layout::Isometric && self.cell_size % 2 != UVec2::ZERO {
                let origin_x = layer.exact_origin().x;
                layer.round_places(isometric::rounding(
                    self.cell_size,
                    span,
                    survey.overhang,
                    origin_x,
                    offset,
                ));
            }
        }
        Ok(layer)
    }

    fn fill(
        &mut self,
        layer: &mut TileLayer,
        block: &Block<'_>,
        position: IVec2,
        survey: &mut Survey,
    ) -> Result<()> {
        let mut tiles = Vec::new();
        block.for_each_row(|y, ids| {
            let first = block.first + position + ivec2(0, y);
            tiles.clear();
            tiles.extend(ids.iter().map(|&id| Tile::from_tiled(id)));
            let ends = [tiles.iter().position(Option::is_some), tiles.iter().rposition(Option::is_some)];
            if let [Some(left), Some(right)] = ends {
                survey.occupied =
                    Some(joined(survey.occupied, [left, right].map(|x| first + ivec2(x as i32, 0))));
            }
            for (x, tile) in (0..).zip(&mut tiles) {
                if let Some(id) = tile.map(Tile::id)
                    && self.checked.get(id as usize) != Some(&self.layers)
                    && !self.check(id, survey)?
                {
                    survey.first_stale.get_or_insert((first + ivec2(x, 0), id));
                    survey.stale += 1;
                    *tile = None;
                }
            }
            layer.set_row(first, &tiles);
            // Chunks that lie far apart each take the room of a larger one.
            check_count(
                "the number of cells that the chunks take up",
                self.stored + layer.cells_stored(),
                0,
                MAX_CELLS,
            )
        })
    }

    /// Whether a tileset has the tile. One whose picture is lacking is an error in a layer that shows.
    fn check(&mut self, global: u32, survey: &mut Survey) -> Result<bool> {
        let Some((set, id)) = self.tilesets.find(global) else { return Ok(false) };
        if let Some(failure) = set.failure(id).filter(|_| survey.is_shown) {
            return Err(invalid(failure));
        }
        survey.overhang.include(set);
        if global <= MAX_ID {
            self.checked.resize(self.checked.len().max(global as usize + 1), 0);
            self.checked[global as usize] = self.layers;
        }
        Ok(true)
    }
}

fn joined(one: Option<Span>, [first, last]: Span) -> Span {
    one.map_or([first, last], |one| [one[0].min(first), one[1].max(last)])
}
