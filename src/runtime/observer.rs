//! Watching a run, and changing one. The two are kept apart: an observer cannot alter a result.

use super::memory::{LOCAL, Memories, Touch};
use crate::hw::machine::Accumulators;

/// Something that watches an inference, step by step. A step is one instruction or CPU routine.
///
/// It sees what the plain executor would show, whichever executor runs.
/// [`LayerCapture::observer`](super::LayerCapture::observer) gives one that collects layers.
pub trait Observer {
    /// What it wants to be told about the step at `position`, beyond memory.
    fn needs(&self, _position: usize) -> Needs {
        Needs::default()
    }

    /// Called before each step, and once more after the last.
    fn reached(&mut self, _now: &Moment<'_>) {}

    /// Called after each step, with the position that [`reached`](Self::reached) had before it.
    fn stepped(&mut self, _now: &Moment<'_>) {}
}

/// The facts about a step that cost time to gather.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    pub(crate) accumulators: bool,
    pub(crate) touches: bool,
}

impl Needs {
    /// Asks for [`Moment::accumulators`].
    pub const ACCUMULATORS: Self = Self { accumulators: true, touches: false };
    pub(crate) const TOUCHES: Self = Self { accumulators: false, touches: true };

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            accumulators: self.accumulators || other.accumulators,
            touches: self.touches || other.touches,
        }
    }
}

/// A run as it stands before or after a step.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub(crate) position: usize,
    pub(crate) memories: &'a Memories,
    /// If some observer needs them. A step that will fault touches nothing.
    pub(crate) touches: &'a [Touch],
    pub(crate) accumulators: Option<&'a Accumulators>,
}

impl Moment<'_> {
    /// How many steps came before this one.
    pub fn position(&self) -> usize {
        self.position
    }

    /// Local memory, lane after lane, 32 KiB each.
    pub fn local_memory(&self) -> &[u8] {
        self.memories.bytes(LOCAL)
    }

    /// After a step that has an integer output stage: the sums that went into it, without the
    /// bias, in n, c, h, w order. They are kept only where an observer [needs](Needs) them.
    pub fn accumulators(&self) -> Option<&[i32]> {
        self.accumulators.map(|held| &held.sums[..])
    }
}

/// Something that changes memory between steps, such as a layer's replacement or a poison.
pub(crate) trait Intervention {
    /// Called before each step and after the last, ahead of the observers.
    fn apply(&mut self, position: usize, memories: &mut Memories);
}
