//! The caller's pointers as Rust values. Null is an error that names the argument.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;

use crate::boundary::{Result, fail};

/// An argument that C passes as a pointer to one value.
pub fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    let Some(argument) = argument else { fail!(InvalidArg: "`{name}` is NULL") };
    Ok(argument)
}

/// Where a function leaves a result, if the caller wants it.
pub type Out<'a, T> = Option<&'a Variable<T>>;

/// A variable of the caller's. It may be unset, and may be passed for two results.
#[repr(transparent)]
pub struct Variable<T>(Cell<MaybeUninit<T>>);

impl<T> Variable<T> {
    pub fn write(&self, value: T) {
        self.0.set(MaybeUninit::new(value));
    }
}

/// # Safety
/// `text` is null, or ends with a NUL and outlives `'a`.
pub unsafe fn text<'a>(text: *const c_char, name: &str) -> Result<&'a CStr> {
    required((!text.is_null()).then_some(()), name)?;
    // SAFETY: it is not null, and the caller promises the rest.
    Ok(unsafe { CStr::from_ptr(text) })
}

/// # Safety
/// `items` is null, or has `count` elements that nothing changes during `'a`.
pub unsafe fn slice<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check(items, count, name)?;
    // SAFETY: as checked, and as the caller promises.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// # Safety
/// `bytes` is null, or has `count` bytes that nothing else uses during `'a`.
pub unsafe fn bytes_mut<'a>(bytes: *mut u8, count: usize, name: &str) -> Result<&'a mut [u8]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check(bytes, count, name)?;
    // SAFETY: as checked, and as the caller promises.
    Ok(unsafe { std::slice::from_raw_parts_mut(bytes, count) })
}

/// Refuses what cannot be an array.
pub fn check<T>(items: *const T, count: usize, name: &str) -> Result<()> {
    required((!items.is_null()).then_some(()), name)?;
    if !items.is_aligned() {
        fail!(InvalidArg: "`{name}` is not aligned for its type");
    }
    if count.saturating_mul(size_of::<T>()) > isize::MAX as usize {
        fail!(InvalidArg: "`{name}` would be larger than memory");
    }
    Ok(())
}

/// `text`, with any NUL spelled out.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
