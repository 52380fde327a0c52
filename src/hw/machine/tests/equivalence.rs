//! Seeded properties: the executors agree on all of memory, and footprints are exact.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::assemble::{executors, program};
use super::generate::{self, Trial};
use crate::hw::Chip;
use crate::hw::machine::Role;
use crate::hw::machine::tdma::compression::{Coding, compress, decompress};
use crate::hw::machine::{
    Executor, Global, Instruction, Machine, Options, Program, Quirks, RunError, Space,
};
use crate::simd::Level;
use crate::simd::tpu::Dot;

pub fn for_all<S: Strategy>(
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

/// The plain executor, the fast one on every level, and then with other CPUs' dot products.
pub fn machines(chip: Chip, quirks: Quirks) -> Vec<Machine> {
    let new = |executor| Machine::new(chip, Options::new(executor, quirks)).unwrap();
    let emulating = [Dot::UnsignedQuads, Dot::SignedQuads].map(|dot| {
        let mut machine = new(Executor::default());
        machine.emulate(dot);
        machine
    });
    executors().map(new).chain(emulating).collect()
}

#[test]
fn the_fast_executor_equals_the_plain_one_on_every_level() {
    let taken = RefCell::new(BTreeSet::new());
    for_all(2500, any::<(u64, bool)>(), |(seed, instructed)| {
        let mut case = generate::case(seed);
        let program = program(std::slice::from_ref(&case.record));
        let instruction = &program.instructions()[0];
        let quirks = if instructed { Quirks::Instructed } else { Quirks::Vendor };
        let mut machines = machines(case.record.chip, quirks);
        // The second round meets the buffers of the first, with one input element changed.
        for _ in 0..2 {
            let plain = step(&mut machines[0], instruction, &case);
            for fast in &mut machines[1..] {
                prop_assert!(step(fast, instruction, &case) == plain, "{}", instruction);
                if fast.take_report().fast > 0 {
                    taken.borrow_mut().insert(instruction.kind().to_string());
                }
                // Some kernels only run when nobody asks for the sums.
                if matches!(plain.sums, Ok(Some(_))) {
                    fast.local_mut().copy_from_slice(&case.local);
                    fast.step(instruction, &mut Global::new()).unwrap();
                    prop_assert!(fast.local() == plain.memory[0], "untraced {}", instruction);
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

#[test]
fn sound_and_damaged_streams_decompress_alike_on_every_level() {
    // Runs of different spreads give blocks of every kind.
    let runs = prop::collection::vec((0..8u8, prop::collection::vec(any::<u8>(), 1..120)), 1..40);
    for_all(200, (runs, any::<bool>(), any::<Option<(usize, u8)>>()), |(runs, signed, damage)| {
        let elements =
            runs.iter().flat_map(|(bits, run)| run.iter().map(move |it| i32::from(it >> bits)));
        let elements: Vec<_> = elements.collect();
        let coding = Coding { signed, bf16: false, bias0: 0, bias1: 0, zero_guard: false };
        let mut stream = compress(&elements, coding);
        if let Some((at, bits)) = damage.map(|(at, bits)| (at % stream.len(), bits)) {
            stream[at] ^= bits;
        }
        let read = |level| {
            decompress(level, &stream, elements.len(), 1).map(|it| (it.elements, it.length))
        };
        prop_assert!(Level::all().all(|level| read(Some(level)) == read(None)));
        Ok(())
    });
}
