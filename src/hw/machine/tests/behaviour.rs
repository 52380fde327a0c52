//! Rules of the machine on cases small enough to work out by hand.

use super::assemble::{
    OPD0_SHAPE, OPD1_SHAPE, RES0_SHAPE, Record, cmdbuf, executors, program, run,
};
use crate::hw::Chip::{self, Cv180x, Cv181x, Cv183x};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::tdma::compression::{Coding, compress, decompress};
use crate::hw::machine::{
    Global, Instruction, LANE_BYTES, Machine, Options, Program, Quirk, Quirks, Weights,
};

fn halves(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

#[test]
fn int8_sums_do_not_saturate_on_the_way() {
    let conv = Record::dot_product(Cv180x, 2).with(&[(OPT_OPD0_SIGN, 0), (PS32_MD, 2)]);
    let after = run(
        &[conv],
        Quirks::Vendor,
        &[(0, &[255]), (LANE_BYTES, &[255]), (0x2000, &[127, 127])],
        &[],
    )
    .unwrap();
    let planes = [0, 1, 2, 3].map(|plane| after.local[0x4000 + 16 * plane]);
    assert_eq!(i32::from_le_bytes(planes), 64_770);
}

#[test]
fn bf16_additions_round_toward_zero() {
    // 1 - 2^-40 is 1.0 to nearest, and the f32 before it toward zero.
    let conv = Record::dot_product(Cv180x, 2).with(&[(OPD_TYP, 1), (PS32_MD, 2)]);
    let (one, tiny) = (halves(&[0x3F80]), halves(&[0x3F80, 0xAB80]));
    let after =
        run(&[conv], Quirks::Vendor, &[(0, &one), (LANE_BYTES, &one), (0x2000, &tiny)], &[])
            .unwrap();
    assert_eq!(
        [&after.local[0x4000..0x4002], &after.local[0x4010..0x4012]].concat(),
        halves(&[0x3F7F, 0xFFFF])
    );
}

/// Two taps, two apart, over [1, 2, 4], scaled by as nearly 1 as a multiplier gets.
fn dilated_depthwise(chip: Chip, quirks: Quirks, input: [u8; 3]) -> (u8, Vec<Quirk>) {
    let record = (Record::tiu(chip)
        .with_all(OPD0_SHAPE, [1, 1, 1, 3])
        .with_all(OPD1_SHAPE, [1, 1, 1, 2])
        .with_all(RES0_SHAPE, [1; 4]))
    .with(&[
        (TSK_TYP, 1),
        (TSK_EU_TYP, 2),
        (CONV_OPD1_X_INS0, 1),
        (OPT_CHL_QUAN, 1),
        (SHORT_OPD2_STR, 2),
    ])
    .with_all([OPD1_ADDR, OPD2_ADDR, RES0_ADDR], [0x10, 0x20, 0x30]);
    let after = run(
        &[record],
        quirks,
        &[(0, &input), (0x10, &[1, 1]), (0x20, &[0xFF, 0xFF, 0xFF, 0x7F, 0])],
        &[],
    )
    .unwrap();
    (after.local[0x30], after.report.quirks.iter().map(|used| used.quirk).collect())
}

#[test]
fn the_dilation_quirk_is_reported_only_when_it_changes_a_result() {
    assert_eq!(
        dilated_depthwise(Cv181x, Quirks::Vendor, [1, 2, 4]),
        (3, vec![Quirk::DilatedDepthwise])
    );
    assert_eq!(
        dilated_depthwise(Cv181x, Quirks::Instructed, [1, 2, 4]),
        (5, vec![Quirk::DilatedDepthwise])
    );
    assert_eq!(dilated_depthwise(Cv181x, Quirks::Vendor, [1, 4, 4]), (5, vec![]));
    assert_eq!(dilated_depthwise(Cv183x, Quirks::Vendor, [1, 2, 4]), (5, vec![]));
}

/// The vendor simulator's reading was probed on cv181x, cv182x and cv183x.
#[test]
fn a_newer_chip_s_qdm_depthwise_reads_a_constant_weight_as_signed() {
    for (chip, quirks, y) in [
        (Cv181x, Quirks::Vendor, -3),
        (Cv181x, Quirks::Instructed, 125),
        (Cv183x, Quirks::Vendor, 125),
    ] {
        let record = (Record::tiu(chip).with_all(OPD0_SHAPE, [1; 4]).with_all(RES0_SHAPE, [1; 4]))
            .with(&[
                (TSK_TYP, 1),
                (TSK_EU_TYP, 2),
                (OPT_CHL_QUAN, 1),
                (SHORT_OPD2_STR, 2),
                (OPT_OPD1_CONST, 1),
                (OPT_OPD1_SIGN, 0),
            ])
            .with_all([OPD1_ADDR, OPD2_ADDR, RES0_ADDR], [250, 0x20, 0x30]);
        let after = run(&[record], quirks, &[(0, &[1]), (0x20, &[0, 0, 0, 0x40, 0])], &[]).unwrap();
        assert_eq!(
            (after.local[0x30] as i8, after.report.quirks.len()),
            (y, usize::from(chip == Cv181x))
        );
    }
}

#[test]
fn the_bf16_pad_value_is_an_integer_unless_instructed() {
    let conv = Record::dot_product(Cv183x, 1).with(&[
        (OPD_TYP, 1),
        (CONV_OPD0_LF_PAD, 1),
        (RES0_W, 2),
        (OPD0_INS_FP, 0x3F80),
    ]);
    for (quirks, padded) in [(Quirks::Vendor, 0x467E), (Quirks::Instructed, 0x3F80)] {
        let after =
            run(std::slice::from_ref(&conv), quirks, &[(0x2000, &halves(&[0x3F80]))], &[]).unwrap();
        assert_eq!(after.local[0x4000..0x4004], halves(&[padded, 0]));
        assert_eq!(after.report.quirks[0].quirk, Quirk::Bf16Pad);
    }
}

/// The expected bytes were recorded from the vendor simulator.
#[test]
fn an_overlapping_tensor_copy_smears_and_a_byte_copy_does_not() {
    let image: Vec<u8> = (0..8).collect();
    let copy = Record::tdma(Cv181x, 2, 0, 2, 5);
    let bytes = copy.clone().with(&[(TRANS_FMT, 1), (SRC_N_STRIDE, 5)]);
    assert_eq!(run(&[copy], Quirks::Vendor, &[], &image).unwrap().global, [0, 1, 0, 1, 0, 1, 0, 7]);
    assert_eq!(
        run(&[bytes], Quirks::Vendor, &[], &image).unwrap().global,
        [0, 1, 0, 1, 2, 3, 4, 7]
    );
}

/// The vendor's side was recorded from its simulator.
#[test]
fn a_lookup_above_lane_0_reads_other_lanes_unless_instructed() {
    let lookup = (Record::tiu(Cv181x)
        .with_all(RES0_SHAPE, [1; 4])
        .with_all(OPD0_SHAPE, [1; 4])
        .with_all(OPD1_SHAPE, [1, 8, 16, 16]))
    .with(&[
        (TSK_TYP, 3),
        (TSK_EU_TYP, 12),
        (RES0_ADDR, 2 * LANE_BYTES + 0x400),
        (OPD0_ADDR, 2 * LANE_BYTES + 0x800),
    ]);
    for (quirks, entry) in [(Quirks::Vendor, 13), (Quirks::Instructed, 12)] {
        let tables: [(usize, &[u8]); 2] = [(2 * LANE_BYTES, &[12]), (3 * LANE_BYTES, &[13])];
        let after = run(std::slice::from_ref(&lookup), quirks, &tables, &[]).unwrap();
        assert_eq!(
            (after.local[2 * LANE_BYTES + 0x400], after.report.quirks[0].quirk),
            (entry, Quirk::LookupLane)
        );
    }
}

/// Recorded from the vendor simulator.
#[test]
fn a_convolution_starts_from_the_largest_f32_in_place_of_an_overflow() {
    let conv = Record::dot_product(Cv181x, 1).with(&[(OPD_TYP, 1), (PS32_MD, 1)]);
    let (x, one) = (halves(&[0xFE80]), halves(&[0x3F80]));
    for (start, result) in [(0x7F80, 0x7F40), (0xFF80, 0x7F40), (0xFFC0, 0x7F40), (0x0040, 0xFE80)]
    {
        let local: [(usize, &[u8]); 3] = [(0, &x), (0x2000, &one), (0x4000, &halves(&[start]))];
        assert_eq!(
            run(std::slice::from_ref(&conv), Quirks::Vendor, &local, &[]).unwrap().local
                [0x4000..0x4002],
            halves(&[result])
        );
    }
}

/// The rule was fitted to the vendor simulator over all 256 shift bytes.
#[test]
fn a_cv183x_shift_out_of_range_gives_the_vendor_s_bits_and_a_warning() {
    let conv = Record::dot_product(Cv183x, 1).with(&[
        (OPT_CHL_QUAN, 1),
        (SHORT_OPD2_STR, 2),
        (OPD2_ADDR, 0x3000),
    ]);
    for (x, shift, y) in
        [(40i8, 34i8, 11i8), (-41, 34, -11), (40, 66, 10), (40, 98, 11), (40, -33, 80)]
    {
        let local: [(usize, &[u8]); 3] =
            [(0, &[x as u8]), (0x2000, &[1]), (0x3000, &[0xFF, 0xFF, 0xFF, 0x7F, shift as u8])];
        let after = run(std::slice::from_ref(&conv), Quirks::Vendor, &local, &[]).unwrap();
        assert_eq!(
            (after.local[0x4000] as i8, after.report.quirks[0].quirk),
            (y, Quirk::ShiftOutOfRange)
        );
    }
}

#[test]
fn a_high_plane_overwrites_the_low_plane_that_it_overlaps() {
    let multiply = Record::elementwise(Cv181x, 0, 2).with(&[(OPT_RES0_SEG, 0), (RES0_B_STR, 1)]);
    let after =
        run(&[multiply], Quirks::Vendor, &[(0, &[0x21, 0x43]), (0x100, &[16, 16])], &[]).unwrap();
    assert_eq!(after.local[0x200..0x203], [0x10, 0x02, 0x04]);
}

fn tiu(id: usize, wait: usize) -> Record {
    Record::elementwise(Cv181x, 0, 1).with(&[(CMD_ID_TPU, id), (CMD_ID_GDMA, wait)])
}

fn tdma(id: usize, wait: usize) -> Record {
    Record::tdma(Cv181x, 0, 0, 0, 1).with(&[(CMD_ID, id), (WAIT_ID_TPU, wait)])
}

fn order(program: &Program) -> Vec<usize> {
    program.check().unwrap();
    program.schedule().map(Instruction::index).collect()
}

#[test]
fn waits_decide_the_order_and_the_tiu_wins_ties() {
    assert_eq!(order(&program(&[tdma(1, 0), tiu(1, 0)])), [1, 0]);
    assert_eq!(
        order(&program(&[tiu(1, 2), tiu(2, 0), tdma(1, 0), tdma(5, 0), tdma(6, 2)])),
        [2, 3, 0, 1, 4]
    );
    assert_eq!(order(&program(&[tdma(1, 0), tiu(1, 9).with(&[(CMD_ID_EN, 0)])])), [1, 0]);
}

#[test]
fn restarted_ids_are_a_barrier() {
    let both_drop = program(&[tiu(2, 0), tiu(1, 0), tdma(2, 0), tdma(1, 0)]);
    assert_eq!(order(&both_drop), [0, 2, 1, 3]);
    assert_eq!(
        both_drop.instructions().iter().map(Instruction::segment).collect::<Vec<_>>(),
        [0, 1, 0, 1]
    );
    // The last id is no barrier by itself: the vendor simulator hangs unless both queues drop.
    assert_eq!(order(&program(&[tiu(2, 0), tdma(65535, 2), tdma(1, 1), tiu(1, 0)])), [0, 1, 3, 2]);
    assert!(program(&[tiu(1, 0), tdma(65535, 1), tdma(1, 1), tiu(1, 0)]).check().is_err());
}

#[test]
fn a_wait_that_is_never_met_is_a_deadlock() {
    let message =
        |records: &[Record]| run(records, Quirks::Vendor, &[], &[0]).err().unwrap().to_string();
    let cases = [
        &[tdma(1, 0), tiu(1, 2)][..],
        &[tdma(1, 1), tiu(1, 1)],
        &[tiu(1, 0), tdma(2, 0), tdma(1, 0)],
    ];
    insta::assert_snapshot!("deadlocks", cases.map(message).join("\n"));
}

#[test]
fn a_dmabuf_gives_the_instructions_of_its_cmdbuf() {
    let records = [tiu(1, 1), tdma(1, 0)];
    let words = |words: &[u32], length| {
        let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        bytes.resize(length, 0);
        bytes
    };
    let (compute, transfer) = (&records[0].bytes[8..], &records[1].bytes[8..]);
    let header =
        [words(&[0x1822_B5B5, 528, 1, 1, 1], 128), words(&[2, 1, 1, 352, 464], 224)].concat();
    let dmabuf = [&header, &compute[96..], &compute[16..96], &compute[..16], transfer].concat();
    let listing =
        |program: Program| program.schedule().map(ToString::to_string).collect::<Vec<_>>();
    assert_eq!(listing(Program::from_dmabuf(Cv181x, &dmabuf).unwrap()), listing(program(&records)));
    for length in 0..dmabuf.len() {
        assert!(Program::from_dmabuf(Cv181x, &dmabuf[..length]).is_err());
    }
    assert!(Program::from_cmdbuf(Cv181x, &cmdbuf(&records)[..191]).is_err());
}

#[test]
fn disassembly_names_every_operand() {
    let conv = Record::dot_product(Cv181x, 3).with(&[
        (OPT_CHL_QUAN, 1),
        (TSK_OPD_NUM, 3),
        (SHORT_OPD2_STR, 2),
        (OPT_RELU_TYP, 1),
    ]);
    let load = Record::tdma(Cv181x, 0, 0x40, LANE_BYTES + 16, 4)
        .with(&[(DST_FMT, 2), (SRC_BASE_REG_SEL, 3)]);
    let lines: Vec<_> =
        program(&[conv, load]).instructions().iter().map(ToString::to_string).collect();
    insta::assert_snapshot!("disassembly", lines.join("\n"));
}

#[test]
fn compression_is_lossless_for_every_value() {
    let every_byte: Vec<i32> = (0..256).chain((0..999).map(|i| i * i % 7)).collect();
    let every_bf16: Vec<i32> = (0..1 << 16).collect();
    for (bf16, signed, bias0, zero_guard) in [
        (false, false, 0, false),
        (false, true, 3, false),
        (true, false, 127, false),
        (true, false, 200, true),
    ] {
        let values = if bf16 { &every_bf16 } else { &every_byte };
        let stream = compress(values, Coding { signed, bf16, bias0, bias1: 5, zero_guard });
        let width = 1 + usize::from(bf16);
        let kept =
            values.iter().map(|&value| if zero_guard && value & 0x7F80 == 0 { 0 } else { value });
        let expected: Vec<u8> =
            kept.flat_map(|value| value.to_le_bytes().into_iter().take(width)).collect();
        let found = decompress(None, &stream, values.len(), width).unwrap();
        assert!(found.elements == expected);
        assert!(decompress(None, &stream[..found.length - 1], values.len(), width).is_err());
    }
}

#[test]
fn weights_keep_their_streams_apart_by_address() {
    let coding = Coding { signed: true, bf16: false, bias0: 0, bias1: 0, zero_guard: false };
    let streams = [compress(&[1, -2, 3], coding), compress(&[4, 5, -6], coding)];
    let load = |from, to| {
        Record::tdma(Cv181x, 0, from, to, 3).with(&[(COMPRESS_EN, 1), (SRC_BASE_REG_SEL, 1)])
    };
    let program = program(&[load(0, 0), load(streams[0].len(), 3), load(0, 6)]);
    let weights = Weights::new(streams.concat());
    for executor in executors() {
        let mut global = Global::new();
        global.map_weights(1, &weights);
        let mut machine = Machine::new(Cv181x, Options::new(executor, Quirks::Vendor)).unwrap();
        machine.run(&program, &mut global).unwrap();
        assert_eq!(machine.local()[..9], [1, 254, 3, 4, 5, 250, 1, 254, 3]);
    }
}
