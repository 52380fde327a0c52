//! The text of `inspect`.

use std::fmt;

use super::Render;
use super::text::{STRONG, indent, paint, printable, table};
use crate::runtime::input::three_digits;
use crate::verify::{
    Checksum, DisassemblyLine, InspectReport, MemorySummary, PortSummary, RoutineSummary,
};

impl Render for InspectReport {
    fn styled(&self, _verbose: bool) -> String {
        let mut counts: Vec<_> = self.counts.iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let parts: [(_, Vec<_>); 4] = [
            ("Inputs", self.inputs.iter().map(port).collect()),
            ("Outputs", self.outputs.iter().map(port).collect()),
            ("Routines", self.routines.iter().map(routine).collect()),
            (
                "Instruction counts",
                counts.iter().map(|(kind, n)| vec![kind.to_string(), n.to_string()]).collect(),
            ),
        ];
        let mut text = table(&facts(self));
        for (heading, rows) in parts.iter().filter(|(_, rows)| !rows.is_empty()) {
            text += &format!("\n{}\n{}", paint(STRONG, heading), indent(table(rows), 2));
        }
        if let Some(lines) = &self.instructions {
            text += &format!("\n{}\n", paint(STRONG, "Instructions"));
            text.extend(lines.iter().map(line));
        }
        text
    }
}

impl fmt::Display for InspectReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

fn facts(report: &InspectReport) -> Vec<Vec<String>> {
    if report.raw {
        let size = format!("raw command buffer, {} bytes", report.bytes);
        return vec![vec!["format".into(), size], vec!["chip".into(), report.chip.to_string()]];
    }
    let MemorySummary { weights, commands, shared, private, inputs_and_outputs, total } =
        report.memory;
    let checksum = match report.checksum {
        Checksum::Correct => format!("md5 {}, correct", report.md5),
        Checksum::Wrong => format!("md5 {}, WRONG", report.md5),
        Checksum::Unset => "none, as model_tool leaves it, so damage would not show".to_owned(),
    };
    let memory = format!(
        "{total} bytes ({:.2} MiB): weights {weights}, commands {commands}, shared {shared}, \
         private {private}, inputs and outputs {inputs_and_outputs}",
        total as f64 / f64::from(1 << 20)
    );
    let facts = [
        ("name", report.name.clone()),
        ("chip", report.chip.to_string()),
        ("format", report.format_version.clone()),
        ("compiler", format!("{}, built {}", report.compiler, report.built)),
        ("checksum", checksum),
        ("program", format!("{} of 0..{}", report.program, report.programs - 1)),
        ("memory", memory),
    ];
    let facts = facts.into_iter().chain(report.board.clone().map(|refusal| ("board", refusal)));
    facts.map(|(name, value)| vec![name.to_owned(), printable(value)]).collect()
}

fn port(port: &PortSummary) -> Vec<String> {
    let range = port.range.map(|range| range.map(|end| three_digits(end.into())));
    let remarks = [
        port.scale
            .zip(port.qscale)
            .map(|(scale, stored)| format!("scale {scale} (qscale {stored})")),
        range.map(|[low, high]| format!("takes {low} to {high}")),
        match &port.unpadded {
            Some(image) => Some(format!("aligned; unpadded it is {image}")),
            None => port.pixel_format.clone(),
        },
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().map(printable).collect();
    vec![printable(&port.name), format!("{} {:?}", port.dtype, port.shape), remarks.join(", ")]
}

fn routine(routine: &RoutineSummary) -> Vec<String> {
    let cells = match routine {
        RoutineSummary::Tpu { section, form, lz4, tiu, tdma } => {
            let packing = if *lz4 { ", LZ4" } else { "" };
            ["TPU", section, &format!("{tiu} TIU and {tdma} TDMA instructions ({form}{packing})")]
                .map(printable)
        }
        RoutineSummary::Cpu { function, inputs, outputs, modelled } => {
            let remark = if *modelled { "" } else { " (not modelled)" };
            ["CPU", function, &format!("{} -> {}{remark}", inputs.join(", "), outputs.join(", "))]
                .map(printable)
        }
    };
    cells.to_vec()
}

fn line(line: &DisassemblyLine) -> String {
    let DisassemblyLine { section, instruction, layer_id, layer, text, fields } = line;
    let name = layer.as_ref().map(|name| format!(":{name}")).unwrap_or_default();
    let head = printable(format_args!("{section}:{instruction} layer={layer_id}{name} {text}"));
    if fields.is_empty() {
        return head + "\n";
    }
    let fields: String = fields.iter().map(|(name, value)| format!(" {name}={value}")).collect();
    format!("{head}\n{}:{instruction} fields{fields}\n", printable(section))
}
