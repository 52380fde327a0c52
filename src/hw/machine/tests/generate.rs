//! Random legal instructions of every kind, with memory that suits them.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::assemble::{OPD0_SHAPE, OPD1_SHAPE, RES0_SHAPE, Record, program};
use crate::hw::Chip;
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::tdma::compression::{Coding, compress};
use crate::hw::machine::{LANE_BYTES, Opcode, Role};

const GLOBAL_BYTES: usize = 1 << 18;

/// One instruction and the memories that it starts from.
pub struct Trial {
    pub record: Record,
    pub local: Vec<u8>,
    pub global: Vec<u8>,
}

pub fn case(seed: u64) -> Trial {
    trial(seed, Chip::ALL[seed as usize % 4], 12)
}

/// An instruction of the TIU.
pub fn computation(seed: u64, chip: Chip) -> Trial {
    trial(seed, chip, 9)
}

fn trial(seed: u64, chip: Chip, kinds: usize) -> Trial {
    let mut random = Pcg32::new(seed, 1);
    let (float, large) = (random.next_u32() % 5 < 2, random.next_u32().is_multiple_of(3));
    let mut g = Generator { float, large, random, chip };
    let (local, mut global) = (g.memory(chip.lanes() * LANE_BYTES), g.memory(GLOBAL_BYTES));
    let record = match g.below(kinds) {
        0..3 => g.convolution(),
        3..5 => g.channelwise(),
        5 => g.matmul(),
        6..8 => g.elementwise(),
        8 => g.lookup(),
        _ => g.transfer(&mut global),
    };
    let mut case = Trial { record, local, global };
    g.make_operands_legal(&mut case);
    case
}

struct Generator {
    random: Pcg32,
    chip: Chip,
    float: bool,
    /// Operands lie further apart, with the long channels and the many channels of real layers.
    large: bool,
}

impl Generator {
    fn below(&mut self, end: usize) -> usize {
        self.random.next_u32() as usize % end
    }

    fn up_to(&mut self, most: usize) -> usize {
        1 + self.below(most)
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// 0, or now and then up to `most`.
    fn seldom(&mut self, most: usize) -> usize {
        if self.one_in(4) { self.up_to(most) } else { 0 }
    }

    fn size(&self) -> usize {
        1 + usize::from(self.float)
    }

    fn bf16(&mut self, exponents: std::ops::Range<usize>) -> usize {
        self.below(2) << 15 | (exponents.start + self.below(exponents.len())) << 7 | self.below(128)
    }

    /// A pattern whose length is no multiple of any stride, repeated.
    fn memory(&mut self, length: usize) -> Vec<u8> {
        const EXTREMES: [usize; 4] = [0x7F7F, 0x8080, 0xFFFF, 0x7FFF];
        const SPECIAL: [usize; 10] =
            [0, 0x8000, 0x0001, 0x8040, 0x0080, 0x7F7F, 0xFF7F, 0x7F80, 0xFF80, 0x7FC0];
        let style = self.below(6);
        let mut element = || match (self.float, style) {
            (false, 0) => EXTREMES[self.below(4)],
            (false, _) => self.below(1 << 16),
            (true, 0) if self.one_in(30) => SPECIAL[self.below(10)],
            // Products around the smallest and around the largest f32.
            (true, 1) => self.bf16(58..70),
            (true, 2) => self.bf16(184..191),
            (true, 3) => self.bf16(100..140),
            (true, _) => self.bf16(122..131),
        };
        let pattern: Vec<u8> = (0..3001).flat_map(|_| (element() as u16).to_le_bytes()).collect();
        let mut memory = pattern.repeat(length.div_ceil(pattern.len()));
        memory.truncate(length);
        memory
    }

    /// A local address near the start of a lane, so that operands often overlap.
    fn address(&mut self, lanes: usize) -> usize {
        self.seldom(lanes) % lanes * LANE_BYTES
            + 16 * self.below(if self.large { 1400 } else { 400 })
    }

    fn height(&mut self) -> usize {
        self.up_to(if self.large { 16 } else { 4 })
    }

    fn channels(&mut self) -> usize {
        self.up_to((2 * self.chip.lanes() + 3).min(40))
    }

    /// A descriptor with its type, addresses and shift.
    fn tiu(&mut self, task: usize, unit: usize) -> Record {
        let lanes = self.chip.lanes();
        let addresses =
            [self.address(lanes), self.address(lanes), self.address(2), self.address(2)];
        Record::tiu(self.chip)
            .with_all([RES0_ADDR, OPD0_ADDR, OPD1_ADDR, OPD2_ADDR], addresses)
            .with(&[(TSK_TYP, task), (TSK_EU_TYP, unit), (OPD_TYP, self.float.into())])
    }

    /// Signs, ReLU and shift of a sum or product, whose second operand has the given sign.
    fn output(
        &mut self,
        record: Record,
        other_signed: bool,
        bias_signed: bool,
        may_relu: bool,
    ) -> Record {
        let input_signed = self.one_in(2);
        let signed = input_signed || other_signed || bias_signed;
        let relu = may_relu && signed && self.one_in(3);
        let result_signed = signed && !(relu && self.one_in(2));
        let shift = if self.float { 0 } else { self.below(13) + self.seldom(19) };
        let flags = [input_signed, other_signed, signed, result_signed, relu].map(usize::from);
        record
            .with_all(
                [OPT_OPD0_SIGN, OPT_OPD1_SIGN, OPT_SHIFT_TYP, OPT_RES0_SIGN, OPT_RELU_TYP],
                flags,
            )
            .with(&[(OPT_RES_SHIFT, shift)])
    }

    fn constant(&mut self, record: Record) -> Record {
        let value = if self.float { self.bf16(120..130) } else { self.below(256) };
        record.with(&[(OPT_OPD1_CONST, 1), (OPD1_ADDR, value)])
    }

    /// Sets the window and both shapes, and returns the result's shape.
    fn window(
        &mut self,
        mut record: Record,
        [inputs, outputs]: [usize; 2],
        inserts: bool,
    ) -> (Record, [usize; 4]) {
        let axes = [
            [
                OPD0_H,
                CONV_OPD0_UP_PAD,
                CONV_OPD0_DN_PAD,
                CONV_OPD0_Y_INS0,
                CONV_OPD0_Y_INS0_LAST,
                OPD1_H,
                CONV_OPD1_Y_INS0,
                CONV_OP_Y_STR,
            ],
            [
                OPD0_W,
                CONV_OPD0_LF_PAD,
                CONV_OPD0_RT_PAD,
                CONV_OPD0_X_INS0,
                CONV_OPD0_X_INS0_LAST,
                OPD1_W,
                CONV_OPD1_X_INS0,
                CONV_OP_X_STR,
            ],
        ];
        let mut shape = [self.up_to(2), outputs, 0, 0];
        let padding = 1 + 2 * self.below(2);
        let usual = self.large && !self.one_in(3);
        let (inserts, usual_step) = (inserts && !usual, 1 + usize::from(self.one_in(3)));
        for (axis, fields) in axes.into_iter().enumerate() {
            let (size, before, after) = (
                self.up_to(if usual { 14 } else { 6 } + 12 * axis),
                self.below(padding),
                self.below(padding),
            );
            let [inserted, last, holes] =
                [1, 2, 2].map(|most| if inserts { self.seldom(most) } else { 0 });
            let inserted = inserted * usize::from(size > 1);
            let grown = before + (size - 1) * (inserted + 1) + 1 + last + after;
            let (kernel, step) =
                if usual { (3, usual_step) } else { (self.up_to(4), 1 + self.seldom(2)) };
            let kernel = kernel.min((grown - 1) / (holes + 1) + 1);
            shape[2 + axis] = (grown - (kernel - 1) * (holes + 1) - 1) / step + 1;
            record =
                record.with_all(fields, [size, before, after, inserted, last, kernel, holes, step]);
        }
        let pad = if self.one_in(2) {
            0
        } else if self.float {
            self.bf16(120..130)
        } else {
            self.below(256)
        };
        let field = if self.float { OPD0_INS_FP } else { OPD0_INS_VAL };
        (
            record.with_all(RES0_SHAPE, shape).with(&[
                (OPD0_N, shape[0]),
                (OPD0_C, inputs),
                (field, pad),
            ]),
            shape,
        )
    }

    /// The bias and output stage of a convolution or matrix product, or else its partial sums.
    fn products(&mut self, record: Record, weights_signed: bool, partial_mode: usize) -> Record {
        let record = record.with(&[(PS32_MD, partial_mode)]);
        if partial_mode & 2 != 0 {
            return self.output(record, weights_signed, false, false).with(&[(OPT_RES_SHIFT, 0)]);
        }
        let (bias, qdm) = (self.one_in(2), !self.float && self.one_in(2));
        let fields = [
            (TSK_OPD_NUM, 2 + usize::from(bias)),
            (OPT_CHL_QUAN, qdm.into()),
            (QUAN_M, self.below(1 << 32)),
        ];
        self.output(record, weights_signed, bias, true).with(&fields)
    }

    fn convolution(&mut self) -> Record {
        let channels = [self.up_to(if self.large { 80 } else { 12 }), self.channels()];
        let record = self.tiu(0, 0).with(&[
            (OPD1_N, channels[0]),
            (OPD1_C, channels[1]),
            (OPD2_C, channels[1]),
        ]);
        let record = if self.one_in(8) { self.constant(record) } else { record };
        let (record, _) =
            self.window(record.with(&[(SHORT_OPD1_STR, 1), (SHORT_OPD2_STR, 2)]), channels, true);
        let (signed, partial_mode) = (!self.one_in(4), self.seldom(3));
        self.products(record, signed, partial_mode)
    }

    fn channelwise(&mut self) -> Record {
        let unit = [2, 2, 2, 1, 0, if self.chip.is_newer() { 3 } else { 0 }][self.below(6)];
        let (record, channels) = (self.tiu(1, unit), self.channels());
        let (record, _) = self.window(record, [channels; 2], unit == 2);
        match unit {
            2 => {
                let record =
                    record.with(&[(OPD1_C, channels), (OPD2_C, channels), (SHORT_OPD2_STR, 2)]);
                let partial_mode =
                    2 * usize::from(self.float && !self.chip.is_newer() && self.one_in(4));
                let record = self.products(record, true, partial_mode);
                if self.one_in(6) { self.constant(record) } else { record }
            }
            1 => {
                let record = self.constant(record);
                self.output(record, false, false, false)
            }
            _ => record
                .with(&[(TSK_OPD_NUM, 1)])
                .with_all([OPT_OPD0_SIGN, OPT_RES0_SIGN, OPT_SHIFT_TYP], [self.below(2); 3]),
        }
    }

    fn matmul(&mut self) -> Record {
        let (rows, depth, left_w, c, w) =
            (self.up_to(9), self.up_to(60), self.up_to(20), self.up_to(10), self.up_to(20));
        let left_c = depth.div_ceil(left_w);
        let record = (self.tiu(2, 0).with_all(RES0_SHAPE, [rows, c, 1, w]))
            .with_all(OPD0_SHAPE, [rows, left_c, 1, left_w])
            .with_all(OPD1_SHAPE, [depth, c, 1, depth - (left_c - 1) * left_w])
            .with(&[(OPD2_C, c), (OPD2_W, w), (OPT_RSHIFT_TYP, usize::from(!self.one_in(4)))]);
        let record = if self.one_in(10) { self.constant(record) } else { record };
        if !self.float && self.one_in(4) {
            let fields = [
                (OPT_RES_ADD, self.below(2)),
                (OPT_LEFT_SHIFT, self.below(8)),
                (OPT_RES0_SEG, self.below(2)),
            ];
            return self.output(record.with(&fields), true, false, false);
        }
        let (signed, partial_mode) = (!self.one_in(4), self.seldom(3));
        self.products(record, signed, partial_mode)
    }

    /// The n, c and h strides of a tensor, mostly without gaps, and its whole extent.
    fn strides(&mut self, [n, c, h, w]: [usize; 4], step: usize, lanes: usize) -> [usize; 4] {
        let h_stride = (w + self.seldom(3)) * step;
        let c_stride = h * h_stride + 2 * self.seldom(8);
        let n_stride = c_stride * (c.div_ceil(lanes) + usize::from(lanes > 1));
        [n_stride, c_stride, h_stride, n * n_stride]
    }

    fn elementwise(&mut self) -> Record {
        let units: &[usize] = if self.float {
            &[0, 1, 2, 3, 4, 5, 10, 11]
        } else {
            &[0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
        };
        let unit = units[self.below(units.len() - usize::from(!self.chip.is_newer()))];
        let shape = [self.up_to(2), self.channels(), self.height(), self.up_to(24)];
        let mut record = self.tiu(3, unit);
        let operands = [
            (
                RES0_SHAPE,
                [RES0_N_STR, RES0_C_STR, RES0_H_STR, RES0_W_STR, RES0_B_STR, SHORT_RES0_STR],
            ),
            (
                OPD0_SHAPE,
                [OPD0_N_STR, OPD0_C_STR, OPD0_H_STR, OPD0_W_STR, OPD0_B_STR, SHORT_OPD0_STR],
            ),
            (
                OPD1_SHAPE,
                [OPD1_N_STR, OPD1_C_STR, OPD1_H_STR, OPD1_W_STR, OPD1_B_STR, SHORT_OPD1_STR],
            ),
        ];
        // As the compiler lays tensors out: without gaps, and often in place or with a repeated `b`.
        let usual = self.one_in(2);
        if usual && self.one_in(2) {
            record = record.with_all([RES0_ADDR, OPD0_ADDR], [self.address(self.chip.lanes()); 2]);
        }
        for (index, (shape_fields, fields)) in operands.into_iter().enumerate() {
            if usual {
                let w = if index == 2 && self.one_in(4) { 0 } else { self.size() };
                let (h, c) = (shape[3] * w, (shape[2] * shape[3] * w).max(self.size()));
                let n = c * (shape[1].div_ceil(self.chip.lanes()) + 1);
                record = record
                    .with_all(shape_fields, shape)
                    .with_all(fields, [n, c, h, w, shape[0] * n, 3]);
                continue;
            }
            let step = self.size() * (1 + self.seldom(1));
            let [n, c, h, extent] = self.strides(shape, step, self.chip.lanes());
            let [n, c, h, w] =
                [n, c, h, step].map(|stride| if self.one_in(10) { 0 } else { stride });
            record = record.with_all(shape_fields, shape).with_all(fields, [n, c, h, w, extent, 3]);
        }
        if matches!(unit, 0..=5 | 11) && self.one_in(3) {
            record = self.constant(record);
        }
        let (narrow, sign) = (usize::from(self.float || self.one_in(2)), self.below(2));
        let (widths, signs) = (
            [OPT_OPD0_SEG, OPT_OPD1_SEG, OPT_RES0_SEG],
            [OPT_OPD0_SIGN, OPT_OPD1_SIGN, OPT_RES0_SIGN],
        );
        match unit {
            0..=3 => {
                let inputs = usize::from(self.float || unit < 2);
                let qdm = !self.float && unit == 0 && self.one_in(2);
                let fields = [
                    (OPT_RES_ADD, usize::from(unit == 1)),
                    (OPT_RSHIFT_TYP, usize::from(!self.one_in(4))),
                    (OPT_LEFT_SHIFT, self.seldom(7)),
                    (OPT_CHL_QUAN, qdm.into()),
                    (QUAN_M, self.below(1 << 32)),
                ];
                let record = record.with_all(widths, [inputs, inputs, narrow]).with(&fields);
                self.output(record, sign == 1 || unit == 3, false, narrow == 1 && unit != 3)
            }
            6 => record.with_all(widths, [0, 1, 0]).with(&[(OPT_RSHIFT_TYP, 0)]),
            7..=9 => record
                .with_all(widths, [narrow; 3])
                .with_all(signs, [0; 3])
                .with(&[(OPT_SHIFT_TYP, 0)]),
            10 => record.with(&[(TSK_OPD_NUM, 1)]),
            _ => record.with_all(signs, [sign; 3]),
        }
    }

    fn lookup(&mut self) -> Record {
        let shape = [self.up_to(2), self.channels(), self.height(), self.up_to(24)];
        let lane = self.seldom(self.chip.lanes() - 1) * LANE_BYTES;
        let table =
            if self.float { [1, self.chip.lanes(), 32, 8] } else { [1, self.chip.lanes(), 16, 16] };
        let addresses = [lane + self.address(1), lane + self.address(1), self.address(1)];
        (self
            .tiu(3, 12)
            .with_all(RES0_SHAPE, shape)
            .with_all(OPD0_SHAPE, shape)
            .with_all(OPD1_SHAPE, table))
        .with_all([RES0_ADDR, OPD0_ADDR, OPD1_ADDR], addresses)
        .with_all(
            [OPT_RES0_SIGN, OPT_OPD0_SIGN, OPT_OPD1_SIGN, OPT_SHIFT_TYP, OPT_OPD2_SEG],
            [self.float.into(); 5],
        )
        .with(&[(TENS_LOOKUP, 1)])
    }

    fn transfer(&mut self, global: &mut [u8]) -> Record {
        #[derive(Clone, Copy, PartialEq)]
        enum Movement {
            Tensor,
            Reshape,
            Convert,
            Bytes,
            Fill,
            SwapNc,
            SwapCw,
            Hwc,
            Matrix,
            Transposed,
            Compressed,
            Index,
        }
        use Movement::*;
        let kind = [
            Tensor, Tensor, Reshape, Convert, Convert, Bytes, Fill, SwapNc, SwapCw, Hwc, Matrix,
            Transposed, Compressed, Index,
        ][self.below(14)];
        let direction = match kind {
            Tensor | Reshape => self.below(4),
            Convert => [usize::from(self.float), 3][self.below(2)],
            Bytes => self.below(3),
            SwapCw => 1,
            Hwc | Transposed => 0,
            Index => 3,
            _ => self.below(2),
        };
        let lanes = [[1, 0], [0, 1], [1, 1], [0, 0]][direction]
            .map(|global| if global == 1 { 1 } else { self.chip.lanes() });
        let sizes = match kind {
            Convert => [self.size(), 3 - self.size()],
            SwapCw | Hwc | Transposed => [1, 1],
            Index => [2, 2],
            _ => [self.size(); 2],
        };
        let [n, c, h, w] = [self.up_to(3), self.channels(), self.height(), self.up_to(24)];
        let columns = c * w - self.below(w);
        let shapes = match (kind, direction) {
            (Reshape, _) => [[n, c, h, w], [n, c, w, h]],
            (SwapNc, _) => [[n, c, h, w], [c, n, h, w]],
            (SwapCw, _) => [[n, c, h, w], [n, w, h, c]],
            (Hwc, _) => [[n, 3 + self.below(2), h, w]; 2],
            (Transposed, _) => [[columns, columns, 1, n], [n, c, 1, w]],
            (Matrix, 0) => [[n, n, 1, columns], [n, c, 1, w]],
            (Matrix, _) => [[n, c, 1, w], [n, n, 1, columns]],
            _ => [[n, c, h, w]; 2],
        };
        let [from, to] = lanes.map(|lanes| self.address(lanes));
        let mut record = Record::tdma(self.chip, direction, from, to, 0);
        let sides = [
            [SRC_FMT, SRC_C, SRC_H, SRC_W, SRC_N_STRIDE, SRC_C_STRIDE_LOW, SRC_H_STRIDE],
            [DST_FMT, DST_C, DST_H, DST_W, DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE],
        ];
        for (side, fields) in sides.into_iter().enumerate() {
            let ([_, c, h, w], size) = (shapes[side], sizes[side]);
            let [n_stride, c_stride, h_stride, _] = match kind == Compressed && lanes[side] == 1 {
                true => [c * h * w * size, h * w * size, w * size, 0],
                false => self.strides(shapes[side], size, lanes[side]),
            };
            record = record.with_all(fields, [size, c, h, w, n_stride, c_stride, h_stride]);
        }
        let record =
            record.with(&[(SRC_N, n), (INT8_SIGN, self.below(2)), (INT8_RND_MODE, self.below(2))]);
        match kind {
            Tensor | Reshape | Convert => record,
            Bytes => record.with(&[(TRANS_FMT, 1), (SRC_N_STRIDE, 2 * self.up_to(2000))]),
            Fill => record.with(&[(SPEC_FUNC, 4), (CONST_VAL, self.below(1 << (8 * sizes[1])))]),
            SwapNc => record.with(&[(SPEC_FUNC, 1)]),
            SwapCw => record.with(&[(SPEC_FUNC, 1), (TRANSPOSE_MD, 3)]),
            Hwc => {
                let (layout, c_stride) = (shapes[0][1] - 2, (h * w).next_multiple_of(16));
                let row = (layout + 2) * w;
                (record
                    .with_all([SPEC_FUNC, TRANSPOSE_MD], [1, layout])
                    .with_all([SRC_N_STRIDE, SRC_C_STRIDE_LOW, SRC_H_STRIDE], [h * row, 1, row]))
                .with_all(
                    [DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE],
                    [3 * c_stride, c_stride, w],
                )
            }
            Matrix => record.with(&[(SYS_DTYPE, 1)]),
            Transposed => (record.with_all([SYS_DTYPE, SPEC_FUNC, SRC_N], [1, 1, columns]))
                .with_all([DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE], [32 * (c + 1), 32, w]),
            Index => record.with(&[([MV_LUT_IDX, MV_LUT_BASE][self.below(2)], 1)]),
            Compressed => {
                let (bf16, signed) = (self.float, !self.float && self.one_in(2));
                let [bias0, bias1] = if bf16 {
                    [127, 0]
                } else {
                    [0; 2].map(|_| if signed { self.seldom(127) * (1 - direction) } else { 0 })
                };
                let coding = Coding {
                    signed,
                    bf16,
                    bias0: bias0 as u8,
                    bias1: bias1 as u8,
                    zero_guard: bf16 && self.one_in(2),
                };
                let spread = 2 << self.below(8);
                let mut element = || match bf16 {
                    true => self.bf16(120..130) * usize::from(!self.one_in(5)),
                    false => self.below(spread),
                };
                let stream = compress(
                    &(0..n * c * h * w).map(|_| element() as i32).collect::<Vec<_>>(),
                    coding,
                );
                global[from % LANE_BYTES..][..stream.len()].copy_from_slice(&stream);
                let fields =
                    [COMPRESS_EN, CMPRS_FMT, COMPRESS_BIAS0, COMPRESS_BIAS1, COMPRESS_ZERO_GUARD];
                record.with_all(fields, [1, signed.into(), bias0, bias1, coding.zero_guard.into()])
            }
        }
    }

    /// Brings the shifts in records, and the amounts of a shift task, into their ranges.
    fn make_operands_legal(&mut self, case: &mut Trial) {
        let program = program(std::slice::from_ref(&case.record));
        let instruction = &program.instructions()[0];
        for (name, view) in instruction.sources() {
            if name == Role::Records {
                let [_, channels, _, size] = view.shape();
                for c in 0..channels {
                    let shift = if self.one_in(10) {
                        (self.below(64) as i8 - 32).wrapping_add(if self.one_in(20) {
                            self.below(256) as i8
                        } else {
                            0
                        })
                    } else {
                        self.below(12) as i8
                    };
                    case.local[view.address([0, c, 0, size - 1])] = shift as u8;
                    if size == 9 && !self.one_in(10) {
                        case.local[view.address([0, c, 0, 2])..][..2].fill(0);
                    }
                }
            } else if name == Role::B && instruction.opcode() == Some(Opcode::Shift) {
                view.addresses()
                    .for_each(|at| case.local[at] = (self.below(33) as u8).wrapping_sub(16));
            }
        }
    }
}
