//! Memory for large tables, straight from the system: it starts as zeros, is refused without a crash, and goes back
//! to the system when dropped, which memory from the allocator often does not.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

use super::runtime::RawMemory;

/// No system has smaller pages.
const PAGE_BYTES: usize = 4096;

/// The system refused the memory for a table.
#[derive(Debug, thiserror::Error)]
#[error("cannot allocate {} MB: {cause}", .bytes.div_ceil(1 << 20))]
pub struct OutOfMemory {
    bytes: usize,
    cause: std::io::Error,
}

/// A slice in pages of its own. Its elements are never dropped.
pub struct Pages<T> {
    memory: RawMemory,
    len: usize,
    /// Whether the system has provided every page. It does so at the first write, which takes time.
    is_resident: bool,
    elements: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// `len` zeroed elements.
    pub fn new(len: usize) -> Result<Self, OutOfMemory> {
        const { assert!(align_of::<T>() <= 64) };
        let bytes = len.saturating_mul(size_of::<T>()).max(1);
        let memory = RawMemory::new(bytes).map_err(|cause| OutOfMemory { bytes, cause })?;
        Ok(Self { memory, len, is_resident: false, elements: PhantomData })
    }

    /// As many as fill `megabytes` (of 2^20 bytes), or at least one megabyte.
    pub fn with_megabytes(megabytes: usize) -> Result<Self, OutOfMemory> {
        Self::new(megabytes.max(1).saturating_mul(1 << 20) / size_of::<T>())
    }

    /// Has the system provide every page now.
    pub fn touch(&mut self) {
        if !std::mem::replace(&mut self.is_resident, true) {
            for offset in (0..size_of_val::<[T]>(self)).step_by(PAGE_BYTES) {
                // SAFETY: the byte is in the memory, `&mut self` keeps all others out, and it keeps its value.
                unsafe {
                    let byte = self.memory.as_ptr().add(offset).cast::<std::mem::MaybeUninit<u8>>();
                    byte.write_volatile(byte.read_volatile());
                }
            }
        }
    }

    /// Zeroes every element.
    pub fn clear(&mut self) {
        bytemuck::fill_zeroes(self);
        self.is_resident = true;
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: the memory is aligned, writable, holds `len` elements that began as valid zeros, and lives
        // as long as `self`. No other reference to it exists, so elements may change through atomics.
        unsafe { std::slice::from_raw_parts(self.memory.as_ptr().cast(), self.len) }
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `&mut self` keeps all others out.
        unsafe { std::slice::from_raw_parts_mut(self.memory.as_ptr().cast(), self.len) }
    }
}
