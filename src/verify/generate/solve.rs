//! Solving for the inputs that matter in each channel of a scenario.
//!
//! A layer can have thousands of channels and room for one input in each. So channels with equal
//! parameters share their searches, and an input that shows a mistake is looked for on demand.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::SuiteRequest;
use crate::num::{Limits, Rng};
use crate::ops::{Bound, Operands, Params, Point, RowPart, Scenario};
use crate::verify::domain::{Axis, Found, VariantPair, centre, first_found, small_domain};
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::{Control, DType, Result};

/// A result has 255 steps. The rest is for the pieces that wrapping adds.
const MAX_BOUNDARIES: usize = 600;

/// An input that shows a mistake.
#[derive(Clone, Copy)]
pub(super) struct Exposure {
    pub mistake: Mistake,
    pub place: RowPart,
    pub operands: Operands,
}

/// Where the result of a stepwise reference changes, as numbers on its [`Axis`].
#[derive(Default)]
struct Boundaries {
    /// The lowest and the highest step, where the result starts to saturate.
    outermost: Vec<u64>,
    all: Vec<u64>,
}

pub(super) struct Solved {
    pub mistakes: Vec<Mistake>,
    bound: Bound,
    inputs: usize,
    seed: u64,
    /// For each channel, the first that has the same candidates and results, mistaken ones too.
    twins: Vec<usize>,
    /// Of the channels that are their own twins.
    boundaries: HashMap<usize, Boundaries>,
    /// The first candidate that shows a mistake: by channel, then mistake, then place.
    shown: Vec<OnceLock<Option<u32>>>,
    /// For each mistake that no candidate shows, what a search of the whole domain found, and in
    /// which channel.
    searches: Vec<(Found, Option<(usize, Exposure)>)>,
}

impl Solved {
    pub fn new(
        request: &SuiteRequest,
        scenario: &Scenario,
        rng: &mut Rng,
        control: Control,
    ) -> Result<Self> {
        let bound = request.bind(scenario, 1)?;
        let (mistakes, twins) = (Mistake::possible_in(&bound), twins(&bound, &scenario.params));
        let distinct: Vec<_> = (0..bound.channels).filter(|&it| twins[it] == it).collect();
        let limits = scenario.params.limits()?;
        let bisect =
            |&channel: &usize| control.check().map(|()| (channel, bisect(&bound, channel, limits)));
        let mut solved = Self {
            boundaries: distinct.par_iter().map(bisect).collect::<Result<_>>()?,
            shown: vec![OnceLock::new(); bound.channels * mistakes.len() * bound.places.len()],
            inputs: request.op.inputs.len(),
            seed: u64::from(rng.word()) << 32,
            searches: Vec::new(),
            mistakes,
            twins,
            bound,
        };
        let search = |mistake| solved.search(mistake, &distinct, control);
        solved.searches = (0..solved.mistakes.len()).into_par_iter().map(search).collect();
        control.check().map(|()| solved)
    }

    pub fn channels(&self) -> usize {
        self.bound.channels
    }

    /// Whether the semantics treats the end of a row differently.
    pub fn has_tail(&self) -> bool {
        self.bound.places.contains(&RowPart::Tail)
    }

    /// `None` if the mistake cannot be made in this scenario's steps.
    pub fn search_for(&self, mistake: Mistake) -> Option<Found> {
        self.mistakes.iter().position(|&known| known == mistake).map(|at| self.searches[at].0)
    }

    pub fn can_show(&self, mistake: Mistake) -> bool {
        matches!(self.search_for(mistake), Some(Found::At(_)))
    }

    /// The inputs that show the `wanted` mistakes in a channel with these `candidates`. Each is
    /// looked for only when it is asked for.
    pub fn exposures<'a>(
        &'a self,
        channel: usize,
        candidates: &'a [Operands],
        wanted: impl Fn(Mistake) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Exposure> + 'a {
        let among_candidates = (0..self.mistakes.len())
            .filter(move |&mistake| wanted(self.mistakes[mistake]))
            .flat_map(move |mistake| self.expose(channel, mistake, candidates));
        let searched = (self.searches.iter().filter_map(|search| search.1))
            .filter(move |(found_in, it)| *found_in == channel && wanted(it.mistake));
        among_candidates.chain(searched.map(|(_, exposure)| exposure))
    }

    pub fn pair(&self, mistake: Mistake, channel: usize, place: RowPart) -> VariantPair<'_> {
        let wrong = Variant::wrong(&self.bound, mistake);
        VariantPair { variants: [Variant::right(&self.bound), wrong], channel, place }
    }

    /// For each place, the first of a channel's `candidates` that shows a mistake there.
    fn expose<'a>(
        &'a self,
        channel: usize,
        mistake: usize,
        candidates: &'a [Operands],
    ) -> impl Iterator<Item = Exposure> + 'a {
        let places = self.bound.places;
        places.iter().enumerate().filter_map(move |(at, &place)| {
            let slot = |it| &self.shown[(it * self.mistakes.len() + mistake) * places.len() + at];
            let first_among = |channel, candidates: &[Operands]| {
                let pair = self.pair(self.mistakes[mistake], channel, place);
                candidates.iter().position(|&it| pair.differs_at(it)).map(|it| it as u32)
            };
            // A twin has the same candidates in another order, so if none of its shows, none does.
            let twin = self.twins[channel];
            if twin != channel {
                (*slot(twin).get_or_init(|| first_among(twin, &self.candidates(twin))))?;
            }
            let first = (*slot(channel).get_or_init(|| first_among(channel, candidates)))?;
            Some(Exposure {
                mistake: self.mistakes[mistake],
                place,
                operands: candidates[first as usize],
            })
        })
    }

    /// Where no candidate of any channel shows a mistake, the whole domain is searched.
    fn search(
        &self,
        mistake: usize,
        distinct: &[usize],
        control: Control,
    ) -> (Found, Option<(usize, Exposure)>) {
        let mut channels = distinct.iter().copied().take_while(|_| control.check().is_ok());
        let spots = channels.clone().flat_map(|it| self.bound.places.iter().map(move |&p| (it, p)));
        if let Some(known) =
            channels.find_map(|it| self.expose(it, mistake, &self.candidates(it)).next())
        {
            return (Found::At(known.operands), None);
        }
        let search = |(channel, place)| {
            (
                (channel, place),
                self.pair(self.mistakes[mistake], channel, place).find_difference(self.inputs),
            )
        };
        match first_found(spots.map(search)) {
            Ok(((channel, place), operands)) => {
                let exposure = Exposure { mistake: self.mistakes[mistake], place, operands };
                (Found::At(operands), Some((channel, exposure)))
            }
            Err(none) => (none, None),
        }
    }

    /// The inputs worth trying in a channel, the most telling first.
    pub fn candidates(&self, channel: usize) -> Vec<Operands> {
        let (bound, rng) = (&self.bound, &mut Rng::new(self.seed | channel as u64));
        let alone = |x| [x, 0.0, 0.0];
        let (mut first, mut rest) = (Vec::new(), bound.edges(channel, rng));
        if bound.stepwise {
            let Boundaries { outermost, all } = &self.boundaries[&self.twins[channel]];
            let (axis, mut all) = (Axis::whole(bound.dtype), all.clone());
            let sides = |&number: &u64| [number, number + 1].map(|n| alone(axis.value(n)));
            first.extend(outermost.iter().flat_map(sides));
            first.extend(extremes(bound.dtype).into_iter().map(alone));
            rng.shuffle(&mut all);
            first.extend(all.iter().flat_map(sides));
        } else if let Some(all) = small_domain(bound.dtype, self.inputs) {
            if self.inputs == 1 {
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
        first.extend(rest);
        let mut seen = std::collections::HashSet::with_capacity(first.len());
        first.retain(|operands| seen.insert(operands.map(f64::to_bits)));
        first
    }
}

/// For each channel, the first with the same parameters and the same neighbours' parameters.
fn twins(bound: &Bound, params: &Params) -> Vec<usize> {
    let (channels, mut firsts) = (bound.channels, HashMap::new());
    let twin = |channel: usize| {
        // Edges are drawn anew for each channel.
        if !bound.edges(channel, &mut Rng::new(0)).is_empty() {
            return channel;
        }
        let around = [channel + channels - 1, channel, channel + 1].map(|it| it % channels);
        let values = params.lists().flat_map(|(_, list)| around.map(|it| list[it].to_bits()));
        *firsts.entry(values.collect::<Vec<_>>()).or_insert(channel)
    };
    (0..channels).map(twin).collect()
}

fn bisect(bound: &Bound, channel: usize, limits: Limits) -> Boundaries {
    if !bound.stepwise {
        return Boundaries::default();
    }
    let probe = |x| Variant::right(bound).probe(&Point::new([x, 0.0, 0.0], channel, RowPart::Body));
    let (mut all, mut by_result) = (Vec::new(), Vec::new());
    let axis = Axis::whole(bound.dtype);
    let _ = axis.changes(centre(bound, channel), probe, |number, before, after| {
        all.push(number);
        if let (Ok([before, _]), Ok([after, _])) = (before.outcome, after.outcome) {
            by_result.extend((before != after).then_some(((before + after) as i64, number)));
        }
        if all.len() < MAX_BOUNDARIES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    let ends = [by_result.iter().min(), by_result.iter().max()];
    let mut outermost: Vec<_> = ends.into_iter().flatten().map(|step| step.1).collect();
    // A wide result has too many steps for that search to reach its limits.
    if bound.output_types[0].size() > 1 {
        let coarse = |x| {
            let mut probe = probe(x);
            let at_limit = |y: f64| y == limits.min as f64 || y == limits.max as f64;
            probe.outcome = probe.outcome.map(|[y, _]| [if at_limit(y) { y } else { 0.5 }, 0.0]);
            probe
        };
        let _ = axis.changes(centre(bound, channel), coarse, |number, _, _| {
            outermost.push(number);
            if outermost.len() < 16 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    }
    Boundaries { outermost, all }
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
