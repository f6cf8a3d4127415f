//! The runtime in WebAssembly, which has one thread. `engine/host/wasm/runner.js` provides the imports.
//!
//! To wait, the engine suspends itself: Binaryen's Asyncify saves the stack and returns to JavaScript, which hands new
//! lines to the reader and later resumes it.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::io;
use std::time::Duration;

#[link(wasm_import_module = "wuxiang")]
unsafe extern "C" {
    /// Milliseconds on a clock that never goes back.
    safe fn now() -> f64;
    /// Suspends for so many milliseconds: if infinite, until a line has come; if 0, only if the host's turn is due.
    safe fn suspend(milliseconds: f64);
}

/// Whether there are threads and files.
pub const IS_NATIVE: bool = false;

/// A moment on the host's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    /// The present moment.
    pub fn now() -> Self {
        Self(Duration::from_micros((now() * 1e3) as u64))
    }

    /// The time since this moment.
    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}

pub fn sleep(time: Duration) {
    suspend(time.as_secs_f64() * 1e3);
}

/// Lets commands arrive during long work.
pub fn yield_now() {
    suspend(0.0);
}

/// Waits for a condition, which only a line from the host can change.
#[derive(Debug, Default)]
pub struct Signal;

impl Signal {
    pub fn wait_while(&self, condition: impl Fn() -> bool) {
        while condition() {
            suspend(f64::INFINITY);
        }
    }

    pub fn notify(&self) {}
}

/// Zeroed, writable bytes, aligned to 64 or more, to which no reference exists.
pub struct RawMemory(*mut u8, Layout);

// SAFETY: it owns its bytes, as a `Box` does.
unsafe impl Send for RawMemory {}
// SAFETY: likewise.
unsafe impl Sync for RawMemory {}

impl RawMemory {
    /// `bytes` must not be 0.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let layout = Layout::from_size_align(bytes.max(1), 64).map_err(|_| io::ErrorKind::OutOfMemory)?;
        // SAFETY: the layout's size is not 0.
        let start = unsafe { alloc_zeroed(layout) };
        if start.is_null() { Err(io::ErrorKind::OutOfMemory.into()) } else { Ok(Self(start, layout)) }
    }

    pub fn as_ptr(&self) -> *mut u8 {
        self.0
    }
}

impl Drop for RawMemory {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout.
        unsafe { dealloc(self.0, self.1) }
    }
}
