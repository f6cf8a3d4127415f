//! Game records and opening books.

pub mod book;
