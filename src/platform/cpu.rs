//! Chooses the processor's instructions at run time, so that one binary is both fast and portable.

/// Whether [`accelerated`] uses AVX2 and the bit instructions that came with it.
#[cfg(target_arch = "x86_64")]
pub fn has_avx2() -> bool {
    use std::sync::LazyLock;
    static DETECTED: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("fma")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });
    *DETECTED
}

/// Evaluates `$work` compiled for the best instructions at hand.
///
/// Only what is inlined into it is compiled twice. The compiler inlines small functions unasked; a large one
/// is marked `#[inline(always)]` where a profile shows it running outside. The work itself is never inlined, so
/// a large step that the search takes in several places is in the instruction cache only once.
///
/// Both copies are declared inside the calling function, so a profile shows them under its name.
macro_rules! accelerated {
    ($work:expr) => {{
        #[inline(never)]
        fn portable<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[inline(always)]
        fn dispatch<R>(work: impl FnOnce() -> R) -> R {
            #[cfg(target_arch = "x86_64")]
            if $crate::platform::cpu::has_avx2() {
                #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
                #[inline(never)]
                fn avx2<R>(work: impl FnOnce() -> R) -> R {
                    work()
                }
                // SAFETY: `has_avx2` has detected every feature that `avx2` enables.
                return unsafe { avx2(work) };
            }
            portable(work)
        }
        dispatch(
            #[inline(always)]
            || $work,
        )
    }};
}
pub(crate) use accelerated;

/// Starts loading `value` into the cache.
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that the program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
