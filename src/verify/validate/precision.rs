//! How far a float layer may lie from the interpreter, which sums in another order.
//!
//! Steps are the wrong unit for that: near zero a harmless difference is thousands of them.

use crate::Tensor;

/// The largest error of a layer that the TPU computes in bf16.
pub(super) const BF16_LIMIT: f64 = 1.0 / 32.0;
/// The largest error of a CPU routine that computes in f32.
pub(super) const F32_LIMIT: f64 = 1.0 / 8192.0;

/// How far each element is off, as a share of its own size or, if that is larger, of its channel's
/// RMS. A nearly empty channel is held against a sixteenth of the layer's RMS instead.
///
/// NaN and the infinities do not count in an RMS, and must match.
pub(super) fn relative_errors<'a>(
    expected: &'a Tensor,
    actual: &'a Tensor,
    [_, channels, height, width]: [usize; 4],
) -> impl Iterator<Item = f64> + 'a {
    let channel_of = move |index: usize| index / (height * width) % channels;
    let mut squares = vec![(0.0, 0.0); channels];
    for (index, value) in expected.values().enumerate().filter(|(_, value)| value.is_finite()) {
        let (sum, count) = &mut squares[channel_of(index)];
        (*sum, *count) = (*sum + value * value, *count + 1.0);
    }
    let rms = |(sum, count): (f64, f64)| (sum / count.max(1.0)).sqrt();
    let layer = rms(squares.iter().fold((0.0, 0.0), |all, own| (all.0 + own.0, all.1 + own.1)));
    let floors: Vec<_> = squares.into_iter().map(|own| rms(own).max(layer / 16.0)).collect();

    expected.values().zip(actual.values()).enumerate().map(move |(index, (right, found))| {
        if right == found || right.is_nan() && found.is_nan() {
            0.0
        } else if right.is_finite() && found.is_finite() {
            (found - right).abs() / right.abs().max(floors[channel_of(index)]).max(1e-38)
        } else {
            f64::INFINITY
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn errors(expected: [f32; 4], actual: [f32; 4]) -> Vec<f64> {
        let shape = [1, 2, 1, 2];
        let [expected, actual] = [expected, actual].map(|it| Tensor::new(&shape, &it).unwrap());
        relative_errors(&expected, &actual, shape).collect()
    }

    /// Worked by hand. The first channel's RMS is 5, and the layer's 5 / sqrt(2).
    #[test]
    fn an_element_is_held_against_itself_its_channel_or_the_layer() {
        let found = errors([1.0, 7.0, 0.0, 0.0], [2.0, 14.0, 1.0, -0.0]);
        assert_eq!([found[0], found[1], found[3]], [0.2, 1.0, 0.0]);
        assert!((found[2] - 16.0 * 2f64.sqrt() / 5.0).abs() < 1e-12);
    }

    #[test]
    fn nan_and_infinity_must_match_and_widen_no_bound() {
        let [nan, inf] = [f32::NAN, f32::INFINITY];
        assert_eq!(errors([inf, 2.0, nan, 2.0], [inf, 3.0, nan, 1.0]), [0.0, 0.5, 0.0, 0.5]);
        assert_eq!(errors([inf, 2.0, nan, inf], [-inf, nan, 1.0, 1.0]), [f64::INFINITY; 4]);
    }
}
