//! Model files and their inputs as users bring them, `inspect`, and the CPU routines.

mod files;
mod forms;
mod pictures;
mod routines;

use std::path::{Path, PathBuf};

use qdmsim::{Model, Tensor};

use crate::model_support::*;

/// A file of `tests/data/inputs`, whose README says where each came from.
fn data(path: &str) -> PathBuf {
    project("tests/data/inputs").join(path)
}

fn tensors(npz: &Path) -> Vec<(String, Tensor)> {
    let tensor = |(name, array): (String, Array)| {
        let dtype = match &array.dtype[1..] {
            "f4" => "f32",
            "i1" => "i8",
            "u1" => "u8",
            "i2" => "i16",
            "u2" => "u16",
            "i4" => "i32",
            "u4" => "u32",
            other => panic!("{other}"),
        };
        let shape: Vec<_> = array.shape.iter().map(|&size| size as usize).collect();
        (name, Tensor::from_bytes(dtype.parse().unwrap(), &shape, &array.bytes).unwrap())
    };
    read_npz(npz).into_iter().map(tensor).collect()
}

fn borrowed(tensors: &[(String, Tensor)]) -> Vec<(&str, &Tensor)> {
    tensors.iter().map(|(name, tensor)| (&name[..], tensor)).collect()
}

fn shipped_model(name: &str) -> Model {
    Model::load(&shipped(name)[0]).unwrap()
}

/// Runs the command, which must write `expected`, and gives what it warned of.
#[track_caller]
fn assert_runs(model: &Path, input: &Path, expected: &Path, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.npz");
    let outcome = qdmsim(&[&"run", &model, &"-i", &input, &"-o", &out, &flags]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert_eq!(read_npz(&out), read_npz(expected));
    outcome.stderr
}
