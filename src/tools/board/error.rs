//! Why a call failed, for the page to show.

use super::replies::Words;

#[derive(Debug)]
pub struct CallError(pub Words);

impl CallError {
    pub fn new(english: impl ToString) -> Self {
        Self(Words { en: english.to_string(), zh: None })
    }

    pub fn or_in_chinese(self, chinese: impl Into<String>) -> Self {
        Self(Words { zh: Some(chinese.into()), ..self.0 })
    }
}

/// Turns an error into one that also has the text that `chinese` gives it.
pub fn translated<E: ToString>(chinese: fn(&E) -> String) -> impl Fn(E) -> CallError {
    move |error| CallError(Words { en: error.to_string(), zh: Some(chinese(&error)) })
}

impl<E: std::error::Error> From<E> for CallError {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
