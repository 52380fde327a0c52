//! `qdmsim explain`.

use super::arguments::OpArguments;
use super::{Shared, Verdict, output};
use crate::error::bail;
use crate::ops::{Op, Point, RowPart, Witness};
use crate::report::text::steps;
use crate::{DType, Result};

#[derive(clap::Args)]
pub(super) struct Explain {
    /// The op; `qdmsim list` shows them
    op: String,
    /// The input. For an op with several, give them in order (3,5) or by name (a=3,b=5)
    #[arg(
        long,
        value_name = "X",
        value_delimiter = ',',
        allow_hyphen_values = true,
        required = true
    )]
    value: Vec<String>,
    /// Whose arithmetic; name two to see where they part [default: the hardware's]
    #[arg(long, short, value_name = "NAME", value_delimiter = ',')]
    semantics: Vec<String>,
    /// The channel, where parameters are lists
    #[arg(long, value_name = "N", default_value_t = 0)]
    channel: usize,
    /// Take the element from the scalar tail of a row, not from its vector body
    #[arg(long)]
    tail: bool,
    #[command(flatten)]
    arguments: OpArguments,
}

impl Explain {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let op = Op::named(&self.op)?;
        let mut given = self.arguments.read(op)?;
        let (named, plain): (Vec<_>, Vec<_>) =
            self.value.iter().cloned().partition(|value| value.contains('='));
        given.assign(op, &named)?;
        let mut plain = plain.into_iter();
        for input in given.inputs.iter_mut().take(op.inputs.len()).filter(|input| input.is_none()) {
            *input = plain.next();
        }
        if plain.next().is_some() || given.inputs[..op.inputs.len()].contains(&None) {
            bail!(
                "{} takes one value for each input: --value {}",
                op.name,
                op.inputs.join(",").to_uppercase()
            );
        }
        let mut semantics = self
            .semantics
            .iter()
            .map(|name| op.semantics_named(name))
            .collect::<Result<Vec<_>>>()?;
        if semantics.is_empty() {
            semantics.push(op.semantics_or_default(given.semantics.as_ref()).clone());
        }

        let shape = op.shape_for(&given.params, 1, 1);
        let bind = |dtype| {
            semantics
                .iter()
                .map(|s| s.bind(&given.params, dtype, &shape))
                .collect::<Result<Vec<_>>>()
        };
        let read = |dtype: DType| {
            let value = |input| given.input(op, input, dtype).map(Option::unwrap_or_default);
            Ok((bind(dtype)?, [value(0)?, value(1)?, value(2)?]))
        };
        let (bounds, operands) = given.with_type(op, |dtype| bind(dtype).map(drop), read)?;
        if self.channel >= bounds[0].channels {
            bail!(
                "--channel is {}, but the parameters have {}, counted from 0",
                self.channel,
                bounds[0].channels
            );
        }
        let at = Point::new(
            operands,
            self.channel,
            if self.tail { RowPart::Tail } else { RowPart::Body },
        );
        for bound in &bounds {
            bound
                .warnings
                .iter()
                .map(|it| &**it)
                .chain(bound.warning(&at))
                .for_each(output::warning);
        }
        let witnesses: Vec<_> = semantics
            .iter()
            .zip(&bounds)
            .map(|(s, bound)| Witness::new(op, s.name(), bound, &at))
            .collect();
        let json =
            serde_json::json!({"op": op.name, "dtype": bounds[0].dtype, "results": witnesses});
        shared.print(&json, || {
            format!("{} of {}\n{}", op.name, witnesses[0].describe_inputs(), steps(&witnesses))
        })?;
        Ok(Verdict::agreed_if(
            witnesses.iter().all(|w| w.undefined.is_none() && w.outputs == witnesses[0].outputs),
        ))
    }
}
