//! The fields that each form of transfer fixes. With another value the vendor simulator aborts.

use super::{Stream, Transfer, TransferForm};
use crate::hw::machine::codes::{Arrangement, TransferFormat};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::{Descriptor, Field};
use crate::hw::machine::view::ALIGNMENT;
use crate::hw::machine::{Fault, require};

/// The exponent of 1.0, around which a store codes bf16 exponents.
const BF16_BIAS: usize = 127;

const BOTH_INT8: [(&Field, usize); 2] =
    [(SRC_FMT, TransferFormat::Int8 as usize), (DST_FMT, TransferFormat::Int8 as usize)];

/// Checks the fields that did not go into `transfer`, or went into it unchecked.
pub(super) fn check(d: Descriptor<'_>, transfer: &Transfer) -> Result<(), Fault> {
    match transfer.form {
        TransferForm::Tensor | TransferForm::SwapNc | TransferForm::Matrix => {}
        TransferForm::Bytes => {
            d.expect([(SYS_DTYPE, Arrangement::Tensor as usize), (DST_FMT, d.get(SRC_FMT))])?;
        }
        TransferForm::Fill => d.expect([(SRC_FMT, d.get(DST_FMT))])?,
        TransferForm::SwapCw => d.expect(BOTH_INT8)?,
        TransferForm::Hwc => {
            aligned_int8_load(d)?;
            d.expect([(DST_C, transfer.source.strides[3])])?;
        }
        TransferForm::MatrixTransposed => aligned_int8_load(d)?,
    }
    match transfer.stream {
        Some(Stream::Destination(coding)) => compressing_store(d, transfer, coding.bf16),
        Some(Stream::Source) | None => Ok(()),
    }
}

fn aligned_int8_load(d: Descriptor<'_>) -> Result<(), Fault> {
    d.expect(BOTH_INT8)?;
    d.expect([(DST_H_STRIDE, d.get(DST_W))])?;
    d.expect_multiples([DST_BASE_ADDR_LOW, DST_N_STRIDE, DST_C_STRIDE_LOW], ALIGNMENT)
}

/// A store has one coding for each type, where a load takes any that the stream's header names.
fn compressing_store(d: Descriptor<'_>, transfer: &Transfer, bf16: bool) -> Result<(), Fault> {
    d.expect([(COMPRESS_BIAS0, if bf16 { BF16_BIAS } else { 0 }), (COMPRESS_BIAS1, 0)])?;
    d.expect([(if bf16 { CMPRS_FMT } else { COMPRESS_ZERO_GUARD }, 0)])?;
    let (found, packed) = (transfer.destination.strides, transfer.destination.packed().strides);
    require!(
        transfer.form != TransferForm::Tensor || found == packed,
        Illegal,
        "a compressed destination has the strides {found:?}, but must have {packed:?}"
    );
    Ok(())
}
