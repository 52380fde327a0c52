//! Bending x so that sums land exactly where a mistake of the output stage shows.
//!
//! Random sums seldom meet a tie. So windows that share no input are each given one sum that
//! `requantize`'s own search has found.

use std::cell::OnceCell;
use std::ops::RangeInclusive;

use super::super::solve::Solved;
use super::draft::Draft;
use super::shows;
use crate::num::{Limits, Rng};
use crate::ops::{Operands, RowPart};
use crate::tensor::views;
use crate::verify::mistakes::Mistake;
use crate::{DType, Result, Tensor};

/// The windows of one layer that are steered.
const MAX_WINDOWS: usize = 256;
/// The channels in which a mistake is aimed at, and the aims that one window tries.
const TRIES: usize = 4;

#[derive(Clone, Copy)]
struct Aim {
    mistake: Mistake,
    channel: usize,
    sum: i64,
}

pub(super) struct Steering<'a, 'b> {
    draft: &'a mut Draft<'b>,
    solved: &'a Solved,
    /// For each channel of `solved`, which the layer's repeat.
    candidates: Vec<OnceCell<Vec<Operands>>>,
    /// For each channel, the sums that its weights give with ease.
    reach: Vec<RangeInclusive<i64>>,
}

impl<'a, 'b> Steering<'a, 'b> {
    pub fn new(draft: &'a mut Draft<'b>, solved: &'a Solved) -> Self {
        let (layer, Limits { min, max }) = (draft.layer, draft.x_range());
        // A weight of 1 in the middle of each filter takes up the last of a difference.
        let [output, _, row, column] = layer.weight_steps;
        let middle = layer.axes[0].kernel / 2 * row + layer.axes[1].kernel / 2 * column;
        for channel in (0..layer.outputs).filter(|_| layer.depth() > 1) {
            draft.inputs[1].view_mut::<i8>()[channel * output + middle] = 1;
        }
        let mut ends = vec![[0; 2]; layer.outputs];
        for (index, &w) in draft.inputs[1].view::<i8>().iter().enumerate() {
            let [a, b] = [min, max].map(|x| (x - i64::from(layer.zero_point)) * i64::from(w));
            let [low, high] = &mut ends[draft.channel_of_weight(index)];
            (*low, *high) = (*low + a.min(b), *high + a.max(b));
        }
        let reach = ends.into_iter().map(|[low, high]| low * 2 / 3..=high * 2 / 3).collect();
        Self { draft, solved, candidates: vec![OnceCell::new(); solved.channels()], reach }
    }

    fn candidates(&self, channel: usize) -> &[Operands] {
        let own = channel % self.candidates.len();
        self.candidates[own].get_or_init(|| self.solved.candidates(own))
    }

    /// The sums worth trying that the channel can reach.
    fn reachable(&self, channel: usize) -> impl Iterator<Item = i64> {
        let sums = self.candidates(channel).iter().map(|it| it[0] as i64);
        sums.filter(move |sum| self.reach[channel].contains(sum))
    }

    /// The sum that the search found for a mistake in this channel, however large.
    fn exposure(&self, mistake: Mistake, channel: usize) -> Option<i64> {
        let (own, candidates) = (channel % self.candidates.len(), self.candidates(channel));
        let mut found = self.solved.exposures(own, candidates, |it| it == mistake);
        found.next().map(|it| it.operands[0] as i64)
    }

    /// Where a telling sum is out of every channel's reach, one channel's bias brings it near.
    fn aims(&mut self, open: &[Mistake]) -> Vec<Aim> {
        let (mut aims, mut far) = (Vec::<Aim>::new(), Vec::new());
        let (outputs, solved) = (self.draft.layer.outputs, self.solved);
        for &mistake in open.iter().filter(|&&it| solved.can_show(it)) {
            let aim = |channel: usize| {
                let known = self.exposure(mistake, channel)?;
                let pair = solved.pair(mistake, channel % solved.channels(), RowPart::Body);
                let sum =
                    Some(known).filter(|sum| self.reach[channel].contains(sum)).or_else(|| {
                        self.reachable(channel).find(|&sum| pair.differs_at([sum as f64, 0.0, 0.0]))
                    })?;
                Some(Aim { mistake, channel, sum })
            };
            // The last channels are those of a matrix's tail.
            let before = aims.len();
            aims.extend((0..outputs).rev().filter_map(aim).take(TRIES));
            far.extend((aims.len() == before).then_some(mistake));
        }
        let has_wide_bias =
            self.draft.is_free("bias") && self.draft.params.word("mode") != Some("shift");
        for mistake in far.into_iter().filter(|_| has_wide_bias) {
            let mut idle = (0..outputs).filter(|&it| aims.iter().all(|aim| aim.channel != it));
            let Some((channel, sum)) = idle.find_map(|it| Some((it, self.exposure(mistake, it)?)))
            else {
                continue;
            };
            let bias = self.draft.params.numbers("bias")[channel] as i64;
            self.draft.set("bias", channel, ((bias + sum) as i32).into());
            aims.push(Aim { mistake, channel, sum: 0 });
        }
        aims
    }

    /// Aims at the `open` mistakes, then at any steps of the result. Returns the elements that it
    /// has steered.
    pub fn run(mut self, open: &[Mistake], rng: &mut Rng) -> Result<Vec<usize>> {
        let (mut aims, layer) = (self.aims(open), self.draft.layer);
        let (bound, mut sums) = (self.draft.bind()?, Tensor::zeros(DType::I32, &layer.shape())?);
        let (mut taken, mut steered) = (vec![false; self.draft.inputs[0].len()], Vec::new());
        let (in_group, parts) = (layer.outputs / layer.groups, layer.batch * layer.groups);
        // From the last pixel, which lies in the tail of every width.
        for window in (0..layer.pixels() * parts).rev() {
            let (pixel, part) = (window / parts, window % parts);
            let (image, first) = (part / layer.groups, part % layer.groups * in_group);
            let element = |channel| (image * layer.outputs + channel) * layer.pixels() + pixel;
            if steered.len() == MAX_WINDOWS {
                break;
            } else if layer.total(element(first), |it| it.x.is_some_and(|at| taken[at]).into()) > 0
            {
                continue;
            }
            let telling = aims.iter().copied().filter(|&Aim { mistake, channel, sum }| {
                (first..first + in_group).contains(&channel) && {
                    sums.view_mut::<i32>()[element(channel)] = sum as i32;
                    shows(&bound, mistake, &[sums.as_view()], element(channel))
                }
            });
            let met = telling.take(TRIES).find(|aim| self.steer(element(aim.channel), aim.sum));
            let channel = match met {
                Some(met) => {
                    aims.retain(|aim| aim.mistake != met.mistake);
                    met.channel
                }
                None => {
                    let channel = first + rng.between(0, in_group as i64 - 1) as usize;
                    let sums: Vec<_> = self.reachable(channel).collect();
                    if let Some(&sum) = sums.get(rng.between(0, sums.len() as i64) as usize) {
                        self.steer(element(channel), sum);
                    }
                    channel
                }
            };
            layer.each_term(element(first), |it| it.x.into_iter().for_each(|at| taken[at] = true));
            steered.push(element(channel));
        }
        Ok(steered)
    }

    /// Moves the x of one element toward `target`, each by its weight's share of what is missing,
    /// the largest weights first. Returns whether the sum is exactly that.
    fn steer(&mut self, element: usize, target: i64) -> bool {
        let (layer, range) = (self.draft.layer, self.draft.x_range());
        let inputs = views(&self.draft.inputs);
        let (factors, mut missing) = (layer.factors(&inputs), target - layer.sum(&inputs, element));
        let mut terms = Vec::new();
        layer.each_term(element, |it| {
            terms.extend(it.x.map(|at| (at, factors.x(it), factors.w(it))))
        });
        terms.retain(|&(_, _, w)| w != 0);
        terms.sort_by_key(|&(_, _, w)| -w.abs());
        // The last ones need room to either side.
        for (_, x, w) in terms.iter_mut().rev().take(2) {
            missing += (*x - range.min - 128) * *w;
            *x = range.min + 128;
        }
        let mut squares: i64 = terms.iter().map(|&(_, _, w)| w * w).sum();
        for (at, x, w) in terms {
            let share = (2 * missing * w + squares).div_euclid(2 * squares);
            let moved = (x + share).clamp(range.min, range.max);
            self.draft.inputs[0].bytes_mut()[at] = moved as u8;
            (missing, squares) = (missing - (moved - x) * w, squares - w * w);
        }
        missing == 0
    }
}
