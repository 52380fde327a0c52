//! `qdmsim validate`.

use std::io::Write;
use std::path::{Path, PathBuf};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Loading, Running, html, protect};
use crate::cli::{Format, Shared, Verdict, output};
use crate::error::bail;
use crate::formats::write;
use crate::report::text::printable;
use crate::verify::validate::{Finding, Kind, LayerResult, Report, Request, Status, validate};
use crate::{Error, Result};

#[derive(clap::Args)]
pub(in crate::cli) struct Validate {
    /// A folder that model_deploy.py worked in, or a .cvimodel
    #[arg(value_name = "DEPLOY_FOLDER|MODEL")]
    target: PathBuf,
    /// The .cvimodel, if the folder has several or none
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// An npz or npy [default: the folder's, else the one in the reference, else seeded noise]
    #[arg(long, short, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The tensors to compare with [default: the folder's *_tpu_outputs.npz]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// Where each layer puts its output [default: the folder's *_tensor_info.txt]
    #[arg(long, value_name = "FILE")]
    tensor_info: Option<PathBuf>,
    /// Let each layer's own error be up to this many integer or bf16 steps, and list them
    #[arg(long, value_name = "STEPS", default_value_t = 0)]
    tolerance: u32,
    /// Exit with 2, not 0, if a check could not be done in full
    #[arg(long)]
    strict: bool,
    /// The seed of the input, if no file gives one
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also write the report as one self-contained page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the requantization of every layer and channel
    #[arg(long)]
    audit: bool,
    /// Save this layer's accumulators and parameters as a `requantize` vector file
    #[arg(long, value_name = "LAYER", requires = "output")]
    save_layer: Option<String>,
    /// The vector file for --save-layer
    #[arg(long, short, value_name = "FILE.yaml", requires = "save_layer")]
    output: Option<PathBuf>,
    /// Replace the files of --save-layer if they exist
    #[arg(long, requires = "save_layer")]
    force: bool,
    /// List every layer, finding and note
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    loading: Loading,
    #[command(flatten)]
    running: Running,
}

impl Validate {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let report = validate(&Request {
            target: self.target,
            model: self.model,
            input: self.input,
            reference: self.reference,
            tensor_info: self.tensor_info,
            options: self.running.options(&self.loading, shared)?,
            seed: self.seed,
            tolerance: self.tolerance.into(),
            keep: self.save_layer.clone(),
        })?;
        if let Some((layer, path)) = self.save_layer.zip(self.output) {
            protect(&path.with_extension("npz"), sources(&report))?;
            report.vector_file(&layer)?.write(&path, self.force)?;
        }
        if let Some(path) = &self.html {
            protect(path, sources(&report))?;
            let page = html::page(&report)?;
            write::atomically(path, |sink| sink.write_all(page.as_bytes()).map_err(Error::new))?;
        }
        match shared.format {
            Format::Text if self.audit => {
                output::text(&format!("{}\n{}", report.audit_text(), report.text(self.verbose)))?
            }
            Format::Text => output::text(&report.text(self.verbose))?,
            Format::Json => output::json(&report)?,
            Format::Junit => output::junit(&junit(&report))?,
        }
        if self.strict && report.findings.is_empty() {
            let gap = report.checks.iter().find_map(|it| Some((it.name, it.reason.as_ref()?)));
            if let Some((check, why)) = gap {
                bail!("--strict: the check of {check} was not done in full: {why}");
            }
        }
        Ok(Verdict::agreed_if(report.findings.is_empty()))
    }
}

fn sources(report: &Report) -> impl Iterator<Item = &Path> {
    let files = [&report.model, &report.input].into_iter();
    files.chain(&report.reference).chain(&report.tensor_info).map(Path::new)
}

/// One case for each tensor and one for each check. What was not done is skipped, never passed.
fn junit(report: &Report) -> quick_junit::Report {
    let case = |name: &str, status| {
        let mut case = TestCase::new(printable(name), status);
        case.set_classname(printable(&report.model));
        case
    };
    let mut layers = TestSuite::new("layers");
    for layer in &report.layers {
        let mut case = case(&layer.name, layer_status(report, layer));
        if layer.status == Status::Tolerated {
            case.set_system_out(format!("within the tolerance: {}", layer.difference()));
        }
        layers.add_test_case(case);
    }
    layers.add_test_cases(report.not_compared.iter().map(|it| case(&it.name, skipped(&it.reason))));

    let mut checks = TestSuite::new("checks");
    for check in &report.checks {
        let findings: Vec<_> =
            report.findings.iter().filter(|it| check.kinds.contains(&it.kind)).collect();
        let otherwise = || check.reason.as_deref().map_or_else(TestCaseStatus::success, skipped);
        checks.add_test_case(case(check.name, failure(&findings).unwrap_or_else(otherwise)));
    }
    checks.set_system_out(report.notes.iter().map(describe).collect::<String>());

    let mut xml = quick_junit::Report::new("qdmsim validate");
    xml.add_test_suites([layers, checks].into_iter().filter(|suite| !suite.test_cases.is_empty()));
    xml
}

fn layer_status(report: &Report, layer: &LayerResult) -> TestCaseStatus {
    let is_own =
        |it: &&Finding| it.kind == Kind::Mismatch && it.site.layer.as_ref() == Some(&layer.name);
    match layer.status {
        Status::Equal | Status::Tolerated => TestCaseStatus::success(),
        Status::Wrong | Status::Inherited => {
            let own: Vec<_> = report.findings.iter().filter(is_own).collect();
            failure(&own).unwrap_or_else(|| {
                let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
                status
                    .set_type("inherited")
                    .set_message(format!("inherited: {}", layer.difference()));
                status
            })
        }
    }
}

fn failure(findings: &[&Finding]) -> Option<TestCaseStatus> {
    let (first, mut status) =
        (findings.first()?, TestCaseStatus::non_success(NonSuccessKind::Failure));
    status.set_type(first.kind.name()).set_message(printable(&first.message));
    status.set_description(findings.iter().copied().map(describe).collect::<String>());
    Some(status)
}

fn skipped(reason: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::skipped();
    status.set_message(printable(reason));
    status
}

fn describe(finding: &Finding) -> String {
    format!("{} in {}\n{}\n", finding.kind.name(), printable(&finding.site), finding.details())
}
