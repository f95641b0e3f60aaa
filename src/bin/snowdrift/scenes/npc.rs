//! NPCs that wander: the rules of the room, the village and the crowd. They need no GPU.

use snowdrift::Rect;
use snowdrift::glam::Vec2;

use super::Actor;
use super::neighbours::Neighbours;

const PIXELS_PER_TICK: f32 = 2.0;
/// In the order of the sheet's rows: up, right, down, left.
const DIRECTIONS: [Vec2; 4] = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X];
const FACING_DOWN: usize = 2;
const NAMES: [&str; 8] = ["Scarlet", "Indigo", "Moss", "Amber", "Plum", "Teal", "Russet", "Frost"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Npc {
    /// Its collision box.
    pub body: Rect,
    /// Where the box's corner was a tick ago.
    pub previous: Vec2,
    /// Which of the sheet's people it is.
    pub look: usize,
    /// An index into the sheet's rows.
    pub facing: usize,
    pub walking: bool,
    /// Ticks since its cycle began.
    pub age: u32,
    /// It walks for the first half of this many ticks, and rests for the second.
    cycle: u32,
}

impl Npc {
    pub fn new(body: Rect, look: usize, cycle: u32) -> Self {
        Self { body, previous: body.min, look, facing: FACING_DOWN, walking: false, age: 0, cycle }
    }

    pub fn name(&self) -> &'static str {
        NAMES[self.look % NAMES.len()]
    }

    /// A step in the direction that it faces.
    pub fn heading(&self) -> Vec2 {
        DIRECTIONS[self.facing]
    }

    pub fn actor(&self) -> Actor {
        Actor::new("npc", self.name(), self.body, if self.walking { "walking" } else { "resting" })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    pub npcs: Vec<Npc>,
    world: Rect,
    neighbours: Neighbours,
    random: fastrand::Rng,
}

impl Crowd {
    /// `npcs` all have bodies of one size, and stay inside `world`.
    pub fn new(npcs: Vec<Npc>, world: Rect, seed: u64) -> Self {
        Self { npcs, world, neighbours: Neighbours::new(world), random: fastrand::Rng::with_seed(seed) }
    }

    /// Makes one tick. Nobody steps where `is_open` says no. Returns two who met, if any did.
    pub fn update(&mut self, is_open: impl Fn(Rect) -> bool) -> Option<[usize; 2]> {
        for npc in &mut self.npcs {
            npc.previous = npc.body.min;
            npc.age %= npc.cycle;
            if npc.age == 0 {
                (npc.facing, npc.walking) = (self.random.usize(..DIRECTIONS.len()), true);
            }
            npc.walking &= npc.age < npc.cycle / 2;
            npc.age += 1;
        }
        self.neighbours.rebuild(self.npcs.iter().map(|npc| npc.body.min));
        let mut meeting = None;
        for index in 0..self.npcs.len() {
            let npc = self.npcs[index];
            if !npc.walking {
                continue;
            }
            let next = npc.body.moved(npc.heading() * PIXELS_PER_TICK);
            let in_the_way = |&other: &usize| other != index && self.npcs[other].body.overlaps(next);
            // Where the corner of anyone in the way can have been when this tick began.
            let around = Rect { min: next.min - next.size, size: 2.0 * next.size }.grown(PIXELS_PER_TICK);
            if !(self.world.encloses(next) && is_open(next)) {
                self.npcs[index].walking = false;
            } else if let Some(other) = self.neighbours.near(around).filter(in_the_way).min() {
                (self.npcs[index].walking, self.npcs[other].walking) = (false, false);
                meeting = Some([index, other]);
            } else {
                self.npcs[index].body = next;
            }
        }
        meeting
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIELD: Rect = Rect::new(-5000.0, -5000.0, 10_000.0, 10_000.0);

    fn npc_at(x: f32, cycle: u32) -> Npc {
        Npc::new(Rect::new(x, 0.0, 24.0, 32.0), 0, cycle)
    }

    /// Already one tick into its cycle, so that it keeps this direction.
    fn heading(facing: usize, npc: Npc) -> Npc {
        Npc { facing, walking: true, age: 1, ..npc }
    }

    #[test]
    fn a_cycle_walks_straight_for_half_and_rests_for_half() {
        let mut crowd = Crowd::new(vec![npc_at(0.0, 70)], FIELD, 3);
        let mut directions_seen = [false; 4];
        for _ in 0..40 {
            let start = crowd.npcs[0].body.min;
            for tick in 0..70 {
                crowd.update(|_| true);
                let npc = crowd.npcs[0];
                assert_eq!(npc.walking, tick < 35);
                assert_eq!(npc.body.min - start, DIRECTIONS[npc.facing] * 2.0 * (tick + 1).min(35) as f32);
                directions_seen[npc.facing] = true;
            }
        }
        assert_eq!(directions_seen, [true; 4]);
    }

    #[test]
    fn an_npc_stops_at_a_wall() {
        let mut crowd = Crowd::new(vec![heading(1, npc_at(0.0, 100))], FIELD, 0);
        (0..20).for_each(|_| assert_eq!(crowd.update(|body| body.max().x <= 30.0), None));
        assert_eq!((crowd.npcs[0].body.min.x, crowd.npcs[0].walking), (6.0, false));
    }

    #[test]
    fn two_who_meet_both_stop_until_their_next_cycle() {
        let mut crowd =
            Crowd::new(vec![heading(1, npc_at(0.0, 100)), heading(3, npc_at(32.0, 80))], FIELD, 0);
        let meetings: Vec<_> = (1..80).filter_map(|_| crowd.update(|_| true)).collect();
        assert_eq!(meetings, [[0, 1]]);
        assert_eq!([crowd.npcs[0].body.min.x, crowd.npcs[1].body.min.x], [4.0, 28.0]);
        assert!(crowd.npcs.iter().all(|npc| !npc.walking));

        let met_again = crowd.update(|_| true).is_some();
        assert!(!crowd.npcs[0].walking && (crowd.npcs[1].walking || met_again));
    }
}
