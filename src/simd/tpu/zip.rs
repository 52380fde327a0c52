//! The loop of element-wise kernels, which read and write one memory in place.

use fearless_simd::prelude::*;

/// Consecutive elements at the same positions of all operands. Addresses and lengths are in bytes.
///
/// A target is either the very same bytes as a source, or apart from all sources of all runs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// The two operands, and the planes of a third. A kernel ignores those that it does not have.
    pub sources: [u32; 4],
    /// The planes of the result.
    pub targets: [u32; 2],
    pub length: u32,
}

/// What the second operand is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Second {
    /// A run like the first.
    Elements,
    /// One element of this many bytes for the whole run.
    Repeated(usize),
    /// These two bytes over and over.
    Constant([u8; 2]),
}

/// Stores `compute` of the first `N` sources to the first `M` targets, a vector at a time. It
/// changes no byte outside the runs.
#[inline(always)]
pub(super) fn zip<S: Simd, const N: usize, const M: usize>(
    simd: S,
    runs: &[Run],
    second: Second,
    memory: &mut [u8],
    compute: impl Fn([S::u8s; N]) -> [S::u8s; M],
) {
    for run in runs {
        let at = run.sources[1] as usize;
        let bytes = match second {
            Second::Elements => {
                one_run(simd, run, None, memory, &compute);
                continue;
            }
            Second::Repeated(size) => [memory[at], memory[at + size - 1]],
            Second::Constant(bytes) => bytes,
        };
        let second = S::u16s::splat(simd, u16::from_le_bytes(bytes)).bitcast();
        one_run(simd, run, Some(second), memory, &compute);
    }
}

#[inline(always)]
pub(super) fn one_run<S: Simd, const N: usize, const M: usize>(
    simd: S,
    run: &Run,
    second: Option<S::u8s>,
    memory: &mut [u8],
    compute: &impl Fn([S::u8s; N]) -> [S::u8s; M],
) {
    let (Run { sources, targets, .. }, length, width) = (*run, run.length as usize, S::u8s::LEN);
    let mut read = sources;
    read[1] = if second.is_some() { 0 } else { read[1] };
    let furthest = read[..N].iter().chain(&targets[..M]).fold(0, |most, &at| most.max(at));
    assert!(furthest as usize + length + width <= memory.len());
    macro_rules! load {
        ($start:expr, $at:expr) => {{
            let at = $start as usize + $at;
            // SAFETY: the assertion covers a vector from any position of the run.
            S::u8s::from_slice(simd, unsafe { memory.get_unchecked(at..at + width) })
        }};
    }
    macro_rules! step {
        ($at:expr, $plane:ident, $result:ident => $stored:expr) => {{
            let mut operands = [S::u8s::splat(simd, 0); N];
            for index in 0..N {
                operands[index] = match second {
                    Some(second) if index == 1 => second,
                    _ => load!(sources[index], $at),
                };
            }
            let results = compute(operands);
            for $plane in 0..M {
                let ($result, at) = (results[$plane], targets[$plane] as usize + $at);
                let stored: S::u8s = $stored;
                // SAFETY: as for a load.
                stored.store_slice(unsafe { memory.get_unchecked_mut(at..at + width) });
            }
        }};
    }
    let mut at = 0;
    while at + width <= length {
        step!(at, plane, result => result);
        at += width;
    }
    if at < length {
        let inside = S::i8s::from_fn(simd, |lane| lane as i8).simd_lt((length - at) as i8);
        step!(at, plane, result => inside.select(result, load!(targets[plane], at)));
    }
}
