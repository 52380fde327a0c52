//! What an earlier export wrote that a new one into the same folder does not replace.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::vectors::export::ExportTarget;

#[derive(Default)]
pub(super) struct Leftovers {
    /// Arrays that a case no longer has. They would contradict its new ones.
    pub arrays: Vec<PathBuf>,
    /// Cases that are not exported this time.
    pub cases: Vec<PathBuf>,
}

/// Only a name that an export could have made is taken for a file's.
fn is_identifier(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Each case's identifier and arrays.
fn cases(index: &Value) -> impl Iterator<Item = (&str, &serde_json::Map<String, Value>)> {
    let cases = index["cases"].as_array().into_iter().flatten();
    cases
        .filter_map(|case| case["identifier"].as_str().zip(case["arrays"].as_object()))
        .filter(|(identifier, _)| is_identifier(identifier))
}

impl Leftovers {
    /// Compares the index at `path`, if there is one, with the new one.
    pub fn find(path: &Path, new: &Value, target: ExportTarget) -> Self {
        let old = std::fs::read(path).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let (new, mut found): (HashMap<_, _>, _) = (cases(new).collect(), Self::default());
        for (identifier, arrays) in old.iter().flat_map(cases) {
            let place = path.with_file_name(identifier);
            match (new.get(identifier), target) {
                (None, ExportTarget::Npz) => found.cases.push(place.with_extension("npz")),
                (None, _) => found.cases.push(place),
                (Some(kept), ExportTarget::Memh) => {
                    let gone = arrays.keys().filter(|&n| is_identifier(n) && !kept.contains_key(n));
                    found.arrays.extend(gone.map(|name| place.join(name).with_extension("memh")));
                }
                _ => {}
            }
        }
        found.arrays.retain(|path| path.is_file());
        found.cases.retain(|path| path.exists());
        found
    }
}
