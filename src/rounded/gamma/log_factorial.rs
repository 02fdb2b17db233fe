//! F(y) = ln Γ(1 + y).
//!
//! A row of the table is `c0 + c1·h + c2·h² + h³·Q(h)`, where h is the offset of y from a grid
//! point. The last term is the tail. The zeros of F, at 0 and 1, are points of the grid, so F keeps
//! its relative accuracy there.

use crate::numeric::*;
use crate::rounded::logarithm::f64 as log;
use crate::tables::gamma::{
    LOG_FACTORIAL, LOG_FACTORIAL_ERROR, LOG_FACTORIAL_ROUGH_ERROR, LOG_FACTORIAL_TAIL,
    STIRLING_OFFSET, WEIGHT,
};

/// Where the table ends, and Stirling's series starts.
pub const TABLE_END: f64 = 254.0;

const GRID: Grid = Grid { scale: 1.0, bits: 6 };

/// The error of [`slope`], relative to its last term.
pub const SLOPE_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (2.0, 4.0), // the two products with h, each added to a low part
        (1.0, 1.0), // the sum with the leading terms' low part
    ],
);

/// `c1 + c2·h + h²·q`. The generator checks that the first two terms add exactly.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn slope<L: Doubles>(c1: Sum<L>, c2: Sum<L>, q: Vector<L>, h: Vector<L>) -> Sum<L> {
    Sum::mul_add(c2.hi, h, c1.hi).plus_small(q.mul_add(h, c2.lo).mul_add(h, c1.lo))
}

/// `constant + slope·h`, from two columns.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn line<L: Doubles>((constant, slope): (Vector<L>, Vector<L>), h: Vector<L>) -> Vector<L> {
    slope.mul_add(h, constant)
}

/// The error of [`Place::precisely`], relative to the tail. The errors of order u² fit in the
/// margin.
const TAIL_ERROR: Budget = Budget::new(
    pow2(-53),
    &[
        (1.1, 1.1), // Q, whose later terms are under a hundredth of its first
        (1.0, 2.0), // the slope's low part times h, added to that of c0
        (1.0, 1.0), // the sum with the leading terms' low part
        (1.0, 1.0), // the rounding test, or one more sum
    ],
)
.plus_budget(SLOPE_ERROR, 1.0);

/// The error of [`Place::precisely`], relative to [`Place::weight`].
pub const ABSOLUTE_ERROR: Budget =
    TAIL_ERROR.times(LOG_FACTORIAL_TAIL[0]).plus(LOG_FACTORIAL_ERROR[0]);
/// The same error, relative to the result, which is the tighter bound beside a zero.
const RELATIVE_ERROR: Budget = TAIL_ERROR.times(LOG_FACTORIAL_TAIL[1]).plus(LOG_FACTORIAL_ERROR[1]);

/// The absolute error of F′ as a quadratic. The next term is at most ζ(4)·h³, with h under 1/123.
pub const DERIVATIVE_ERROR: f64 = 6e-7;

/// The error of [`Place::roughly`] in exact arithmetic, relative to [`Place::weight`].
pub const ROUGH_ABSOLUTE_ERROR: f64 = LOG_FACTORIAL_ROUGH_ERROR[0];
/// The same error, relative to the result.
pub const ROUGH_RELATIVE_ERROR: f64 = LOG_FACTORIAL_ROUGH_ERROR[1];

/// An argument, and the grid point that serves it.
#[derive(Clone, Copy)]
pub struct Place<L> {
    pub y: Vector<L>,
    point: GridPoint<L>,
}

impl<L: Doubles> Place<L> {
    /// For a y that is zero, or from 2^-149 to [`TABLE_END`].
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn of(y: Vector<L>) -> Self {
        Self { y, point: GRID.near(y) }
    }

    /// What the absolute errors are proportional to.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn weight(&self) -> Vector<L> {
        self.y + WEIGHT
    }

    /// The result is not normalized.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn precisely(&self) -> Sum<L> {
        self.with_derivative().0
    }

    /// [`Self::precisely`], and F′ within [`DERIVATIVE_ERROR`].
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn with_derivative(&self) -> (Sum<L>, Vector<L>) {
        let (row, h) = (GRID.row(&self.point, &LOG_FACTORIAL), self.y - GRID.centre(&self.point));
        let (h2, (c8, c2_lo)) = (h * h, row.columns::<8>());
        let q = c8.mul_add(h2, line(row.columns::<6>(), h));
        let q = q.mul_add(h2, line(row.columns::<4>(), h));
        let (c2, c3) = row.columns::<2>();
        let ((c0, c1), (c0_lo, c1_lo)) = (row.columns::<0>(), row.columns::<10>());
        let slope = slope(Sum::new(c1, c1_lo), Sum::new(c2, c2_lo), q.mul_add(h, c3), h);
        let value = Sum::mul_add(slope.hi, h, c0).plus_small(slope.lo.mul_add(h, c0_lo));
        (value, c3.mul_add(h * 1.5, c2).mul_add(h + h, c1))
    }

    /// With the tighter of the two bounds.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn estimate(&self) -> Estimate<L> {
        let value = self.precisely();
        let ratio = RELATIVE_ERROR.of::<L>() / ABSOLUTE_ERROR.of::<L>();
        value.within_times(ABSOLUTE_ERROR, (value.hi.abs() * ratio).min(self.weight()))
    }

    /// From the first six columns: enough for an f32 result.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn roughly(&self) -> Vector<L> {
        let (row, h) = (GRID.row(&self.point, &LOG_FACTORIAL), self.y - GRID.centre(&self.point));
        let h2 = h * h;
        let tail = line(row.columns::<4>(), h).mul_add(h2, line(row.columns::<2>(), h));
        tail.mul_add(h2, line(row.columns::<0>(), h))
    }
}

/// Stirling's series, ln Γ(z) − (z − 1/2)·ln z + z − ln √(2π), as P(1/z²)/z. From [`TABLE_END`] on,
/// the first term left out bounds the absolute error.
const STIRLING: Polynomial<3> =
    Polynomial { coefficients: [1.0 / 12.0, -1.0 / 360.0, 1.0 / 1260.0], error: 1.4 * pow2(-67) };

/// The error of [`stirling`], relative to the result, which is over 1149. The series is under
/// 1/3048.
const STIRLING_ERROR: Budget = Budget::new(
    pow2(-53) / 3048.0,
    &[
        (3.1, 4.1), // 1/z, the first coefficient, P, and their product
        (3.0, 3.0), // three sums of low parts
    ],
)
.plus(STIRLING.error)
.times(1.0 / 1149.0)
// ln z is at most 1.23 times ln z − 1, which is over 4.5.
.plus_budget(log::TABLE_ERROR, 1.23)
.plus_budget(log::CUBIC_ERROR, pow2(-25) / 4.5);

/// From here on, [`stirling`] scales its result by [`HUGE_SCALE`], so that no step overflows.
pub const HUGE: f64 = pow2(200);
pub const HUGE_SCALE: f64 = pow2(-64);

/// `(z + half)·(ln z − 1) + half + ln √(2π)` and the series, for z from [`TABLE_END`] to 2^1020.
/// That is ln Γ(z) if `half` is −1/2, and F(z) if it is 1/2. The result is normalized.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn stirling<L: Doubles>(z: Vector<L>, half: Vector<L>) -> Estimate<L> {
    let log = log::Key::of(z).reduce().precise();
    // For a huge z the smaller terms are not scaled with it. They are under 2^-130 of the result
    // either way.
    let z = z * z.ge(HUGE).select(HUGE_SCALE, 1.0);
    let inverse = 1.0 / z.min(HUGE);
    let series = inverse.mul_add(STIRLING.at(inverse * inverse), STIRLING_OFFSET[1]);
    let product = Sum::ordered(z, half).times(Sum::new(log.hi - 1.0, log.lo));
    let sum = Sum::ordered(product.hi, half + STIRLING_OFFSET[0]).plus_small(product.lo + series);
    sum.normalized().within(STIRLING_ERROR)
}

/// The same for an f32 result, given ln z, and with no scaling.
#[cfg_attr(not(unoptimized), inline(always))]
pub fn rough_stirling<L: Doubles>(z: Vector<L>, half: Vector<L>, log: Vector<L>) -> Vector<L> {
    let inverse = 1.0 / z;
    let offset = half + (STIRLING_OFFSET[0] + STIRLING_OFFSET[1]);
    (z + half).mul_add(log - 1.0, inverse.mul_add(STIRLING.at(inverse * inverse), offset))
}
