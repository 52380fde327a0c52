//! All cases as one header for C99 or C++17: arrays, and a table of cases for each op.

use std::fmt::Write;

use super::{Exported, comment};
use crate::ops::{Op, ParamType};
use crate::{DType, Tensor, Warning, WarningKind};

/// The headers of standard C, and those of POSIX and the C libraries that programs often reach.
const SYSTEM_HEADERS: &str = "alloca assert complex ctype dirent dlfcn elf endian err errno error \
    fcntl features fenv float getopt glob inttypes iso646 limits link locale malloc math memory \
    newlib poll pthread regex sched search semaphore setjmp signal stdalign stdarg stdatomic stdbit \
    stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string strings tgmath threads time \
    uchar unistd values wchar wctype";

pub(super) struct CHeader {
    prefix: String,
    arrays: String,
    /// For each op, the fields of its struct and a row for each case.
    tables: Vec<(&'static Op, Vec<String>, Vec<String>)>,
}

fn c_type(dtype: DType) -> &'static str {
    match dtype {
        DType::I8 => "int8_t",
        DType::U8 => "uint8_t",
        DType::I16 => "int16_t",
        DType::U16 | DType::Bf16 => "uint16_t",
        DType::I32 => "int32_t",
        DType::U32 => "uint32_t",
        DType::F32 => "float",
        DType::F64 => "double",
    }
}

/// A literal with exactly that value. Floats are hexadecimal, which no compiler has to round.
fn literal(dtype: DType, value: f64) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    match dtype {
        DType::Bf16 => format!("{:#06x}", (value as f32).to_bits() >> 16),
        DType::I32 if value == f64::from(i32::MIN) => "INT32_MIN".into(),
        DType::U32 => format!("{value}u"),
        _ if !dtype.is_float() => dtype.format(value),
        _ if value.is_nan() => "NAN".into(),
        _ if value.is_infinite() => format!("{sign}INFINITY"),
        _ => {
            let (exponent, fraction) =
                ((value.abs().to_bits() >> 52) as i32, value.to_bits() & ((1 << 52) - 1));
            let (digits, suffix) =
                (format!("{fraction:013x}"), if dtype == DType::F32 { "f" } else { "" });
            let power = if value == 0.0 { 0 } else { exponent.max(1) - 1023 };
            format!("{sign}0x{}.{}p{power}{suffix}", exponent.min(1), digits.trim_end_matches('0'))
        }
    }
}

/// A string literal. Octal escapes have a fixed length, and leave no trigraph or comment mark.
fn string(text: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if !b"\"\\?*".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(escape).collect::<String>())
}

impl CHeader {
    pub fn new(prefix: String) -> Self {
        Self { prefix, arrays: String::new(), tables: Vec::new() }
    }

    pub fn file_name(&self) -> String {
        format!("{}.h", self.prefix)
    }

    /// A warning, if the file has the name of one of the system's.
    pub fn clash(&self) -> Option<Warning> {
        let text = format!(
            "{} hides the system's header of that name wherever its folder is on the include \
             path; rename the header, or the vector file",
            self.file_name()
        );
        let clashes = SYSTEM_HEADERS.split(' ').any(|name| name == self.prefix);
        clashes.then(|| Warning::new(WarningKind::Input, text))
    }

    fn array(&mut self, identifier: &str, tensor: &Tensor) {
        let dtype = tensor.dtype();
        // C has no empty arrays.
        let (kind, shape, size) = (c_type(dtype), tensor.shape(), tensor.len().max(1));
        self.arrays += &format!("static const {kind} {identifier}[{size}] = {{ /* {shape:?} */");
        for (index, value) in tensor.values().chain(tensor.is_empty().then_some(0.0)).enumerate() {
            let gap =
                if index % (if dtype.size() == 1 { 16 } else { 8 }) == 0 { "\n    " } else { " " };
            write!(self.arrays, "{gap}{},", literal(dtype, value))
                .expect("a string takes any text");
        }
        self.arrays += "\n};\n";
    }

    pub fn add(&mut self, case: &Exported, arrays: &[(String, &Tensor)]) {
        let (op, base) = (case.op, format!("{}_{}", self.prefix, case.number));
        self.arrays +=
            &format!("\n/* {}: {}, {} */\n", comment(case.name), op.name, comment(case.semantics));
        let find = |name: &str| arrays.iter().find(|array| array.0 == name).map(|array| array.1);
        let pointer = |name: &str| find(name).map_or("NULL".into(), |_| format!("{base}_{name}"));
        let by_value = |name: &str| {
            op.params.iter().any(|p| {
                p.name == name
                    && matches!(
                        p.kind,
                        ParamType::Number(_) | ParamType::Level(_) | ParamType::Flag
                    )
            })
        };
        for (name, tensor) in
            arrays.iter().filter(|(name, _)| op.inputs.is_empty() || !by_value(name))
        {
            self.array(&format!("{base}_{name}"), tensor);
        }
        // A model names its own tensors, so its cases share no struct.
        if op.inputs.is_empty() {
            return;
        }

        let typed = if case.sizes.is_empty() { "the inputs" } else { "x" };
        let mut fields = vec![
            ("const char *name".to_owned(), string(case.name)),
            ("const char *semantics".into(), string(case.semantics)),
            (
                format!("const char *dtype /* of {typed} */"),
                string(case.inputs[0].1.dtype().name()),
            ),
            ("size_t elements".into(), case.elements().to_string()),
            ("size_t channels".into(), case.channels.to_string()),
            (
                "size_t run /* element i is in channel i / run % channels */".into(),
                case.run.to_string(),
            ),
        ];
        fields
            .extend(case.sizes.iter().map(|(name, it)| (format!("size_t {name}"), it.to_string())));
        for name in op.inputs {
            fields.push((format!("const void *{name}"), pointer(name)));
            fields.push((
                format!("size_t {name}_elements"),
                find(name).map_or(0, Tensor::len).to_string(),
            ));
        }
        for param in op.params {
            let name = param.name;
            let value = |dtype| literal(dtype, find(name).map_or(0.0, |tensor| tensor.value(0)));
            fields.extend(match param.kind {
                ParamType::Word(_) => {
                    case.params.word(name).map(|word| (format!("const char *{name}"), string(word)))
                }
                ParamType::Flag => Some((format!("int {name}"), value(DType::U8))),
                ParamType::Number(dtype) => {
                    Some((format!("{} {name}", c_type(dtype)), value(dtype)))
                }
                ParamType::Level(of) => {
                    let absent = of(case.params.output_range()) as f64;
                    let value = literal(DType::I32, case.params.at(name, 0).unwrap_or(absent));
                    Some((format!("int32_t {name}"), value))
                }
                ParamType::PerChannel(_)
                | ParamType::Multiplier
                | ParamType::Scale
                | ParamType::List(_) => {
                    let dtype = param.kind.dtype().unwrap_or(DType::F64);
                    Some((format!("const {} *{name}", c_type(dtype)), pointer(name)))
                }
                ParamType::Path => None,
            });
        }
        if op.param("rshift").is_ok() {
            fields.extend(
                ["records", "records_without_bias"]
                    .map(|name| (format!("const uint8_t *{name}"), pointer(name))),
            );
        }
        fields.extend(op.outputs.iter().map(|name| {
            (format!("const void *expected_{name}"), pointer(&format!("expected_{name}")))
        }));

        let (declarations, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        let row = format!("    {{{}}},\n", values.join(", "));
        match self.tables.iter_mut().find(|table| table.0.name == op.name) {
            Some(table) => table.2.push(row),
            None => self.tables.push((op, declarations, vec![row])),
        }
    }

    pub fn finish(self) -> String {
        let (prefix, guard) = (&self.prefix, format!("QDMSIM_{}_H", self.prefix.to_uppercase()));
        let mut text = format!(
            "/* Test vectors exported by qdmsim. What a case does not have is NULL. */\n#ifndef {guard}\n#define {guard}\n\n"
        );
        text += "#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n";
        text += &self.arrays;
        for (op, declarations, rows) in &self.tables {
            let name = format!("{prefix}_{}_case", op.name);
            let fields: String =
                declarations.iter().map(|field| format!("    {field};\n")).collect();
            text += &format!(
                "\nstruct {name} {{\n{fields}}};\n\nenum {{ {}_COUNT = {} }};\n",
                name.to_uppercase(),
                rows.len()
            );
            text += &format!("static const struct {name} {name}s[] = {{\n{}}};\n", rows.concat());
        }
        text + "\n#endif\n"
    }
}
