//! `errno`, as glibc's functions set it.

use halfulp_foreign::Exceptions;
use std::ffi::c_int;

const EDOM: c_int = 33;
const ERANGE: c_int = 34;

/// Reports the exceptions of the function `name`, whose arguments are widened to `f64`.
///
/// A subnormal result is no error, except that four functions report one whose exact value is
/// under the least subnormal.
#[cold]
pub fn report(exceptions: Exceptions, name: &str, args: &dyn Fn() -> [f64; 2]) {
    let is_under_the_least = || {
        halfulp::internals::isolated(|| {
            let [x, y] = args();
            let exact = match name {
                "expf" => halfulp::exp(x),
                "exp2f" => halfulp::exp2(x),
                "exp10f" => halfulp::exp10(x),
                "powf" => halfulp::pow(x, y),
                _ => return false,
            };
            exact.abs() < f32::from_bits(1).into()
        })
    };
    if exceptions.any_of(Exceptions::DOMAIN) {
        set(EDOM);
    } else if exceptions.any_of(Exceptions::POLE | Exceptions::OVERFLOW | Exceptions::VANISHED)
        || exceptions.any_of(Exceptions::TINY) && is_under_the_least()
    {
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
