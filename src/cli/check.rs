//! `qdmsim check`.

use std::path::PathBuf;
use std::time::Duration;

use anstream::adapter::strip_str;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Format, Shared, Verdict, output};
use crate::Result;
use crate::formats::files::{BUILT_IN_ROOT, Files};
use crate::report::text::printable;
use crate::verify::check::{self, CaseReport, Options, Report, Status};

#[derive(clap::Args)]
pub(super) struct Check {
    /// Vector files, or folders to search for them [default: the built-in vectors]
    paths: Vec<PathBuf>,
    /// Run only cases whose name contains TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,
    /// Run only the I-th of N equal shares of the cases, counting from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Skip the remaining cases after a failure
    #[arg(long)]
    fail_fast: bool,
    /// Show new and changed snapshots, then accept them and drop stale ones
    #[arg(long, conflicts_with = "shard", requires = "paths")]
    accept: bool,
    /// List the cases that pass too
    #[arg(long, short)]
    verbose: bool,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once('/')
        .and_then(|(i, n)| Some((i.trim().parse().ok()?, n.trim().parse().ok()?)));
    numbers
        .filter(|&(i, n)| (1..=n).contains(&i))
        .ok_or("write I/N with I from 1 to N, such as 2/4")
}

impl Check {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let Self { paths, filter: filters, shard, fail_fast, accept, verbose } = self;
        let (files, paths) = if paths.is_empty() {
            (Files::built_in(), vec![BUILT_IN_ROOT.into()])
        } else {
            (Files::default(), paths)
        };
        let options = Options { levels: shared.levels()?, filters, shard, fail_fast, accept };
        let report = output::with_progress("cases", |progress| {
            check::run(&files, &paths, &options, &|done, total| drop(progress.advance(done, total)))
        })?;
        match shared.format {
            Format::Text if report.cases.is_empty() && !report.file_errors.is_empty() => {}
            Format::Text => output::text(&report.text(verbose))?,
            Format::Json => output::json(&report.json())?,
            Format::Junit => output::junit(&junit(&report))?,
        }
        report.errors().for_each(output::error);
        report.write_snapshots()?;
        Ok(if report.errors().next().is_some() {
            Verdict::Incomplete
        } else {
            Verdict::agreed_if(report.failed() == 0)
        })
    }
}

fn junit(report: &Report) -> quick_junit::Report {
    let mut xml = quick_junit::Report::new("qdmsim check");
    let not_run: Vec<_> =
        report.not_run().iter().map(|(isa, why)| format!("{isa} ({why})")).collect();
    let ran: Vec<_> = report.isas().into_iter().map(|isa| isa.name()).collect();
    for cases in report.cases.chunk_by(|a, b| a.file == b.file) {
        let mut suite = TestSuite::new(printable(&cases[0].file));
        suite
            .add_property(("isas", &*ran.join(", ")))
            .add_property(("isas_not_run", &*not_run.join(", ")));
        suite.add_test_cases(cases.iter().map(test_case));
        xml.add_test_suite(suite);
    }
    for error in &report.file_errors {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(printable(error));
        let file = printable(error.file().unwrap_or("vector file".as_ref()).display());
        let mut suite = TestSuite::new(&file);
        suite.add_test_case(TestCase::new(file, status));
        xml.add_test_suite(suite);
    }
    xml
}

fn test_case(case: &CaseReport) -> TestCase {
    let (mut status, message) = match case.status {
        Status::Passed => (TestCaseStatus::success(), None),
        Status::Failed => (
            TestCaseStatus::non_success(NonSuccessKind::Failure),
            case.failures.first().map(|f| printable(&f.message)),
        ),
        Status::Error => {
            (TestCaseStatus::non_success(NonSuccessKind::Error), case.error.as_ref().map(printable))
        }
        Status::Accepted => (TestCaseStatus::skipped(), Some("accepted as the snapshot".into())),
        Status::Skipped => (TestCaseStatus::skipped(), Some("an earlier case failed".into())),
    };
    let details = strip_str(&case.details()).to_string();
    if let Some(message) = message {
        status.set_message(message).set_description(format!(
            "{}:{}\n{details}",
            printable(&case.file),
            case.line
        ));
    }
    let mut test = TestCase::new(printable(&case.name), status);
    test.set_classname(printable(&case.file)).set_time(Duration::from_secs_f64(case.seconds));
    if case.status == Status::Passed && !details.is_empty() {
        test.set_system_out(details);
    }
    test
}
