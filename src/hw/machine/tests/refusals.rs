//! Bad instructions get a fault that says what is wrong, on every executor.

use super::assemble::{OPD0_SHAPE, OPD1_SHAPE, RES0_SHAPE, Record, program, run};
use crate::hw::Chip::{Cv181x, Cv183x};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::{Fault, Global, LANE_BYTES, Machine, Options, Program, Quirks, Weights};

#[test]
fn each_fault_names_its_cause() {
    let conv = || Record::dot_product(Cv181x, 4);
    let multiply = || Record::elementwise(Cv181x, 0, 8);
    let load = || Record::tdma(Cv181x, 0, 0, 0, 16);
    let huge = [4095; 4];
    let cases = [
        conv().with(&[(CMD_EN, 0)]),
        conv().with(&[(TSK_TYP, 9)]),
        conv().with(&[(RES0_W, 2)]),
        conv().with(&[(OPD1_H, 2)]),
        conv().with(&[(OPD1_N, 5)]),
        conv().with(&[(OPT_RES0_SIGN, 0)]),
        conv().with(&[(OPT_OPD0_CONST, 1)]),
        conv().with(&[(OPD_TYP, 1), (OPT_CHL_QUAN, 1)]),
        Record::elementwise(Cv183x, 11, 8),
        multiply().with(&[(OPD0_W, 0)]),
        multiply().with(&[(RES0_ADDR, LANE_BYTES - 4)]),
        multiply().with(&[(OPD0_ADDR, 8 * LANE_BYTES)]),
        multiply().with(&[(OPT_RES0_SEG, 0), (OPT_RES_SHIFT, 33)]),
        multiply().with_all(RES0_SHAPE, huge).with_all(OPD0_SHAPE, huge).with_all(OPD1_SHAPE, huge),
        Record::elementwise(Cv181x, 6, 8).with(&[
            (OPT_OPD0_SEG, 0),
            (OPT_RES0_SEG, 0),
            (OPT_RSHIFT_TYP, 0),
        ]),
        load().with(&[(SPEC_FUNC, 7)]),
        load().with(&[(SRC_FMT, 0)]),
        load().with(&[(DST_W, 5)]),
        load().with(&[(SRC_BASE_ADDR_LOW, 60)]),
        load().with(&[(SRC_BASE_ADDR_HIGH, 1)]),
        load().with(&[(TRANS_DIR, 3), (SPEC_FUNC, 1)]),
        load().with(&[(COMPRESS_EN, 1)]),
        load().with_all([SRC_N, SRC_C, SRC_H, DST_C, DST_H], [65535; 5]),
    ];
    let message = |record| {
        run(&[record], Quirks::Instructed, &[(0, &[0x40; 0x200])], &[0x11; 64])
            .err()
            .unwrap()
            .fault
            .to_string()
    };
    insta::assert_snapshot!("faults", cases.map(message).join("\n"));
}

#[test]
fn a_fault_has_the_position_and_layer_of_its_instruction() {
    let good = Record::tdma(Cv181x, 0, 0, 0, 1);
    let bad = good.clone().with(&[(CMD_ID, 2), (LAYER_ID, 7), (SRC_W, 0)]);
    let error = program(&[good, bad]).check().unwrap_err();
    assert_eq!((error.instruction, error.offset, error.layer), (1, 72, Some(7)));
}

#[test]
fn broken_records_are_refused() {
    for (byte, value) in [(0, 0xA5), (1, 112), (2, 1), (2, 3)] {
        let mut record = Record::tdma(Cv181x, 0, 0, 0, 1);
        record.bytes[byte] = value;
        assert!(Program::from_cmdbuf(Cv181x, &record.bytes).is_err(), "byte {byte} = {value}");
    }
}

#[test]
fn regions_have_their_own_bounds_and_weights_are_read_only() {
    let (weights, mut scratch) = (Weights::new(vec![0; 64]), [0; 8]);
    let mut global = Global::new();
    global.map(0, &mut scratch);
    global.map_weights(1, &weights);
    global.alias(2, 0);
    let mut machine = Machine::new(Cv181x, Options::default()).unwrap();
    let mut store = |base, count| {
        let record = Record::tdma(Cv181x, 1, 0, 0, count).with(&[(DST_BASE_REG_SEL, base)]);
        machine.run(&program(&[record]), &mut global).map_err(|error| error.fault)
    };
    assert_eq!((store(0, 8), store(2, 8)), (Ok(()), Ok(())));
    for (base, count) in [(0, 9), (2, 9), (1, 1), (3, 1)] {
        assert!(
            matches!(store(base, count), Err(Fault::OutOfBounds(_))),
            "{count} bytes at base {base}"
        );
    }
}
