//! `atan`, `asin` and `acos` for `f32` on AVX-512, in double-float arithmetic with tables of 32
//! rows in registers.

use crate::numeric::*;
use crate::tables::f32_avx512::{ARCSINE, ATAN_TAIL, DIRECTIONS, DIRECTIONS_INDEX, HALF_PI};

const U: f64 = pow2(-24);

/// The error of [`atan`] from its tail q³/3, relative to q². q is at most 0.075.
const TANGENT_ERROR: Budget = Budget::alike(
    U * 0.025,
    &[
        1.0, // q²
        1.1, // Q
        1.0, // its product with q
        0.1, // the low part of q, left out of the later terms
        2.0, // the low part, and the test
    ],
)
.plus(0.075 * ATAN_TAIL.error);

/// The rest of that error, relative to the result, which is at least q and at least half the row's
/// angle. The unit is u².
const TANGENT_FLOOR: Budget = Budget::alike(
    U * U,
    &[
        15.0, // the low part of q, which is under 3u·q
        2.0,  // the row's angle
        21.0, // three sums of low parts, and the test
    ],
);

/// atan x = α + atan q, where q is the tangent of what is left once the point (1, x) is turned back
/// by a row's angle α. x is [`tiny`] at least.
#[inline(always)]
pub fn atan<L: Singles>(x: Vector<L>, _: Fma) -> Estimate<L> {
    // From 2^26 on the result is π/2.
    let x = x.at_most(pow2(30));
    let [cos, sin, angle, angle_lo] = DIRECTIONS.row(DIRECTIONS_INDEX.of(x.min(60.0)));
    // q is rise/run, and the rise is exact.
    let (rise, run) = (x.mul_add(cos, -sin), Sum::mul_add(x, sin, cos));
    let inverse = 1.0 / run.hi;
    let q = rise * inverse;
    let q_lo = (-q).mul_add(run.lo, (-q).mul_add(run.hi, rise)) * inverse;
    let q2 = q * q;
    let sum = Sum::ordered(angle, q)
        .plus_small(angle_lo + q_lo)
        .plus_small_product(q2, q.mul_add(ATAN_TAIL.at(q2), -q_lo));
    sum.within_both((TANGENT_ERROR, q2), (TANGENT_FLOOR, sum.hi))
}

/// The absolute error that adding a multiple of π/2 causes: its low part is up to 2^-21, and is
/// rounded as a constant and five more times.
const OFFSET_ERROR: f64 = 6.1 * pow2(-45);

/// `count·π/2 + asin t`, doubled where the size is above 1/2. Up to there t is the size, and above
/// it is sqrt((1 − size)/2). The size is [`tiny`] at least, and from 1 on it gives NaN.
#[inline(always)]
fn combine<L: Singles>(
    size: Vector<L>,
    count: Vector<L>,
    floor: Vector<L>,
    fma: Fma,
) -> Attempt<L> {
    let (square, above_half) = (size.mul_add(-0.5, 0.5), size.gt(0.5));
    let root = square.sqrt();
    let twice_low = (-root).mul_add(root, square) * square.rough_inverse_root();
    let t = size.min(root);
    let argument = (t.mul_add(62.0, f32::SHIFTER), t, above_half.keep(twice_low));
    let angle = ARCSINE.offset_at(argument, (count, HALF_PI), floor, fma).round();
    Attempt::new(above_half.select(angle.value() + angle.value(), angle.value()), angle.done)
}

/// Above 1/2, asin|x| = −2·(asin t − π/4).
#[inline(always)]
pub fn asin<L: Singles>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    let size = x.raised_size();
    let above_half = size.gt(0.5);
    let angle = combine(size, above_half.keep(-0.5), above_half.keep(OFFSET_ERROR), fma);
    angle.magnitude().standing_for(x, size)
}

/// From x = 1 down, the result is 2·asin t, π/2 − asin t, π/2 + asin t and π − 2·asin t.
#[inline(always)]
pub fn acos<L: Singles>(x: Vector<L>, fma: Fma) -> Attempt<L> {
    // The perturbation is far below `OFFSET_ERROR`.
    let size = x.abs().perturbed();
    let count = size.gt(0.5).select(x.lt(0.0).keep(-1.0), x.sign() ^ -1.0);
    combine(size, count, Vector::splat(OFFSET_ERROR), fma).magnitude()
}
