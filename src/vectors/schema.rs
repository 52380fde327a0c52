//! The JSON Schema of vector files, built from the types and key lists that the reader uses.

use serde_json::{Map, Value, json};

use super::{CASE_KEYS, FILE_KEYS, VERSION, tensor};
use crate::DType;
use crate::ops::{Op, Param, ParamType};

/// An object with these keys alone.
fn object<'a>(properties: impl IntoIterator<Item = (&'a str, Value)>, required: &[&str]) -> Value {
    let properties: Map<_, _> =
        properties.into_iter().map(|(key, schema)| (key.to_owned(), schema)).collect();
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "patternProperties": {"^<<$": {}},
        "additionalProperties": false,
    })
}

/// An object that may also have the user's own keys, which start with `x-`.
///
/// Taking both as arrays makes a key without a schema a compile error.
fn keyed<const N: usize>(keys: [&str; N], schemas: [Value; N], required: &[&str]) -> Value {
    let mut schema = object(keys.into_iter().zip(schemas), required);
    schema["patternProperties"]["^x-"] = json!({});
    schema
}

fn number(dtype: DType) -> Value {
    // Some YAML readers take `0x7f` or `1e-3` for a string.
    let text = json!({"type": "string", "pattern": "^[-+]?([0-9.]|[iI][nN][fF]|[nN][aA][nN])"});
    let value = match dtype.limits() {
        Some(limits) => json!({"type": "integer", "minimum": limits.min, "maximum": limits.max}),
        None => json!({"type": "number"}),
    };
    json!({"anyOf": [value, text]})
}

fn param(param: &Param) -> Value {
    let tensor = json!({"$ref": "#/definitions/tensor"});
    let mut schema = match param.kind {
        ParamType::Word(words) => json!({"enum": words.concat()}),
        ParamType::Flag => json!({"type": "boolean"}),
        ParamType::Path => json!({"type": "string"}),
        ParamType::Number(dtype) => json!({"anyOf": [number(dtype), tensor]}),
        ParamType::Level(_) => json!({"anyOf": [number(DType::I32), tensor]}),
        ParamType::PerChannel(_)
        | ParamType::Multiplier
        | ParamType::Scale
        | ParamType::List(_) => {
            let mut one = number(param.kind.dtype().unwrap_or(DType::F64));
            if matches!(param.kind, ParamType::Multiplier) {
                one["anyOf"][0]["minimum"] = i32::MIN.into();
            }
            json!({"anyOf": [one, {"type": "array", "items": one}, tensor]})
        }
    };
    schema["description"] = param.help.into();
    schema
}

/// What a case must look like if it names `op`.
fn rule(op: &Op) -> Value {
    let tensor = json!({"$ref": "#/definitions/tensor"});
    let tensors = |names: &[&'static str], required: &[&str]| match names {
        [] => json!({"type": "object", "additionalProperties": tensor}),
        _ => object(names.iter().map(|&name| (name, tensor.clone())), required),
    };
    let mut semantics =
        json!({"enum": op.semantics_names().map(|(name, _)| name).collect::<Vec<_>>()});
    if op.semantics()[0].design().is_some() {
        let file = json!({"type": "string", "pattern": r"\.semantics\.ya?ml$"});
        semantics = json!({"anyOf": [semantics, file]});
    }
    json!({
        "if": {"properties": {"op": {"const": op.name}}, "required": ["op"]},
        "then": {"properties": {
            "semantics": semantics,
            "agree_with": {"anyOf": [{"type": "array", "items": semantics}, semantics]},
            "params": object(op.params.iter().map(|p| (p.name, param(p))), &[]),
            "inputs": tensors(op.inputs, op.inputs),
            "expected": tensors(op.outputs, &[]),
        }},
    })
}

pub(crate) fn schema() -> Value {
    let about = |text: &str| json!({"description": text});
    let text = |text: &str| json!({"type": "string", "description": text});
    let any = number(DType::F64);
    let mut tensor = keyed(
        tensor::KEYS,
        [
            json!({"enum": DType::NAMES.iter().flat_map(|&(_, own, numpy)| [own, numpy]).collect::<Vec<_>>()}),
            json!({"type": "array", "items": {"type": "integer", "minimum": 0}}),
            about("The elements, flat or nested."),
            text("An .npy, .npz, .bin or .memh file, relative to this one."),
            text("The array's name in an .npz file."),
            keyed(
                ["seed", "min", "max"],
                [json!({"type": "integer", "minimum": 0}), any.clone(), any.clone()],
                &["seed"],
            ),
            keyed(["from", "to"], [any.clone(), any], &["from", "to"]),
        ],
        &[],
    );
    tensor["oneOf"] =
        ["data", "file", "random", "range"].map(|key| json!({"required": [key]})).into();

    let mut case = keyed(
        CASE_KEYS,
        [
            json!({"type": ["string", "number"], "description": "Unique within the file."}),
            json!({"enum": Op::all().map(|op| op.name).collect::<Vec<_>>()}),
            about("Whose arithmetic is the reference. The default is the hardware's."),
            about("The op's parameters."),
            about("The input tensors, by name."),
            json!({"minProperties": 1, "description": "The output tensors that the reference must give."}),
            about("Other semantics that must give the same bits."),
            json!({"type": "integer", "minimum": 0, "description": "Steps allowed in agree_with, and nowhere else."}),
            text("Free text."),
        ],
        &["name", "op"],
    );
    case["allOf"] = Op::all().map(rule).collect();

    let mut file = keyed(
        FILE_KEYS,
        [
            json!({"const": VERSION as u64}),
            json!({"type": "array", "minItems": 1, "items": case}),
            text("Free text, such as where the expected values came from."),
            about("How `qdmsim gen` made the file."),
        ],
        &["version", "cases"],
    );
    file["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    file["title"] = "qdmsim vector file".into();
    file["definitions"] = json!({"tensor": tensor});
    file
}
