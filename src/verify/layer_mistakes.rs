//! The catalogue's mistakes in the sums of `conv2d` and `matmul`.
//!
//! What `gen` writes for a seed depends on this list and its order.

use super::mistakes::Mistake;
use crate::hw::machine::WindowAxis;
use crate::num::{Int, Limits};
use crate::ops::{Layer, LayerForm, Term};
use crate::{DType, TensorView};

const ACCUMULATOR_BITS: [u32; 6] = [16, 18, 20, 22, 24, 28];
const VECTOR_WIDTHS: [usize; 5] = [4, 8, 16, 32, 64];

/// A mistake that takes other products, or adds them up in another way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrongSum {
    ZeroPadding,
    NoZeroPoint,
    OtherSign,
    /// Each two products go through 16 bits, with x `centred` on its zero point or else unsigned.
    PairSaturation {
        pairs: Pairs,
        centred: bool,
    },
    FlippedKernel,
    TransposedKernel,
    WeightLayout,
    NoDilation,
    SwappedStride,
    SwappedPadding,
    FirstGroup,
    FirstImage,
    /// The input channels after the last whole vector of this width are left out.
    ShortSum(usize),
}

/// Which products are neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pairs {
    /// In a matrix product there is one order.
    AlongK,
    /// Input channels of one tap.
    InTap,
    Ohwi,
    Oihw,
}

/// An accumulator of fewer than 32 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NarrowAccumulator {
    pub bits: u32,
    pub overflow: Overflow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overflow {
    Wraps,
    /// The accumulator starts from the bias.
    WrapsWithBias,
    Saturates,
}

impl NarrowAccumulator {
    pub fn words(self) -> (String, String) {
        let Self { bits, overflow } = self;
        let (name, description) = match overflow {
            Overflow::Wraps => (format!("wrap-{bits}"), "the sum wraps"),
            Overflow::WrapsWithBias => {
                (format!("wrap-{bits}-with-bias"), "the sum and the bias together wrap")
            }
            Overflow::Saturates => (format!("saturate-{bits}"), "the sum saturates"),
        };
        (format!("narrow-accumulator/{name}"), format!("{description} at {bits} bits"))
    }

    /// What it makes of a sum, before the bias.
    pub fn hold(self, sum: i64) -> i64 {
        let limits = Limits::of(self.bits, true);
        match self.overflow {
            Overflow::Wraps => sum.wrap_to(self.bits),
            Overflow::WrapsWithBias => sum,
            Overflow::Saturates => sum.clamp(limits.min, limits.max),
        }
    }
}

/// Every mistake in the sums of a layer. `biased` says whether they get a bias.
pub(crate) fn catalogue(form: LayerForm, biased: bool) -> Vec<Mistake> {
    use WrongSum::*;
    let (mut sums, orders) = match form {
        LayerForm::Matmul => (vec![], &[Pairs::AlongK][..]),
        LayerForm::Conv2d => (
            vec![
                ZeroPadding,
                FlippedKernel,
                TransposedKernel,
                NoDilation,
                SwappedStride,
                SwappedPadding,
                FirstGroup,
                FirstImage,
            ],
            &[Pairs::InTap, Pairs::Ohwi, Pairs::Oihw][..],
        ),
    };
    sums.extend([NoZeroPoint, OtherSign, WeightLayout]);
    for &pairs in orders {
        sums.extend([false, true].map(|centred| PairSaturation { pairs, centred }));
    }
    sums.extend(VECTOR_WIDTHS.map(ShortSum));
    let accumulators = ACCUMULATOR_BITS.into_iter().flat_map(|bits| {
        [Overflow::Wraps, Overflow::WrapsWithBias, Overflow::Saturates]
            .into_iter()
            .filter(move |&overflow| biased || overflow != Overflow::WrapsWithBias)
            .map(move |overflow| Mistake::Accumulator(NarrowAccumulator { bits, overflow }))
    });
    sums.into_iter().map(Mistake::Sum).chain(accumulators).collect()
}

/// Those of the [`catalogue`] that have something to act on in this layer.
pub(crate) fn possible_in(layer: &Layer, biased: bool) -> Vec<Mistake> {
    let acts = |mistake: &Mistake| match *mistake {
        Mistake::Sum(wrong) => wrong.acts_on(layer),
        Mistake::Accumulator(NarrowAccumulator { bits, overflow }) => {
            overflow == Overflow::WrapsWithBias || layer.largest_sum() >= 1 << (bits - 1)
        }
        _ => false,
    };
    catalogue(layer.form, biased).into_iter().filter(acts).collect()
}

impl WrongSum {
    pub fn words(self) -> (String, String) {
        let (name, description) = match self {
            Self::PairSaturation { pairs, centred } => {
                let (order, neighbours) = match pairs {
                    Pairs::AlongK => ("", "along K"),
                    Pairs::InTap => ("-in-tap", "of one tap"),
                    Pairs::Ohwi => ("-ohwi", "in OHWI order"),
                    Pairs::Oihw => ("-oihw", "in OIHW order"),
                };
                let (form, x) = match centred {
                    true => ("centred", "less its zero point"),
                    false => ("unsigned", "as an unsigned byte, as in pmaddubsw"),
                };
                return (
                    format!("pair-saturation/{form}{order}"),
                    format!("each two products {neighbours} saturate at 16 bits, with x {x}"),
                );
            }
            Self::ShortSum(width) => {
                return (
                    format!("short-sum/{width}"),
                    format!("input channels after the last whole vector of {width} are left out"),
                );
            }
            Self::ZeroPadding => ("zero-padding", "the padding holds 0, not the zero point"),
            Self::NoZeroPoint => ("no-x-zero-point", "the zero point is not taken from x"),
            Self::OtherSign => ("x-signedness", "u8 x is read as i8, or i8 as u8"),
            Self::FlippedKernel => ("flipped-kernel", "the kernel is flipped in both axes"),
            Self::TransposedKernel => {
                ("transposed-kernel", "the kernel is read by columns, not by rows")
            }
            Self::WeightLayout => {
                ("weight-layout", "w is read with the input channels last: OHWI, or [N, K]")
            }
            Self::NoDilation => ("no-dilation", "the dilation is ignored"),
            Self::SwappedStride => ("swapped-stride", "each axis takes the other's stride"),
            Self::SwappedPadding => {
                ("swapped-padding", "the padding before and after the image change places")
            }
            Self::FirstGroup => ("first-group", "every group reads the first one's input"),
            Self::FirstImage => ("first-image", "every item of the batch reads the first image"),
        };
        (name.to_owned(), description.to_owned())
    }

    fn acts_on(self, layer: &Layer) -> bool {
        let any = |test: fn(&WindowAxis) -> bool| layer.axes.iter().any(test);
        match self {
            Self::ZeroPadding => layer.zero_point != 0 && any(|axis| axis.grown() > axis.size),
            Self::NoZeroPoint => layer.zero_point != 0,
            Self::OtherSign => true,
            Self::PairSaturation { pairs: Pairs::InTap, .. } => layer.inputs > 1,
            Self::PairSaturation { .. } => layer.depth() > 1,
            Self::FlippedKernel => layer.taps() > 1,
            Self::TransposedKernel => !any(|axis| axis.kernel == 1),
            Self::WeightLayout if layer.form == LayerForm::Matmul => {
                layer.inputs > 1 && layer.outputs > 1
            }
            Self::WeightLayout => layer.inputs > 1 && layer.taps() > 1,
            Self::NoDilation => any(|axis| axis.reach() > axis.kernel),
            Self::SwappedStride => layer.axes[0].step != layer.axes[1].step,
            Self::SwappedPadding => any(|axis| axis.pad_before != axis.pad_after),
            Self::FirstGroup => layer.groups > 1,
            Self::FirstImage => layer.batch > 1,
            Self::ShortSum(width) => layer.inputs > width && !layer.inputs.is_multiple_of(width),
        }
    }

    /// The layer that the mistake takes this one for.
    fn misread(self, mut layer: Layer) -> Layer {
        let (Layer { inputs, axes: [vertical, horizontal], .. }, steps) =
            (layer, &mut layer.weight_steps);
        match self {
            Self::NoZeroPoint => layer.zero_point = 0,
            Self::OtherSign if layer.dtype == DType::I8 => layer.dtype = DType::U8,
            Self::OtherSign => layer.dtype = DType::I8,
            Self::TransposedKernel => [steps[2], steps[3]] = [1, vertical.kernel],
            Self::WeightLayout => {
                let row = horizontal.kernel * inputs;
                *steps = [vertical.kernel * row, 1, row, inputs];
            }
            Self::NoDilation => layer.axes.iter_mut().for_each(|axis| axis.dilation = 1),
            Self::SwappedStride => {
                (layer.axes[0].step, layer.axes[1].step) = (horizontal.step, vertical.step);
            }
            Self::SwappedPadding => {
                layer.axes.iter_mut().for_each(|it| it.pad_before = it.pad_after)
            }
            _ => {}
        }
        layer
    }

    /// The sum that an output element gets with this mistake, before it wraps.
    pub fn sum(self, layer: &Layer, inputs: &[TensorView], index: usize) -> i64 {
        let layer = &self.misread(*layer);
        let factors = layer.factors(inputs);
        let group = layer.inputs * layer.axes[0].size * layer.axes[1].size;
        let image = group * layer.groups;
        let product = |term: Term| match self {
            Self::ZeroPadding if term.x.is_none() => -i64::from(layer.zero_point) * factors.w(term),
            Self::FlippedKernel => {
                factors.product(Term { w: term.w + layer.taps() - 1 - 2 * term.tap, ..term })
            }
            Self::FirstGroup => {
                factors.product(Term { x: term.x.map(|at| at - at % image + at % group), ..term })
            }
            Self::FirstImage => factors.product(Term { x: term.x.map(|at| at % image), ..term }),
            Self::ShortSum(width) if term.channel >= layer.inputs / width * width => 0,
            _ => factors.product(term),
        };
        let Self::PairSaturation { pairs, centred } = self else {
            return layer.total(index, product);
        };

        // The multiplier sees `x - origin`, and the rest of the zero point is taken off exactly.
        let zero_point = i64::from(layer.zero_point);
        let origin = if centred { zero_point } else { -128 * i64::from(layer.dtype == DType::I8) };
        let (mut products, mut weights) = (vec![0; layer.depth()], 0);
        let [channel_step, tap_step] =
            if pairs == Pairs::Oihw { [layer.taps(), 1] } else { [1, layer.inputs] };
        layer.each_term(index, |term| {
            products[term.channel * channel_step + term.tap * tap_step] =
                (factors.x(term) - origin) * factors.w(term);
            weights += factors.w(term);
        });
        let run = if pairs == Pairs::InTap { layer.inputs } else { layer.depth() };
        let narrow =
            |pair: &[i64]| pair.iter().sum::<i64>().clamp(i16::MIN.into(), i16::MAX.into());
        let sum: i64 = products.chunks(run.max(1)).flat_map(|run| run.chunks(2)).map(narrow).sum();
        sum - (zero_point - origin) * weights
    }
}
