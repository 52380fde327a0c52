//! Finds every accumulator on which TFLite's single rounding departs from the chip.

use qdmsim::ops::Call;
use qdmsim::verify::{DiffOptions, diff};
use qdmsim::{Control, Judged};

fn main() -> qdmsim::Result<()> {
    let chip = Call::new("requantize")?.param("multiplier", 1583594044)?.param("rshift", 9)?;
    let once = chip.clone().semantics("single-rounding")?;
    let report = diff(&chip, &once, &DiffOptions::default(), Control::default())?;

    println!("{}: {} of {} inputs", report.verdict().name(), report.differing, report.inputs);
    for example in &report.examples {
        let [a, b] = &example.steps;
        println!(
            "{}: {} against {}",
            a.describe_inputs(),
            a.describe_outputs(),
            b.describe_outputs()
        );
    }
    Ok(())
}
