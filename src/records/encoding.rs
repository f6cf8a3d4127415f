//! Finds a text's encoding: UTF-8, UTF-16, GBK or Big5.

use std::io::{self, BufRead, Read};

use encoding_rs::{BIG5, Decoder, Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use super::{AnyRecord, Fault, with_record};

type Games = Vec<Result<AnyRecord, Fault>>;

/// The games that `read` finds in `bytes`, in the encoding under which the most moves are legal. Where the
/// moves do not tell, the encoding whose commonest characters the text uses wins.
pub fn best_reading(bytes: &[u8], read: impl Fn(&str) -> Games) -> Games {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return read(text);
    }
    let progress = |game: &Result<AnyRecord, Fault>| match game {
        Ok(any) => 2 + with_record!(any, record => record.main_line.nodes.len()),
        Err(Fault::Move { number, .. }) => number - 1,
        Err(_) => 0,
    };
    let readings = [UTF_8, BIG5, GB18030].map(|encoding| {
        let text = encoding.decode_without_bom_handling(bytes).0;
        let games = read(&text);
        (
            (
                games.iter().map(progress).sum::<usize>(),
                !games.is_empty(),
                plausibility(encoding, bytes, &text),
            ),
            games,
        )
    });
    readings.into_iter().max_by_key(|reading| reading.0).map(|reading| reading.1).unwrap_or_default()
}

/// Bytes that form common characters under `encoding`, less a penalty for those that form none.
fn plausibility(encoding: &'static Encoding, mut bytes: &[u8], text: &str) -> isize {
    let broken = text.matches(char::REPLACEMENT_CHARACTER).count() as isize;
    if encoding == UTF_8 {
        return 3 * (text.chars().filter(|c| c.len_utf8() == 3).count() as isize - broken) - 8 * broken;
    }
    let mut common = 0;
    while let [lead, trail, ..] = *bytes {
        common += isize::from(match encoding == BIG5 {
            true => matches!(lead, 0xa1..=0xa2 | 0xa4..=0xc6),
            false => matches!(lead, 0xa1 | 0xa3 | 0xb0..=0xd7) && trail >= 0xa1,
        });
        bytes = &bytes[1 + usize::from(!lead.is_ascii())..];
    }
    2 * common - 8 * broken
}

/// The byte order, if `head` starts UTF-16 text: by its mark, or by where its spaces and line ends have
/// their zero byte.
pub fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(head) {
        return Some(encoding).filter(|&encoding| encoding != UTF_8);
    }
    let units = head[..head.len().min(1024)].as_chunks::<2>().0;
    let is_text = |order: fn([u8; 2]) -> u16| {
        let ascii = || units.iter().map(move |&unit| order(unit)).filter(|&unit| unit < 128);
        8 * ascii().count() > units.len()
            && ascii().all(|unit| unit >= 32 || (unit as u8).is_ascii_whitespace())
    };
    if is_text(u16::from_le_bytes) { Some(UTF_16LE) } else { is_text(u16::from_be_bytes).then_some(UTF_16BE) }
}

/// Text in another encoding, read as UTF-8.
pub struct Transcoded<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    ready: io::Cursor<String>,
}

impl<R: BufRead> Transcoded<R> {
    pub fn new(input: R, encoding: &'static Encoding) -> Self {
        Self { input, decoder: Some(encoding.new_decoder_with_bom_removal()), ready: io::Cursor::default() }
    }
}

impl<R: BufRead> Read for Transcoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.decoder
            && self.ready.fill_buf()?.is_empty()
        {
            let bytes = self.input.fill_buf()?;
            let (mut text, is_last) = (String::with_capacity(2 * bytes.len() + 16), bytes.is_empty());
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, is_last);
            self.input.consume(used);
            self.ready = io::Cursor::new(text);
            self.decoder.take_if(|_| is_last);
        }
        self.ready.read(buffer)
    }
}
