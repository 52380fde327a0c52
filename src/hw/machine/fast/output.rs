//! Output stages in the form that the kernels take.

use crate::hw::Channel;
use crate::hw::machine::View;
use crate::hw::machine::tiu::stage::{Mode, Stage};
use crate::num::Rounding;
use crate::simd::tpu::output::{IntegerStage, Rule, Scaling};

/// For an integer instruction with this result. Without a stage, the sums' bits are stored.
pub(super) fn integers(stage: Option<&Stage>, result: &View) -> IntegerStage {
    let planes = result.element.planes().len();
    let Some(stage) = stage else {
        let (scalings, limits) = (vec![Scaling::default()], [i32::MIN, i32::MAX]);
        return IntegerStage { rule: Rule::Bits, scalings, limits, planes };
    };
    let scaling = |channel: &Channel| {
        let (Channel { bias, multiplier, .. }, (left, right)) = (*channel, channel.shifts());
        Scaling { bias, multiplier, left: left as u8, right: right as u8 }
    };
    let (min, max) = (stage.limits.min as i32, stage.limits.max as i32);
    let (rule, min) = match stage.mode {
        Mode::Qdm { relu } => (Rule::Qdm, if relu { 0 } else { min }),
        Mode::Shift(shift) => {
            let (bits, relu, unsigned) = (shift.bits, shift.relu, shift.unsigned);
            (Rule::Shift { bits, round: shift.rounding == Rounding::HalfUp, relu, unsigned }, min)
        }
    };
    let scalings = stage.channels.iter().map(scaling).collect();
    IntegerStage { rule, scalings, limits: [min, max], planes }
}
