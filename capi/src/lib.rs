//! halfulp as a C library. `build.rs` writes the functions from the list, as calls of the macros
//! and modules here, and `docs/c.md` is the manual.
//!
//! No function panics, and `extern "C"` would abort rather than unwind.

include!("../../src/list.rs");

/// The body of an `_array` or `_strided` function, whose contract is in the header.
macro_rules! on_arrays {
    (
        $tier:ident::$name:ident, $len:ident,
        ($($arg:ident by $arg_stride:expr),*) -> ($($out:ident by $out_stride:expr),*)
    ) => {{
        use halfulp_foreign::{Input, Output};
        let inputs = [$(Input { start: $arg.cast(), stride: $arg_stride }),*];
        let outputs = [$(Output { start: $out, stride: $out_stride }),*];
        // SAFETY: the C caller vouches for `len` elements of each array, and for no other overlap.
        unsafe { halfulp_foreign::$tier::$name::FUNCTION.arrays(&inputs, &outputs, $len) }.raise()
    }};
}

/// Writes a pair of results through the C caller's pointers.
macro_rules! store {
    ($results:expr => $first:ident, $second:ident) => {{
        let (first, second) = $results;
        // SAFETY: the C caller vouches for both pointers.
        unsafe {
            $first.write(first);
            $second.write(second);
        }
    }};
}

mod backend;
mod errno;
mod gamma_sign;
mod scalars;

#[allow(clippy::missing_safety_doc, reason = "the header states the contract once")]
mod prefixed {
    use crate::scalars;
    use halfulp_foreign::to_lane;

    include!(concat!(env!("OUT_DIR"), "/prefixed.rs"));
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod vector_abi;
