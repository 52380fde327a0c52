//! YAML as a tree whose scalars keep their text and line.
//!
//! serde_yaml gives a scalar's text only to a caller that knows a scalar is coming, so the
//! document is walked twice: once for its outline, which also bounds what aliases expand to, and
//! once for the text.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fmt::{self, Write};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::brackets;
use crate::{Error, ErrorKind, Result, names};

/// How many values aliases may add to a document.
const MAX_EXPANSION: usize = 2_000_000;
/// How deep lists and maps may nest.
const MAX_DEPTH: usize = 64;

#[derive(Debug)]
pub(crate) struct Node<'a> {
    pub line: usize,
    pub content: NodeContent<'a>,
}

#[derive(Debug)]
pub(crate) enum NodeContent<'a> {
    Null,
    Scalar(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// No key is repeated, and merge keys have been applied. A value has its key's line.
    Map(Vec<(Cow<'a, str>, Node<'a>)>),
}

pub(crate) fn parse(text: &str) -> Result<Node<'_>> {
    // The margin is for brackets in strings. The exact depth is counted after parsing.
    if let Some(at) = brackets::deeper_than(4 * MAX_DEPTH, text) {
        let line = text[..at].split('\n').count();
        return Err(Error::new(too_deep()).of_kind(ErrorKind::Limit).at_line(line));
    }
    refuse_control_characters(text)?;
    // Tools that write several documents often end each with the line that starts the next.
    let text = text.trim_end().strip_suffix("\n---").unwrap_or(text);
    let located = |error: serde_yaml::Error| {
        if error.to_string().contains("more than one document") {
            let line = text.lines().zip(1..).filter(|(line, _)| line.starts_with("---")).last();
            return Error::new(
                "`---` starts another YAML document; list all cases under one `cases`",
            )
            .at_line(line.map(|(_, number)| number));
        }
        let line = error.location().map(|at| at.line());
        let remedy = line.and_then(|line| unseen_cause(text, line)).unwrap_or_default();
        Error::new(format_args!("invalid YAML: {error}{remedy}")).at_line(line)
    };
    // A value takes a byte at least. The second walk counts what aliases add exactly.
    let written: usize = text.lines().filter(|line| !line.starts_with('#')).map(str::len).sum();
    let mut outline = Outline { events: Vec::new(), budget: written + MAX_EXPANSION, depth: 0 };
    if let Err(error) = (&mut outline).deserialize(serde_yaml::Deserializer::from_str(text)) {
        return Err(match (outline.budget, outline.depth) {
            (0, _) => {
                Error::new(too_many()).of_kind(ErrorKind::Limit).at_line(located(error).line())
            }
            (_, depth) if depth > MAX_DEPTH => located(error).of_kind(ErrorKind::Limit),
            _ => located(error),
        });
    }

    let ends_line = |&(at, end): &(usize, &str)| end == "\n" || !text[at + 1..].starts_with('\n');
    let line_ends = text.match_indices(['\n', '\r']).filter(ends_line).map(|(at, _)| at).collect();
    let mut builder = TreeBuilder {
        text,
        line_ends,
        line: 1,
        events: outline.events.into_iter(),
        reached: 0,
        added: 0,
        fault: None,
    };
    let root = (&mut builder).deserialize(serde_yaml::Deserializer::from_str(text));
    root.map_err(|error| builder.fault.unwrap_or_else(|| located(error)))
}

/// What an editor hides, or a paste brings along, on the line of a syntax error or the one before.
fn unseen_cause(text: &str, line: usize) -> Option<&'static str> {
    text.lines().take(line).skip(line.saturating_sub(2)).find_map(|line| {
        if line.trim_start_matches(' ').starts_with('\t') {
            Some("; indent with spaces, not tabs")
        } else if line.contains('\u{a0}') {
            Some("; replace the no-break spaces (U+00A0) with plain ones")
        } else {
            line.starts_with("```").then_some("; remove the Markdown fence")
        }
    })
}

/// The parser refuses them too, but without a line.
fn refuse_control_characters(text: &str) -> Result<()> {
    let Some(at) = text.find(|c: char| c.is_control() && !"\t\n\r\u{85}".contains(c)) else {
        return Ok(());
    };
    let code = text[at..].chars().next().map_or(0, u32::from);
    let cause = format!("control character U+{code:04X}; remove it, and save the file as UTF-8");
    Err(Error::new(cause).at_line(text[..at].split('\n').count()))
}

fn too_many() -> String {
    format!(
        "aliases expand past the limit of {MAX_EXPANSION} values; keep shared lists in an npy file"
    )
}

fn too_deep() -> String {
    format!("lists and maps nest past the limit of {MAX_DEPTH} levels")
}

#[derive(Clone, Copy)]
enum Event {
    Null,
    Scalar,
    List,
    Map,
    End,
}

/// The first walk.
struct Outline {
    events: Vec<Event>,
    budget: usize,
    depth: usize,
}

impl Outline {
    fn push<E: de::Error>(&mut self, event: Event, cost: usize) -> Result<(), E> {
        self.events.push(event);
        self.depth = match event {
            Event::List | Event::Map => self.depth + 1,
            Event::End => self.depth - 1,
            _ => self.depth,
        };
        if self.depth > MAX_DEPTH {
            return Err(E::custom(too_deep()));
        }
        self.budget = self.budget.saturating_sub(cost);
        if self.budget == 0 { Err(E::custom(too_many())) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Outline {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, _: $type) -> Result<(), E> {
            self.push(Event::Scalar, 1)
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Outline {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value without a `!tag`")
    }

    visit_scalars!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.push(Event::Scalar, 1 + text.len() / 32)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.push(Event::Null, 1)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.push(Event::Null, 1)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.push(Event::List, 1)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        self.push(Event::End, 0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.push(Event::Map, 1)?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        self.push(Event::End, 0)
    }
}

/// The second walk.
struct TreeBuilder<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
    /// The line of the last scalar that was a slice of the text.
    line: usize,
    events: std::vec::IntoIter<Event>,
    /// How far into the text such scalars have reached. What an alias repeats reaches no further.
    reached: usize,
    /// How many values reached no further.
    added: usize,
    fault: Option<Error>,
}

impl<'a> TreeBuilder<'a> {
    fn fail<T, E: de::Error>(&mut self, line: usize, cause: impl fmt::Display) -> Result<T, E> {
        self.fault = Some(Error::new(&cause).at_line(line));
        Err(E::custom(cause))
    }

    /// Reads a map into `entries`, and returns its first line.
    fn read_entries<A: MapAccess<'a>>(
        &mut self,
        mut access: A,
        entries: &mut Vec<(Cow<'a, str>, Node<'a>)>,
    ) -> Result<usize, A::Error> {
        let (mut keys, mut merged, mut first_line) = (HashSet::new(), None, None);
        while let Some(Node { line, content }) = access.next_key_seed(&mut *self)? {
            first_line.get_or_insert(line);
            let NodeContent::Scalar(key) = content else {
                return self.fail(line, "a key must be a name");
            };
            if !keys.insert(key.clone()) {
                return self.fail(line, format_args!("key `{key}` is repeated; keep one"));
            }
            let value = Node { line, ..access.next_value_seed(&mut *self)? };
            if key == "<<" { merged = Some(value) } else { entries.push((key, value)) }
        }
        self.events.next();
        if let Some(merged) = merged {
            let mut taken = keys.iter().map(|key| names::fold(key)).collect();
            self.merge(merged, &mut taken, entries)?;
        }
        Ok(first_line.unwrap_or(self.line))
    }

    /// Adds the entries of merged maps whose keys are not there yet, in any spelling.
    fn merge<E: de::Error>(
        &mut self,
        merged: Node<'a>,
        taken: &mut HashSet<String>,
        entries: &mut Vec<(Cow<'a, str>, Node<'a>)>,
    ) -> Result<(), E> {
        match merged.content {
            NodeContent::Map(more) => {
                let start = entries.len();
                entries
                    .extend(more.into_iter().filter(|(key, _)| !taken.contains(&names::fold(key))));
                taken.extend(entries[start..].iter().map(|(key, _)| names::fold(key)));
            }
            NodeContent::List(maps) => {
                maps.into_iter().try_for_each(|map| self.merge(map, taken, entries))?
            }
            _ => return self.fail(merged.line, "`<<` takes a map, or a list of maps"),
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for &mut TreeBuilder<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Node<'a>, D::Error> {
        let reached = self.reached;
        let node = match self.events.next() {
            Some(Event::Scalar) => deserializer.deserialize_str(&mut *self),
            Some(Event::List) => deserializer.deserialize_seq(&mut *self),
            Some(Event::Map) => deserializer.deserialize_map(&mut *self),
            _ => deserializer
                .deserialize_ignored_any(de::IgnoredAny)
                .map(|_| Node { line: self.line, content: NodeContent::Null }),
        }?;
        self.added += usize::from(self.reached == reached);
        if self.added > MAX_EXPANSION {
            self.fault = Some(node.error(too_many()).of_kind(ErrorKind::Limit));
            return Err(de::Error::custom(too_many()));
        }
        Ok(node)
    }
}

impl<'a> Visitor<'a> for &mut TreeBuilder<'a> {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the same document again")
    }

    fn visit_borrowed_str<E: de::Error>(self, scalar: &'a str) -> Result<Node<'a>, E> {
        let offset = scalar.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        if offset <= self.text.len() {
            self.reached = self.reached.max(offset + 1);
            self.line = 1 + self.line_ends.partition_point(|&end| end < offset);
        }
        Ok(Node { line: self.line, content: NodeContent::Scalar(scalar.into()) })
    }

    fn visit_str<E: de::Error>(self, scalar: &str) -> Result<Node<'a>, E> {
        Ok(Node { line: self.line, content: NodeContent::Scalar(scalar.to_owned().into()) })
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Node<'a>, A::Error> {
        let (line, mut items) = (self.line, Vec::new());
        while let Some(item) = access.next_element_seed(&mut *self)? {
            items.push(item);
        }
        self.events.next();
        Ok(Node { line, content: NodeContent::List(items) })
    }

    fn visit_map<A: MapAccess<'a>>(self, access: A) -> Result<Node<'a>, A::Error> {
        let mut entries = Vec::new();
        let read = self.read_entries(access, &mut entries);
        // A fault inside a map that has a name is a fault of that case.
        let name =
            entries.iter().find(|entry| entry.0 == "name").and_then(|entry| entry.1.text().ok());
        self.fault = self.fault.take().map(|fault| name.into_iter().fold(fault, Error::in_case));
        Ok(Node { line: read?, content: NodeContent::Map(entries) })
    }
}

impl<'a> Node<'a> {
    pub fn error(&self, cause: impl fmt::Display) -> Error {
        Error::new(cause).at_line(self.line)
    }

    fn unexpected(&self, wanted: &str) -> Error {
        let found = match self.content {
            NodeContent::Null => "nothing",
            NodeContent::Scalar(_) => "a single value",
            NodeContent::List(_) => "a list",
            NodeContent::Map(_) => "a map",
        };
        self.error(format_args!("{wanted} is needed, but there is {found}"))
    }

    pub fn text(&self) -> Result<&str> {
        if let NodeContent::Scalar(text) = &self.content {
            Ok(text)
        } else {
            Err(self.unexpected("a single value"))
        }
    }

    /// The scalar as `read` understands it.
    pub fn read<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        read(self.text()?).map_err(|error| error.at_line(self.line))
    }

    pub fn items(&self) -> Result<&[Self]> {
        if let NodeContent::List(items) = &self.content {
            Ok(items)
        } else {
            Err(self.unexpected("a list"))
        }
    }

    /// A map's entries. Nothing counts as an empty map.
    pub fn entries(&self) -> Result<&[(Cow<'a, str>, Self)]> {
        match &self.content {
            NodeContent::Map(entries) => Ok(entries),
            NodeContent::Null => Ok(&[]),
            _ => Err(self.unexpected("a map of `key: value`")),
        }
    }

    /// Checks the number that says which format a file has, before anything that depends on it.
    pub fn check_version(&self, key: &str, newest: i128) -> Result<()> {
        self.entries()?;
        let Some(node) = self.get(key) else {
            return Err(self.error(format_args!("`{key}: {newest}` is missing")));
        };
        match node
            .read(super::scalar::integer)
            .map_err(|error| error.about(format_args!("`{key}`")))?
        {
            found if (1..=newest).contains(&found) => Ok(()),
            found => Err(node.error(format_args!(
                "`{key}` is {found}, but this qdmsim reads {newest}; correct it, or upgrade qdmsim"
            ))),
        }
    }

    /// The value of one key, whatever other keys there are.
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().ok()?.iter().find(|entry| names::same(&entry.0, key)).map(|entry| &entry.1)
    }

    /// The values of `keys`, which are all the keys that the map may have. `what` names such a
    /// key.
    pub fn fields(&self, what: &str, keys: &[&'static str]) -> Result<Vec<Slot<'_, 'a>>> {
        self.fields_but(what, keys, |_| false)
    }

    /// [`Node::fields`] for a fixed set of keys. Those that start with `x-` are the user's own, a
    /// place for anchors. That cannot hold among parameters, where `x-scale` is one.
    pub fn destructure<const N: usize>(
        &self,
        keys: [&'static str; N],
    ) -> Result<[Slot<'_, 'a>; N]> {
        let fields = self.fields_but("key", &keys, |key| key.starts_with("x-"))?;
        Ok(std::array::from_fn(|at| fields[at]))
    }

    fn fields_but(
        &self,
        what: &str,
        keys: &[&'static str],
        ignored: fn(&str) -> bool,
    ) -> Result<Vec<Slot<'_, 'a>>> {
        let mut fields: Vec<_> =
            keys.iter().map(|&key| Slot { key, node: None, parent_line: self.line }).collect();
        for (key, node) in self.entries()?.iter().filter(|entry| !ignored(&entry.0)) {
            let at = names::lookup(what, key, keys.iter().copied().zip(0..))
                .map_err(|error| error.at_line(node.line))?;
            if fields[at].node.replace(node).is_some() {
                return Err(node.error(format_args!("key `{key}` is repeated; keep one")));
            }
        }
        Ok(fields)
    }
}

/// A key that a map may have, with its value if it does.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'n, 'a> {
    pub key: &'static str,
    pub node: Option<&'n Node<'a>>,
    parent_line: usize,
}

impl<'n, 'a> Slot<'n, 'a> {
    /// Reads the value if there is one. An error names the key.
    pub fn optional<T>(self, read: impl FnOnce(&'n Node<'a>) -> Result<T>) -> Result<Option<T>> {
        let Some(node) = self.node else { return Ok(None) };
        read(node)
            .map(Some)
            .map_err(|error| error.about(format_args!("`{}`", self.key)).at_line(node.line))
    }

    pub fn required<T>(self, read: impl FnOnce(&'n Node<'a>) -> Result<T>) -> Result<T> {
        let missing =
            || Error::new(format_args!("`{}` is missing", self.key)).at_line(self.parent_line);
        self.optional(read)?.ok_or_else(missing)
    }
}

/// `text` as a YAML string: bare if no reader could take it for anything else.
pub(crate) fn quote(text: &str) -> String {
    let word = text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
    if word
        && !["true", "false", "yes", "no", "on", "off", "null"]
            .contains(&&*text.to_ascii_lowercase())
    {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            ' '..='~' => quoted.push(c),
            _ if c.is_alphanumeric() => quoted.push(c),
            _ => drop(write!(quoted, "\\U{:08x}", u32::from(c))),
        }
    }
    quoted + "\""
}

/// `items` in brackets, with `per_line` to a line after `indent` if they need more than one.
pub(crate) fn flow_list(
    items: impl IntoIterator<Item = String>,
    per_line: usize,
    indent: usize,
) -> String {
    let items: Vec<_> = items.into_iter().collect();
    if items.len() <= per_line {
        return format!("[{}]", items.join(", "));
    }
    let lines: Vec<_> =
        items.chunks(per_line).map(|line| format!("\n{:indent$}{}", "", line.join(", "))).collect();
    format!("[{}]", lines.join(","))
}
