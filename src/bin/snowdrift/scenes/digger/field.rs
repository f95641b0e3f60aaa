//! The digger's grid, and things that move from cell to cell on it.

use std::collections::VecDeque;

use snowdrift::Rect;
use snowdrift::glam::{IVec2, Vec2, ivec2};

pub const CELL: i32 = 24;
pub const COLUMNS: i32 = 19;
pub const ROWS: i32 = 13;
/// Up, right, down, left.
pub const DIRECTIONS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
pub const NEST: IVec2 = ivec2(9, 6);
pub const START: IVec2 = ivec2(9, 12);

const LEVEL: &str = "\
    #####.#############\
    #oo##.###A###oo#A##\
    #oo##.#######oo####\
    #A###.........#####\
    #####.###.###.##oo#\
    ##oo#.###.###.##oo#\
    ##oo#.........#####\
    #####.#######.#A###\
    ###A#.#oo#oo#.#####\
    #####.........##oo#\
    #ooo###A###A####oo#\
    #ooo##ooo#ooo######\
    ########...########";
const CELLS: usize = (COLUMNS * ROWS) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Tunnel,
    Earth,
    Fruit,
    Apple,
}

#[derive(Clone, Debug)]
pub struct Field {
    ground: [Ground; CELLS],
    /// Kept for its memory.
    frontier: VecDeque<IVec2>,
}

impl Field {
    pub fn new() -> Self {
        let ground = std::array::from_fn(|index| match LEVEL.as_bytes()[index] {
            b'.' => Ground::Tunnel,
            b'o' => Ground::Fruit,
            b'A' => Ground::Apple,
            _ => Ground::Earth,
        });
        Self { ground, frontier: VecDeque::with_capacity(CELLS) }
    }

    pub fn cells() -> impl Iterator<Item = IVec2> {
        (0..COLUMNS * ROWS).map(|index| ivec2(index % COLUMNS, index / COLUMNS))
    }

    /// None off the grid.
    pub fn at(&self, cell: IVec2) -> Option<Ground> {
        index_of(cell).map(|index| self.ground[index])
    }

    pub fn is_tunnel(&self, cell: IVec2) -> bool {
        self.at(cell) == Some(Ground::Tunnel)
    }

    /// Makes `cell` a tunnel, and returns what it was.
    pub fn dig(&mut self, cell: IVec2) -> Option<Ground> {
        index_of(cell).map(|index| std::mem::replace(&mut self.ground[index], Ground::Tunnel))
    }

    pub fn has_fruit(&self) -> bool {
        self.ground.contains(&Ground::Fruit)
    }

    /// The first step of the shortest way through tunnels, if there is one.
    pub fn first_step(&mut self, from: IVec2, to: IVec2) -> Option<IVec2> {
        // Searching from the far end, the step is the one by which `from` is reached.
        let mut seen = [false; CELLS];
        self.frontier.clear();
        self.frontier.push_back(to);
        while let Some(cell) = self.frontier.pop_front() {
            for step in DIRECTIONS {
                if cell - step == from {
                    return Some(step);
                }
                if self.is_tunnel(cell - step) && !std::mem::replace(&mut seen[index_of(cell - step)?], true)
                {
                    self.frontier.push_back(cell - step);
                }
            }
        }
        None
    }
}

fn index_of(cell: IVec2) -> Option<usize> {
    ((0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y))
        .then(|| (cell.y * COLUMNS + cell.x) as usize)
}

/// Someone who stands in a cell, or is on the way to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub cell: IVec2,
    pub heading: IVec2,
    /// Pixels gone towards the next cell.
    pub along: i32,
    /// Where its centre was a tick ago.
    pub previous: Vec2,
}

impl Walker {
    pub fn new(cell: IVec2, heading: IVec2) -> Self {
        Self { cell, heading, along: 0, previous: (cell * CELL + CELL / 2).as_vec2() }
    }

    pub fn center(&self) -> Vec2 {
        (self.cell * CELL + CELL / 2 + self.heading * self.along).as_vec2()
    }

    /// A little smaller than a cell, so that a near miss is a miss.
    pub fn body(&self) -> Rect {
        Rect::centered(self.center(), Vec2::splat(18.0))
    }

    /// The cell that most of it is in.
    pub fn nearest_cell(&self) -> IVec2 {
        self.cell + self.heading * i32::from(self.along >= CELL / 2)
    }

    /// Whether it is in `cell`, or entering it.
    pub fn holds(&self, cell: IVec2) -> bool {
        cell == self.cell || self.along > 0 && cell == self.cell + self.heading
    }

    /// `pixels` divides a cell, so that it never overshoots one.
    pub fn walk(&mut self, pixels: i32) {
        self.along += pixels;
        if self.along == CELL {
            (self.cell, self.along) = (self.cell + self.heading, 0);
        }
    }

    pub fn turn_back(&mut self) {
        (self.cell, self.heading, self.along) = (self.cell + self.heading, -self.heading, CELL - self.along);
    }
}
