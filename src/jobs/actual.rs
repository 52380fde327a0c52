//! The results that a test bench wrote back: one flat file for all cases, in their order.

use std::path::Path;

use crate::formats::files::{Files, has_extension};
use crate::formats::memh;
use crate::formats::npy::{self, Array};
use crate::ops::Input;
use crate::vectors::{Case, VectorFile};
use crate::verify::compare::count;
use crate::{Control, DType, Error, Result, Tensor};

/// The outputs of one case. Where there are several of one size, they take turns in the file.
struct Layout<'a> {
    case: &'a Case,
    outputs: Vec<(String, DType, Vec<usize>)>,
}

impl<'a> Layout<'a> {
    fn of(files: &Files, case: &'a Case) -> Result<Self> {
        let loaded = case.load(files)?;
        let job = loaded.job(case.semantics.as_ref())?;
        let outputs = match job.bound() {
            Some(bound) => (case.op.outputs.iter().zip(&bound.output_types))
                .map(|(&name, &dtype)| (name.into(), dtype, bound.shape.clone()))
                .collect(),
            None => (job.run(None)?.outputs()?.into_iter())
                .map(|(name, tensor)| (name, tensor.dtype(), tensor.shape().into()))
                .collect(),
        };
        Ok(Self { case, outputs })
    }

    /// The output that each of its words belongs to.
    fn order(&self) -> Vec<usize> {
        let lengths: Vec<usize> = self.outputs.iter().map(|it| it.2.iter().product()).collect();
        let (outputs, total) = (lengths.len(), lengths.iter().sum());
        if self.case.op.is_arithmetic() {
            return (0..total).map(|word| word % outputs).collect();
        }
        lengths.iter().enumerate().flat_map(|(output, &length)| vec![output; length]).collect()
    }

    fn words(&self) -> usize {
        self.outputs.iter().map(|it| it.2.iter().product::<usize>()).sum()
    }

    /// Its outputs, from the values of its words.
    fn split(&self, values: &[f64]) -> Result<Vec<Input>> {
        let mut each = vec![Vec::new(); self.outputs.len()];
        self.order().into_iter().zip(values).for_each(|(output, &value)| each[output].push(value));
        let input = |((name, dtype, shape), values): (&(String, DType, Vec<usize>), Vec<f64>)| {
            let tensor = Tensor::new(shape, &values)?.convert(*dtype)?;
            Ok(Input { name: name.clone(), array: Array { tensor, wide: false }, line: None })
        };
        self.outputs.iter().zip(each).map(input).collect()
    }
}

enum Results {
    Dump(String),
    Array(Tensor),
}

impl Results {
    fn read(files: &Files, path: &Path) -> Result<Self> {
        Ok(match path {
            _ if has_extension(path, &["npy"]) => Self::Array(npy::read_npy(path)?.tensor),
            _ if has_extension(path, &["npz"]) => Self::Array(files.read_npz(path, None)?.tensor),
            _ => Self::Dump(files.read_dump(path)?),
        })
    }

    fn len(&self) -> usize {
        match self {
            Self::Dump(text) => memh::count(text),
            Self::Array(tensor) => tensor.len(),
        }
    }

    fn values(&self, layouts: &[Layout]) -> Result<Vec<f64>> {
        let types = |it: &Layout| it.order().iter().map(|&at| it.outputs[at].1).collect::<Vec<_>>();
        match self {
            Self::Dump(text) => {
                memh::read_mixed(text, &layouts.iter().flat_map(types).collect::<Vec<_>>())
            }
            Self::Array(tensor) => Ok(tensor.values().collect()),
        }
    }
}

/// The outputs of each `selected` case of `file`. The results may be those of these cases alone, or
/// those of all.
pub(super) fn read(
    files: &Files,
    path: &Path,
    file: &VectorFile,
    selected: &[&Case],
    control: Control,
) -> Result<Vec<Vec<Input>>> {
    let results = Results::read(files, path)?;
    let layout = |case| {
        control.check().and_then(|()| Layout::of(files, case).map_err(|e| file.locate(case, e)))
    };
    let (given, words) =
        (results.len(), |all: &[Layout]| all.iter().map(Layout::words).sum::<usize>());
    let mut layouts = selected.iter().map(|&case| layout(case)).collect::<Result<Vec<_>>>()?;
    if given > words(&layouts) && selected.len() < file.cases.len() {
        layouts = file.cases.iter().map(layout).collect::<Result<_>>()?;
    }
    if given != words(&layouts) {
        return Err(miscounted(given, &layouts, file).in_file(path));
    }
    let values = results.values(&layouts).map_err(|error| error.in_file(path))?;
    let (mut rest, mut wanted, mut found) = (&values[..], selected.iter().peekable(), Vec::new());
    for layout in &layouts {
        let own;
        (own, rest) = rest.split_at(layout.words());
        if wanted.next_if(|case| case.name == layout.case.name).is_some() {
            found.push(layout.split(own).map_err(|e| e.in_file(path).in_case(&layout.case.name))?);
        }
    }
    Ok(found)
}

fn miscounted(given: usize, layouts: &[Layout], file: &VectorFile) -> Error {
    let (mut due, mut unfinished) = (0, None);
    for layout in layouts {
        due += layout.words();
        unfinished = unfinished.or((due > given).then_some(&layout.case.name));
    }
    let question = match unfinished {
        Some(name) => format!("did the test bench stop in case {name:?}, or run other vectors?"),
        None => {
            "did the test bench write while its output was not valid, or run other vectors?".into()
        }
    };
    let (given, file) = (count(given, "result"), file.path.display());
    Error::new(format_args!("it has {given}, but the cases of {file} have {due}; {question}"))
}
