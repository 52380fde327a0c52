//! Any bytes, loaded as a compressed stream. The first two choose the type and the length.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [kind, length, stream @ ..] = data else { return };
    let (format, count) = (1 + u64::from(kind & 1), 1 + u64::from(*length));
    // A TDMA load from address 0, as bit offsets with their values.
    let valid_and_compressed = (0, 0b11);
    let formats = [(35, format), (37, format), (45, u64::from(kind >> 1 & 1))];
    let widths = [288, 320].map(|bit| (bit, count));
    let ones = [16, 256, 272, 304, 336, 416].map(|bit| (bit, 1));
    let strides = [128, 144, 160, 192, 208, 224].map(|bit| (bit, count * format));
    let mut words = [0u64; 8];
    for (bit, value) in [&[valid_and_compressed][..], &formats, &widths, &ones, &strides].concat() {
        words[bit / 64] |= value << (bit % 64);
    }
    let mut cmdbuf = vec![0xA7, 64, 2, 0, 0, 0, 0, 0];
    cmdbuf.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    qdmsim_fuzz::run_both(qdmsim::Chip::Cv181x, &cmdbuf, stream);
});
