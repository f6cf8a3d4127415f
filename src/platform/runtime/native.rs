//! The runtime under an operating system.

use std::io;
use std::sync::{Condvar, Mutex, PoisonError};
pub use std::thread::sleep;
pub use std::time::Instant;

use memmap2::{MmapMut, MmapRaw};

/// Whether there are threads and files.
pub const IS_NATIVE: bool = true;

/// Lets commands arrive during long work. Here the reader has a thread of its own.
#[inline(always)]
pub fn yield_now() {}

/// Wakes a thread that waits for a condition.
#[derive(Debug, Default)]
pub struct Signal {
    lock: Mutex<()>,
    condvar: Condvar,
}

impl Signal {
    /// Sleeps while `condition` holds. Whoever changes it must then call [`Signal::notify`].
    pub fn wait_while(&self, condition: impl Fn() -> bool) {
        let guard = self.lock.lock().unwrap_or_else(PoisonError::into_inner);
        drop(self.condvar.wait_while(guard, |()| condition()));
    }

    pub fn notify(&self) {
        // Holding the lock keeps the signal from falling between a sleeper's test and its sleep.
        let _guard = self.lock.lock();
        self.condvar.notify_all();
    }
}

/// Zeroed, writable bytes, aligned to 64 or more, to which no reference exists.
pub struct RawMemory(MmapRaw);

impl RawMemory {
    /// `bytes` must not be 0.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let map = MmapMut::map_anon(bytes)?;
        // Huge pages spare a table probe most of its address translation; the table works without them.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    pub fn as_ptr(&self) -> *mut u8 {
        self.0.as_mut_ptr()
    }
}
