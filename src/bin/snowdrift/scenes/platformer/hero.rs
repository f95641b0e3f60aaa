//! The platformer's rules. They need no GPU.

use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};

pub const SIZE: UVec2 = uvec2(800, 480);
pub const FLOOR: f32 = 416.0;
/// This near to either edge, the hero dies.
const DEADLY_MARGIN: f32 = 32.0;
const PIXELS_PER_TICK: f32 = 4.0;
const JUMP_HEIGHT: f32 = 96.0;
/// A jump lasts as long as its clip, whose last two frames are the landing.
const JUMP_TICKS: u32 = 40;
const AIRBORNE_TICKS: u32 = 32;

/// What the hero is doing. Each has a clip, in the sheet's row of the same number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Idle,
    Run,
    Jump,
    Celebrate,
    Die,
}

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// -1, 0 or 1.
    pub run: f32,
    pub jump: bool,
    pub celebrate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hero {
    pub feet: Vec2,
    /// Where its feet were a tick ago.
    pub previous: Vec2,
    pub doing: Move,
    pub faces_left: bool,
    /// Ticks since it left the floor, while a jump lasts.
    pub jump_age: Option<u32>,
}

impl Hero {
    pub fn new() -> Self {
        let feet = vec2(SIZE.x as f32 / 2.0, FLOOR);
        Self { feet, previous: feet, doing: Move::Idle, faces_left: false, jump_age: None }
    }

    pub fn update(&mut self, controls: Controls) {
        let controls = if self.doing == Move::Die { Controls::default() } else { controls };
        self.previous = self.feet;
        self.feet.x += controls.run * PIXELS_PER_TICK;
        if controls.run != 0.0 {
            self.faces_left = controls.run < 0.0;
        }

        let older = self.jump_age.map(|age| age + 1).filter(|&age| age < JUMP_TICKS);
        self.jump_age = older.or(controls.jump.then_some(0));
        let flight = self.jump_age.map_or(1.0, |age| ((age + 1) as f32 / AIRBORNE_TICKS as f32).min(1.0));
        self.feet.y = FLOOR - 4.0 * JUMP_HEIGHT * flight * (1.0 - flight);

        self.doing = if self.feet.x.min(SIZE.x as f32 - self.feet.x) <= DEADLY_MARGIN {
            Move::Die
        } else if self.jump_age.is_some() {
            Move::Jump
        } else if controls.run != 0.0 {
            Move::Run
        } else if controls.celebrate {
            Move::Celebrate
        } else {
            Move::Idle
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REST: Controls = Controls { run: 0.0, jump: false, celebrate: false };

    fn after(mut hero: Hero, ticks: u32, controls: Controls) -> Hero {
        (0..ticks).for_each(|_| hero.update(controls));
        hero
    }

    #[test]
    fn it_runs_four_pixels_a_tick_and_keeps_facing_that_way() {
        let running = after(Hero::new(), 10, Controls { run: -1.0, celebrate: true, ..REST });
        assert_eq!((running.feet, running.doing), (vec2(360.0, FLOOR), Move::Run));
        let resting = after(running, 1, REST);
        assert_eq!((resting.feet, resting.doing, resting.faces_left), (running.feet, Move::Idle, true));
        assert_eq!(after(resting, 1, Controls { celebrate: true, ..REST }).doing, Move::Celebrate);
    }

    #[test]
    fn a_tap_makes_one_whole_jump_and_a_held_key_adds_no_height() {
        let jump = Controls { jump: true, ..REST };
        let leaving = after(Hero::new(), 1, jump);
        assert_eq!(after(leaving, 15, REST).feet.y, FLOOR - JUMP_HEIGHT);
        assert_eq!(after(leaving, 15, jump), after(leaving, 15, REST));
        assert_eq!([39, 40].map(|ticks| after(leaving, ticks, REST).doing), [Move::Jump, Move::Idle]);
        assert_eq!(after(leaving, 40, jump), leaving);
    }

    #[test]
    fn at_either_edge_it_dies_comes_down_and_ignores_the_keys() {
        for (run, edge) in [(-1.0, 32.0), (1.0, 768.0)] {
            let bounding = Controls { run, jump: true, ..REST };
            assert_eq!(after(Hero::new(), 91, bounding).doing, Move::Jump);
            let dead = after(after(Hero::new(), 92, bounding), 60, Controls { run: -run, ..bounding });
            assert_eq!((dead.doing, dead.feet, dead.faces_left), (Move::Die, vec2(edge, FLOOR), run < 0.0));
        }
    }
}
