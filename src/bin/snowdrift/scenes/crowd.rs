//! The `crowd` workload: NPCs under the room's rules, in a world that grows with their number.

use snowdrift::app::{Context, Game, egui};
use snowdrift::glam::{Vec2, uvec2};
use snowdrift::{Camera, Frame, Rect, Result, Snow};

use super::art::Villagers;
use super::npc::{Crowd, Npc};
use super::{Actor, Options, Ramp, Scene, Weather, controls};

/// The side of the square that each NPC starts in.
const SPACING: f32 = 56.0;
/// So many are no danger to any machine.
const NPCS_AT_ONCE: u32 = 100_000;

pub struct CrowdWorkload {
    crowd: Crowd,
    world: Rect,
    ramp: Ramp,
    seed: u64,
    villagers: Villagers,
    weather: Weather,
}

impl CrowdWorkload {
    pub fn new(ctx: &mut Context<'_>, options: &Options) -> Result<Self> {
        let (crowd, world) = gather(options.npcs, options.seed);
        Ok(Self {
            crowd,
            world,
            ramp: Ramp::new(options, options.npcs, NPCS_AT_ONCE),
            seed: options.seed,
            villagers: Villagers::load(ctx)?,
            weather: Weather::new(ctx, options, &[Snow::default()])?,
        })
    }

    fn follow_ramp(&mut self, ctx: &Context<'_>) {
        if self.ramp.follow(ctx.frame_time) {
            (self.crowd, self.world) = gather(self.ramp.count, self.seed);
        }
    }
}

fn gather(count: u32, seed: u64) -> (Crowd, Rect) {
    let columns = (f64::from(count).sqrt().ceil() as u32).max(1);
    let world = Rect { min: Vec2::ZERO, size: Vec2::splat(columns as f32 * SPACING) };
    let mut random = fastrand::Rng::with_seed(seed);
    let npcs = (0..count).map(|index| {
        let center = (uvec2(index % columns, index / columns).as_vec2() + 0.5) * SPACING;
        Npc::new(Rect::centered(center, Villagers::SIZE), random.usize(..8), random.u32(70..=100))
    });
    (Crowd::new(npcs.collect(), world, seed), world)
}

impl Game for CrowdWorkload {
    fn update(&mut self, ctx: &mut Context<'_>) -> Result<()> {
        self.follow_ramp(ctx);
        if controls::resets(ctx.input) {
            (self.crowd, _) = gather(self.crowd.npcs.len() as u32, self.seed);
        } else {
            self.crowd.update(|_| true);
        }
        Ok(())
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::at(self.world.center()));
        let progress = frame.progress();
        frame.sorted(|layer| {
            self.crowd.npcs.iter().for_each(|npc| layer.sprite(self.villagers.sprite(npc, progress)))
        });
        self.weather.draw(frame);
    }

    fn controls(&mut self, ui: &mut egui::Ui, ctx: &mut Context<'_>) -> Result<()> {
        ui.add(controls::count_slider(&mut self.ramp.wanted, crate::parse::MAX_SPRITES).text("NPCs"));
        self.follow_ramp(ctx);
        Ok(())
    }
}

impl Scene for CrowdWorkload {
    fn count(&self) -> u32 {
        self.ramp.count
    }

    fn is_held_back(&self) -> bool {
        self.ramp.is_held_back()
    }

    fn weather(&mut self) -> &mut Weather {
        &mut self.weather
    }

    fn actors(&self) -> Vec<Actor> {
        self.crowd.npcs.iter().map(Npc::actor).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_in_a_crowd_overlaps_or_leaves() {
        let (mut crowd, world) = gather(300, 5);
        let mut meetings = 0;
        for _ in 0..400 {
            meetings += u32::from(crowd.update(|_| true).is_some());
            for (index, npc) in crowd.npcs.iter().enumerate() {
                assert!(
                    world.encloses(npc.body)
                        && !crowd.npcs[..index].iter().any(|other| other.body.overlaps(npc.body))
                );
            }
        }
        assert!(meetings > 200);
    }
}
