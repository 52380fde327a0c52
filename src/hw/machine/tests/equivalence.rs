//! Seeded properties: the executors agree on all of memory, and footprints are exact.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::assemble::{executors, program};
use super::generate::{self, Trial};
use crate::hw::machine::Role;
use crate::hw::machine::{
    Executor, Global, Instruction, Machine, Options, Program, Quirks, RunError, Space,
};

fn for_all<S: Strategy>(
    cases: u32,
    strategy: S,
    property: impl Fn(S::Value) -> Result<(), TestCaseError>,
) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1880),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    };
    TestRunner::new(config).run(&strategy, property).unwrap_or_else(|failure| panic!("{failure}"));
}

#[derive(PartialEq)]
struct Stepped {
    /// The sums before the output stage, if there is one.
    sums: Result<Option<Vec<i32>>, RunError>,
    memory: [Vec<u8>; 2],
}

fn step(machine: &mut Machine, instruction: &Instruction, case: &Trial) -> Stepped {
    machine.local_mut().copy_from_slice(&case.local);
    let mut global = case.global.clone();
    let traced = machine.step_traced(instruction, &mut Global::flat(&mut global, &[]));
    Stepped {
        sums: traced.map(|traced| traced.map(|it| it.sums)),
        memory: [machine.local().to_vec(), global],
    }
}

fn machine(case: &Trial, executor: Executor, quirks: Quirks) -> Machine {
    Machine::new(case.record.chip, Options::new(executor, quirks)).unwrap()
}

#[test]
fn the_fast_executor_equals_the_plain_one_on_every_level() {
    let taken = RefCell::new(BTreeSet::new());
    for_all(2500, any::<(u64, bool)>(), |(seed, instructed)| {
        let mut case = generate::case(seed);
        let program = program(std::slice::from_ref(&case.record));
        let instruction = &program.instructions()[0];
        let quirks = if instructed { Quirks::Instructed } else { Quirks::Vendor };
        let mut machines: Vec<_> =
            executors().map(|executor| machine(&case, executor, quirks)).collect();
        // The second round meets the buffers of the first, with one input element changed.
        for _ in 0..2 {
            let plain = step(&mut machines[0], instruction, &case);
            for fast in &mut machines[1..] {
                prop_assert!(step(fast, instruction, &case) == plain, "{}", instruction);
                if fast.take_report().fast > 0 {
                    taken.borrow_mut().insert(instruction.kind().to_string());
                }
            }
            let input = instruction
                .sources()
                .into_iter()
                .find(|(name, _)| [Role::Input, Role::Right].contains(name));
            match input.and_then(|(_, view)| view.addresses().last()) {
                Some(address) => case.local[address] ^= 0x55,
                None => break,
            }
        }
        Ok(())
    });
    // Agreement means nothing for a kind that the fast executor always declined.
    insta::assert_snapshot!("kinds_taken", taken.take().into_iter().collect::<Vec<_>>().join("\n"));
}

#[test]
fn an_instruction_touches_nothing_but_its_accesses() {
    for_all(400, any::<u64>(), |seed| {
        let case = generate::case(seed);
        let program = program(std::slice::from_ref(&case.record));
        let instruction = &program.instructions()[0];
        let mut machine = machine(&case, Executor::Plain, Quirks::Vendor);
        machine.local_mut().copy_from_slice(&case.local);
        let Ok(accesses) =
            machine.accesses(instruction, &Global::flat(&mut case.global.clone(), &[]))
        else {
            return Ok(());
        };
        let copy = |write: bool, from: [&Vec<u8>; 2], to: &mut [Vec<u8>; 2]| {
            for access in accesses.iter().filter(|access| access.operand.is_written() == write) {
                let space = usize::from(access.space != Space::Local);
                access.ranges.iter().for_each(|range| {
                    to[space][range.clone()].copy_from_slice(&from[space][range.clone()])
                });
            }
        };
        let after = step(&mut machine, instruction, &case).memory;

        // With every unread byte replaced, the same bytes are written, and no others.
        let mut memory = [vec![0xA5; case.local.len()], vec![0xA5; case.global.len()]];
        copy(false, [&case.local, &case.global], &mut memory);
        let [local, global] = memory.clone();
        copy(true, after.each_ref(), &mut memory);
        prop_assert!(
            step(&mut machine, instruction, &Trial { local, global, ..case }).memory == memory,
            "{}",
            instruction
        );
        Ok(())
    });
}

#[test]
fn damaged_descriptors_run_or_fault_alike_on_every_level() {
    for_all(2500, any::<(u64, [u16; 3])>(), |(seed, flips)| {
        let mut case = generate::case(seed);
        let descriptor = &mut case.record.bytes[8..];
        for bit in flips.map(|bit| usize::from(bit) % (8 * descriptor.len())) {
            descriptor[bit / 8] ^= 1 << (bit % 8);
        }
        let program = Program::from_cmdbuf(case.record.chip, &case.record.bytes).unwrap();
        let instruction = &program.instructions()[0];
        if instruction.work() < 1 << 20 {
            let mut outcomes = executors()
                .map(|it| step(&mut machine(&case, it, Quirks::Vendor), instruction, &case));
            let plain = outcomes.next().unwrap();
            prop_assert!(outcomes.all(|fast| fast == plain), "{}", instruction);
        }
        Ok(())
    });
}
