//! `explain` of one output element of whole tensors.

use serde::Serialize;

use super::{ExplainOptions, ExplainReport};
use crate::error::bail;
use crate::ops::{Argument, Call, CallInput, Layer, Witness};
use crate::tensor::{coordinates, views};
use crate::verify::calls::add_new;
use crate::{Error, Result, TensorView};

/// The most products of one sum that are listed.
const MAX_LISTED: usize = 1 << 16;

/// One term of a layer's sum.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Product {
    /// Its coordinates in `x`, or `None` in the padding.
    pub x_at: Option<Vec<usize>>,
    /// The value there. Padding holds the zero point.
    pub x: i64,
    /// Its coordinates in `w`.
    pub w_at: Vec<usize>,
    /// The value there.
    pub w: i64,
    /// `(x - x_zero_point) * w`.
    pub product: i64,
    /// The sum up to and with this term.
    pub sum: i64,
}

/// `first` has the fixed inputs of all `calls`.
pub(super) fn explain(
    first: &Call,
    calls: &[Call],
    at: &[usize],
    options: &ExplainOptions,
) -> Result<ExplainReport> {
    let (op, mut values) = (first.op(), options.values.iter());
    if options.channel != 0 || options.tail {
        let cause = "`at` decides the element's channel and place; drop `channel` and `tail`";
        return Err(Error::new(cause).naming("at").naming("channel").naming("tail"));
    }
    let mut given = Vec::<CallInput>::new();
    for (input, name) in op.inputs.iter().enumerate() {
        let argument = first.fixed[input].as_ref().or_else(|| values.next());
        given.push(match (argument, first.case_inputs.get(input)) {
            (Some(Argument::Tensor(tensor)), _) | (None, Some(tensor)) => tensor.into(),
            _ => {
                let cause = format!(
                    "`at` needs the whole tensor `{name}`; take it from a case of a vector file, or \
                     give it with `param` {name}={name}.npy"
                );
                return Err(Error::new(cause).naming("at").naming("param"));
            }
        });
    }
    if values.next().is_some() {
        bail!("{op} takes one tensor for each input: {}", op.inputs.join(", "));
    }
    let mut unfixed = first.clone();
    unfixed.fixed = Default::default();
    let settled = unfixed.settle(given, &[])?;
    let inputs = views(settled.iter().map(|input| &input.array.tensor));
    let shapes: Vec<_> = inputs.iter().map(|input| input.shape().to_vec()).collect();
    let mut report = ExplainReport::new(op, inputs[0].dtype());
    for call in calls {
        let bound = call.semantics.bind_inputs(&call.params, report.dtype, &shapes)?;
        let index = position(at, &bound.shape)?;
        if report.at.is_none() {
            report.at = Some(coordinates(&bound.shape, index));
            report.products.extend(bound.layer.iter().flat_map(|it| products(it, &inputs, index)));
        }
        let own = super::own_warning(&bound, &bound.point(&inputs, index));
        add_new(&mut report.warnings, bound.warnings.iter().cloned().chain(own));
        report.results.push(Witness::of_element(op, call.semantics.name(), &bound, &inputs, index));
    }
    Ok(report)
}

/// The element that has these coordinates, or this one index.
fn position(at: &[usize], shape: &[usize]) -> Result<usize> {
    match *at {
        [index] if index < shape.iter().product() => Ok(index),
        _ if at.len() == shape.len() && at.iter().zip(shape).all(|(at, size)| at < size) => {
            Ok(at.iter().zip(shape).fold(0, |index, (at, size)| index * size + at))
        }
        _ => {
            let cause = format!(
                "`at` is {at:?}, but the output has shape {shape:?}; give each coordinate or one \
                 index, counted from 0"
            );
            Err(Error::new(cause).naming("at"))
        }
    }
}

fn products(layer: &Layer, inputs: &[TensorView], index: usize) -> Vec<Product> {
    let (factors, mut sum, mut listed) = (layer.factors(inputs), 0, Vec::new());
    layer.each_term(index, |term| {
        if listed.len() < MAX_LISTED {
            let product = factors.product(term);
            sum += product;
            let x_at = term.x.map(|at| coordinates(inputs[0].shape(), at));
            let w_at = coordinates(inputs[1].shape(), term.w);
            listed.push(Product {
                x_at,
                x: factors.x(term),
                w_at,
                w: factors.w(term),
                product,
                sum,
            });
        }
    });
    listed
}
