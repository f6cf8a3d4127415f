//! An SVG element, which can be written as markup or sent to a page as data.

use std::collections::BTreeMap;
use std::fmt;

use html_escape::{encode_double_quoted_attribute, encode_text};
use serde::Serialize;

/// Its name, attributes, text and children.
#[derive(Clone, Serialize)]
pub struct Shape(&'static str, BTreeMap<&'static str, String>, String, Vec<Shape>);

impl Shape {
    pub fn new(name: &'static str, class: &str) -> Self {
        Self(name, BTreeMap::new(), String::new(), Vec::new()).with("class", class)
    }

    pub fn circle(class: &str, radius: i32) -> Self {
        Self::new("circle", class).with("r", radius)
    }

    /// Text whose middle is at `(x, y)`. Word processors ignore `dominant-baseline`, but not `dy`.
    pub fn text(class: &str, (x, y): (i32, i32), text: impl ToString) -> Self {
        Self::new("text", class).with("x", x).with("y", y).with("dy", ".36em").saying(text)
    }

    pub fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.1.insert(attribute, value.to_string());
        self
    }

    pub fn saying(mut self, text: impl ToString) -> Self {
        self.2 = text.to_string();
        self
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.3.extend(children);
        self
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(name, attributes, text, children) = self;
        write!(f, "<{name}")?;
        for (attribute, value) in attributes.iter().filter(|(_, value)| !value.is_empty()) {
            write!(f, " {attribute}=\"{}\"", encode_double_quoted_attribute(value))?;
        }
        write!(f, ">{}", encode_text(text))?;
        children.iter().try_for_each(|child| child.fmt(f))?;
        write!(f, "</{name}>")
    }
}
