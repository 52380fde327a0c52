//! The report of `validate` as JUnit XML.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::text::{details, difference};
use crate::Judged;
use crate::report::junit;
use crate::report::text::printable;
use crate::verify::validate::{Finding, FindingKind, LayerResult, LayerStatus, ValidateReport};

/// One case for each tensor and one for each check. What was not done is skipped, never passed, and
/// whatever makes the verdict incomplete is an error too.
pub(super) fn document(report: &ValidateReport) -> String {
    let case = |name: &str, status| {
        let mut case = TestCase::new(printable(name), status);
        case.set_classname(printable(&report.origins.model));
        case
    };
    let (mut layers, mut after_fault) = (TestSuite::new("layers"), false);
    for layer in &report.layers {
        after_fault |= layer.status == LayerStatus::Wrong;
        let mut case = case(&layer.name, layer_status(report, layer, after_fault));
        if layer.status != LayerStatus::Equal {
            case.set_system_out(summary(layer));
        }
        layers.add_test_case(case);
    }
    layers.add_test_cases(report.not_compared.iter().map(|it| case(&it.name, skipped(&it.reason))));

    let mut checks = TestSuite::new("checks");
    for check in &report.checks {
        let found = report.findings.iter().filter(|it| check.kinds.contains(&it.kind));
        let otherwise = || check.reason.as_deref().map_or_else(TestCaseStatus::success, skipped);
        checks.add_test_case(case(check.name, failure(found).unwrap_or_else(otherwise)));
    }
    for error in report.errors() {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_type("incomplete").set_message(printable(error));
        checks.add_test_case(case("verdict", status));
    }
    checks.set_system_out(report.notes.iter().map(|it| printable(it) + "\n").collect::<String>());

    let suites = [layers, checks].into_iter().filter(|suite| !suite.test_cases.is_empty());
    junit::document("qdmsim validate", suites)
}

fn layer_status(report: &ValidateReport, layer: &LayerResult, after_fault: bool) -> TestCaseStatus {
    let is_own =
        |it: &&Finding| it.kind == FindingKind::Mismatch && it.layer() == Some(&layer.name);
    match layer.status {
        LayerStatus::Undecided => skipped(&summary(layer)),
        LayerStatus::Wrong | LayerStatus::Inherited if after_fault => {
            failure(report.findings.iter().filter(is_own)).unwrap_or_else(|| {
                let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status.set_type(layer.status.name()).set_message(summary(layer));
                status
            })
        }
        _ => TestCaseStatus::success(),
    }
}

fn summary(layer: &LayerResult) -> String {
    format!("{}: {}", layer.status.name(), difference(layer))
}

fn failure<'a>(findings: impl Iterator<Item = &'a Finding> + Clone) -> Option<TestCaseStatus> {
    let describe =
        |it: &Finding| format!("{} in {}\n{}\n", it.kind.name(), printable(&it.site), details(it));
    let first = findings.clone().next()?;
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
    status.set_type(first.kind.name()).set_message(printable(&first.message));
    status.set_description(findings.map(describe).collect::<String>());
    Some(status)
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(printable(reason));
    status
}
