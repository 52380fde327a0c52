//! One case as `$readmemh` files and a Verilog header.

use std::path::Path;

use super::{Exported, comment};
use crate::formats::memh;
use crate::formats::write::{Batch, FileKind};
use crate::{Error, Result, Tensor};

pub(super) fn write(
    batch: &mut Batch,
    folder: &Path,
    case: &Exported,
    arrays: &[(String, &Tensor)],
) -> Result<()> {
    let mut header = format!("// {}: {}, {}\n", comment(case.name), case.op.name, case.semantics);
    for (name, size) in
        [("ELEMENTS", case.elements()), ("CHANNELS", case.channels), ("RUN", case.run)]
    {
        header += &format!("localparam integer {name} = {size};\n");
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
        batch.add(&folder.join(name).with_extension("memh"), FileKind::Text, |sink| {
            memh::write(sink, tensor.bytes(), width).map_err(Error::new)
        })?;
        header += &format!(
            "// {name}.memh: {words} x {bits} bits, {} {:?}\n",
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
    batch.add_bytes(&folder.join("case.vh"), FileKind::Text, header)
}
