//! The TDMA's lossless code: a Golomb-Rice code over blocks of 16 symbols.
//!
//! A stream is a header, a map with one byte per block, and a payload whose bits are packed from
//! the least significant. Each part is padded to 16 bytes. A symbol stands for an 8-bit element or
//! for the exponent of a bf16, whose other 8 bits follow the block uncoded.

use bitvec::prelude::*;

use crate::hw::machine::{Fault, require};
use crate::simd::Level;
use crate::simd::tpu::rice;

/// The size of a stream's header.
pub(in crate::hw::machine) const HEADER: usize = 16;
/// The header's bits that give the payload's size in bytes.
const PAYLOAD_SIZE: std::ops::Range<usize> = 0..24;
const BLOCK: usize = 16;
/// The map byte of a block that holds its symbols uncoded.
const RAW: u8 = 0xE0;
/// The most low bits that a block can split off its symbols.
const MAX_K: usize = 5;
/// The most bits that a block's unary parts can take.
const MAX_UNARY: usize = 47;

/// How elements map to symbols.
#[derive(Clone, Copy, Debug)]
pub(in crate::hw::machine) struct Coding {
    pub signed: bool,
    pub bf16: bool,
    pub bias0: u8,
    pub bias1: u8,
    /// A bf16 with exponent 0 is coded as symbol 0 alone, and comes back as +0.
    pub zero_guard: bool,
}

/// What a stream held.
#[derive(Debug)]
pub(in crate::hw::machine) struct Decompressed {
    /// The elements, packed little-endian.
    pub elements: Vec<u8>,
    /// The bytes of the stream up to the last that was needed.
    pub length: usize,
}

/// The bytes of a stream of `count` elements, as its header gives them.
pub(in crate::hw::machine) fn stored_length(stream: &[u8], count: usize) -> Option<usize> {
    let header = stream.first_chunk::<HEADER>()?.view_bits::<Lsb0>();
    let map = count.div_ceil(BLOCK).next_multiple_of(16);
    Some(HEADER + map + header[PAYLOAD_SIZE].load_le::<usize>())
}

impl Coding {
    fn header(self, payload: usize) -> [u8; HEADER] {
        let mut header = [0; HEADER];
        let bits = header.view_bits_mut::<Lsb0>();
        bits[PAYLOAD_SIZE].store_le(payload);
        bits.set(28, self.signed);
        bits.set(29, self.bf16);
        bits[32..40].store_le(self.bias0);
        bits[40..47].store_le(self.bias1);
        bits.set(47, self.zero_guard);
        header
    }

    fn from_header(header: &[u8; HEADER]) -> Self {
        let bits = header.view_bits::<Lsb0>();
        Self {
            signed: bits[28],
            bf16: bits[29],
            bias0: bits[32..40].load_le(),
            bias1: bits[40..47].load_le(),
            zero_guard: bits[47],
        }
    }

    fn guards_zero(self) -> bool {
        self.bf16 && self.zero_guard
    }

    /// The symbol for an 8-bit element or a bf16 exponent: small where the value is common.
    fn symbol(self, byte: u8) -> u8 {
        let zigzag = |v: i32| if v >= 0 { 2 * v } else { -2 * v - 1 };
        let recentre = |magnitude: i32, bias: u8, count: i32| {
            let moved = magnitude - i32::from(bias);
            if moved > 0 { moved } else { moved + count }
        };
        let symbol = if self.bf16 {
            let (exponent, bias, guard) =
                (i32::from(byte), i32::from(self.bias0), i32::from(self.zero_guard));
            if self.zero_guard && exponent == 0 {
                0
            } else if bias <= 128 && exponent >= 2 * bias {
                exponent
            } else if exponent < 2 * bias - 255 {
                255 - exponent + guard
            } else {
                zigzag(exponent - bias) + guard
            }
        } else if self.signed {
            match i32::from(byte as i8) {
                0 => 0,
                v @ 1.. => zigzag(recentre(v, self.bias0, 127)),
                v => zigzag(-recentre(-v, self.bias1, 128)),
            }
        } else {
            i32::from(byte)
        };
        symbol as u8
    }

    /// The inverse of [`Self::symbol`], unless the biases give two values one symbol.
    fn bytes_by_symbol(self) -> Option<[u8; 256]> {
        let mut table = [0; 256];
        (0..=255).for_each(|byte| table[usize::from(self.symbol(byte))] = byte);
        (0..=255).all(|byte| table[usize::from(self.symbol(byte))] == byte).then_some(table)
    }
}

/// Compresses elements given as integers or bf16 bits.
pub(in crate::hw::machine) fn compress(elements: &[i32], coding: Coding) -> Vec<u8> {
    let mut map = Vec::new();
    let mut payload = BitVec::<u8, Lsb0>::new();
    let mut put =
        |value: usize, bits: usize| payload.extend((0..bits).map(|bit| value >> bit & 1 == 1));
    for chunk in elements.chunks(BLOCK) {
        let block: [usize; BLOCK] =
            std::array::from_fn(|i| chunk.get(i).map_or(0, |&x| usize::from(x as u16)));
        let coded = block.map(|x| if coding.bf16 { (x >> 7) as u8 } else { x as u8 });
        let symbols = coded.map(|byte| usize::from(coding.symbol(byte)));

        let unary = |k: usize| symbols.iter().map(|symbol| (symbol >> k) + 1).sum::<usize>();
        let counts_zeros = |k: usize| coding.guards_zero() && k > 0;
        let size = |k: usize| BLOCK * k + 4 * usize::from(counts_zeros(k)) + unary(k);
        let best = (0..=MAX_K).filter(|&k| unary(k) <= MAX_UNARY).min_by_key(|&k| size(k));
        if let Some(k) = best.filter(|&k| size(k) <= 8 * BLOCK) {
            map.push((k << 5 | (unary(k) - BLOCK)) as u8);
            for plane in 0..k {
                symbols.iter().for_each(|symbol| put(symbol >> plane, 1));
            }
            if counts_zeros(k) {
                put(symbols.iter().filter(|&&symbol| symbol == 0).count(), 4);
            }
            symbols.iter().for_each(|symbol| put(1 << (symbol >> k), (symbol >> k) + 1));
        } else {
            map.push(RAW);
            symbols.iter().for_each(|&symbol| put(symbol, 8));
        }

        for (x, exponent) in block.into_iter().zip(coded) {
            if coding.bf16 && !(coding.zero_guard && exponent == 0) {
                put(x >> 8 & 0x80 | x & 0x7F, 8);
            }
        }
    }
    payload.resize(payload.len().next_multiple_of(8 * 16), false);
    map.resize(map.len().next_multiple_of(16), 0);
    [&coding.header(payload.len() / 8), &map[..], payload.as_raw_slice()].concat()
}

/// A cursor over the payload. Past the end it reads zeros; the caller checks the position.
struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl BitReader<'_> {
    /// The next `count` bits, at most 56.
    #[inline]
    fn take(&mut self, count: usize) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let word = rest
            .first_chunk()
            .copied()
            .unwrap_or_else(|| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
        let bits = u64::from_le_bytes(word) >> (self.position % 8);
        self.position += count;
        bits & ((1 << count) - 1)
    }

    /// The next bytes, which stay to be taken.
    #[inline]
    fn peek(&self) -> [u8; BLOCK] {
        let mut ahead = BitReader { ..*self };
        let [low, middle, high] = [48, 48, 32].map(|count| u128::from(ahead.take(count)));
        (low | middle << 48 | high << 96).to_le_bytes()
    }

    /// One block's symbols, unless the map byte and the bits contradict each other.
    #[inline]
    fn symbols(&mut self, entry: u8, guards_zero: bool) -> Option<[u8; BLOCK]> {
        let k = usize::from(entry >> 5);
        if k > MAX_K {
            return (entry >= RAW).then(|| std::array::from_fn(|_| self.take(8) as u8));
        }
        let mut low_bits = 0;
        for plane in 0..k {
            let [first, second, ..] =
                self.take(BLOCK).to_le_bytes().map(|byte| SPREAD[usize::from(byte)]);
            low_bits |= (u128::from(second << plane) << 64) | u128::from(first << plane);
        }
        if guards_zero && k > 0 {
            self.take(4);
        }
        let length = usize::from(entry & 31) + BLOCK;
        let mut ones = self.take(length);
        let (mut symbols, mut start) = (low_bits.to_le_bytes(), 0);
        for symbol in &mut symbols {
            let end = ones.trailing_zeros() + 1;
            *symbol |= (end.wrapping_sub(start + 1) << k) as u8;
            (start, ones) = (end, ones & ones.wrapping_sub(1));
        }
        (start as usize == length).then_some(symbols)
    }
}

/// For each byte, its eight bits as the lowest bits of eight bytes.
const SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        table[byte] = table[byte >> 1] << 8 | (byte & 1) as u64;
        byte += 1;
    }
    table
};

/// Decompresses `count` elements of `width` bytes. `stream` runs to the end of its region.
///
/// With a `level`, a kernel takes the first blocks of 8-bit elements, as far as they are sound.
pub(in crate::hw::machine) fn decompress(
    level: Option<Level>,
    stream: &[u8],
    count: usize,
    width: usize,
) -> Result<Decompressed, Fault> {
    let past_end =
        || Fault::OutOfBounds("the compressed source runs past the end of its region".into());
    let blocks = count.div_ceil(BLOCK);
    let (header, rest) = stream.split_first_chunk().ok_or_else(past_end)?;
    let (map, payload) = rest.split_at_checked(blocks.next_multiple_of(16)).ok_or_else(past_end)?;
    let coding = Coding::from_header(header);
    require!(
        coding.bf16 == (width == 2),
        Illegal,
        "the compressed source's header names another format than the instruction"
    );
    let bytes = coding.bytes_by_symbol().ok_or_else(|| {
        Fault::Illegal("the compressed source's header has an impossible bias".into())
    })?;

    let mut reader = BitReader { bytes: payload, position: 0 };
    let mut elements = Vec::with_capacity(blocks * BLOCK * width);
    if let Some(level) = level.filter(|_| !coding.bf16) {
        reader.position = rice::decode(level, &map[..blocks], payload, &bytes, &mut elements);
    }
    for (block, &entry) in map[..blocks].iter().enumerate().skip(elements.len() / BLOCK) {
        let symbols = reader.symbols(entry, coding.guards_zero());
        let Some(decoded) = symbols.map(|symbols| symbols.map(|symbol| bytes[usize::from(symbol)]))
        else {
            require!(
                reader.position > 8 * payload.len(),
                Illegal,
                "block {block} of the compressed source is corrupt"
            );
            break;
        };
        if coding.bf16 {
            let (mut values, rests, mut taken) = ([[0; 2]; BLOCK], reader.peek(), 0);
            for (value, exponent) in values.iter_mut().zip(decoded) {
                let is_stored = !coding.zero_guard | (exponent != 0);
                let rest = u16::from(rests[taken]) * u16::from(is_stored);
                taken += usize::from(is_stored);
                *value =
                    ((rest & 0x80) << 8 | u16::from(exponent) << 7 | rest & 0x7F).to_le_bytes();
            }
            reader.position += 8 * taken;
            elements.extend_from_slice(values.as_flattened());
        } else {
            elements.extend_from_slice(&decoded);
        }
    }
    let used = reader.position.div_ceil(8);
    if used > payload.len() {
        return Err(past_end());
    }
    let declared: usize = header.view_bits::<Lsb0>()[PAYLOAD_SIZE].load_le();
    require!(
        used <= declared,
        Illegal,
        "the compressed source needs {used} bytes of payload, but has {declared}"
    );
    elements.truncate(count * width);
    Ok(Decompressed { elements, length: HEADER + map.len() + used })
}
