//! Tables of 256 entries. Each run's table is at the address of its second operand.

use super::zip::Run;
use crate::simd::Level;

/// Replaces each byte by its entry.
pub(crate) fn bytes(level: Level, runs: &[Run], memory: &mut [u8]) {
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(simd) | Level::AvxVnni(simd) => x86::shuffle(simd, runs, memory),
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(simd) => x86::permute_bytes(simd, runs, memory),
        _ => one_by_one::<1>(runs, memory),
    }
}

/// The same for 16-bit elements, whose low byte selects an entry.
pub(crate) fn halves(level: Level, runs: &[Run], memory: &mut [u8]) {
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(simd) => x86::permute_halves(simd, runs, memory),
        _ => one_by_one::<2>(runs, memory),
    }
}

fn one_by_one<const SIZE: usize>(runs: &[Run], memory: &mut [u8]) {
    const BLOCK: usize = 8;
    for run in runs {
        let [from, table, to, length] =
            [run.sources[0], run.sources[1], run.targets[0], run.length].map(|it| it as usize);
        assert!((from.max(to) + length).max(table + 256 * SIZE) <= memory.len());
        let (memory, count) = (memory.as_mut_ptr(), length / SIZE);
        // SAFETY: the assertion covers the table and every element of the run.
        let look_up = |index: usize| unsafe {
            let entry = memory.add(table + SIZE * usize::from(*memory.add(from + SIZE * index)));
            memory.add(to + SIZE * index).cast::<[u8; SIZE]>().write(*entry.cast());
        };
        for block in 0..count / BLOCK {
            (0..BLOCK).for_each(|index| look_up(block * BLOCK + index));
        }
        (count - count % BLOCK..count).for_each(look_up);
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, Avx512, kernel, u8x16, u8x32, u8x64};

    use crate::simd::tpu::zip::{Run, one_run};

    kernel!(
        /// A shuffle reads 16 entries, and gives 0 for a negative index. Counting an index down
        /// by 16 therefore reads every row up to its own, and each holds what it changes.
        pub fn shuffle(avx2: Avx2, runs: &[Run], memory: &mut [u8]) {
            for run in runs {
                let table = memory[run.sources[1] as usize..][..256].chunks_exact(16);
                let mut rows = [_mm256_setzero_si256(); 16];
                let mut before = _mm256_setzero_si256();
                for (index, (row, entries)) in rows.iter_mut().zip(table).enumerate() {
                    let entries = u8x16::from_slice(avx2, entries).into();
                    let entries = _mm256_broadcastsi128_si256(entries);
                    *row = if index % 8 == 0 { entries } else { _mm256_xor_si256(entries, before) };
                    before = entries;
                }
                one_run(avx2, run, None, memory, &|[indexes]: [u8x32<Avx2>; 1]| {
                    let mut index = _mm256_and_si256(indexes.into(), _mm256_set1_epi8(0x7F));
                    let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
                    for row in 0..8 {
                        low = _mm256_xor_si256(low, _mm256_shuffle_epi8(rows[row], index));
                        high = _mm256_xor_si256(high, _mm256_shuffle_epi8(rows[row + 8], index));
                        index = _mm256_sub_epi8(index, _mm256_set1_epi8(16));
                    }
                    [_mm256_blendv_epi8(low, high, indexes.into()).simd_into(avx2)]
                });
            }
        }
    );

    /// The first `N` vectors of a run's table.
    #[inline(always)]
    fn table<const N: usize>(avx512: Avx512, run: &Run, memory: &[u8]) -> [__m512i; N] {
        let bytes = memory[run.sources[1] as usize..][..64 * N].chunks_exact(64);
        let mut parts = [u8x64::splat(avx512, 0).into(); N];
        for (part, bytes) in parts.iter_mut().zip(bytes) {
            *part = u8x64::from_slice(avx512, bytes).into();
        }
        parts
    }

    kernel!(
        /// A permutation of two vectors reads half the table by an index's low seven bits.
        pub fn permute_bytes(avx512: Avx512, runs: &[Run], memory: &mut [u8]) {
            for run in runs {
                let [a, b, c, d] = table(avx512, run, memory);
                one_run(avx512, run, None, memory, &|[indexes]: [u8x64<Avx512>; 1]| {
                    let index = indexes.into();
                    let low = _mm512_permutex2var_epi8(a, index, b);
                    let high = _mm512_permutex2var_epi8(c, index, d);
                    [_mm512_mask_blend_epi8(_mm512_movepi8_mask(index), low, high)
                        .simd_into(avx512)]
                });
            }
        }
    );

    kernel!(
        /// Here it reads a quarter by the low six bits.
        pub fn permute_halves(avx512: Avx512, runs: &[Run], memory: &mut [u8]) {
            for run in runs {
                let parts: [_; 8] = table(avx512, run, memory);
                one_run(avx512, run, None, memory, &|[indexes]: [u8x64<Avx512>; 1]| {
                    let index = indexes.into();
                    let has = |bit| _mm512_test_epi16_mask(index, _mm512_set1_epi16(bit));
                    let quarter = |at| _mm512_permutex2var_epi16(parts[at], index, parts[at + 1]);
                    let low = _mm512_mask_blend_epi16(has(64), quarter(0), quarter(2));
                    let high = _mm512_mask_blend_epi16(has(64), quarter(4), quarter(6));
                    [_mm512_mask_blend_epi16(has(128), low, high).simd_into(avx512)]
                });
            }
        }
    );
}
