//! What the values of a field stand for. The decoders match on these names.

use super::Fault;
use super::fields::{Descriptor, Field};

/// The values that one kind of field can take.
pub(super) trait Code: Copy {
    /// What one value is called, for the message about a value that stands for nothing.
    const NOUN: &str;

    fn from_code(code: usize) -> Option<Self>;
}

impl Descriptor<'_> {
    /// What the field's value stands for.
    pub fn named<C: Code>(&self, field: &Field) -> Result<C, Fault> {
        let code = self.get(field);
        C::from_code(code)
            .ok_or_else(|| Fault::Illegal(format!("{field} = {code} is no {}", C::NOUN)))
    }

    /// The same for a field each of whose values has a name.
    pub fn total<C: Code>(&self, field: &Field) -> C {
        self.named(field).expect("the names cover the field's width")
    }
}

macro_rules! codes {
    ($(
        $(#[$doc:meta])*
        $vis:vis enum $name:ident $noun:literal {
            $($(#[$variant_doc:meta])* $variant:ident = $code:literal,)+
        }
    )+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $vis enum $name {
            $($(#[$variant_doc])* $variant = $code,)+
        }

        impl Code for $name {
            const NOUN: &str = $noun;

            fn from_code(code: usize) -> Option<Self> {
                match code {
                    $($code => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    )+};
}

codes! {
    /// `tsk_typ`: the family of a TIU instruction.
    pub(super) enum TaskType "task" {
        Convolution = 0,
        Pooling = 1,
        Matrix = 2,
        Tensor = 3,
    }

    /// `short_*_str`: where a TIU operand's strides come from.
    pub(super) enum StrideType "stride type" {
        /// Each channel starts on a multiple of 16 bytes.
        Aligned = 0,
        Compact = 1,
        /// One element per channel.
        Bias = 2,
        /// The descriptor gives each stride.
        Explicit = 3,
    }

    /// `ps32_md`: the place of a sum of products in a chain that shares its partial sums.
    pub(super) enum ChainLink "partial-sum mode" {
        Alone = 0,
        Last = 1,
        First = 2,
        Middle = 3,
    }

    /// `cmd_pre_exe`: the transfers that a convolution overlaps.
    pub(super) enum PreExecution "pre-execution" {
        Off = 0,
        Load = 1,
        Store = 2,
        Both = 3,
    }

    /// Between which memories a transfer goes.
    pub enum Direction "direction" {
        /// From global to local memory.
        Load = 0,
        /// From local to global memory.
        Store = 1,
        /// Within global memory.
        Global = 2,
        /// Within local memory.
        Local = 3,
    }

    /// `src_fmt` and `dst_fmt`.
    pub(super) enum TransferFormat "format" {
        Int8 = 1,
        Bf16 = 2,
    }

    /// `trans_fmt`: whether a transfer has a shape.
    pub(super) enum Walk "transfer format" {
        Strided = 0,
        Bytes = 1,
    }

    /// `sys_dtype`: what the shape of a transfer describes.
    pub(super) enum Arrangement "data type" {
        Tensor = 0,
        Matrix = 1,
    }

    /// `spec_func`.
    pub(super) enum SpecialFunction "function" {
        Copy = 0,
        Transpose = 1,
        Fill = 4,
    }

    /// `transpose_md`.
    pub(super) enum Transposition "transpose" {
        SwapNc = 0,
        /// From pixels of three interleaved channels.
        Hwc3 = 1,
        /// From pixels of four.
        Hwc4 = 2,
        SwapCw = 3,
    }
}

impl PreExecution {
    pub fn with_load(self) -> bool {
        matches!(self, Self::Load | Self::Both)
    }

    pub fn with_store(self) -> bool {
        matches!(self, Self::Store | Self::Both)
    }
}

impl ChainLink {
    pub fn reads_sums(self) -> bool {
        matches!(self, Self::Middle | Self::Last)
    }

    pub fn writes_sums(self) -> bool {
        matches!(self, Self::First | Self::Middle)
    }
}
