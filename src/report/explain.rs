//! The text of `explain`.

use super::Render;
use super::text::{displays, steps};
use crate::verify::ExplainReport;

displays!(ExplainReport);

impl Render for ExplainReport {
    fn styled(&self, _verbose: bool) -> String {
        format!("{} of {}\n{}", self.op, self.results[0].describe_inputs(), steps(&self.results))
    }
}
