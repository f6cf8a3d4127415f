//! The engine as a WebAssembly module. The JavaScript files beside this one make the npm package.
//!
//! The reader and the session take turns on one thread. [`serve`] is the session and never returns before `quit`, but
//! it suspends itself often, and then JavaScript may call [`receive`], which is the reader.

use std::cell::RefCell;
use std::io::{self, Write};
use std::sync::Arc;

use crossbeam_channel::TryRecvError;

use super::commands;
use super::output::Output;
use super::reader::Reader;
use super::settings::Settings;
use crate::platform::runtime::Signal;

#[link(wasm_import_module = "wuxiang")]
unsafe extern "C" {
    /// Gives the host whole lines of UTF-8.
    fn write_output(text: *const u8, length: usize);
    /// Has the host copy the text that it announced to [`receive`].
    fn read_input(buffer: *mut u8);
}

thread_local! {
    /// `None` before [`serve`] and after `quit`.
    static READER: RefCell<Option<Reader>> = const { RefCell::new(None) };
}

struct Host;

impl Write for Host {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        // SAFETY: the host only reads these bytes, and only during the call.
        unsafe { write_output(text.as_ptr(), text.len()) };
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Runs the session until `quit`. `seed` varies the book moves and the handicap's choices.
// SAFETY: nothing else in the module has this name.
#[unsafe(export_name = "wuxiang_serve")]
extern "C" fn serve(seed: u32) {
    fastrand::seed(seed.into());
    let (output, (sender, receiver)) = (Arc::new(Output::new(Host)), crossbeam_channel::unbounded());
    let settings = match Settings::new(None) {
        Ok(settings) => settings,
        Err(error) => return output.error(error),
    };
    READER.set(Some(Reader::new(sender, Arc::clone(&output))));
    let next = || loop {
        match receiver.try_recv() {
            Err(TryRecvError::Empty) => Signal.wait_while(|| receiver.is_empty()),
            received => break received.ok(),
        }
    };
    commands::run(settings, std::iter::from_fn(next), &output);
}

/// Reads `length` bytes of commands from the host.
// SAFETY: nothing else in the module has this name.
#[unsafe(export_name = "wuxiang_receive")]
extern "C" fn receive(length: usize) {
    let mut text = vec![0; length];
    // SAFETY: the host writes the `length` bytes that it announced, and only during the call.
    unsafe { read_input(text.as_mut_ptr()) };
    READER.with_borrow_mut(|reader| drop(reader.take_if(|reader| reader.read(&text[..]).is_break())));
}

/// Reserves `length` bytes for good, in which the host keeps the stack while the session is suspended.
// SAFETY: nothing else in the module has this name.
#[unsafe(export_name = "wuxiang_reserve")]
extern "C" fn reserve(length: usize) -> *mut u64 {
    vec![0; length.div_ceil(size_of::<u64>())].leak().as_mut_ptr()
}
