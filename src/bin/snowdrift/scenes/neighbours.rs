//! A spatial grid, so that finding who is near costs the same in any crowd.

use snowdrift::Rect;
use snowdrift::glam::{UVec2, Vec2};

const CELL: f32 = 64.0;
const NOBODY: u32 = u32::MAX;

/// Points by cell. Each cell is a linked list, so rebuilding allocates nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbours {
    origin: Vec2,
    cells: UVec2,
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Neighbours {
    /// Points outside `world` are still found, only more slowly.
    pub fn new(world: Rect) -> Self {
        let cells = (world.size / CELL).as_uvec2() + 1;
        Self {
            origin: world.min,
            cells,
            first: vec![NOBODY; cells.element_product() as usize],
            next: Vec::new(),
        }
    }

    pub fn rebuild(&mut self, points: impl Iterator<Item = Vec2>) {
        self.first.fill(NOBODY);
        self.next.clear();
        for (index, point) in (0..).zip(points) {
            let cell = self.cell_of(point);
            let first = &mut self.first[(cell.y * self.cells.x + cell.x) as usize];
            self.next.push(std::mem::replace(first, index));
        }
    }

    /// The index of every point in `area`, and of some others near it.
    pub fn near(&self, area: Rect) -> impl Iterator<Item = usize> {
        let (min, max) = (self.cell_of(area.min), self.cell_of(area.max()));
        let rows = (min.y..=max.y).map(move |row| (row * self.cells.x) as usize);
        let lists = rows.flat_map(move |row| &self.first[row + min.x as usize..=row + max.x as usize]);
        let somebody = |index: u32| (index != NOBODY).then_some(index as usize);
        lists.flat_map(move |&first| {
            std::iter::successors(somebody(first), move |&index| somebody(self.next[index]))
        })
    }

    fn cell_of(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) / CELL).as_uvec2().min(self.cells - 1)
    }
}
