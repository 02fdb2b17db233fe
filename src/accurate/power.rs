//! Powers, among which there are exact ties.

use super::ball::Ball;
use super::dyadic::Dyadic;
use crate::format::Format;
use crate::tables::wide;

fn is_integer(y: f64) -> bool {
    y == 0.0 || Dyadic::of(y).reduced().exponent >= 0
}

/// `|x|^y` if it is `m·2^e` with `m` under 2^128, as every tie is.
///
/// With `|x| = m·2^e` for odd `m`, and `y = n/2^k` for odd `n`, that takes an `x` that is a
/// 2^k-th power, and a positive `n` unless `m` is 1.
fn exact_power(x: f64, mut y: f64) -> Option<Dyadic> {
    let Dyadic { mantissa, mut exponent, .. } = Dyadic::of(x).reduced();
    let mut mantissa = mantissa as u64;
    if mantissa == 1 && exponent == 0 {
        y = 0.0;
    }
    // Each turn halves the exponent or shortens the mantissa, so there are at most 11.
    while !is_integer(y) {
        let root = (mantissa as f64).square_root() as u64;
        if exponent % 2 != 0 || root * root != mantissa || mantissa == 0 {
            return None;
        }
        (mantissa, exponent, y) = (root, exponent / 2, 2.0 * y);
    }
    let n = y.clamp(-4096.0, 4096.0) as i32;
    let mantissa =
        if mantissa == 1 { 1 } else { u128::from(mantissa).checked_pow(n.try_into().ok()?)? };
    Some(Dyadic { negative: false, mantissa, exponent: exponent * n })
}

/// A negative `x` needs an integer `y`.
pub fn pow<T: Format>(x: f64, y: f64) -> T {
    fn formula<const N: usize>(x: f64, y: f64) -> Ball<N> {
        (Ball::of(y) * Ball::of(x).ln()).exp()
    }
    let size: T = exact_power(x, y).map_or_else(|| widening!(formula(x, y)), Dyadic::round);
    if x < 0.0 && !is_integer(0.5 * y) { -size } else { size }
}

fn power_of<T: Format>(base: f64, ln_base: &wide::Constant, x: f64) -> T {
    fn formula<const N: usize>(ln_base: &wide::Constant, x: f64) -> Ball<N> {
        (Ball::of(x) * Ball::constant(ln_base)).exp()
    }
    exact_power(base, x).map_or_else(|| widening!(formula(ln_base, x)), Dyadic::round)
}

pub fn exp2<T: Format>(x: f64) -> T {
    power_of(2.0, &wide::LN_2, x)
}

pub fn exp10<T: Format>(x: f64) -> T {
    power_of(10.0, &wide::LN_10, x)
}
