//! A small assembler over the decoder's field tables.

use crate::hw::Chip;
use crate::hw::machine::fields::Field;
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::run::Report;
use crate::hw::machine::{Executor, Global, Machine, Options, Program, Quirks, RunError};
use crate::simd::Isa;

pub type Fields<'a> = &'a [(&'static Field, usize)];

/// One record of a cmdbuf.
#[derive(Clone, Debug)]
pub struct Record {
    pub chip: Chip,
    pub bytes: Vec<u8>,
}

impl Record {
    fn new(chip: Chip, engine: u8, length: u8) -> Self {
        let mut bytes = vec![chip.magic(), length, engine];
        bytes.resize(8 + usize::from(length), 0);
        Self { chip, bytes }
    }

    /// A TIU descriptor with signed 8-bit operands and no task yet.
    pub fn tiu(chip: Chip) -> Self {
        let ones = [
            CMD_EN,
            CMD_ID_EN,
            CMD_ID_TPU,
            OPT_SHIFT_TYP,
            OPT_RSHIFT_TYP,
            OPT_RES0_SEG,
            OPT_OPD0_SEG,
            OPT_OPD1_SEG,
            OPT_RES0_SIGN,
            OPT_OPD0_SIGN,
            OPT_OPD1_SIGN,
            OPT_OPD2_SIGN,
            CONV_OP_X_STR,
            CONV_OP_Y_STR,
            OPD1_N,
            OPD1_C,
            OPD1_H,
            OPD1_W,
            OPD2_N,
            OPD2_C,
            OPD2_H,
            OPD2_W,
        ];
        let strides = [RES0_B_STR, OPD0_B_STR, OPD1_B_STR, OPD2_B_STR].map(|field| (field, 16));
        Self::new(chip, 0, 112)
            .with(&ones.map(|field| (field, 1)))
            .with(&strides)
            .with(&[(TSK_OPD_NUM, 2)])
    }

    /// A TDMA descriptor that moves `count` bytes from address `from` to address `to`.
    pub fn tdma(chip: Chip, direction: usize, from: usize, to: usize, count: usize) -> Self {
        let window = |global: bool| usize::from(global && !chip.is_newer());
        let ones = [CMD_ID, SRC_FMT, DST_FMT, SRC_N, SRC_C, SRC_H, DST_C, DST_H];
        Self::new(chip, 2, 64).with(&ones.map(|field| (field, 1))).with(&[
            (TRANS_DIR, direction),
            (SRC_BASE_ADDR_LOW, from),
            (SRC_BASE_ADDR_HIGH, window(matches!(direction, 0 | 2))),
            (DST_BASE_ADDR_LOW, to),
            (DST_BASE_ADDR_HIGH, window(matches!(direction, 1 | 2))),
            (SRC_W, count),
            (DST_W, count),
        ])
    }

    /// An element-wise task on `width` bytes, from addresses 0 and 0x100 to 0x200.
    pub fn elementwise(chip: Chip, unit: usize, width: usize) -> Self {
        let mut record = Self::tiu(chip).with(&[
            (TSK_TYP, 3),
            (TSK_EU_TYP, unit),
            (OPD1_ADDR, 0x100),
            (RES0_ADDR, 0x200),
        ]);
        for shape in [RES0_SHAPE, OPD0_SHAPE, OPD1_SHAPE] {
            record = record.with_all(shape, [1, 1, 1, width]);
        }
        record
            .with_all([SHORT_RES0_STR, SHORT_OPD0_STR, SHORT_OPD1_STR], [3; 3])
            .with_all([RES0_W_STR, OPD0_W_STR, OPD1_W_STR], [1; 3])
    }

    /// A 1x1 convolution of one pixel of `channels` channels at 0 with weights at 0x2000, to 0x4000.
    pub fn dot_product(chip: Chip, channels: usize) -> Self {
        Self::tiu(chip)
            .with_all(OPD0_SHAPE, [1, channels, 1, 1])
            .with_all(OPD1_SHAPE, [channels, 1, 1, 1])
            .with_all(RES0_SHAPE, [1; 4])
            .with(&[(SHORT_OPD1_STR, 1), (OPD1_ADDR, 0x2000), (RES0_ADDR, 0x4000)])
    }

    pub fn with(mut self, fields: Fields<'_>) -> Self {
        fields.iter().for_each(|&(field, value)| field.set(self.chip, &mut self.bytes[8..], value));
        self
    }

    pub fn with_all<const N: usize>(self, fields: [&'static Field; N], values: [usize; N]) -> Self {
        self.with(&fields.into_iter().zip(values).collect::<Vec<_>>())
    }
}

pub const RES0_SHAPE: [&Field; 4] = [RES0_N, RES0_C, RES0_H, RES0_W];
pub const OPD0_SHAPE: [&Field; 4] = [OPD0_N, OPD0_C, OPD0_H, OPD0_W];
pub const OPD1_SHAPE: [&Field; 4] = [OPD1_N, OPD1_C, OPD1_H, OPD1_W];

pub fn cmdbuf(records: &[Record]) -> Vec<u8> {
    records.iter().flat_map(|record| record.bytes.clone()).collect()
}

pub fn program(records: &[Record]) -> Program {
    Program::from_cmdbuf(records[0].chip, &cmdbuf(records)).unwrap()
}

/// The plain executor, then the fast one on every level of this CPU.
pub fn executors() -> impl Iterator<Item = Executor> {
    [Executor::Plain].into_iter().chain(Isa::available().into_iter().map(Executor::Fast))
}

/// What a run left behind.
#[derive(PartialEq)]
pub struct After {
    pub local: Vec<u8>,
    pub global: Vec<u8>,
    pub report: Report,
}

/// Runs with every executor, checks that they agree, and returns the plain one's outcome.
/// `local` lists what local memory holds at first, by address.
pub fn run(
    records: &[Record],
    quirks: Quirks,
    local: &[(usize, &[u8])],
    global: &[u8],
) -> Result<After, RunError> {
    let program = program(records);
    let mut outcomes = executors().map(|executor| {
        let mut machine = Machine::new(records[0].chip, Options::new(executor, quirks)).unwrap();
        local.iter().for_each(|&(at, bytes)| {
            machine.local_mut()[at..][..bytes.len()].copy_from_slice(bytes)
        });
        let mut global = global.to_vec();
        machine.run(&program, &mut Global::flat(&mut global, &[]))?;
        let report = Report { quirks: machine.take_report().quirks, ..Report::default() };
        Ok(After { local: machine.local().to_vec(), global, report })
    });
    let plain = outcomes.next().unwrap();
    assert!(outcomes.all(|fast| fast == plain), "the executors disagree");
    plain
}
