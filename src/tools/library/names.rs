//! Names in the form in which they are compared.

use crate::game::narrow;

/// `text` in lower case and simplified characters, without spaces.
///
/// Each character is converted alone. By whole words, a part of a name might come out unlike the name.
pub fn folded(text: &str) -> String {
    let mut folded = String::new();
    for sign in text.chars().map(narrow).filter(|sign| !sign.is_whitespace()) {
        if sign.is_ascii() {
            folded.push(sign.to_ascii_lowercase());
        } else {
            folded += &hanconv::t2s(sign.encode_utf8(&mut [0; 4])).to_lowercase();
        }
    }
    folded
}
