//! `qdmsim explain`.

use super::arguments::{OpArguments, assign};
use super::{Shared, Verdict};
use crate::Result;
use crate::verify::{ExplainOptions, explain};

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
        let (named, plain): (Vec<_>, Vec<_>) =
            self.value.into_iter().partition(|value| value.contains('='));
        let call = assign(self.arguments.read(&self.op)?, &named)?;
        let calls = match &self.semantics[..] {
            [] => vec![call],
            names => {
                names.iter().map(|name| call.clone().semantics(name)).collect::<Result<_>>()?
            }
        };
        let values = plain.into_iter().map(Into::into).collect();
        let options = ExplainOptions { values, channel: self.channel, tail: self.tail };
        shared.show(&explain(&calls, &options)?, false)
    }
}
