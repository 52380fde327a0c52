//! Where each field lies in a descriptor. Fields keep the vendor's names.
//!
//! The one table serves the decoders, the listing of raw fields and changes to them. Reserved bits
//! are left out.

use std::ops::Range;

use bitvec::prelude::*;

use super::{Fault, require};
use crate::hw::Chip;

/// One field of a descriptor.
#[derive(PartialEq, Eq)]
pub(super) struct Field {
    name: &'static str,
    /// Its bits on cv183x and on the newer chips.
    bits: [Range<usize>; 2],
}

impl std::fmt::Display for Field {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.name.to_lowercase())
    }
}

impl Field {
    pub fn bits(&self, chip: Chip) -> Range<usize> {
        self.bits[usize::from(chip.is_newer())].clone()
    }

    /// 0 if the chip lacks it.
    pub fn width(&self, chip: Chip) -> usize {
        self.bits(chip).len()
    }

    /// Its register's name on this chip; `None` if it is only a second name for another's bits.
    pub fn register(&self, chip: Chip) -> Option<String> {
        Some(match (self.name, chip.is_newer()) {
            ("OPD0_INS_FP", true) => return None,
            ("LAYER_ID", _) => "layer_ID".into(),
            ("OPT_RES_SHIFT", false) => "opt_right_shift".into(),
            ("OPT_RELU_TYP", false) => "opt_relu".into(),
            (_, false) => self.to_string().replace("_seg", "_int8"),
            (_, true) => self.to_string(),
        })
    }

    /// Stores the low bits of `value`, if the chip has this field.
    pub fn set(&self, chip: Chip, descriptor: &mut [u8], value: usize) {
        if !self.bits(chip).is_empty() {
            descriptor.view_bits_mut::<Lsb0>()[self.bits(chip)].store_le(value);
        }
    }
}

/// The bits of a field that a chip lacks. It reads as 0.
const ABSENT: Range<usize> = 0..0;

/// A descriptor's bytes, with the chip that says how to read them.
#[derive(Clone, Copy)]
pub(super) struct Descriptor<'a> {
    pub chip: Chip,
    pub bytes: &'a [u8],
}

impl Descriptor<'_> {
    pub fn get(&self, field: &Field) -> usize {
        let bits = field.bits(self.chip);
        // No field is wider than 32 bits, so eight bytes hold it.
        let start = (bits.start / 8).min(self.bytes.len() - 8);
        let word = u64::from_le_bytes(bytemuck::pod_read_unaligned(&self.bytes[start..start + 8]));
        (word >> (bits.start - 8 * start) & ((1 << bits.len()) - 1)) as usize
    }

    pub fn flag(&self, field: &Field) -> bool {
        self.get(field) != 0
    }

    /// Checks that each field has its value.
    pub fn expect(
        &self,
        expected: impl IntoIterator<Item = (&'static Field, usize)>,
    ) -> Result<(), Fault> {
        expected.into_iter().try_for_each(|(field, value)| {
            let found = self.get(field);
            require!(found == value, Illegal, "{field} = {found}, but must be {value} here");
            Ok(())
        })
    }

    /// The same, where the condition holds.
    pub fn expect_if(
        &self,
        condition: bool,
        expected: impl IntoIterator<Item = (&'static Field, usize)>,
    ) -> Result<(), Fault> {
        if condition { self.expect(expected) } else { Ok(()) }
    }

    /// Checks that each field is a multiple of `step`.
    pub fn expect_multiples(
        &self,
        fields: impl IntoIterator<Item = &'static Field>,
        step: usize,
    ) -> Result<(), Fault> {
        fields.into_iter().try_for_each(|field| {
            let found = self.get(field);
            require!(
                found.is_multiple_of(step),
                Illegal,
                "{field} = {found}, but must be a multiple of {step}"
            );
            Ok(())
        })
    }
}

macro_rules! fields {
    ($($name:ident = $old:expr, $new:expr;)+) => {
        $(pub const $name: &Field = &Field { name: stringify!($name), bits: [$old, $new] };)+
        pub const ALL: &[&Field] = &[$($name),+];
    };
    ($first:ident = $old:expr, $new:expr; $($name:ident = $bits:expr;)+) => {
        fields! { $first = $old, $new; $($name = $bits, $bits;)+ }
    };
}

/// The compute engine's fields. Columns: cv183x, newer chips.
pub(super) mod tiu {
    use super::{ABSENT, Field};

    fields! {
        CMD_EN = 0..1, 0..1;
        CMD_END = 1..2, 1..2;
        CMD_KEEP = 35..36, 3..4;
        CMD_INTR_EN = 36..37, 4..5;
        CMD_ID_EN = 2..3, 2..3;
        CMD_ID_TPU = 3..19, 32..48;
        CMD_ID_GDMA = 19..35, 48..64;
        LAYER_INFO = 864..892, 512..528;
        TSK_TYP = 37..41, 5..9;
        TSK_EU_TYP = 41..49, 9..14;
        TSK_OPD_NUM = 49..51, 14..16;
        TENS_MDSUM = 67..68, ABSENT;
        TENS_LOOKUP = 68..69, ABSENT;
        OPD_TYP = 500..501, 30..31;
        OPT_CHL_QUAN = 66..67, 31..32;
        QUAN_M = 468..500, 64..96;
        OPT_RES_SHIFT = 51..56, 16..22;
        OPT_LEFT_SHIFT = 56..61, 22..27;
        OPT_SHIFT_TYP = 61..62, 27..28;
        OPT_RSHIFT_TYP = 62..63, 28..29;
        OPT_RELU_TYP = 64..65, 112..114;
        OPT_RELU_VALUE = ABSENT, 114..122;
        FP_ROUND_TYP = 501..504, 111..112;
        OPT_RES_ADD = 63..64, 123..124;
        OPT_LEFT_TRAN = 65..66, 110..111;
        PS32_MD = 121..123, 107..109;
        DOUBLE_CONV = 123..124, 109..110;
        CMD_PRE_EXE = ABSENT, 250..252;
        CMD_PRE_EXE_TYP = ABSENT, 122..123;
        SHORT_NCHWSTR_SAME = 80..81, 339..340;
        OPT_OPD0_CONST = 77..78, 336..337;
        OPT_OPD1_CONST = 78..79, 337..338;
        OPT_OPD2_CONST = 79..80, 338..339;
        OPD0_INS_VAL = 113..121, 160..176;
        OPD0_INS_FP = 356..372, 160..176;
        CONV_OPD0_UP_PAD = 332..336, 176..180;
        CONV_OPD0_DN_PAD = 336..340, 180..184;
        CONV_OPD0_LF_PAD = 340..344, 184..188;
        CONV_OPD0_RT_PAD = 344..348, 188..192;
        CONV_OPD0_Y_INS0 = 93..97, 132..136;
        CONV_OPD0_X_INS0 = 89..93, 128..132;
        CONV_OPD0_Y_INS0_LAST = 101..105, 140..144;
        CONV_OPD0_X_INS0_LAST = 97..101, 136..140;
        CONV_OPD1_Y_INS0 = 109..113, 148..152;
        CONV_OPD1_X_INS0 = 105..109, 144..148;
        CONV_OP_Y_STR = 352..356, 245..250;
        CONV_OP_X_STR = 348..352, 240..245;
        RES0_ADDR = 176..200, 256..280;
        RES0_N = 128..140, 192..204;
        RES0_C = 140..152, 204..216;
        RES0_H = 152..164, 216..228;
        RES0_W = 164..176, 228..240;
        RES0_N_STR = 512..528, 528..544;
        RES0_C_STR = 528..544, 544..560;
        RES0_H_STR = 544..560, 560..576;
        RES0_W_STR = 560..576, 576..592;
        RES0_B_STR = 576..592, 592..608;
        SHORT_RES0_STR = 81..83, 340..342;
        OPT_RES0_SIGN = 69..70, 96..97;
        OPT_RES0_SEG = 73..74, 100..102;
        OPD0_ADDR = 200..224, 280..304;
        OPD0_N = 384..396, 352..364;
        OPD0_C = 272..284, 364..376;
        OPD0_H = 284..296, 384..396;
        OPD0_W = 296..308, 396..408;
        OPD0_N_STR = 592..608, 608..624;
        OPD0_C_STR = 608..624, 640..656;
        OPD0_H_STR = 640..656, 656..672;
        OPD0_W_STR = 656..672, 672..688;
        OPD0_B_STR = 672..688, 688..704;
        SHORT_OPD0_STR = 83..85, 342..344;
        OPT_OPD0_SIGN = 70..71, 97..98;
        OPT_OPD0_SEG = 74..75, 102..104;
        OPD1_ADDR = 224..240, 304..320;
        OPD1_N = 396..408, 408..420;
        OPD1_C = 408..420, 420..432;
        OPD1_H = 308..320, 432..444;
        OPD1_W = 320..332, 444..456;
        OPD1_N_STR = 688..704, 704..720;
        OPD1_C_STR = 704..720, 720..736;
        OPD1_H_STR = 720..736, 736..752;
        OPD1_W_STR = 736..752, 768..784;
        OPD1_B_STR = 768..784, 784..800;
        SHORT_OPD1_STR = 85..87, 344..346;
        OPT_OPD1_SIGN = 71..72, 98..99;
        OPT_OPD1_SEG = 75..76, 104..106;
        OPD2_ADDR = 256..272, 320..336;
        OPD2_N = 420..432, 456..468;
        OPD2_C = 432..444, 468..480;
        OPD2_H = 444..456, 480..492;
        OPD2_W = 456..468, 492..504;
        OPD2_N_STR = 784..800, 800..816;
        OPD2_C_STR = 800..816, 816..832;
        OPD2_H_STR = 816..832, 832..848;
        OPD2_W_STR = 832..848, 848..864;
        OPD2_B_STR = 848..864, 864..880;
        SHORT_OPD2_STR = 87..89, 346..348;
        OPT_OPD2_SIGN = 72..73, 99..100;
        OPT_OPD2_SEG = 76..77, 106..107;
    }
}

/// The transfer engine's fields. All but the first are the same on every chip.
pub(super) mod tdma {
    use super::{ABSENT, Field};

    fields! {
        INTRA_CMD_PARAL = ABSENT, 14..15;
        VLD = 0..1;
        EOD = 2..3;
        INTP_EN = 3..4;
        BAR_EN = 4..5;
        CHECK_BF16_VALUE = 5..6;
        OUTSTANDING_EN = 15..16;
        CMD_ID = 16..32;
        WAIT_ID_TPU = 48..64;
        WAIT_ID_OTHER_TDMA = 64..80;
        WAIT_ID_SDMA = 80..96;
        LAYER_ID = 496..512;
        TRANS_DIR = 6..8;
        TRANS_FMT = 10..11;
        SPEC_FUNC = 32..35;
        TRANSPOSE_MD = 11..13;
        SYS_DTYPE = 40..41;
        CONST_VAL = 96..112;
        INT8_SIGN = 45..46;
        INT8_RND_MODE = 47..48;
        MV_LUT_IDX = 115..116;
        MV_LUT_BASE = 119..120;
        COMPRESS_EN = 1..2;
        CMPRS_FMT = 39..40;
        COMPRESS_ZERO_GUARD = 46..47;
        COMPRESS_BIAS0 = 480..488;
        COMPRESS_BIAS1 = 488..496;
        SRC_N = 416..432;
        SRC_FMT = 37..39;
        SRC_BASE_REG_SEL = 112..115;
        SRC_BASE_ADDR_LOW = 384..416;
        SRC_BASE_ADDR_HIGH = 440..448;
        SRC_C = 272..288;
        SRC_H = 336..352;
        SRC_W = 320..336;
        SRC_N_STRIDE = 224..256;
        SRC_C_STRIDE_LOW = 208..224;
        SRC_C_STRIDE_HIGH = 448..464;
        SRC_H_STRIDE = 192..208;
        DST_FMT = 35..37;
        DST_BASE_REG_SEL = 116..119;
        DST_BASE_ADDR_LOW = 352..384;
        DST_BASE_ADDR_HIGH = 432..440;
        DST_C = 256..272;
        DST_H = 304..320;
        DST_W = 288..304;
        DST_N_STRIDE = 160..192;
        DST_C_STRIDE_LOW = 144..160;
        DST_C_STRIDE_HIGH = 464..480;
        DST_H_STRIDE = 128..144;
    }
}
