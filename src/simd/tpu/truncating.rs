//! bf16 sums of products in the CPU's own arithmetic, set to behave as the TPU's does.
//!
//! With rounding toward zero, denormal operands read as zero and denormal results flushed, a
//! multiply and then an add give what [`crate::num::bf16::Wide`] gives:
//!
//! - A product of two bf16 values has 16 bits, so it is exact or flushed. A fused multiply-add
//!   would keep a product that the TPU flushes, so it is used only if the caller proves there is none.
//! - A sum below the smallest normal number is exact, so it is flushed whether the CPU decides
//!   that before or after rounding.
//! - Zero may be -0. That changes no later sum but another zero, and the output stage clears it.
//! - Overflow, infinities and NaN would differ, so the caller proves that there are none.
//!
//! Compiled code must never run in that mode, so one `asm!` block sets it, works through a list
//! of tiles and restores it.

use std::arch::asm;

use super::sweep::{Sweep, TILE};
use crate::simd::Level;

/// The vectors across a tile of [`TILE`] rows.
const ACROSS: usize = 2;

/// Where a tile starts.
#[derive(Clone, Copy)]
#[repr(C)]
struct Tile {
    grid: *const i32,
    weights: *const i32,
    sums: *mut i32,
}

/// Computes some tiles of one shape, which must be at least one and lie within a checked sweep.
type Kernel = unsafe fn(&[Tile], &Sweep<'_>);

/// Runs a sweep whose sums start from 0 or from what they hold.
pub(super) fn run(level: Level, fused: bool, sweep: &Sweep<'_>, sums: &mut [i32]) {
    let [separate, together] = match level {
        #[cfg(target_arch = "x86_64")]
        Level::Sse2(_) => [SSE2, SSE2],
        #[cfg(target_arch = "x86_64")]
        Level::Avx2(_) | Level::AvxVnni(_) => [AVX2, AVX2_FUSED],
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => [AVX512, AVX512_FUSED],
        #[cfg(target_arch = "aarch64")]
        Level::Neon(_) | Level::NeonDot(_) => [NEON, NEON_FUSED],
    };
    let [block, line] = if fused { together } else { separate };
    let width = level.words();
    let rows = sweep.checked_rows(width, sums);
    let (tiled, stride) = (sweep.tiled_rows(rows), sweep.terms.offsets().len() + 1);
    let sums = sums.as_mut_ptr();
    let tile = |row: usize, pixel: usize| Tile {
        grid: sweep.grid.as_ptr().wrapping_add(row * sweep.grid_step + pixel),
        weights: sweep.weights.as_ptr().wrapping_add(row * stride),
        sums: sums.wrapping_add(row * sweep.run + pixel),
    };
    let blocks = (0..sweep.pixels)
        .step_by(ACROSS * width)
        .flat_map(|pixel| (0..tiled).step_by(TILE).map(move |row| tile(row, pixel)));
    let lines = (tiled..rows)
        .flat_map(|row| (0..sweep.pixels).step_by(TILE * width).map(move |pixel| tile(row, pixel)));
    // SAFETY: the level has these kernels' instructions, and the tiles lie within the rows and
    // pixels that were checked.
    unsafe {
        in_batches(block, blocks, sweep);
        in_batches(line, lines, sweep);
    }
}

/// Changing the mode takes as long as a short tile, so each change serves many.
///
/// # Safety
///
/// The CPU must have the kernel's instructions, and the tiles must suit it.
unsafe fn in_batches(kernel: Kernel, tiles: impl Iterator<Item = Tile>, sweep: &Sweep<'_>) {
    let null = std::ptr::null_mut();
    let (mut batch, mut count) = ([Tile { grid: null, weights: null, sums: null }; 64], 0);
    tiles.for_each(|tile| {
        batch[count] = tile;
        count = (count + 1) % batch.len();
        if count == 0 {
            // SAFETY: the caller's promise.
            unsafe { kernel(&batch, sweep) };
        }
    });
    if count > 0 {
        // SAFETY: the caller's promise.
        unsafe { kernel(&batch[..count], sweep) };
    }
}

/// A level's two kernels. A shape lists its vectors, then for each row its offset in the
/// weights and, for each of its vectors, the register of the sum and the vector's number.
macro_rules! kernels {
    ($level:tt, $step:ident, [$row0:literal, $row1:literal, $row2:literal, $row3:literal]) => {{
        kernel!(block, $level, $step, [0 1], [$row0: 0 0, 1 1; $row1: 2 0, 3 1; $row2: 4 0, 5 1; $row3: 6 0, 7 1]);
        kernel!(line, $level, $step, [0 1 2 3], [$row0: 0 0, 1 1, 2 2, 3 3]);
        [block, line]
    }};
}

/// One x86 instruction on registers `$r`N, in its two-operand or its three-operand form.
#[cfg(target_arch = "x86_64")]
macro_rules! x86 {
    (xmm, $op:literal, $to:literal, $a:literal, $b:literal) => {
        concat!("movaps xmm", $to, ", xmm", $a, "\n", $op, " xmm", $to, ", xmm", $b)
    };
    ($r:ident, $op:literal, $to:literal, $a:literal, $b:literal) => {
        concat!(
            "v",
            $op,
            " ",
            stringify!($r),
            $to,
            ", ",
            stringify!($r),
            $a,
            ", ",
            stringify!($r),
            $b
        )
    };
    (xmm, broadcast $row:literal) => {
        concat!("movss xmm14, dword ptr [rcx + ", $row, "]\nshufps xmm14, xmm14, 0")
    };
    ($r:ident, broadcast $row:literal) => {
        concat!("vbroadcastss ", stringify!($r), "14, dword ptr [rcx + ", $row, "]")
    };
}

/// Registers 0 to 7 hold sums, 10 to 13 the grid's vectors, 14 a weight and 15 a product.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel {
    ($name:ident, ($feature:literal, $r:ident, $bytes:literal, $mov:literal, $leave:literal), $step:ident,
     [$($x:tt)+], [$($row:literal: $($sum:literal $v:tt),+);+]) => {
        #[target_feature(enable = $feature)]
        unsafe fn $name(tiles: &[Tile], sweep: &Sweep<'_>) {
            /// Toward zero, flush to zero, denormals are zero, and every exception masked.
            const MODE: u32 = 0x6000 | 0x8000 | 0x0040 | 0x1F80;
            let (tiles, offsets) = (tiles.as_ptr_range(), sweep.terms.offsets());
            let stride = 4 * (offsets.len() + 1);
            // SAFETY: it touches only the tiles' memory, names every register that it changes,
            // and puts MXCSR and the stack pointer back.
            unsafe {
                asm!(
                    "push {mode}",
                    "stmxcsr [rsp + 4]",
                    "ldmxcsr [rsp]",
                    "2:",
                    "mov rax, [rsi]",
                    "mov rcx, [rsi + 8]",
                    "mov rdx, r10",
                    $($(x86!($r, "xorps", $sum, $sum, $sum),)+)+
                    "test r14, r14",
                    "jz 3f",
                    "mov r15, [rsi + 16]",
                    $(
                        $(concat!($mov, " ", stringify!($r), $sum, ", [r15 + ", $v, " * ", $bytes, "]"),)+
                        "add r15, r13",
                    )+
                    "3:",
                    "mov r12d, [rdx]",
                    $(concat!($mov, " ", stringify!($r), 1, $x, ", [rax + 4 * r12 + ", $x, " * ", $bytes, "]"),)+
                    $(
                        x86!($r, broadcast $row),
                        $(step!($step, $r, $sum, $v),)+
                    )+
                    "add rcx, 4",
                    "add rdx, 4",
                    "cmp rdx, r11",
                    "jne 3b",
                    "mov r15, [rsi + 16]",
                    $(
                        x86!($r, broadcast $row),
                        $(
                            x86!($r, "addps", $sum, $sum, 14),
                            concat!($mov, " [r15 + ", $v, " * ", $bytes, "], ", stringify!($r), $sum),
                        )+
                        "add r15, r13",
                    )+
                    "add rsi, {size}",
                    "cmp rsi, rdi",
                    "jne 2b",
                    "ldmxcsr [rsp + 4]",
                    "pop rax",
                    $leave,
                    mode = const MODE,
                    size = const size_of::<Tile>(),
                    inout("rsi") tiles.start => _,
                    in("rdi") tiles.end,
                    in("r8") stride,
                    in("r9") 3 * stride,
                    in("r10") offsets.as_ptr_range().start,
                    in("r11") offsets.as_ptr_range().end,
                    in("r13") 4 * sweep.run,
                    in("r14") usize::from(sweep.first.is_none()),
                    out("rax") _, out("rcx") _, out("rdx") _, out("r12") _, out("r15") _,
                    clobber_abi("sysv64"),
                );
            }
        }
    };
}

/// Adds the weight times the grid's vector number `$v` to a sum.
#[cfg(target_arch = "x86_64")]
macro_rules! step {
    (fused, $r:ident, $sum:literal, $x:literal, register) => {
        x86!($r, "fmadd231ps", $sum, 14, $x)
    };
    (separate, $r:ident, $sum:literal, $x:literal, register) => {
        concat!(x86!($r, "mulps", 15, 14, $x), "\n", x86!($r, "addps", $sum, $sum, 15))
    };
    ($step:ident, $r:ident, $sum:literal, 0) => {
        step!($step, $r, $sum, 10, register)
    };
    ($step:ident, $r:ident, $sum:literal, 1) => {
        step!($step, $r, $sum, 11, register)
    };
    ($step:ident, $r:ident, $sum:literal, 2) => {
        step!($step, $r, $sum, 12, register)
    };
    ($step:ident, $r:ident, $sum:literal, 3) => {
        step!($step, $r, $sum, 13, register)
    };
}

#[cfg(target_arch = "x86_64")]
macro_rules! levels {
    ($($NAME:ident = $level:tt, $step:ident;)+) => {
        $(const $NAME: [Kernel; 2] = kernels!($level, $step, ["0", "r8", "2 * r8", "r9"]);)+
    };
}

#[cfg(target_arch = "x86_64")]
levels! {
    SSE2 = ("sse2", xmm, 16, "movups", ""), separate;
    AVX2 = ("avx2", ymm, 32, "vmovups", "vzeroupper"), separate;
    AVX2_FUSED = ("avx2,fma", ymm, 32, "vmovups", "vzeroupper"), fused;
    AVX512 = ("avx512dq", zmm, 64, "vmovups", "vzeroupper"), separate;
    AVX512_FUSED = ("avx512dq", zmm, 64, "vmovups", "vzeroupper"), fused;
}

/// Adds the weight times the grid's vector number `$v` to a sum.
#[cfg(target_arch = "aarch64")]
macro_rules! step {
    (fused, $sum:literal, $v:tt) => {
        concat!("fmla v", $sum, ".4s, v2", $v, ".4s, v30.s[0]")
    };
    (separate, $sum:literal, $v:tt) => {
        concat!("fmul v31.4s, v2", $v, ".4s, v30.s[0]\nfadd v", $sum, ".4s, v", $sum, ".4s, v31.4s")
    };
}

/// Registers 0 to 7 hold sums, 20 to 23 the grid's vectors, 30 a weight and 31 a product.
#[cfg(target_arch = "aarch64")]
macro_rules! kernel {
    ($name:ident, (), $step:ident, [$($x:tt)+], [$($row:literal: $($sum:literal $v:tt),+);+]) => {
        unsafe fn $name(tiles: &[Tile], sweep: &Sweep<'_>) {
            /// Toward zero, and flush to zero, which applies to operands too.
            const MODE: u64 = 3 << 22 | 1 << 24;
            let (tiles, offsets) = (tiles.as_ptr_range(), sweep.terms.offsets());
            let stride = 4 * (offsets.len() + 1);
            // SAFETY: it touches only the tiles' memory, names every register that it changes,
            // and puts FPCR back.
            unsafe {
                asm!(
                    "mrs x15, fpcr",
                    "msr fpcr, x14",
                    "2:",
                    "ldp x2, x3, [x0]",
                    "mov x4, x10",
                    $($(concat!("movi v", $sum, ".4s, 0"),)+)+
                    "cbz x13, 3f",
                    "ldr x5, [x0, 16]",
                    $($(concat!("ldr q", $sum, ", [x5, ", $v, " * 16]"),)+ "add x5, x5, x12",)+
                    "3:",
                    "ldr w6, [x4], 4",
                    "add x6, x2, x6, lsl 2",
                    $(concat!("ldr q2", $x, ", [x6, ", $x, " * 16]"),)+
                    $(
                        concat!("ldr s30, [x3, ", $row, "]"),
                        $(step!($step, $sum, $v),)+
                    )+
                    "add x3, x3, 4",
                    "cmp x4, x11",
                    "b.ne 3b",
                    "ldr x5, [x0, 16]",
                    $(
                        concat!("ldr s30, [x3, ", $row, "]"),
                        "dup v30.4s, v30.s[0]",
                        $(
                            concat!("fadd v", $sum, ".4s, v", $sum, ".4s, v30.4s"),
                            concat!("str q", $sum, ", [x5, ", $v, " * 16]"),
                        )+
                        "add x5, x5, x12",
                    )+
                    "add x0, x0, {size}",
                    "cmp x0, x1",
                    "b.ne 2b",
                    "msr fpcr, x15",
                    size = const size_of::<Tile>(),
                    inout("x0") tiles.start => _,
                    in("x1") tiles.end,
                    in("x7") stride,
                    in("x8") 2 * stride,
                    in("x9") 3 * stride,
                    in("x10") offsets.as_ptr_range().start,
                    in("x11") offsets.as_ptr_range().end,
                    in("x12") 4 * sweep.run,
                    in("x13") usize::from(sweep.first.is_none()),
                    in("x14") MODE,
                    out("x2") _, out("x3") _, out("x4") _, out("x5") _, out("x6") _, out("x15") _,
                    clobber_abi("C"),
                    options(nostack),
                );
            }
        }
    };
}

#[cfg(target_arch = "aarch64")]
const NEON: [Kernel; 2] = kernels!((), separate, ["0", "x7", "x8", "x9"]);
#[cfg(target_arch = "aarch64")]
const NEON_FUSED: [Kernel; 2] = kernels!((), fused, ["0", "x7", "x8", "x9"]);
