//! The hexadecimal text of Verilog's `$readmemh` and `$writememh`.

use std::io::{self, Write};

use crate::error::bail;
use crate::{DType, Error, Result, Tensor};

pub(crate) const EXTENSIONS: &[&str] = &["memh", "mem", "hex", "txt"];

/// One word a line, each of `width` little-endian bytes.
pub(crate) fn write(sink: &mut impl Write, bytes: &[u8], width: usize) -> io::Result<()> {
    for word in bytes.chunks(width) {
        word.iter().rev().try_for_each(|byte| write!(sink, "{byte:02x}"))?;
        writeln!(sink)?;
    }
    Ok(())
}

/// Reads each word as the bits of one element.
pub(crate) fn read(text: &str, dtype: DType) -> Result<Tensor> {
    let (mut bytes, mut rest, mut line) = (Vec::new(), text, 1);
    while let Some(first) = rest.chars().next() {
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| Error::new("a comment is not closed").at_line(line))?
                + 4
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            let end =
                rest.find(|c: char| c.is_whitespace() || c == '/').unwrap_or(rest.len()).max(1);
            read_word(&rest[..end], dtype, &mut bytes).map_err(|error| error.at_line(line))?;
            end
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    if bytes.is_empty() {
        bail!("the dump has no words; did the test bench stop before it wrote them?");
    }
    Tensor::from_bytes(dtype, &[bytes.len() / dtype.size()], &bytes)
}

/// Whether `text` is also a list of decimal numbers, with other values.
pub(crate) fn could_be_decimal(text: &str) -> bool {
    let numbers: Option<Vec<i64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    numbers.is_some_and(|numbers| numbers.iter().any(|number| !(0..10).contains(number)))
}

fn read_word(word: &str, dtype: DType, bytes: &mut Vec<u8>) -> Result<()> {
    let (index, shown) = (bytes.len() / dtype.size(), word.chars().take(40).collect::<String>());
    let digits = word.trim_start_matches('@').replace('_', "");
    // In Verilog `0x` is a zero and an unknown digit. It is a prefix only before a whole word.
    let prefixed = digits.len() == 2 + 2 * dtype.size()
        && digits.get(..2).is_some_and(|p| p.eq_ignore_ascii_case("0x"));
    let digits = if prefixed { &digits[2..] } else { &digits };
    let Ok(value) = u64::from_str_radix(digits, 16) else {
        if digits.contains(['x', 'X', 'z', 'Z']) {
            bail!(
                "word {index} is `{shown}`: it has unknown (x or z) bits, so the design never \
                 drove it"
            );
        }
        bail!("`{shown}` is not a hexadecimal word");
    };
    if word.starts_with('@') {
        if value != index as u64 {
            bail!("`{shown}` jumps from word {index}; dump the memory in order, from address 0");
        }
        return Ok(());
    }
    if u128::from(value) >> (8 * dtype.size()) != 0 {
        bail!(
            "`{shown}` has more bits than {dtype}; dump a memory of that width, or change `dtype`"
        );
    }
    bytes.extend(&value.to_le_bytes()[..dtype.size()]);
    Ok(())
}
