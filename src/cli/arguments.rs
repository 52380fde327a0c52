//! An op's parameters on the command line.

use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::formats::files::{Files, has_extension};
use crate::formats::{memh, npy, scalar};
use crate::ops::{Op, Param, Params, Semantics, Value};
use crate::vectors::VectorFile;
use crate::{DType, Error, Result, names};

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

/// What the arguments say.
#[derive(Default)]
pub(super) struct Given {
    pub params: Params,
    /// The text of inputs that were given a value as if they were parameters, by position.
    pub inputs: [Option<String>; 3],
    pub dtype: Option<DType>,
    /// That of the case that `--from` names.
    pub semantics: Option<Semantics>,
}

impl OpArguments {
    pub fn read(&self, op: &'static Op) -> Result<Given> {
        let types = op.arithmetic()?.types;
        let mut given = match &self.from {
            Some(path) => from_case(op, path, self.case.as_deref())?,
            None => Given::default(),
        };
        given.dtype = self.dtype.or(given.dtype);
        if let Some(dtype) = given.dtype.filter(|dtype| !types.contains(dtype)) {
            let names: Vec<_> = types.iter().map(|dtype| dtype.name()).collect();
            bail!("--dtype: {} takes {}, not {dtype}", op.name, names.join(" or "));
        }
        given.assign(op, &self.params)?;
        Ok(given)
    }
}

fn from_case(op: &Op, path: &Path, name: Option<&str>) -> Result<Given> {
    let files = Files::default();
    let file = VectorFile::read(&files, path)?;
    let cases: Vec<_> = file.cases.iter().filter(|case| case.op.name == op.name).collect();
    let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
    let case = match (name, &cases[..]) {
        (Some(name), _) => cases
            .iter()
            .find(|case| case.name == name)
            .ok_or_else(|| names::unknown("case", name, &names)),
        (None, [only]) => Ok(only),
        (None, _) => Err(Error::new(format_args!(
            "it has {} cases of {}; name one with --case",
            cases.len(),
            op.name
        ))),
    };
    let case = case.map_err(|error| error.in_file(path))?;
    let loaded = case.load(&files).map_err(|error| file.locate(case, error))?;
    // Their lines belong to a file that later messages do not name.
    let params = op.with_defaults(&Params::default().overridden_by(&loaded.params));
    Ok(Given {
        params,
        dtype: Some(loaded.tensors()[0].dtype()),
        semantics: case.semantics.clone(),
        ..Given::default()
    })
}

impl Given {
    /// Applies `K=V` arguments.
    pub fn assign(&mut self, op: &Op, assignments: &[String]) -> Result<()> {
        let mut seen: Vec<&str> = Vec::new();
        for assignment in assignments {
            let Some((name, text)) = assignment.split_once('=') else {
                bail!("--param `{assignment}`: write it as NAME=VALUE")
            };
            if seen.iter().any(|other| names::same(name, other)) {
                bail!("parameter `{name}` is given twice; keep one");
            }
            seen.push(name);
            match (op.param(name), op.inputs.iter().position(|input| names::same(name, input))) {
                (Err(_), Some(input)) => self.inputs[input] = Some(text.to_owned()),
                (param, _) => {
                    let param = param?;
                    let value = param_value(param, text.trim()).map_err(|e| {
                        e.nested().about(format_args!("parameter `{}`", param.name))
                    })?;
                    self.params.set(param.name, value, None);
                }
            }
        }
        Ok(())
    }

    /// The value of an input, if it was given one.
    pub fn input(&self, op: &Op, input: usize, dtype: DType) -> Result<Option<f64>> {
        let value =
            self.inputs[input].as_deref().map(|text| scalar::number(text, dtype)).transpose();
        value.map_err(|error| error.about(format_args!("input `{}`", op.inputs[input])))
    }

    /// What `attempt` gives for the named type, or else for the first of the op's that works.
    /// `takes` says whether the semantics and parameters allow a type at all.
    pub fn with_type<T>(
        &self,
        op: &Op,
        takes: impl Fn(DType) -> Result<()>,
        attempt: impl Fn(DType) -> Result<T>,
    ) -> Result<T> {
        let types = self.dtype.as_ref().map_or(op.arithmetic()?.types, std::slice::from_ref);
        let mut attempts =
            types.iter().filter(|&&dtype| takes(dtype).is_ok()).map(|&dtype| attempt(dtype));
        match attempts.next() {
            Some(Err(error)) => attempts.find(Result::is_ok).unwrap_or(Err(error)),
            Some(success) => success,
            None => takes(types[0]).and_then(|()| attempt(types[0])),
        }
    }
}

fn param_value(param: &Param, text: &str) -> Result<Value> {
    let (file, key) = text
        .split_once(".npz:")
        .map_or((text.to_owned(), None), |(stem, key)| (format!("{stem}.npz"), Some(key)));
    let file = Path::new(&file);
    let tensor = match param.kind.dtype() {
        _ if has_extension(file, &["npy"]) => npy::read_npy(file)?.tensor,
        _ if has_extension(file, &["npz"]) => Files::default().read_npz(file, key)?.tensor,
        Some(dtype) if has_extension(file, memh::EXTENSIONS) => {
            Files::default().read_memh(file, dtype)?
        }
        _ if param.kind.takes_list() && text.contains([',', '[']) => {
            let items = text.trim_start_matches('[').trim_end_matches(']').split(',');
            return Ok(Value::List(
                items.map(|item| param.read_number(item)).collect::<Result<_>>()?,
            ));
        }
        _ => return param.read_text(text, Path::new("")),
    };
    param.read_tensor(tensor.as_view())
}

/// A number argument, in any of the forms that vector files take.
pub(super) fn whole<T: TryFrom<i128>>(text: &str) -> Result<T> {
    T::try_from(scalar::integer(text)?).map_err(|_| Error::new("the number is out of range"))
}
