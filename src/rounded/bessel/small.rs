//! Y0 and Y1 below 1/64. With v = x² and l = ln(x/2) + γ, which is under −4.2:
//!
//! ```text
//! Y0 =  2/π·(l + v·((1 − l)/4 + v·(l·A(v) + B(v))))
//! Y1 = −2/(πx)·(1 + v·((1/2 − l)/2 + v·(l·A(v) + B(v))))
//! ```

use super::SMALL;
use crate::numeric::*;
use crate::rounded::logarithm::{f32_widened, f64 as log};
use crate::tables::bessel::{LOG_OFFSET, LOGARITHMIC_TAIL, PLAIN_TAIL, TWO_OVER_PI};

/// A bound on v²·|l|, and so on 4.2·v² too.
const TAIL_WEIGHT: f64 = SMALL * SMALL * SMALL * SMALL * 4.3;

/// The error relative to the result.
const fn error(order: usize) -> Budget {
    // The tail is under 0.082·TAIL_WEIGHT. Its two terms have the same sign.
    let tail = Budget::new(
        pow2(-53) * 0.082 * TAIL_WEIGHT,
        &[
            (4.0, 5.0), // l, A, B and their sum
            (2.0, 3.0), // v, and the product with it
            (4.0, 5.0), // the same again, and two sums of low parts
        ],
    );
    // The logarithm's reduced argument r has |r|³ < 2^-25.2. In Y1, the logarithm's error counts
    // far less than it does in Y0, which this is for.
    tail.plus(TAIL_WEIGHT * (LOGARITHMIC_TAIL[order].error + PLAIN_TAIL[order].error))
        .plus_budget(log::TABLE_ERROR, 1.0)
        .plus_budget(log::CUBIC_ERROR, pow2(-27))
        .plus(pow2(-98))
}

/// The second term of the series is `v·slope·(l − zero)`.
const fn slope_and_zero(order: usize) -> (f64, f64) {
    if order == 0 { (-0.25, 1.0) } else { (-0.5, 0.5) }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn tail<L: Doubles, const N: usize>(l: Vector<L>, v: Vector<L>) -> Vector<L> {
    l.mul_add(const { LOGARITHMIC_TAIL[N] }.at(v), const { PLAIN_TAIL[N] }.at(v))
}

/// For a positive x: the estimate, and the exponent of a power of two that it must be multiplied
/// by, which is 0 for Y0.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn estimate<L: Doubles, const N: usize>(x: Vector<L>) -> (Estimate<L>, Vector<L>) {
    let log = log::Reduced::of_any(x).precise();
    let l = Sum::ordered(log.hi, Vector::splat(LOG_OFFSET[0])).plus_small(log.lo + LOG_OFFSET[1]);
    let raised = x.max(tiny::<L>());
    let v = Sum::product(raised, raised);

    let (slope, zero) = slope_and_zero(N);
    let first = Sum::ordered(l.hi * slope, Vector::splat(-zero * slope))
        .plus_small_product(l.lo, slope)
        .plus_small_product(tail::<L, N>(l.hi + l.lo, v.hi), v.hi);
    let rest = first.normalized().times(v);
    let first_term = if N == 0 { l } else { Sum::exactly(Vector::splat(1.0)) };
    let series = Sum::ordered(first_term.hi, rest.hi).plus_small(first_term.lo + rest.lo);
    let value = series.times(Sum::constant(TWO_OVER_PI));
    if N == 0 {
        return (value.within(const { error(N) }), Vector::splat(0.0));
    }
    let x = Normalized::of(x);
    let quotient = value.over(Sum::exactly(-x.value.significand()));
    (quotient.within(const { error(N) }), -(x.value.exponent() + x.exponent()))
}

/// For an `f32` result, at a positive x.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn wide<L: Singles, const N: usize>(x: Vector<L::Wide>) -> WideEstimate<L> {
    let log = f32_widened::Reduced::of_wide(x, 0.0).ln::<L>(0.0);
    let (l, v) = (log.value + LOG_OFFSET[0], x * x);
    let (slope, zero) = slope_and_zero(N);
    let rest = tail::<L::Wide, N>(l, v).mul_add(v, (l - zero) * slope);
    let value = if N == 0 {
        rest.mul_add(v, l) * TWO_OVER_PI[0]
    } else {
        rest.mul_add(v, 1.0) * (-TWO_OVER_PI[0] / x)
    };
    WideEstimate::new(value, log.error)
}
