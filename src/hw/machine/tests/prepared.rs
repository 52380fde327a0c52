//! Seeded properties of whole programs: prepared or not, a run leaves what the plain executor does.

use std::cell::Cell;

use proptest::prelude::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::assemble::{OPD0_SHAPE, OPD1_SHAPE, RES0_SHAPE, Record, program};
use super::equivalence::{for_all, machines};
use super::generate::{self, Trial};
use crate::hw::Chip;
use crate::hw::machine::fast::{Fast, Kernel};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::program::Operation;
use crate::hw::machine::view::Placement;
use crate::hw::machine::{
    ElementFormat, Engine, Global, LANE_BYTES, Machine, Options, Program, Quirks, Role, RunError,
    Space, View, Weights,
};
use crate::simd::Level;
use crate::simd::tpu::Dot;
use crate::simd::tpu::winograd::Height;

const WEIGHTS: usize = 1;
const INPUT: usize = 3;

/// A program in which each instruction waits for the one before, and the data that it loads.
struct Script {
    chip: Chip,
    records: Vec<Record>,
    ids: [usize; 2],
    /// By base register.
    regions: [Vec<u8>; 4],
}

impl Script {
    fn new(chip: Chip) -> Self {
        Self { chip, records: Vec::new(), ids: [0; 2], regions: Default::default() }
    }

    fn push(&mut self, engine: Engine, record: Record) {
        self.ids[engine as usize] += 1;
        self.records.push(match engine {
            Engine::Tiu => record.with_all([CMD_ID_TPU, CMD_ID_GDMA], self.ids),
            Engine::Tdma => record.with_all([WAIT_ID_TPU, CMD_ID], self.ids),
        });
    }

    /// Loads a tensor of bytes from a region, which gains what `local` holds there.
    fn load(&mut self, base: usize, to: &View, local: &[u8]) {
        let ([n, c, h, w], [n_stride, c_stride, h_stride, _]) = (to.shape, to.strides);
        let from = self.regions[base].len();
        self.regions[base].extend(to.addresses().map(|at| local[at]));
        let record = Record::tdma(self.chip, 0, from, to.place.start(), w)
            .with_all([SRC_BASE_REG_SEL, SRC_N, SRC_C, DST_C, SRC_H, DST_H], [base, n, c, c, h, h])
            .with_all([SRC_N_STRIDE, SRC_C_STRIDE_LOW, SRC_H_STRIDE], [c * h * w, h * w, w])
            .with_all(
                [DST_N_STRIDE, DST_C_STRIDE_LOW, DST_H_STRIDE],
                [n_stride, c_stride, h_stride],
            );
        self.push(Engine::Tdma, record);
    }

    /// Some offsets of every lane.
    fn stretch(&self, offsets: std::ops::Range<usize>) -> View {
        let (lanes, length) = (self.chip.lanes(), offsets.len());
        let place = Placement::Lanes { lane: 0, offset: offsets.start, lanes };
        View::new(place, ElementFormat::U8, [1, lanes, 1, length], [0, length, length, 1])
    }

    /// An operand as a tensor of bytes, or else the stretch that holds it.
    fn bytes_of(&self, view: &View) -> View {
        let ([n, c, h, w], size) = (view.shape, view.element.width());
        if view.element.planes().len() > 1 || view.strides[3] != size || !view.is_nested() {
            return self.stretch(view.span());
        }
        let [n_stride, c_stride, h_stride, _] = view.strides;
        let strides = [n_stride, c_stride, if h == 1 { w * size } else { h_stride }, 1];
        View::new(view.place, ElementFormat::U8, [n, c, h, w * size], strides)
    }

    /// Adds a computation. Each operand is loaded from the weights or from the input, in whole or
    /// in part, or is whatever was there; some are then overwritten in part.
    fn compute(&mut self, trial: &Trial, program: &Program, random: &mut Pcg32) {
        let mut below = |end: usize| random.next_u32() as usize % end;
        let sources = program.instructions()[0].sources();
        for (role, view) in sources.iter().filter(|it| it.1.space() == Some(Space::Local)) {
            let varies = matches!(role, Role::Input | Role::Left | Role::A) != (below(8) == 0);
            let mut bytes = self.bytes_of(view);
            match below(24) {
                0 => continue,
                1 => bytes.shape[1] = bytes.shape[1].div_ceil(2),
                2 => (bytes.shape[3], bytes.last_width) = (1, 1),
                _ => {}
            }
            self.load(if varies { INPUT } else { WEIGHTS }, &bytes, &trial.local);
            if below(12) == 0 {
                let at = view.span().start + below(view.span().len());
                self.load([INPUT, WEIGHTS][below(2)], &self.stretch(at..at + 1), &trial.local);
            }
        }
        // The second finds the first's grid, unless the first has changed its input.
        (0..=below(2)).for_each(|_| self.push(Engine::Tiu, trial.record.clone()));

        // The result leaves local memory before the operands are overwritten, if they are.
        let result = self.stretch(program.instructions()[0].destination().unwrap().span());
        let ([_, lanes, _, length], to) = (result.shape, self.regions[0].len());
        self.regions[0].resize(to + result.count(), 0);
        let store = Record::tdma(self.chip, 1, result.place.start(), to, length)
            .with_all([SRC_C, DST_C], [lanes; 2])
            .with_all(
                [SRC_C_STRIDE_LOW, DST_C_STRIDE_LOW, SRC_H_STRIDE, DST_H_STRIDE],
                [length; 4],
            );
        self.push(Engine::Tdma, store);
        for (_, view) in sources.iter().filter(|it| it.1.space() == Some(Space::Local)) {
            if below(4) > 0 {
                self.load(INPUT, &self.bytes_of(view), &trial.local);
            }
        }
    }
}

#[derive(PartialEq)]
struct Left {
    outcome: Result<(), RunError>,
    memory: [Vec<u8>; 2],
}

/// Runs with an input and a local memory that both depend on `round`.
fn run(
    machine: &mut Machine,
    script: &Script,
    program: &Program,
    weights: &Weights,
    round: u8,
) -> Left {
    machine.clear();
    if round % 2 == 1 {
        machine.local_mut().fill(round);
    }
    run_as_it_is(machine, script, program, weights, round)
}

fn run_as_it_is(
    machine: &mut Machine,
    script: &Script,
    program: &Program,
    weights: &Weights,
    round: u8,
) -> Left {
    let (mut output, mut input) = (script.regions[0].clone(), script.regions[INPUT].clone());
    input.iter_mut().for_each(|byte| *byte ^= round);
    let mut global = Global::new();
    global.map(0, &mut output);
    global.map_weights(WEIGHTS as u8, weights);
    global.map(INPUT as u8, &mut input);
    let outcome = machine.run(program, &mut global);
    Left { outcome, memory: [machine.local().to_vec(), output] }
}

/// Runs unprepared, preparing and prepared, the last on a machine that has run nothing else.
/// Returns whether any load was left out.
fn agrees(script: &Script, weights: &[Weights]) -> Result<bool, TestCaseError> {
    let (program, mut left_out) = (program(&script.records), false);
    for weights in weights {
        let mut all = machines(script.chip, Quirks::Vendor);
        for round in 0..4 {
            if round == 3 {
                all = machines(script.chip, Quirks::Vendor);
            }
            let plain = run(&mut all[0], script, &program, weights, round);
            let quirks = all[0].take_report().quirks;
            for fast in &mut all[1..] {
                prop_assert!(
                    run(fast, script, &program, weights, round) == plain,
                    "round {}",
                    round
                );
                let report = fast.take_report();
                prop_assert_eq!(&report.quirks, &quirks);
                left_out |= report.left_out > 0;
            }
        }
    }
    Ok(left_out)
}

fn script(seed: u64) -> Script {
    let mut random = Pcg32::new(seed, 2);
    let mut script = Script::new(Chip::ALL[seed as usize % 4]);
    for _ in 0..3 {
        let trial = generate::computation(random.next_u64(), script.chip);
        let program = program(std::slice::from_ref(&trial.record));
        if program.check().is_ok() {
            script.compute(&trial, &program, &mut random);
        }
    }
    script.load(INPUT, &script.stretch(0..1), &vec![1; script.chip.lanes() * LANE_BYTES]);
    script
}

#[test]
fn prepared_programs_equal_the_plain_executor_on_every_level() {
    let shortened = Cell::new(0);
    for_all(150, any::<u64>(), |seed| {
        let script = script(seed);
        let left_out = agrees(&script, &[Weights::new(script.regions[WEIGHTS].clone())])?;
        shortened.set(shortened.get() + usize::from(left_out));
        Ok(())
    });
    // Agreement means little unless loads were left out.
    assert!(shortened.get() > 40, "only {} programs lost a load", shortened.get());
}

#[test]
fn a_program_prepared_for_some_weights_runs_with_others() {
    for_all(10, any::<u64>(), |seed| {
        let script = script(seed);
        let weights =
            |flip: u8| Weights::new(script.regions[WEIGHTS].iter().map(|it| it ^ flip).collect());
        agrees(&script, &[weights(0), weights(1)]).map(drop)
    });
}

#[test]
fn a_program_cannot_tell_that_only_what_it_reads_was_cleared() {
    let spared = Cell::new(0);
    for_all(100, any::<u64>(), |seed| {
        let script = script(seed);
        let (program, weights) =
            (program(&script.records), Weights::new(script.regions[WEIGHTS].clone()));
        let mut machine = Machine::new(script.chip, Options::default()).unwrap();
        let clean = run(&mut machine, &script, &program, &weights, 0);
        machine.local_mut().fill(0xA5);
        machine.clear_for([&program].into_iter());
        spared.set(spared.get() + usize::from(machine.local().contains(&0xA5)));
        let dirty = run_as_it_is(&mut machine, &script, &program, &weights, 0);
        prop_assert!((dirty.outcome, &dirty.memory[1]) == (clean.outcome, &clean.memory[1]));
        Ok(())
    });
    assert!(spared.get() > 40, "only {} programs were spared any clearing", spared.get());
}

/// The largest sums of either sign, on both sides of the most channels for Winograd's method. The
/// partial sums show all 32 bits.
#[test]
fn extreme_3x3_sums_neither_saturate_nor_wrap_early() {
    let chip = Chip::Cv181x;
    let operands = [(0, 0xFF, 0, 0xFF), (0, 0xFF, 1, 0x80), (1, 0x80, 1, 0x80), (1, 0x80, 1, 0x7F)];
    for (channels, (input_sign, input, weight_sign, weight)) in [Height::Two, Height::Four]
        .into_iter()
        .flat_map(|height| [height.max_channels(), height.max_channels() + 1])
        .flat_map(|it| operands.map(|operands| (it, operands)))
    {
        let sign = input_sign | weight_sign;
        let record = (Record::tiu(chip).with_all(OPD0_SHAPE, [1, channels, 10, 10]))
            .with_all(OPD1_SHAPE, [channels, 8, 3, 3])
            .with_all(RES0_SHAPE, [1, 8, 8, 8])
            .with_all([OPT_OPD0_SIGN, OPT_OPD1_SIGN], [input_sign, weight_sign])
            .with_all([OPT_RES0_SIGN, OPT_SHIFT_TYP], [sign; 2])
            .with(&[(SHORT_OPD1_STR, 1), (OPD1_ADDR, 0x4000), (RES0_ADDR, 0x7000), (PS32_MD, 2)]);
        let alone = program(std::slice::from_ref(&record));
        let Ok(Operation::Compute(compute)) = &alone.instructions()[0].operation else { panic!() };
        let baseline = Fast::new(Level::all().next().unwrap());
        let height = match Kernel::new(&baseline, compute, None, &[], false).unwrap() {
            Kernel::Winograd(winograd) => Some(winograd.height()),
            _ => None,
        };
        let tallest =
            [Height::Four, Height::Two].into_iter().find(|it| channels <= it.max_channels());
        assert_eq!(height, tallest);
        let mut script = Script::new(chip);
        for ((_, view), byte) in alone.instructions()[0].sources().into_iter().zip([input, weight])
        {
            script.load(WEIGHTS, &script.bytes_of(view), &vec![byte; chip.lanes() * LANE_BYTES]);
        }
        script.push(Engine::Tiu, record);
        program(&script.records).check().unwrap();
        agrees(&script, &[Weights::new(script.regions[WEIGHTS].clone())]).unwrap();
    }
}

/// Rows as long as real networks have, which the random instructions do not reach.
#[test]
fn depthwise_layers_of_usual_sizes_take_the_direct_kernel() {
    let (chip, channels, mut random) = (Chip::Cv181x, 10, Pcg32::new(1880, 1));
    let local = Vec::from_iter((0..chip.lanes() * LANE_BYTES).map(|_| random.next_u32() as u8));
    let windows = [[3, 1], [3, 2], [5, 1], [7, 1]];
    let layers = [7, 14, 28, 57, 112].into_iter().flat_map(|w| windows.map(|it| (w, it)));
    for (width, [kernel, step]) in layers {
        let [h, w] = [9, width].map(|size: usize| size.div_ceil(step));
        let (signed, pad) = (random.next_u32() as usize % 2, random.next_u32() as usize % 256);
        let record = (Record::tiu(chip).with_all(OPD0_SHAPE, [2, channels, 9, width]))
            .with_all(OPD1_SHAPE, [1, channels, kernel, kernel])
            .with_all(RES0_SHAPE, [2, channels, h, w])
            .with_all([CONV_OPD0_UP_PAD, CONV_OPD0_DN_PAD], [kernel / 2; 2])
            .with_all([CONV_OPD0_LF_PAD, CONV_OPD0_RT_PAD], [kernel / 2; 2])
            .with_all([CONV_OP_Y_STR, CONV_OP_X_STR], [step; 2])
            .with_all([OPT_OPD1_SIGN, OPT_RES0_SIGN, OPT_SHIFT_TYP, TSK_TYP], [1; 4])
            .with(&[(TSK_EU_TYP, 2), (OPT_OPD0_SIGN, signed), (OPD0_INS_VAL, pad)])
            .with(&[(OPT_RES_SHIFT, 9), (OPD1_ADDR, 0x2000), (RES0_ADDR, 0x3000)]);
        let alone = program(std::slice::from_ref(&record));
        let Ok(Operation::Compute(compute)) = &alone.instructions()[0].operation else { panic!() };
        let mut fast = Fast::new(Level::best().unwrap());
        fast.dot = Dot::SignedQuads;
        let taken = Kernel::new(&fast, compute, None, &[], false);
        assert!(matches!(taken, Some(Kernel::Depthwise(_))), "{}", alone.instructions()[0]);

        let mut script = Script::new(chip);
        for ((_, view), base) in alone.instructions()[0].sources().into_iter().zip([INPUT, WEIGHTS])
        {
            script.load(base, &script.bytes_of(view), &local);
        }
        script.push(Engine::Tiu, record);
        program(&script.records).check().unwrap();
        agrees(&script, &[Weights::new(script.regions[WEIGHTS].clone())]).unwrap();
    }
}
