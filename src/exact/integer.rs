//! Rounding to an integer. Nothing here branches, so a loop of calls is vectorized.

use crate::format::Format;

/// Whether each of std's rounding methods is one instruction, and not a call to the C library.
#[cfg(feature = "std")]
const HAS_INSTRUCTIONS: bool =
    cfg!(any(target_feature = "sse4.1", target_arch = "aarch64", target_family = "wasm"));

/// The integer nearest to `size`, which is not negative.
#[inline(always)]
fn nearest<T: Format>(size: T) -> T {
    // The sum's last place is 1. A number that large is an integer already, and gets nothing added.
    let limit = T::from_f64(T::INTEGRAL);
    let shifter = if size < limit { limit } else { T::from_f64(0.0) };
    (size + shifter) - shifter
}

#[inline(always)]
fn one_if<T: Format>(condition: bool) -> T {
    T::from_f64(if condition { 1.0 } else { 0.0 })
}

/// 1 if `a > b`, and otherwise +0. If either is not finite, it may be either.
#[inline(always)]
fn one_if_over<T: Format>(a: T, b: T) -> T {
    if cfg!(target_family = "wasm") {
        // Engines choose between floats with a branch, which fractions mispredict.
        let sign = (b - a).pattern() >> T::SIGN_BIT.trailing_zeros();
        return T::from_f64(f64::from(sign as i32));
    }
    one_if(a > b)
}

#[inline(always)]
pub fn roundeven<T: Format>(x: T) -> T {
    #[cfg(feature = "std")]
    if HAS_INSTRUCTIONS {
        return T::from_f64(x.to_f64().round_ties_even());
    }
    nearest(x.magnitude()).with_sign_of(x)
}

#[inline(always)]
pub fn floor<T: Format>(x: T) -> T {
    #[cfg(feature = "std")]
    if HAS_INSTRUCTIONS {
        return T::from_f64(x.to_f64().floor());
    }
    let nearest = roundeven(x);
    nearest - one_if_over(nearest, x)
}

#[inline(always)]
pub fn ceil<T: Format>(x: T) -> T {
    #[cfg(feature = "std")]
    if HAS_INSTRUCTIONS {
        return T::from_f64(x.to_f64().ceil());
    }
    -floor(-x)
}

#[inline(always)]
pub fn trunc<T: Format>(x: T) -> T {
    #[cfg(feature = "std")]
    if HAS_INSTRUCTIONS {
        return T::from_f64(x.to_f64().trunc());
    }
    let nearest = nearest(x.magnitude());
    (nearest - one_if_over(nearest, x.magnitude())).with_sign_of(x)
}

/// Ties go away from zero.
#[inline(always)]
pub fn round<T: Format>(x: T) -> T {
    // With a whole half, the sum would round the float just under 1/2 up to 1.
    trunc(x + T::from_f64(0.5 - 0.5 * T::ROUNDOFF).with_sign_of(x))
}

/// The fraction and the integer part.
#[inline(always)]
pub fn modf<T: Format>(x: T) -> (T, T) {
    // From this limit on there is no fraction, and an infinity would give NaN.
    let limit = T::from_f64(T::INTEGRAL);
    let size = if x.magnitude() > limit { limit } else { x.magnitude() };
    let offset = size - ((size + limit) - limit);
    let fraction = offset + one_if(offset < T::from_f64(0.0));
    (fraction.with_sign_of(x), (x.magnitude() - fraction).with_sign_of(x))
}
