//! How text and arrays become a parameter's value, for every front end alike.

use std::path::Path;

use super::{Param, ParamType, Value};
use crate::error::bail;
use crate::formats::scalar;
use crate::{DType, Result, TensorView, names};

impl Param {
    /// The value that one word or number gives. A path is relative to `folder`.
    pub(crate) fn read_text(&self, text: &str, folder: &Path) -> Result<Value> {
        Ok(match self.kind {
            ParamType::Word(words) => {
                let spellings =
                    words.iter().flat_map(|same| same.iter().map(|&spelling| (spelling, same[0])));
                Value::Word(names::lookup(self.name, text, spellings)?)
            }
            ParamType::Flag => Value::Flag(scalar::flag(text)?),
            ParamType::Path => Value::Path(folder.join(text)),
            ParamType::List(_) => Value::List(vec![self.read_number(text)?]),
            _ => Value::Number(self.read_number(text)?),
        })
    }

    /// The number, or one of the numbers in a list.
    pub(crate) fn read_number(&self, text: &str) -> Result<f64> {
        let Some(dtype) = self.kind.dtype() else { bail!("it cannot be a number") };
        let stored = scalar::number(text, dtype)?;
        if !matches!(self.kind, ParamType::Scale) {
            return Ok(stored);
        }
        // Where the f64 lies midway between two f32, it moves one step toward the text, so that its
        // f32 is still the text rounded once. No 31-bit multiplier shows that step.
        let precise = scalar::number(text, DType::F64)?;
        Ok(match precise as f32 == stored as f32 || precise.is_nan() {
            true => precise,
            false if stored > precise => precise.next_up(),
            false => precise.next_down(),
        })
    }

    /// The value that a tensor of any type gives. Integers must fit, and reals are rounded once.
    pub(crate) fn read_tensor(&self, tensor: TensorView) -> Result<Value> {
        let Some(dtype) = self.kind.dtype() else { bail!("it cannot be a tensor") };
        let shape = tensor.shape();
        let is_list = match self.kind {
            ParamType::Number(_) if tensor.len() != 1 => {
                bail!("one number is needed, but the tensor has shape {shape:?}")
            }
            ParamType::Number(_) => false,
            ParamType::List(_) => true,
            _ => !shape.is_empty(),
        };
        if shape.iter().filter(|&&size| size != 1).count() > 1 {
            bail!("a list is needed, but the tensor has shape {shape:?}");
        }
        let fit = |index| {
            let value = tensor.value(index);
            let single = f64::from(value as f32);
            let element = if is_list { format!("element {index}") } else { "it".into() };
            match dtype {
                DType::F32 if single.is_infinite() && value.is_finite() => {
                    bail!("{element} is {value:e}, which is too large for f32")
                }
                DType::F32 if matches!(self.kind, ParamType::Scale) => Ok(value),
                DType::F32 => Ok(single),
                _ if dtype.holds(value) => Ok(value),
                _ => bail!("{element} is {value}, which {dtype} cannot hold exactly"),
            }
        };
        Ok(match is_list {
            true => Value::List((0..tensor.len()).map(fit).collect::<Result<_>>()?),
            false => Value::Number(fit(0)?),
        })
    }
}
