//! Each rule on which the vendor simulator aborts, hangs or leaves its own buffers.
//!
//! The rules come from that simulator's assertions on descriptors with changed fields. Every case
//! is a legal instruction and a change that breaks one rule.

use super::assemble::{Fields, OPD0_SHAPE, OPD1_SHAPE, RES0_SHAPE, Record, program, run};
use crate::hw::Chip::{self, Cv181x, Cv183x};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::{Fault, Quirks};

/// Checks that `legal` is, and that each change makes it illegal with these words.
#[track_caller]
fn breaks(legal: &Record, changes: &[(Fields<'_>, &str)]) {
    program(std::slice::from_ref(legal)).check().unwrap();
    for &(change, words) in changes {
        let found = program(&[legal.clone().with(change)]).check().map_err(|error| error.fault);
        assert!(
            matches!(&found, Err(Fault::Illegal(text)) if text.contains(words)),
            "expected `{words}`, found {found:?}"
        );
    }
}

fn conv(chip: Chip) -> Record {
    Record::dot_product(chip, 4)
}

/// A task of the pooling family on one element.
fn pooling(chip: Chip, unit: usize) -> Record {
    let record = Record::tiu(chip).with_all(OPD0_SHAPE, [1; 4]).with_all(RES0_SHAPE, [1; 4]);
    record.with(&[(TSK_TYP, 1), (TSK_EU_TYP, unit)])
}

fn matmul(chip: Chip) -> Record {
    pooling(chip, 0).with(&[(TSK_TYP, 2)])
}

const BIASED: Fields<'_> = &[(TSK_OPD_NUM, 3), (SHORT_OPD2_STR, 2)];
const UNSIGNED: Fields<'_> =
    &[(OPT_RES0_SIGN, 0), (OPT_OPD0_SIGN, 0), (OPT_OPD1_SIGN, 0), (OPT_SHIFT_TYP, 0)];

#[test]
fn the_counted_operands_decide_the_sign_of_every_integer_result() {
    let sign = "opt_res0_sign must be";
    breaks(&conv(Cv181x), &[(&[(TSK_OPD_NUM, 0)], "tsk_opd_num = 0")]);
    breaks(&conv(Cv181x).with(&[(OPT_OPD0_SIGN, 0)]), &[(&[(TSK_OPD_NUM, 1)], sign)]);
    breaks(&conv(Cv181x).with(UNSIGNED), &[(&[(OPT_RELU_TYP, 1)], "ReLU needs a signed")]);
    breaks(&conv(Cv181x).with(&[(PS32_MD, 2)]), &[(&[(OPT_RES0_SIGN, 0)], sign)]);
    let copy = Record::elementwise(Cv183x, 10, 4).with(&[(TSK_OPD_NUM, 1)]);
    breaks(&copy, &[(&[(OPT_RES0_SIGN, 0)], sign), (&[(OPT_OPD0_SIGN, 0)], sign)]);
    let logical = Record::elementwise(Cv183x, 0, 4).with(&[(OPT_CHL_QUAN, 1), (OPT_SHIFT_TYP, 0)]);
    breaks(&logical, &[(&[(OPT_RES_SHIFT, 3)], "opt_shift_typ = 0")]);
    // bf16 has no such rule.
    breaks(&conv(Cv181x).with(&[(OPD_TYP, 1), (OPT_RES0_SIGN, 0), (TSK_OPD_NUM, 0)]), &[]);
}

#[test]
fn wide_operands_need_a_plane_stride_even_where_it_is_not_used() {
    let add = Record::elementwise(Cv181x, 2, 4)
        .with_all([OPT_RES0_SEG, OPT_OPD0_SEG, OPT_OPD1_SEG], [0; 3]);
    for field in [RES0_B_STR, OPD0_B_STR, OPD1_B_STR] {
        breaks(&add, &[(&[(field, 0)], &format!("{field} = 0"))]);
    }
    breaks(&add.with(&[(OPT_OPD1_CONST, 1), (OPD1_B_STR, 0), (OPD2_B_STR, 0)]), &[]);
    breaks(&conv(Cv183x).with(BIASED), &[(&[(OPD2_B_STR, 0)], "opd2_b_str = 0")]);
    let wide = matmul(Cv181x).with(&[(OPT_RES0_SEG, 0), (TSK_OPD_NUM, 3)]);
    breaks(
        &wide,
        &[(&[(RES0_B_STR, 8)], "multiple of 16"), (&[(OPD2_B_STR, 18)], "multiple of 16")],
    );
}

#[test]
fn convolutions_follow_their_rules() {
    breaks(
        &conv(Cv181x).with(&[(DOUBLE_CONV, 1)]),
        &[
            (&[(OPD0_C, 2), (OPD1_N, 2)], "double_conv"),
            (&[(OPD0_C, 5), (OPD1_N, 5)], "double_conv"),
            (&[(OPD0_ADDR, 1)], "double_conv"),
            (&[(OPD1_ADDR, 0x2001)], "double_conv"),
            (&[(SHORT_OPD2_STR, 3)], "short_opd2_str = 3"),
            (&[(CMD_ID_TPU, 0)], "cmd_id_tpu = 0"),
            (&[(PS32_MD, 2), (CMD_PRE_EXE, 2)], "partial sums cannot be stored"),
        ],
    );
    let biased = conv(Cv181x).with(BIASED);
    breaks(&biased, &[(&[(OPD2_N, 2)], "opd2_n = 2")]);
    breaks(&biased.with(&[(OPT_CHL_QUAN, 1)]), &[(&[(OPD2_N, 0)], "opd2_n = 0")]);
    breaks(&pooling(Cv183x, 2), &[(&[(PS32_MD, 1)], "ps32_md = 1")]);
    breaks(&pooling(Cv181x, 2).with(&[(PS32_MD, 1)]), &[]);
}

#[test]
fn the_newer_chips_insert_at_most_fourteen() {
    let input = [CONV_OPD0_X_INS0, CONV_OPD0_Y_INS0, CONV_OPD0_X_INS0_LAST, CONV_OPD0_Y_INS0_LAST];
    for field in input {
        breaks(&pooling(Cv181x, 2).with(&[(field, 14)]), &[(&[(field, 15)], "at most 14")]);
        breaks(&pooling(Cv183x, 2).with(&[(field, 15)]), &[]);
    }
    for field in [CONV_OPD1_X_INS0, CONV_OPD1_Y_INS0] {
        breaks(&conv(Cv181x).with(&[(field, 14)]), &[(&[(field, 15)], "at most 14")]);
        let shifting = pooling(Cv181x, 2).with(&[(field, 15), (SHORT_OPD2_STR, 2)]);
        breaks(&shifting, &[(&[(OPT_CHL_QUAN, 1)], "at most 14")]);
    }
}

#[test]
fn pooling_follows_its_rules_in_bf16_too() {
    for unit in [0, 3] {
        breaks(
            &pooling(Cv181x, unit).with(&[(TSK_OPD_NUM, 1), (OPD_TYP, 1)]),
            &[
                (&[(OPT_RES0_SIGN, 0)], "opt_opd0_sign = 1"),
                (&[(OPT_RES_SHIFT, 1)], "opt_res_shift = 1"),
                (&[(OPT_OPD2_SIGN, 0)], "opt_opd2_sign = 0"),
                (&[(SHORT_OPD1_STR, 3)], "short_opd1_str = 3"),
            ],
        );
    }
    let average = pooling(Cv183x, 1).with(&[(OPT_OPD1_CONST, 1), (OPT_OPD1_SIGN, 0)]);
    breaks(&average, &[(&[(OPT_OPD2_SIGN, 0)], "opt_opd2_sign = 0")]);
}

#[test]
fn a_matrix_product_fixes_the_fields_of_a_bias_that_it_lacks() {
    for (field, value) in [(OPD2_N, 2), (OPT_OPD2_SEG, 1), (TENS_LOOKUP, 1), (TENS_MDSUM, 1)] {
        breaks(&matmul(Cv183x), &[(&[(field, value)], &format!("{field} = {value}"))]);
    }
}

#[test]
fn tensor_tasks_follow_their_rules() {
    let constant = Record::elementwise(Cv181x, 0, 4).with(&[(OPT_OPD1_CONST, 1)]);
    breaks(&constant, &[(&[(OPD1_W, 3)], "opd1_w = 3"), (&[(OPD1_N, 2)], "opd1_n = 2")]);
    for unit in 7..=9 {
        let signed = [(OPT_RES0_SIGN, 1), (OPT_OPD1_SIGN, 1)];
        breaks(&Record::elementwise(Cv181x, unit, 4).with(UNSIGNED), &[(&signed, "opd1_sign = 1")]);
    }
    let shift = Record::elementwise(Cv181x, 6, 4)
        .with_all([OPT_RES0_SEG, OPT_OPD0_SEG, OPT_RSHIFT_TYP], [0; 3]);
    breaks(&shift, &[(&[(OPT_RES_SHIFT, 1)], "opt_res_shift = 1")]);
    let tensor = pooling(Cv183x, 0).with(&[(TSK_TYP, 3)]);
    let sum = tensor.clone().with(&[(TENS_MDSUM, 1), (TSK_OPD_NUM, 1), (SHORT_RES0_STR, 1)]);
    breaks(&sum, &[(&[(SHORT_OPD1_STR, 1)], "short_opd1_str = 1")]);
    let lookup = (tensor.with_all(OPD1_SHAPE, [1, 32, 32, 8]))
        .with_all([TENS_LOOKUP, OPD_TYP, OPT_OPD2_SEG], [1; 3]);
    let zeros = [OPT_RES0_SIGN, OPT_OPD0_SIGN, OPT_OPD1_SIGN, OPT_OPD2_SIGN, OPT_OPD2_SEG];
    let others = [(OPD1_N, 2), (OPD1_C, 31), (TENS_MDSUM, 1)];
    for (field, value) in zeros.map(|field| (field, 0)).into_iter().chain(others) {
        breaks(&lookup, &[(&[(field, value)], &format!("{field} = {value}"))]);
    }
}

#[test]
fn both_sides_of_a_copy_have_the_source_s_batch() {
    for direction in 0..4 {
        let copy = Record::tdma(Cv181x, direction, 0, 0, 8).with(&[(SRC_N, 2)]);
        breaks(&copy, &[(&[(DST_W, 4)], "destination 8"), (&[(DST_W, 16)], "destination 32")]);
    }
}

#[test]
fn transposing_loads_are_aligned() {
    let load = Record::tdma(Cv181x, 0, 0, 0, 1).with(&[(SPEC_FUNC, 1), (DST_H_STRIDE, 1)]);
    let hwc = load.clone().with(&[(TRANSPOSE_MD, 1), (SRC_C, 3), (DST_C, 3)]);
    breaks(&hwc, &[(&[(TRANSPOSE_MD, 2)], "dst_c = 3, but must be 4")]);
    for legal in [hwc, load.with(&[(SYS_DTYPE, 1)])] {
        for field in [DST_BASE_ADDR_LOW, DST_N_STRIDE, DST_C_STRIDE_LOW] {
            breaks(&legal, &[(&[(field, 8)], "multiple of 16")]);
        }
    }
}

#[test]
fn a_compressing_store_has_one_coding_and_no_gaps() {
    let strides = [DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE];
    let int8 = Record::tdma(Cv181x, 1, 0, 0, 8).with(&[(COMPRESS_EN, 1)]).with_all(strides, [8; 3]);
    for field in [COMPRESS_BIAS0, COMPRESS_BIAS1, COMPRESS_ZERO_GUARD] {
        breaks(&int8, &[(&[(field, 1)], &format!("{field} = 1"))]);
    }
    for field in strides {
        breaks(&int8, &[(&[(field, 9)], "must have [8, 8, 8, 1]")]);
    }
    let matrix = int8.clone().with(&[(SYS_DTYPE, 1)]);
    breaks(&matrix, &[]);
    let gap = program(&[matrix.with(&[(DST_C_STRIDE_LOW, 9)])]).check();
    assert!(matches!(gap.unwrap_err().fault, Fault::NotModelled(_)));
    let bf16 =
        int8.with_all([SRC_FMT, DST_FMT, COMPRESS_BIAS0], [2, 2, 127]).with_all(strides, [16; 3]);
    breaks(&bf16, &[(&[(COMPRESS_BIAS0, 0)], "must be 127"), (&[(CMPRS_FMT, 1)], "cmprs_fmt = 1")]);
}

fn transfer(direction: usize, id: usize, wait: usize) -> Record {
    Record::tdma(Cv181x, direction, 0, 0, 1).with(&[(CMD_ID, id), (WAIT_ID_TPU, wait)])
}

fn compute(id: usize, wait: usize) -> Record {
    conv(Cv181x).with(&[(CMD_ID_TPU, id), (CMD_ID_GDMA, wait)])
}

#[test]
fn both_instructions_of_an_overlap_ask_for_it() {
    let layer = |load, pre_execution, store| {
        [
            transfer(0, 1, 0).with(&[(INTRA_CMD_PARAL, load)]),
            compute(1, 1).with(&[(CMD_PRE_EXE, pre_execution)]),
            transfer(1, 2, 1).with(&[(INTRA_CMD_PARAL, store)]),
        ]
    };
    let culprit = |records: &[Record]| program(records).check().err().map(|it| it.instruction);
    for (load, store) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        for asked in 0..4 {
            let expected = [(asked % 2 != load, 1), (asked / 2 != store, 2)]
                .into_iter()
                .find_map(|(unpaired, index)| unpaired.then_some(index));
            assert_eq!(culprit(&layer(load, asked, store)), expected, "{load} {asked} {store}");
        }
    }
    // An offer is taken once, and only a convolution takes or makes one.
    let [load, conv, store] = layer(1, 3, 1);
    let again = compute(2, 1).with(&[(CMD_PRE_EXE, 1)]);
    assert_eq!(culprit(&[load.clone(), conv.clone(), again]), Some(2));
    assert_eq!(culprit(&[load.clone(), conv.clone(), compute(2, 1)]), None);
    let depthwise = pooling(Cv181x, 2).with(&[(CMD_ID_GDMA, 1), (CMD_PRE_EXE, 3)]);
    assert_eq!(culprit(&[load.clone(), depthwise, store]), Some(2));

    let program = program(&[load, conv]);
    let [load, conv] = [0, 1].map(|index| program.instructions()[index].to_string());
    assert!(load.contains(" load intra_cmd_paral=1 "), "{load}");
    assert!(conv.contains(" conv.int cmd_pre_exe=3 "), "{conv}");
}

#[test]
fn ids_that_drop_on_one_engine_are_a_deadlock_at_the_one_out_of_order() {
    for (ids, culprit) in [([1, 2, 1], 2), ([2, 1, 3], 0), ([1, 9, 3], 1), ([65535, 2, 3], 0)] {
        for records in [ids.map(|id| transfer(0, id, 0)), ids.map(|id| compute(id, 0))] {
            let program = program(&records);
            let error = program.check().unwrap_err();
            assert!(matches!(error.fault, Fault::Deadlock(_)), "{error}");
            assert_eq!((error.instruction, program.schedule().len()), (culprit, culprit));
        }
    }
    program(&[compute(1, 0), compute(1, 0)]).check().unwrap();
    let records = [compute(1, 0), compute(65535, 0), transfer(1, 1, 2), compute(3, 1)];
    assert_eq!(
        program(&records).check().unwrap_err().fault.to_string(),
        "deadlock: TIU id 65535 is out of order before instruction 3 (TIU 3), which waits in vain \
         for the TDMA ids to restart too, while instruction 2 (TDMA 1) waits for TIU 2"
    );
}

/// The vendor simulator gave 0 for such sums in a convolution, a matrix product and this task.
#[test]
fn an_unsigned_sum_that_is_not_shifted_saturates_as_a_signed_one() {
    let mac = Record::elementwise(Cv181x, 1, 2).with(UNSIGNED);
    for (shift, results) in [(0, [255, 0]), (1, [255, 255])] {
        let mac =
            mac.clone().with(&[(OPT_RES_ADD, 1), (OPT_LEFT_SHIFT, 24), (OPT_RES_SHIFT, shift)]);
        let after = run(&[mac], Quirks::Vendor, &[(0x200, &[0x7F, 0x80])], &[]).unwrap();
        assert_eq!(after.local[0x200..0x202], results);
    }
}

#[test]
fn a_record_s_negative_shift_is_a_left_shift_on_every_chip() {
    for chip in [Cv183x, Cv181x] {
        let qdm = [(OPT_CHL_QUAN, 1), (SHORT_OPD2_STR, 2), (OPD2_ADDR, 0x3000)];
        let local: [(usize, &[u8]); 3] =
            [(0, &[7]), (0x2000, &[1]), (0x3000, &[0, 0, 0, 0x40, 0xFF])];
        let after = run(&[conv(chip).with(&qdm)], Quirks::Vendor, &local, &[]).unwrap();
        assert_eq!((after.local[0x4000], after.report.quirks.len()), (7, 0));
    }
}
