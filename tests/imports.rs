//! Imports go one way, so that no part of the crate depends on a part that builds on it.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

/// A module may use those of its own row and of the rows above.
const ROWS: [&[&str]; 11] = [
    &["control", "error", "names", "num", "tensor", "verdict", "warning"],
    &["simd"],
    &["hw"],
    &["formats"],
    &["runtime"],
    &["ops"],
    &["vectors"],
    &["verify"],
    &["report"],
    &["jobs"],
    &["cli"],
];

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// What follows each `crate::`: one name, or all in a pair of braces.
fn roots(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => words(group.split(';').next().unwrap()).take(usize::MAX),
        None => words(rest).take(1),
    })
}

#[test]
fn no_module_uses_one_below_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = fs::read_to_string(source.join("lib.rs")).unwrap();
    let modules = ROWS.iter().zip(0..).flat_map(|(row, at)| row.iter().map(move |&it| (it, at)));
    let mut rows: HashMap<_, _> = modules.collect();
    // A name at the crate's root counts as the module that it comes from.
    for export in lib.split("\npub use ").skip(1) {
        let mut names = words(export.split(';').next().unwrap());
        let row = rows[names.next().unwrap()];
        names.for_each(|name| _ = rows.entry(name).or_insert(row));
    }

    let runtime = fs::read_to_string(source.join("runtime/mod.rs")).unwrap();
    let exports = runtime.split("\npub use ").skip(1).flat_map(|it| it.split(';').next());
    let row = rows["runtime"];
    exports.flat_map(words).for_each(|name| _ = rows.entry(name).or_insert(row));

    let mut wrong = Vec::new();
    for entry in walkdir::WalkDir::new(&source) {
        let path = entry.unwrap().into_path();
        let inner = path.strip_prefix(&source).unwrap().to_str().unwrap().to_owned();
        let module = words(&inner).next().unwrap_or_default();
        if !inner.ends_with(".rs") || inner.contains("tests") || ["lib", "main"].contains(&module) {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        let code: String = lines.filter(|line| !line.trim_start().starts_with("//")).collect();
        let own = *rows.get(module).unwrap_or_else(|| panic!("`{module}` has no row"));
        let below = roots(&code).filter(|name| rows.get(name).is_some_and(|&row| row > own));
        wrong.extend(below.map(|name| format!("{inner} uses {name}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}
