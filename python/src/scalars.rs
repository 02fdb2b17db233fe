//! The loops of the functions that have an integer first, or an integer result.
//!
//! # Safety
//! Each needs the operands of a loop that is not strided, with the function's types.

use crate::call::Operands;
use crate::float16;
use crate::loops::strided;
use half::f16;
use halfulp_foreign::{Exceptions, Float, Function, of_any_order, rounded};
use std::slice::{from_raw_parts, from_raw_parts_mut};

/// # Safety
/// The operands must be apart, and have `len` elements of these types.
unsafe fn slices<'a, A, B, C>(
    operands: &Operands,
    len: usize,
) -> (&'a [A], &'a mut [B], &'a mut [C]) {
    let [a, b, c, _] = operands.map(|operand| operand.start);
    // SAFETY: passed on to the caller.
    unsafe {
        (
            from_raw_parts(a.cast(), len),
            from_raw_parts_mut(b.cast(), len),
            from_raw_parts_mut(c.cast(), len),
        )
    }
}

/// `jn` or `yn`.
pub unsafe fn of_order<T: Float>(
    function: fn(i32, T) -> T,
    operands: &Operands,
    len: usize,
) -> Exceptions {
    // SAFETY: see the module's note.
    let (orders, xs, results) = unsafe { slices::<i32, T, T>(operands, len) };
    let mut found = Exceptions::NONE;
    for ((&n, &x), result) in orders.iter().zip(&*xs).zip(results) {
        let exceptions;
        (*result, exceptions) = of_any_order(function, n, x);
        found |= exceptions;
    }
    found
}

pub unsafe fn of_order_in_half(
    function: fn(i32, f64) -> f64,
    operands: &Operands,
    len: usize,
) -> Exceptions {
    // SAFETY: see the module's note.
    let (orders, xs, results) = unsafe { slices::<i32, f16, f16>(operands, len) };
    let mut found = Exceptions::NONE;
    for ((&n, &x), result) in orders.iter().zip(&*xs).zip(results) {
        let (wide, exceptions) = of_any_order(function, n, x.to_f64());
        *result = float16::narrow_bessel(wide);
        found |= exceptions | float16::of_narrowing(*result, wide);
    }
    found
}

pub unsafe fn lgamma_r<T: Float>(
    lgamma: &Function<T, 1, 1>,
    operands: &Operands,
    len: usize,
) -> Exceptions {
    // SAFETY: see the module's note.
    unsafe {
        let (xs, _, signs) = slices::<T, T, i32>(operands, len);
        halfulp::internals::gamma_signs(xs, signs);
        strided(lgamma, operands, len)
    }
}

pub unsafe fn lgamma_r_in_half(operands: &Operands, len: usize) -> Exceptions {
    // SAFETY: see the module's note.
    unsafe {
        let (xs, values, signs) = slices::<f16, f16, i32>(operands, len);
        halfulp::slice::lgamma_r(xs, values, signs);
        let single = |operands: &Operands, len| strided(rounded::lgammaf::FUNCTION, operands, len);
        float16::exceptions(operands, len, (1, &[true, true]), single)
    }
}
