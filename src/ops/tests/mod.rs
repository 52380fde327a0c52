//! Kernels against references, and references against independent arithmetic.

mod extension;
mod files;
mod kernels;
mod layers;
mod references;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Bound, Op, Params};
use crate::DType;

pub(crate) fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1880), failure_persistence: None, ..Config::default() }
}

fn bind(op: &str, semantics: &str, params: &Params, dtype: DType, shape: &[usize]) -> Bound {
    let op = Op::named(op).unwrap();
    op.semantics_named(semantics).unwrap().bind(params, dtype, shape).unwrap()
}

/// 32 bits of any magnitude, often next to a power of two or an end of the range.
pub(crate) fn word() -> impl Strategy<Value = i32> {
    prop_oneof![
        any::<i32>(),
        (any::<i32>(), 0..32).prop_map(|(value, shift)| value >> shift),
        (0u32..32, -2i32..=2, any::<bool>()).prop_map(|(bit, step, negate)| {
            let value = (1i32 << bit).wrapping_add(step);
            if negate { value.wrapping_neg() } else { value }
        }),
    ]
}
