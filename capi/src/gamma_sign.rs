//! The sign of the gamma function, which `lgamma_r` returns and the plain `lgamma` stores.

use halfulp::internals::isolated;
use halfulp_foreign::Float;
use std::ffi::c_int;

/// It works in any mode, and raises no flag.
#[inline(always)]
pub fn of<T: Float>(x: T) -> c_int {
    if x.pattern() & T::SIGN_BIT == 0 { 1 } else { isolated(move || x.gamma_sign()) }
}

/// # Safety
/// Both arrays must have `len` elements at their strides, and must not overlap.
#[inline(always)]
pub unsafe fn of_array<T: Float>(
    (x, x_stride): (*const T, isize),
    (sign, sign_stride): (*mut c_int, isize),
    len: usize,
) {
    isolated(move || {
        for index in 0..len.cast_signed() {
            // SAFETY: the caller vouches for this element of each.
            unsafe {
                *sign.offset(index * sign_stride) = (*x.offset(index * x_stride)).gamma_sign()
            };
        }
    });
}

/// Sets libm's `signgam`, if the process has it.
///
/// The reference is weak, so that a program need not link libm. glibc's alias leaves alone a
/// strictly conforming program's own variable of that name.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[inline(always)]
pub fn set_signgam(sign: c_int) {
    macro_rules! address {
        ($name:literal) => {{
            let address: *mut c_int;
            // SAFETY: this reads the symbol's entry in the global offset table.
            unsafe {
                std::arch::asm!(
                    concat!(".weak ", $name),
                    concat!("mov {}, qword ptr [rip + ", $name, "@GOTPCREL]"),
                    out(reg) address,
                    options(nomem, nostack, preserves_flags),
                );
            }
            address
        }};
    }
    #[cfg(target_env = "gnu")]
    let signgam = address!("__signgam");
    #[cfg(not(target_env = "gnu"))]
    let signgam = address!("signgam");
    if !signgam.is_null() {
        // SAFETY: it is an `int` that lasts as long as the process. Threads may share it.
        let signgam = unsafe { std::sync::atomic::AtomicI32::from_ptr(signgam) };
        signgam.store(sign, std::sync::atomic::Ordering::Relaxed);
    }
}
