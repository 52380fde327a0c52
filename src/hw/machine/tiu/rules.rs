//! The fields that each task fixes. With another value the vendor simulator aborts, or leaves one
//! of its own buffers.

use super::decode::{OPD0, OPD1, OPD2, RES0};
use super::{Compute, Elementwise, Output, Task};
use crate::hw::machine::codes::{ChainLink, PreExecution, StrideType, TaskType};
use crate::hw::machine::fields::Descriptor;
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::view::ALIGNMENT;
use crate::hw::machine::{ElementFormat, Fault, Role, View, require};

const ALIGNED: usize = StrideType::Aligned as usize;
const COMPACT: usize = StrideType::Compact as usize;
const BIAS: usize = StrideType::Bias as usize;
const EXPLICIT: usize = StrideType::Explicit as usize;

/// The most positions that the newer chips insert between elements: one less than the fields hold.
const MAX_INSERTED: usize = 14;

/// The fewest input channels of a double convolution.
const MIN_DOUBLE_CHANNELS: usize = 4;

/// Checks the fields that did not go into `compute`, or went into it unchecked.
pub(super) fn check(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    widths(d, compute)?;
    if !compute.is_float() {
        signs(d, compute)?;
    }
    if compute.output == Output::PartialSums {
        d.expect([(TSK_OPD_NUM, 2), (OPT_RELU_TYP, 0), (OPT_RES_SHIFT, 0), (OPT_CHL_QUAN, 0)])?;
    }
    d.expect_if(compute.output == Output::Bits, [(OPT_RELU_TYP, 0)])?;
    if compute.window().is_some() {
        window(d, compute)?;
    }
    match compute.task {
        Task::Convolution(_) => convolution(d, compute),
        Task::Depthwise(_) => depthwise(d, compute),
        Task::Average(_) => d.expect([
            (SHORT_OPD0_STR, d.get(SHORT_RES0_STR)),
            (OPT_OPD1_CONST, 1),
            (OPT_OPD1_SIGN, 0),
            (OPT_OPD2_SIGN, 1),
            (OPT_RSHIFT_TYP, 1),
        ]),
        Task::MaxPool(_) | Task::MinPool(_) => d.expect([
            (SHORT_OPD0_STR, d.get(SHORT_RES0_STR)),
            (TSK_OPD_NUM, 1),
            (OPT_OPD0_SIGN, d.get(OPT_RES0_SIGN)),
            (OPT_OPD2_SIGN, 1),
            (OPT_RES_SHIFT, 0),
        ]),
        Task::Matmul => matmul(d, compute),
        Task::Elementwise(op) => elementwise(d, compute, op),
        Task::Lookup { .. } => lookup(d, compute),
        Task::ChannelSum => d.expect([
            (SHORT_RES0_STR, COMPACT),
            (SHORT_OPD0_STR, ALIGNED),
            (SHORT_OPD1_STR, ALIGNED),
        ]),
    }?;
    strides(d)
}

fn widths(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let narrow =
        |view: &View| usize::from(!matches!(view.element, ElementFormat::I16 | ElementFormat::U16));
    d.expect([(OPT_OPD0_SEG, narrow(&compute.input)), (OPT_RES0_SEG, narrow(&compute.result))])?;
    d.expect(compute.other.as_ref().map(|other| (OPT_OPD1_SEG, narrow(other))))
}

/// An integer instruction is signed if one of the operands that it counts is, used or not.
fn signs(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let count = d.get(TSK_OPD_NUM);
    require!(count > 0, Illegal, "{TSK_OPD_NUM} = 0");
    let signed = [OPD0, OPD1, OPD2][..count].iter().any(|operand| d.flag(operand.signed));
    let relu = d.flag(OPT_RELU_TYP);
    require!(
        d.flag(OPT_RES0_SIGN) == signed || (signed && relu),
        Illegal,
        "{OPT_RES0_SIGN} must be 1 exactly if some operand is signed, unless there is a ReLU"
    );
    require!(!relu || signed || count == 3, Illegal, "ReLU needs a signed operand");
    let fixes_shift_type = match compute.output {
        Output::Qdm { .. } => d.chip.is_newer() || compute.task == Task::Matmul,
        output => matches!(output, Output::Shift(_)),
    };
    d.expect_if(fixes_shift_type, [(OPT_SHIFT_TYP, usize::from(signed))])?;
    d.expect_if(d.flag(OPT_RES0_SIGN) && d.flag(OPT_RES_SHIFT), [(OPT_SHIFT_TYP, 1)])
}

/// The strides that an instruction names must be sound, even those that its stride types replace.
fn strides(d: Descriptor<'_>) -> Result<(), Fault> {
    if d.named::<TaskType>(TSK_TYP)? != TaskType::Tensor {
        for field in [SHORT_OPD1_STR, SHORT_OPD2_STR] {
            require!(
                d.get(field) != EXPLICIT,
                Illegal,
                "{field} = {EXPLICIT} outside a tensor task"
            );
        }
    }
    for operand in &[RES0, OPD0, OPD1, OPD2][..=d.get(TSK_OPD_NUM)] {
        let constant = operand.address == OPD1_ADDR && d.flag(OPT_OPD1_CONST);
        if constant || d.flag(operand.narrow) {
            continue;
        }
        let field = operand.plane_stride;
        require!(d.flag(field), Illegal, "{field} = 0, but the operand has more than one plane");
        if d.get(operand.stride_type) == ALIGNED {
            d.expect_multiples([field], ALIGNMENT)?;
        }
    }
    Ok(())
}

fn window(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let strides = d.get(SHORT_RES0_STR);
    require!(
        matches!(strides, ALIGNED | EXPLICIT),
        Illegal,
        "{SHORT_RES0_STR} = {strides}, but must be {ALIGNED} or {EXPLICIT} here"
    );
    if strides == EXPLICIT {
        d.expect_multiples([RES0_N_STR], ALIGNMENT)?;
    }
    let per_channel = matches!(compute.output, Output::PerChannel { .. });
    d.expect_if(
        per_channel || compute.bias.is_some(),
        [(SHORT_OPD2_STR, BIAS), (OPD2_C, compute.result.shape[1]), (OPD2_H, 1), (OPD2_W, 1)],
    )?;
    d.expect_if(compute.bias.is_some(), [(OPT_OPD2_SEG, 0), (OPD2_N, 1)])?;
    if !d.chip.is_newer() {
        return Ok(());
    }
    require!(d.get(TSK_OPD_NUM) < 3 || d.flag(OPD2_N), Illegal, "{OPD2_N} = 0");
    let input = [CONV_OPD0_X_INS0, CONV_OPD0_Y_INS0, CONV_OPD0_X_INS0_LAST, CONV_OPD0_Y_INS0_LAST];
    let limits_dilation = per_channel || matches!(compute.task, Task::Convolution(_));
    let kernel = [CONV_OPD1_X_INS0, CONV_OPD1_Y_INS0].into_iter().filter(|_| limits_dilation);
    for field in input.into_iter().chain(kernel) {
        let inserted = d.get(field);
        require!(
            inserted <= MAX_INSERTED,
            Illegal,
            "{field} = {inserted}, but {} takes at most {MAX_INSERTED}",
            d.chip
        );
    }
    Ok(())
}

fn convolution(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let ([n, outputs, ..], inputs) = (compute.result.shape, compute.input.shape[1]);
    d.expect([(SHORT_OPD0_STR, ALIGNED), (SHORT_OPD1_STR, COMPACT), (OPT_RES_ADD, 0)])?;
    d.expect_if(matches!(compute.output, Output::PerChannel { .. }), [(OPT_RSHIFT_TYP, 1)])?;
    d.expect([(OPD0_N, n), (OPD1_N, inputs), (OPD1_C, outputs)])?;
    d.expect_if(compute.is_float(), [(DOUBLE_CONV, 0)])?;
    let even = [OPD0_ADDR, OPD1_ADDR, OPD0_C].iter().all(|field| d.get(field).is_multiple_of(2));
    require!(
        !d.flag(DOUBLE_CONV) || (even && inputs >= MIN_DOUBLE_CHANNELS),
        Illegal,
        "{DOUBLE_CONV} needs an even {OPD0_ADDR} and {OPD1_ADDR}, and an even {OPD0_C} of at least \
         {MIN_DOUBLE_CHANNELS}"
    );
    require!(
        compute.output != Output::PartialSums || !d.total::<PreExecution>(CMD_PRE_EXE).with_store(),
        Illegal,
        "{CMD_PRE_EXE} = {}, but partial sums cannot be stored while they are computed",
        d.get(CMD_PRE_EXE)
    );
    Ok(())
}

fn depthwise(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let strides = d.get(SHORT_RES0_STR);
    d.expect([(SHORT_OPD0_STR, strides), (SHORT_OPD1_STR, ALIGNED), (OPT_RSHIFT_TYP, 1)])?;
    require!(
        d.chip.is_newer() || d.flag(OPT_CHL_QUAN) || !d.total::<ChainLink>(PS32_MD).reads_sums(),
        Illegal,
        "{PS32_MD} = {}, but a depthwise convolution cannot start from partial sums",
        d.get(PS32_MD)
    );
    d.expect_if(!d.flag(OPT_OPD1_CONST), [(OPT_OPD1_SIGN, 1)])?;
    d.expect([(OPD1_N, 1), (OPD1_C, compute.result.shape[1]), (OPT_OPD2_SIGN, 1)])
}

fn matmul(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    let [n, c, _, w] = compute.result.shape;
    d.expect([SHORT_RES0_STR, SHORT_OPD0_STR, SHORT_OPD1_STR].map(|field| (field, ALIGNED)))?;
    d.expect([RES0_H, OPD0_H, OPD1_H, OPD2_N].map(|field| (field, 1)))?;
    d.expect([OPT_LEFT_TRAN, TENS_LOOKUP, TENS_MDSUM, OPT_OPD2_SEG].map(|field| (field, 0)))?;
    d.expect([(OPD0_N, n), (OPD1_C, c)])?;
    d.expect([(OPD0_C, compute.input.shape[1]), (OPD1_W, compute.input.last_width)])?;
    d.expect_if(d.flag(OPT_CHL_QUAN), [(OPT_RES0_SEG, 1)])?;
    d.expect_if(
        compute.bias.is_some(),
        [(SHORT_OPD2_STR, ALIGNED), (OPD2_C, c), (OPD2_H, 1), (OPD2_W, w)],
    )
}

fn elementwise(d: Descriptor<'_>, compute: &Compute, op: Elementwise) -> Result<(), Fault> {
    use Elementwise::{And, AtLeast, Max, Min, Or, Shift, Xor};
    d.expect([(SHORT_RES0_STR, EXPLICIT), (SHORT_OPD0_STR, EXPLICIT)])?;
    d.expect([(TSK_OPD_NUM, 1 + usize::from(compute.other.is_some()))])?;
    if let Some(b) = &compute.other {
        d.expect_if(b.space().is_some(), [(SHORT_OPD1_STR, EXPLICIT)])?;
        // Even a constant has a shape: the vendor simulator makes that many copies of it.
        d.expect(OPD1.shape.into_iter().zip(compute.result.shape))?;
    }
    d.expect_if(compute.start.is_some(), [(OPT_RES_ADD, 1)])?;
    let sign = d.get(OPT_RES0_SIGN);
    match op {
        Max | Min | AtLeast if !compute.is_float() => {
            d.expect([(OPT_OPD0_SIGN, sign), (OPT_OPD1_SIGN, sign), (OPT_RES_SHIFT, 0)])?;
        }
        Shift => d.expect([
            (OPT_SHIFT_TYP, d.get(OPT_OPD0_SIGN)),
            (OPT_RSHIFT_TYP, 0),
            (OPT_RES_SHIFT, 0),
        ])?,
        And | Or | Xor => d.expect([(OPT_OPD0_SIGN, 0), (OPT_OPD1_SIGN, 0)])?,
        _ => {}
    }
    for (name, view) in compute.sources().into_iter().chain([(Role::Result, &compute.result)]) {
        let whole = view.strides.iter().all(|stride| stride.is_multiple_of(view.element.width()));
        require!(whole, Illegal, "the strides of operand '{name}' are not whole elements");
    }
    Ok(())
}

fn lookup(d: Descriptor<'_>, compute: &Compute) -> Result<(), Fault> {
    d.expect([SHORT_RES0_STR, SHORT_OPD0_STR, SHORT_OPD1_STR].map(|field| (field, ALIGNED)))?;
    d.expect([(TSK_OPD_NUM, 2), (OPT_OPD1_CONST, 0), (TENS_MDSUM, 0)])?;
    let [height, width] = if compute.is_float() { [32, 8] } else { [16, 16] };
    d.expect(OPD1.shape.into_iter().zip([1, d.chip.lanes(), height, width]))?;
    let ones = [OPT_RES0_SIGN, OPT_OPD0_SIGN, OPT_OPD1_SIGN, OPT_OPD2_SIGN, OPT_OPD2_SEG];
    d.expect_if(compute.is_float(), ones.map(|field| (field, 1)))
}
