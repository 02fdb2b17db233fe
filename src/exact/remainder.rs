//! Remainders, from the significands as integers. With x = a·2^(e + gap) and y = b·2^e, the
//! remainder of x by y is (a·2^gap mod b)·2^e.

use super::{is_ordinary, normalized, size_bits};
use crate::format::Format;

/// The quotient's low 64 bits and the remainder of `a·2^gap` by `b`, for a `gap` under 64.
#[inline(always)]
fn divide<T: Format>(a: u64, gap: u32, b: u64) -> (u64, u64) {
    let fits = gap < 63 - T::FRACTION_BITS;
    let quotient =
        if fits { (a << gap) / b } else { ((u128::from(a) << gap) / u128::from(b)) as u64 };
    (quotient, (a << gap).wrapping_sub(quotient.wrapping_mul(b)))
}

/// `a·2^gap mod b`, for significands.
#[inline(always)]
fn reduce<T: Format>(a: u64, gap: u32, b: u64) -> u64 {
    if gap < 64 { divide::<T>(a, gap, b).1 } else { reduce_far::<T>(a, gap, b) }
}

/// Takes 60 bits a step, and divides only once: each step's quotient comes from b's reciprocal.
#[inline]
fn reduce_far<T: Format>(a: u64, gap: u32, b: u64) -> u64 {
    const STEP: u32 = 60;
    // With b from 2^60 to 2^61, the reciprocal is at most 2^63.
    let spare = STEP - T::FRACTION_BITS;
    let (mut rest, b) = (a << spare, b << spare);
    let reciprocal = ((1 << 123) / u128::from(b)) as u64;
    // The rest stays under 2b, and so under 2^62. The quotient is then short by less than 1/2 from
    // the reciprocal, and by less than 1 from its own rounding, so it is at most 1 too small.
    let mut shift = |bits: u32| {
        let quotient = ((u128::from(rest << 1) * u128::from(reciprocal)) >> 64) as u64;
        rest = (rest << bits).wrapping_sub((quotient >> (STEP - bits)).wrapping_mul(b));
    };
    (0..gap / STEP).for_each(|_| shift(STEP));
    shift(gap % STEP);
    rest.min(rest.wrapping_sub(b)) >> spare
}

/// The size whose last place is that of the biased `exponent`, and which is `units` of those. It
/// must be a float, and `units` must fit a significand.
#[inline(always)]
fn compose<T: Format>(units: u64, exponent: i32) -> u64 {
    if units == 0 {
        return 0;
    }
    let shift = units.leading_zeros() + T::FRACTION_BITS - 63;
    match exponent - shift as i32 {
        exponent @ 1.. => (units << shift) + ((exponent as u64 - 1) << T::FRACTION_BITS),
        exponent => (units << shift) >> (1 - exponent),
    }
}

/// The result unless both arguments are ordinary.
#[cold]
fn special<T: Format>(x: T, y: T) -> T {
    let is_defined =
        size_bits(x) < T::EXPONENT_MASK && (1..=T::EXPONENT_MASK).contains(&size_bits(y));
    if is_defined { x } else { T::from_f64(f64::NAN) }
}

#[inline]
pub fn fmod<T: Format>(x: T, y: T) -> T {
    let (x_size, y_size) = (size_bits(x), size_bits(y));
    if x_size >= T::EXPONENT_MASK || !is_ordinary::<T>(y_size) {
        return special(x, y);
    }
    if x_size < y_size {
        return x;
    }
    let ((a, x_exponent), (b, exponent)) = (normalized::<T>(x_size), normalized::<T>(y_size));
    let rest = reduce::<T>(a, (x_exponent - exponent) as u32, b);
    T::from_pattern(compose::<T>(rest, exponent) | x.pattern() & T::SIGN_BIT)
}

/// The remainder of the nearest quotient, and that quotient's sign and low 31 bits.
#[inline]
pub fn remquo<T: Format>(x: T, y: T) -> (T, i32) {
    let (x_size, y_size) = (size_bits(x), size_bits(y));
    if !(is_ordinary::<T>(x_size) && is_ordinary::<T>(y_size)) {
        return (special(x, y), 0);
    }
    let ((a, x_exponent), (b, exponent)) = (normalized::<T>(x_size), normalized::<T>(y_size));
    // One binade below y, x can still be nearer to y than to 0. It is then in the smaller units.
    let ((quotient, rest), b, exponent) = match x_exponent - exponent {
        ..-1 => return (x, 0),
        -1 => ((0, a), 2 * b, x_exponent),
        gap @ 0..64 => (divide::<T>(a, gap as u32, b), b, exponent),
        gap => (divide::<T>(reduce::<T>(a, gap as u32 - 32, b), 32, b), b, exponent),
    };
    let rounds_up = 2 * rest + (quotient & 1) > b;
    let size = compose::<T>(rest.min(b - rest), exponent);
    let sign = (x.pattern() & T::SIGN_BIT) ^ (u64::from(rounds_up) * T::SIGN_BIT);
    let quotient = quotient.wrapping_add(rounds_up.into()) as i32 & i32::MAX;
    let is_negative = (x.pattern() ^ y.pattern()) & T::SIGN_BIT != 0;
    (T::from_pattern(size | sign), if is_negative { -quotient } else { quotient })
}

#[inline]
pub fn remainder<T: Format>(x: T, y: T) -> T {
    remquo(x, y).0
}
