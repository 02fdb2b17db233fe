//! Reading and changing a float's exponent and last place.

use super::{is_nan, is_ordinary, normalized, size_bits};
use crate::format::{Format, pow2};

/// Whether the number with this biased exponent is finite and normal.
#[inline(always)]
fn is_normal<T: Format>(exponent: i32) -> bool {
    (exponent.wrapping_sub(1) as u32) < 2 * T::BIAS as u32
}

#[inline(always)]
fn biased_exponent<T: Format>(x: T) -> i32 {
    (size_bits(x) >> T::FRACTION_BITS) as i32
}

#[inline]
pub fn ilogb<T: Format>(x: T) -> i32 {
    let exponent = biased_exponent(x);
    if is_normal::<T>(exponent) { exponent - T::BIAS } else { ilogb_beyond_normal(x) }
}

#[cold]
#[inline(never)]
fn ilogb_beyond_normal<T: Format>(x: T) -> i32 {
    match size_bits(x) {
        size if is_ordinary::<T>(size) => normalized::<T>(size).1 - T::BIAS,
        size if size == T::EXPONENT_MASK => i32::MAX,
        _ => i32::MIN,
    }
}

#[inline]
pub fn frexp<T: Format>(x: T) -> (T, i32) {
    let (sign, of_half) = (x.pattern() & T::SIGN_BIT, T::BIAS - 1);
    let (bits, exponent) = match size_bits(x) {
        _ if is_normal::<T>(biased_exponent(x)) => (x.pattern(), biased_exponent(x)),
        size if is_ordinary::<T>(size) => {
            let (significand, exponent) = normalized::<T>(size);
            (significand & T::FRACTION_MASK | sign, exponent)
        }
        _ => return (x, 0),
    };
    let fraction = bits & !T::EXPONENT_MASK | (of_half as u64) << T::FRACTION_BITS;
    (T::from_pattern(fraction), exponent - of_half)
}

/// `2^n`, which must be normal.
#[inline(always)]
fn power_of_two<T: Format>(n: i32) -> T {
    T::from_pattern(((n + T::BIAS) as u64) << T::FRACTION_BITS)
}

#[inline]
pub fn scalbn<T: Format>(x: T, n: i32) -> T {
    if !T::IS_DOUBLE {
        T::from_f64(x.to_f64() * pow2(n.clamp(-400, 400)))
    } else if is_normal::<T>(n.wrapping_add(T::BIAS)) {
        x * power_of_two(n)
    } else {
        scale_far(x, n)
    }
}

/// Only the last product can round, so a subnormal result is rounded once.
#[inline]
fn scale_far<T: Format>(x: T, n: i32) -> T {
    let (fraction, exponent) = frexp(x);
    let total = exponent.saturating_add(n).clamp(-T::BIAS - T::BIAS / 2, T::BIAS + 2);
    fraction * power_of_two(total / 2) * power_of_two(total - total / 2)
}

#[inline]
pub fn nextafter<T: Format>(x: T, toward: T) -> T {
    if is_nan(x) | is_nan(toward) {
        x + toward
    } else if x == toward {
        toward
    } else if size_bits(x) == 0 {
        T::from_pattern(1).with_sign_of(toward)
    } else {
        let grows = (x < toward) == (x.pattern() & T::SIGN_BIT == 0);
        T::from_pattern(x.pattern() - 1 + 2 * u64::from(grows))
    }
}
