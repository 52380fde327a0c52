//! What is added up over the inputs. None of it grows with their number.

/// The most dB that are reported, either way. Equal values have this many.
pub(super) const MAX_DB: f64 = 99.0;

/// How far one value is from the right one. Against NaN or an infinity it is very far.
pub(super) fn distance(right: f32, found: f32) -> f64 {
    match (f64::from(found) - f64::from(right)).abs() {
        finite if finite.is_finite() => finite,
        _ if right == found || right.is_nan() && found.is_nan() => 0.0,
        _ => f32::MAX.into(),
    }
}

fn size(value: f32) -> f64 {
    if value.is_finite() { value.abs().into() } else { 0.0 }
}

/// The error of some values against the right ones.
#[derive(Clone, Copy, Default)]
pub(super) struct ErrorSums {
    count: usize,
    signal: f64,
    squares: f64,
    absolute: f64,
    pub largest: f64,
    /// The largest magnitude among the right values.
    pub peak: f64,
}

impl ErrorSums {
    pub fn of(right: &[f32], found: &[f32]) -> Self {
        Self::of_pairs(right.iter().zip(found))
    }

    pub fn of_pairs<'a>(pairs: impl Iterator<Item = (&'a f32, &'a f32)>) -> Self {
        pairs.fold(Self::default(), |sums, (&right, &found)| {
            let (peak, largest) = (size(right), distance(right, found));
            let (signal, squares) = (peak * peak, largest * largest);
            sums.and(Self { count: 1, signal, squares, absolute: largest, largest, peak })
        })
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            signal: self.signal + other.signal,
            squares: self.squares + other.squares,
            absolute: self.absolute + other.absolute,
            largest: self.largest.max(other.largest),
            peak: self.peak.max(other.peak),
        }
    }

    /// `10 log10(sum(right²) / sum(error²))`.
    pub fn db(self) -> f64 {
        if self.squares == 0.0 {
            return MAX_DB;
        }
        (10.0 * (self.signal / self.squares).log10()).clamp(-MAX_DB, MAX_DB)
    }

    pub fn mean(self) -> f64 {
        self.absolute / self.count.max(1) as f64
    }

    /// The share of the squared error of `whole` that lies in this part of it.
    pub fn share_of(self, whole: Self) -> f64 {
        if self.squares == 0.0 { 0.0 } else { self.squares / whole.squares }
    }
}

/// One of the candidate's layers against the baseline's.
#[derive(Clone, Copy, Default)]
pub(super) struct LayerSums {
    /// The baseline's values, rounded to the layer's type.
    pub stored: ErrorSums,
    /// Those of them that lie beyond its range.
    pub saturated: ErrorSums,
    /// What the layer computes from the baseline's values.
    pub fed: ErrorSums,
    /// What it computes in an ordinary run.
    pub plain: ErrorSums,
    /// The baseline's outputs, once that layer alone is replaced by `fed`.
    pub effect: ErrorSums,
}

impl LayerSums {
    pub fn and(self, other: Self) -> Self {
        Self {
            stored: self.stored.and(other.stored),
            saturated: self.saturated.and(other.saturated),
            fed: self.fed.and(other.fed),
            plain: self.plain.and(other.plain),
            effect: self.effect.and(other.effect),
        }
    }
}

/// The lowest and highest of some values.
#[derive(Clone, Copy)]
pub(super) struct Span(pub f32, pub f32);

impl Span {
    const EMPTY: Self = Self(f32::INFINITY, f32::NEG_INFINITY);

    fn and(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

/// One of the candidate's outputs against the baseline's.
#[derive(Clone, Default)]
pub(super) struct OutputSums {
    pub error: ErrorSums,
    /// For each axis that may count channels, each channel's span in baseline and candidate.
    pub channels: Vec<(usize, Vec<[Span; 2]>)>,
}

impl OutputSums {
    /// A channel with fewer values may well be constant.
    const FEWEST: usize = 8;

    pub fn of(right: &[f32], found: &[f32], shape: &[usize]) -> Self {
        // A detector's table of boxes has its channels either way round.
        let long: Vec<_> = (1..shape.len()).filter(|&axis| shape[axis] > 1).collect();
        let axes = if long.len() == 2 && shape[1] > 1 { long } else { vec![1] };
        let spans = |axis: usize| {
            let mut spans = vec![[Span::EMPTY; 2]; shape[axis]];
            let run = shape[axis + 1..].iter().product();
            for (at, (right, found)) in right.chunks(run).zip(found.chunks(run)).enumerate() {
                for (span, values) in spans[at % shape[axis]].iter_mut().zip([right, found]) {
                    *span = values.iter().fold(*span, |span, &x| span.and(Span(x, x)));
                }
            }
            (axis, spans)
        };
        let is_large = |&axis: &usize| right.len() / shape[0] / shape[axis] >= Self::FEWEST;
        let channels = axes.into_iter().filter(is_large).map(spans).collect();
        Self { error: ErrorSums::of(right, found), channels }
    }

    pub fn add(&mut self, other: Self) {
        self.error = self.error.and(other.error);
        let before = std::mem::replace(&mut self.channels, other.channels);
        for ((_, ours), (_, theirs)) in self.channels.iter_mut().zip(before) {
            for (ours, theirs) in ours.iter_mut().zip(theirs) {
                *ours = [0, 1].map(|side| ours[side].and(theirs[side]));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Worked by hand: the squares are 100 against 1.
    #[test]
    fn sums_give_db_and_never_nan() {
        let sums = ErrorSums::of(&[6.0], &[6.0]).and(ErrorSums::of(&[-8.0], &[-7.0]));
        assert_eq!([sums.db(), sums.mean(), sums.largest, sums.peak], [20.0, 0.5, 1.0, 8.0]);
        assert_eq!(ErrorSums::of(&[f32::NAN, 0.0], &[f32::NAN, -0.0]).db(), MAX_DB);
        assert_eq!(ErrorSums::of(&[1.0], &[f32::NAN]).db(), -MAX_DB);
        assert_eq!(ErrorSums::of(&[0.0], &[1.0]).db(), -MAX_DB);
    }
}
