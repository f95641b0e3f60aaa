//! Takes the cheaper of two paths, and keeps to it while they are close.

use super::costs::Times;
use super::{Alternatives, Costs, FastPath, Unit, Work};
use crate::DrawPath;

/// A kernel must save this many nanoseconds, for the CPU's time in recording its passes.
const LEAST_SAVING: f32 = 50_000.0;
/// The other path must be this many times faster to take over, and more so in the frames after a change.
const MARGIN: f32 = 1.05;
const SETTLING_MARGIN: f32 = 1.5;
const SETTLING_FRAMES: u32 = 30;
/// Choices that are clearer than this need no remembering.
const CLOSE: f32 = 3.0;
/// Runs have no names. One is taken for a run of the last frame if their counts are within this factor.
const SIMILAR: f32 = 1.5;

#[derive(Clone, Copy)]
struct Choice {
    kernel: FastPath,
    count: f32,
    is_computed: bool,
    /// Frames until it is no longer a recent change.
    settling: u32,
}

pub(crate) struct Chooser {
    path: DrawPath,
    times: Times,
    pub is_software: bool,
    allows: [bool; FastPath::ALL.len()],
    /// Those that the driver would not compile.
    ruled_out: Vec<FastPath>,
    is_repeatable: bool,
    /// The close choices of the last frame that this one has not made again yet, and those of this frame.
    last: Vec<Choice>,
    made: Vec<Choice>,
    /// Of the paths chosen in this frame.
    pub work: Work,
}

impl Chooser {
    pub fn new(costs: &Costs) -> Self {
        let (last, made, times) = (Vec::new(), Vec::new(), costs.times(false));
        Self {
            path: DrawPath::Quads,
            times,
            allows: Default::default(),
            ruled_out: Vec::new(),
            is_software: costs.is_software(),
            is_repeatable: false,
            last,
            made,
            work: Work::NONE,
        }
    }

    /// A repeatable frame is chosen for by nothing that was timed, and by no earlier frame.
    pub fn begin_frame(&mut self, path: DrawPath, costs: &Costs, is_repeatable: bool) {
        (self.path, self.is_repeatable, self.work) = (path, is_repeatable, Work::NONE);
        (self.times, self.is_software) = (costs.times(is_repeatable), costs.is_software());
        self.allows = FastPath::ALL.map(|fast| path != DrawPath::Quads && costs.allows(fast));
        if !is_repeatable {
            std::mem::swap(&mut self.last, &mut self.made);
            self.made.clear();
        }
    }

    pub fn allows(&self, path: FastPath) -> bool {
        self.allows[path as usize] && !self.ruled_out.contains(&path)
    }

    pub fn rule_out(&mut self, path: FastPath) {
        self.ruled_out.push(path);
    }

    pub fn is_forced(&self) -> bool {
        self.path == DrawPath::Compute
    }

    /// Whether to draw quads as `indexed` ones, and not as `instanced`.
    pub fn indexes(&self, indexed: Unit, instanced: Unit) -> bool {
        self.allows(FastPath::IndexedQuads) && self.times.favours(indexed, instanced)
    }

    /// Whether a kernel that does at least the work of `least` could be chosen.
    pub fn may_choose(&self, least: &Alternatives) -> bool {
        self.is_forced() || self.advantage(least) * CLOSE > 1.0
    }

    /// Whether `kernel` should draw these `count` things.
    pub fn choose(&mut self, kernel: FastPath, count: f32, alternatives: &Alternatives) -> bool {
        let advantage = self.advantage(alternatives);
        if self.is_forced() || self.is_repeatable || !(CLOSE.recip()..CLOSE).contains(&advantage) {
            return self.is_forced() || advantage > 1.0;
        }
        let is_same =
            |last: &Choice| last.kernel == kernel && (last.count / count).max(count / last.count) < SIMILAR;
        let choice = match self.last.iter().position(is_same).map(|index| self.last.remove(index)) {
            None => Choice { kernel, count, is_computed: advantage > 1.0, settling: SETTLING_FRAMES },
            Some(last) => {
                let loss = if last.is_computed { advantage.recip() } else { advantage };
                let changes = loss > if last.settling > 0 { SETTLING_MARGIN } else { MARGIN };
                let settling = if changes { SETTLING_FRAMES } else { last.settling.saturating_sub(1) };
                Choice { kernel, count, is_computed: last.is_computed != changes, settling }
            }
        };
        self.made.push(choice);
        choice.is_computed
    }

    /// How many times faster the kernel is.
    fn advantage(&self, Alternatives { quads, kernel }: &Alternatives) -> f32 {
        self.times.of(quads) / (self.times.of(kernel) + LEAST_SAVING)
    }
}
