//! The built-in vectors are embedded by a macro, which Cargo does not know to watch.

fn main() {
    println!("cargo::rerun-if-changed=testvectors");
}
