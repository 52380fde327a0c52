//! Any command buffer, on a fixed image of global memory.

#![no_main]

use qdmsim::Chip;

libfuzzer_sys::fuzz_target!(|cmdbuf: &[u8]| {
    let chip = match cmdbuf.first() {
        Some(0xA5) => Chip::Cv183x,
        Some(0xA6) => Chip::Cv182x,
        Some(0xA8) => Chip::Cv180x,
        _ => Chip::Cv181x,
    };
    let image: Vec<_> = (0..8192u32).map(|at| (at.wrapping_mul(0x9E37_79B1) >> 24) as u8).collect();
    qdmsim_fuzz::run_both(chip, cmdbuf, &image);
});
