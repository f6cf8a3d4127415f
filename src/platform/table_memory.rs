//! Memory for hash tables: zeroed on first touch, shared between threads, and refused without a crash.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapMut, MmapRaw};

/// The system refused the memory for a table.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {megabytes} MB: {cause}")]
pub struct OutOfMemory {
    megabytes: usize,
    cause: std::io::Error,
}

/// A page-aligned run of atomic words, all zero at first.
pub struct TableMemory {
    map: MmapRaw,
}

impl TableMemory {
    /// Reserves `megabytes` (of 2^20 bytes), and at least one.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let bytes = megabytes.max(1).saturating_mul(1 << 20);
        let map = MmapMut::map_anon(bytes).map_err(|cause| OutOfMemory { megabytes, cause })?;
        // Huge pages spare a table probe most of its address translation; the table works without them.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map: map.into() })
    }

    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is writable, page-aligned and lives as long as `self`; any bytes are a valid
        // `AtomicU64`; and `MmapRaw` makes no reference to them.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.map.len() / size_of::<u64>()) }
    }

    pub fn megabytes(&self) -> usize {
        self.map.len() >> 20
    }

    /// Touches each page, up to an amount that takes a moment and that any machine has.
    pub fn touch(&self) {
        const WORDS_PER_PAGE: usize = 512;
        const MAX_PAGES: usize = 1 << 16;
        for word in self.words().iter().step_by(WORDS_PER_PAGE).take(MAX_PAGES) {
            word.store(word.load(Relaxed), Relaxed);
        }
    }

    /// Zeroes every word. Large tables are swapped for fresh pages, which takes no time on the clock.
    pub fn clear(&mut self) {
        const LARGE_MEGABYTES: usize = 64;
        match (self.megabytes() >= LARGE_MEGABYTES).then(|| Self::new(self.megabytes())) {
            Some(Ok(fresh)) => *self = fresh,
            // SAFETY: the mapping is writable and this long, and `&mut self` keeps every reader out.
            _ => unsafe { self.map.as_mut_ptr().write_bytes(0, self.map.len()) },
        }
    }
}
