//! What the JUnit form of every report shares.

use quick_junit::TestSuite;

/// The XML of these suites.
pub(crate) fn document(name: &str, suites: impl IntoIterator<Item = TestSuite>) -> String {
    let mut report = quick_junit::Report::new(name);
    report.add_test_suites(suites);
    report.to_string().expect("writing to a string cannot fail")
}
