//! The greater and the lesser of two numbers, under each of C23's rules for NaN and for zeros.

use super::is_nan;
use crate::format::Format;

#[inline(always)]
pub fn fdim<T: Format>(x: T, y: T) -> T {
    if x <= y { T::from_f64(0.0) } else { x - y }
}

#[inline(always)]
pub fn fmax<T: Format>(x: T, y: T) -> T {
    let greater = if x < y { y } else { x };
    if is_nan(x) { y } else { greater }
}

#[inline(always)]
pub fn fmin<T: Format>(x: T, y: T) -> T {
    let lesser = if x < y { x } else { y };
    if is_nan(y) { x } else { lesser }
}

/// Both orders of comparison pick the same number, except between +0 and −0, whose common bits are
/// those of +0.
#[inline(always)]
fn greater<T: Format>(x: T, y: T) -> T {
    let [one, other] = [if x > y { x } else { y }, if y > x { y } else { x }];
    T::from_pattern(one.pattern() & other.pattern())
}

#[inline(always)]
pub fn fmaximum<T: Format>(x: T, y: T) -> T {
    if is_nan(x) | is_nan(y) { x + y } else { greater(x, y) }
}

#[inline(always)]
pub fn fminimum<T: Format>(x: T, y: T) -> T {
    -fmaximum(-x, -y)
}

#[inline(always)]
pub fn fmaximum_num<T: Format>(x: T, y: T) -> T {
    let x = if is_nan(x) { y } else { x };
    greater(x, if is_nan(y) { x } else { y })
}

#[inline(always)]
pub fn fminimum_num<T: Format>(x: T, y: T) -> T {
    -fmaximum_num(-x, -y)
}
