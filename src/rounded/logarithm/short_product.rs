//! The second stage of x·ln(1 + y) = x·y·(1 − y/2 + y²/3 − …), for a small y. It serves x·ln y
//! beside 1 too, where y − 1 is exact.
//!
//! If x is a small integer, as a count is, then x·y is often a midpoint, and the second term decides
//! however small it is. Both of those terms are kept exactly. The result may be subnormal.

use crate::numeric::*;
use crate::rounded::extremes::{Binade, exponent_bits};

/// The product of the significands is scaled by 2 to this power, so that no bound is subnormal.
const SCALE: i32 = 32;

/// The error relative to the sum of the sizes of the four small terms. The unit is u.
const fn error<T: Format>() -> Budget {
    let items = [
        6.0, // the cubic term: four roundings, the product's low part, and the terms left out
        3.0, // their sums
        1.0, // the leading terms less the midpoint, which is under that sum plus the excess
    ];
    Budget::alike(T::ROUNDOFF, &items)
}

#[inline(always)]
pub fn xlog1py<L: Lanes>(x: Vector<L>, y: Vector<L>) -> Attempt<L> {
    let is_small = y.abs().gt(0.0) & y.abs().lt(series_limit::<L::Float>());
    let served = is_small & x.abs().is_positive_finite();
    if !served.any() {
        return Attempt::undone();
    }
    let (x, y) = (served.select(x, 1.0), served.select(y, pow2(-24)));
    let (first, second) = (Binade::of(x.abs()), Binade::of(y.abs()));
    let product = Sum::product(first.significand * pow2(SCALE), second.significand);
    let least_exponent = f64::from(-L::Float::BIAS - 100);
    let k = (first.exponent + second.exponent - f64::from(SCALE)).max(least_exponent);
    let k_bits = exponent_bits(k);

    // Under this size, the second term is less than the product's last bit, so only its sign counts.
    let least = L::Float::ROUNDOFF * L::Float::ROUNDOFF / 16.0;
    let t = y.abs().max(least) | y.sign();
    let square = Sum::product(product.hi, t * -0.5);
    let cube = (square.hi * t) * t.mul_add(t.mul_add(-0.4, 0.5), -2.0 / 3.0);
    let (cross, low) = (product.lo * (t * -0.5), Sum::of(product.lo, square.hi));
    let small = (low.lo + square.lo) + (cross + cube);
    let size = (low.lo.abs() + square.lo.abs()) + (cross.abs() + cube.abs());
    let bound = size * const { error::<L::Float>() }.of::<L>();
    let raising = y.abs().lt(least).keep(product.hi * least);
    L::audit_series([product.hi.0, low.hi.0, small.0], (bound + raising).0);

    // As in `Estimate::round_scaled`, adding what becomes the least normal number puts the last place
    // where a subnormal has it.
    let (min_normal, rest) = (Vector::splat(L::Float::MIN_NORMAL).int_sub(k_bits), low.hi + small);
    let subnormal = (product.hi + rest).lt(min_normal);
    let head = Sum::ordered(subnormal.keep(min_normal), product.hi);
    let boundary = Boundary::near(head.plus_small(rest));
    let result = boundary.decide(((head.lo - boundary.offset) + low.hi) + small, bound);
    let shift = k_bits.int_sub(subnormal.keep(L::Float::MIN_NORMAL));
    Attempt::new(result.value().int_add(shift) | (x ^ y).sign(), result.done)
        .within(served & !result.value().lt(min_normal))
}
