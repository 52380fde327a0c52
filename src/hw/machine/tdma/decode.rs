//! From a TDMA descriptor to a checked [`Transfer`].

use super::compression::Coding;
use super::{Conversion, Stream, Transfer, TransferForm, rules};
use crate::hw::Chip;
use crate::hw::machine::codes::{
    Arrangement, Direction, SpecialFunction, TransferFormat, Transposition, Walk,
};
use crate::hw::machine::fields::tdma::*;
use crate::hw::machine::fields::{Descriptor, Field};
use crate::hw::machine::view::{MAX_ELEMENTS, Placement};
use crate::hw::machine::{BASES, ElementFormat, Fault, LANE_BYTES, Space, View, require};

/// The fields of one side of a transfer.
struct SideFields {
    name: &'static str,
    format: &'static Field,
    base: &'static Field,
    /// Low and high part.
    address: [&'static Field; 2],
    /// c, h, w. Only the source has an n.
    shape: [&'static Field; 3],
    /// n, c (low and high part), h.
    strides: [&'static Field; 4],
}

const SOURCE: SideFields = SideFields {
    name: "source",
    format: SRC_FMT,
    base: SRC_BASE_REG_SEL,
    address: [SRC_BASE_ADDR_LOW, SRC_BASE_ADDR_HIGH],
    shape: [SRC_C, SRC_H, SRC_W],
    strides: [SRC_N_STRIDE, SRC_C_STRIDE_LOW, SRC_C_STRIDE_HIGH, SRC_H_STRIDE],
};

const DESTINATION: SideFields = SideFields {
    name: "destination",
    format: DST_FMT,
    base: DST_BASE_REG_SEL,
    address: [DST_BASE_ADDR_LOW, DST_BASE_ADDR_HIGH],
    shape: [DST_C, DST_H, DST_W],
    strides: [DST_N_STRIDE, DST_C_STRIDE_LOW, DST_C_STRIDE_HIGH, DST_H_STRIDE],
};

impl SideFields {
    /// The tensor that this side's fields describe, taken at face value.
    fn view(
        &self,
        d: Descriptor<'_>,
        local: bool,
        skipped: &[usize; BASES],
    ) -> Result<View, Fault> {
        let element = match d.named(self.format)? {
            TransferFormat::Int8 if d.flag(INT8_SIGN) => ElementFormat::I8,
            TransferFormat::Int8 => ElementFormat::U8,
            TransferFormat::Bf16 => ElementFormat::Bf16,
        };
        let [low, high] = self.address.map(|field| d.get(field));
        let place = if local {
            Placement::Lanes {
                lane: low / LANE_BYTES,
                offset: low % LANE_BYTES,
                lanes: d.chip.lanes(),
            }
        } else {
            let (base, stated) = (d.get(self.base), high << 32 | low);
            let address = stated.wrapping_sub(d.chip.global_start() + skipped[base]);
            require!(
                address >> 32 == 0,
                OutOfBounds,
                "the {} address {stated:#x} is outside {}",
                self.name,
                if skipped[base] == 0 { "global memory" } else { "the image at its origin" }
            );
            Placement::Linear { space: Space::Global(base as u8), address }
        };
        let [c, h, w] = self.shape.map(|field| d.get(field));
        let [n_stride, c_low, c_high, h_stride] = self.strides.map(|field| d.get(field));
        let strides = [n_stride, c_high << 16 | c_low, h_stride, element.width()];
        Ok(View::new(place, element, [d.get(SRC_N), c, h, w], strides))
    }
}

/// Global addresses count from `skipped` bytes past each base register.
pub(in crate::hw::machine) fn decode(
    d: Descriptor<'_>,
    skipped: &[usize; BASES],
) -> Result<Transfer, Fault> {
    use Direction::{Load, Local, Store};
    for field in [WAIT_ID_OTHER_TDMA, WAIT_ID_SDMA] {
        require!(!d.flag(field), NotModelled, "{field} = {}", d.get(field));
    }
    let direction = d.total(TRANS_DIR);
    let function = d.named(SPEC_FUNC)?;
    let mut destination = DESTINATION.view(d, matches!(direction, Load | Local), skipped)?;
    let mut source = match function {
        SpecialFunction::Fill => View {
            place: Placement::Constant(destination.element.value(d.get(CONST_VAL) as u32)),
            ..destination
        },
        _ => SOURCE.view(d, matches!(direction, Store | Local), skipped)?,
    };

    let form = form(d, direction, function)?;
    arrange(d, direction, form, &mut source, &mut destination)?;

    source.check(SOURCE.name, d.chip.lanes())?;
    let (count, room) = (source.count(), destination.count());
    require!(count == room, Illegal, "the source has {count} elements, but the destination {room}");
    destination.check(DESTINATION.name, d.chip.lanes())?;
    let conversion = conversion(d, direction, &source, &destination)?;
    let stream = stream(d, direction, form, conversion, &source)?;
    let transfer = Transfer { direction, form, source, destination, conversion, stream };
    rules::check(d, &transfer)?;
    if stream.is_some() {
        let global = if direction == Load { &source } else { &destination };
        // The vendor simulator's stream depends on the pitch of a matrix, even of one row.
        let tight = direction == Load || global.strides[0] == global.packed().strides[0];
        require!(
            global.is_packed() && tight,
            NotModelled,
            "a compressed tensor whose strides leave gaps"
        );
    }
    // Work must stay in proportion to the memory written, whatever the strides are.
    let limit = if stream.is_some() {
        MAX_ELEMENTS
    } else {
        destination.span().len().clamp(MAX_ELEMENTS, 1 << 30)
    };
    require!(
        count <= limit,
        NotModelled,
        "a transfer of {count} elements (the limit for these strides is {limit})"
    );
    if function == SpecialFunction::Transpose
        || matches!(conversion, Conversion::LookupIndex | Conversion::LookupBase)
    {
        require!(
            destination.is_nested(),
            NotModelled,
            "a transpose or table index whose results may overwrite each other"
        );
    }
    Ok(transfer)
}

/// The kind of transfer that a descriptor selects.
fn form(
    d: Descriptor<'_>,
    direction: Direction,
    function: SpecialFunction,
) -> Result<TransferForm, Fault> {
    use Arrangement::{Matrix, Tensor};
    use Direction::{Global, Load, Store};
    use SpecialFunction::{Copy, Fill, Transpose};
    use Transposition::{Hwc3, Hwc4, SwapCw, SwapNc};
    use Walk::{Bytes, Strided};
    Ok(match (d.total(TRANS_FMT), d.total(SYS_DTYPE), function, d.total(TRANSPOSE_MD), direction) {
        (Bytes, _, Copy, _, Load | Store | Global) => TransferForm::Bytes,
        (Strided, Tensor, Copy, _, _) => TransferForm::Tensor,
        (Strided, Tensor, Fill, _, Load | Store) => TransferForm::Fill,
        (Strided, Tensor, Transpose, SwapNc, Load | Store) => TransferForm::SwapNc,
        (Strided, Tensor, Transpose, Hwc3 | Hwc4, Load) => TransferForm::Hwc,
        (Strided, Tensor, Transpose, SwapCw, Store) => TransferForm::SwapCw,
        (Strided, Matrix, Copy, _, Load | Store) => TransferForm::Matrix,
        (Strided, Matrix, Transpose, _, Load) => TransferForm::MatrixTransposed,
        _ => {
            let fields = [TRANS_DIR, TRANS_FMT, SYS_DTYPE, SPEC_FUNC, TRANSPOSE_MD];
            let values = fields.map(|field| format!("{field} = {}", d.get(field)));
            return Err(Fault::NotModelled(format!("a transfer with {}", values.join(", "))));
        }
    })
}

/// Gives both sides the shapes and strides with which walking them in step does the transfer.
fn arrange(
    d: Descriptor<'_>,
    direction: Direction,
    form: TransferForm,
    source: &mut View,
    destination: &mut View,
) -> Result<(), Fault> {
    let loads = direction == Direction::Load;
    match form {
        TransferForm::Tensor | TransferForm::Fill => Ok(()),
        TransferForm::Bytes => {
            for view in [source, destination] {
                let place = Placement::Linear {
                    space: view.space().unwrap_or(Space::Local),
                    address: view.place.start(),
                };
                *view = View::new(
                    place,
                    ElementFormat::U8,
                    [1, 1, 1, d.get(SRC_N_STRIDE)],
                    [0, 0, 0, 1],
                );
            }
            Ok(())
        }
        TransferForm::SwapNc => {
            destination.shape[0] = source.shape[1];
            permute(if loads { source } else { destination }, [1, 0, 2, 3]);
            same_shape(&source.shape[..2], &destination.shape[..2])
        }
        TransferForm::Hwc => {
            let fourth_channel = d.total::<Transposition>(TRANSPOSE_MD) == Transposition::Hwc4;
            source.strides[3] = if fourth_channel { 4 } else { 3 };
            same_shape(&source.shape, &destination.shape)
        }
        TransferForm::SwapCw => {
            permute(destination, [0, 3, 2, 1]);
            same_shape(&source.shape, &destination.shape)
        }
        TransferForm::Matrix if loads => matrices(source, destination, false),
        TransferForm::Matrix => matrices(destination, source, false),
        TransferForm::MatrixTransposed => {
            destination.shape[0] = source.shape[3];
            matrices(source, destination, true)
        }
    }
}

fn permute(view: &mut View, axes: [usize; 4]) {
    let (shape, strides) = (axes.map(|axis| view.shape[axis]), axes.map(|axis| view.strides[axis]));
    *view = View::new(view.place, view.element, shape, strides);
}

fn same_shape(from: &[usize], to: &[usize]) -> Result<(), Fault> {
    require!(
        from == to,
        Illegal,
        "after the transpose, the source is {from:?} but the destination {to:?}"
    );
    Ok(())
}

/// Gives both sides of a matrix transfer the local side's shape, (rows, c, 1, w).
fn matrices(global: &mut View, local: &mut View, transposed: bool) -> Result<(), Fault> {
    let (mut rows, mut columns) = (global.shape[1], global.shape[3]);
    let (mut row_stride, mut column_stride) = (global.strides[1], global.element.width());
    if transposed {
        (rows, columns, row_stride, column_stride) = (columns, rows, column_stride, row_stride);
    }
    let [n, c, h, w] = local.shape;
    require!(
        [n, c, h] == [rows, columns.div_ceil(w.max(1)), 1],
        Illegal,
        "a matrix of {rows} by {columns} does not have the local shape {:?}",
        local.shape
    );
    let shape = [rows, c, 1, w];
    let strides = [row_stride, w * column_stride, 0, column_stride];
    *global = View::new(global.place, global.element, shape, strides).with_columns(columns);
    *local = View::new(local.place, local.element, shape, local.strides).with_columns(columns);
    Ok(())
}

fn conversion(
    d: Descriptor<'_>,
    direction: Direction,
    source: &View,
    destination: &View,
) -> Result<Conversion, Fault> {
    use Direction::{Load, Local, Store};
    let floats = [source, destination].map(|view| view.element.is_float());
    Ok(match (floats, direction, d.flag(MV_LUT_IDX), d.flag(MV_LUT_BASE)) {
        ([true, true], Local, true, false) => Conversion::LookupIndex,
        ([true, true], Local, false, true) => Conversion::LookupBase,
        (_, _, true, _) | (_, _, _, true) => {
            return Err(Fault::NotModelled(format!(
                "{MV_LUT_IDX} and {MV_LUT_BASE} together, or outside a local bf16 copy"
            )));
        }
        ([false, false] | [true, true], ..) => Conversion::None,
        ([false, true], Load | Local, ..) => Conversion::ToBf16,
        ([true, false], Store | Local, ..) => Conversion::ToInteger {
            signed: d.flag(INT8_SIGN),
            toward_zero: d.flag(INT8_RND_MODE),
            huge_is_zero: d.chip == Chip::Cv183x,
        },
        _ => {
            return Err(Fault::Illegal(format!(
                "{TRANS_DIR} = {} does not allow this conversion",
                d.get(TRANS_DIR)
            )));
        }
    })
}

fn stream(
    d: Descriptor<'_>,
    direction: Direction,
    form: TransferForm,
    conversion: Conversion,
    source: &View,
) -> Result<Option<Stream>, Fault> {
    if !d.flag(COMPRESS_EN) {
        return Ok(None);
    }
    let simple = matches!(form, TransferForm::Tensor | TransferForm::Matrix)
        && conversion == Conversion::None;
    match direction {
        Direction::Load if simple => Ok(Some(Stream::Source)),
        Direction::Store if simple => Ok(Some(Stream::Destination(Coding {
            signed: d.flag(CMPRS_FMT),
            bf16: source.element.is_float(),
            bias0: d.get(COMPRESS_BIAS0) as u8,
            bias1: d.get(COMPRESS_BIAS1) as u8,
            zero_guard: d.flag(COMPRESS_ZERO_GUARD),
        }))),
        _ => Err(Fault::NotModelled(
            "compression outside a plain tensor or matrix load or store".into(),
        )),
    }
}
