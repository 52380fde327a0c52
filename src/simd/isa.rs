//! The instruction sets, and which of them this CPU has.

use std::fmt;
use std::str::FromStr;

use fearless_simd::prelude::*;

use crate::error::bail;
use crate::{Error, Result, names};

/// A SIMD instruction set. It decides who computes a result, never what the result is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Isa {
    /// Every x86-64 CPU.
    Sse2,
    /// AVX2 with FMA (x86-64-v3).
    Avx2,
    /// AVX2 with VNNI's dot product, as on Alder Lake, Zen 5 and later, and on Cascade Lake, whose
    /// AVX-512 is too early for the next level.
    AvxVnni,
    /// AVX-512 with VNNI, as on Ice Lake, Zen 4 and later.
    Avx512,
    /// Every AArch64 CPU.
    Neon,
    /// NEON with the dot product, as on Cortex-A55, Cortex-A76, Apple M1 and later.
    NeonDot,
}

/// Proof that this CPU has an instruction set. [`on_level!`] runs a kernel with it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    #[cfg(target_arch = "x86_64")]
    Sse2(fearless_simd::Sse2),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    AvxVnni(fearless_simd::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(target_arch = "aarch64")]
    NeonDot(fearless_simd::Neon),
}

impl Isa {
    pub(crate) const ALL: [Self; 6] =
        [Self::Sse2, Self::Avx2, Self::AvxVnni, Self::Avx512, Self::Neon, Self::NeonDot];

    /// The lower-case name, such as `avx2`.
    pub fn name(self) -> &'static str {
        ["sse2", "avx2", "avxvnni", "avx512", "neon", "neondot"][self as usize]
    }

    /// The instruction sets of this CPU, slowest first.
    pub fn available() -> Vec<Self> {
        Level::all().map(Level::isa).collect()
    }

    /// The proof that this CPU has the instruction set, or an error that lists what it has.
    pub(crate) fn level(self) -> Result<Level> {
        match self.detect() {
            Some(level) => Ok(level),
            None => {
                let names: Vec<_> = Self::available().into_iter().map(Self::name).collect();
                bail!("this CPU cannot run {self}; it has: {}", names.join(", "))
            }
        }
    }

    fn detect(self) -> Option<Level> {
        match (self, fearless_simd::Level::new()) {
            #[cfg(target_arch = "x86_64")]
            (Self::Sse2, cpu) => cpu.as_sse2().map(Level::Sse2),
            #[cfg(target_arch = "x86_64")]
            (Self::Avx2, cpu) => cpu.as_avx2().map(Level::Avx2),
            #[cfg(target_arch = "x86_64")]
            (Self::AvxVnni, cpu) => {
                let is_early = cpu.as_avx512().is_none()
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("avx512vnni");
                let has_dot = is_x86_feature_detected!("avxvnni") || is_early;
                cpu.as_avx2().filter(|_| has_dot).map(Level::AvxVnni)
            }
            #[cfg(target_arch = "x86_64")]
            (Self::Avx512, cpu) => cpu.as_avx512().map(Level::Avx512),
            #[cfg(target_arch = "aarch64")]
            (Self::Neon, cpu) => cpu.as_neon().map(Level::Neon),
            #[cfg(target_arch = "aarch64")]
            (Self::NeonDot, cpu) if std::arch::is_aarch64_feature_detected!("dotprod") => {
                cpu.as_neon().map(Level::NeonDot)
            }
            _ => None,
        }
    }
}

impl Level {
    /// Every level of this CPU, slowest first.
    pub fn all() -> impl Iterator<Item = Self> {
        Isa::ALL.into_iter().filter_map(Isa::detect)
    }

    /// The fastest level; `None` on a CPU that is neither x86-64 nor AArch64.
    pub fn best() -> Option<Self> {
        Self::all().last()
    }

    pub fn isa(self) -> Isa {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(_) => Isa::Sse2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Isa::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::AvxVnni(_) => Isa::AvxVnni,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Isa::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Isa::Neon,
            #[cfg(target_arch = "aarch64")]
            Self::NeonDot(_) => Isa::NeonDot,
        }
    }

    /// The 32-bit words in a vector.
    #[inline]
    pub fn words(self) -> usize {
        #[inline(always)]
        fn of<S: Simd>(_: S) -> usize {
            S::i32s::LEN
        }
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Sse2(simd) => of(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) | Self::AvxVnni(simd) => of(simd),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => of(simd),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) | Self::NeonDot(simd) => of(simd),
        }
    }

    /// Rounds a count up to that of whole vectors of bytes, which is four vectors of words.
    #[inline]
    pub fn round_up(self, count: usize) -> usize {
        let spare = 4 * self.words() - 1;
        (count + spare) & !spare
    }
}

/// `on_level!(level, simd => kernel(simd, ...))` compiles the call once per instruction set and
/// runs the one for `level`. Whatever it calls must be `#[inline(always)]`, closures included.
macro_rules! on_level {
    ($level:expr, $simd:ident => $body:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Sse2($simd) => $crate::simd::on_level!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx2($simd) | $crate::simd::Level::AvxVnni($simd) =>
                $crate::simd::on_level!(@run $simd, $body),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Level::Avx512($simd) => $crate::simd::on_level!(@run $simd, $body),
            #[cfg(target_arch = "aarch64")]
            $crate::simd::Level::Neon($simd) | $crate::simd::Level::NeonDot($simd) =>
                $crate::simd::on_level!(@run $simd, $body),
        }
    };
    (@run $simd:ident, $body:expr) => {
        fearless_simd::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}
pub(crate) use on_level;

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Isa {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = Self::ALL.map(|isa| (isa.name(), isa));
        names::lookup("instruction set", &name.replace(['-', '_'], ""), names)
    }
}
