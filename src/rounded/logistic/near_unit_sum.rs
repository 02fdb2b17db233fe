//! `logaddexp` where e^x + e^y is near 1, as it is for the logarithms of p and of 1 − p.
//!
//! There the result is about 2^-55 of either term, so t = e^x + e^y − 1 is formed from exponentials
//! of about 120 bits. Each is T·e^r, for a T from a table and a triple-double r = a + b + c with
//! |a| ≤ ln2/512.

use super::log_one_plus::{LOG_ERROR, LogOnePlus};
use crate::numeric::*;
use crate::tables::logistic::{FINE_POWERS, FINE_STEP, INVERSE_FACTORIALS};
use core::f64::consts::LOG2_E;

/// The larger argument's range. Outside it, the terms cancel by a few bits at most.
const LARGER: (f64, f64) = (-0.75, -pow2(-520));
/// Down to here, |k| < 2^17.
const LEAST: f64 = -350.0;

/// The error of t, relative to the sum of each exponential's `weight`. The unit is u².
///
/// The items below are the errors that grow with T·a². The other errors come from c, which is under
/// 2^-81·(|k| + 1): two constants and ten roundings, which come to 48 units of T·2^-29·|k|.
const CANCELLING_ERROR: Budget = Budget::new(
    pow2(-106),
    &[
        (2.6, 3.6),   // the polynomial, which is near 1/2, and the terms left out of it
        (2.5, 4.5),   // its two products with a
        (6.0, 7.0),   // (b + c)·(e^a − 1), its sum with the low part, and b²/2 left out
        (5.5, 6.5),   // the sums with c and b
        (3.5, 8.0),   // the product with T
        (28.0, 30.0), // five sums of low parts
    ],
);

/// The error relative to the result. The sums of low parts also err by 32u² of t.
const RELATIVE_ERROR: Budget = LOG_ERROR.plus(48.0 * pow2(-106));

/// e^x, as `power + linear + rest`.
struct Terms<L> {
    power: Vector<L>,
    linear: Sum<L>,
    rest: Sum<L>,
    /// T·(a² + 2^-29·|k|)
    weight: Vector<L>,
}

/// `coefficient + a·sum`, where the product is far smaller than the coefficient.
#[cfg_attr(not(unoptimized), inline(always))]
fn horner_step<L: Doubles>(sum: Sum<L>, a: Vector<L>, [hi, lo]: [f64; 2]) -> Sum<L> {
    Sum::mul_add(a, sum.hi, hi).plus_small(a.mul_add(sum.lo, lo))
}

/// For x from [`LEAST`] to 0.
#[cfg_attr(not(unoptimized), inline(always))]
fn exp<L: Doubles>(x: Vector<L>) -> Terms<L> {
    let shifted = x.mul_add(256.0 * LOG2_E, f64::SHIFTER);
    let (k, row) = (shifted - f64::SHIFTER, FINE_POWERS.row(&shifted, 0));
    let ((bits, _), (tau_hi, tau_lo)) = (row.columns::<0>(), row.columns::<2>());
    let power = bits.int_add(shifted << 44);
    // Both terms are exact. The second is a multiple of 2^-80 under 2^-27.
    let Sum { hi: a, lo: b } =
        Sum::of(k.mul_add(-FINE_STEP[0], x), k.mul_add(-FINE_STEP[1], tau_hi));
    let c = k.mul_add(-FINE_STEP[2], tau_lo);

    // A smaller a is left out of the quadratic and later terms, which would underflow. Its square
    // is under 2^-200 of the other exponential, or of t.
    let root = a.abs().gt(pow2(-200)).keep(a);
    let [c2, c3, c4, c5, c6, [c7, _], [c8, _], [c9, _], [c10, _]] = INVERSE_FACTORIALS;
    let tail = root.mul_add(root.mul_add(root.mul_add(c10, c9), c8), c7);
    let sum = horner_step(horner_step(Sum::exactly(tail), root, c6), root, c5);
    let sum = horner_step(horner_step(horner_step(sum, root, c4), root, c3), root, c2);
    let curve = sum.times_float(root).times_float(root);

    let low = (b + c).mul_add(root + curve.hi, curve.lo) + c;
    Terms {
        power,
        linear: Sum::product(power, a),
        rest: Sum::ordered(curve.hi, b).plus_small(low).times_float(power),
        weight: power * root.mul_add(root, k * -pow2(-29)),
    }
}

/// The second stage, for arguments in order.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn logaddexp<L: Doubles>(larger: Vector<L>, smaller: Vector<L>) -> Attempt<L> {
    let served = larger.gt(LARGER.0) & larger.lt(LARGER.1) & smaller.gt(LEAST);
    if !served.any() {
        return Attempt::undone();
    }
    let (first, second) = (exp(served.select(larger, -0.5)), exp(served.select(smaller, -0.5)));

    // These two sums are exact unless t is at least 2^-11.
    let less_one = Sum::ordered(-1.0, first.power);
    let powers = Sum::ordered(less_one.hi, second.power);
    // These low parts are up to 2^-63, so the rounding errors of their sums must be kept too.
    let with_first = Sum::of(powers.hi, first.linear.hi);
    let linear_lows = Sum::of(first.linear.lo, second.linear.lo);
    let middle = Sum::of(linear_lows.hi, with_first.lo);

    let with_second = Sum::of(with_first.hi, second.linear.hi);
    let rests = Sum::of(first.rest.hi, second.rest.hi);
    let high = Sum::of(with_second.hi, rests.hi);
    let t = Sum::of(high.hi, middle.hi);
    let of_t = ((less_one.lo + powers.lo) + (linear_lows.lo + middle.lo)) + (high.lo + t.lo);
    let low = (first.rest.lo + second.rest.lo) + ((with_second.lo + rests.lo) + of_t);
    let t = Sum::of(t.hi, low);

    // A tiny t is its own logarithm.
    let linear = t.hi.abs().lt(tiny::<L>());
    let log = LogOnePlus::of(Sum::new((!linear).keep(t.hi), (!linear).keep(t.lo))).value();
    let log = Sum::select(linear, t, log);
    let weight = (first.weight + second.weight) / (t.hi + 1.0);
    let estimate = log.within_both((RELATIVE_ERROR, log.hi.abs()), (CANCELLING_ERROR, weight));
    let (zero, bound) = (Vector::<L>::splat(0.0), estimate.scale * estimate.error);
    L::audit_series([log.hi.0, log.lo.0, zero.0], bound.0);
    estimate.round().within(served)
}
