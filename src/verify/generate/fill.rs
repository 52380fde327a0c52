//! Laying solved and random inputs out as tensors.

use std::collections::VecDeque;

use rayon::prelude::*;

use super::SuiteRequest;
use super::plan::{CasePlan, Filling};
use super::solve::Solved;
use crate::error::bail;
use crate::num::Rng;
use crate::ops::{Bound, Operands, Point, RowPart, Scenario};
use crate::tensor::store_values;
use crate::verify::domain::small_domain;
use crate::verify::mistakes::Mistake;
use crate::{Control, Result, Tensor};

const RANDOM_PER_CHANNEL: usize = 1024;
/// Random draws that may all be undefined before the parameters are given up on.
const TRIES: usize = 200;

pub(super) struct Filled {
    pub bound: Bound,
    pub inputs: Vec<Tensor>,
    /// The elements worth trying mistakes on: the solved ones, and a few of the others.
    pub chosen: Vec<usize>,
}

/// What is left to place in one channel.
#[derive(Default)]
struct Queues {
    body: VecDeque<Operands>,
    tail: VecDeque<Operands>,
    /// For the last element, where every width has its tail.
    last: Option<Operands>,
    candidates: std::vec::IntoIter<Operands>,
}

impl Queues {
    /// Inputs for the `open` mistakes come first, since a short case may have room for no more.
    /// Those past `room` elements are not looked for, nor is `last` unless the channel `has_last`.
    fn new(solved: &Solved, channel: usize, open: &[Mistake], room: usize, has_last: bool) -> Self {
        let (mut queues, candidates) = (Self::default(), solved.candidates(channel));
        let in_order = |only_tail_rules: bool| {
            let candidates = &candidates;
            [true, false].into_iter().flat_map(move |is_open| {
                solved.exposures(channel, candidates, move |mistake| {
                    open.contains(&mistake) == is_open
                        && (!only_tail_rules || matches!(mistake, Mistake::TailRule(..)))
                })
            })
        };
        if has_last {
            queues.last = in_order(true).next().map(|exposure| exposure.operands);
        }
        for exposure in in_order(false) {
            let queue =
                if exposure.place == RowPart::Tail { &mut queues.tail } else { &mut queues.body };
            if !queue
                .iter()
                .any(|queued| queued.map(f64::to_bits) == exposure.operands.map(f64::to_bits))
            {
                queue.push_back(exposure.operands);
            }
            if queues.body.len() >= room && (queues.tail.len() >= room || !solved.has_tail()) {
                return queues;
            }
        }
        Self { candidates: candidates.into_iter(), ..queues }
    }

    fn next(&mut self, place: RowPart, last: bool) -> Option<Operands> {
        let queue = if place == RowPart::Tail { &mut self.tail } else { &mut self.body };
        self.last.take_if(|_| last).or_else(|| queue.pop_front()).or_else(|| self.candidates.next())
    }
}

pub(super) fn fill(
    request: &SuiteRequest,
    scenario: &Scenario,
    solved: &Solved,
    plan: &CasePlan,
    open: &[Mistake],
    rng: &mut Rng,
    control: Control,
) -> Result<Filled> {
    let (op, dtype) = (request.op, scenario.dtype);
    // The elements of a channel, and of a run of them, where the contents do not decide that.
    let size = match plan.content {
        Filling::Solved(None) if request.shape.is_none() => None,
        Filling::Solved(length) => Some(request.bind(scenario, length.unwrap_or(1))?),
        _ => None,
    };
    let (room, run) = size.map_or((usize::MAX, usize::MAX), |it| (it.len() / it.channels, it.run));
    let channels = if matches!(plan.content, Filling::Solved(_)) { solved.channels() } else { 0 };
    let queue = |channel| {
        control.check()?;
        Ok(Queues::new(solved, channel, open, room, run > 1 || channel + 1 == channels))
    };
    let mut queues = (0..channels).into_par_iter().map(queue).collect::<Result<Vec<_>>>()?;
    let each = match plan.content {
        Filling::Solved(Some(length)) => length,
        // Room for all, then a tail of 15 that no solved input of the body is lost to.
        Filling::Solved(None) => {
            queues
                .iter()
                .map(|q| q.body.len() + q.candidates.len())
                .max()
                .unwrap_or(0)
                .next_multiple_of(16)
                + 31
        }
        Filling::EveryPair => 1 << 16,
        Filling::Random | Filling::Broadcast => RANDOM_PER_CHANNEL,
    };
    let bound = request.bind(scenario, each)?;
    let mut shapes = op.input_shapes(&bound.shape);
    if plan.content == Filling::Broadcast {
        shapes[1] = vec![1];
    }
    let mut inputs =
        shapes.iter().map(|shape| Tensor::zeros(dtype, shape)).collect::<Result<Vec<_>>>()?;
    let repeats: Vec<_> = inputs.iter().map(|input| bound.len() / input.len()).collect();
    let mut pairs = small_domain(dtype, 2).filter(|_| plan.content == Filling::EveryPair);

    let (mut chosen, mut previous) = (Vec::new(), [0.0; 3]);
    for index in 0..bound.len() {
        control.check()?;
        let (channel, place) = (bound.channel_of(index), bound.place_of(index));
        let last =
            if bound.run > 1 { (index + 1) % bound.run == 0 } else { index + 1 == bound.len() };
        let mut tries = 0;
        previous = loop {
            let solved = match plan.content {
                Filling::Solved(_) => queues[channel].next(place, last),
                _ => pairs.as_mut().and_then(Iterator::next),
            };
            let mut operands = solved.unwrap_or_else(|| {
                // Nearer the centre, an input is likelier to be defined.
                let spread = 1.0 - tries as f64 / TRIES as f64;
                tries += 1;
                bound.typical(
                    channel,
                    std::array::from_fn(|i| {
                        if i < repeats.len() { spread * rng.normal() } else { 0.0 }
                    }),
                )
            });
            // An input with fewer elements keeps its value for those that share it.
            for input in (0..repeats.len()).filter(|&input| index % repeats[input] != 0) {
                operands[input] = previous[input];
            }
            match bound.value(&Point::new(operands, channel, place), &mut ()) {
                Ok(_) => {
                    chosen.extend(
                        (solved.is_some() || last || index < RANDOM_PER_CHANNEL).then_some(index),
                    );
                    break operands;
                }
                Err(why) if tries > TRIES => {
                    bail!("no input was found for which these parameters are defined: {}", why.0)
                }
                Err(_) => {}
            }
        };
        for ((input, repeat), value) in inputs.iter_mut().zip(&repeats).zip(previous) {
            store_values(dtype, &[value], &mut input.bytes_mut()[index / repeat * dtype.size()..]);
        }
    }
    Ok(Filled { bound, inputs, chosen })
}
