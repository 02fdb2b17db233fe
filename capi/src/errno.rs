//! `errno`, as glibc's functions set it.

use halfulp::bindings::Exceptions;
use std::ffi::c_int;

const EDOM: c_int = 33;
const ERANGE: c_int = 34;

/// A subnormal result is no error.
#[inline(always)]
pub fn report(exceptions: Exceptions) {
    if exceptions.any_of(Exceptions::DOMAIN) {
        set(EDOM);
    } else if exceptions.any_of(Exceptions::POLE | Exceptions::OVERFLOW | Exceptions::VANISHED) {
        set(ERANGE);
    }
}

#[cfg(target_os = "linux")]
fn set(code: c_int) {
    unsafe extern "C" {
        fn __errno_location() -> *mut c_int;
    }
    // SAFETY: that is this thread's own `errno`.
    unsafe { __errno_location().write(code) };
}

/// Only Linux has the plain names.
#[cfg(not(target_os = "linux"))]
fn set(_code: c_int) {}
