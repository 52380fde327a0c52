//! A whole suite as two flat files, with a line for each element.

use std::fmt::Write;

use super::{Destination, Exported};
use crate::error::bail;
use crate::ops::{Op, Param, ParamType};
use crate::{DType, Error, Result, Tensor};

#[derive(Default)]
pub(super) struct Stream {
    op: Option<&'static Op>,
    stimulus: String,
    /// The outputs of each case. They are written last, as wide as the widest.
    expected: Vec<Vec<Tensor>>,
    pub elements: usize,
}

/// An integer is extended to 64 bits, and a float is its bits.
fn bits(dtype: DType, value: f64) -> u64 {
    match dtype {
        DType::F64 => value.to_bits(),
        DType::F32 => (value as f32).to_bits().into(),
        DType::Bf16 => ((value as f32).to_bits() >> 16).into(),
        _ => value as i64 as u64,
    }
}

/// A float is taken from its bytes, so that a NaN keeps them.
fn element_bits(tensor: &Tensor, index: usize) -> u64 {
    let (dtype, size) = (tensor.dtype(), tensor.dtype().size());
    if !dtype.is_float() {
        return bits(dtype, tensor.value(index));
    }
    let bytes = &tensor.bytes()[index * size..][..size];
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Every word of the stimulus has 32 bits, unless it is an `f64`.
fn word(dtype: DType, bits: u64) -> u64 {
    if dtype == DType::F64 { bits } else { bits & u64::from(u32::MAX) }
}

fn columns(op: &Op) -> impl Iterator<Item = &Param> {
    op.params.iter().filter(|param| param.name != "axis")
}

/// A parameter's word in one channel. One that is absent gets the value that has no effect.
fn setting(case: &Exported, param: &Param, channel: usize) -> u64 {
    let (params, dtype) = (&case.params, param.kind.dtype().unwrap_or(DType::U32));
    let value = params.at(param.name, channel).unwrap_or_else(|| match param.kind {
        ParamType::Word(words) => {
            words.iter().position(|it| Some(it[0]) == params.word(param.name)).unwrap_or(0) as f64
        }
        ParamType::Flag => params.flag(param.name).into(),
        ParamType::Level(end) => end(params.output_range()) as f64,
        ParamType::Multiplier => 1.0,
        _ => 0.0,
    });
    word(dtype, bits(dtype, value))
}

impl Stream {
    pub fn add(&mut self, case: &Exported) -> Result<()> {
        let op = *self.op.get_or_insert(case.op);
        if !case.op.is_arithmetic() || case.op.layer_form().is_some() {
            bail!(Unsupported: "{} has no line for each element; export it to memh", case.op);
        }
        if op != case.op {
            let cause = format!(
                "a stream has one op, but {} follows {op}; choose the cases with `filter`",
                case.op
            );
            return Err(Error::new(cause).naming("filter"));
        }
        let (elements, types) = (case.elements(), op.arithmetic()?.types);
        let dtype = types.iter().position(|&it| it == case.inputs[0].1.dtype()).unwrap_or(0);
        let ending = |channel| {
            let words = columns(op).map(|param| format!(" {:x}", setting(case, param, channel)));
            format!("{dtype:x}{}\n", words.collect::<String>())
        };
        let endings: Vec<_> = (0..case.channels).map(ending).collect();
        for index in 0..elements {
            for (_, input) in &case.inputs {
                // A smaller input gives each of its values to several elements in a row.
                let bits = element_bits(input, index / (elements / input.len()));
                write!(self.stimulus, "{:x} ", word(input.dtype(), bits)).map_err(Error::new)?;
            }
            self.stimulus += &endings[index / case.run % case.channels];
        }
        self.elements += elements;
        self.expected.push(case.expected.iter().map(|&(_, tensor)| tensor.clone()).collect());
        Ok(())
    }

    pub fn finish(&self, to: &mut dyn Destination) -> Result<()> {
        let Some(op) = self.op.filter(|_| self.elements > 0) else {
            bail!("no case has elements, so a test bench would pass on nothing");
        };
        let sizes = self.expected.iter().flatten().map(|tensor| tensor.dtype().size());
        let (digits, mut expected) = (2 * sizes.max().unwrap_or(1), String::new());
        for outputs in &self.expected {
            for index in 0..outputs[0].len() {
                for (output, tensor) in (1..).zip(outputs) {
                    let word = element_bits(tensor, index) & u64::MAX >> (64 - 4 * digits);
                    let end = if output == outputs.len() { '\n' } else { ' ' };
                    write!(expected, "{word:0digits$x}{end}").map_err(Error::new)?;
                }
            }
        }
        to.add_text("stimulus.memh".as_ref(), &self.stimulus)?;
        to.add_text("expected.memh".as_ref(), &expected)?;
        to.add_text("stream.vh".as_ref(), &self.header(op, 4 * digits)?)
    }

    fn header(&self, op: &Op, result_bits: usize) -> Result<String> {
        let types = op.arithmetic()?.types.iter().map(|dtype| dtype.name()).collect();
        let choices = |param: &Param| match param.kind {
            ParamType::Word(words) => words.iter().map(|spellings| spellings[0]).collect(),
            _ => Vec::new(),
        };
        let inputs = op.inputs.iter().map(|&name| (name, Vec::new())).chain([("dtype", types)]);
        let all: Vec<_> = inputs.chain(columns(op).map(|it| (it.name, choices(it)))).collect();

        let mut text = format!("// The stream of {op}. A line of each file is one element.\n");
        let sizes =
            [("ELEMENTS", self.elements), ("RESULT_BITS", result_bits), ("COLUMNS", all.len())];
        text.extend(sizes.map(|(name, size)| format!("localparam integer {name} = {size};\n")));
        for (column, (name, choices)) in all.iter().enumerate() {
            let choices: Vec<_> =
                (0..).zip(choices).map(|(n, it)| format!("{n} is {it}")).collect();
            let note = if choices.is_empty() { "" } else { "  // " };
            let (name, choices) = (name.to_uppercase(), choices.join(", "));
            text += &format!("localparam integer COLUMN_{name} = {column};{note}{choices}\n");
        }
        Ok(text)
    }
}
