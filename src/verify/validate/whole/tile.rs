//! The pieces that the compiler cut a layer into, and putting them together again.
//!
//! Two pieces are joined only if each keeps its own operands and results. So whatever comes out is
//! a true case, even where the pieces do not show how they were cut.

use crate::hw::machine::{Mode, Multiplied, Stage, Values, WindowAxis};
use crate::num::{Limits, Rounding};
use crate::ops::{LayerForm, Params, Value};
use crate::vectors::writer::NewCase;
use crate::{Channel, Chip, DType, Result, Tensor};

/// A part of a layer with its results. It has no insertions, and every output that its window gives.
pub(super) struct Tile {
    operands: Multiplied,
    mode: Mode,
    limits: Limits,
    /// One for each output channel.
    channels: Vec<Channel>,
    y: Values,
}

/// `a`, and `b` from position `from` of a dimension on. Any gap between them holds `filler`.
fn overlay(a: &Values, b: &Values, dimension: usize, from: usize, filler: i32) -> Values {
    let mut shape = a.shape;
    shape[dimension] = shape[dimension].max(from + b.shape[dimension]);
    let inner: usize = shape[dimension + 1..].iter().product();
    let [own, others, all] = [a.shape, b.shape, shape].map(|shape| shape[dimension] * inner);
    let mut data = vec![filler; shape.iter().product()];
    for ((to, a), b) in data.chunks_mut(all).zip(a.data.chunks(own)).zip(b.data.chunks(others)) {
        to[..own].copy_from_slice(a);
        to[from * inner..][..others].copy_from_slice(b);
    }
    Values { shape, data }
}

fn append(a: &Values, b: &Values, dimension: usize) -> Values {
    overlay(a, b, dimension, a.shape[dimension], 0)
}

/// Whether the two have the same values where [`overlay`] would lay one over the other.
fn agree(a: &Values, b: &Values, dimension: usize, from: usize) -> bool {
    let inner: usize = a.shape[dimension + 1..].iter().product();
    let [ours, theirs] = [a, b].map(|it| it.data.chunks(it.shape[dimension] * inner));
    ours.zip(theirs).all(|(a, b)| a.iter().skip(from * inner).zip(b).all(|(a, b)| a == b))
}

fn same_but(a: &Values, b: &Values, dimension: usize) -> bool {
    (0..4).all(|at| at == dimension || a.shape[at] == b.shape[at])
}

fn same_kind(a: &Multiplied, b: &Multiplied) -> bool {
    (a.is_matmul, a.signed_input, a.pad) == (b.is_matmul, b.signed_input, b.pad)
}

/// The operands of two instructions, of which the later adds more input channels to the sums.
pub(super) fn chain(earlier: Multiplied, later: &Multiplied) -> Option<Multiplied> {
    let fits = same_kind(&earlier, later)
        && (earlier.axes, earlier.groups, later.groups) == (later.axes, 1, 1)
        && same_but(&earlier.input, &later.input, 1)
        && same_but(&earlier.weights, &later.weights, 1);
    fits.then(|| Multiplied {
        input: append(&earlier.input, &later.input, 1),
        weights: append(&earlier.weights, &later.weights, 1),
        unfinished: later.unfinished,
        ..earlier
    })
}

/// Joins tiles by width, by height and by image, then by output channel, then by group. `shape` is
/// that of the layer's output, if it is known.
pub(super) fn join(mut tiles: Vec<Tile>, shape: Option<[usize; 4]>) -> Vec<Tile> {
    let [_, _, height, width] = shape.unwrap_or([0, 0, usize::MAX, 0]);
    type Way<'a> = &'a dyn Fn(&mut Tile, &Tile) -> bool;
    let ways: [Way; 5] = [
        &|a, b| a.add_pixels(b, 1, width),
        &|a, b| a.add_pixels(b, 0, height),
        &Tile::add_images,
        &Tile::add_outputs,
        &Tile::add_groups,
    ];
    for add in ways {
        for tile in std::mem::take(&mut tiles) {
            let is_like = |it: &&mut Tile| {
                same_kind(&it.operands, &tile.operands)
                    && (it.mode, it.limits) == (tile.mode, tile.limits)
            };
            if !tiles.iter_mut().rev().filter(is_like).any(|earlier| add(earlier, &tile)) {
                tiles.push(tile);
            }
        }
    }
    tiles
}

impl Tile {
    /// Of a matrix product only the first `columns` mean anything, if that is known.
    pub fn new(
        mut operands: Multiplied,
        stage: &Stage,
        mut y: Values,
        columns: Option<usize>,
    ) -> Result<Self, &'static str> {
        let outputs = y.shape[1].min(operands.weights.shape[0]).min(columns.unwrap_or(usize::MAX));
        let [batch, _, height, width] = y.shape;
        y = Values::from_fn([batch, outputs, height, width], |at| y.at(at));
        let weights = &mut operands.weights;
        weights.data.truncate(weights.data.len() / weights.shape[0] * outputs);
        weights.shape[0] = outputs;
        if weights.data.iter().any(|&weight| weight > 127) {
            return Err("its weights are unsigned");
        }
        if matches!(stage.mode, Mode::Shift(it) if it.rounding == Rounding::Floor && it.bits > 0) {
            return Err("its shift rounds down");
        }
        if stage.limits == Limits::of(16, false) {
            return Err("its results are u16");
        }
        // Insertions become part of x, and what no output reads is cut off.
        let (old, pad) = (operands.axes, operands.pad);
        for (axis, outputs) in operands.axes.iter_mut().zip(operands.area) {
            let needed = (outputs - 1) * axis.step + axis.reach();
            let grown = if axis.outputs() > outputs { needed } else { axis.grown() };
            let pad_before = axis.pad_before.min(grown - 1);
            let size = ((axis.size - 1) * axis.spacing + 1).min(grown - pad_before);
            let pad_after = grown - pad_before - size;
            *axis = WindowAxis { size, pad_before, pad_after, spacing: 1, ..*axis };
        }
        let ([n, c, ..], [h, w]) = (operands.input.shape, operands.axes);
        let source = |at: usize, line: usize| {
            let axis = WindowAxis { step: 1, ..old[at] };
            axis.source([h, w][at].pad_before + line, 0)
        };
        operands.input = Values::from_fn([n, c, h.size, w.size], |[n, c, y, x]| {
            source(0, y).zip(source(1, x)).map_or(pad, |(y, x)| operands.input.at([n, c, y, x]))
        });
        let channel = |at: usize| stage.channels[stage.channel_of(at * height * width)];
        let channels = (0..outputs).map(channel).collect();
        Ok(Self { operands, mode: stage.mode, limits: stage.limits, channels, y })
    }

    fn has_filters_of(&self, other: &Self) -> bool {
        let (a, b) = (&self.operands, &other.operands);
        a.groups == b.groups && self.channels == other.channels && a.weights == b.weights
    }

    /// Takes a tile that goes on along an axis, up to `limit` outputs. The two may share outputs.
    fn add_pixels(&mut self, next: &Self, along: usize, limit: usize) -> bool {
        let (a, b, dimension) = (&self.operands, &next.operands, 2 + along);
        let (ours, theirs) = (a.axes[along], b.axes[along]);
        let fits = !a.is_matmul
            && a.axes[1 - along] == b.axes[1 - along]
            && (ours.step, ours.dilation) == (theirs.step, theirs.dilation)
            && same_but(&a.input, &b.input, dimension)
            && self.has_filters_of(next);
        // The output at which the next tile starts, and where its x then starts in ours.
        let place = |first: usize| {
            let from = (first * ours.step + theirs.pad_before).checked_sub(ours.pad_before)?;
            let end = from + theirs.size;
            let holds = (theirs.pad_before == 0 || from == 0)
                && (ours.pad_after == 0 || end == ours.size)
                && end >= ours.size
                && (from < ours.size || first == ours.outputs())
                && (ours.outputs()..=limit).contains(&(first + theirs.outputs()))
                && agree(&self.y, &next.y, dimension, first)
                && agree(&a.input, &b.input, dimension, from);
            holds.then_some((first, from))
        };
        let Some((first, from)) = (1..=ours.outputs()).take_while(|_| fits).find_map(place) else {
            return false;
        };
        self.operands.input = overlay(&a.input, &b.input, dimension, from, a.pad);
        self.operands.axes[along] =
            WindowAxis { size: from + theirs.size, pad_after: theirs.pad_after, ..ours };
        self.y = overlay(&self.y, &next.y, dimension, first, 0);
        true
    }

    fn add_images(&mut self, next: &Self) -> bool {
        let fits = self.operands.axes == next.operands.axes && self.has_filters_of(next);
        if fits {
            self.operands.input = append(&self.operands.input, &next.operands.input, 0);
            self.y = append(&self.y, &next.y, 0);
        }
        fits
    }

    fn add_filters(&mut self, next: &Self) {
        self.operands.weights = append(&self.operands.weights, &next.operands.weights, 0);
        self.channels.extend(&next.channels);
        self.y = append(&self.y, &next.y, 1);
    }

    fn add_outputs(&mut self, next: &Self) -> bool {
        let (a, b) = (&self.operands, &next.operands);
        let fits = (a.axes, a.groups, b.groups) == (b.axes, 1, 1) && a.input == b.input;
        if fits {
            self.add_filters(next);
        }
        fits
    }

    fn add_groups(&mut self, next: &Self) -> bool {
        let (a, b) = (&self.operands, &next.operands);
        let group = |it: &Multiplied| [it.weights.shape[0] / it.groups, it.weights.shape[1]];
        let fits = !a.is_matmul
            && (a.axes, group(a)) == (b.axes, group(b))
            && same_but(&a.input, &b.input, 1);
        if fits {
            self.operands.input = append(&a.input, &b.input, 1);
            self.operands.groups += b.groups;
            self.add_filters(next);
        }
        fits
    }

    pub fn case(&self, name: String, chip: Chip) -> Result<NewCase> {
        let Multiplied { input, weights, groups, axes: [h, w], .. } = &self.operands;
        // The chip multiplies its pad value too, which a zero point and a larger bias come to.
        let zero_point = if self.operands.is_matmul { 0 } else { self.operands.pad };
        let filters = weights.data.chunks(weights.data.len() / weights.shape[0]);
        let biases = self.channels.iter().zip(filters).map(|(channel, filter)| {
            filter.iter().fold(channel.bias, |bias, weight| bias.wrapping_add(weight * zero_point))
        });
        let output = match (self.limits.min, self.limits.max) {
            (0, _) => DType::U8,
            (_, 127) => DType::I8,
            _ => DType::I16,
        };
        let (params, relu) = match self.mode {
            Mode::Qdm { relu } => {
                let params = (Params::default().with("mode", Value::Word("qdm")))
                    .with_list("multiplier", self.channels.iter().map(|it| it.multiplier))
                    .with_list("rshift", self.channels.iter().map(|it| it.rshift));
                (params, relu)
            }
            Mode::Shift(shift) => {
                let params = Params::default().with("mode", Value::Word("shift"));
                (params.with_number("rshift", shift.bits), shift.relu)
            }
        };
        let mut params = (params.with_list("bias", biases))
            .with("relu", Value::Flag(relu))
            .with("output", Value::Word(output.name()))
            .with_number("x_zero_point", zero_point);

        let dtype = if self.operands.signed_input { DType::I8 } else { DType::U8 };
        let (form, rank, filters) = if self.operands.is_matmul {
            let [n, k, ..] = weights.shape;
            (
                LayerForm::Matmul,
                2,
                &Values::from_fn([k, n, 1, 1], |[k, n, ..]| weights.at([n, k, 0, 0])),
            )
        } else {
            let pad = [h.pad_before, w.pad_before, h.pad_after, w.pad_after];
            params = (params.with_list("pad", pad.map(|it| it as f64)))
                .with_list("stride", [h.step, w.step].map(|it| it as f64))
                .with_list("dilation", [h.dilation, w.dilation].map(|it| it as f64))
                .with_number("groups", *groups as f64);
            (LayerForm::Conv2d, 4, weights)
        };
        let tensor = |values: &Values, dtype| {
            Tensor::from_fn(dtype, &values.shape[..rank], |at| values.data[at].into())
        };
        let inputs = vec![tensor(input, dtype)?, tensor(filters, DType::I8)?];
        let semantics = form.op().semantics_named(chip.name())?;
        let shapes: Vec<_> = inputs.iter().map(|input| input.shape().to_vec()).collect();
        semantics.bind_inputs(&params, dtype, &shapes)?;
        Ok(NewCase { name, semantics, params, inputs, expected: vec![tensor(&self.y, output)?] })
    }
}
