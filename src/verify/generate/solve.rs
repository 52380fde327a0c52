//! Solving for the inputs that matter in each channel of a scenario.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::Request;
use crate::num::Rng;
use crate::ops::{Bound, Operands, Point, RowPart, Scenario};
use crate::verify::domain::{Axis, Found, Pair, centre, first_found, small_domain};
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::{DType, Result};

/// A result has 255 steps. The rest is for the pieces that wrapping adds.
const MAX_BOUNDARIES: usize = 600;

/// An input that shows a mistake.
pub(super) struct Exposure {
    pub mistake: Mistake,
    pub place: RowPart,
    pub operands: Operands,
}

pub(super) struct Channel {
    /// The most telling first.
    pub candidates: Vec<Operands>,
    pub exposures: Vec<Exposure>,
}

pub(super) struct Solved {
    pub mistakes: Vec<Mistake>,
    pub channels: Vec<Channel>,
    /// What the search found for each mistake.
    searches: Vec<Found>,
}

impl Solved {
    pub fn new(request: &Request, scenario: &Scenario, rng: &mut Rng) -> Result<Self> {
        let (bound, inputs) = (&request.bind(scenario, 1)?, request.op.inputs.len());
        let mistakes = Mistake::possible_in(bound);
        let pair = |mistake, channel, place| Pair {
            variants: [Variant::right(bound), Variant::wrong(bound, mistake)],
            channel,
            place,
        };
        let seed = u64::from(rng.word()) << 32;
        let solve = |channel| {
            let candidates =
                candidates(bound, inputs, channel, &mut Rng::new(seed | channel as u64));
            let expose = |mistake, place| {
                let operands = *candidates
                    .iter()
                    .find(|&&operands| pair(mistake, channel, place).differs_at(operands))?;
                Some(Exposure { mistake, place, operands })
            };
            let exposures = mistakes
                .iter()
                .flat_map(|&m| bound.places.iter().filter_map(move |&place| expose(m, place)));
            Channel { exposures: exposures.collect(), candidates }
        };
        let mut channels: Vec<_> = (0..bound.channels).into_par_iter().map(solve).collect();

        // Where no candidate shows a mistake, the whole domain is searched.
        let search = |&mistake: &Mistake| {
            let known = channels
                .iter()
                .flat_map(|channel| &channel.exposures)
                .find(|e| e.mistake == mistake);
            let spots = (0..bound.channels)
                .flat_map(|channel| bound.places.iter().map(move |&place| (channel, place)));
            match known {
                Some(exposure) => Ok((None, exposure.operands)),
                None => first_found(spots.map(|(c, place)| {
                    (Some((c, place)), pair(mistake, c, place).find_difference(inputs))
                })),
            }
        };
        let results: Vec<_> = mistakes.par_iter().map(search).collect();
        for (&mistake, result) in mistakes.iter().zip(&results) {
            if let Ok((Some((channel, place)), operands)) = *result {
                channels[channel].exposures.push(Exposure { mistake, place, operands });
            }
        }
        let searches = results
            .into_iter()
            .map(|result| result.map_or_else(|none| none, |(_, at)| Found::At(at)))
            .collect();
        Ok(Self { mistakes, channels, searches })
    }

    /// `None` if the mistake cannot be made in this scenario's steps.
    pub fn search_for(&self, mistake: Mistake) -> Option<Found> {
        self.mistakes.iter().position(|&known| known == mistake).map(|at| self.searches[at])
    }
}

/// The ends of a type, and the values around which narrower or float arithmetic goes wrong.
fn extremes(dtype: DType) -> Vec<f64> {
    let Some(limits) = dtype.limits() else {
        let magnitudes = [
            0.0,
            1e-45,
            f32::MIN_POSITIVE,
            0.5f32.next_down(),
            8388609.0,
            2147483520.0,
            2147483648.0,
            f32::MAX,
            f32::INFINITY,
        ];
        return magnitudes
            .into_iter()
            .flat_map(|m| [m, -m])
            .chain([f32::NAN])
            .map(f64::from)
            .collect();
    };
    let around =
        [0, 15, 16, 24, 30].into_iter().flat_map(|bit| [-1, 0, 1].map(|step| (1i64 << bit) + step));
    let values = [limits.min, limits.max, limits.min + 1, limits.max - 1]
        .into_iter()
        .chain(around.flat_map(|v| [v, -v]));
    values.filter(|&value| limits.contains(value)).map(|value| value as f64).collect()
}

fn candidates(bound: &Bound, inputs: usize, channel: usize, rng: &mut Rng) -> Vec<Operands> {
    let alone = |x| [x, 0.0, 0.0];
    let (mut first, mut rest): (Vec<Operands>, Vec<Operands>) =
        (Vec::new(), bound.edges(channel, rng));
    if bound.stepwise {
        let (axis, mut numbers) = (Axis::whole(bound.dtype), Vec::new());
        let probe = |x| Variant::right(bound).probe(&Point::new(alone(x), channel, RowPart::Body));
        let mut by_result = Vec::new();
        let _ = axis.changes(centre(bound, channel), probe, |number, before, after| {
            numbers.push(number);
            if let (Ok([before, _]), Ok([after, _])) = (before.outcome, after.outcome) {
                by_result.extend((before != after).then_some(((before + after) as i64, number)));
            }
            if numbers.len() < MAX_BOUNDARIES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let sides = |number: u64| [number, number + 1].map(|n| alone(axis.value(n)));
        // The lowest and the highest step are where the result starts to saturate.
        first.extend(
            [by_result.iter().min(), by_result.iter().max()]
                .into_iter()
                .flatten()
                .flat_map(|step| sides(step.1)),
        );
        first.extend(extremes(bound.dtype).into_iter().map(alone));
        rng.shuffle(&mut numbers);
        first.extend(numbers.into_iter().flat_map(sides));
    } else if let Some(all) = small_domain(bound.dtype, inputs) {
        if inputs == 1 {
            rest.extend(all.map(|operands| alone(operands[0])));
        } else {
            let [a, b, _] = bound.typical(channel, [0.0; 3]);
            let near = |zero: f64| {
                [zero - 1.0, zero, zero + 1.0]
                    .into_iter()
                    .filter(|&v| bound.dtype.holds(v))
                    .chain(extremes(bound.dtype))
            };
            rest.extend(near(a).flat_map(|a| near(b).map(move |b| [a, b, 0.0])));
        }
    }
    rng.shuffle(&mut rest);
    let mut seen = std::collections::HashSet::new();
    first
        .into_iter()
        .chain(rest)
        .filter(|operands| seen.insert(operands.map(f64::to_bits)))
        .collect()
}
