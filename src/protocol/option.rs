//! Options: how they are listed, and how their values are read.

use std::num::{IntErrorKind, ParseIntError};

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Check {
        default: bool,
    },
    Spin {
        default: u32,
        min: u32,
        max: u32,
    },
    /// The choices, the default first: uci2wb does not pass a default on, so XBoard sets the first choice.
    Combo(&'static [&'static str]),
    Text,
    Button,
}

/// An option as the engine lists it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    /// Its name in UCI, unless only UCCI lists it.
    pub uci_name: Option<&'static str>,
    /// Its name in UCCI, where names are one word.
    pub ucci_name: &'static str,
    pub kind: OptionKind,
    /// Whether it needs threads or files, which WebAssembly lacks.
    pub is_native_only: bool,
}

impl OptionSpec {
    /// An option of both protocols. No name or choice may contain `name`, `type` or `default`, on which TCHESS
    /// splits the line.
    pub const fn new(uci_name: &'static str, ucci_name: &'static str, kind: OptionKind) -> Self {
        Self { uci_name: Some(uci_name), ucci_name, kind, is_native_only: false }
    }

    /// An option that only UCCI lists.
    pub const fn ucci(ucci_name: &'static str, kind: OptionKind) -> Self {
        Self { uci_name: None, ucci_name, kind, is_native_only: false }
    }

    pub const fn native_only(self) -> Self {
        Self { is_native_only: true, ..self }
    }

    /// Whether `name` is either of its names, whatever the case, spaces and underscores.
    pub fn is_named(&self, name: &str) -> bool {
        let letters = |text: &str| text.to_lowercase().replace(|c: char| c.is_whitespace() || c == '_', "");
        self.uci_name.into_iter().chain([self.ucci_name]).any(|own| letters(own) == letters(name))
    }
}

/// A value that does not suit its option.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{found:?} is not {expected}")]
pub struct ValueError {
    found: String,
    expected: String,
}

/// The value of an [`OptionKind::Check`].
pub fn parse_check(text: &str) -> Result<bool, ValueError> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "on" | "1" => Ok(true),
        "false" | "off" | "0" => Ok(false),
        _ => Err(ValueError { found: text.to_owned(), expected: "true or false".to_owned() }),
    }
}

/// The value of an [`OptionKind::Spin`], and whether the number was out of range and has been moved to the nearest.
pub fn parse_spin(min: u32, max: u32, text: &str) -> Result<(u32, bool), ValueError> {
    let number = text.parse().or_else(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => Ok(i64::MAX),
        IntErrorKind::NegOverflow => Ok(i64::MIN),
        _ => Err(ValueError {
            found: text.to_owned(),
            expected: format!("a whole number from {min} to {max}"),
        }),
    })?;
    let nearest = number.clamp(min.into(), max.into());
    Ok((nearest as u32, nearest != number))
}

/// The index of the choice of an [`OptionKind::Combo`].
pub fn parse_combo(choices: &[&str], text: &str) -> Result<usize, ValueError> {
    let index = choices.iter().position(|choice| choice.eq_ignore_ascii_case(text));
    index.ok_or_else(|| ValueError {
        found: text.to_owned(),
        expected: format!("one of {}", choices.join(", ")),
    })
}

/// The value of an [`OptionKind::Text`].
pub fn parse_text(text: &str) -> &str {
    if text.eq_ignore_ascii_case("<empty>") { "" } else { text }
}
