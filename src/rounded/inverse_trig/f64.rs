//! The double-double core of `atan` and `atan2`: atan(n/d) = atan c + atan q, where c is a table's
//! point near n/d, and q = (n − c·d)/(d + c·n).

use crate::numeric::*;
use crate::tables::inverse_trig::{ARCTANGENTS, ATAN_TAIL, HALF_PI_ON_GRID};

/// The error relative to |q|³. The unit is one rounding of q³/3.
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53) / 3.0,
    &[
        (15.0, 15.0), // q.lo·q², left out, where q.lo is up to 5u·q
        (3.5, 3.5),   // q², q³ and the polynomial
        (1.0, 2.0),   // q³·P, added to the low part
        (1.0, 1.0),   // the rounding test
    ],
)
.plus(ATAN_TAIL.error);

/// The error relative to the result. The table's low parts are under 2^-50, or 2^-42 of the result.
const FLOOR: Budget = Budget::new(
    pow2(-95),
    &[
        (6.0, 7.0), // the low parts' own rounding, and those that they go through
        (0.1, 0.1), // the denominator and the quotient, 35u²
    ],
);

/// `base + atan q`, where |q| ≤ 1.04·2^-8, and `base` is 0 or larger than that.
#[inline(always)]
fn add_arctangent<L: Doubles>(
    base: Sum<L>,
    numerator: Vector<L>,
    denominator: Sum<L>,
) -> Estimate<L> {
    let q = Sum::exactly(numerator).over(denominator);
    let q2 = q.hi * q.hi;
    let q3 = q2 * q.hi;
    let angle = Sum::ordered(base.hi, q.hi)
        .plus_small(base.lo + q.lo)
        .plus_small_product(q3, ATAN_TAIL.at(q2));
    angle.within_both((TAIL_ERROR, q3.abs()), (FLOOR, angle.hi.abs()))
}

/// Below this, 1 is a multiple of the ulp of c·x, as `Sum::mul_add` needs.
pub const MODERATE: f64 = pow2(44);

pub const GRID: Grid = Grid { scale: 1.0, bits: 7 };
pub const GRID_END: f64 = 254.0;

/// atan x, for x in [0, `MODERATE`], from the point near `min(x, GRID_END)`.
#[inline(always)]
pub fn of_moderate<L: Doubles>(point: &GridPoint<L>, x: Vector<L>) -> Estimate<L> {
    let centre = GRID.centre(point);
    add_arctangent(GRID.look_up(point, &ARCTANGENTS), x - centre, Sum::mul_add(x, centre, 1.0))
}

/// `quarters·π/2 + atan(small/large)`, for `0 ≤ small ≤ large` and `quarters` from −2 to 1, from
/// the point near their ratio.
///
/// c has at most 8 bits, and the numerator is under `small` and under `2^-7·large`, so it is exact.
/// The table's high parts and that of π/2 are multiples of 2^-50, so they add exactly.
#[inline(always)]
pub fn of_ratio<L: Doubles>(
    point: &GridPoint<L>,
    small: Vector<L>,
    large: Vector<L>,
    quarters: Vector<L>,
) -> Estimate<L> {
    let (centre, row) = (GRID.centre(point), GRID.look_up(point, &ARCTANGENTS));
    let base = Sum::new(
        quarters.mul_add(HALF_PI_ON_GRID[0], row.hi),
        quarters.mul_add(HALF_PI_ON_GRID[1], row.lo),
    );
    add_arctangent(base, short_mul_add(large, -centre, small), Sum::mul_add(small, centre, large))
}
