//! Large buffers that are quick to fill for the first time.

/// Zeros that Linux is asked to back with huge pages. A fault for each small page takes longer than
/// reading a file into it.
pub(crate) fn zeros(length: usize) -> Vec<u8> {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut bytes = vec![0; length];
    #[cfg(target_os = "linux")]
    {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        const HUGE_PAGE: usize = 2 << 20;
        let start = bytes.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        if let Some(aligned) = bytes.get_mut(start..) {
            let whole = aligned.len() / HUGE_PAGE * HUGE_PAGE;
            // SAFETY: the range is ours, and this advice changes no contents, even if it is refused.
            unsafe { madvise(aligned.as_mut_ptr().cast(), whole, MADV_HUGEPAGE) };
        }
    }
    bytes
}
