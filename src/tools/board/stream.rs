//! The answer to a call: lines of JSON, sent as they come. When the page stops reading, the search stops.

use std::convert::Infallible;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use hyper::body::{Body, Bytes, Frame};
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use crate::search::Control;

/// The end that a call writes to. Dropping it ends the answer.
pub struct Reply {
    sender: UnboundedSender<Bytes>,
    /// Stopped once nobody is reading.
    pub control: Arc<Control>,
}

/// The end that the connection reads, and drops when it closes.
pub struct Lines {
    receiver: UnboundedReceiver<Bytes>,
    control: Arc<Control>,
    held_open: Option<Reply>,
}

pub fn channel() -> (Reply, Lines) {
    let ((sender, receiver), control) = (unbounded_channel(), Arc::<Control>::default());
    (Reply { sender, control: Arc::clone(&control) }, Lines { receiver, control, held_open: None })
}

/// An answer that lasts as long as the server, by which a page notices its end without polling.
pub fn endless() -> Lines {
    let (reply, mut lines) = channel();
    reply.send(&());
    lines.held_open = Some(reply);
    lines
}

impl Reply {
    pub fn send(&self, line: &impl Serialize) {
        match serde_json::to_string(line) {
            // If the page has gone, `control` says so.
            Ok(json) => drop(self.sender.send((json + "\n").into())),
            Err(error) => log::error!("a reply cannot be written as JSON: {error}"),
        }
    }
}

impl Body for Lines {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        self.receiver.poll_recv(context).map(|line| line.map(|line| Ok(Frame::data(line))))
    }
}

impl Drop for Lines {
    fn drop(&mut self) {
        self.control.stop();
    }
}
