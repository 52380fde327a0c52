//! From a TIU descriptor to a checked [`Compute`].

use super::{Compute, Elementwise, Opcode, Output, Start, Task, Window, WindowAxis, rules};
use crate::hw::machine::codes::{ChainLink, StrideType};
use crate::hw::machine::fields::tiu::*;
use crate::hw::machine::fields::{Descriptor, Field};
use crate::hw::machine::view::{ALIGNMENT, MAX_ELEMENTS, Placement};
use crate::hw::machine::{ElementFormat, Fault, LANE_BYTES, Role, View, require};
use crate::hw::requantize::Shift;
use crate::num::{Rounding, bf16};

/// The most multiply-adds in one instruction. Operands that fit local memory stay far below it.
const MAX_WORK: usize = 1 << 32;

/// The most taps in a kernel. A lane holds an eighth as many values.
const MAX_TAPS: usize = 1 << 18;

/// The fields of one operand.
pub(super) struct OperandFields {
    pub address: &'static Field,
    pub shape: [&'static Field; 4],
    pub stride_type: &'static Field,
    strides: [&'static Field; 4],
    pub plane_stride: &'static Field,
    pub signed: &'static Field,
    /// 1 for 8 bits, 0 for 16.
    pub narrow: &'static Field,
}

pub(super) const RES0: OperandFields = OperandFields {
    address: RES0_ADDR,
    shape: [RES0_N, RES0_C, RES0_H, RES0_W],
    stride_type: SHORT_RES0_STR,
    strides: [RES0_N_STR, RES0_C_STR, RES0_H_STR, RES0_W_STR],
    plane_stride: RES0_B_STR,
    signed: OPT_RES0_SIGN,
    narrow: OPT_RES0_SEG,
};
pub(super) const OPD0: OperandFields = OperandFields {
    address: OPD0_ADDR,
    shape: [OPD0_N, OPD0_C, OPD0_H, OPD0_W],
    stride_type: SHORT_OPD0_STR,
    strides: [OPD0_N_STR, OPD0_C_STR, OPD0_H_STR, OPD0_W_STR],
    plane_stride: OPD0_B_STR,
    signed: OPT_OPD0_SIGN,
    narrow: OPT_OPD0_SEG,
};
pub(super) const OPD1: OperandFields = OperandFields {
    address: OPD1_ADDR,
    shape: [OPD1_N, OPD1_C, OPD1_H, OPD1_W],
    stride_type: SHORT_OPD1_STR,
    strides: [OPD1_N_STR, OPD1_C_STR, OPD1_H_STR, OPD1_W_STR],
    plane_stride: OPD1_B_STR,
    signed: OPT_OPD1_SIGN,
    narrow: OPT_OPD1_SEG,
};
pub(super) const OPD2: OperandFields = OperandFields {
    address: OPD2_ADDR,
    shape: [OPD2_N, OPD2_C, OPD2_H, OPD2_W],
    stride_type: SHORT_OPD2_STR,
    strides: [OPD2_N_STR, OPD2_C_STR, OPD2_H_STR, OPD2_W_STR],
    plane_stride: OPD2_B_STR,
    signed: OPT_OPD2_SIGN,
    narrow: OPT_OPD2_SEG,
};

pub(in crate::hw::machine) fn decode(d: Descriptor<'_>) -> Result<Compute, Fault> {
    require!(d.flag(CMD_EN), Illegal, "{CMD_EN} = 0");
    require!(d.flag(CMD_ID_TPU), Illegal, "{CMD_ID_TPU} = 0, but ids count from 1");
    require!(d.get(OPT_RELU_TYP) <= 1, Illegal, "{OPT_RELU_TYP} = {}", d.get(OPT_RELU_TYP));
    for field in [OPT_OPD0_CONST, OPT_OPD2_CONST, SHORT_NCHWSTR_SAME] {
        require!(!d.flag(field), NotModelled, "{field} = 1");
    }
    require!(!(d.flag(OPD_TYP) && d.flag(OPT_CHL_QUAN)), NotModelled, "QDM mode in bf16");
    let opcode = Opcode::of(d)?;
    let mut compute = opcode.decode(Decoder { d, opcode, float: d.flag(OPD_TYP) })?;
    // An old result can take an unsigned sum past 2^31. Saturation reads the register as signed, so
    // that shows unless a shift has cleared the top bit.
    if let (Some(_), Output::Shift(shift)) = (compute.start, &mut compute.output) {
        shift.unsigned &= shift.bits > 0;
    }
    for (name, view) in compute.sources().into_iter().chain([(Role::Result, &compute.result)]) {
        view.check(name.name(), d.chip.lanes())?;
        let count = view.count();
        require!(
            count <= MAX_ELEMENTS,
            NotModelled,
            "operand '{name}' has {count} elements (the limit is {MAX_ELEMENTS})"
        );
    }
    rules::check(d, &compute)?;
    require!(
        compute.work() <= MAX_WORK,
        NotModelled,
        "{} multiply-adds (the limit is {MAX_WORK})",
        compute.work()
    );
    Ok(compute)
}

/// A descriptor whose opcode is known.
#[derive(Clone, Copy)]
pub(super) struct Decoder<'a> {
    d: Descriptor<'a>,
    opcode: Opcode,
    float: bool,
}

/// Operands.
impl Decoder<'_> {
    fn shape(self, operand: &OperandFields) -> [usize; 4] {
        operand.shape.map(|field| self.d.get(field))
    }

    /// The operand's type at a width of 8 or 16 bits.
    fn element(self, operand: &OperandFields, bits: u32) -> ElementFormat {
        match (self.float, bits, self.d.flag(operand.signed)) {
            (true, ..) => ElementFormat::Bf16,
            (_, 8, true) => ElementFormat::I8,
            (_, 8, false) => ElementFormat::U8,
            (_, _, true) => ElementFormat::I16,
            (_, _, false) => ElementFormat::U16,
        }
    }

    /// The width that the descriptor gives the operand.
    fn bits(self, operand: &OperandFields) -> u32 {
        if self.d.flag(operand.narrow) { 8 } else { 16 }
    }

    fn place(self, operand: &OperandFields) -> Placement {
        let mut address = self.d.get(operand.address);
        if [OPD1_ADDR, OPD2_ADDR].contains(&operand.address) {
            address |= self.d.get(RES0_ADDR) & 0xFF_0000;
        }
        Placement::Lanes {
            lane: address / LANE_BYTES,
            offset: address % LANE_BYTES,
            lanes: self.d.chip.lanes(),
        }
    }

    /// The operand as a tensor of this type and shape, with the strides that its stride type gives.
    fn view(self, operand: &OperandFields, element: ElementFormat, shape: [usize; 4]) -> View {
        let place = self.place(operand);
        if operand.address == OPD1_ADDR && self.d.flag(OPT_OPD1_CONST) {
            return View::new(
                Placement::Constant(element.value(self.d.get(OPD1_ADDR) as u32)),
                element,
                shape,
                [0; 4],
            );
        }
        let ([n, c, h, w], size, lanes) = (shape, element.width(), self.d.chip.lanes());
        let rounds = (place.start() / LANE_BYTES + c).div_ceil(lanes);
        let dense = |c_stride: usize| [c_stride * rounds, c_stride, w * size, size];
        let (strides, plane_stride) = match self.d.total(operand.stride_type) {
            StrideType::Aligned => {
                let strides = dense((h * w * size).next_multiple_of(ALIGNMENT));
                (strides, n * strides[0])
            }
            StrideType::Compact => (dense(h * w * size), 1),
            StrideType::Bias => (dense(size), size * c.div_ceil(lanes)),
            StrideType::Explicit => {
                (operand.strides.map(|field| self.d.get(field)), self.d.get(operand.plane_stride))
            }
        };
        View { plane_stride, ..View::new(place, element, shape, strides) }
    }

    fn narrow_view(self, operand: &OperandFields, shape: [usize; 4]) -> View {
        self.view(operand, self.element(operand, 8), shape)
    }

    fn window(self) -> Result<Window, Fault> {
        const AXES: [[&Field; 9]; 2] = [
            [
                OPD0_H,
                CONV_OPD0_UP_PAD,
                CONV_OPD0_DN_PAD,
                CONV_OPD0_Y_INS0,
                CONV_OPD0_Y_INS0_LAST,
                OPD1_H,
                CONV_OPD1_Y_INS0,
                CONV_OP_Y_STR,
                RES0_H,
            ],
            [
                OPD0_W,
                CONV_OPD0_LF_PAD,
                CONV_OPD0_RT_PAD,
                CONV_OPD0_X_INS0,
                CONV_OPD0_X_INS0_LAST,
                OPD1_W,
                CONV_OPD1_X_INS0,
                CONV_OP_X_STR,
                RES0_W,
            ],
        ];
        let [vertical, horizontal] = AXES.map(|fields| {
            let [size, pad_before, after, inserted, last, kernel, holes, step, _] =
                fields.map(|field| self.d.get(field));
            let axis = WindowAxis {
                size,
                pad_before,
                pad_after: after + last,
                spacing: inserted + 1,
                kernel,
                dilation: holes + 1,
                step,
            };
            require!(
                size > 0 && kernel > 0 && step > 0,
                Illegal,
                "{}, {} and {} must not be 0",
                fields[0],
                fields[5],
                fields[7]
            );
            require!(
                axis.reach() <= axis.grown(),
                Illegal,
                "a kernel of extent {} does not fit an input of {}",
                axis.reach(),
                axis.grown()
            );
            let (outputs, most) = (self.d.get(fields[8]), (axis.grown() - axis.reach()) / step + 1);
            // Only a convolution must give all its outputs.
            let fits = outputs == most || (outputs < most && self.opcode != Opcode::Convolution);
            require!(fits, Illegal, "{} = {outputs}, but the window gives {most}", fields[8]);
            Ok(axis)
        });
        let pad = match self.float {
            true => bf16::to_f32(self.d.get(OPD0_INS_FP) as u16).to_bits() as i32,
            false => self.element(&OPD0, 8).value(self.d.get(OPD0_INS_VAL) as u32),
        };
        let window = Window { axes: [vertical?, horizontal?], pad };
        require!(
            window.taps() <= MAX_TAPS,
            NotModelled,
            "a kernel of {} taps (the limit is {MAX_TAPS})",
            window.taps()
        );
        Ok(window)
    }
}

/// Output stages.
impl Decoder<'_> {
    fn relu(self) -> bool {
        self.d.flag(OPT_RELU_TYP)
    }

    fn qdm(self) -> bool {
        self.d.flag(OPT_CHL_QUAN)
    }

    fn has_bias(self) -> bool {
        self.d.get(TSK_OPD_NUM) == 3
    }

    /// The output stage of a sum or product, of which some operand is `signed` or none is.
    fn output(self, signed: bool, qdm: bool) -> Result<Output, Fault> {
        let relu = self.relu();
        if self.float {
            return Ok(Output::Bf16 { relu });
        }
        require!(!relu || self.bits(&RES0) == 8, Illegal, "ReLU needs an 8-bit result");
        let bits = self.d.get(OPT_RES_SHIFT) as u32;
        if qdm {
            // Six bits of two's complement on the newer chips; cv183x has only five.
            let rshift = (bits << 2) as i8 >> 2;
            return Ok(Output::Qdm { multiplier: self.d.get(QUAN_M) as u32, rshift, relu });
        }
        require!(
            bits < 32 || self.bits(&RES0) == 8,
            NotModelled,
            "a 16-bit result shifted by {bits}"
        );
        let rounding = if self.d.flag(OPT_RSHIFT_TYP) { Rounding::HalfUp } else { Rounding::Floor };
        Ok(Output::Shift(Shift { bits, rounding, relu, unsigned: !signed }))
    }

    /// The output of a task that only selects among its inputs.
    fn selection(self) -> Output {
        if self.float { Output::Bf16 { relu: false } } else { Output::Bits }
    }

    fn signed(self, operands: &[&OperandFields]) -> bool {
        operands.iter().any(|operand| self.d.flag(operand.signed))
    }

    /// Completes a sum of products: its bias, its output stage and its partial sums.
    fn products(
        self,
        task: Task,
        [input, other]: [View; 2],
        shape: [usize; 4],
        link: ChainLink,
    ) -> Result<Compute, Fault> {
        let matmul = task == Task::Matmul;
        let wide = if self.float { ElementFormat::F32 } else { ElementFormat::I32 };
        let partial_sums = self.view(&RES0, wide, shape);
        let start = link.reads_sums().then_some(Start { view: partial_sums, left_shift: 0 });
        let mut compute = Compute {
            opcode: self.opcode,
            task,
            input,
            other: Some(other),
            start,
            bias: None,
            output: Output::PartialSums,
            result: partial_sums,
        };
        if link.writes_sums() {
            return Ok(compute);
        }

        let bits = if matmul { self.bits(&RES0) } else { 8 };
        compute.result = self.view(&RES0, self.element(&RES0, bits), shape);
        let signed_bias = self.has_bias() && self.signed(&[&OPD2]);
        compute.output = self.output(signed_bias || self.signed(&[&OPD0, &OPD1]), self.qdm())?;
        if self.qdm() && !matmul {
            let size = if self.has_bias() { 9 } else { 5 };
            let records = View::new(
                self.place(&OPD2),
                ElementFormat::U8,
                [1, shape[1], 1, size],
                [0, size, 0, 1],
            );
            compute.output = Output::PerChannel { records, relu: self.relu() };
        } else if self.has_bias() {
            let element = if self.float || self.qdm() { wide } else { self.element(&OPD2, 16) };
            compute.bias = Some(self.view(
                &OPD2,
                element,
                [1, shape[1], 1, if matmul { shape[3] } else { 1 }],
            ));
        }
        Ok(compute)
    }

    /// The old result, for a task that adds to it.
    fn old_result(self, shape: [usize; 4]) -> Start {
        let left_shift = if self.float { 0 } else { self.d.get(OPT_LEFT_SHIFT) as u32 };
        Start { view: self.view(&RES0, self.element(&RES0, 16), shape), left_shift }
    }

    /// A task with neither a bias nor anything to start from.
    fn simple(
        self,
        task: Task,
        input: View,
        other: Option<View>,
        output: Output,
        result: View,
    ) -> Compute {
        Compute { opcode: self.opcode, task, input, other, start: None, bias: None, output, result }
    }
}

/// Tasks.
impl Decoder<'_> {
    pub fn convolution(self) -> Result<Compute, Fault> {
        let window = self.window()?;
        let (input, result) = (self.shape(&OPD0), self.shape(&RES0));
        let weights = self.narrow_view(&OPD1, [1, result[1], window.taps(), input[1]]);
        let operands = [self.narrow_view(&OPD0, input), weights];
        self.products(Task::Convolution(window), operands, result, self.d.total(PS32_MD))
    }

    /// The window, input and result shape of a task that keeps channels apart.
    fn channelwise(self) -> Result<(Window, View, [usize; 4]), Fault> {
        let result = self.shape(&RES0);
        self.d.expect([(OPD0_N, result[0]), (OPD0_C, result[1])])?;
        Ok((self.window()?, self.narrow_view(&OPD0, self.shape(&OPD0)), result))
    }

    fn kernel(self, window: Window, channels: usize) -> View {
        self.narrow_view(&OPD1, [1, channels, window.axes[0].kernel, window.axes[1].kernel])
    }

    pub fn depthwise(self) -> Result<Compute, Fault> {
        let (window, input, result) = self.channelwise()?;
        let chains = self.float && !self.d.chip.is_newer();
        let link = if chains { self.d.total(PS32_MD) } else { ChainLink::Alone };
        self.products(
            Task::Depthwise(window),
            [input, self.kernel(window, result[1])],
            result,
            link,
        )
    }

    pub fn average(self) -> Result<Compute, Fault> {
        let (window, input, result) = self.channelwise()?;
        let dilated = window.axes.iter().any(|axis| axis.dilation > 1);
        require!(!self.relu() && !dilated, NotModelled, "average pooling with ReLU or dilation");
        let output = self.output(self.signed(&[&OPD0]), false)?;
        let weights = self.kernel(window, result[1]);
        Ok(self.simple(
            Task::Average(window),
            input,
            Some(weights),
            output,
            self.narrow_view(&RES0, result),
        ))
    }

    pub fn pool(self, task: fn(Window) -> Task) -> Result<Compute, Fault> {
        let (window, input, result) = self.channelwise()?;
        let inserts = [
            CONV_OPD0_X_INS0,
            CONV_OPD0_Y_INS0,
            CONV_OPD0_X_INS0_LAST,
            CONV_OPD0_Y_INS0_LAST,
            CONV_OPD1_X_INS0,
            CONV_OPD1_Y_INS0,
        ];
        require!(
            !inserts.iter().any(|field| self.d.flag(field)),
            NotModelled,
            "max or min pooling with insertion or dilation"
        );
        Ok(self.simple(
            task(window),
            input,
            None,
            self.selection(),
            self.narrow_view(&RES0, result),
        ))
    }

    pub fn matmul(self) -> Result<Compute, Fault> {
        let ([rows, c, _, w], [_, left_c, _, left_w], depth) =
            (self.shape(&RES0), self.shape(&OPD0), self.d.get(OPD1_N));

        let left = self.narrow_view(&OPD0, [rows, left_c, 1, left_w]).with_columns(depth);

        let (operands, shape) =
            ([left, self.narrow_view(&OPD1, [depth, c, 1, w])], [rows, c, 1, w]);
        let mut compute = self.products(Task::Matmul, operands, shape, self.d.total(PS32_MD))?;
        if self.d.flag(OPT_RES_ADD) {
            require!(
                !self.float && !self.d.flag(PS32_MD),
                NotModelled,
                "{OPT_RES_ADD} with bf16 or with partial sums"
            );
            compute.start = Some(self.old_result(shape));
        }
        Ok(compute)
    }

    pub fn elementwise(self, op: Elementwise) -> Result<Compute, Fault> {
        use Elementwise::*;
        let accumulates = self.opcode == Opcode::MultiplyAdd;
        let shape = self.shape(&RES0);
        self.d.expect(OPD0.shape.into_iter().zip(shape))?;
        require!(
            !(self.float && matches!(op, Shift | And | Or | Xor)),
            Illegal,
            "{} has no bf16 form",
            self.opcode.name()
        );

        // The widths of a, b and the result.
        let own = self.bits(&RES0);
        let widths = match op {
            Multiply => [8, 8, own],
            Add | Subtract => [16, 16, own],
            Shift => [16, 8, 16],
            And | Or | Xor => [own; 3],
            Max | Min | Copy | AtLeast => [8; 3],
        };
        let operands = [&OPD0, &OPD1, &RES0];
        let [a, b, result] = std::array::from_fn(|i| {
            self.view(operands[i], self.element(operands[i], widths[i]), shape)
        });

        let signed = self.signed(&[&OPD0, &OPD1]);
        let output = match op {
            Multiply if !accumulates => self.output(signed, self.qdm())?,
            Multiply | Add => self.output(signed, false)?,
            Subtract if self.relu() => {
                return Err(Fault::NotModelled("subtraction with ReLU".into()));
            }
            Subtract if !signed && !self.float => {
                return Err(Fault::Illegal("subtraction needs a signed operand".into()));
            }
            Subtract => self.output(signed, false)?,
            _ => self.selection(),
        };
        let start = accumulates.then(|| self.old_result(shape));
        Ok(Compute {
            start,
            ..self.simple(Task::Elementwise(op), a, (op != Copy).then_some(b), output, result)
        })
    }

    pub fn lookup(self) -> Result<Compute, Fault> {
        let shape = self.shape(&RES0);
        self.d.expect(OPD0.shape.into_iter().zip(shape))?;

        let (input, result) = (self.narrow_view(&OPD0, shape), self.narrow_view(&RES0, shape));
        let (lane, lanes) = (result.place.start() / LANE_BYTES, self.d.chip.lanes());
        require!(
            input.place.start() / LANE_BYTES == lane,
            Illegal,
            "a lookup's input and result must start in the same lane"
        );
        // As the vendor simulator has it: see `Quirk::LookupLane`.
        let rotation = lane / 2;
        let table = self.view(&OPD1, result.element, [1, lanes.min(shape[1] + rotation), 1, 256]);
        Ok(self.simple(Task::Lookup { rotation }, input, Some(table), Output::Bits, result))
    }

    pub fn channel_sum(self) -> Result<Compute, Fault> {
        require!(!self.float && !self.relu(), NotModelled, "{TENS_MDSUM} in bf16 or with ReLU");
        let input = self.narrow_view(&OPD0, self.shape(&OPD0));
        let shape = [1, input.shape[1], 1, 1];
        self.d.expect(RES0.shape.into_iter().zip(shape))?;
        let result = self.view(&RES0, self.element(&RES0, self.bits(&RES0)), shape);
        Ok(self.simple(
            Task::ChannelSum,
            input,
            None,
            self.output(self.signed(&[&OPD0]), false)?,
            result,
        ))
    }
}
