//! The code behind each scalar function, which its plain name shares.

use crate::errno;
use halfulp_foreign::{Exceptions, Float};

/// Sets `errno` if asked to, and then raises the flags, since a trap may not return.
#[inline(never)]
fn report<T: Float, const IN: usize>(
    exceptions: Exceptions,
    args: [T; IN],
    errno_name: Option<&str>,
) {
    if let Some(name) = errno_name {
        errno::report(exceptions, name, &|| [args[0], args[IN - 1]].map(T::to_f64));
    }
    exceptions.raise();
}

/// The plain `pown`, `rootn` or `compoundn`, for an `n` that no `i32` holds.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
#[cold]
pub fn of_long_order<T: Float>(
    name: &str,
    function: &halfulp_foreign::Function<T, 2, 1>,
    accurate: fn(f64, i64) -> T,
    x: T,
    n: i64,
) -> T {
    let (result, exceptions) = function.of_long_order(x, n, accurate);
    report(exceptions, [x], Some(name));
    result
}

/// `jn` or `yn`, called `name`.
pub fn of_any_order<T: Float>(
    (name, function): (&str, fn(i32, T) -> T),
    n: i32,
    x: T,
    sets_errno: bool,
) -> T {
    let (result, exceptions) = halfulp_foreign::of_any_order(function, n, x);
    if exceptions != Exceptions::NONE {
        report(exceptions, [x], sets_errno.then_some(name));
    }
    result
}

/// Expands to the type, ignoring the name: a way to repeat a type once for each name.
macro_rules! type_for {
    ($name:ident, $type:ty) => {
        $type
    };
}

macro_rules! both_widths {
    ([$tier:ident] $(#[$doc:meta])* $name:ident, $namef:ident:
        ($first:ident $(, $arg:ident: $type:ident)*) -> $outputs:tt) => {
        both_widths!($tier, $name, f64, ($first $(, $arg)*) -> $outputs);
        both_widths!($tier, $namef, f32, ($first $(, $arg)*) -> $outputs);
    };
    // Arrays would travel in integer registers, so the calls take plain floats. They are
    // `extern "C"`, which cannot unwind, so that each can jump to the next.
    ($tier:ident, $name:ident, $float:ty, ($($arg:ident),*) -> ($($out:ident),*)) => {
        #[allow(unused_parens, improper_ctypes_definitions, clippy::useless_conversion)]
        pub mod $name {
            use halfulp_foreign::Exceptions;
            use halfulp_foreign::$tier::$name::{FUNCTION, Kernel, OneLane};

            type Results = ($(type_for!($out, $float)),*);

            #[inline(always)]
            pub fn call($($arg: $float,)* sets_errno: bool) -> Results {
                if halfulp::internals::active_is_known_to_fuse() {
                    // SAFETY: the active backend has FMA.
                    #[allow(unused_unsafe)]
                    unsafe { fused($($arg,)* sets_errno) }
                } else {
                    any($($arg,)* sets_errno)
                }
            }

            #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,fma"))]
            #[inline(never)]
            extern "C" fn fused($($arg: $float,)* sets_errno: bool) -> Results {
                // SAFETY: this is compiled for FMA, and the kernel is the function's.
                match unsafe { FUNCTION.quietly::<Kernel, OneLane>([$($arg.into()),*]) } {
                    Some([$($out),*]) => ($($out.into()),*),
                    None => any($($arg,)* sets_errno),
                }
            }

            #[cold]
            #[inline(never)]
            extern "C" fn any($($arg: $float,)* sets_errno: bool) -> Results {
                let ([$($out),*], exceptions) = FUNCTION.scalar([$($arg),*]);
                if exceptions != Exceptions::NONE {
                    super::super::report(exceptions, [$($arg),*], sets_errno.then_some(stringify!($name)));
                }
                ($($out),*)
            }
        }
    };
}

pub mod rounded {
    for_each_function!(both_widths rounded);
}

pub mod fast {
    for_each_function!(both_widths fast);
}
