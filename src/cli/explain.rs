//! `qdmsim explain`.

use super::arguments::{OpArguments, assign, whole};
use super::{Shared, Verdict};
use crate::Result;
use crate::verify::{ExplainOptions, explain};

#[derive(clap::Args)]
pub(super) struct Explain {
    /// The op; `qdmsim list` shows them
    op: String,
    /// The input. For an op with several, give them in order (3,5) or by name (a=3,b=5). For a
    /// layer, its sum
    #[arg(
        long,
        value_name = "X",
        value_delimiter = ',',
        allow_hyphen_values = true,
        conflicts_with = "at"
    )]
    value: Vec<String>,
    /// An output element of whole tensors, as 0,3,2,1 or one index. They come from --from, or from
    /// --param x=x.npy
    #[arg(long, value_name = "N,...", value_delimiter = ',', value_parser = whole::<usize>)]
    at: Option<Vec<usize>>,
    /// Whose arithmetic; name two to see where they part [default: the hardware's]
    #[arg(long, short, value_name = "NAME", value_delimiter = ',')]
    semantics: Vec<String>,
    /// The channel, where parameters are lists
    #[arg(long, value_name = "N", default_value_t = 0)]
    channel: usize,
    /// Take the element from the scalar tail of a row, not from its vector body
    #[arg(long)]
    tail: bool,
    /// List every product of a layer's sum
    #[arg(long, short)]
    verbose: bool,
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
        let options =
            ExplainOptions { values, at: self.at, channel: self.channel, tail: self.tail };
        shared.show(&explain(&calls, &options)?, self.verbose)
    }
}
