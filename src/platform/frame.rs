//! The frame round all our binary data: a magic word, a version, a length and a checksum.

#[cfg(feature = "tools")]
use std::io::{self, Read};

const HEADER_BYTES: usize = 14;

/// One kind of binary data.
pub struct Format {
    pub magic: [u8; 4],
    pub version: u16,
    /// What errors call it.
    pub name: &'static str,
}

/// Why a frame could not be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each variant's message describes it")]
pub enum FrameError {
    #[error("this is not a wuxiang {0}")]
    Foreign(&'static str),
    #[error("the {name} has format version {found}, and this release reads version {known}")]
    Version { name: &'static str, found: u16, known: u16 },
    #[error("the {0} is cut short")]
    Truncated(&'static str),
    #[error("the {0} is damaged: its checksum is wrong")]
    Damaged(&'static str),
}

impl Format {
    pub fn encode(&self, body: &[u8]) -> Vec<u8> {
        let (length, checksum) = (body.len() as u32, crc32fast::hash(body));
        [&self.magic[..], &self.version.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes(), body]
            .concat()
    }

    /// The body of the frame that `bytes` start with.
    pub fn open<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], FrameError> {
        if self.magic.iter().zip(bytes).any(|(expected, found)| expected != found) {
            return Err(FrameError::Foreign(self.name));
        }
        let (header, rest) =
            bytes.split_first_chunk::<HEADER_BYTES>().ok_or(FrameError::Truncated(self.name))?;
        let number =
            |at: usize| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]]);
        let (version, length, checksum) = (number(4) as u16, number(6), number(10));
        if version != self.version {
            return Err(FrameError::Version { name: self.name, found: version, known: self.version });
        }
        let body = rest.get(..length as usize).ok_or(FrameError::Truncated(self.name))?;
        if crc32fast::hash(body) != checksum {
            return Err(FrameError::Damaged(self.name));
        }
        Ok(body)
    }
}

/// Replaces `frame` by the next one of `source`, unchecked, with at most `limit` bytes of its body.
#[cfg(feature = "tools")]
pub fn read(source: &mut impl Read, frame: &mut Vec<u8>, limit: u32) -> io::Result<()> {
    frame.clear();
    source.take(HEADER_BYTES as u64).read_to_end(frame)?;
    let length = frame.get(6..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u32::from_le_bytes(bytes));
    source.take(length.min(limit).into()).read_to_end(frame).map(drop)
}

/// Removes the first `N` bytes of `body`.
pub fn take<const N: usize>(body: &mut &[u8]) -> Option<[u8; N]> {
    body.split_off(..N)?.try_into().ok()
}

/// Appends `text` after its length in two bytes.
pub fn put_text(body: &mut Vec<u8>, text: &str) {
    body.extend((text.len() as u16).to_le_bytes());
    body.extend(text.bytes());
}

/// Removes a text that [`put_text`] wrote.
pub fn take_text(body: &mut &[u8]) -> Option<String> {
    let length = usize::from(u16::from_le_bytes(take(body)?));
    String::from_utf8(body.split_off(..length)?.to_vec()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { magic: *b"TEST", version: 3, name: "sample" };

    #[test]
    fn every_cut_and_every_flipped_bit_is_noticed() {
        let frame = FORMAT.encode(b"body");
        assert_eq!(FORMAT.open(&frame), Ok(&b"body"[..]));
        for length in 0..frame.len() {
            assert_eq!(FORMAT.open(&frame[..length]), Err(FrameError::Truncated("sample")));
        }
        for bit in 0..8 * frame.len() {
            let mut damaged = frame.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert!(FORMAT.open(&damaged).is_err());
        }
    }
}
