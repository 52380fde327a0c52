//! Tables of 256 entries.

use crate::simd::Level;

/// Replaces each of `results`, which is whole vectors long, by the entry for its index.
pub(crate) fn bytes(level: Level, table: &[u8; 256], indexes: &[u8], results: &mut [u8]) {
    let indexes = &indexes[..results.len()];
    match level {
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(simd) | Level::AvxVnni(simd) => x86::shuffle(simd, table, indexes, results),
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(simd) => x86::permute(simd, table, indexes, results),
        _ => {
            for (result, &index) in results.iter_mut().zip(indexes) {
                *result = table[usize::from(index)];
            }
        }
    }
}

/// The same for 16-bit entries, of which the low byte of each element selects one.
pub(crate) fn halves(table: &[[u8; 2]; 256], indexes: &[u8], results: &mut [u8]) {
    let indexes = indexes[..results.len()].as_chunks::<16>().0;
    for (results, indexes) in results.as_chunks_mut::<16>().0.iter_mut().zip(indexes) {
        for (result, index) in results.as_chunks_mut().0.iter_mut().zip(indexes.as_chunks::<2>().0)
        {
            *result = table[usize::from(index[0])];
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::prelude::*;
    use fearless_simd::{kernel, u8x16, u8x32, u8x64};

    kernel!(
        /// A shuffle reads 16 entries, and gives 0 for a negative index. Counting an index down
        /// by 16 therefore reads every row up to its own, and each holds what it changes.
        pub fn shuffle(avx2: Avx2, table: &[u8; 256], indexes: &[u8], results: &mut [u8]) {
            let mut rows = [_mm256_setzero_si256(); 16];
            let mut before = _mm256_setzero_si256();
            for (index, (row, entries)) in rows.iter_mut().zip(table.chunks_exact(16)).enumerate() {
                let entries = _mm256_broadcastsi128_si256(u8x16::from_slice(avx2, entries).into());
                *row = if index % 8 == 0 { entries } else { _mm256_xor_si256(entries, before) };
                before = entries;
            }
            for (indexes, results) in indexes.chunks_exact(32).zip(results.chunks_exact_mut(32)) {
                let whole: __m256i = u8x32::from_slice(avx2, indexes).into();
                let mut index = _mm256_and_si256(whole, _mm256_set1_epi8(0x7F));
                let (mut low, mut high) = (_mm256_setzero_si256(), _mm256_setzero_si256());
                for row in 0..8 {
                    low = _mm256_xor_si256(low, _mm256_shuffle_epi8(rows[row], index));
                    high = _mm256_xor_si256(high, _mm256_shuffle_epi8(rows[row + 8], index));
                    index = _mm256_subs_epi8(index, _mm256_set1_epi8(16));
                }
                u8x32::simd_from(avx2, _mm256_blendv_epi8(low, high, whole)).store_slice(results);
            }
        }
    );

    kernel!(
        /// A permutation of two vectors reads half the table by an index's low seven bits.
        pub fn permute(avx512: Avx512, table: &[u8; 256], indexes: &[u8], results: &mut [u8]) {
            let quarter = |at: usize| u8x64::from_slice(avx512, &table[at..at + 64]).into();
            let [a, b, c, d]: [__m512i; 4] = [quarter(0), quarter(64), quarter(128), quarter(192)];
            for (indexes, results) in indexes.chunks_exact(64).zip(results.chunks_exact_mut(64)) {
                let index: __m512i = u8x64::from_slice(avx512, indexes).into();
                let low = _mm512_permutex2var_epi8(a, index, b);
                let high = _mm512_permutex2var_epi8(c, index, d);
                let entries = _mm512_mask_blend_epi8(_mm512_movepi8_mask(index), low, high);
                u8x64::simd_from(avx512, entries).store_slice(results);
            }
        }
    );
}
