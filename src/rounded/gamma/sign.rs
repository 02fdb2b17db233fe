//! The sign of Γ(x), which takes no more than the parity of x's integer part.

use crate::format::Format;

/// −1 where Γ is negative and for −0, and otherwise 1. It needs the default floating-point mode,
/// and has no branch, so that a loop of it is vectorized.
#[inline(always)]
pub fn sign<T: Format>(x: T) -> i32 {
    let [zero, one, even] = [0.0, 1.0, 2.0 * T::INTEGRAL].map(T::from_f64);
    let size = if x.magnitude() < even { x.magnitude() } else { even };
    let modulo_two = size - ((size + even) - even);
    let is_first_half = ((zero < modulo_two) & (modulo_two < one)) | (x == zero);
    if is_first_half & (one.with_sign_of(x) < zero) { -1 } else { 1 }
}
