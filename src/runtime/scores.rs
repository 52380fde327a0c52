//! The output that holds a classifier's answer.

use super::Model;
use crate::{Error, Result};

/// An output with one number for each class and item.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ClassScores {
    /// Its position among the outputs.
    pub output: usize,
    pub classes: usize,
}

impl Model {
    /// The first output that is a row of two or more numbers for each item of the batch. The error
    /// names `option` as what needs one.
    pub(crate) fn class_scores(&self, option: &'static str) -> Result<ClassScores> {
        let batch = self.inputs().first().map_or(1, |spec| spec.batch());
        let found = self.outputs().iter().enumerate().find_map(|(output, spec)| {
            let [items, sizes @ ..] = spec.shape;
            let is_row = items == batch && sizes.iter().filter(|&&size| size > 1).count() == 1;
            is_row.then(|| ClassScores { output, classes: spec.len() / batch })
        });
        found.ok_or_else(|| {
            let outputs: Vec<_> = self.outputs().iter().take(4).map(ToString::to_string).collect();
            let cause = format!(
                "`{option}` needs class scores, and the model gives {}",
                outputs.join(", ")
            );
            self.in_file(Error::new(cause).naming(option))
        })
    }
}

/// The classes from the best down. Of equal scores the first wins, and NaN comes last.
pub(crate) fn ranked(scores: &[f32]) -> Vec<usize> {
    // Adding 0 makes the two zeros one.
    let key = |class: usize| scores[class].max(f32::NEG_INFINITY) + 0.0;
    let mut classes: Vec<_> = (0..scores.len()).collect();
    classes.sort_by(|&a, &b| key(b).total_cmp(&key(a)));
    classes
}
