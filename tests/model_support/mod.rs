//! Running the binary, and reading and damaging the files that it takes.

#![allow(dead_code)]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;

use md5::{Digest, Md5};

pub struct Outcome {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!(self.code, 2, "{}{}", self.stdout, self.stderr);
        words.iter().for_each(|word| assert!(self.stderr.contains(word), "{}", self.stderr));
    }
}

pub fn qdmsim(arguments: &[&dyn AsRef<OsStr>]) -> Outcome {
    let output = Command::new(env!("CARGO_BIN_EXE_qdmsim")).args(arguments).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Outcome { code: output.status.code().unwrap(), stdout, stderr }
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A path in the conformance corpus, which is not shipped. Without one the test is skipped, aloud.
pub fn corpus(path: &str) -> Option<PathBuf> {
    let root = std::env::var_os("QDMSIM_CORPUS").map_or(project("../shared"), PathBuf::from);
    if !root.is_dir() {
        // Not `eprintln!`, which the test harness hides.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        writeln!(std::io::stderr(), "SKIPPED {test}: no corpus; set QDMSIM_CORPUS").ok();
    }
    root.is_dir().then(|| root.join(path))
}

/// The model, input and expected outputs of a shipped case.
pub fn shipped(name: &str) -> [PathBuf; 3] {
    let folder = project("testvectors/models").join(name);
    ["model.cvimodel", "input.npz", "expected.npz"].map(|file| folder.join(file))
}

/// The entries of a folder, in order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// NumPy's, such as `<f4`.
    pub dtype: String,
    pub shape: Vec<u64>,
    pub bytes: Vec<u8>,
}

impl Array {
    pub fn floats(shape: &[u64], values: impl Iterator<Item = f32>) -> Self {
        Self {
            dtype: "<f4".into(),
            shape: shape.into(),
            bytes: values.flat_map(f32::to_le_bytes).collect(),
        }
    }

    pub fn to_floats(&self) -> Vec<f32> {
        assert_eq!(self.dtype, "<f4");
        self.bytes.as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
    }

    pub fn npy(&self) -> Vec<u8> {
        let sizes: String = self.shape.iter().map(|size| format!("{size},")).collect();
        let header =
            format!("{{'descr': '{}', 'fortran_order': False, 'shape': ({sizes})}}\n", self.dtype);
        let length = (header.len() as u16).to_le_bytes();
        [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), &self.bytes].concat()
    }
}

pub type Arrays = BTreeMap<String, Array>;

pub fn read_npz(path: &Path) -> Arrays {
    let mut archive = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
    let array = |index| {
        let mut member = archive.by_index(index).unwrap();
        let name = member.name().unwrap().trim_end_matches(".npy").to_owned();
        let (header, mut bytes) = (npyz::NpyHeader::from_reader(&mut member).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        let dtype = header.dtype().descr().replace('\'', "");
        (name, Array { dtype, shape: header.shape().into(), bytes })
    };
    let count = zip::ZipArchive::new(File::open(path).unwrap()).unwrap().len();
    (0..count).map(array).collect()
}

pub fn write_npz(path: &Path, arrays: &Arrays) {
    let mut archive = zip::ZipWriter::new(File::create(path).unwrap());
    for (name, array) in arrays {
        archive
            .start_file(format!("{name}.npy"), zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(&array.npy()).unwrap();
    }
    archive.finish().unwrap();
}

/// A model file to be damaged. Its last section must be a cmdbuf.
pub struct Patient(pub Vec<u8>);

pub const TIU: u8 = 0;
pub const TDMA: u8 = 2;

impl Patient {
    pub fn read(path: &Path) -> Self {
        Self(fs::read(path).unwrap())
    }

    /// Where each of an engine's descriptors starts.
    pub fn descriptors(&self, engine: u8) -> Vec<usize> {
        let chain = |mut at: usize| {
            let mut found = Vec::new();
            while at < self.0.len() {
                let &[0xA5..=0xA8, length @ (64 | 112), own, 0, ..] = &self.0[at..] else {
                    return None;
                };
                found.extend((own == engine).then_some(at + 8));
                at += 8 + usize::from(length);
            }
            Some(found)
        };
        (0..self.0.len()).find_map(chain).unwrap()
    }

    pub fn set(&mut self, descriptor: usize, bits: Range<usize>, value: u64) {
        for (place, bit) in bits.enumerate() {
            let byte = &mut self.0[descriptor + bit / 8];
            *byte = *byte & !(1 << (bit % 8)) | ((value >> place & 1) as u8) << (bit % 8);
        }
    }

    /// Replaces every occurrence of some bytes, of which there must be one.
    pub fn replace(&mut self, old: &[u8], new: &[u8]) {
        let places: Vec<_> =
            (0..self.0.len()).filter(|&at| self.0[at..].starts_with(old)).collect();
        assert!(!places.is_empty());
        places.into_iter().for_each(|at| self.0[at..][..old.len()].copy_from_slice(new));
    }

    /// Writes it with a correct checksum.
    pub fn write(mut self, path: &Path) -> PathBuf {
        let checksum = Md5::digest(&self.0[48..]);
        self.0[14..30].copy_from_slice(&checksum);
        fs::write(path, self.0).unwrap();
        path.to_owned()
    }
}
