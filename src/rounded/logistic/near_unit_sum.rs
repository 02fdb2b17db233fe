//! `logaddexp` where e^x + e^y is near 1, as it is for the logarithms of p and of 1 − p.
//!
//! There the result is about 2^-55 of either term, so t = e^x + e^y − 1 is formed from exponentials
//! of about 120 bits. Each is T·e^r, for a T from a table and a triple-double r = a + b + c with
//! |a| ≤ ln2/512.
//!
//! Where both terms are tiny, the result is x + e^y, so both may be multiplied by a power of two
//! that keeps their low parts normal.

use super::log_one_plus::{LOG_ERROR, LogOnePlus};
use super::scaled_sum;
use crate::numeric::*;
use crate::rounded::exponential::f64::{RANGE, shifted};
use crate::tables::logistic::{FINE_POWERS, FINE_STEP, INVERSE_FACTORIALS};

/// Unless the arguments are on either side of about −ln 2, the terms cancel by a few bits at most.
const LEAST_LARGER: f64 = -0.75;
const MOST_SMALLER: f64 = -0.5;
/// Nor do they cancel if the larger's exponent is this far from that of the other's exponential.
const MOST_BINADES_APART: f64 = 50.0;
/// A smaller power of two in e^y is raised to this, and x with it. Their squares are then still far
/// below the error bound.
const LEAST_POWER: f64 = pow2(-300);

/// The error of t, relative to the sum of each exponential's `weight`. The unit is u².
///
/// The items below are the errors that grow with T·a². The other errors come from c, which is under
/// 2^-77, and zero if k is: two constants and ten roundings, which come to 48 units of T·2^-26.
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
    /// T·(a² + 2^-26), or only T·a² if k is zero.
    weight: Vector<L>,
}

/// `coefficient + a·sum`, where the product is far smaller than the coefficient.
#[cfg_attr(not(unoptimized), inline(always))]
fn horner_step<L: Doubles>(sum: Sum<L>, a: Vector<L>, [hi, lo]: [f64; 2]) -> Sum<L> {
    Sum::mul_add(a, sum.hi, hi).plus_small(a.mul_add(sum.lo, lo))
}

/// e^x times the power of two whose exponent `lift` holds, for x from −750 to 0. Then |k| < 2^18.1.
#[cfg_attr(not(unoptimized), inline(always))]
fn exp<L: Doubles>(x: Vector<L>, lift: Vector<L>) -> Terms<L> {
    let shifted = shifted(x);
    let (k, row) = (shifted - f64::SHIFTER, FINE_POWERS.row(&shifted, 0));
    let ((bits, _), (tau_hi, tau_lo)) = (row.columns::<0>(), row.columns::<2>());
    let power = bits.int_add(shifted << 44).int_add(lift);
    // These three terms are exact. The first is a multiple of 2^-77 under 2^-24, and the second is
    // under 2^-59.
    let small = Sum::ordered(k.mul_add(-FINE_STEP[1], tau_hi), k * -FINE_STEP[2]);
    let Sum { hi: a, lo: b } = Sum::of(k.mul_add(-FINE_STEP[0], x), small.hi);
    let c = k.mul_add(-FINE_STEP[3], tau_lo) + small.lo;

    // A smaller a is left out of the quadratic and later terms, which would underflow. Its square
    // is under 2^-149 of the other exponential, or of t.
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
        weight: power * root.mul_add(root, (-k).min(pow2(-26))),
    }
}

/// The second stage, for arguments in order.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn logaddexp<L: Doubles>(larger: Vector<L>, smaller: Vector<L>) -> Attempt<L> {
    let served =
        larger.gt(LEAST_LARGER) & larger.lt(0.0) & smaller.gt(RANGE.0) & smaller.lt(MOST_SMALLER);
    if !served.any() {
        return Attempt::undone();
    }
    let smaller = served.select(smaller, MOST_SMALLER);
    let k_bits = (shifted(smaller) << 44) & Vector::bits(!f64::FRACTION_MASK);
    // An exponent field that has gone below 0 reads as a negative number, so `max` raises that too.
    let unit = k_bits.int_add(1.0).max(LEAST_POWER);
    let [exponent, larger] = scaled_sum::in_units(larger, k_bits);
    let served = served & exponent.abs().lt(MOST_BINADES_APART);
    let first = exp(served.select(larger, -0.25) * unit, Vector::bits(0));
    let second = exp(smaller, unit.int_sub(1.0).int_sub(k_bits));

    // These two sums are exact unless t is at least 2^-12.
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
    let per_unit = Vector::splat(1.0).int_sub(unit).int_add(1.0);
    let (log, weight) = (Sum::new(log.hi * per_unit, log.lo * per_unit), weight * per_unit);
    let estimate = log.within_both((RELATIVE_ERROR, log.hi.abs()), (CANCELLING_ERROR, weight));
    let (zero, bound) = (Vector::<L>::splat(0.0), estimate.scale * estimate.error);
    L::audit_series([log.hi.0, log.lo.0, zero.0], bound.0);
    scaled_sum::round(estimate, k_bits).within(served)
}
