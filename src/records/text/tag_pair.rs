//! PGN's `[Name "value"]`, as loosely as files write it.

use super::labels;
use super::tokens::is_quote;

pub struct TagPair {
    pub name: String,
    pub value: String,
    pub is_closed: bool,
}

/// The tag that `line` starts with, and the rest of the line.
pub fn read(line: &str) -> Option<(TagPair, &str)> {
    let inside = line.strip_prefix(['[', '［'])?.trim_start();
    let (name, after) = inside.split_at(inside.find(|c: char| c.is_whitespace() || "\"“[]%".contains(c))?);
    let tag = |value, is_closed| TagPair { name: name.to_owned(), value, is_closed };
    let mut signs = after.trim_start().chars();
    let Some(opener) = signs.next().filter(|&sign| is_quote(sign) && !name.is_empty()) else {
        let (value, rest) = labels::tag_named(name).and_then(|_| after.split_once([']', '］']))?;
        return Some((tag(value.trim().to_owned(), true), rest));
    };
    let mut value = String::new();
    while let Some(sign) = signs.next() {
        let after = signs.as_str();
        match sign {
            // A path may end in a backslash that escapes nothing.
            '\\' if after.starts_with(['"', '\\']) && after != "\"]" => value.extend(signs.next()),
            // Real files leave quotes inside a value unescaped, so only a quote before `]` ends it.
            _ if is_quote(sign) && (sign == '"' || opener != '"' || after == "]") => {
                match after.trim_start_matches([' ', '\t']).strip_prefix([']', '］']) {
                    Some(rest) => return Some((tag(value, true), rest)),
                    None => value.push(sign),
                }
            }
            _ => value.push(sign),
        }
    }
    let value = value.trim_end_matches(']').trim_end_matches(is_quote).to_owned();
    Some((tag(value, false), ""))
}
