//! MD5 (RFC 1321), which is the largest part of loading a model.
//!
//! Each step waits for the one before, so its speed is the length of that chain. The `md-5` crate
//! takes a fifth longer, because the compiler moves each step's constant onto the chain.

use std::hint::black_box;

const BLOCK: usize = 64;

pub(super) fn digest(bytes: &[u8]) -> [u8; 16] {
    // Constants that the compiler cannot see are added off the chain.
    let sines = black_box(std::array::from_fn(|step| {
        (f64::sin(step as f64 + 1.0).abs() * 4_294_967_296.0) as u32
    }));
    let (blocks, rest) = bytes.as_chunks();
    let mut last = [rest, &[0x80]].concat();
    last.resize((last.len() + 8).next_multiple_of(BLOCK) - 8, 0);
    last.extend((8 * bytes.len() as u64).to_le_bytes());
    let mut state = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];
    for blocks in [blocks, last.as_chunks().0] {
        state = blocks.iter().fold(state, |state, block| absorb(state, block, black_box(&sines)));
    }
    bytemuck::cast(state)
}

#[inline(always)]
fn absorb(state: [u32; 4], block: &[u8; BLOCK], sines: &[u32; 64]) -> [u32; 4] {
    const TURNS: [[u32; 4]; 4] =
        [[7, 12, 17, 22], [5, 9, 14, 20], [4, 11, 16, 23], [6, 10, 15, 21]];
    let (words, [mut a, mut b, mut c, mut d]) = (block.as_chunks::<4>().0, state);
    for round in 0..4 {
        for step in 0..16 {
            // What does not depend on `b`, which is the last to be known, comes first.
            let (word, early, late) = match round {
                0 => (step, 0, d ^ b & (c ^ d)),
                1 => (5 * step + 1, c & !d, b & d),
                2 => (3 * step + 5, 0, c ^ d ^ b),
                _ => (7 * step, 0, c ^ (b | !d)),
            };
            let known = u32::from_le_bytes(words[word % 16]).wrapping_add(sines[16 * round + step]);
            let sum = known.wrapping_add(a).wrapping_add(early).wrapping_add(late);
            (a, b, c, d) = (d, sum.rotate_left(TURNS[round][step % 4]).wrapping_add(b), b, c);
        }
    }
    let ends = [a, b, c, d];
    std::array::from_fn(|index| state[index].wrapping_add(ends[index]))
}

#[cfg(test)]
mod tests {
    use ::md5::{Digest, Md5};

    #[test]
    fn every_length_of_last_block_hashes_as_in_the_md5_crate() {
        let bytes: Vec<_> = (0..200u32).map(|index| (index * index + 7) as u8).collect();
        for length in 0..bytes.len() {
            assert_eq!(super::digest(&bytes[..length]), Md5::digest(&bytes[..length])[..]);
        }
    }
}
