//! Jobs that end in a report. Nothing here prints or exits.

pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod text;
pub(crate) mod validate;
