//! Compares a power with a float that it is close to, by their logarithms. If the two are equal,
//! the sign of what is returned means nothing.

use super::MOST_LIMBS;

type Ball = super::ball::Ball<MOST_LIMBS>;

/// A number with the sign of `|x|^n − |other|`.
pub fn power(x: f64, n: f64, other: f64) -> f64 {
    (Ball::of(n) * Ball::of(x).ln() - Ball::of(other).ln()).approximately()
}

/// A number with the sign of `(1 + x)^n − |other|`.
pub fn compound(x: f64, n: f64, other: f64) -> f64 {
    (Ball::of(n) * Ball::of(x).ln_1p() - Ball::of(other).ln()).approximately()
}
