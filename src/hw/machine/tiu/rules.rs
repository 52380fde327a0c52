//! The fields that each task fixes. The vendor simulator aborts when one has another value.

use super::{Compute, Elementwise, Output, Task};
use crate::hw::machine::codes::{ChainLink, StrideType};
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::fields::{Descriptor, Field};
use crate::hw::machine::{ElementFormat, Fault, Role, View, require};

const ALIGNED: usize = StrideType::Aligned as usize;
const COMPACT: usize = StrideType::Compact as usize;
const BIAS: usize = StrideType::Bias as usize;
const EXPLICIT: usize = StrideType::Explicit as usize;

/// Checks the fields that did not go into `compute`, or went into it unchecked.
pub(super) fn check(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let [n, c, h, w] = compute.result.shape;
    let float = compute.is_float();
    let narrow =
        |view: &View| usize::from(!matches!(view.element, ElementFormat::I16 | ElementFormat::U16));
    let (sign, strides) = (d.get(OPT_RES0_SIGN), d.get(SHORT_RES0_STR));
    let partial = compute.output == Output::PartialSums;
    let per_channel = matches!(compute.output, Output::PerChannel { .. });
    let when = |condition: bool, rules: &[(&'static Field, usize)]| {
        if condition { d.expect(rules.iter().copied()) } else { Ok(()) }
    };
    let always = |rules: &[(&'static Field, usize)]| when(true, rules);

    always(&[(OPT_OPD0_SEG, narrow(&compute.input)), (OPT_RES0_SEG, narrow(&compute.result))])?;
    if let Some(other) = &compute.other {
        always(&[(OPT_OPD1_SEG, narrow(other))])?;
    }
    when(partial, &[(TSK_OPD_NUM, 2), (OPT_RELU_TYP, 0), (OPT_RES_SHIFT, 0), (OPT_CHL_QUAN, 0)])?;
    when(compute.output == Output::Bits, &[(OPT_RELU_TYP, 0)])?;
    let checks_shift_type = match compute.output {
        Output::Qdm { .. } => d.chip.is_newer() || compute.task == Task::Matmul,
        output => matches!(output, Output::Shift(_)),
    };
    let signs = [
        (OPT_OPD0_SIGN, true),
        (OPT_OPD1_SIGN, compute.other.is_some()),
        (OPT_OPD2_SIGN, compute.bias.is_some()),
    ];
    let signed = signs.into_iter().any(|(field, used)| used && d.flag(field));
    when(checks_shift_type, &[(OPT_SHIFT_TYP, usize::from(signed))])?;
    if compute.window().is_some() {
        require!(
            matches!(strides, ALIGNED | EXPLICIT),
            Illegal,
            "{SHORT_RES0_STR} = {strides}, but must be 0 or 3 here"
        );
        let n_stride = compute.result.strides[0];
        require!(
            n_stride.is_multiple_of(16),
            Illegal,
            "{RES0_N_STR} = {n_stride}, but must be a multiple of 16"
        );
        let has_opd2 = per_channel || compute.bias.is_some();
        when(has_opd2, &[(SHORT_OPD2_STR, BIAS), (OPD2_C, c), (OPD2_H, 1), (OPD2_W, 1)])?;
        when(compute.bias.is_some(), &[(OPT_OPD2_SEG, 0)])?;
    }

    match compute.task {
        Task::Convolution(_) => {
            always(&[(SHORT_OPD0_STR, ALIGNED), (SHORT_OPD1_STR, COMPACT), (OPT_RES_ADD, 0)])?;
            when(per_channel, &[(OPT_RSHIFT_TYP, 1)])?;
            always(&[(OPD0_N, n), (OPD1_N, compute.input.shape[1]), (OPD1_C, c)])?;
            when(float, &[(DOUBLE_CONV, 0)])?;
            let even = d.get(OPD1_ADDR).is_multiple_of(2) && d.get(OPD0_C).is_multiple_of(2);
            require!(
                even || !d.flag(DOUBLE_CONV),
                Illegal,
                "{DOUBLE_CONV} needs an even {OPD1_ADDR} and {OPD0_C}"
            );
            Ok(())
        }
        Task::Depthwise(_) => {
            always(&[(SHORT_OPD0_STR, strides), (SHORT_OPD1_STR, ALIGNED), (OPT_RSHIFT_TYP, 1)])?;
            let link = if partial { ChainLink::First } else { ChainLink::Alone };
            when(float && !d.chip.is_newer(), &[(PS32_MD, link as usize)])?;
            when(!d.flag(OPT_OPD1_CONST), &[(OPT_OPD1_SIGN, 1)])?;
            always(&[(OPD1_N, 1), (OPD1_C, c), (OPT_OPD2_SIGN, 1)])
        }
        Task::Average(_) => always(&[
            (SHORT_OPD0_STR, strides),
            (OPT_OPD1_CONST, 1),
            (OPT_OPD1_SIGN, 0),
            (OPT_RSHIFT_TYP, 1),
        ]),
        Task::MaxPool(_) | Task::MinPool(_) => {
            always(&[(SHORT_OPD0_STR, strides), (TSK_OPD_NUM, 1)])?;
            when(!float, &[(OPT_OPD0_SIGN, sign), (OPT_RES_SHIFT, 0)])
        }
        Task::Matmul => {
            always(&[
                (SHORT_RES0_STR, ALIGNED),
                (SHORT_OPD0_STR, ALIGNED),
                (SHORT_OPD1_STR, ALIGNED),
            ])?;
            always(&[
                (RES0_H, 1),
                (OPD0_H, 1),
                (OPD1_H, 1),
                (OPT_LEFT_TRAN, 0),
                (OPD0_N, n),
                (OPD1_C, c),
            ])?;
            always(&[(OPD0_C, compute.input.shape[1]), (OPD1_W, compute.input.last_width)])?;
            when(d.flag(OPT_CHL_QUAN), &[(OPT_RES0_SEG, 1)])?;
            when(
                compute.bias.is_some(),
                &[
                    (SHORT_OPD2_STR, ALIGNED),
                    (OPT_OPD2_SEG, 0),
                    (OPD2_N, 1),
                    (OPD2_C, c),
                    (OPD2_H, 1),
                    (OPD2_W, w),
                ],
            )
        }
        Task::Elementwise(op) => {
            always(&[(SHORT_RES0_STR, EXPLICIT), (SHORT_OPD0_STR, EXPLICIT)])?;
            always(&[(TSK_OPD_NUM, 1 + usize::from(compute.other.is_some()))])?;
            let in_memory = compute.other.is_some_and(|b| b.space().is_some());
            when(in_memory, &[(SHORT_OPD1_STR, EXPLICIT)])?;
            when(
                in_memory || (float && compute.other.is_some()),
                &[(OPD1_N, n), (OPD1_C, c), (OPD1_H, h), (OPD1_W, w)],
            )?;
            when(compute.start.is_some(), &[(OPT_RES_ADD, 1)])?;
            let compares = matches!(op, Elementwise::Max | Elementwise::Min | Elementwise::AtLeast);
            when(
                compares && !float,
                &[(OPT_OPD0_SIGN, sign), (OPT_OPD1_SIGN, sign), (OPT_RES_SHIFT, 0)],
            )?;
            when(
                op == Elementwise::Shift,
                &[(OPT_SHIFT_TYP, d.get(OPT_OPD0_SIGN)), (OPT_RSHIFT_TYP, 0)],
            )?;
            for (name, view) in
                compute.sources().into_iter().chain([(Role::Result, &compute.result)])
            {
                let whole =
                    view.strides.iter().all(|stride| stride.is_multiple_of(view.element.width()));
                require!(whole, Illegal, "the strides of operand '{name}' are not whole elements");
            }
            Ok(())
        }
        Task::Lookup { .. } => {
            always(&[
                (SHORT_RES0_STR, ALIGNED),
                (SHORT_OPD0_STR, ALIGNED),
                (SHORT_OPD1_STR, ALIGNED),
            ])?;
            let [height, width] = if float { [32, 8] } else { [16, 16] };
            always(&[(TSK_OPD_NUM, 2), (OPT_OPD1_CONST, 0), (OPD1_H, height), (OPD1_W, width)])
        }
        Task::ChannelSum => always(&[(SHORT_RES0_STR, COMPACT), (SHORT_OPD0_STR, ALIGNED)]),
    }
}
