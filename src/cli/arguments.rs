//! An op's parameters on the command line.

use std::path::PathBuf;

use crate::error::bail;
use crate::formats::scalar;
use crate::ops::Call;
use crate::{DType, Error, Result, jobs, names};

#[derive(clap::Args)]
pub(super) struct OpArguments {
    /// A parameter: K=7, K=1,2,3, K=values.npy, K=values.npz:KEY or K=values.memh; may be repeated
    #[arg(long = "param", short, value_name = "K=V")]
    params: Vec<String>,
    /// Take the parameters from a case of this vector file; --param overrides them
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The case to take with --from, if the file has several
    #[arg(long, value_name = "NAME", requires = "from")]
    case: Option<String>,
    /// The type of the inputs [default: the op's first that fits]
    #[arg(long, value_name = "TYPE")]
    dtype: Option<DType>,
}

impl OpArguments {
    pub fn read(&self, op: &str) -> Result<Call> {
        let call = match &self.from {
            Some(path) => jobs::read_call(op, path, self.case.as_deref())?,
            None => Call::new(op)?,
        };
        assign(self.dtype.into_iter().try_fold(call, Call::dtype)?, &self.params)
    }
}

/// Applies `K=V` arguments.
pub(super) fn assign(mut call: Call, assignments: &[String]) -> Result<Call> {
    let mut seen: Vec<&str> = Vec::new();
    for assignment in assignments {
        let Some((name, text)) = assignment.split_once('=') else {
            bail!("--param `{assignment}`: write it as NAME=VALUE")
        };
        if seen.iter().any(|other| names::same(name, other)) {
            bail!("parameter `{name}` is given twice; keep one");
        }
        seen.push(name);
        call = jobs::read_param(call, name, text)?;
    }
    Ok(call)
}

/// A number argument, in any of the forms that vector files take.
pub(super) fn whole<T: TryFrom<i128>>(text: &str) -> Result<T> {
    T::try_from(scalar::integer(text)?).map_err(|_| Error::new("the number is out of range"))
}
