//! Pre-execution: a convolution may start before its load ends, and a store before the convolution
//! ends. No result changes, but both instructions of such a pair must ask for it.

use std::collections::HashSet;

use super::fields::tdma::INTRA_CMD_PARAL;
use super::fields::tiu::CMD_PRE_EXE;
use super::program::Operation;
use super::{Direction, Engine, Fault, Instruction, Opcode, TransferForm};

/// What an instruction asks for, if it is of a kind that can overlap another.
struct Request {
    /// To overlap the instruction that it waits for; `None` if its kind never does.
    joins: Option<bool>,
    /// To be overlapped by the first instruction that waits for it and can.
    offers: bool,
}

impl Request {
    fn of(it: &Instruction, operation: &Operation) -> Option<Self> {
        match operation {
            Operation::Compute(compute) if compute.opcode == Opcode::Convolution => Some(Self {
                joins: Some(it.pre_execution.with_load()),
                offers: it.pre_execution.with_store(),
            }),
            Operation::Transfer(transfer) if transfer.form == TransferForm::Tensor => {
                match transfer.direction {
                    Direction::Load => Some(Self { joins: None, offers: it.parallel }),
                    // The vendor simulator lets a store that waits for nothing ask in vain.
                    Direction::Store => {
                        Some(Self { joins: Some(it.parallel && it.wait() > 0), offers: false })
                    }
                    Direction::Global | Direction::Local => None,
                }
            }
            _ => None,
        }
    }
}

/// The first instruction that disagrees with the one it waits for: its position, and the fault.
///
/// The search ends at an invalid instruction, since what that asks for is not known.
pub(super) fn first_unpaired<'i>(
    schedule: impl Iterator<Item = &'i Instruction>,
) -> Option<(usize, Fault)> {
    let mut offers = HashSet::new();
    for it in schedule {
        let Some(request) = Request::of(it, it.operation.as_ref().ok()?) else { continue };
        let (other, wait) = (it.engine().other(), it.wait());
        if let Some(joins) = request.joins
            && joins != offers.remove(&(it.segment(), other, wait))
        {
            let (own, theirs, partner) = match it.engine() {
                Engine::Tiu => (CMD_PRE_EXE, INTRA_CMD_PARAL, "tensor load"),
                Engine::Tdma => (INTRA_CMD_PARAL, CMD_PRE_EXE, "convolution"),
            };
            let text = if joins {
                format!(
                    "{own} asks to overlap the {partner} that it waits for, but {other} {wait} is \
                     no {partner} with an unanswered {theirs}"
                )
            } else {
                format!(
                    "it waits for {other} {wait}, whose {theirs} asks to be overlapped, but its own \
                     {own} does not answer"
                )
            };
            return Some((it.index(), Fault::Illegal(text)));
        }
        if request.offers && it.id() > 0 {
            offers.insert((it.segment(), it.engine(), it.id()));
        }
    }
    None
}
