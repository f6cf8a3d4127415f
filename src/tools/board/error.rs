//! Why a call failed, for the page to show.

use serde_json::{Value, json};

/// A cause in English, and in Chinese if it has been put into Chinese.
#[derive(Debug)]
pub struct CallError {
    english: String,
    chinese: Option<String>,
}

impl CallError {
    pub fn new(english: impl ToString) -> Self {
        Self { english: english.to_string(), chinese: None }
    }

    pub fn or_in_chinese(self, chinese: impl Into<String>) -> Self {
        Self { chinese: Some(chinese.into()), ..self }
    }

    pub fn to_json(&self) -> Value {
        json!({ "error": { "en": self.english, "zh": self.chinese } })
    }
}

impl<E: std::error::Error> From<E> for CallError {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}
