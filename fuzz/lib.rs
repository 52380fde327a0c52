//! What the fuzz targets share.

use qdmsim::Chip;
use qdmsim::machine::{Executor, Global, Machine, Options, Program, Quirks};

/// Decodes and lists a cmdbuf, and checks that both executors leave the same memory or fault.
pub fn run_both(chip: Chip, cmdbuf: &[u8], image: &[u8]) {
    const MAX_WORK: usize = 1 << 18;
    let Ok(program) = Program::from_cmdbuf(chip, cmdbuf) else { return };
    program.instructions().iter().for_each(|it| assert!(!it.to_string().is_empty()));
    if program.instructions().iter().any(|it| it.work() > MAX_WORK) {
        return;
    }
    let [plain, fast] = [Executor::Plain, Executor::default()].map(|executor| {
        let mut machine = Machine::new(chip, Options::new(executor, Quirks::Vendor)).unwrap();
        let mut image = image.to_vec();
        let outcome = machine.run(&program, &mut Global::flat(&mut image, &[]));
        // A fault may leave an instruction half done.
        outcome.map(|()| (image, machine.local().to_vec()))
    });
    assert!(plain == fast, "the executors disagree");
}
