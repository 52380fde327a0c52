//! Laying solved and random inputs out as tensors.

use std::collections::VecDeque;

use super::Request;
use super::plan::{CasePlan, Content};
use super::solve::{Channel, Solved};
use crate::error::bail;
use crate::num::Rng;
use crate::ops::{Bound, Operands, Point, RowPart, Scenario};
use crate::tensor::store_values;
use crate::verify::domain::small_domain;
use crate::verify::mistakes::Mistake;
use crate::{Result, Tensor};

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
struct Queues<'a> {
    body: VecDeque<Operands>,
    tail: VecDeque<Operands>,
    /// For the last element, where every width has its tail.
    last: Option<Operands>,
    candidates: std::slice::Iter<'a, Operands>,
}

impl<'a> Queues<'a> {
    /// Inputs for the `open` mistakes come first, since a short case may have room for no more.
    fn new(channel: &'a Channel, open: &[Mistake]) -> Self {
        let mut queues = Self { candidates: channel.candidates.iter(), ..Self::default() };
        let mut exposures: Vec<_> = channel.exposures.iter().collect();
        exposures.sort_by_key(|exposure| !open.contains(&exposure.mistake));
        for exposure in exposures {
            let queue =
                if exposure.place == RowPart::Tail { &mut queues.tail } else { &mut queues.body };
            if !queue
                .iter()
                .any(|queued| queued.map(f64::to_bits) == exposure.operands.map(f64::to_bits))
            {
                queue.push_back(exposure.operands);
            }
            if matches!(exposure.mistake, Mistake::TailRule(..)) {
                queues.last.get_or_insert(exposure.operands);
            }
        }
        queues
    }

    fn next(&mut self, place: RowPart, last: bool) -> Option<Operands> {
        let queue = if place == RowPart::Tail { &mut self.tail } else { &mut self.body };
        self.last
            .take_if(|_| last)
            .or_else(|| queue.pop_front())
            .or_else(|| self.candidates.next().copied())
    }
}

pub(super) fn fill(
    request: &Request,
    scenario: &Scenario,
    solved: &Solved,
    plan: &CasePlan,
    open: &[Mistake],
    rng: &mut Rng,
) -> Result<Filled> {
    let (op, dtype) = (request.op, scenario.dtype);
    let mut queues: Vec<_> =
        solved.channels.iter().map(|channel| Queues::new(channel, open)).collect();
    let each = match plan.content {
        Content::Solved(Some(length)) => length,
        // Room for all, then a tail of 15 that no solved input of the body is lost to.
        Content::Solved(None) => {
            queues
                .iter()
                .map(|q| q.body.len() + q.candidates.len())
                .max()
                .unwrap_or(0)
                .next_multiple_of(16)
                + 31
        }
        Content::EveryPair => 1 << 16,
        Content::Random | Content::Broadcast => RANDOM_PER_CHANNEL,
    };
    let bound = request.bind(scenario, each)?;
    let mut shapes = op.input_shapes(&bound.shape);
    if plan.content == Content::Broadcast {
        shapes[1] = vec![1];
    }
    let mut inputs =
        shapes.iter().map(|shape| Tensor::zeros(dtype, shape)).collect::<Result<Vec<_>>>()?;
    let repeats: Vec<_> = inputs.iter().map(|input| bound.len() / input.len()).collect();
    let mut pairs = small_domain(dtype, 2).filter(|_| plan.content == Content::EveryPair);

    let (mut chosen, mut previous) = (Vec::new(), [0.0; 3]);
    for index in 0..bound.len() {
        let (channel, place) = (bound.channel_of(index), bound.place_of(index));
        let last =
            if bound.run > 1 { (index + 1) % bound.run == 0 } else { index + 1 == bound.len() };
        let mut tries = 0;
        previous = loop {
            let solved = match plan.content {
                Content::Solved(_) => queues[channel].next(place, last),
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
