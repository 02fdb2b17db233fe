//! ln|Γ(x)| around its zeros from −16 to −2, as a polynomial in the offset h from each. There is
//! one zero between any two multiples of 1/2. Further out, no float is near enough to a zero for
//! its result to be small.

use super::log_factorial::{SLOPE_ERROR, line, slope};
use crate::numeric::*;
use crate::tables::gamma::{NEGATIVE_ZEROS, NEGATIVE_ZEROS_ERROR};

/// The error relative to the terms from the cubic one on.
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.5, 1.6), // Q, whose later terms are under 0.08 of its first
        (1.0, 2.0), // the slope's low part times h
        (1.0, 1.0), // the sum with the other low parts
        (1.0, 1.0), // the rounding test
    ],
)
.plus_budget(SLOPE_ERROR, 1.0);

/// The error relative to the sizes of c0 and of the other terms. The errors of order u² fit in the
/// margin.
const FLOOR: Budget = Budget::alike(NEGATIVE_ZEROS_ERROR, &[1.0]);

/// The lanes that are within a row's reach of its zero, and their results. x is not NaN, and not
/// subnormal.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn near_zero<L: Doubles>(x: Vector<L>) -> (Mask<L>, Estimate<L>) {
    let index = x.max(-16.0).min(0.0).mul_add(-2.0, -0.5) + f64::SHIFTER;
    let row = NEGATIVE_ZEROS.row(&index, 0);
    let (centre, reach) = row.columns::<0>();
    let near = (x - centre).abs().lt(reach);
    let h = near.keep(x - centre);

    let h2 = h * h;
    let q = line(row.columns::<14>(), h).mul_add(h2, line(row.columns::<12>(), h));
    let (c3, c4) = row.columns::<8>();
    let q = q.mul_add(h2, line(row.columns::<10>(), h)).mul_add(h, c4).mul_add(h, c3);
    let rest =
        slope(Sum::from_columns(row.columns::<4>()), Sum::from_columns(row.columns::<6>()), q, h);
    let (c0, rest) = (Sum::from_columns(row.columns::<2>()), rest.times_float(h));
    let head = Sum::of(c0.hi, rest.hi);
    let value = Sum::new(head.hi, (head.lo + c0.lo) + rest.lo);
    let (tail, size) = ((h2 * h * q).abs(), c0.hi.abs() + rest.hi.abs());
    (near, value.within_both((TAIL_ERROR, tail), (FLOOR, size)))
}
