//! A bound on how deep YAML's brackets nest, found before the text is parsed.
//!
//! The parser's time grows with the square of that depth, and it reads everything before the
//! depth can be counted. Only the parser knows whether a bracket opens a list or stands in a
//! string, so each is taken to open one. All such readings are followed at once, and one is given
//! up when its brackets close or it stops being YAML. The true reading is always among them.

/// Where a reading stands, inside brackets.
#[derive(Clone, Copy)]
enum Within {
    Gap,
    /// After a quoted scalar or a closing bracket, where no value can start.
    After,
    Plain,
    /// An anchor or a tag.
    Property,
    Single,
    Double,
    Escape,
    Comment,
}
use Within::*;

const ALL: [Within; 8] = [Gap, After, Plain, Property, Single, Double, Escape, Comment];

/// The offset of the first bracket that may be more than `limit` deep.
pub(super) fn deeper_than(limit: usize, text: &str) -> Option<usize> {
    let blank = |c: char| " \t\n\r\u{85}\u{2028}\u{2029}".contains(c);
    // The deepest reading that stands in each place; 0 for none.
    let mut depths = [0; ALL.len()];
    for (at, c) in text.char_indices() {
        let opens = matches!(c, '[' | '{');
        if !opens && depths == [0; ALL.len()] {
            continue;
        }
        let mut next = [0; ALL.len()];
        next[Gap as usize] = opens.into();
        for (within, depth) in ALL.into_iter().zip(depths).filter(|reading| reading.1 > 0) {
            let (within, depth) = match (within, c) {
                (Single, '\'') | (Double, '"') => (After, depth),
                (Double, '\\') => (Escape, depth),
                (Double | Escape, _) => (Double, depth),
                (Comment, _) if blank(c) && !matches!(c, ' ' | '\t') => (Gap, depth),
                (Single | Comment, _) => (within, depth),
                (After | Plain, '[' | '{') => continue,
                (_, '[' | '{') => (Gap, depth + 1),
                (Gap | After | Plain, ']' | '}') => (After, depth - 1),
                (_, ',') | (Gap | After, ':' | '?') => (Gap, depth),
                (Plain, ':')
                    if text[at + 1..].starts_with(|c| blank(c) || c == '[' || c == '{') =>
                {
                    (Gap, depth)
                }
                (Plain, '#') if text[..at].ends_with(blank) => (Comment, depth),
                (Gap | Property, _) if blank(c) => (Gap, depth),
                (Gap | After, '#') => (Comment, depth),
                (Gap | After, '\'') => (Single, depth),
                (Gap, '"') => (Double, depth),
                (Gap, '&' | '!') | (Property, _) => (Property, depth),
                (Gap | Plain, _) => (Plain, depth),
                (After, _) if blank(c) => (After, depth),
                (After, _) => continue,
            };
            next[within as usize] = depth.max(next[within as usize]);
        }
        if next[Gap as usize] > limit {
            return Some(at);
        }
        depths = next;
    }
    None
}
