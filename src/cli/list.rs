//! `qdmsim list`.

use serde_json::json;

use super::{Shared, Verdict};
use crate::ops::{Op, Param, ParamType};
use crate::report::text::{NOTE, STRONG, indent, paint, table};
use crate::vectors::writer::value_text;
use crate::{Isa, Result};

#[derive(clap::Args)]
pub(super) struct List {
    /// Describe this op's parameters too, and leave out the other ops
    op: Option<String>,
}

fn type_text(param: &Param) -> String {
    match param.kind {
        ParamType::Word(words) => words.iter().map(|same| same[0]).collect::<Vec<_>>().join(" | "),
        ParamType::Flag => "true | false".into(),
        ParamType::Number(dtype) => dtype.to_string(),
        ParamType::PerChannel(dtype) => format!("{dtype}, per channel"),
        ParamType::List(dtype) => format!("list of {dtype}"),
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
    for semantics in op.semantics() {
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

impl List {
    pub fn run(self, shared: &Shared) -> Result<Verdict> {
        let ops = match &self.op {
            Some(name) => vec![Op::named(name)?],
            None => Op::all().collect(),
        };
        let (present, absent): (Vec<_>, Vec<_>) =
            Isa::ALL.into_iter().partition(|isa| isa.level().is_ok());
        let param = |p: &Param| json!({"name": p.name, "type": type_text(p), "default": default_text(p), "help": p.help});
        let op = |op: &&Op| {
            let params: Vec<_> = op.params.iter().map(param).collect();
            json!({"name": op.name, "summary": op.summary, "inputs": op.inputs, "outputs": op.outputs, "params": params, "semantics": op.semantics()})
        };
        let json = json!({"ops": ops.iter().map(op).collect::<Vec<_>>(), "isas": present, "isas_absent": absent});
        shared.print(&json, || {
            let names =
                |isas: &[Isa]| isas.iter().map(|isa| isa.name()).collect::<Vec<_>>().join(", ");
            let ops: String = ops.iter().map(|op| op_text(op, self.op.is_some())).collect();
            let notes =
                "An op's first semantics is its default. bm1880 is another name for cv183x.";
            format!(
                "{ops}{notes}\nSIMD levels of this CPU: {}\nNot on this CPU: {}\n",
                names(&present),
                names(&absent)
            )
        })?;
        Ok(Verdict::Agreed)
    }
}
