//! What is compared, and on which inputs.

use super::tally::Sample;
use super::{DiffExample, DiffOptions};
use crate::error::bail;
use crate::ops::{Argument, Bound, Call, Op, Point, Witness};
use crate::simd::Level;
use crate::tensor::views;
use crate::vectors::writer::NewCase;
use crate::verify::calls::{add_new, levels, same_inputs};
use crate::verify::domain::Axis;
use crate::{DType, Error, ErrorKind, Result, Tensor, Warning};

const MAX_INPUTS: u64 = 1 << 32;
const MAX_EXAMPLES: usize = 1000;

pub(super) struct DiffPlan {
    pub op: &'static Op,
    sides: [Call; 2],
    pub dtype: DType,
    /// The values of each input.
    pub axes: Vec<Axis>,
    pub channels: usize,
    /// The inputs of one channel.
    pub each: u64,
    /// Visit every input, and hold the kernels of these levels against the references.
    pub brute_force: Option<Vec<Level>>,
    pub examples: usize,
    /// About the parameters of every channel.
    pub warnings: Vec<Warning>,
}

impl DiffPlan {
    pub fn new(sides: [Call; 2], options: &DiffOptions) -> Result<Self> {
        let first = same_inputs(&sides)?;
        if let [Some(a), Some(b)] = sides.each_ref().map(Call::stage) {
            first.refuse_fixed_inputs("but diff takes a layer's output stage, over every sum")?;
            let [ours, theirs] = sides.each_ref().map(|it| it.op().with_defaults(&it.params));
            let mut own = first.op().param_names().filter(|name| a.op().param(name).is_err());
            if let Some(name) = own.find(|name| ours.numbers(name) != theirs.numbers(name)) {
                bail!(
                    "diff gives both sides the same sums, so `{name}` cannot differ between them"
                );
            }
            return Self::new([a, b], options);
        }
        if options.examples > MAX_EXAMPLES {
            let cause = format!("`examples` is past the limit of {MAX_EXAMPLES}");
            return Err(Error::new(cause).naming("examples").of_kind(ErrorKind::Limit));
        }
        if options.range.is_some() && first.fixed[0].is_some() {
            let cause = format!(
                "`range` is for `{}`, which is fixed already; drop one",
                first.op().inputs[0]
            );
            return Err(Error::new(cause).naming("range"));
        }
        let takes = |dtype| sides.iter().try_for_each(|side| side.bind_channels(dtype).map(drop));
        first.with_type(takes, |dtype| Self::in_type(&sides, options, dtype))
    }

    fn in_type(sides: &[Call; 2], options: &DiffOptions, dtype: DType) -> Result<Self> {
        let op = sides[0].op();
        if dtype == DType::F64 {
            bail!(Limit: "{op} has 2^64 inputs, and diff covers at most 2^32");
        }
        let axis = |input| match (sides[0].fixed_input(input, dtype)?, &options.range) {
            (Some(value), _) => Ok(Axis::only(dtype, value)),
            (None, Some(ends)) if input == 0 => {
                between(ends, dtype).map_err(|error| error.about("`range`").naming("range"))
            }
            _ => Ok(Axis::whole(dtype)),
        };
        let axes = (0..op.inputs.len()).map(axis).collect::<Result<Vec<_>>>()?;

        let channels = sides.iter().find_map(|side| side.params.list_length()).unwrap_or(1);
        let bind = |Call { semantics, params, .. }: &Call| {
            let shape = params
                .list_length()
                .map_or_else(|| op.shape_for(params, 1, 1), |_| params.shape_for(channels, 1));
            semantics.bind(params, dtype, &shape)
        };
        let (a, b) = (bind(&sides[0])?, bind(&sides[1])?);
        if a.output_types != b.output_types {
            bail!("the two sides give different types, which cannot be compared");
        }
        let mut warnings = a.warnings;
        add_new(&mut warnings, b.warnings);

        let count = axes.iter().try_fold(1u64, |count, axis| count.checked_mul(axis.count()));
        let Some(each @ ..=MAX_INPUTS) = count else {
            let fixed: Vec<_> = op.inputs[1..].iter().map(|it| format!("`param` {it}=1")).collect();
            let cause = format!(
                "{op} in {dtype} has more than 2^32 inputs; fix all but one, as in {}",
                fixed.join(" ")
            );
            return Err(Error::new(cause).naming("param").of_kind(ErrorKind::Limit));
        };
        let brute_force =
            options.brute_force.then(|| levels(options.isas.as_deref())).transpose()?;
        let (sides, examples) = (sides.clone(), options.examples);
        Ok(Self { op, sides, dtype, axes, channels, each, brute_force, examples, warnings })
    }

    pub fn name(&self, side: usize) -> &str {
        self.sides[side].semantics.name()
    }

    /// Each side's reference for one channel alone, on a row of `length` elements.
    pub fn bind_both(&self, channel: usize, length: usize) -> Result<[Bound; 2]> {
        let bind = |side: &Call| {
            let params = side.params.of_channel(channel);
            side.semantics.bind(&params, self.dtype, &self.op.shape_for(&params, 1, length))
        };
        Ok([bind(&self.sides[0])?, bind(&self.sides[1])?])
    }

    pub fn explain(&self, Sample { channel, operands, place }: Sample) -> Result<DiffExample> {
        let (bounds, at) = (self.bind_both(channel, 1)?, Point::new(operands, 0, place));
        let steps = [0, 1].map(|side| Witness::new(self.op, self.name(side), &bounds[side], &at));
        Ok(DiffExample { channel, steps, at })
    }

    /// The examples as cases, one for each semantics, that expect what it gives.
    pub fn cases<'a>(
        &self,
        examples: impl Iterator<Item = &'a DiffExample>,
    ) -> Result<Vec<NewCase>> {
        // A row of 17 has a body and a tail in every semantics.
        let length = if super::places(&self.bind_both(0, 1)?).len() > 1 { 17 } else { 1 };
        let mut cases = Vec::new();
        for (example, number) in examples.zip(1..) {
            let bounds = self.bind_both(example.channel, length)?;
            for ((side, bound), letter) in self.sides.iter().zip(&bounds).zip(['a', 'b']) {
                let inputs = (self.op.input_shapes(&bound.shape).iter().zip(example.at.operands))
                    .map(|(shape, value)| Tensor::from_fn(self.dtype, shape, |_| value))
                    .collect::<Result<Vec<_>>>()?;
                let mut expected = bound.blank_outputs()?;
                if bound.reference(&views(&inputs), &mut expected).is_none() {
                    let (semantics, params) =
                        (side.semantics.clone(), side.params.of_channel(example.channel));
                    let name = format!("example-{number}{letter}-{semantics}");
                    cases.push(NewCase { name, semantics, params, inputs, expected });
                }
            }
        }
        Ok(cases)
    }
}

fn between([min, max]: &[Argument; 2], dtype: DType) -> Result<Axis> {
    match (min.number(dtype)?, max.number(dtype)?) {
        (min, max) if min <= max => Ok(Axis::between(dtype, min, max)),
        (min, max) => bail!("{} is not at or below {}", dtype.format(min), dtype.format(max)),
    }
}
