//! A model's contract, as a snapshot holds it.

use super::read_shape;
use crate::formats::scalar::{self, to_yaml};
use crate::formats::yaml::{Node, quote};
use crate::ops::machine::{Contract, Port};
use crate::{DType, Result};

/// The chip, then a line for each input and output under their headings.
pub(crate) fn lines(contract: &Contract) -> Vec<String> {
    let mut lines = vec![format!("chip: {}", contract.chip)];
    for (heading, ports) in [("inputs", &contract.inputs), ("outputs", &contract.outputs)] {
        lines.push(format!("{heading}:{}", if ports.is_empty() { " []" } else { "" }));
        lines.extend(ports.iter().map(line));
    }
    lines
}

fn line(Port { name, dtype, shape, scale, pixel_format, aligned }: &Port) -> String {
    let mut keys = vec![format!("name: {}, dtype: {dtype}, shape: {shape:?}", quote(name))];
    keys.extend(scale.map(|scale| format!("scale: {}", to_yaml(scale.into(), DType::F32))));
    keys.extend(pixel_format.as_ref().map(|format| format!("pixel_format: {}", quote(format))));
    keys.extend(aligned.then(|| "aligned: true".into()));
    format!("  - {{{}}}", keys.join(", "))
}

pub(super) fn parse(node: &Node) -> Result<Contract> {
    let [chip, inputs, outputs] = node.destructure(["chip", "inputs", "outputs"])?;
    let ports = |node: &Node| node.items()?.iter().map(parse_port).collect();
    Ok(Contract {
        chip: chip.required(|node| node.read(str::parse))?,
        inputs: inputs.required(ports)?,
        outputs: outputs.required(ports)?,
    })
}

fn parse_port(node: &Node) -> Result<Port> {
    let [name, dtype, shape, scale, pixel_format, aligned] =
        node.destructure(["name", "dtype", "shape", "scale", "pixel_format", "aligned"])?;
    let scale = scale.optional(|node| node.read(|text| scalar::number(text, DType::F32)))?;
    Ok(Port {
        name: name.required(Node::text)?.into(),
        dtype: dtype.required(|node| node.read(str::parse))?,
        shape: shape.required(read_shape)?,
        scale: scale.map(|scale| scale as f32),
        pixel_format: pixel_format.optional(Node::text)?.map(str::to_owned),
        aligned: aligned.optional(|node| node.read(scalar::flag))?.unwrap_or(false),
    })
}
