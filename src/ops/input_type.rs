//! The type that an arithmetic op computes in, from the tensors that a case gives.

use super::{Input, Op, OpKind, Params, Semantics};
use crate::error::bail;
use crate::formats::npy::Array;
use crate::{DType, Error, Result};

impl Op {
    /// Gives the inputs of an arithmetic op types that it takes.
    pub(crate) fn settle_types(
        &self,
        semantics: Option<&Semantics>,
        params: &Params,
        inputs: Vec<Input>,
        expected: &[Input],
    ) -> Result<Vec<Input>> {
        let OpKind::Arithmetic(arithmetic) = &self.kind else { return Ok(inputs) };
        let dtype = match inputs.iter().find(|input| !input.array.wide) {
            // A layer's results do not depend on which type holds its x and that zero point.
            _ if self.layer_form().is_some() && inputs[0].array.wide => {
                let mut values =
                    inputs[0].array.tensor.values().chain(params.at("x_zero_point", 0));
                if values.any(|value| value > 127.0) { DType::U8 } else { DType::I8 }
            }
            Some(typed) => by_type(arithmetic.types, typed)?,
            None => {
                let shape = inputs[0].array.tensor.shape();
                let taken = |dtype: &DType| {
                    self.semantics_or_default(semantics).bind(params, *dtype, shape).is_ok()
                };
                let types: Vec<_> = arithmetic.types.iter().copied().filter(taken).collect();
                by_values(
                    if types.is_empty() { &arithmetic.types[..1] } else { &types },
                    &inputs,
                    expected,
                )?
            }
        };
        self.convert_inputs(inputs, dtype)
    }

    pub(super) fn convert_inputs(&self, inputs: Vec<Input>, dtype: DType) -> Result<Vec<Input>> {
        let convert = |(at, Input { name, mut array, line })| {
            let dtype = self.input_type(at, dtype);
            array.wide |= widens(array.tensor.dtype(), dtype);
            match array.into_type(dtype) {
                Ok(tensor) => Ok(Input { name, array: Array { tensor, wide: false }, line }),
                Err(error) => Err(error.about(format_args!("input `{name}`")).at_line(line)),
            }
        };
        inputs.into_iter().enumerate().map(convert).collect()
    }
}

/// Whether an op that needs `to` takes `from` as well, because nothing can be lost or misread.
fn widens(from: DType, to: DType) -> bool {
    use DType::*;
    matches!((from, to), (I8 | U8 | I16 | U16, I32) | (Bf16, F32) | (Bf16 | F32, F64))
}

fn by_type(types: &[DType], Input { name, array, line }: &Input) -> Result<DType> {
    let found = array.tensor.dtype();
    types.iter().copied().find(|&dtype| dtype == found || widens(found, dtype)).ok_or_else(|| {
        let names: Vec<_> = types.iter().map(|dtype| dtype.name()).collect();
        Error::new(format_args!(
            "input `{name}`: the type is {found}, but {} is needed",
            names.join(" or ")
        ))
        .at_line(*line)
    })
}

/// Every input is a 64-bit array, so the values have to tell. If no type holds them, the first
/// is returned, and converting to it names the value at fault.
fn by_values(types: &[DType], inputs: &[Input], expected: &[Input]) -> Result<DType> {
    let holding = |types: &[DType], tensors: &[Input]| -> Vec<DType> {
        let holds = |dtype: &DType| {
            tensors.iter().all(|input| input.array.tensor.values().all(|value| dtype.holds(value)))
        };
        if types.len() > 1 { types.iter().copied().filter(holds).collect() } else { types.to_vec() }
    };
    let fitting = holding(types, inputs);
    if fitting != [DType::U8, DType::I8] {
        let same_kind = fitting
            .iter()
            .find(|dtype| dtype.is_float() == inputs[0].array.tensor.dtype().is_float());
        return Ok(*same_kind.or(fitting.first()).unwrap_or(&types[0]));
    }
    // The two saturate differently, and the output has the inputs' type.
    match (expected.iter().find(|output| !output.array.wide), &holding(&fitting, expected)[..]) {
        (Some(output), _) if fitting.contains(&output.array.tensor.dtype()) => {
            Ok(output.array.tensor.dtype())
        }
        (_, [only]) => Ok(*only),
        _ => bail!("the inputs could be u8 or i8; say which with `dtype`"),
    }
}
