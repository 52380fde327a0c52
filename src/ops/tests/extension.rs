//! What a new semantics may be, beyond the built-in ones.

use crate::num::{Limits, Rng, Rounding, RoundingStep, Steps};
use crate::ops::formula::{Formula, integer};
use crate::ops::{Binding, Bound, Call, Method, Operands};
use crate::ops::{Outcome, Params, Point, Scenario, Semantics};
use crate::verify::{self, DiffOptions, ExplainOptions, GenerateOptions};
use crate::{Control, DType, Judged, Result, Verdict};

/// `x / 4` with ties up, by way of a 100-bit value and `wraps` steps that change nothing.
#[derive(Clone, Copy)]
struct Wide {
    wraps: usize,
}

impl Formula<i128> for Wide {
    fn value(&self, at: &Point, steps: &mut (impl Steps<i128> + ?Sized)) -> Outcome {
        let mut value = steps.multiply(at.operands[0] as i128, (1 << 68) + (1 << 32));
        value =
            steps.int("trim", format_args!("{value}"), value - ((at.operands[0] as i128) << 32));
        for _ in 0..self.wraps {
            value = steps.wrap_to(value, 101);
        }
        value = steps.shift_right(RoundingStep::Shift(0), value, 68, Rounding::Floor);
        value = steps.shift_right(RoundingStep::Shift(1), value, 2, Rounding::HalfUp);
        integer(steps.saturate(value, Limits::I8) as i64)
    }

    fn typical(&self, _: usize, normal: Operands) -> Operands {
        normal.map(|it| 160.0 * it)
    }
}

impl Method for Wide {
    fn bind(&self, binding: &Binding) -> Result<Bound> {
        let mut bound = Bound::new(binding, &[DType::I8], *self)?;
        bound.stepwise = true;
        Ok(bound)
    }

    fn scenarios(&self, _: &mut Rng) -> Vec<Scenario> {
        vec![Scenario { name: "quarter", dtype: DType::I32, params: Params::default() }]
    }
}

#[test]
fn a_wide_semantics_built_at_run_time_serves_every_job() {
    let chip = Call::new("requantize").unwrap().param("multiplier", 1 << 30).unwrap();
    let (chip, control) = (chip.param("rshift", 1).unwrap(), Control::default());
    let own = Call::of(Semantics::new(chip.op(), "own", Wide { wraps: 20 }), chip.params.clone());

    let once = chip.clone().semantics("single-rounding").unwrap();
    let report = verify::diff(&own, &once, &DiffOptions::default(), control).unwrap();
    assert_eq!((report.verdict(), report.method), (Verdict::Agreed, "threshold search"));

    let options = ExplainOptions { values: vec![(-6).into()], ..Default::default() };
    let text = verify::explain(std::slice::from_ref(&own), &options).unwrap().to_string();
    assert!(text.contains("shift 2   -6 / 2^2 = -1.5, ties up -> -1"), "{text}");

    let suite = verify::generate(&own, &GenerateOptions::default(), control).unwrap();
    let tie = suite.mistakes.iter().find(|it| it.mistake == "shift-2/half-even-for-half-up");
    assert!(tie.unwrap().caught_by.is_some());
    let case = suite.cases().next().unwrap();
    let found = verify::identify(&own, case.inputs, case.expected, control).unwrap();
    assert_eq!(found.matches, ["single-rounding", "own"]);
}
