//! halfulp as a C library. `build.rs` writes the functions from the list, as calls of the macros
//! here, and `docs/c.md` is the manual.
//!
//! No halfulp function panics on slices of one length, and `extern "C"` would abort rather than
//! unwind.

use std::mem::MaybeUninit;
use std::slice;

/// How many results wait in a buffer at a time, when an output is also an input.
const BUFFER: usize = 512;

/// Calls `compute` for consecutive parts of the outputs, each with the index of its start.
///
/// # Safety
/// The outputs must be writable for `len` elements, and apart. `compute` must initialize what it
/// is given, and may read the outputs' old elements from its start on only if `shared`.
unsafe fn fill<T, const OUT: usize>(
    outputs: [*mut T; OUT],
    len: usize,
    shared: bool,
    compute: impl Fn(usize, [&mut [MaybeUninit<T>]; OUT]),
) {
    if len > 0 && !shared {
        // SAFETY: passed on to the caller.
        return compute(
            0,
            outputs.map(|output| unsafe { slice::from_raw_parts_mut(output.cast(), len) }),
        );
    }
    let mut buffers = [const { [const { MaybeUninit::<T>::uninit() }; BUFFER] }; OUT];
    for start in (0..len).step_by(BUFFER) {
        let count = BUFFER.min(len - start);
        compute(start, buffers.each_mut().map(|buffer| &mut buffer[..count]));
        for (output, buffer) in outputs.iter().zip(&buffers) {
            // SAFETY: the part is inside the output, and `compute` has initialized it.
            unsafe { output.add(start).copy_from_nonoverlapping(buffer.as_ptr().cast(), count) };
        }
    }
}

/// The body of an `_array` function, whose contract is in the header.
macro_rules! on_arrays {
    ($name:ident, $float:ty, $len:ident, ($($arg:ident),*) -> ($first:ident $(, $out:ident)*)) => {{
        let outputs = [$first $(, $out)*];
        let shared = outputs.iter().any(|output| [$($arg.addr()),*].contains(&output.addr()));
        // SAFETY: the C caller vouches for `len` elements of each array, and for no other overlap.
        unsafe {
            fill::<$float, _>(outputs, $len, shared, |start, [$first $(, $out)*]| {
                $(let $arg = slice::from_raw_parts($arg.add(start), $first.len());)*
                halfulp::uninit::$name($($arg,)* $first $(, $out)*);
            })
        }
    }};
}

/// Writes a pair of results through the C caller's pointers.
#[allow(unused_macros)]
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

#[allow(clippy::missing_safety_doc, reason = "the header states the contract once")]
mod prefixed {
    use super::*;

    include!(concat!(env!("OUT_DIR"), "/prefixed.rs"));
}

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod vector_abi;
