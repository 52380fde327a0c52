//! The hexadecimal text of Verilog's `$readmemh` and `$writememh`.

use std::io::{self, Write};

use crate::error::bail;
use crate::num::Int;
use crate::{DType, Error, Result, Tensor};

pub(crate) const EXTENSIONS: &[&str] = &["memh", "mem", "hex", "txt"];

/// One word a line, each of `width` little-endian bytes.
pub(crate) fn write(
    sink: &mut (impl Write + ?Sized),
    bytes: &[u8],
    width: usize,
) -> io::Result<()> {
    const DIGITS: &[u8] = b"0123456789abcdef";
    let mut line = Vec::new();
    for word in bytes.chunks(width) {
        line.clear();
        let nibbles = word.iter().rev().flat_map(|byte| [byte >> 4, byte & 15]);
        line.extend(nibbles.map(|nibble| DIGITS[usize::from(nibble)]).chain([b'\n']));
        sink.write_all(&line)?;
    }
    Ok(())
}

/// Each word and comment, with its line. A word loses a comma that follows it.
fn tokens(mut rest: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut line = 1;
    let line_ends = |text: &str| text.matches(['\n', '\r']).count() - text.matches("\r\n").count();
    let next = move || {
        let start = rest.trim_start();
        line += line_ends(&rest[..rest.len() - start.len()]);
        let first = start.chars().next()?.len_utf8();
        let end = if start.starts_with("//") {
            start.find(['\n', '\r'])
        } else if let Some(comment) = start.strip_prefix("/*") {
            comment.find("*/").map(|end| end + 4)
        } else {
            start[first..].find(|c: char| c.is_whitespace() || c == '/').map(|end| first + end)
        };
        let token;
        (token, rest) = start.split_at(end.unwrap_or(start.len()));
        let found = (token.strip_suffix(',').unwrap_or(token), line);
        line += line_ends(token);
        Some(found)
    };
    std::iter::from_fn(next).filter(|(token, _)| !token.is_empty())
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|(token, _)| token).filter(|token| !is_comment(token))
}

fn after_0x(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")).filter(|rest| !rest.is_empty())
}

fn values(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| !word.starts_with('@'))
}

/// How many elements a dump has.
pub(crate) fn count(text: &str) -> usize {
    values(text).count()
}

/// Reads each word as the bits of one element.
pub(crate) fn read(text: &str, dtype: DType) -> Result<Tensor> {
    let bytes = read_bytes(text, |_| dtype)?;
    Tensor::from_bytes(dtype, &[bytes.len() / dtype.size()], &bytes)
}

/// The same where each of the [`count`] elements has a type of its own.
pub(crate) fn read_mixed(text: &str, types: &[DType]) -> Result<Vec<f64>> {
    let bytes = read_bytes(text, |index| types.get(index).copied().unwrap_or(DType::I8))?;
    let (mut rest, mut values) = (&bytes[..], Vec::new());
    for alike in types.chunk_by(|a, b| a == b) {
        let own;
        (own, rest) = rest.split_at(alike.len() * alike[0].size());
        values.extend(Tensor::from_bytes(alike[0], &[alike.len()], own)?.values());
    }
    Ok(values)
}

fn read_bytes(text: &str, type_of: impl Fn(usize) -> DType) -> Result<Vec<u8>> {
    // In Verilog `0x` is a zero and an unknown digit. It is C's prefix before a whole word, or if
    // every word has it and they are not all as long as a simulator would write them.
    let from_c = values(text).all(|word| after_0x(word).is_some())
        && values(text).enumerate().any(|(index, word)| word.len() != 2 * type_of(index).size());
    let (mut bytes, mut index) = (Vec::new(), 0);
    for (token, line) in tokens(text) {
        if token.strip_prefix("/*").is_some_and(|comment| !comment.ends_with("*/")) {
            return Err(Error::new("a comment is not closed").at_line(line));
        }
        if !is_comment(token) {
            read_word(token, index, type_of(index), from_c, &mut bytes)
                .map_err(|error| error.at_line(line))?;
            index += usize::from(!token.starts_with('@'));
        }
    }
    if bytes.is_empty() {
        bail!("the dump has no words; did the test bench stop before it wrote them?");
    }
    Ok(bytes)
}

/// Whether `text` is also a list of decimal numbers, with other values. The comments that
/// simulators write, of an address or of the format, rule that out.
pub(crate) fn could_be_decimal(text: &str) -> bool {
    let marks_dump = |comment: &str| {
        let address = after_0x(comment.trim_start_matches(['/', ' ']).trim_end());
        address.is_some_and(|it| u64::from_str_radix(it, 16).is_ok())
            || comment.contains("format=hex")
    };
    let mut numbers = words(text).map(|word| word.parse::<i64>().ok());
    let differs = numbers.try_fold(false, |differs, n| Some(differs | !(0..10).contains(&n?)));
    differs == Some(true) && !tokens(text).any(|(token, _)| marks_dump(token))
}

fn read_word(
    word: &str,
    index: usize,
    dtype: DType,
    from_c: bool,
    bytes: &mut Vec<u8>,
) -> Result<()> {
    let shown = &word[..word.floor_char_boundary(40)];
    let digits = word.trim_start_matches('@').replace('_', "");
    let unprefixed = after_0x(&digits).filter(|rest| from_c || rest.len() == 2 * dtype.size());
    let digits = unprefixed.unwrap_or(&digits);
    let Ok(value) = u64::from_str_radix(digits, 16) else {
        let unknown = |c: char| "xXzZ".contains(c);
        if !digits.contains(unknown) || !digits.chars().all(|c| c.is_ascii_hexdigit() || unknown(c))
        {
            bail!("`{shown}` is not a hexadecimal word");
        }
        let or_prefix = match after_0x(digits) {
            Some(_) => "; if `0x` is a prefix, drop it, or pad the word to its full width",
            None => "",
        };
        bail!(
            "word {index} is `{shown}`: it has unknown (x or z) bits, so the design never drove \
             it{or_prefix}"
        );
    };
    if word.starts_with('@') {
        if value != index as u64 {
            bail!("`{shown}` jumps from word {index}; dump the memory in order, from address 0");
        }
        return Ok(());
    }
    // A negative number may be extended to a word of 16, 32 or 64 bits.
    let extended = |min: i64| {
        matches!(digits.len(), 4 | 8 | 16)
            && (min..0).contains(&(value as i64).wrap_to(4 * digits.len() as u32))
    };
    if u128::from(value) >> (8 * dtype.size()) != 0
        && !dtype.limits().is_some_and(|it| extended(it.min))
    {
        bail!(
            "`{shown}` has more bits than {dtype}; dump a memory of that width, or change `dtype`"
        );
    }
    bytes.extend(&value.to_le_bytes()[..dtype.size()]);
    Ok(())
}
