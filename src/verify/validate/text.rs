//! The report in words.

use super::report::{Finding, Kind, LayerResult, Report, Requantization, Site, Status, list};
use super::{ChannelAudit, StageAudit};
use crate::report::text::{BAD, GOOD, NOTE, STRONG, indent, paint, printable, table};
use crate::verify::compare::{count, percent};

/// Without `--verbose`, the most findings, and notes of one kind, that are shown.
const SHOWN_FINDINGS: usize = 5;
const SHOWN_NOTES: usize = 3;

impl Report {
    pub fn text(&self, verbose: bool) -> String {
        let files: Vec<_> = self
            .files()
            .into_iter()
            .map(|(role, name)| vec![role.into(), printable(name)])
            .collect();
        let mut text = table(&files);
        if !self.layers.is_empty() {
            text +=
                &format!("\n{}\n{}", paint(STRONG, "Layers"), indent(self.layer_table(verbose), 2));
        }
        let shown = if verbose { usize::MAX } else { SHOWN_FINDINGS };
        for finding in self.findings.iter().take(shown) {
            let heading =
                format!("{} in {}", paint(BAD, finding.kind.name()), printable(&finding.site));
            text += &format!("\n{heading}\n{}", indent(finding.details(), 2));
        }
        if self.findings.len() > shown {
            text +=
                &format!("\n... and {} more; --verbose lists all\n", self.findings.len() - shown);
        }
        for (heading, body) in
            [("Notes", self.note_lines(verbose)), ("Not checked", self.gap_lines(verbose))]
        {
            if !body.is_empty() {
                text += &format!("\n{}\n{}", paint(NOTE, heading), indent(body, 2));
            }
        }
        let style = match (self.findings.is_empty(), self.is_complete()) {
            (false, _) => BAD,
            (true, false) => NOTE,
            (true, true) => GOOD,
        };
        text + &format!("\n{}\n", paint(style, printable(self.verdict())))
    }

    /// What was read, by role.
    pub fn files(&self) -> Vec<(&'static str, String)> {
        let model = format!("{} ({})", self.model, self.chip);
        let files = [
            ("model", Some(model)),
            ("input", Some(self.input.clone())),
            ("reference", self.reference.clone()),
            ("tensor info", self.tensor_info.clone()),
        ];
        files.into_iter().filter_map(|(role, name)| Some((role, name?))).collect()
    }

    /// The whole report in one line.
    pub fn verdict(&self) -> String {
        let mut parts = vec![match self.findings.len() {
            0 => "No findings".to_owned(),
            findings => count(findings, "finding"),
        }];
        if let Some(first) = self.layers.iter().find(|layer| layer.status == Status::Wrong) {
            let is_own = |it: &&Finding| it.site.layer.as_ref() == Some(&first.name);
            let own = self.findings.iter().filter(is_own).find_map(|it| it.mismatch.as_ref());
            let causes = own.map(|it| kinds(&it.causes)).filter(|causes| !causes.is_empty());
            let cause = causes.map(|causes| format!(" (cause: {causes})")).unwrap_or_default();
            let sure = own.is_none_or(|it| it.doubt.is_none());
            let which = if sure { "wrong layer" } else { "layer seen to differ" };
            parts.push(format!("the first {which} is `{}`{cause}", first.name));
        }
        parts.push(format!("{} compared", count(self.compared.len(), "tensor")));
        let tolerated = self.layers.iter().filter(|it| it.status == Status::Tolerated).count();
        parts.extend((tolerated > 0).then(|| format!("{tolerated} only within the tolerance")));
        parts.extend(
            (!self.not_compared.is_empty())
                .then(|| format!("{} not compared", self.not_compared.len())),
        );
        let undone = self.checks.iter().filter(|check| !check.done).count();
        parts.extend((undone > 0).then(|| format!("{} not done in full", count(undone, "check"))));
        parts.join("; ")
    }

    /// Long runs of layers with one status are folded into a line.
    fn layer_table(&self, verbose: bool) -> String {
        const LONGEST_RUN: usize = 8;
        let row = |layer: &LayerResult| {
            let typed = format!("{} {:?}", layer.dtype, layer.shape);
            vec![layer.status.name().to_owned(), printable(&layer.name), typed, layer.difference()]
        };
        let mut rows = Vec::new();
        for run in self.layers.chunk_by(|a, b| a.status == b.status) {
            let folded = !verbose && run.len() > LONGEST_RUN;
            rows.extend(run.iter().take(if folded { 2 } else { run.len() }).map(row));
            if folded {
                rows.push(vec![
                    run[0].status.name().to_owned(),
                    format!("... {} more", run.len() - 3),
                ]);
                rows.extend(run.last().map(row));
            }
        }
        table(&rows)
    }

    fn note_lines(&self, verbose: bool) -> String {
        let mut notes: Vec<_> = self.notes.iter().collect();
        notes.sort_by_key(|note| note.kind);
        let mut text = String::new();
        for same in notes.chunk_by(|a, b| a.kind == b.kind) {
            // What a tolerance let through is always listed.
            let all = verbose || same[0].kind == Kind::Tolerated;
            let shown = if all { same.len() } else { same.len().min(SHOWN_NOTES) };
            for note in &same[..shown] {
                text += &(printable(format_args!(
                    "{} in {}: {}",
                    note.kind.name(),
                    note.site,
                    note.message
                )) + "\n");
            }
            if shown < same.len() {
                text += &format!(
                    "{}: {} more; --verbose lists all\n",
                    same[0].kind.name(),
                    same.len() - shown
                );
            }
        }
        text
    }

    fn gap_lines(&self, verbose: bool) -> String {
        let checks = self
            .checks
            .iter()
            .filter_map(|it| Some(format!("{}: {}\n", it.name, it.reason.as_ref()?)));
        let mut text: String = checks.collect();
        for same in self.not_compared.chunk_by(|a, b| a.reason == b.reason) {
            let shown = if verbose { same.len() } else { same.len().min(2 * SHOWN_NOTES) };
            let names: Vec<_> = same[..shown].iter().map(|it| format!("`{}`", it.name)).collect();
            let more = if shown < same.len() {
                format!(" and {} more", same.len() - shown)
            } else {
                String::new()
            };
            text +=
                &(printable(format_args!("{}{more}: {}", names.join(", "), same[0].reason)) + "\n");
        }
        text
    }

    /// Every channel's requantization.
    pub fn audit_text(&self) -> String {
        let stage = |stage: &StageAudit| {
            let head = ChannelAudit::COLUMNS.map(str::to_owned).to_vec();
            let rows: Vec<_> = [head]
                .into_iter()
                .chain(stage.channels.iter().map(|it| it.cells().to_vec()))
                .collect();
            format!(
                "\n{} {}\n{}",
                paint(STRONG, printable(&stage.layer)),
                stage.summary(),
                indent(table(&rows), 2)
            )
        };
        self.audit.iter().map(stage).collect()
    }
}

fn kinds(kinds: &[Kind]) -> String {
    kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

impl LayerResult {
    /// How it differs, and whether the model computes all of it.
    pub fn difference(&self) -> String {
        let (computed, all) = (self.comparison.elements, self.shape.iter().product::<usize>());
        let parts = [
            (self.status != Status::Equal).then(|| self.comparison.to_string()),
            (computed < all)
                .then(|| format!("the model computes only {computed} of its {all} elements")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}

impl Finding {
    /// Everything but its kind and site, as lines of plain text.
    pub fn details(&self) -> String {
        let mut lines = vec![printable(&self.message)];
        if let Some(mismatch) = &self.mismatch {
            lines.extend(
                (!mismatch.causes.is_empty())
                    .then(|| format!("cause: {}", kinds(&mismatch.causes))),
            );
            let doubt = |why| format!("the fault may lie in an earlier layer: {}", printable(why));
            lines.extend(mismatch.doubt.as_ref().map(doubt));
            lines.push(format!("steps off: {}", mismatch.comparison.histogram_text()));
            lines.push(format!("channels: {}", list(&self.channels)));
            lines.extend(mismatch.comparison.first.as_ref().map(|it| {
                format!("first at {:?}: expected {}, got {}", it.position, it.expected, it.actual)
            }));
            lines.extend(mismatch.requantization.as_ref().map(Requantization::text));
        }
        lines.extend(self.other.iter().chain([&self.site]).filter_map(Site::listing));
        lines.join("\n")
    }
}

impl Requantization {
    fn text(&self) -> String {
        let Self { accumulator, bias, multiplier, rshift, steps } = self;
        let multiplier = multiplier.map(|it| format!(", multiplier {it}")).unwrap_or_default();
        let head = format!(
            "its accumulator is {accumulator}, with bias {bias}{multiplier}, shift {rshift}"
        );
        format!("{head}:\n{}", indent(steps, 2).trim_end())
    }
}

impl Site {
    fn listing(&self) -> Option<String> {
        let number = self.instruction.map(|index| format!("{index}: ")).unwrap_or_default();
        Some(format!("{number}{}", printable(self.text.as_ref()?)))
    }
}

impl StageAudit {
    pub fn summary(&self) -> String {
        let share = percent(self.saturated as u64, self.outputs as u64);
        format!("{}, {share} of {} saturate", self.operation, count(self.outputs, "output"))
    }
}

impl ChannelAudit {
    pub const COLUMNS: [&str; 9] = [
        "channel",
        "multiplier",
        "shift",
        "scale",
        "bias",
        "saturated",
        "largest sum",
        "past 2^24",
        "wrapped",
    ];

    pub fn cells(&self) -> [String; 9] {
        [
            self.channel.map_or("all".to_owned(), |it| it.to_string()),
            self.multiplier.map_or("-".to_owned(), |it| it.to_string()),
            self.rshift.to_string(),
            format!("{:.6e}", self.scale),
            self.channel.map_or("-".to_owned(), |_| self.bias.to_string()),
            percent(self.saturated as u64, self.outputs as u64),
            self.max_accumulator.to_string(),
            self.beyond_2_24.to_string(),
            self.wrapped.to_string(),
        ]
    }
}
