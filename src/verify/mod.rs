//! Jobs that end in a report.

pub(crate) mod validate;
