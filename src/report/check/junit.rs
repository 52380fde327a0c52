//! A check's report as JUnit XML: a suite for each file, and a test for each case.

use std::time::Duration;

use anstream::adapter::strip_str;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use crate::report::junit::{document, error_suite, warning_suite};
use crate::report::text::printable;
use crate::verify::{CaseReport, CaseStatus, CheckReport};

pub(super) fn xml(report: &CheckReport) -> String {
    let not_run: Vec<_> =
        report.not_run().iter().map(|(isa, why)| format!("{isa} ({why})")).collect();
    let ran: Vec<_> = report.isas().into_iter().map(|isa| isa.name()).collect();
    let suite = |cases: &[CaseReport]| {
        let mut suite = TestSuite::new(cases[0].file_text());
        suite
            .add_property(("isas", &*ran.join(", ")))
            .add_property(("isas_not_run", &*not_run.join(", ")));
        suite.add_test_cases(cases.iter().map(test_case));
        suite
    };
    let files = report.cases.chunk_by(|a, b| a.file == b.file).map(suite);
    let errors = report.file_errors.iter().map(error_suite);
    document("qdmsim check", files.chain(errors).chain(warning_suite(&report.warnings)))
}

fn test_case(case: &CaseReport) -> TestCase {
    let (mut status, message) = match case.status {
        CaseStatus::Passed => (TestCaseStatus::success(), None),
        CaseStatus::Failed => (
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            case.failures.first().map(|f| printable(&f.message)),
        ),
        CaseStatus::Error => {
            (TestCaseStatus::non_success(NonSuccessKind::Error), case.error.as_ref().map(printable))
        }
        CaseStatus::Accepted => {
            (TestCaseStatus::skipped(), Some("accepted as the snapshot".into()))
        }
        CaseStatus::Skipped => (TestCaseStatus::skipped(), Some("an earlier case failed".into())),
    };
    let details = strip_str(&case.details()).to_string();
    if let Some(message) = message {
        status
            .set_message(message)
            .set_description(format!("{}\n{details}", case.place_text().unwrap_or_default()));
    }
    let mut test = TestCase::new(printable(&case.name), status);
    test.set_classname(case.file_text()).set_time(Duration::from_secs_f64(case.seconds));
    if case.status == CaseStatus::Passed && !details.is_empty() {
        test.set_system_out(details);
    }
    test
}
