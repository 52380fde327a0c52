//! Every input of an op in order, and searches over them that do not visit each one.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::variant::{Variant, distance};
use crate::DType;
use crate::ops::{Bound, Operands, Point, RowPart};

/// A search gives up after this many steps of the results, which only arithmetic that wraps again
/// and again can have.
const MAX_CHANGES: usize = 20_000;

/// The values of one input, numbered in rising order. Floats have their NaNs at both ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    dtype: DType,
    pub first: u64,
    pub last: u64,
}

impl Axis {
    /// `dtype` must be an integer type or f32.
    pub fn whole(dtype: DType) -> Self {
        Self { dtype, first: 0, last: (1 << (8 * dtype.size())) - 1 }
    }

    /// The values from `min` to `max`. A range that touches zero has both of a float's zeros.
    pub fn between(dtype: DType, min: f64, max: f64) -> Self {
        let (axis, min, max) = (Self::whole(dtype), if min == 0.0 { -0.0 } else { min }, max + 0.0);
        Self { dtype, first: axis.number(min), last: axis.number(max) }
    }

    pub fn only(dtype: DType, value: f64) -> Self {
        let number = Self::whole(dtype).number(value);
        Self { dtype, first: number, last: number }
    }

    pub fn count(self) -> u64 {
        self.last - self.first + 1
    }

    pub fn number(self, value: f64) -> u64 {
        match (self.dtype.limits(), (value as f32).to_bits()) {
            (Some(limits), _) => (value as i64 - limits.min) as u64,
            (None, bits) => (if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }).into(),
        }
    }

    #[inline]
    pub fn value(self, number: u64) -> f64 {
        match (self.dtype.limits(), number as u32) {
            (Some(limits), _) => (number as i64 + limits.min) as f64,
            (None, key) => f32::from_bits(if key >> 31 == 1 { key ^ 1 << 31 } else { !key }).into(),
        }
    }

    /// Calls `visit(n, probe(n), probe(n + 1))` wherever the two differ, by bisection. That finds
    /// every change if equal probes at two inputs mean equal probes between them.
    ///
    /// Changes nearer to `near` come first, so `self.first` gives them in order.
    pub fn changes<T: PartialEq, B>(
        self,
        near: u64,
        probe: impl Fn(f64) -> T,
        mut visit: impl FnMut(u64, &T, &T) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // Nothing is monotone across the infinities and NaNs, so each of those is a piece apart.
        let probe = |number| {
            let value = self.value(number);
            let piece =
                (value.is_finite(), value.is_nan(), !value.is_finite() && number >> 31 == 1);
            Rc::new((number, piece, probe(value)))
        };
        let mut pending = vec![(probe(self.first), probe(self.last))];
        while let Some((low, high)) = pending.pop() {
            if (low.1, &low.2) == (high.1, &high.2) {
                continue;
            }
            if low.0 + 1 == high.0 {
                visit(low.0, &low.2, &high.2)?;
                continue;
            }
            let middle = probe(low.0.midpoint(high.0));
            let lower_first = near <= middle.0;
            let (below, above) = ((low, middle.clone()), (middle, high));
            pending.extend(if lower_first { [above, below] } else { [below, above] });
        }
        ControlFlow::Continue(())
    }
}

/// The number of the input around which a channel's realistic values lie.
pub(crate) fn centre(bound: &Bound, channel: usize) -> u64 {
    Axis::whole(bound.dtype).number(bound.typical(channel, [0.0; 3])[0])
}

/// Every combination of `inputs` values of `dtype`, if there are at most 65,536.
pub(crate) fn small_domain(dtype: DType, inputs: usize) -> Option<impl Iterator<Item = Operands>> {
    let axis = (dtype.size() * inputs <= 2).then(|| Axis::whole(dtype))?;
    Some((0..1u64 << (8 * inputs)).map(move |n| [axis.value(n % 256), axis.value(n / 256), 0.0]))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Found {
    At(Operands),
    /// Every input was covered, and the two agree wherever both are defined.
    Never,
    Unknown,
}

/// Two variants of one op, in one channel and place.
#[derive(Clone, Copy)]
pub(crate) struct VariantPair<'a> {
    pub variants: [Variant<'a>; 2],
    pub channel: usize,
    pub place: RowPart,
}

impl VariantPair<'_> {
    pub fn differs_at(self, operands: Operands) -> bool {
        let [a, b] =
            self.variants.map(|v| v.probe(&Point::new(operands, self.channel, self.place)).outcome);
        distance(self.variants[0].bound, &a, &b).is_some_and(|steps| steps > 0)
    }

    /// Searches the whole domain of an op with `inputs` inputs, where that can be done quickly.
    pub fn find_difference(self, inputs: usize) -> Found {
        let bound = self.variants[0].bound;
        if let Some(mut all) = small_domain(bound.dtype, inputs) {
            return all.find(|&operands| self.differs_at(operands)).map_or(Found::Never, Found::At);
        }
        if !bound.stepwise {
            return Found::Unknown;
        }
        let (axis, mut seen) = (Axis::whole(bound.dtype), 0);
        let among = |numbers: [u64; 2]| {
            numbers.into_iter().map(|n| [axis.value(n), 0.0, 0.0]).find(|&x| self.differs_at(x))
        };
        let probe = |x| {
            self.variants.map(|v| v.probe(&Point::new([x, 0.0, 0.0], self.channel, self.place)))
        };
        let search = axis.changes(centre(bound, self.channel), probe, |number, _, _| {
            seen += 1;
            match among([number, number + 1]) {
                Some(operands) => ControlFlow::Break(Found::At(operands)),
                None if seen > MAX_CHANGES => ControlFlow::Break(Found::Unknown),
                None => ControlFlow::Continue(()),
            }
        });
        // With no change at all, both are constant.
        search
            .break_value()
            .unwrap_or_else(|| among([axis.first, axis.last]).map_or(Found::Never, Found::At))
    }
}

/// The first result that is a find; otherwise `Never` only if all are.
pub(crate) fn first_found<T>(
    results: impl IntoIterator<Item = (T, Found)>,
) -> Result<(T, Operands), Found> {
    let mut verdict = Found::Never;
    for (tag, found) in results {
        match found {
            Found::At(operands) => return Ok((tag, operands)),
            Found::Unknown => verdict = Found::Unknown,
            Found::Never => {}
        }
    }
    Err(verdict)
}
