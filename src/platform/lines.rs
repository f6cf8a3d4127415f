//! Reads UTF-8 lines that end in LF, CRLF or a lone CR, in bounded memory.

use std::io::{self, BufRead};

/// A line without its end or a byte-order mark. Invalid bytes become U+FFFD.
pub struct Line {
    pub text: String,
    /// Whether it was over the limit, and the rest was dropped.
    pub is_cut: bool,
}

/// The lines of `input`, each given as soon as its end has been read.
pub fn lines(mut input: impl BufRead, max_bytes: usize) -> impl Iterator<Item = io::Result<Line>> {
    // After a CR, an LF belongs to the same line end.
    let mut after_cr = false;
    std::iter::from_fn(move || {
        let (mut line, mut is_cut, mut is_ended) = (Vec::new(), false, false);
        while !is_ended {
            let bytes = match input.fill_buf() {
                Ok([]) if line.is_empty() => return None,
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Some(Err(error)),
            };
            if std::mem::take(&mut after_cr) && bytes[0] == b'\n' {
                input.consume(1);
                continue;
            }
            let length = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(bytes.len());
            is_cut |= line.len() + length > max_bytes;
            line.extend_from_slice(&bytes[..length.min(max_bytes - line.len())]);
            (is_ended, after_cr) = (length < bytes.len(), bytes.get(length) == Some(&b'\r'));
            input.consume(length + usize::from(is_ended));
        }
        Some(Ok(Line { text: String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into(), is_cut }))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_line_end_counts_once_wherever_the_buffer_is_cut() {
        for capacity in 1..8 {
            let input = std::io::BufReader::with_capacity(capacity, &b"a\r\n\r\nbbb\rtoo long\n\nc"[..]);
            let lines =
                super::lines(input, 3).flatten().map(|line| line.text + ["|", "+"][line.is_cut as usize]);
            assert_eq!(lines.collect::<String>(), "a||bbb|too+|c|");
        }
    }
}
