//! Each level's best exact way to multiply 8-bit integers and sum the products.
//!
//! All of them widen to 32 bits before they add, so none can saturate. Each is one step of a
//! kernel that is the same for all.

use fearless_simd::prelude::*;

use super::sweep::{Fold, Sweep, tiles};
use crate::simd::{Level, on_level};

/// How a word of a grid and a word of weights are multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dot {
    /// Two 16-bit integers by two: `pmaddwd`, on any level.
    Pairs,
    /// Four unsigned bytes by four signed ones: `vpdpbusd` of AVX-512 VNNI and AVX-VNNI.
    UnsignedQuads,
    /// Four signed bytes by four signed ones: Arm's `sdot`.
    SignedQuads,
}

impl Dot {
    /// The fastest that the level has.
    pub fn of(level: Level) -> Self {
        match level {
            #[cfg(target_arch = "x86_64")]
            Level::AvxVnni(_) | Level::Avx512(_) => Self::UnsignedQuads,
            #[cfg(target_arch = "aarch64")]
            Level::NeonDot(_) => Self::SignedQuads,
            _ => Self::Pairs,
        }
    }

    /// Whether an input must trade signed for unsigned, or the reverse, to suit it.
    pub fn flips(self, signed: bool) -> bool {
        self == if signed { Self::UnsignedQuads } else { Self::SignedQuads }
    }
}

/// A kernel around a dot product.
pub(super) trait Job {
    /// `MOST` vectors are the widest tile whose sums stay in registers.
    fn run<S: Simd, F: Fold<S>, const MOST: usize>(&self, simd: S, sums: &mut [i32]);
}

impl Job for Sweep<'_> {
    #[inline(always)]
    fn run<S: Simd, F: Fold<S>, const MOST: usize>(&self, simd: S, sums: &mut [i32]) {
        tiles::<S, F, MOST>(simd, self, sums);
    }
}

/// Runs a sweep of integer products.
pub(super) fn run(level: Level, dot: Dot, sweep: &Sweep<'_>, sums: &mut [i32]) {
    match dot {
        Dot::Pairs => on_level!(level, simd => tiles::<_, Pairs, 2>(simd, sweep, sums)),
        _ => on_quads(level, dot, sweep, sums),
    }
}

/// Runs a job with a dot product of bytes.
pub(super) fn on_quads(level: Level, dot: Dot, job: &impl Job, sums: &mut [i32]) {
    match (dot, level) {
        #[cfg(target_arch = "x86_64")]
        (Dot::UnsignedQuads, Level::Avx512(simd)) => simd.vectorize(
            #[inline(always)]
            || job.run::<_, x86::Avx512Vnni, 4>(simd, sums),
        ),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: this level is only made where the CPU has all that `Avx2` stands for, and either
        // AVX-VNNI or else AVX-512 VL and VNNI.
        (Dot::UnsignedQuads, Level::AvxVnni(simd)) => unsafe {
            match is_x86_feature_detected!("avxvnni") {
                true => x86::avx_vnni(simd, job, sums),
                false => x86::avx512_vl_vnni(simd, job, sums),
            }
        },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: this level is only made where the CPU has the dot product.
        (Dot::SignedQuads, Level::NeonDot(simd)) => unsafe { arm::sdot(simd, job, sums) },
        #[cfg(test)]
        (Dot::UnsignedQuads, _) => {
            on_level!(level, simd => job.run::<_, Emulated<false>, 4>(simd, sums));
        }
        #[cfg(test)]
        (Dot::SignedQuads, _) => {
            on_level!(level, simd => job.run::<_, Emulated<true>, 4>(simd, sums));
        }
        _ => unreachable!("{dot:?} is not an instruction of {}", level.isa()),
    }
}

pub(super) struct Pairs;

impl<S: Simd> Fold<S> for Pairs {
    const IN_TWOS: bool = true;

    #[inline(always)]
    fn fold(sum: S::i32s, x: S::i32s, weight: S::i32s) -> S::i32s {
        sum + x.bitcast::<S::i16s>().pairwise_dot_product(weight.bitcast::<S::i16s>())
    }
}

/// What the manuals say of `vpdpbusd` and `sdot`, so that all around them runs on any CPU.
#[cfg(test)]
struct Emulated<const SIGNED: bool>;

#[cfg(test)]
impl<S: Simd, const SIGNED: bool> Fold<S> for Emulated<SIGNED> {
    #[inline(never)]
    fn fold(sum: S::i32s, x: S::i32s, weight: S::i32s) -> S::i32s {
        let mut sum = sum;
        for ((sum, x), weight) in
            sum.as_mut_slice().iter_mut().zip(x.as_slice()).zip(weight.as_slice())
        {
            for (x, weight) in x.to_le_bytes().into_iter().zip(weight.to_le_bytes()) {
                let x = if SIGNED { i32::from(x as i8) } else { i32::from(x) };
                *sum = sum.wrapping_add(x * i32::from(weight as i8));
            }
        }
        sum
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{_mm256_dpbusd_avx_epi32, _mm256_dpbusd_epi32, _mm512_dpbusd_epi32};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, i32x8, i32x16};

    use super::{Fold, Job};

    pub struct Avx512Vnni;

    impl Fold<Avx512> for Avx512Vnni {
        #[inline(always)]
        fn fold(sum: i32x16<Avx512>, x: i32x16<Avx512>, weight: i32x16<Avx512>) -> i32x16<Avx512> {
            // SAFETY: the vectors carry an `Avx512`, which stands for AVX-512 VNNI too.
            unsafe { _mm512_dpbusd_epi32(sum.into(), x.into(), weight.into()) }
                .simd_into(sum.token())
        }
    }

    /// The same instruction has two encodings, of which `EVEX` is that of AVX-512.
    struct AvxVnni<const EVEX: bool>;

    impl<const EVEX: bool> Fold<Avx2> for AvxVnni<EVEX> {
        #[inline(always)]
        fn fold(sum: i32x8<Avx2>, x: i32x8<Avx2>, weight: i32x8<Avx2>) -> i32x8<Avx2> {
            // SAFETY: only the two functions below name this type, each with its own encoding.
            unsafe {
                match EVEX {
                    true => _mm256_dpbusd_epi32(sum.into(), x.into(), weight.into()),
                    false => _mm256_dpbusd_avx_epi32(sum.into(), x.into(), weight.into()),
                }
            }
            .simd_into(sum.token())
        }
    }

    /// The other features are those of `Avx2`, without which its operations are not inlined.
    #[target_feature(
        enable = "avxvnni,avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave"
    )]
    pub fn avx_vnni(simd: Avx2, job: &impl Job, sums: &mut [i32]) {
        job.run::<_, AvxVnni<false>, 3>(simd, sums);
    }

    #[target_feature(
        enable = "avx512vl,avx512vnni,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave"
    )]
    pub fn avx512_vl_vnni(simd: Avx2, job: &impl Job, sums: &mut [i32]) {
        job.run::<_, AvxVnni<true>, 4>(simd, sums);
    }
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::int32x4_t;
    use std::arch::asm;

    use fearless_simd::prelude::*;
    use fearless_simd::{Neon, i32x4};

    use super::{Fold, Job};

    struct Sdot;

    impl Fold<Neon> for Sdot {
        #[inline(always)]
        fn fold(sum: i32x4<Neon>, x: i32x4<Neon>, weight: i32x4<Neon>) -> i32x4<Neon> {
            // SAFETY: only `sdot` names this type.
            unsafe { instruction(sum.into(), x.into(), weight.into()) }.simd_into(sum.token())
        }
    }

    /// Rust has no stable intrinsic for it.
    #[inline]
    #[target_feature(enable = "neon,dotprod")]
    fn instruction(mut sum: int32x4_t, x: int32x4_t, weight: int32x4_t) -> int32x4_t {
        // SAFETY: it touches nothing but its operands.
        unsafe {
            asm!(
                "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                inout(vreg) sum, in(vreg) x, in(vreg) weight,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    }

    #[target_feature(enable = "neon,dotprod")]
    pub fn sdot(simd: Neon, job: &impl Job, sums: &mut [i32]) {
        job.run::<_, Sdot, 4>(simd, sums);
    }
}
