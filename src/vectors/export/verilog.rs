//! One case as `$readmemh` files and a Verilog header.

use std::path::Path;

use super::{Destination, Exported, comment};
use crate::formats::memh;
use crate::formats::write::FileKind;
use crate::{Error, Result, Tensor};

/// A model may name a tensor like one of these, which would start a comment.
const TOOLS: [&str; 4] = ["verilator", "synopsys", "synthesis", "pragma"];

pub(super) fn write(
    to: &mut dyn Destination,
    folder: &Path,
    case: &Exported,
    arrays: &[(String, &Tensor)],
) -> Result<()> {
    // A fixed word comes first: tools take a comment that starts with their name for an order.
    let mut header =
        format!("// case {}: {}, {}\n", comment(case.name), case.op.name, comment(case.semantics));
    for (name, size) in
        [("ELEMENTS", case.elements()), ("CHANNELS", case.channels), ("RUN", case.run)]
    {
        header += &format!("localparam integer {name} = {size};\n");
    }
    for (name, size) in &case.sizes {
        header += &format!("localparam integer {} = {size};\n", name.to_uppercase());
    }
    header.extend(
        case.words()
            .map(|(name, word)| format!("localparam {} = \"{word}\";\n", name.to_uppercase())),
    );
    for (name, tensor) in arrays {
        // A record is one wide word, with the bias in its low bits.
        let is_record = case.records.is_some() && name.starts_with("records");
        let width = if is_record { tensor.shape()[1] } else { tensor.dtype().size() };
        let (bits, words) = (8 * width, tensor.bytes().len() / width);
        to.add(&folder.join(name).with_extension("memh"), FileKind::Text, &|sink| {
            memh::write(sink, tensor.bytes(), width).map_err(Error::new)
        })?;
        let order = if TOOLS.iter().any(|tool| name.starts_with(tool)) { "file " } else { "" };
        header += &format!(
            "// {order}{name}.memh: {words} x {bits} bits, {} {:?}\n",
            tensor.dtype(),
            tensor.shape()
        );
        if case.op.params.iter().any(|param| param.name == name) && tensor.shape().is_empty() {
            let digits: String =
                tensor.bytes().iter().rev().map(|byte| format!("{byte:02x}")).collect();
            let signed = if tensor.dtype().limits().is_some_and(|limits| limits.min < 0) {
                "signed "
            } else {
                ""
            };
            header += &format!(
                "localparam {signed}[{}:0] {} = {bits}'h{digits};\n",
                bits - 1,
                name.to_uppercase()
            );
        }
    }
    to.add_text(&folder.join("case.vh"), &header)
}
