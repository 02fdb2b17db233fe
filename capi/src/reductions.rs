//! Softmax, its relatives and the sum, on C's pointers.

use halfulp::bindings::isolated;
use halfulp::formula::{self, Number};
use std::slice::{from_raw_parts, from_raw_parts_mut};

/// A function of each row, with a result for each element.
///
/// # Safety
/// Both arrays must have `rows * columns` elements, and be the same or not overlap.
pub unsafe fn map_rows<T>(
    apart: fn(&[T], usize, &mut [T]),
    in_place: fn(&mut [T], usize),
    (x, out): (*const T, *mut T),
    (rows, columns): (usize, usize),
) {
    let len = rows * columns;
    // SAFETY: passed on to the caller. Without elements the pointers may be null.
    isolated(|| unsafe {
        match len {
            0 => {}
            _ if x == out => in_place(from_raw_parts_mut(out, len), columns),
            _ => apart(from_raw_parts(x, len), columns, from_raw_parts_mut(out, len)),
        }
    });
}

/// # Safety
/// `x` must have `rows * columns` elements, and `out` have `rows` others.
pub unsafe fn logsumexp_rows<T: From<f32> + Copy>(
    of_rows: fn(&[T], usize, &mut [T]),
    (x, out): (*const T, *mut T),
    (rows, columns): (usize, usize),
) {
    // SAFETY: passed on to the caller. Without elements the pointers may be null.
    isolated(|| unsafe {
        match (rows, columns) {
            (0, _) => {}
            (_, 0) => from_raw_parts_mut(out, rows).fill(f32::NEG_INFINITY.into()),
            _ => of_rows(from_raw_parts(x, rows * columns), columns, from_raw_parts_mut(out, rows)),
        }
    });
}

/// # Safety
/// `x` must have `len` elements.
pub unsafe fn sum<T: Number>(x: *const T, len: usize) -> T {
    // SAFETY: passed on to the caller. Without elements the pointer may be null.
    let values = if len == 0 { &[] } else { unsafe { from_raw_parts(x, len) } };
    isolated(|| formula::sum([values], |[value]| value))
}
