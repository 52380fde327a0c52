//! Instructions as text: one line each, made of `key=value` words.

use std::fmt::{self, Display, Formatter};

use super::codes::PreExecution;
use super::fields::tdma::INTRA_CMD_PARAL;
use super::fields::tiu::CMD_PRE_EXE;
use super::program::Operation;
use super::tdma::{Conversion, Stream, Transfer};
use super::tiu::{Compute, Output, Window, WindowAxis};
use super::view::Placement;
use super::{ElementFormat, Instruction, Space, View};
use crate::num::{Rounding, bf16};

impl Display for Instruction {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} id={} wait={} {}", self.engine(), self.id(), self.wait(), self.kind())?;
        if self.pre_execution != PreExecution::Off {
            write!(f, " {CMD_PRE_EXE}={}", self.pre_execution as usize)?;
        }
        if self.parallel {
            write!(f, " {INTRA_CMD_PARAL}=1")?;
        }
        match &self.operation {
            Ok(Operation::Compute(compute)) => compute.fmt(f),
            Ok(Operation::Transfer(transfer)) => transfer.fmt(f),
            Err(fault) => write!(f, " ({fault})"),
        }
    }
}

impl Display for ElementFormat {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// `i8[1,8,4,4]@L3+0x40/32,16,4,1` is type, shape, lane and offset, and strides. `G1` is base
/// register 1.
impl Display for View {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [n, c, h, w] = self.shape;
        write!(f, "{}[{n},{c},{h},{w}", self.element)?;
        if self.last_width != w {
            write!(f, ";last={}", self.last_width)?;
        }
        match self.place {
            Placement::Constant(bits) if self.element.is_float() => {
                return write!(f, "]#{:?}", bf16::to_f32(bits as u16));
            }
            Placement::Constant(value) => return write!(f, "]#{value}"),
            Placement::Lanes { lane, offset, .. } => write!(f, "]@L{lane}+{offset:#x}")?,
            Placement::Linear { space: Space::Local, address } => write!(f, "]@L+{address:#x}")?,
            Placement::Linear { space: Space::Global(base), address } => {
                write!(f, "]@G{base}+{address:#x}")?
            }
        }
        let [n, c, h, w] = self.strides;
        write!(f, "/{n},{c},{h},{w}")?;
        if self.element.planes().len() > 1 {
            write!(f, ";plane={}", self.plane_stride)?;
        }
        Ok(())
    }
}

impl Compute {
    fn fmt_window(&self, window: &Window, f: &mut Formatter<'_>) -> fmt::Result {
        let pair = |value: fn(&WindowAxis) -> usize| window.axes.each_ref().map(value);
        let ([kernel_h, kernel_w], [step_h, step_w]) =
            (pair(|axis| axis.kernel), pair(|axis| axis.step));
        let ([top, left], [bottom, right]) =
            (pair(|axis| axis.pad_before), pair(|axis| axis.pad_after));
        write!(
            f,
            " kernel={kernel_h}x{kernel_w} step={step_h}x{step_w} \
             pad={top},{bottom},{left},{right}"
        )?;
        for (name, [h, w]) in
            [("dilation", pair(|axis| axis.dilation)), ("spacing", pair(|axis| axis.spacing))]
        {
            if [h, w] != [1, 1] {
                write!(f, " {name}={h}x{w}")?;
            }
        }
        match window.pad {
            0 => Ok(()),
            bits if self.is_float() => write!(f, " pad_value={:?}", f32::from_bits(bits as u32)),
            value => write!(f, " pad_value={value}"),
        }
    }
}

impl Display for Compute {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, " result={}", self.result)?;
        for (name, view) in self.sources() {
            write!(f, " {name}={view}")?;
        }
        if let Some(window) = self.window() {
            self.fmt_window(window, f)?;
        }
        if let Some(start) = self.start.filter(|start| start.left_shift > 0) {
            write!(f, " lshift={}", start.left_shift)?;
        }
        let relu = match self.output {
            Output::Bits | Output::PartialSums => false,
            Output::Shift(shift) => {
                let floor = if shift.rounding == Rounding::Floor { " floor" } else { "" };
                write!(f, " rshift={}{floor}", shift.bits)?;
                shift.relu
            }
            Output::Qdm { multiplier, rshift, relu } => {
                write!(f, " multiplier={multiplier} rshift={rshift}")?;
                relu
            }
            Output::PerChannel { relu, .. } | Output::Bf16 { relu } => relu,
        };
        f.write_str(if relu { " relu" } else { "" })
    }
}

impl Display for Transfer {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, " to={} from={}", self.destination, self.source)?;
        if let Conversion::ToInteger { toward_zero: true, .. } = self.conversion {
            f.write_str(" truncate")?;
        }
        if let Some(Stream::Destination(coding)) = self.stream {
            write!(
                f,
                " bias={},{} zero_guard={}",
                coding.bias0,
                coding.bias1,
                u8::from(coding.zero_guard)
            )?;
        }
        Ok(())
    }
}
