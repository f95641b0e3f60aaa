//! The digger's rules. They need no GPU.

use snowdrift::glam::{IVec2, ivec2};

use super::field::{DIRECTIONS, Field, Ground, NEST, START, Walker};

const PLAYER_PER_TICK: i32 = 4;
const ENEMY_PER_TICK: i32 = 3;
const POINTS_PER_FRUIT: u32 = 25;
const LIVES: u32 = 3;
const DAZED_TICKS: u32 = 40;

/// An enemy's character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    pub name: &'static str,
    /// Its row of the sheet.
    pub row: usize,
    /// The chance that it digs when it tries earth.
    digs: f32,
    chases: bool,
}

const NOSE: Kind = Kind { name: "nose", row: 1, digs: 0.02, chases: false };
const CUCUMBER: Kind = Kind { name: "cucumber", row: 2, digs: 0.6, chases: false };
const STRAWBERRY: Kind = Kind { name: "strawberry", row: 3, digs: 0.0, chases: true };

/// Who appears, at which tick of a life, where, and heading which way.
const ENTRANCES: [(Kind, u32, IVec2, IVec2); 4] = [
    (NOSE, 25, NEST, IVec2::NEG_X),
    (NOSE, 75, NEST, IVec2::X),
    (CUCUMBER, 150, ivec2(5, 0), IVec2::Y),
    (STRAWBERRY, 300, NEST, IVec2::NEG_Y),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Playing,
    Caught { ticks_left: u32 },
    Won,
    Lost,
}

pub struct Rules {
    pub field: Field,
    pub player: Walker,
    pub enemies: Vec<(Kind, Walker)>,
    pub phase: Phase,
    pub score: u32,
    pub lives: u32,
    /// Ticks since this life began.
    clock: u32,
    random: fastrand::Rng,
}

impl Rules {
    pub fn new(seed: u64) -> Self {
        Self {
            field: Field::new(),
            player: Walker::new(START, IVec2::X),
            enemies: Vec::with_capacity(ENTRANCES.len()),
            phase: Phase::Playing,
            score: 0,
            lives: LIVES,
            clock: 0,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    /// Makes one tick. `steering` is -1, 0 or 1 along each axis.
    pub fn update(&mut self, steering: IVec2) {
        for walker in self.enemies.iter_mut().map(|(_, walker)| walker).chain([&mut self.player]) {
            walker.previous = walker.center();
        }
        self.phase = match self.phase {
            Phase::Playing => self.play(steering),
            Phase::Caught { ticks_left: 0 } if self.lives == 0 => Phase::Lost,
            Phase::Caught { ticks_left: 0 } => {
                (self.player, self.clock) = (Walker::new(START, IVec2::X), 0);
                self.enemies.clear();
                Phase::Playing
            }
            Phase::Caught { ticks_left } => Phase::Caught { ticks_left: ticks_left - 1 },
            over => over,
        };
    }

    fn play(&mut self, steering: IVec2) -> Phase {
        self.clock += 1;
        self.move_player(steering);
        (0..self.enemies.len()).for_each(|index| self.move_enemy(index));
        if let Some(&(kind, tick, cell, heading)) = ENTRANCES.get(self.enemies.len())
            && self.clock == tick
        {
            self.enemies.push((kind, Walker::new(cell, heading)));
        }

        if !self.field.has_fruit() {
            Phase::Won
        } else if self.enemies.iter().any(|(_, enemy)| enemy.body().overlaps(self.player.body())) {
            self.lives -= 1;
            Phase::Caught { ticks_left: DAZED_TICKS }
        } else {
            Phase::Playing
        }
    }

    fn move_player(&mut self, steering: IVec2) {
        let Self { player, field, .. } = self;
        if player.along == 0 {
            // With two keys down it takes the turn, so that corners need no timing.
            let [across, ahead] = [player.heading.perp(), player.heading].map(|axis| axis.abs() * steering);
            let is_free =
                |step: &IVec2| field.at(player.cell + step).is_some_and(|ground| ground != Ground::Apple);
            let Some(step) = [across, ahead].into_iter().filter(|&step| step != IVec2::ZERO).find(is_free)
            else {
                return;
            };
            player.heading = step;
        } else if steering.dot(player.heading) < 0 {
            player.turn_back();
        }
        player.walk(PLAYER_PER_TICK);
        if field.dig(player.nearest_cell()) == Some(Ground::Fruit) {
            self.score += POINTS_PER_FRUIT;
        }
    }

    fn move_enemy(&mut self, index: usize) {
        let (kind, mut enemy) = self.enemies[index];
        if enemy.along == 0 {
            let chase =
                kind.chases.then(|| self.field.first_step(enemy.cell, self.player.nearest_cell())).flatten();
            let tries = [chase.unwrap_or(enemy.heading), DIRECTIONS[self.random.usize(..4)]];
            let Some(step) = tries.into_iter().find(|step| self.lets_in(kind, enemy.cell + step)) else {
                return;
            };
            enemy.heading = step;
        }
        enemy.walk(ENEMY_PER_TICK);
        self.field.dig(enemy.nearest_cell());
        self.enemies[index].1 = enemy;
    }

    fn lets_in(&mut self, kind: Kind, cell: IVec2) -> bool {
        // An enemy that is still to come holds its entrance, so that it comes on time.
        let is_awaited = ENTRANCES.iter().skip(self.enemies.len()).any(|entrance| entrance.2 == cell);
        match self.field.at(cell) {
            _ if is_awaited || self.is_held(cell) => false,
            Some(Ground::Tunnel) => true,
            Some(Ground::Earth) => self.random.f32() < kind.digs,
            Some(Ground::Fruit | Ground::Apple) | None => false,
        }
    }

    fn is_held(&self, cell: IVec2) -> bool {
        self.enemies.iter().any(|(_, enemy)| enemy.holds(cell))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(rules: &mut Rules, ticks: u32, steering: IVec2) {
        (0..ticks).for_each(|_| rules.update(steering));
    }

    fn count(rules: &Rules, ground: Ground) -> usize {
        Field::cells().filter(|&cell| rules.field.at(cell) == Some(ground)).count()
    }

    /// A game with this enemy in the nest.
    fn alone(kind: Kind, seed: u64) -> Rules {
        Rules { enemies: vec![(kind, Walker::new(NEST, IVec2::X))], ..Rules::new(seed) }
    }

    #[test]
    fn the_player_digs_eats_turns_back_and_stops_at_apples_and_edges() {
        let mut rules = Rules::new(0);
        run(&mut rules, 3, IVec2::Y);
        assert_eq!(rules.player.cell, START);
        run(&mut rules, 12, IVec2::X);
        assert!(rules.player.cell == ivec2(11, 12) && rules.field.is_tunnel(ivec2(11, 12)));
        run(&mut rules, 30, IVec2::NEG_Y);
        assert_eq!((rules.player.cell, rules.player.along, rules.score), (ivec2(11, 11), 0, 25));

        run(&mut rules, 2, IVec2::X);
        run(&mut rules, 2, IVec2::NEG_X);
        assert_eq!((rules.player.cell, rules.player.along, rules.score), (ivec2(11, 11), 0, 25));
    }

    #[test]
    fn enemies_appear_on_time_and_in_their_places() {
        for mut rules in (0..30).map(Rules::new) {
            for (index, (name, tick, cell)) in
                [("nose", 25, NEST), ("nose", 75, NEST), ("cucumber", 150, ivec2(5, 0))]
                    .into_iter()
                    .enumerate()
            {
                while rules.enemies.len() == index {
                    rules.update(IVec2::ZERO);
                }
                let (kind, enemy) = rules.enemies[index];
                assert_eq!((kind.name, rules.clock, enemy.cell), (name, tick, cell));
            }
        }
    }

    #[test]
    fn enemies_never_overlap_and_leave_fruit_and_apples_alone() {
        for seed in 0..30 {
            let mut rules = Rules::new(seed);
            let start = [Ground::Fruit, Ground::Apple].map(|ground| count(&rules, ground));
            for _ in 0..2000 {
                rules.update(IVec2::ZERO);
                for (index, (_, enemy)) in rules.enemies.iter().enumerate() {
                    assert!(rules.field.is_tunnel(enemy.nearest_cell()), "seed {seed}");
                    let apart = |(_, other): &(_, Walker)| {
                        (other.center() - enemy.center()).abs().max_element() >= 24.0
                    };
                    assert!(rules.enemies[..index].iter().all(apart), "seed {seed}");
                }
            }
            assert_eq!([Ground::Fruit, Ground::Apple].map(|ground| count(&rules, ground)), start);
        }
    }

    #[test]
    fn cucumbers_dig_readily_noses_rarely_and_strawberries_never() {
        let [nose, cucumber, strawberry] = [NOSE, CUCUMBER, STRAWBERRY].map(|kind| {
            let dug = |seed| {
                let mut rules = alone(kind, seed);
                let earth = count(&rules, Ground::Earth);
                (0..400).for_each(|_| rules.move_enemy(0));
                earth - count(&rules, Ground::Earth)
            };
            (0..20).map(dug).sum::<usize>()
        });
        assert!(nose > 0 && cucumber > 8 * nose && strawberry == 0, "{nose}, {cucumber}, {strawberry}");
    }

    #[test]
    fn the_strawberry_takes_the_shortest_tunnel() {
        let mut rules = alone(STRAWBERRY, 0);
        // It faces right, but the way round by the left is two cells shorter.
        rules.player = Walker::new(ivec2(8, 9), IVec2::X);
        (0..10 * 8).for_each(|_| rules.move_enemy(0));
        assert_eq!(rules.enemies[0].1.cell, ivec2(8, 9));
    }

    #[test]
    fn a_touch_costs_one_life_and_the_last_ends_the_game() {
        let mut rules = Rules::new(0);
        for lives in [2, 1, 0] {
            rules.enemies.push((NOSE, Walker::new(START + IVec2::X, IVec2::NEG_X)));
            run(&mut rules, 10, IVec2::ZERO);
            assert!(rules.lives == lives && matches!(rules.phase, Phase::Caught { .. }));
            run(&mut rules, DAZED_TICKS, IVec2::ZERO);
            assert_eq!(rules.phase, if lives == 0 { Phase::Lost } else { Phase::Playing });
        }
    }

    #[test]
    fn the_last_fruit_wins() {
        let mut rules = Rules::new(0);
        for cell in Field::cells().filter(|&cell| cell != ivec2(10, 11)) {
            rules.field.dig(cell);
        }
        run(&mut rules, 6, IVec2::X);
        assert_eq!(rules.phase, Phase::Playing);
        run(&mut rules, 6, IVec2::NEG_Y);
        assert_eq!((rules.phase, rules.score), (Phase::Won, 25));
    }
}
