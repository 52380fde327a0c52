//! The interpreter's tensors against those of the float network.

use super::request::TensorArchive;

/// The layer whose RMS error is the largest share of its RMS in float, and that share. Tensors
/// that cannot be read or paired are passed over.
pub(crate) fn furthest_from_float(
    reference: &mut dyn TensorArchive,
    float: &mut dyn TensorArchive,
) -> Option<(String, f64)> {
    let names = float.names();
    let distance = |name: String| {
        let (found, right) = (reference.tensor(&name).ok()?, float.tensor(&name).ok()?);
        let error: f64 = found.values().zip(right.values()).map(|(a, b)| (a - b).powi(2)).sum();
        let distance = (error / right.values().map(|value| value * value).sum::<f64>()).sqrt();
        (found.len() == right.len() && distance > 0.0).then_some((name, distance))
    };
    names.into_iter().filter_map(distance).max_by(|a, b| a.1.total_cmp(&b.1))
}
