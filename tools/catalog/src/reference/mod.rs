//! References for the functions that MPFR lacks.
//!
//! A formula in MPFR's own functions gives an [`Interval`] around the exact value. [`settle`] raises
//! the precision until both ends of that round alike.

pub mod gamma;
mod interval;
pub mod logistic;
pub mod modified_bessel;
pub mod normal;
pub mod products;

pub use interval::Interval;

use rug::Float;
use rug::float::Round;
use std::cmp::Ordering;

const GUARD_BITS: u32 = 32;
/// Far more than any cancellation between `f64` numbers needs.
const MOST_BITS: u32 = 1 << 16;
/// Below this exponent, a value is as good as zero to every check, and may underflow in MPFR.
const NEGLIGIBLE: i32 = -(1 << 24);

/// Replaces `x` with the correctly rounded value of a function, as a [`Formula`](crate::Formula)
/// does. `enclose` is given `x` at the working precision.
///
/// # Panics
/// If no precision decides, as when the value is exact and `enclose` does not give it as a point.
pub fn settle(x: &mut Float, round: Round, enclose: impl Fn(Interval) -> Interval) -> Ordering {
    let mut precision = x.prec() + GUARD_BITS;
    while precision <= MOST_BITS {
        if let Some((value, direction)) =
            rounded(enclose(Interval::point(x, precision)), x.prec(), round)
        {
            *x = value;
            return direction;
        }
        precision *= 2;
    }
    panic!("{MOST_BITS} bits do not decide the reference at {x}");
}

/// What every number of the interval rounds to, if that is the same for all, from the same side.
fn rounded(interval: Interval, precision: u32, round: Round) -> Option<(Float, Ordering)> {
    let to_precision = |end: &Float| Float::with_val_round(precision, end, round);
    let is_point = interval.is_point();
    let Interval { mut low, mut high } = interval;
    if is_point {
        return Some(to_precision(&low));
    }
    let is_negligible =
        |end: &Float| end.is_zero() || end.get_exp().is_some_and(|power| power < NEGLIGIBLE);
    if is_negligible(&low) && is_negligible(&high) && (low >= 0 || high <= 0) {
        return Some(to_precision(if high > 0 { &high } else { &low }));
    }
    // The ends themselves are excluded. So 1 − e^-x is settled however large x is.
    low.set_prec(low.prec() + 2);
    high.set_prec(high.prec() + 2);
    low.next_up();
    high.next_down();
    let result = to_precision(&low);
    (result == to_precision(&high)).then_some(result)
}
