//! What the JUnit form of every report shares.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::printable;
use crate::{Error, Warning};

/// The XML of these suites.
pub(crate) fn document(name: &str, suites: impl IntoIterator<Item = TestSuite>) -> String {
    let mut report = quick_junit::Report::new(name);
    report.add_test_suites(suites);
    let xml = report.to_string().expect("writing to a string cannot fail");
    // JUnit's schema allows this attribute on each suite, but not on the root, which comes first.
    xml.replacen(&format!(" skipped=\"{}\"", report.skipped), "", 1)
}

/// A suite of one test that could not be run, named after the error's file.
pub(crate) fn error_suite(error: &Error) -> TestSuite {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(printable(error));
    let name = printable(error.file().unwrap_or("qdmsim".as_ref()).display());
    let mut suite = TestSuite::new(&name);
    suite.add_test_case(TestCase::new(name, status));
    suite
}

/// A suite of no tests that carries the warnings of the whole job, if there are any.
pub(crate) fn warning_suite(warnings: &[Warning]) -> Option<TestSuite> {
    let lines = warnings.iter().map(|warning| format!("warning: {}\n", printable(warning)));
    let mut suite = TestSuite::new("warnings");
    suite.set_system_err(lines.collect::<String>());
    (!warnings.is_empty()).then_some(suite)
}
