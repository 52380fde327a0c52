//! The forms of `list`.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::Render;
use super::text::{NOTE, STRONG, displays, indent, paint, table};
use crate::Isa;
use crate::ops::{Op, Param, ParamType};
use crate::vectors::writer::value_text;
use crate::verify::ListReport;

displays!(ListReport);

impl Serialize for ListReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let param = |it: &Param| {
            json!({
                "name": it.name, "type": type_text(it), "default": default_text(it),
                "help": it.help,
            })
        };
        let op = |op: &&Op| {
            let params: Vec<_> = op.params.iter().map(param).collect();
            json!({
                "name": op.name, "summary": op.summary, "inputs": op.inputs,
                "outputs": op.outputs, "params": params, "semantics": op.semantics(),
            })
        };
        let ops: Vec<_> = self.ops.iter().map(op).collect();
        json!({"ops": ops, "isas": self.isas, "isas_absent": self.isas_absent})
            .serialize(serializer)
    }
}

impl Render for ListReport {
    fn styled(&self, verbose: bool) -> String {
        let names = |isas: &[Isa]| isas.iter().map(|isa| isa.name()).collect::<Vec<_>>().join(", ");
        let with_params = verbose || self.ops.len() == 1;
        let ops: String = self.ops.iter().map(|op| op_text(op, with_params)).collect();
        let notes = "An op's first semantics is its default. bm1880 is another name for cv183x.";
        format!(
            "{ops}{notes}\nSIMD levels of this CPU: {}\nNot on this CPU: {}\n",
            names(&self.isas),
            names(&self.isas_absent)
        )
    }
}

fn type_text(param: &Param) -> String {
    match param.kind {
        ParamType::Word(words) => words.iter().map(|same| same[0]).collect::<Vec<_>>().join(" | "),
        ParamType::Flag => "true | false".into(),
        ParamType::Number(dtype) => dtype.to_string(),
        ParamType::PerChannel(dtype) => format!("{dtype}, per channel"),
        ParamType::List(dtype) => format!("list of {dtype}"),
        ParamType::Multiplier => "u32, per channel".into(),
        ParamType::Level(_) => "of the output's type".into(),
        ParamType::Scale => "f64, per channel".into(),
        ParamType::Path => "path".into(),
    }
}

fn default_text(param: &Param) -> Option<String> {
    param.default_value().map(|value| value_text(param.kind, &value, 0))
}

fn op_text(op: &Op, with_params: bool) -> String {
    let names =
        |names: &[&str]| if names.is_empty() { "by tensor name".into() } else { names.join(", ") };
    let mut text = format!(
        "{} ({} -> {}): {}\n",
        paint(STRONG, op.name),
        names(op.inputs),
        names(op.outputs),
        op.summary
    );
    let mut rows = Vec::new();
    let is_brief = op.layer_form().is_some() && !with_params;
    if is_brief {
        text += "  semantics: those of requantize\n";
    }
    for semantics in op.semantics().iter().filter(|_| !is_brief) {
        rows.push(vec![
            semantics.name().to_owned(),
            format!("{}: {}", semantics.origin(), semantics.arithmetic()),
        ]);
        rows.extend(
            semantics
                .bug()
                .map(|bug| vec![String::new(), format!("{}: {bug}", paint(NOTE, "bug, modelled"))]),
        );
    }
    text += &indent(table(&rows), 2);
    for param in op.params.iter().filter(|_| with_params) {
        let default =
            default_text(param).map(|text| format!("; default {text}")).unwrap_or_default();
        text += &format!(
            "\n  {} ({}{default})\n    {}\n",
            paint(STRONG, param.name),
            type_text(param),
            param.help
        );
    }
    if !with_params && !op.params.is_empty() {
        text += &format!(
            "  parameters: {}\n",
            op.params.iter().map(|param| param.name).collect::<Vec<_>>().join(", ")
        );
    }
    text + "\n"
}
