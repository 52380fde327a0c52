//! An op's parameters from files.

use std::path::Path;

use crate::formats::files::{Files, has_extension};
use crate::formats::{memh, npy};
use crate::ops::{Call, Params};
use crate::vectors::VectorFile;
use crate::{DType, Error, Result, names};

/// The semantics, parameters and input type of a case of `op` in a vector file. `case` names it,
/// if the file has several. Its inputs serve [`explain`](crate::verify::explain) of one element, and
/// a layer's give [`generate`](super::generate()) their shapes.
pub fn read_call(op: &str, path: impl AsRef<Path>, case: Option<&str>) -> Result<Call> {
    let (op, path, files) = (Call::new(op)?.op(), path.as_ref(), Files::default());
    let file = VectorFile::read(&files, path)?;
    let cases: Vec<_> = file.cases.iter().filter(|case| case.op == op).collect();
    let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
    let case = match (case, &cases[..]) {
        (Some(name), _) => cases
            .iter()
            .find(|case| case.name == name)
            .ok_or_else(|| names::unknown("case", name, &names)),
        (None, [only]) => Ok(only),
        (None, []) => Err(Error::new(format_args!("it has no case of {op}"))),
        (None, _) => {
            let cause = format!("it has {} cases of {op}; name one with `case`", cases.len());
            Err(Error::new(cause).naming("case"))
        }
    };
    let case = case.map_err(|error| error.in_file(path))?;
    let loaded = case.load(&files).map_err(|error| file.locate(case, error))?;
    // Their lines belong to a file that later messages do not name.
    let params = op.with_defaults(&Params::default().overridden_by(&loaded.params));
    let mut call = Call::of(op.semantics_or_default(case.semantics.as_ref()).clone(), params);
    call.sources.extend(file.data_files().chain([path]).map(Path::to_owned));
    let dtype = loaded.tensors()[0].dtype();
    call.case_inputs = loaded.inputs.into_iter().map(|input| input.array.tensor).collect();
    call.dtype(dtype)
}

/// As [`Call::param`], but `text` may also name a file: `values.npy`, `values.npz:KEY` or
/// `values.memh`. No job that is given the call will replace that file.
pub fn read_param(mut call: Call, name: &str, text: &str) -> Result<Call> {
    let param = call.op().param(name).ok();
    if param.is_none() && !call.op().inputs.iter().any(|input| names::same(name, input)) {
        return call.param(name, text);
    }
    let text = text.trim();
    let end = text.to_ascii_lowercase().find(".npz:").map(|at| at + ".npz".len());
    let (file, key) = end.map_or((text, None), |end| (&text[..end], Some(&text[end + 1..])));
    let (file, files) = (Path::new(file), Files::default());
    // An input of NumPy's default integers goes by its values, as one of f64 does.
    let tensor = |array: npy::Array| match array.wide && param.is_none() {
        true => array.tensor.convert(DType::F64),
        false => Ok(array.tensor),
    };
    let tensor = match param.and_then(|param| param.kind.dtype()) {
        _ if has_extension(file, &["npy"]) => npy::read_npy(file).and_then(tensor),
        _ if has_extension(file, &["npz"]) => files.read_npz(file, key).and_then(tensor),
        Some(dtype) if has_extension(file, memh::EXTENSIONS) => files.read_memh(file, dtype),
        _ => return call.param(name, text),
    };
    call.sources.push(file.to_owned());
    call.param(name, tensor.map_err(|error| param.iter().fold(error, |error, it| it.blame(error)))?)
}
