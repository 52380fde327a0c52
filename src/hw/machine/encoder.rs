//! What the vendor's encoder, sophgo/cvikernel, refuses although the vendor's simulator runs it.

use super::program::Operation;
use super::tdma::{Stream, Transfer};
use super::tiu::{Compute, Output, Task};
use super::view::ALIGNMENT;
use super::{Instruction, Opcode, Role, TransferForm, View};

/// The most rows or columns of a TIU operand.
const MAX_EXTENT: usize = 4063;
/// The most bytes in a row of a transfer.
const MAX_ROW: usize = 0xFFFF;
/// The longest shift of a multiply-accumulate.
const MAX_MAC_SHIFT: u32 = 15;

impl Instruction {
    /// The first of the encoder's rules that it breaks, in words.
    pub fn encoder_refusal(&self) -> Option<String> {
        match self.operation.as_ref().ok()? {
            Operation::Compute(compute) => {
                let mut operands = compute.sources();
                operands.push((Role::Result, &compute.result));
                operands.retain(|(_, view)| view.space().is_some());
                let broken = |&(role, view): &(Role, &View)| operand(compute, role, view);
                operands.iter().find_map(broken).or_else(|| task(compute))
            }
            Operation::Transfer(it) => transfer(it),
        }
    }
}

fn misaligned(role: Role, start: usize) -> Option<String> {
    (!start.is_multiple_of(ALIGNMENT)).then(|| {
        format!("its {role} operand starts at {start:#x}, which is no multiple of {ALIGNMENT}")
    })
}

fn operand(compute: &Compute, role: Role, view: &View) -> Option<String> {
    let must_be_aligned = match compute.task {
        Task::Convolution(_) => matches!(role, Role::Input | Role::Result | Role::Records),
        Task::Depthwise(_) => role == Role::Records,
        Task::Matmul | Task::Lookup { .. } => true,
        _ => false,
    };
    if must_be_aligned && let Some(refusal) = misaligned(role, view.span().start) {
        return Some(refusal);
    }
    let ([.., h, w], [_, c_stride, h_stride, w_stride]) = (view.shape, view.strides);
    // The weights of a convolution are seen here in another shape than the descriptor's.
    if role != Role::Weights && h.max(w) > MAX_EXTENT {
        return Some(format!(
            "its {role} operand is {h} by {w}, and neither may pass {MAX_EXTENT}"
        ));
    }
    let must_be_dense = match compute.task {
        Task::Depthwise(_) => role == Role::Input,
        Task::Average(_) | Task::MaxPool(_) | Task::MinPool(_) => role != Role::Weights,
        _ => false,
    };
    let is_dense = match view.element.is_float() {
        true => c_stride.is_multiple_of(ALIGNMENT) && w_stride == 2,
        false => [c_stride, h_stride, w_stride] == [(h * w).next_multiple_of(ALIGNMENT), w, 1],
    };
    (must_be_dense && !is_dense).then(|| {
        format!("its {role} operand must have packed rows, and channels aligned to {ALIGNMENT}")
    })
}

fn task(compute: &Compute) -> Option<String> {
    let is_unsigned = |view: &View| !view.element.is_signed();
    Some(match (compute.task, compute.opcode, compute.output) {
        (Task::Convolution(window), ..)
            if window.axes[0].size == 1 && window.axes[0].spacing > 1 =>
        {
            "it inserts rows into an input of one row".into()
        }
        (Task::MinPool(window), ..) if window.taps() == 1 => {
            "a minimum pooling needs a kernel of more than one element".into()
        }
        (_, Opcode::MultiplyAdd, Output::Shift(shift)) if shift.bits > MAX_MAC_SHIFT => {
            format!("it shifts by {}, and may by at most {MAX_MAC_SHIFT}", shift.bits)
        }
        (_, Opcode::Shift, _) if compute.other.iter().chain([&compute.input]).any(is_unsigned) => {
            "both operands of a shift must be signed".into()
        }
        _ => return None,
    })
}

fn transfer(transfer: &Transfer) -> Option<String> {
    let sides = [(Role::Source, &transfer.source), (Role::Destination, &transfer.destination)];
    let stream = transfer.stream.map(|it| sides[usize::from(!matches!(it, Stream::Source))]);
    let long_row = |(role, view): (Role, &View)| {
        let bytes = view.shape[3] * view.element.width();
        (transfer.form == TransferForm::Tensor && bytes > MAX_ROW)
            .then(|| format!("a row of its {role} has {bytes} bytes, and may have {MAX_ROW}"))
    };
    (stream.and_then(|(role, view)| misaligned(role, view.span().start)))
        .or_else(|| sides.into_iter().find_map(long_row))
}
