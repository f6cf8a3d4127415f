//! What goes down the channel from the reader to the search thread.

use std::sync::Arc;

use super::search_job::SearchJob;
use crate::protocol::Command;

/// What the session is asked to do.
pub enum Message {
    Command(Command),
    Search(Arc<SearchJob>),
    /// Report a line that was rejected. If it was to set the position, the old one is void too.
    Rejected {
        error: String,
        voids_position: bool,
    },
}
