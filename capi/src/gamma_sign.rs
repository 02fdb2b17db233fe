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

/// Stores `$sign` in libm's variable `$name`, if the process has it. The reference is weak, so that
/// a program with the static library need not link libm.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
macro_rules! store_in_libm {
    ($name:literal, $sign:expr) => {{
        let address: *mut c_int;
        // SAFETY: this reads the symbol's entry in the global offset table.
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, qword ptr [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(readonly, nostack, preserves_flags),
            );
        }
        if !address.is_null() {
            // SAFETY: it is an `int` that lasts as long as the process. Threads may share it.
            let variable = unsafe { std::sync::atomic::AtomicI32::from_ptr(address) };
            variable.store($sign, std::sync::atomic::Ordering::Relaxed);
        }
    }};
}

/// Sets libm's `signgam`. glibc's alias leaves alone a strictly conforming program's own variable
/// of that name.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[inline(always)]
pub fn set_signgam(sign: c_int) {
    if cfg!(target_env = "gnu") {
        store_in_libm!("__signgam", sign);
    } else {
        set_public_signgam(sign);
    }
}

/// Sets whichever variable is called `signgam`. A program that was linked before glibc 2.23 has its
/// own copy of libm's, which the alias does not reach.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[inline(always)]
pub fn set_public_signgam(sign: c_int) {
    store_in_libm!("signgam", sign);
}
