//! Presents JSON as a table with one object a line, in which positions are found as in any other table.

use std::io::Read;

use crate::platform::read_fn;

/// Whether `head` starts as JSON with objects does. In PGN, a brace starts a comment and not a `"key":`.
pub fn starts(head: &str) -> bool {
    // People paste it with a code fence or a comment above.
    let is_preface =
        |line: &&str| line.trim().is_empty() || line.starts_with("```") || line.starts_with("//");
    let head = &head[head.split_inclusive('\n').take_while(is_preface).map(str::len).sum()..];
    let inside = head.trim_start_matches(|c: char| c.is_whitespace() || c == '[').strip_prefix('{');
    let key = inside.and_then(|inside| inside.trim_start().strip_prefix('"')?.split_once('"'));
    key.is_some_and(|(_, after)| after.trim_start().starts_with(':'))
}

/// Reads UTF-8 with a line end for each brace, and with no other line ends or brackets.
pub fn rows(mut input: impl Read) -> impl Read {
    read_fn(move |buffer| {
        let length = input.read(buffer)?;
        for byte in &mut buffer[..length] {
            *byte = match *byte {
                b'{' | b'}' => b'\n',
                b'[' | b']' | b'\n' | b'\r' => b' ',
                other => other,
            };
        }
        Ok(length)
    })
}
