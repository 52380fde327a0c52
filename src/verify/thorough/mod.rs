//! The thorough suite of `requantize`, which is built from a coverage model and knows nothing of
//! the catalogue of mistakes.
//!
//! [`plan`] lists the cases, [`aim`] finds each channel's parameters and inputs, and [`coverage`]
//! measures the finished cases without knowing how they were made. All three see a semantics only
//! through its ranges and the steps that its reference takes.

mod aim;
mod count;
mod coverage;
mod examine;
mod factor;
mod patterns;
mod plan;
mod space;
mod stimulus;
mod taps;
#[cfg(test)]
mod tests;

use rayon::prelude::*;

use crate::error::bail;
use crate::num::Rng;
use crate::ops::{Call, Params};
use crate::{DType, Error, Result};
use aim::Lane;
pub use coverage::CoverageBin;
pub(crate) use coverage::measure;
use plan::{Blueprint, Content};
pub(crate) use space::Extras;
use space::Space;
pub(crate) use stimulus::Stimulus;

/// The most elements of a suite, unless another limit is given.
pub(crate) const DEFAULT_ELEMENTS: usize = 2_000_000;

/// The cases of one suite. Each is made when it is asked for, from a seed of its own.
pub(crate) struct ThoroughSuite {
    /// That of the pinned or default mode, then that of shift mode if the suite has it too.
    spaces: Vec<Space>,
    blueprints: Vec<Blueprint>,
    seed: u64,
    /// The limit on elements cost it some.
    pub thinned: bool,
}

impl ThoroughSuite {
    /// The parameters of `call` are pinned. The suite has at most `limit` elements.
    pub fn new(call: &Call, extras: Extras, seed: u64, limit: usize) -> Result<Self> {
        let main = Space::new(&call.semantics, pins(call)?)?;
        let shift_mode = extras.shift_mode.then(|| main.in_shift_mode()).flatten();
        let spaces: Vec<_> = std::iter::once(main).chain(shift_mode).collect();
        let mut blueprints = plan::blueprints(&spaces, extras, &mut Rng::new(seed));
        let thinned = plan::fit(&mut blueprints, spaces[0].channels, limit);
        if blueprints.is_empty() {
            let cause = format!("no case fits in {limit} elements; raise `elements`");
            return Err(Error::new(cause).naming("elements"));
        }
        Ok(Self { spaces, blueprints, seed, thinned })
    }

    pub fn len(&self) -> usize {
        self.blueprints.len()
    }

    pub fn elements(&self) -> usize {
        self.blueprints.iter().map(Blueprint::elements).sum()
    }

    pub fn case(&self, number: usize) -> Result<Stimulus> {
        let blueprint = &self.blueprints[number];
        let (space, [outer, channels, run]) = (&self.spaces[blueprint.space], blueprint.sizes);
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ ((number as u64 + 1) << 32);
        let lane = |channel: usize| {
            Lane::new(space, blueprint, channel, &mut Rng::new(seed ^ channel as u64))
        };
        let mut lanes = (0..channels).into_par_iter().map(lane).collect::<Result<Vec<_>>>()?;
        let rng = &mut Rng::new(!seed);
        if blueprint.content == Content::Twins && space.channels.is_none() {
            aim::make_twins(&mut lanes, rng);
        }
        let input = |index: usize| {
            lanes[index / run % channels].inputs[index / (run * channels) * run + index % run]
        };
        let mut x: Vec<_> = (0..outer * channels * run).map(input).collect();
        if blueprint.content == Content::Repeats {
            repeat_stretches(&mut x, rng);
        }
        let params = space.params(&blueprint.settings, &lanes);
        let mut case = Stimulus::new(blueprint.name.clone(), params, blueprint.sizes, x);
        case.avoid_undefined(&space.semantics).map(|()| case)
    }
}

/// The parameters that `call` pins. The suite lays out its own cases, so `axis` is not among them.
pub(crate) fn pins(call: &Call) -> Result<Params> {
    call.refuse_fixed_inputs("which the suite chooses; only parameters can be pinned")?;
    if call.op().name != "requantize" {
        bail!(Unsupported: "only requantize has a thorough suite and a test protocol, not {}", call.op());
    }
    if let Some(dtype) = call.dtype.filter(|&dtype| dtype != DType::I32) {
        bail!(Unsupported: "the thorough suite and the test protocol have i32 inputs, not {dtype}");
    }
    call.params.refuse_empty_lists()?;
    let pinned = call.params.clone().without("axis");
    if pinned.get("scale").is_none() {
        return Ok(pinned);
    }
    let derived = call.bind_channels(DType::I32)?.derived;
    Ok(match pinned.list_length() {
        _ if derived == Params::default() => pinned,
        Some(_) => pinned.without("scale").overridden_by(&derived),
        None => pinned.without("scale").overridden_by(&derived.of_channel(0)),
    })
}

/// Makes stretches of equal inputs and of zeros, across the ends of rows, for a design that skips
/// work when its input stays the same.
fn repeat_stretches(mut x: &mut [i32], rng: &mut Rng) {
    while !x.is_empty() {
        let stretch;
        (stretch, x) = x.split_at_mut(x.len().min(1 << rng.between(1, 7)));
        match rng.between(0, 3) {
            0 => stretch.fill(0),
            1 => stretch.sort_unstable(),
            _ => stretch.fill(stretch[0]),
        }
    }
}
