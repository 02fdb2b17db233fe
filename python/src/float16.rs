//! The exceptions of `float16` results, which the Rust crate computes without any.

use crate::call::{Operands, PIECE};
use half::f16;
use halfulp_foreign::Exceptions;
use std::slice;

/// The exceptions of results that have been computed. `single` runs the `float32` loop.
///
/// # Safety
/// The operands must be contiguous, with `len` elements and at most [`PIECE`]. Those for which
/// `is_half` holds must be `f16`, and `single` must take them as `f32`.
pub unsafe fn exceptions(
    operands: &Operands,
    len: usize,
    (inputs, is_half): (usize, &[bool]),
    single: unsafe fn(&Operands, usize) -> Exceptions,
) -> Exceptions {
    // SAFETY: the caller vouches for the elements of each operand that is `f16`.
    let elements =
        |which: usize| unsafe { slice::from_raw_parts(operands[which].start.cast::<f16>(), len) };
    let halves = || (0..is_half.len()).filter(|&which| is_half[which]);
    let is_plain = |which: usize| {
        let sizes = elements(which).iter().map(|x| x.to_bits() & 0x7fff);
        let least = if which < inputs { 0 } else { f16::MIN_POSITIVE.to_bits() + 1 };
        sizes.fold(0, |most, size| size.wrapping_sub(least).max(most))
            < f16::INFINITY.to_bits() - least
    };
    if halves().all(is_plain) {
        return Exceptions::NONE;
    }

    let mut buffers = operands.map(|_| [0.0_f32; PIECE]);
    let mut widened = *operands;
    for which in halves() {
        half::slice::HalfFloatSliceExt::convert_to_f32_slice(
            elements(which),
            &mut buffers[which][..len],
        );
        widened[which].start = buffers[which].as_mut_ptr().cast();
    }
    // SAFETY: the buffers take the places of the `f16` operands.
    let mut found = unsafe { single(&widened, len) };
    for which in halves().filter(|&which| which >= inputs) {
        for (&narrow, &wide) in elements(which).iter().zip(&buffers[which]) {
            found |= of_narrowing(narrow, wide.into());
        }
    }
    found
}

/// The exceptions that a result has beyond those of the same result in a wider type.
#[inline]
pub fn of_narrowing(narrow: f16, wide: f64) -> Exceptions {
    let is_tiny = wide.abs() < f16::MIN_POSITIVE.to_f64_const() && narrow.to_f64() != wide;
    Exceptions::OVERFLOW.when(narrow.is_infinite() & wide.is_finite())
        | Exceptions::TINY.when(is_tiny)
}

/// The nearest `f16`, by way of an `f32` that is rounded to odd. A tie goes towards zero, since
/// a tiny `jn` is just short of the first term of its series.
pub fn narrow_bessel(wide: f64) -> f16 {
    let nearest = wide as f32;
    if wide == 0.0 || !nearest.is_finite() {
        return f16::from_f32(nearest);
    }
    let is_beyond = f64::from(nearest).abs() >= wide.abs();
    f16::from_f32(f32::from_bits((nearest.to_bits() - u32::from(is_beyond)) | 1))
}
