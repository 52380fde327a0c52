//! `qdmsim inspect`.

use std::path::PathBuf;

use super::Loading;
use crate::cli::{Shared, Verdict};
use crate::formats::deploy::tensor_info;
use crate::report::text::{STRONG, indent, paint, printable, table};
use crate::runtime::layers::Layers;
use crate::runtime::summary::{Line, Memory, Port, RoutineSummary, Summary};
use crate::{Model, Result};

#[derive(clap::Args)]
pub(in crate::cli) struct Inspect {
    /// The .cvimodel
    model: PathBuf,
    /// Disassemble every instruction, one a line
    #[arg(long)]
    instructions: bool,
    /// The compiler's *_tensor_info.txt, which names every layer in the disassembly
    #[arg(long, value_name = "FILE", requires = "instructions")]
    tensor_info: Option<PathBuf>,
    #[command(flatten)]
    loading: Loading,
}

impl Inspect {
    /// A model that cannot run is still shown, as far as it decodes, before it is refused.
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let model = Model::open(&self.model, self.loading.options())?;
        let entries = self.tensor_info.as_deref().map(tensor_info::read).transpose()?;
        let listed = entries.map(|entries| Layers::listed(&model, &entries));
        let names = self.instructions.then(|| listed.as_ref().unwrap_or_else(|| model.layers()));
        let summary = Summary::of(&model, names);
        shared.print(&summary, || text(&summary))?;
        model.check().map(|()| Verdict::Agreed)
    }
}

fn text(summary: &Summary) -> String {
    let Summary { header, program, programs, .. } = summary;
    let Memory { weights, shared, private, inputs_and_outputs, total } = summary.memory;
    let facts = [
        ("name", header.name.clone()),
        ("chip", header.chip.to_string()),
        ("format", header.format_version.clone()),
        ("compiler", format!("{}, built {}", header.compiler, header.built)),
        (
            "checksum",
            format!("md5 {}, {}", header.md5, if header.checksum_ok { "correct" } else { "WRONG" }),
        ),
        ("program", format!("{program} of 0..{}", programs - 1)),
        (
            "memory",
            format!(
                "{total} bytes: weights {weights}, shared {shared}, private {private}, \
                 inputs and outputs {inputs_and_outputs}"
            ),
        ),
    ];
    let mut counts: Vec<_> = summary.counts.iter().collect();
    counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let parts: [(_, Vec<_>); 4] = [
        ("Inputs", summary.inputs.iter().map(port).collect()),
        ("Outputs", summary.outputs.iter().map(port).collect()),
        ("Routines", summary.routines.iter().map(routine).collect()),
        (
            "Instruction counts",
            counts.iter().map(|(kind, n)| vec![kind.to_string(), n.to_string()]).collect(),
        ),
    ];
    let mut text = table(&facts.map(|(name, value)| vec![name.to_owned(), printable(value)]));
    for (heading, rows) in parts.iter().filter(|(_, rows)| !rows.is_empty()) {
        text += &format!("\n{}\n{}", paint(STRONG, heading), indent(table(rows), 2));
    }
    if let Some(lines) = &summary.instructions {
        text += &format!("\n{}\n", paint(STRONG, "Instructions"));
        text.extend(lines.iter().map(line));
    }
    text
}

fn port(port: &Port) -> Vec<String> {
    let remarks = [
        port.scale
            .zip(port.qscale)
            .map(|(scale, stored)| format!("scale {scale} (qscale {stored})")),
        port.pixel_format.map(printable),
        port.image_shape.map(|shape| format!("aligned image {shape:?}")),
    ];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    vec![printable(port.name), format!("{} {:?}", port.dtype, port.shape), remarks.join(", ")]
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

fn line(Line { section, instruction, layer_id, layer, text }: &Line) -> String {
    let name = layer.map(|name| format!(":{name}")).unwrap_or_default();
    printable(format_args!("{section}:{instruction} layer={layer_id}{name} {text}")) + "\n"
}
