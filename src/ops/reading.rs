//! How text, numbers and arrays become a parameter's value, for every front end alike.

use std::path::Path;

use super::{Param, ParamType, Value};
use crate::error::bail;
use crate::formats::scalar;
use crate::{DType, Element, Error, Result, Tensor, TensorView, names};

/// A value for [`Call::param`](super::Call::param). Numbers, slices, text and tensors convert to it.
///
/// An integer parameter takes any number that is exactly one of its values. A real is rounded once
/// to the parameter's type.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Argument {
    /// A word, or what the command line takes: `0x7f`, `1e-3`, `true` or `1,2,3`.
    Text(String),
    /// For a parameter such as `relu`.
    Flag(bool),
    /// One number, for every channel.
    Number(f64),
    /// A number for each channel.
    List(Vec<f64>),
    /// A number if it has no dimensions, and else a list.
    Tensor(Tensor),
}

macro_rules! arguments {
    ($($from:ty => |$value:ident| $argument:expr;)*) => {$(
        impl From<$from> for Argument {
            fn from($value: $from) -> Self {
                $argument
            }
        }
    )*};
}
arguments! {
    &str => |text| Self::Text(text.into());
    String => |text| Self::Text(text);
    bool => |flag| Self::Flag(flag);
    i64 => |number| Self::Number(number as f64);
    Tensor => |tensor| Self::Tensor(tensor);
    TensorView<'_> => |view| Self::Tensor(view.to_tensor());
}

impl<T: Element> From<T> for Argument {
    fn from(number: T) -> Self {
        Self::Number(number.into())
    }
}

impl<T: Element> From<&[T]> for Argument {
    fn from(list: &[T]) -> Self {
        Self::List(list.iter().map(|&number| number.into()).collect())
    }
}

impl<T: Element, const N: usize> From<[T; N]> for Argument {
    fn from(list: [T; N]) -> Self {
        list[..].into()
    }
}

impl<T: Element> From<Vec<T>> for Argument {
    fn from(list: Vec<T>) -> Self {
        list[..].into()
    }
}

impl Argument {
    /// One value of `dtype`.
    pub(crate) fn number(&self, dtype: DType) -> Result<f64> {
        match self {
            Self::Text(text) => scalar::number(text, dtype),
            Self::Number(number) => fit(*number, dtype),
            Self::Tensor(tensor) if tensor.len() == 1 => fit(tensor.value(0), dtype),
            _ => bail!("one number is needed"),
        }
    }
}

fn fit(value: f64, dtype: DType) -> Result<f64> {
    match dtype {
        DType::F32 if (value as f32).is_infinite() && value.is_finite() => {
            bail!("{value:e} is too large for f32")
        }
        DType::F32 => Ok((value as f32).into()),
        _ if dtype.holds(value) => Ok(value),
        _ => bail!("{dtype} cannot hold {value} exactly"),
    }
}

impl ParamType {
    /// The type that a number must fit, given that it is stored as `dtype`.
    fn signed_if(self, negative: bool, dtype: DType) -> DType {
        if negative && matches!(self, Self::Multiplier) { DType::I32 } else { dtype }
    }
}

impl Param {
    pub(crate) fn read(&self, argument: &Argument) -> Result<Value> {
        match argument {
            Argument::Text(text) if self.kind.takes_list() && text.contains([',', '[']) => {
                let items = text.trim().trim_start_matches('[').trim_end_matches(']').split(',');
                Ok(Value::List(items.map(|item| self.read_number(item)).collect::<Result<_>>()?))
            }
            Argument::Text(text) => self.read_text(text.trim(), Path::new("")),
            Argument::Flag(flag) => self.read_text(&flag.to_string(), Path::new("")),
            Argument::Number(number) if self.kind.dtype().is_none() => {
                self.read_text(&number.to_string(), Path::new(""))
            }
            Argument::Number(number) => self.read_tensor(TensorView::new(&[], &[*number])?),
            Argument::List(list) => self.read_tensor(TensorView::new(&[list.len()], list)?),
            Argument::Tensor(tensor) => self.read_tensor(tensor.as_view()),
        }
    }

    /// Says that an error is about this parameter.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.nested().about(format_args!("parameter `{}`", self.name))
    }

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
        let stored =
            scalar::number(text, self.kind.signed_if(text.trim().starts_with('-'), dtype))?;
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
            ParamType::Number(_) | ParamType::Level(_) if tensor.len() != 1 => {
                bail!("one number is needed, but the tensor has shape {shape:?}")
            }
            ParamType::Number(_) | ParamType::Level(_) => false,
            ParamType::List(_) => true,
            _ => !shape.is_empty(),
        };
        if shape.iter().filter(|&&size| size != 1).count() > 1 {
            bail!("a list is needed, but the tensor has shape {shape:?}");
        }
        let number = |index| {
            let value = tensor.value(index);
            fit(value, self.kind.signed_if(value < 0.0, dtype))
                .map(|it| if matches!(self.kind, ParamType::Scale) { value } else { it })
        };
        if !is_list {
            return number(0).map(Value::Number);
        }
        let element = |index| number(index).map_err(|e| e.about(format_args!("element {index}")));
        (0..tensor.len()).map(element).collect::<Result<_>>().map(Value::List)
    }
}
