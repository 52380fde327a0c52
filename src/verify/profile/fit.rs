//! What several models take together.
//!
//! The runtime lends a model any scratch buffer that it already has and that is large enough.
//! Failing that it allocates another, and keeps both (`shared_mem.cpp` in sophgo/cviruntime).

use serde::Serialize;

use crate::Model;
use crate::verify::MemorySummary;

/// Whether the models fit a board's memory together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MemoryFit {
    /// The memory that was given.
    pub limit_bytes: Option<usize>,
    /// Whether they fit it in the order given.
    pub fits: Option<bool>,
    /// The position of the model with the largest scratch buffer. After it, the order is free.
    pub load_first: usize,
    /// What they take if that one is loaded first.
    pub least_bytes: usize,
}

impl MemoryFit {
    /// With the bytes that they take in the order given.
    pub(super) fn of(models: &[&Model], limit_bytes: Option<usize>) -> (usize, Self) {
        let (mut own, mut scratch, mut largest, mut load_first) = (0, 0, 0, 0);
        for (position, model) in models.iter().enumerate() {
            let memory = MemorySummary::of(model);
            let shared = if model.shares_scratch() { memory.shared } else { 0 };
            own += memory.total - shared;
            if shared > largest {
                (scratch, largest, load_first) = (scratch + shared, shared, position);
            }
        }
        let fits = limit_bytes.map(|limit| own + scratch <= limit);
        (own + scratch, Self { limit_bytes, fits, load_first, least_bytes: own + largest })
    }
}
