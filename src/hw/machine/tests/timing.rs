//! Estimated cycles. Measured ones are from the trace of a cv183x that `timing` calls T, whose
//! shapes follow from the transfers around each instruction.

use super::assemble::*;
use crate::hw::Chip::{Cv181x, Cv183x};
use crate::hw::machine::Space;
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::timing::{Clocks, Cost, time};
use crate::num::Rng;

/// The start, end and cost of each record.
fn timed(records: &[Record]) -> Vec<(f64, f64, Cost)> {
    let program = program(records);
    let mut steps = time(&program, Clocks::of(records[0].chip), (Space::Global(1), &[])).unwrap();
    steps.sort_by_key(|step| step.instruction.index());
    steps.iter().map(|step| (step.start, step.end, step.cost)).collect()
}

fn error(record: Record, measured: f64) -> f64 {
    (timed(&[record])[0].1 / measured - 1.0).abs()
}

#[test]
fn convolutions_take_what_a_chip_measured() {
    for (outputs, measured) in [(256, 17755.0), (64, 4489.0)] {
        let convolution = Record::dot_product(Cv183x, 64)
            .with_all(OPD0_SHAPE, [1, 64, 19, 56])
            .with_all(RES0_SHAPE, [1, outputs, 19, 56])
            .with(&[(OPD1_C, outputs), (OPD2_C, outputs), (OPD2_ADDR, 0x3000), (SHORT_OPD2_STR, 2)])
            .with(&[(OPT_CHL_QUAN, 1), (DOUBLE_CONV, 1)]);
        assert!(error(convolution, measured) < 0.002);
    }
}

#[test]
fn pooling_of_whole_words_takes_about_what_a_chip_measured() {
    for (rows, measured) in [(19, 2780.0), (18, 2606.0)] {
        let pooling = Record::tiu(Cv183x)
            .with_all(OPD0_SHAPE, [1, 64, 2 * rows + 1, 112])
            .with_all(RES0_SHAPE, [1, 64, rows, 56])
            .with(&[(TSK_TYP, 1), (TSK_OPD_NUM, 1), (RES0_ADDR, 0x4000), (CONV_OPD0_RT_PAD, 1)])
            .with(&[(OPD1_H, 3), (OPD1_W, 3), (CONV_OP_X_STR, 2), (CONV_OP_Y_STR, 2)]);
        assert!(error(pooling, measured) < 0.12);
    }
}

#[test]
fn a_store_is_charged_the_lines_under_each_row() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        let mut pick = |low, high| rng.between(low, high) as usize;
        let ([n, c, h, w], start) =
            ([pick(1, 3), pick(1, 70), pick(1, 9), pick(1, 90)], pick(0, 99));
        let [n_stride, c_stride, h_stride] = [(); 3].map(|()| w + pick(1, 200));
        let store = Record::tdma(Cv181x, 1, 0, start, w)
            .with_all([SRC_N, SRC_C, SRC_H, DST_C, DST_H], [n, c, h, c, h])
            .with_all(
                [DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE],
                [n_stride, c_stride, h_stride],
            );
        let lines = (0..n * c * h).map(|row| {
            let first =
                start + row / (c * h) * n_stride + row / h % c * c_stride + row % h * h_stride;
            (first + w - 1) / 64 - first / 64 + 1
        });
        let Cost::Transfer(cost) = timed(&[store])[0].2 else { unreachable!() };
        assert_eq!(cost.ddr_bytes, 64 * lines.sum::<usize>() as u64);
    }
}

#[test]
fn engines_overlap_until_one_waits_or_the_ids_restart() {
    let load =
        |id, wait| Record::tdma(Cv181x, 0, 0, 0, 4096).with(&[(CMD_ID, id), (WAIT_ID_TPU, wait)]);
    let sum =
        |id, wait| Record::dot_product(Cv181x, 8).with(&[(CMD_ID_TPU, id), (CMD_ID_GDMA, wait)]);
    let steps =
        timed(&[load(1, 0), sum(1, 1), load(2, 0), sum(2, 1), load(3, 2), sum(1, 0), load(1, 1)]);
    let (start, end) = (|at: usize| steps[at].0, |at: usize| steps[at].1);
    assert_eq!([1, 2, 3, 4, 5, 6].map(start), [0, 0, 1, 2, 4, 5].map(end));
}
